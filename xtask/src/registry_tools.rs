//! The programs that publishing and the tests of a release need, which share one folder among the tools.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// Each conda-forge package, and the program in it.
pub const PACKAGES: [(&str, &str); 7] = [
    ("actionlint=1.7", "actionlint"),
    ("bubblewrap=0.11", "bwrap"),
    ("gnupg=2", "gpg"),
    ("nginx=1", "nginx"),
    ("rclone=1.73", "rclone"),
    ("seaweedfs=4.18", "weed"),
    ("shellcheck=0.11", "shellcheck"),
];

/// The folder that they are installed in.
pub fn prefix() -> PathBuf {
    crate::tools_folder().join("registry")
}

/// The program that `cargo xtask test` installed, if it did.
pub fn installed(name: &str) -> Option<PathBuf> {
    Some(prefix().join("bin").join(name)).filter(|file| file.is_file())
}

/// Whether all of them are installed.
pub fn are_installed() -> bool {
    PACKAGES.iter().all(|(_, name)| installed(name).is_some())
}

/// The user's own program of that name, or else the installed one.
pub fn find(name: &str) -> Result<PathBuf> {
    crate::on_path(name)
        .or_else(|| installed(name))
        .with_context(|| format!("{name} is not on PATH: install it"))
}
