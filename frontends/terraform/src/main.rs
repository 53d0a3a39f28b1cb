//! The Terraform and OpenTofu provider for Nubes Cloud.
//!
//! It translates between plugin protocol 6 and the SDK's engine, and decides nothing itself.

mod diagnostics;
mod exposure;
mod fates;
mod host;
mod identity;
mod log;
mod plans;
mod plugin;
mod private;
mod proto;
mod provider;
mod queries;
mod resources;
mod schema;
mod service;
mod wire;
mod words;

use std::process::ExitCode;

// Calls mostly wait for the platform, and every further thread would slow the start.
#[tokio::main(worker_threads = 2)]
async fn main() -> ExitCode {
    match plugin::serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("terraform-provider-nubes: {error:#}");
            ExitCode::FAILURE
        }
    }
}
