//! Plays seeded sequences of a team's life through the real hosts, and checks the invariants after
//! each step. `docs/contributing.md` says how to use it.
//!
//! `generate` makes a `script` from a seed. `play` runs that through `hosts` on a sandbox, and hands
//! each step to `judge`. Of our own messages, they know only what `reading` does.

mod explore;
mod findings;
mod generate;
mod hosts;
mod judge;
mod known;
mod model;
mod options;
mod play;
mod reading;
mod report;
mod script;
mod shrink;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Runs the explorer with this process's arguments. It fails on a violation that is not known.
///
/// # Errors
///
/// A host is not installed, a script cannot be read, or the binaries do not build.
pub fn main() -> Result<ExitCode> {
    let is_clean = explore::run(&options::Options::parse())?;
    Ok(if is_clean {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
