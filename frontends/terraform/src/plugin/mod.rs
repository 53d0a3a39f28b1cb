//! The process as Terraform's plugin: the handshake, the server and the ways to end.

mod connection;
mod lifetime;
mod tls;

use std::env;
use std::io::Write;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use nubes_sdk::unstable::cloud::plugin::{Interrupt, watch_signals};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tonic::transport::Server;

use crate::proto::plugin::grpc_controller_server::GrpcControllerServer;
use crate::proto::provider_server::ProviderServer;
use crate::provider::Provider;

/// No secret: it only tells a start by Terraform from a start by hand.
const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const PROTOCOL: &str = "6";
const MESSAGE_LIMIT: usize = 256 << 20;
/// Terraform kills a plugin two seconds after asking it to end.
const LAST_REPLIES: Duration = Duration::from_secs(1);

/// Serves the provider until Terraform has no more use for it.
pub async fn serve() -> Result<()> {
    ensure!(
        env::var("TF_PLUGIN_MAGIC_COOKIE").is_ok_and(|cookie| cookie == COOKIE),
        "this is a plugin (version {}), which Terraform or OpenTofu starts when it needs it",
        env!("CARGO_PKG_VERSION"),
    );
    ensure!(
        env::var("PLUGIN_PROTOCOL_VERSIONS").map_or(true, |offered| offered
            .split(',')
            .any(|version| version == PROTOCOL)),
        "this provider needs plugin protocol {PROTOCOL}: use Terraform 1.0 or later",
    );
    let caller = env::var("PLUGIN_CLIENT_CERT").context(
        "this provider serves only a caller with a certificate: unset TF_DISABLE_PLUGIN_TLS",
    )?;
    let tls = tls::Tls::new(&caller)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
        .await
        .context("cannot listen on loopback")?;

    let end = CancellationToken::new();
    let stop = end.child_token();
    watch_signals(stop.clone(), end.clone(), Interrupt::Ignored)
        .context("cannot handle signals")?;

    let certificate = BASE64_STANDARD_NO_PAD.encode(&tls.certificate);
    let address = listener.local_addr()?;
    writeln!(
        std::io::stdout(),
        "1|{PROTOCOL}|tcp|{address}|grpc|{certificate}"
    )?;

    crate::log::forward_traces();
    let provider = ProviderServer::new(Provider::new(stop))
        .max_decoding_message_size(MESSAGE_LIMIT)
        .max_encoding_message_size(MESSAGE_LIMIT);
    let server = Server::builder()
        .add_service(provider)
        .add_service(GrpcControllerServer::new(lifetime::Controller(end.clone())))
        .serve_with_incoming_shutdown(connection::accept(listener, tls.acceptor), end.cancelled());
    let overdue = async {
        end.cancelled().await;
        tokio::time::sleep(LAST_REPLIES).await;
    };
    tokio::select! {
        served = server => Ok(served?),
        () = overdue => Ok(()),
    }
}
