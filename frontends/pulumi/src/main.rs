//! The Pulumi provider for Nubes Cloud.
//!
//! It translates between Pulumi's provider protocol and the SDK's engine, and decides nothing itself.

mod config;
mod diff;
mod failure;
mod functions;
mod gate;
mod holders;
mod host;
mod inputs;
mod log;
mod names;
mod package;
mod proto;
mod provider;
mod resources;
mod server;
mod service;
mod wire;
mod words;

use std::process::ExitCode;

// Calls mostly wait for the platform, and every further thread would slow the start.
#[tokio::main(worker_threads = 2)]
async fn main() -> ExitCode {
    match server::serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("pulumi-resource-nubes: {error:#}");
            ExitCode::FAILURE
        }
    }
}
