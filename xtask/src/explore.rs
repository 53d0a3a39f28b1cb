//! Building the explorer in tests/explorer, and running it.

use std::ffi::OsStr;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use xtask::cargo;
use xtask::terraform::Cli;

use crate::tools;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Options {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub arguments: Vec<String>,
}

pub fn run(arguments: &[impl AsRef<OsStr>]) -> Result<ExitStatus> {
    for cli in Cli::ALL {
        tools::cli(cli)?;
    }
    tools::pulumi()?;
    // `cargo test` would run it in its package's folder, where the user's paths mean nothing.
    let built = cargo::command()
        .args(["build", "--workspace", "--test", "explore", "--quiet"])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()
        .context("could not start cargo")?;
    ensure!(built.status.success(), "the explorer does not build");
    let program = String::from_utf8_lossy(&built.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .filter(|message| message["target"]["name"] == "explore")
        .find_map(|message| Some(message["executable"].as_str()?.to_owned()))
        .context("cargo built no explorer")?;
    Ok(Command::new(program).args(arguments).status()?)
}
