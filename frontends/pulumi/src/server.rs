//! The process as Pulumi's plugin: the handshake and the server.

use std::env;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use nubes_sdk::unstable::cloud::plugin::watch_signals;
use tokio_util::sync::CancellationToken;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

use crate::log::Log;
use crate::proto::resource_provider_server::ResourceProviderServer;
use crate::provider::Provider;

const MESSAGE_LIMIT: usize = 256 << 20;

/// Serves the provider until Pulumi kills it, or is gone itself.
pub async fn serve() -> Result<()> {
    let pulumi: SocketAddr = env::args_os()
        .skip(1)
        .filter_map(|argument| argument.to_str()?.parse().ok())
        .next_back()
        .with_context(|| {
            let version = env!("CARGO_PKG_VERSION");
            format!("this is a plugin (version {version}), which Pulumi starts when it needs it")
        })?;
    // The protocol has neither TLS nor authentication, so no other machine may reach the port.
    let incoming = TcpIncoming::bind((Ipv4Addr::LOCALHOST, 0).into())
        .context("cannot listen on loopback")?
        .with_nodelay(Some(true));

    let end = CancellationToken::new();
    let stop = end.child_token();
    watch_signals(stop.clone(), end.clone()).context("cannot handle signals")?;
    let provider = ResourceProviderServer::new(Provider::new(stop, pulumi, Log::start(pulumi)?))
        .max_decoding_message_size(MESSAGE_LIMIT)
        .max_encoding_message_size(MESSAGE_LIMIT);

    writeln!(std::io::stdout(), "{}", incoming.local_addr()?.port())?;
    let server = Server::builder().serve_with_incoming(provider, incoming);
    Ok(end.run_until_cancelled(server).await.unwrap_or(Ok(()))?)
}
