//! What the tasks share with the tests: building the binaries, and finding and setting up a CLI.

pub mod cargo;
pub mod earlier;
pub mod null_provider;
pub mod process;
pub mod pulumi;
pub mod python;
pub mod registry_tools;
pub mod terraform;

use std::env;
use std::path::{Path, PathBuf};

/// The workspace's folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}

/// Where `cargo xtask test` installs tools: `TEST_TOOLS_DIR`, or else `target/tools`.
pub fn tools_folder() -> PathBuf {
    env::var_os("TEST_TOOLS_DIR").map_or_else(|| root().join("target/tools"), PathBuf::from)
}

/// Whether this is a CI run, where a missing tool is a failure.
pub fn in_ci() -> bool {
    env::var_os("CI").is_some_and(|value| value == "true")
}

/// The first program of that name on `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(format!("{name}{}", env::consts::EXE_SUFFIX)))
        .find(|file| file.is_file())
}
