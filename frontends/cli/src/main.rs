//! `nubes`, the command line for Nubes Cloud.

mod account;
mod bulk;
mod catalog;
mod check;
mod connection;
mod create;
mod doctor;
mod errors;
mod export;
mod input;
mod inventory;
mod ls;
mod output;
mod params;
mod pulumi;
mod rotate;
mod run;
mod sandbox;
mod secret;
mod selection;
mod show;
mod signals;
mod status;
mod sub_resources;
mod terraform;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use nubes_sdk::{Bulk, ErrorKind};
use serde_json::json;

use crate::connection::Connection;
use crate::output::Format;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The command line for Nubes Cloud.
#[derive(Parser)]
#[command(
    name = "nubes",
    version,
    after_help = "Example:\n  nubes login && nubes ls\n\n`nubes create --help` shows how to make a database, and a machine with its network."
)]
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
    /// List the saved profiles
    #[command(after_help = "Example:\n  nubes profiles")]
    Profiles(Format),
    /// Remove a profile, with its token
    #[command(after_help = "Examples:\n  nubes logout\n  nubes logout --profile test")]
    Logout(account::LogoutArgs),
    /// Show what needs a person: failed and unfinished jobs, empty instances, odd statuses
    #[command(after_help = status::HELP)]
    Status(Online<status::Args>),
    /// List the account's instances
    #[command(after_help = ls::HELP)]
    Ls(Online<ls::Args>),
    /// Show an instance, with the stages and the log of its last operation
    #[command(after_help = "Examples:\n  nubes show shop-db\n  nubes show shop-db/app")]
    Show(Online<show::Args>),
    /// Print one secret of an instance, or the names of all
    #[command(after_help = secret::HELP)]
    Secret(Online<secret::Args>),
    /// List the values that a parameter takes
    #[command(after_help = create::VALUES_HELP)]
    Values(Online<create::ValuesArgs>),
    /// Create an instance or a sub-resource
    #[command(after_help = create::HELP)]
    Create(Online<create::Args>),
    /// Give a user or a key new credentials
    #[command(after_help = rotate::HELP)]
    Rotate(Online<rotate::Args>),
    /// Suspend instances, each after those that need it
    #[command(after_help = bulk::SUSPEND_HELP)]
    Suspend(Online<bulk::PowerArgs>),
    /// Resume instances, each after those that it needs
    #[command(after_help = bulk::RESUME_HELP)]
    Resume(Online<bulk::PowerArgs>),
    /// Delete instances or sub-resources for good, each after those that need it
    #[command(after_help = bulk::DELETE_HELP)]
    Delete(Online<bulk::DeleteArgs>),
    /// Run an operation on an instance
    #[command(after_help = run::HELP)]
    Run(Online<run::Args>),
    /// Wait for an instance's last operation, or for an operation by its id
    #[command(after_help = "Example:\n  nubes wait shop-db --timeout 20m")]
    Wait(Online<run::WaitArgs>),
    /// Print the machines as a dynamic inventory for Ansible
    #[command(after_help = inventory::HELP)]
    Inventory(Online<inventory::Args>),
    /// Print what Terraform or Pulumi needs to import the account
    #[command(
        after_help = "Examples:\n  nubes export 'shop-*' > main.tf\n  nubes export --pulumi > import.json"
    )]
    Export(Online<export::Args>),
    /// Find mistyped members in Terraform configuration
    #[command(after_help = check::HELP)]
    Check(check::Args),
    /// Dump, compare, check and show the catalog of services
    #[command(subcommand, after_help = "Example:\n  nubes catalog show postgres")]
    Catalog(catalog::Command),
    /// Check what we assume about the API; it only reads unless given --write
    #[command(after_help = doctor::HELP)]
    Doctor(Online<doctor::Args>),
    /// Serve a local stand-in for the platform, and print its endpoint
    #[command(
        after_help = "Example:\n  nubes sandbox --listen 127.0.0.1:8080 --state sandbox.json"
    )]
    Sandbox(sandbox::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(nubes completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
        #[command(flatten)]
        format: Format,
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
    let definition = Cli::command();
    let parsed = definition.clone().try_get_matches();
    let parsed = parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = parsed.unwrap_or_else(|error| {
        if error.use_stderr() {
            errors::print_if_asked(json!({"kind": "Usage", "message": error.to_string()}));
        }
        error.exit()
    });
    let outcome = match input::refuse_blank_arguments(&definition, &matches) {
        Ok(()) => run(cli.command).await,
        Err(error) => Err(error.into()),
    };
    outcome.unwrap_or_else(|error| {
        errors::report(&error);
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
        Command::Check(args) => return check::run(args),
        Command::Suspend(command) => return bulk::set_power(Bulk::Suspend, command).await,
        Command::Resume(command) => return bulk::set_power(Bulk::Resume, command).await,
        Command::Delete(command) => return bulk::delete(command).await,
        Command::Status(command) => return status::run(command).await,
        Command::Profiles(format) => account::profiles(&format)?,
        Command::Logout(args) => account::logout(args)?,
        Command::Create(command) => create::run(command).await?,
        Command::Rotate(command) => rotate::run(command).await?,
        Command::Values(command) => create::values(command).await?,
        Command::Secret(command) => secret::run(command).await?,
        Command::Login(command) => account::login(command).await?,
        Command::Whoami(command) => account::whoami(command).await?,
        Command::Ls(command) => ls::run(command).await?,
        Command::Inventory(command) => inventory::run(command).await?,
        Command::Show(command) => show::run(command).await?,
        Command::Run(command) => run::run(command).await?,
        Command::Wait(command) => run::wait(command).await?,
        Command::Export(command) => export::run(command).await?,
        Command::Sandbox(args) => sandbox::run(args).await?,
        Command::Completions { shell, format } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nubes", &mut script);
            let script = String::from_utf8_lossy(&script);
            format.print_text(&json!({"script": script}), &script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
