//! The Terraform and OpenTofu releases that we test with, and running one on our own build.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Context, Result};

/// The provider's address.
pub const PROVIDER_ADDRESS: &str = "terraform.local/nubes/nubes";

/// A release line that the provider is tested on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cli {
    /// Terraform 1.5.7, the last open-source release.
    Terraform1_5,
    /// Terraform 1.11.
    Terraform1_11,
    /// Terraform 1.15.
    Terraform1_15,
    /// OpenTofu 1.11.
    OpenTofu1_11,
}

impl Cli {
    /// The oldest one. It lacks write-only and ephemeral values, so it has tests of its own.
    pub const OLDEST: Self = Self::Terraform1_5;

    /// Every other one.
    pub const ALL: [Self; 3] = [Self::Terraform1_11, Self::Terraform1_15, Self::OpenTofu1_11];

    /// The conda-forge package, its version, and the program in it.
    fn release(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Terraform1_5 => ("terraform", "1.5.7", "terraform"),
            Self::Terraform1_11 => ("terraform", "1.11", "terraform"),
            Self::Terraform1_15 => ("terraform", "1.15", "terraform"),
            Self::OpenTofu1_11 => ("opentofu", "1.11", "tofu"),
        }
    }

    /// What to ask conda-forge for.
    pub fn package(self) -> String {
        let (package, version, _) = self.release();
        format!("{package}={version}")
    }

    /// The folder that it is installed in.
    pub fn prefix(self) -> PathBuf {
        crate::tools_folder().join(self.to_string())
    }

    /// Its program, if it is installed.
    pub fn program(self) -> Option<PathBuf> {
        let (_, _, program) = self.release();
        Some(self.prefix().join("bin").join(program)).filter(|file| file.is_file())
    }
}

impl fmt::Display for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (package, version, _) = self.release();
        write!(f, "{package}-{version}")
    }
}

/// The program to use when any will do: `TEST_CLI`, else the first of [`Cli::ALL`] that is
/// installed, else `terraform` or `tofu` from `PATH`.
pub fn default_program() -> Result<PathBuf> {
    env::var_os("TEST_CLI")
        .map(PathBuf::from)
        .or_else(|| Cli::ALL.into_iter().find_map(Cli::program))
        .or_else(|| crate::on_path("terraform"))
        .or_else(|| crate::on_path("tofu"))
        .context("neither terraform nor tofu is on PATH: install one of them")
}

/// `program`, cut off from the user's tokens, proxies and settings, with `folder` as its home.
pub fn isolated(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear().env("HOME", folder);
    command.env("NUBES_CONFIG", folder.join("nubes.toml"));
    for name in ["PATH", "TMPDIR", "LLVM_PROFILE_FILE"] {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command
}

/// An [`isolated`] CLI that takes the provider from `binaries`, with no `init` and no network.
pub fn command(program: &Path, folder: &Path, binaries: &Path) -> Result<Command> {
    let settings = folder.join("cli.tfrc");
    let binaries = serde_json::to_string(binaries)?;
    let text = format!(
        "provider_installation {{\n  dev_overrides {{\n    \"{PROVIDER_ADDRESS}\" = {binaries}\n  }}\n}}\n"
    );
    if !settings.exists() {
        fs::write(&settings, text).with_context(|| settings.display().to_string())?;
    }
    let mut command = isolated(program, folder);
    command
        .env("TF_CLI_CONFIG_FILE", settings)
        .env("CHECKPOINT_DISABLE", "1")
        .env("TF_IN_AUTOMATION", "1")
        .env("TF_INPUT", "0");
    Ok(command)
}

/// Copies the `.tf` files of `from` into `to`, leaving any state behind.
pub fn copy_configuration(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| from.display().to_string())? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|end| end == "tf") {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
