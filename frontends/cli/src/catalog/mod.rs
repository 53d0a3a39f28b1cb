//! `nubes catalog`.

mod check;
mod diff;
mod show;
mod sync;

use std::process::ExitCode;

use anyhow::Result;

use crate::Online;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write an installation's services to YAML files
    #[command(after_help = "Example:\n  nubes catalog sync --service 170 --out ~/nubes-catalog")]
    Sync(Online<sync::Args>),
    /// Compare an installation or a folder with the bundled catalog; exit 3 if something breaks
    #[command(after_help = "Example:\n  nubes catalog diff --strict")]
    Diff(Online<diff::Args>),
    /// Check catalog and overlay files
    #[command(after_help = "Example:\n  nubes catalog check ~/nubes-catalog")]
    Check(check::Args),
    /// Print what `nubes create` takes for a type, or list the types
    #[command(after_help = "Example:\n  nubes catalog show postgres")]
    Show(show::Args),
}

pub async fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Sync(command) => sync::run(command).await,
        Command::Diff(command) => diff::run(command).await,
        Command::Check(args) => check::run(args),
        Command::Show(args) => show::run(args).map(|()| ExitCode::SUCCESS),
    }
}
