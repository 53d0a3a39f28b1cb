//! Which build of the Terraform provider is measured.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use nubes_tests::{Cloud, Terraform, binaries};

static CHOSEN: OnceLock<PathBuf> = OnceLock::new();

/// Takes the provider in `folder`, and not the one that is built with the benchmark.
pub fn choose(folder: &Path) {
    CHOSEN.set(folder.into()).expect("--provider is given once");
}

/// The folder that holds it.
pub fn folder() -> &'static Path {
    CHOSEN.get().map_or(binaries(), PathBuf::as_path)
}

/// A working folder with that provider, on a new sandbox.
pub fn terraform() -> Terraform {
    terraform_on(&Cloud::default())
}

/// The same on `cloud`.
pub fn terraform_on(cloud: &Cloud) -> Terraform {
    switch(Terraform::on(cloud), folder())
}

/// `tf` with the provider in `programs` from now on.
pub fn switch(tf: Terraform, programs: &Path) -> Terraform {
    fs::remove_file(tf.path().join("cli.tfrc")).ok();
    // This writes the CLI's settings, and later commands keep them.
    xtask::terraform::command(Path::new("terraform"), tf.path(), programs).unwrap();
    tf
}
