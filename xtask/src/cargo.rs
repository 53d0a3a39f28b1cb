//! Running cargo from a program that cargo started.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Cargo, in the workspace's folder.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(crate::root());
    without_own_variables(&mut cargo);
    cargo
}

/// Drops a release's secrets, which no build needs, and what cargo set for us. Build scripts watch
/// the latter, so passing it on would cause rebuilds.
pub fn without_own_variables(command: &mut Command) -> &mut Command {
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let ours = [
            "CARGO_PKG_",
            "CARGO_MANIFEST_",
            "GPG_PASSPHRASE",
            "S3_ACCESS_KEY",
            "S3_SECRET_KEY",
        ];
        if ours.iter().any(|start| text.starts_with(start)) {
            command.env_remove(name);
        }
    }
    command
}

/// Brings every binary up to date in `profile`, and returns the folder that holds them.
pub fn build_binaries(profile: &str) -> Result<PathBuf> {
    // `--examples` selects the features that `cargo test --workspace` does, so both share a build.
    build(&mut builder(
        profile,
        &["--workspace", "--bins", "--examples", "--quiet"],
    ))
}

/// The same for the binaries `names`, with no feature that only tests need.
/// The profile `dev` is for trying things, so there the tests' build is reused.
pub fn build_programs(profile: &str, names: &[&str]) -> Result<PathBuf> {
    if profile == "dev" {
        return build_binaries(profile);
    }
    build(&mut programs(profile, names))
}

/// `cargo build` of the binaries `names`, to pass to [`build`].
pub fn programs(profile: &str, names: &[&str]) -> Command {
    let mut cargo = builder(profile, &["--locked"]);
    cargo.args(names.iter().flat_map(|name| ["--bin", name]));
    cargo
}

fn builder(profile: &str, selection: &[&str]) -> Command {
    let mut cargo = command();
    cargo.args(["build", "--profile", profile]).args(selection);
    cargo
}

/// Runs a `cargo build`, and returns the folder of its binaries.
pub fn build(cargo: &mut Command) -> Result<PathBuf> {
    let built = cargo
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()
        .context("could not start cargo")?;
    ensure!(built.status.success(), "the binaries do not build");

    let folder_of_binary = |message: serde_json::Value| {
        let executable = Path::new(message["executable"].as_str()?);
        (message["target"]["kind"][0] == "bin").then_some(executable.parent()?.to_owned())
    };
    String::from_utf8_lossy(&built.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .find_map(folder_of_binary)
        .context("cargo built no binary")
}
