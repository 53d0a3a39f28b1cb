//! Installing the tools that the checks need, all inside the tools folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::terraform::Cli;
use xtask::{null_provider, on_path, pulumi, registry_tools, tools_folder};

use crate::process::run;

/// The program of `cli`, from conda-forge unless it is installed already.
pub fn cli(cli: Cli) -> Result<PathBuf> {
    if cli.program().is_none() {
        conda(&cli.prefix(), &[&cli.package()])?;
    }
    cli.program()
        .with_context(|| format!("{} holds no program", cli.prefix().display()))
}

/// Installs Pulumi, with a Python in which its programs run.
pub fn pulumi() -> Result<()> {
    if pulumi::is_installed() {
        return Ok(());
    }
    let [engine, host, library] = ["pulumi-core=", "pulumi-sdk-python=", "pulumi=="]
        .map(|package| format!("{package}{}", pulumi::VERSION));
    // The library pins a gRPC that has no build for a later Python.
    let packages = [&engine, &host, "python=3.12", "pip", "setuptools"];
    conda(&pulumi::prefix(), &packages)?;
    run(Command::new(pulumi::python())
        .args(["-m", "pip", "install", "--quiet"])
        .args(["--disable-pip-version-check", &library, "parver"]))?;
    Ok(fs::write(pulumi::receipt(), "")?)
}

/// Installs the benchmark's peer, unless it is there.
pub fn null_provider() -> Result<()> {
    if null_provider::program().is_file() {
        return Ok(());
    }
    let package = format!("terraform-provider-null={}", null_provider::VERSION);
    conda(&null_provider::prefix(), &[&package])
}

/// Installs what publishing and its tests need, unless that is there.
pub fn registry() -> Result<()> {
    if registry_tools::are_installed() {
        return Ok(());
    }
    let packages = registry_tools::PACKAGES.map(|(package, _)| package);
    conda(&registry_tools::prefix(), &packages)
}

/// Installs conda-forge's `packages` in `prefix`.
fn conda(prefix: &Path, packages: &[&str]) -> Result<()> {
    let micromamba = on_path("micromamba").context("micromamba is not on PATH")?;
    run(Command::new(micromamba)
        .args(["create", "--yes", "--quiet", "--override-channels"])
        .args(["--channel", "conda-forge", "--root-prefix"])
        .arg(tools_folder().join("mamba"))
        .arg("--prefix")
        .arg(prefix)
        .args(packages))
}
