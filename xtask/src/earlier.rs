//! The provider of release 0.1.0, which the benchmark compares with.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, process};

const COMMIT: &str = "c71c128";
const PROGRAM: &str = "terraform-provider-nubes";

fn source() -> PathBuf {
    crate::root().join("target/earlier/src")
}

/// The folder that holds its program, as built in `profile`.
pub fn folder(profile: &str) -> PathBuf {
    let name = if profile == "dev" { "debug" } else { profile };
    source().join("target").join(name)
}

/// Builds it from this repository's history, unless that is done.
pub fn build(profile: &str) -> Result<()> {
    if folder(profile).join(PROGRAM).is_file() {
        return Ok(());
    }
    let archive = source().with_extension("tar");
    fs::create_dir_all(source())?;
    let mut git = Command::new("git");
    git.current_dir(crate::root())
        .args(["archive", COMMIT, "--output"]);
    process::run(git.arg(&archive))
        .context("the benchmark needs a clone with its whole history")?;
    process::run(
        Command::new("tar")
            .current_dir(source())
            .arg("-xf")
            .arg(archive),
    )?;
    let mut build = cargo::programs(profile, &[PROGRAM]);
    process::run(build.current_dir(source()).args(["--target-dir", "target"]))
}
