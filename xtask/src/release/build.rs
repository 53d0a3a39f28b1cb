//! Building and packing the parts of a release for this kind of machine.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;
use xtask::{cargo, python, root};

use super::layout::{Host, PROVIDER, Platform, Release};
use super::{archive, collection};
use crate::files::copy;
use crate::process::output;

const CLI: &str = "nubes";
const PLUGIN: &str = "pulumi-resource-nubes";
const USES_GLIBC: bool = cfg!(all(target_os = "linux", target_env = "gnu"));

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
    /// The Ansible collection.
    Ansible,
}

impl Part {
    fn program(self) -> Option<&'static str> {
        match self {
            Self::Provider => Some(PROVIDER),
            Self::Cli => Some(CLI),
            Self::Pulumi => Some(PLUGIN),
            Self::Wheel | Self::Sdist | Self::Ansible => None,
        }
    }
}

/// Builds `parts` in `profile`, and writes a file for each in `folder`.
///
/// The profile `dev` reuses the tests' build, so what it gives may not start on another machine.
pub fn pack(
    parts: &[Part],
    profile: &str,
    release: &Release,
    host: Option<&Host>,
    folder: &Path,
) -> Result<()> {
    let programs = Vec::from_iter(parts.iter().filter_map(|part| part.program()));
    let built = match programs.as_slice() {
        [] => PathBuf::new(),
        _ if profile == "dev" => cargo::build_binaries(profile)?,
        programs => portable_programs(profile, programs, host)?,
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
                let name = format!("{}{platform}.tar.gz", release.command_prefix());
                archive::tar_gz(&folder.join(name), &packed(CLI))?;
            }
            Part::Pulumi => {
                // The name that `pulumi plugin install --server` asks for.
                let Platform { os, arch } = &platform;
                let name = format!("{PLUGIN}-v{release}-{os}-{arch}.tar.gz");
                archive::tar_gz(&folder.join(name), &packed(PLUGIN))?;
            }
            Part::Wheel => package(wheel(profile)?, folder)?,
            Part::Sdist => package(python::maturin(&["sdist"])?, folder)?,
            Part::Ansible => collection::build(release, folder)?,
        }
    }
    Ok(())
}

/// What the provider's package holds, given the folder of the binaries.
pub fn provider(release: &Release, built: &Path) -> archive::Contents {
    let program = built.join(format!("{PROVIDER}{EXE_SUFFIX}"));
    archive::contents(&release.program(), &program)
}

/// Builds programs that need no library from the machine. For Windows `.cargo/config.toml` does that.
fn portable_programs(profile: &str, names: &[&str], host: Option<&Host>) -> Result<PathBuf> {
    let mut build = cargo::programs(profile, names);
    build.envs(host.map(|host| ("NUBES_REGISTRY_HOST", host.to_string())));
    if USES_GLIBC {
        // The linker is the C compiler, so it takes a source file. That comes after the
        // C library, so what it calls is asked for by name.
        let lookups = root().join("xtask/src/release/static_glibc.c");
        let lookups = format!("-Clink-arg={}", lookups.display());
        let flags = [
            "-Ctarget-feature=+crt-static",
            &lookups,
            "-Clink-arg=-Wl,--undefined=__nss_configure_lookup",
        ];
        build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        // With a target named, the flags spare the macros, which cannot be static.
        build.args(["--target", "host-tuple"]);
    }
    cargo::build(&mut build)
}

fn wheel(profile: &str) -> Result<Command> {
    let mut maturin = python::maturin(&["build", "--locked", "--profile", profile])?;
    if USES_GLIBC && profile != "dev" {
        maturin.args(["--zig", "--compatibility", "manylinux2014"]);
        maturin.env("CARGO_ZIGBUILD_PYTHON_PATH", python::zig()?);
        // Python ends a daemon thread at exit by unwinding it with the system's unwinder. With
        // Zig's own one in our module, that is a segmentation fault.
        let unwinder = output(Command::new("cc").arg("-print-file-name=libgcc_s.so.1"), "")?;
        maturin.env(
            "CARGO_ENCODED_RUSTFLAGS",
            format!("-Clink-arg={}", unwinder.trim()),
        );
    }
    Ok(maturin)
}

fn package(maturin: Command, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let built = python::package(maturin, scratch.path())?;
    copy(&built, &folder.join(built.strip_prefix(scratch.path())?))
}
