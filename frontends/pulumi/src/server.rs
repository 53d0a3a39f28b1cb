//! The process as Pulumi's plugin: the handshake and the server.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Once;
use std::time::Duration;
use std::{env, future};

use anyhow::{Context, Result};
use futures_util::{Stream, TryStreamExt};
use nubes_sdk::unstable::cloud::plugin::{Interrupt, watch_signals};
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;

use crate::gate::Gate;
use crate::log::Log;
use crate::proto::resource_provider_server::ResourceProviderServer;
use crate::provider::Provider;

const MESSAGE_LIMIT: usize = 256 << 20;
/// How long calls under way may take to answer at the end. Pulumi kills a plugin after 5 s.
const LAST_REPLIES: Duration = Duration::from_secs(3);

/// Serves the provider until Pulumi closes it, or is gone itself.
pub async fn serve() -> Result<()> {
    let pulumi: SocketAddr = env::args_os()
        .skip(1)
        .filter_map(|argument| argument.to_str()?.parse().ok())
        .next_back()
        .with_context(|| {
            let version = env!("CARGO_PKG_VERSION");
            format!("this is a plugin (version {version}), which Pulumi starts when it needs it")
        })?;
    let gate = Gate::new(pulumi).context("cannot tell Pulumi from other callers")?;
    let incoming = TcpIncoming::bind((Ipv4Addr::LOCALHOST, 0).into())
        .context("cannot listen on loopback")?
        .with_nodelay(Some(true));

    let end = CancellationToken::new();
    let stop = end.child_token();
    watch_signals(stop.clone(), end.clone(), Interrupt::Ends).context("cannot handle signals")?;
    let provider = ResourceProviderServer::new(Provider::new(stop, pulumi, Log::start(pulumi)?))
        .max_decoding_message_size(MESSAGE_LIMIT)
        .max_encoding_message_size(MESSAGE_LIMIT);

    writeln!(io::stdout(), "{}", incoming.local_addr()?.port())?;
    let server = Server::builder().serve_with_incoming_shutdown(
        provider,
        admitted(incoming, gate),
        end.cancelled(),
    );
    let overdue = async {
        end.cancelled().await;
        tokio::time::sleep(LAST_REPLIES).await;
    };
    tokio::select! {
        served = server => Ok(served?),
        () = overdue => Ok(()),
    }
}

/// The connections that `gate` admits. Only the first refusal is told, so that none can flood the log.
fn admitted(incoming: TcpIncoming, mut gate: Gate) -> impl Stream<Item = io::Result<TcpStream>> {
    let told = Once::new();
    let mut judge = move |connection: TcpStream| {
        let connection = connection.into_std()?;
        if let Err(cause) = gate.admit(&connection) {
            told.call_once(|| eprintln!("pulumi-resource-nubes: refused a connection: {cause:#}"));
            return Ok(None);
        }
        TcpStream::from_std(connection).map(Some)
    };
    incoming.try_filter_map(move |connection| future::ready(judge(connection)))
}
