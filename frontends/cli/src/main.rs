//! `nubes`, the command line for Nubes Cloud.

mod sandbox;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The command line for Nubes Cloud.
#[derive(Parser)]
#[command(name = "nubes", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve a local stand-in for the platform, and print its endpoint
    Sandbox(sandbox::Args),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Sandbox(args) => sandbox::run(args).await,
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
