//! The harness for tests that need the sandbox or a real CLI.
//!
//! The tests are in `acceptance/`, a folder for each subject. `cargo acceptance FILTER` runs some of them.
//! Everything here panics on failure, with the output of the program that failed.
//!
//! ```no_run
//! use nubes_tests::{Terraform, json};
//!
//! let tf = Terraform::new();
//! tf.write(r#"resource "nubes_s3" "it" {
//!     resource_name = "files"
//!     display_name  = "files"
//! }"#);
//! tf.apply();
//! assert_eq!(tf.cloud.take_jobs(), ["create files"]);
//! tf.assert_no_changes();
//!
//! tf.cloud.drift("files", json!({"displayName": "other"})).unwrap();
//! tf.plan_fails("display_name");
//! ```

mod ansible;
pub mod changes;
mod cloud;
pub mod costs;
pub mod estate;
pub mod fixtures;
pub mod go;
pub mod hcl;
mod library;
pub mod parts;
mod process;
mod pulumi;
pub mod python;
mod report;
mod terraform;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use ansible::{Ansible, Played};
pub use cloud::Cloud;
pub use library::spec;
pub use nubes_sandbox::Settings;
pub use process::{Run, Running, wait_until};
pub use pulumi::Pulumi;
pub use report::{Diagnostic, Plan};
pub use serde_json::{Value, json};
pub use terraform::Terraform;
pub use xtask::root;
pub use xtask::terraform::Cli;

/// The folder of the project's binaries. The first call has cargo bring them up to date.
pub fn binaries() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> =
        LazyLock::new(|| xtask::cargo::build_binaries(&own_profile()).unwrap());
    &FOLDER
}

/// The cargo profile of this program, which runs from `PROFILE/deps/`.
pub fn own_profile() -> String {
    let program = std::env::current_exe().unwrap();
    let folder = program.ancestors().nth(2).and_then(Path::file_name);
    match folder.unwrap().to_string_lossy().as_ref() {
        "debug" => "dev".to_owned(),
        other => other.to_owned(),
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct RustManual;
