//! `cargo xtask docs`: the MkDocs site.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask::{process, python, root};

use crate::{files, generate};

/// Builds the site in `folder`, which MkDocs empties first. Any warning is an error.
pub fn build(folder: &Path) -> Result<()> {
    mkdocs(&["build".as_ref(), "--site-dir".as_ref(), folder.as_ref()])
}

/// Serves the site on loopback, and rebuilds it when a page changes.
pub fn serve() -> Result<()> {
    mkdocs(&["serve".as_ref()])
}

fn mkdocs(arguments: &[&OsStr]) -> Result<()> {
    let reference = tempfile::tempdir()?;
    for (path, text) in generate::russian(root())? {
        files::write(&reference.path().join(path), text)?;
    }
    let mut command = Command::new(python::tools()?);
    xtask::cargo::without_own_variables(&mut command)
        .current_dir(root())
        .env("NO_MKDOCS_2_WARNING", "true")
        // `docs/theme/languages.py` adds these pages to the site.
        .env("RUSSIAN_REFERENCE", reference.path())
        .args(["-m", "mkdocs"])
        .args(arguments)
        .arg("--strict");
    process::run(&mut command)
}
