//! What the calls to one provider process share.

use std::net::SocketAddr;
use std::time::Duration;

use nubes_sdk::unstable::cloud::plugin::Plugin;
use nubes_sdk::unstable::resource::Context;
use tokio_util::sync::CancellationToken;
use tonic::{Response, Status};

use crate::failure::Fault;
use crate::holders::Holders;
use crate::host::Host;
use crate::log::Log;

/// The provider. Pulumi starts one for a preview, and another for a refresh and the update after it.
pub struct Provider {
    pub plugin: Plugin,
    pub host: Host,
    pub holders: Holders,
    log: Log,
}

impl Provider {
    /// A provider whose waits end when `stop` is cancelled.
    pub fn new(stop: CancellationToken, pulumi: SocketAddr, log: Log) -> Self {
        Self {
            plugin: Plugin::new(stop),
            host: Host::default(),
            holders: Holders::new(pulumi.port()),
            log,
        }
    }

    /// The context of one call about `urn`, which is empty if the call is about no resource.
    pub fn context(&self, urn: &str) -> Context {
        self.plugin.context(self.log.progress(urn))
    }

    /// The same with the resource's `customTimeouts`, where zero seconds means that none is set.
    pub fn timed_context(&self, urn: &str, seconds: f64) -> Context {
        match Duration::try_from_secs_f64(seconds) {
            Ok(timeout) if !timeout.is_zero() => self.context(urn).with_timeout(timeout),
            _ => self.context(urn),
        }
    }

    /// A call's reply, once the user has been told all about it.
    pub async fn conclude<T>(
        &self,
        cx: &Context,
        urn: &str,
        outcome: Result<T, impl Into<Fault>>,
    ) -> Result<Response<T>, Status> {
        self.log.conclude(urn, cx.take_warnings()).await;
        let reply = outcome.map(Response::new);
        reply.map_err(|fault| fault.into().into_status(cx))
    }
}
