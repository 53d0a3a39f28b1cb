//! `cargo xtask docs`: the MkDocs site.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask::{process, python, root};

/// Builds the site in `folder`, which MkDocs empties first. Any warning is an error.
pub fn build(folder: &Path) -> Result<()> {
    process::run(mkdocs("build")?.arg("--site-dir").arg(folder))
}

/// Serves the site on loopback, and rebuilds it when a page changes.
pub fn serve() -> Result<()> {
    process::run(&mut mkdocs("serve")?)
}

fn mkdocs(task: &str) -> Result<Command> {
    let mut command = Command::new(python::tools()?);
    xtask::cargo::without_own_variables(&mut command)
        .current_dir(root())
        .env("NO_MKDOCS_2_WARNING", "true")
        .args(["-m", "mkdocs", task, "--strict"]);
    Ok(command)
}
