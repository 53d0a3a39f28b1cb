//! Progress and warnings, which Pulumi shows beside the resource that they concern.

use std::net::SocketAddr;
use std::sync::Arc;

use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use nubes_sdk::unstable::operation::Observer;
use nubes_sdk::unstable::resource::Warning;
use tokio::sync::{mpsc, oneshot};

use crate::proto::engine::engine_client::EngineClient;
use crate::proto::engine::{LogRequest, LogSeverity};

/// Sends messages to Pulumi in order, without holding up a job.
pub struct Log(mpsc::UnboundedSender<Entry>);

enum Entry {
    Message(LogRequest),
    /// Dropped once all before it is sent.
    Mark(oneshot::Sender<()>),
}

impl Log {
    /// A log to the Pulumi that listens at `address`.
    pub fn start(address: SocketAddr) -> anyhow::Result<Self> {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        let http = Client::builder(TokioExecutor::new())
            .http2_only(true)
            .build(connector);
        let mut pulumi = EngineClient::with_origin(http, format!("http://{address}").parse()?);
        let (sender, mut entries) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(entry) = entries.recv().await {
                match entry {
                    // A lost message must not fail a job.
                    Entry::Message(message) => drop(pulumi.log(message).await),
                    Entry::Mark(mark) => drop(mark),
                }
            }
        });
        Ok(Self(sender))
    }

    /// Shows each event in the status line of `urn`.
    pub fn progress(&self, urn: &str) -> Observer {
        let (sender, urn) = (self.0.clone(), urn.to_owned());
        Arc::new(move |event| {
            let _ = sender.send(entry(LogSeverity::Info, &urn, &event.to_string()));
        })
    }

    /// Shows `warnings`, and waits until all is sent: Pulumi may exit as soon as it has a reply.
    pub async fn conclude(&self, urn: &str, warnings: Vec<Warning>) {
        for Warning { title, message, .. } in warnings {
            let text = format!("{title}: {message}");
            let _ = self.0.send(entry(LogSeverity::Warning, urn, &text));
        }
        let (mark, reached) = oneshot::channel();
        let _ = self.0.send(Entry::Mark(mark));
        let _ = reached.await;
    }
}

fn entry(severity: LogSeverity, urn: &str, text: &str) -> Entry {
    Entry::Message(LogRequest {
        severity: severity.into(),
        message: plain(text),
        urn: urn.to_owned(),
        ephemeral: severity == LogSeverity::Info,
    })
}

/// `text` with nothing that Pulumi would take for a colour directive.
pub fn plain(text: &str) -> String {
    text.replace("<{%", "<{ %")
}
