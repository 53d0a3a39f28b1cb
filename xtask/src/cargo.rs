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
    build(profile, &["--workspace", "--bins", "--examples", "--quiet"])
}

/// The same for the binaries `names`, with no feature that only tests need.
/// The profile `dev` is for trying things, so there the tests' build is reused.
pub fn build_programs(profile: &str, names: &[&str]) -> Result<PathBuf> {
    if profile == "dev" {
        return build_binaries(profile);
    }
    let mut selection = vec!["--locked"];
    selection.extend(names.iter().flat_map(|name| ["--bin", name]));
    build(profile, &selection)
}

fn build(profile: &str, selection: &[&str]) -> Result<PathBuf> {
    let built = command()
        .arg("build")
        .args(selection)
        .args(["--profile", profile])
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
