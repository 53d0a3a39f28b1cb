//! `cargo xtask install`: the provider, where `terraform init` and `tofu init` look by themselves.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use xtask::cargo;
use xtask::terraform::PROVIDER_ADDRESS;

use super::build;
use super::layout::{PROVIDER, Platform, Release};
use crate::files::copy;

/// Builds the provider in `profile`, and installs it for this user.
pub fn run(profile: &str) -> Result<()> {
    let release = Release::current();
    let folder = plugins_folder()?.join(PROVIDER_ADDRESS);
    let folder = folder.join(format!("{release}/{}", Platform::current()));
    let is_again = folder.exists();
    let built = cargo::build_programs(profile, &[PROVIDER])?;
    for (name, source, _) in build::provider(&release, &built) {
        // A program that is running cannot be written to, but it can be replaced.
        let draft = folder.join(".draft");
        copy(&source, &draft)?;
        fs::rename(&draft, folder.join(name))?;
    }
    println!("Installed {PROVIDER_ADDRESS} in {}", folder.display());
    if is_again {
        println!(
            "It replaces another build of {release}. Where that was used, remove the provider \
             from .terraform.lock.hcl and run `terraform init` again."
        );
    }
    Ok(())
}

fn plugins_folder() -> Result<PathBuf> {
    let (variable, inside) = if cfg!(windows) {
        ("APPDATA", "terraform.d/plugins")
    } else {
        ("HOME", ".terraform.d/plugins")
    };
    let home = env::var_os(variable).filter(|home| !home.is_empty());
    Ok(PathBuf::from(home.with_context(|| format!("{variable} is not set"))?).join(inside))
}
