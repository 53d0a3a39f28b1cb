//! `cargo xtask dist`, `install` and `publish`, judged by a real `terraform init`.

mod bare_root;
mod keyring;
mod local;
mod network;
mod registry;
mod servers;

use std::path::Path;
use std::process::Command;

use nubes_tests::{Run, Terraform, binaries, own_profile, root};
use xtask::registry_tools;

pub use servers::Servers;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Whether the registry's tools are installed. In CI they must be.
pub fn has_tools() -> bool {
    let installed = registry_tools::are_installed();
    assert!(installed || !xtask::in_ci(), "the tools are not installed");
    if !installed {
        eprintln!("left out: `cargo xtask test` installs the registry's tools");
    }
    installed
}

/// A task, with none of the user's own bucket or passphrase.
fn task(arguments: &[&str]) -> Command {
    let mut command = Command::new(binaries().join("xtask"));
    for name in ["ENDPOINT", "BUCKET", "ACCESS_KEY", "SECRET_KEY", "REGION"] {
        command.env_remove(format!("S3_{name}"));
    }
    command.env_remove("GPG_PASSPHRASE").args(arguments);
    command
}

/// `dist` of `parts`, from the build that the tests use.
fn dist(parts: &str, out: &Path) -> Command {
    let mut command = task(&["dist", "--profile", &own_profile(), "--only", parts]);
    command.arg("--out").arg(out);
    command
}

/// Makes `tf` install `source` for itself, by the method in `settings`.
fn installing(tf: Terraform, source: &str, version: &str, settings: &str) -> Terraform {
    let provider = format!("nubes = {{ source = {source:?}, version = {version:?} }}");
    let block = format!("terraform {{\n required_providers {{\n {provider}\n }}\n}}\n");
    tf.write_file("provider.tf", block);
    tf.write_file("cli.tfrc", settings).write(
        r#"resource "nubes_s3" "it" {
            resource_name = "files"
            display_name  = "files"
        }"#,
    );
    tf
}

#[track_caller]
fn assert_applies(tf: &Terraform) {
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["create files"]);
}

#[test]
fn the_workflow_and_the_scripts_pass_their_linters() {
    if has_tools() {
        let tool = |name| registry_tools::installed(name).unwrap();
        let mut actionlint = Command::new(tool("actionlint"));
        actionlint.arg("-shellcheck").arg(tool("shellcheck"));
        Run::of(actionlint.arg(root().join(".github/workflows/release.yml"))).ok();
        let scripts = ["deploy/install.sh", ".ci/run"].map(|script| root().join(script));
        Run::of(Command::new(tool("shellcheck")).args(scripts)).ok();
    }
}
