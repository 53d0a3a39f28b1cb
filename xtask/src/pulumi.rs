//! The Pulumi releases that we test with, and running one on our own build with no network.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process;
use crate::terraform::isolated;

/// The variable that chooses the release of a test run: unset, or [`NEWEST`].
pub const CHOICE: &str = "TEST_PULUMI";
/// The value of [`CHOICE`] for [`Release::Newest`].
pub const NEWEST: &str = "newest";

/// A release of Pulumi's engine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Release {
    /// The oldest that we support, and the default.
    Oldest,
    /// The one that `tests/hosts/pulumi/go.mod` pins.
    Newest,
}

impl Release {
    /// The release of this run.
    ///
    /// # Panics
    /// If [`CHOICE`] is misspelt, which would otherwise test the wrong release.
    pub fn chosen() -> Self {
        match env::var_os(CHOICE) {
            None => Self::Oldest,
            Some(name) if name == NEWEST => Self::Newest,
            Some(name) => panic!("{CHOICE} is {name:?}, and can only be {NEWEST:?}"),
        }
    }

    /// The engine's version.
    pub fn version(self) -> &'static str {
        match self {
            Self::Oldest => "3.125.0",
            Self::Newest => include_str!("../../tests/hosts/pulumi/go.mod")
                .split_once("github.com/pulumi/pulumi/pkg/v3 v")
                .and_then(|(_, rest)| rest.split_whitespace().next())
                .expect("go.mod requires the engine"),
        }
    }

    /// The folder that it is installed in, with a Python of its own.
    pub fn prefix(self) -> PathBuf {
        crate::tools_folder().join(format!("pulumi-{}", self.version()))
    }

    /// One of the programs in that folder.
    pub fn program(self, name: &str) -> PathBuf {
        self.prefix().join("bin").join(name)
    }

    /// A file that the installation writes last.
    pub fn receipt(self) -> PathBuf {
        self.prefix().join("installed")
    }
}

/// The folder of the chosen release.
pub fn prefix() -> PathBuf {
    Release::chosen().prefix()
}

/// Its Python.
pub fn python() -> PathBuf {
    Release::chosen().program("python")
}

/// Whether it is installed.
pub fn is_installed() -> bool {
    Release::chosen().receipt().is_file()
}

/// An [`isolated`] Pulumi that keeps its state in `folder` and takes the provider from `binaries`.
pub fn command(folder: &Path, binaries: &Path) -> Result<Command> {
    let mut command = tool("pulumi", folder, binaries)?;
    command.args(["--non-interactive", "--color", "never"]);
    Ok(command)
}

/// Any program of the chosen release, in the surroundings of [`command`].
pub fn tool(name: &str, folder: &Path, binaries: &Path) -> Result<Command> {
    let tools = prefix().join("bin");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let first = [binaries.to_owned(), tools.clone()];
    let path = env::join_paths(first.into_iter().chain(env::split_paths(&inherited)))?;
    let mut command = isolated(&tools.join(name), folder);
    command
        .env("PATH", path)
        .env("USER", "tester")
        .env("PULUMI_BACKEND_URL", format!("file://{}", folder.display()))
        .env("PULUMI_CONFIG_PASSPHRASE", "passphrase")
        .env("PULUMI_PYTHON_CMD", python())
        .env("PULUMI_SKIP_UPDATE_CHECK", "true")
        .env("PULUMI_HIDE_NOTIFICATIONS", "true")
        .env("PULUMI_DISABLE_REGISTRY_RESOLVE", "true")
        .env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true")
        .env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    Ok(command)
}

/// Writes the SDK for `language` to `sdk/LANGUAGE` in `folder`.
///
/// `variables` reach the provider, which may so be given further catalog or overlay files.
pub fn generate_sdk(
    language: &str,
    folder: &Path,
    binaries: &Path,
    variables: &[(&str, &Path)],
) -> Result<()> {
    let provider = binaries.join("pulumi-resource-nubes");
    let mut pulumi = command(folder, binaries)?;
    pulumi.envs(variables.iter().copied()).arg("package");
    if Release::chosen() == Release::Oldest {
        return quietly(
            pulumi
                .args(["gen-sdk", "--language", language])
                .arg(provider),
        );
    }
    // `gen-sdk` asks the language's host, and we have none that is as new as the engine.
    let schema = process::output(pulumi.arg("get-schema").arg(provider), "")?;
    let mut generator = tool("gen-sdk", folder, binaries)?;
    generator.arg(language).arg(format!("sdk/{language}"));
    process::output(&mut generator, &schema).map(drop)
}

/// Generates the Python SDK under `folder` and installs it there. Gives the place for `PYTHONPATH`.
pub fn install_sdk(folder: &Path, binaries: &Path, variables: &[(&str, &Path)]) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    generate_sdk("python", folder, binaries, variables)?;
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
