//! Project tasks, run as `cargo xtask TASK`.

mod files;
mod generate;

use std::path::Path;

use anyhow::Result;
use clap::Parser;

/// Project tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the files that are derived from resources_yaml/.
    Generate {
        /// Write nothing, and fail if any of them is stale.
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate { check: false } => generate::write(root()),
        Task::Generate { check: true } => generate::check(root()),
    }
}

/// The workspace's folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}
