//! Progress and traces. Terraform shows neither a plugin's stdout nor its stderr, but it logs stderr.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use nubes_sdk::unstable::operation::Observer;
use serde_json::json;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const TERMINAL_PATH: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };

static TERMINAL: LazyLock<Option<File>> =
    LazyLock::new(|| File::options().write(true).open(TERMINAL_PATH).ok());

/// Shows each event on the controlling terminal, if there is one, and in Terraform's log.
pub fn progress() -> Observer {
    Arc::new(|event| {
        let text = event.to_string();
        // One write each keeps the lines of parallel jobs whole. A failed one must not fail a job.
        let entry = json!({"@level": "info", "@message": text});
        let _ = io::stderr().write_all(format!("{entry}\n").as_bytes());
        if let Some(mut terminal) = TERMINAL.as_ref() {
            let _ = terminal.write_all(format!("nubes: {text}\n").as_bytes());
        }
    })
}

/// Sends our own traces, and no library's, to Terraform's log, where they have the level debug.
pub fn forward_traces() {
    if ["TF_LOG", "TF_LOG_PROVIDER"]
        .iter()
        .all(|name| env::var_os(name).is_none())
    {
        return;
    }
    let ours = ["nubes_sdk", env!("CARGO_CRATE_NAME")].map(|target| (target, Level::TRACE));
    tracing_subscriber::registry()
        .with(
            tracing_subscriber::fmt::layer()
                .without_time()
                .with_writer(io::stderr),
        )
        .with(Targets::new().with_targets(ours))
        .init();
}
