//! `cargo xtask check-hosts`: the newest Pulumi, with Python, TypeScript and YAML.

use std::env;
use std::process::Command;

use anyhow::Result;
use xtask::cargo;
use xtask::process::run;
use xtask::pulumi::{CHOICE, NEWEST, Release};
use xtask::terraform::Cli;

use crate::checks::Report;
use crate::tools;

/// Runs every check, and prints a line for each at the end.
pub fn check() -> Result<()> {
    tools::pulumi_release(Release::Newest)?;
    for cli in Cli::ALL {
        tools::cli(cli)?;
    }
    let version = Release::Newest.version();
    let mut report = Report::default();
    report.check(&format!("the tests on Pulumi {version}"), || {
        run(cargo::command().env(CHOICE, NEWEST).args([
            "acceptance",
            "--include-ignored",
            "pulumi",
        ]))
    });
    report.check(&format!("the explorer on Pulumi {version}"), || {
        run(Command::new(env::current_exe()?).env(CHOICE, NEWEST).args([
            "explore",
            "--host=pulumi",
            "--first=1",
            "--steps=100",
        ]))
    });
    report.finish()
}
