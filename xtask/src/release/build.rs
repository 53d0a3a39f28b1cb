//! Building and packing the parts of a release for this machine.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use xtask::{cargo, python};

use super::archive;
use super::layout::{PROVIDER, Platform, Release};
use crate::files::copy;

const CLI: &str = "nubes";
const PLUGIN: &str = "pulumi-resource-nubes";

/// A part of a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// The Terraform provider.
    Provider,
    /// The command `nubes`.
    Cli,
    /// The Pulumi plugin.
    Pulumi,
    /// Python's wheel.
    Wheel,
    /// Python's source distribution.
    Sdist,
}

impl Part {
    fn program(self) -> Option<&'static str> {
        match self {
            Self::Provider => Some(PROVIDER),
            Self::Cli => Some(CLI),
            Self::Pulumi => Some(PLUGIN),
            Self::Wheel | Self::Sdist => None,
        }
    }
}

/// Builds `parts` in `profile`, and writes a file for each in `folder`.
pub fn pack(parts: &[Part], profile: &str, release: &Release, folder: &Path) -> Result<()> {
    let programs = Vec::from_iter(parts.iter().filter_map(|part| part.program()));
    let built = match programs.as_slice() {
        [] => PathBuf::new(),
        programs => cargo::build_programs(profile, programs)?,
    };
    let packed = |program: &str| {
        let name = format!("{program}{EXE_SUFFIX}");
        archive::contents(&name, &built.join(&name))
    };
    let platform = Platform::current();
    for part in parts {
        match part {
            Part::Provider => {
                let contents = provider(release, &built);
                archive::zip(&folder.join(release.zip(&platform)), &contents)?;
            }
            Part::Cli => {
                let name = format!("{CLI}_{release}_{platform}.tar.gz");
                archive::tar_gz(&folder.join(name), &packed(CLI))?;
            }
            Part::Pulumi => {
                // The name that `pulumi plugin install --server` asks for.
                let Platform { os, arch } = &platform;
                let name = format!("{PLUGIN}-v{release}-{os}-{arch}.tar.gz");
                archive::tar_gz(&folder.join(name), &packed(PLUGIN))?;
            }
            Part::Wheel => maturin(&["build", "--locked", "--profile", profile], folder)?,
            Part::Sdist => maturin(&["sdist"], folder)?,
        }
    }
    Ok(())
}

/// What the provider's package holds, given the folder of the binaries.
pub fn provider(release: &Release, built: &Path) -> archive::Contents {
    let program = built.join(format!("{PROVIDER}{EXE_SUFFIX}"));
    archive::contents(&release.program(), &program)
}

fn maturin(arguments: &[&str], folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let built = python::maturin(arguments, scratch.path())?;
    copy(&built, &folder.join(built.strip_prefix(scratch.path())?))
}
