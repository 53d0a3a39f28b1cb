//! Reads that are neither repeated nor interpreted, for finding out how an installation behaves.

use serde_json::Value;

use super::call::Call;
use super::{HttpApi, endpoint};
use crate::{InstanceUid, Result};

/// How a probe differs from the client's usual request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// As every other request.
    Usual,
    /// A `User-Agent` that is no browser's.
    PlainAgent,
    /// Without a `Referer` header.
    NoReferer,
    /// With `Connection: close`.
    Closing,
}

/// An answer. It may hold secrets, so it has no `Debug`.
pub struct Probe {
    /// The answer's HTTP status.
    pub status: u16,
    /// The body, if it is JSON.
    pub json: Option<Value>,
}

impl HttpApi {
    /// One GET. `path` must hold no text of the user's or the platform's.
    pub async fn probe(
        &self,
        path: &str,
        query: &[(&'static str, &str)],
        manner: Manner,
    ) -> Result<Probe> {
        let with = |call: Call, (key, value): &(&'static str, &str)| call.with(key, value);
        let call = query.iter().fold(Call::get(path), with);
        self.transport.probe(&call, manner).await
    }

    /// One GET of a secret.
    pub async fn probe_secret(&self, uid: InstanceUid, name: &str) -> Result<Probe> {
        let path = format!("/instances/{uid}/vault/{}", endpoint::segment(name)?);
        self.probe(&path, &[], Manner::Usual).await
    }
}
