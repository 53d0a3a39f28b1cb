//! `nubes`, the command line for Nubes Cloud.

mod account;
mod catalog;
mod connection;
mod doctor;
mod export;

mod ls;
mod output;
mod params;
mod run;
mod sandbox;
mod show;
mod terraform;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use nubes_sdk::ErrorKind;

use crate::connection::Connection;
use crate::output::Format;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The command line for Nubes Cloud.
#[derive(Parser)]
#[command(name = "nubes", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check a token, and save it with its endpoint as a profile
    #[command(after_help = account::LOGIN_HELP)]
    Login(Online<account::Args>),
    /// Show the profile, the endpoint and when the token expires
    #[command(after_help = account::WHOAMI_HELP)]
    Whoami(Online<account::Args>),
    /// List the account's instances
    Ls(Online<ls::Args>),
    /// Show an instance, with the stages and the log of its last operation
    Show(Online<show::Args>),
    /// Run an operation on an instance
    Run(Online<run::Args>),
    /// Wait for an instance's last operation, or for an operation by its id
    Wait(Online<run::WaitArgs>),
    /// Print Terraform configuration that imports what the account holds
    Export(export::Args),
    /// Dump, compare, check and show the catalog of services
    #[command(subcommand)]
    Catalog(catalog::Command),
    /// Check what we assume about the API; it only reads unless given --write
    #[command(after_help = doctor::HELP)]
    Doctor(Online<doctor::Args>),
    /// Serve a local stand-in for the platform, and print its endpoint
    Sandbox(sandbox::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A command that calls the API and can answer in JSON.
#[derive(clap::Args)]
struct Online<T: clap::Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    connection: Connection,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    run(Cli::parse().command).await.unwrap_or_else(|error| {
        // The SDK's errors already say what their sources do.
        let is_ours = |cause: &(dyn std::error::Error + 'static)| cause.is::<nubes_sdk::Error>();
        let shown = error
            .chain()
            .position(is_ours)
            .map_or(usize::MAX, |at| at + 1);
        let causes = error.chain().take(shown).map(ToString::to_string);
        output::error(Vec::from_iter(causes).join(": "));
        match error.downcast_ref().map(nubes_sdk::Error::kind) {
            Some(ErrorKind::Cancelled) => ExitCode::from(INTERRUPTED),
            _ => ExitCode::FAILURE,
        }
    })
}

async fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Catalog(command) => return catalog::run(command).await,
        Command::Doctor(command) => return doctor::run(command).await,
        Command::Login(command) => account::login(command).await?,
        Command::Whoami(command) => account::whoami(command).await?,
        Command::Ls(command) => ls::run(command).await?,
        Command::Show(command) => show::run(command).await?,
        Command::Run(command) => run::run(command).await?,
        Command::Wait(command) => run::wait(command).await?,
        Command::Export(args) => export::run(args).await?,
        Command::Sandbox(args) => sandbox::run(args).await?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nubes", &mut script);
            output::print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
