//! terraform-provider-null, the benchmark's measure of what any plugin costs.

use std::env::consts::ARCH;
use std::path::PathBuf;

/// The release that the benchmark compares with.
pub const VERSION: &str = "3.3.0";

/// The folder that it is installed in.
pub fn prefix() -> PathBuf {
    crate::tools_folder().join(format!("terraform-provider-null-{VERSION}"))
}

/// The folder that holds its program and nothing else.
pub fn folder() -> PathBuf {
    let arch = if ARCH == "aarch64" { "arm64" } else { "amd64" };
    let plugins = prefix().join("plugins/registry.terraform.io");
    plugins.join(format!("hashicorp/null/{VERSION}/linux_{arch}"))
}

/// Its program.
pub fn program() -> PathBuf {
    folder().join(format!("terraform-provider-null_v{VERSION}"))
}
