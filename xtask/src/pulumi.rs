//! The Pulumi release that we test with, and running it on our own build with no network.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::terraform::isolated;

/// The release, of the engine and of its Python library alike.
pub const VERSION: &str = "3.125.0";

/// The folder that it is installed in, with a Python of its own.
pub fn prefix() -> PathBuf {
    crate::tools_folder().join(format!("pulumi-{VERSION}"))
}

/// That Python.
pub fn python() -> PathBuf {
    prefix().join("bin/python")
}

/// A file that the installation writes last.
pub fn receipt() -> PathBuf {
    prefix().join("installed")
}

/// Whether it is installed.
pub fn is_installed() -> bool {
    receipt().is_file()
}

/// An [`isolated`] Pulumi that keeps its state in `folder` and takes the provider from `binaries`.
pub fn command(folder: &Path, binaries: &Path) -> Result<Command> {
    let tools = prefix().join("bin");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let first = [binaries.to_owned(), tools.clone()];
    let path = env::join_paths(first.into_iter().chain(env::split_paths(&inherited)))?;
    let mut command = isolated(&tools.join("pulumi"), folder);
    command
        .env("PATH", path)
        .env("USER", "tester")
        .env("PULUMI_BACKEND_URL", format!("file://{}", folder.display()))
        .env("PULUMI_CONFIG_PASSPHRASE", "passphrase")
        .env("PULUMI_PYTHON_CMD", python())
        .env("PULUMI_SKIP_UPDATE_CHECK", "true")
        .env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true")
        .env("PIP_DISABLE_PIP_VERSION_CHECK", "1")
        .args(["--non-interactive", "--color", "never"]);
    Ok(command)
}

/// Generates the Python SDK under `folder` and installs it there. Gives the place for `PYTHONPATH`.
///
/// `variables` reach the provider, which may so be given further catalog or overlay files.
pub fn install_sdk(folder: &Path, binaries: &Path, variables: &[(&str, &Path)]) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    quietly(
        command(folder, binaries)?
            .envs(variables.iter().copied())
            .args(["package", "gen-sdk", "--language", "python"])
            .arg(binaries.join("pulumi-resource-nubes")),
    )?;
    quietly(
        isolated(&python(), folder)
            .args(["-m", "pip", "install", "--no-index", "--no-deps"])
            .args(["--no-build-isolation", "--target", "site", "./sdk/python"]),
    )?;
    Ok(folder.join("site"))
}

fn quietly(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().context(program.clone())?;
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    ensure!(output.status.success(), "{program} failed:\n{said}");
    Ok(())
}
