//! Installing the tools that the checks need, all inside the tools folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::pulumi::Release;
use xtask::terraform::Cli;
use xtask::{null_provider, on_path, registry_tools, root, tools_folder};

use crate::process::run;

const NEWEST_PYTHON_LIBRARY: &str = "pulumi==3.272.0";
const NODE: &str = "nodejs=24";

/// The program of `cli`, from conda-forge unless it is installed already.
pub fn cli(cli: Cli) -> Result<PathBuf> {
    if cli.program().is_none() {
        conda(&cli.prefix(), &[&cli.package()])?;
    }
    cli.program()
        .with_context(|| format!("{} holds no program", cli.prefix().display()))
}

/// Installs the Pulumi of this run, with a Python in which its programs run.
pub fn pulumi() -> Result<()> {
    pulumi_release(Release::chosen())
}

/// Installs one release of Pulumi, unless it is there.
pub fn pulumi_release(release: Release) -> Result<()> {
    if release.receipt().is_file() {
        return Ok(());
    }
    // conda-forge has no later release. The newest takes Python's language host from this one.
    let oldest = Release::Oldest.version();
    let engine = format!("pulumi-core={oldest}");
    let host = format!("pulumi-sdk-python={oldest}");
    // The oldest library pins a gRPC that has no build for a later Python.
    let mut packages = vec![engine.as_str(), &host, "python=3.12", "pip", "setuptools"];
    let mut library = format!("pulumi=={oldest}");
    if release == Release::Newest {
        packages.push(NODE);
        library = NEWEST_PYTHON_LIBRARY.to_owned();
    }
    conda(&release.prefix(), &packages)?;
    run(Command::new(release.program("python"))
        .args(["-m", "pip", "install", "--quiet"])
        .args(["--disable-pip-version-check", &library, "parver"]))?;
    if release == Release::Newest {
        build_newest_pulumi()?;
        install_node_packages()?;
    }
    Ok(fs::write(release.receipt(), "")?)
}

/// Builds the engine, YAML's language host and the SDK generator, in place of conda-forge's engine.
fn build_newest_pulumi() -> Result<()> {
    let release = Release::Newest;
    let go = on_path("go").context("go is not on PATH")?;
    let version = "github.com/pulumi/pulumi/sdk/v3/go/common/version.Version";
    // It may be a hard link, which the oldest release shares.
    fs::remove_file(release.program("pulumi"))?;
    for module in ["pulumi", "pulumi-yaml"] {
        run(Command::new(&go)
            .current_dir(root().join("tests/hosts").join(module))
            .env("CGO_ENABLED", "0")
            // Optimizing takes longer than it saves in the tests, except in the standard library.
            .args(["build", "-gcflags=all=-N -l -dwarf=false", "-gcflags=std="])
            .arg("-ldflags")
            .arg(format!("-s -w -X {version}=v{}", release.version()))
            .arg("-o")
            .arg(release.prefix().join("bin"))
            .arg("tool"))?;
    }
    Ok(())
}

/// Installs what the TypeScript example depends on, in `node_modules` of the newest release.
fn install_node_packages() -> Result<()> {
    let release = Release::Newest;
    let manifest = root().join("examples/pulumi-typescript/package.json");
    fs::copy(manifest, release.prefix().join("package.json"))?;
    run(Command::new(release.program("node"))
        .current_dir(release.prefix())
        .arg(release.program("npm"))
        .args(["install", "--ignore-scripts", "--no-audit", "--no-fund"])
        .arg("--no-update-notifier"))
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
