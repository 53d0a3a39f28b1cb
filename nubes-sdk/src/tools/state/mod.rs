//! Which instances a state of Terraform or Pulumi manages.

mod formats;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use futures_util::future::join_all;

use crate::resource::Context;
use crate::{Error, ErrorKind, InstanceUid, Result};

/// Several times the state of the largest configuration that we have measured.
pub const MAX_BYTES: usize = 256 << 20;

/// So many of a state's instances are tried, to see that it belongs to this account.
const SAMPLE: usize = 10;

/// The instances that one state manages.
///
/// Data sources do not count, nor do the instances that its sub-resources, operations and modifiers
/// point at. An entry that waits to be destroyed does.
#[derive(Debug, Clone)]
pub struct State {
    /// The file, as messages call it.
    pub file: String,
    /// Each instance, with its address in the state.
    pub instances: BTreeMap<InstanceUid, String>,
}

impl State {
    /// Reads Terraform's state file, the output of `terraform show -json`, or Pulumi's export.
    ///
    /// # Errors
    /// `InvalidInput` for anything else, which must not pass for a state that manages nothing.
    /// It never quotes the file, which holds secrets.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match formats::instances(&text) {
            Ok(instances) => Ok(Self {
                file: file.to_owned(),
                instances,
            }),
            Err(cause) => Err(Error::new(
                ErrorKind::InvalidInput,
                format!("{file}: {cause}"),
            )),
        }
    }

    /// Its instances that this account has. A state may span accounts, so the others are a warning.
    ///
    /// # Errors
    /// `NotFound` if the account has none of them.
    pub async fn in_this_account(&self, cx: &Context) -> Result<Vec<InstanceUid>> {
        let (own, foreign) = split_by_account(cx, self.instances.keys()).await;
        if own.is_empty() && !foreign.is_empty() {
            return Err(self.other_account());
        }
        for uid in foreign {
            let address = &self.instances[&uid];
            let cause = format!("this account has no instance {uid}, which is {address}");
            cx.warn("An instance is left out", cause);
        }
        Ok(own)
    }

    /// Fails if the state is that of another account, beside which all here would look unmanaged.
    pub async fn check_account(&self, cx: &Context) -> Result<()> {
        let (own, foreign) = split_by_account(cx, self.instances.keys().take(SAMPLE)).await;
        if own.is_empty() && !foreign.is_empty() {
            self.in_this_account(cx).await?;
        }
        Ok(())
    }

    fn other_account(&self) -> Error {
        let cause = format!(
            "{}: this account has none of its instances. Check the profile and the endpoint",
            self.file
        );
        Error::new(ErrorKind::NotFound, cause)
    }
}

/// Those that may be in this account, and those that the platform does not know.
async fn split_by_account(
    cx: &Context,
    uids: impl Iterator<Item = &InstanceUid>,
) -> (Vec<InstanceUid>, Vec<InstanceUid>) {
    let reads = uids.map(|uid| async move { (*uid, cx.instance(*uid).await) });
    let mut own = Vec::new();
    let mut foreign = Vec::new();
    for (uid, read) in join_all(reads).await {
        match read {
            Err(error) if error.kind() == ErrorKind::NotFound => foreign.push(uid),
            _ => own.push(uid),
        }
    }
    (own, foreign)
}
