//! Generated files in memory, and how the disk differs from them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result};

use crate::files::files_under;

/// Everything that the generators produce. Paths are relative to the workspace.
#[derive(Default)]
pub struct Output {
    files: BTreeMap<PathBuf, String>,
    owned: Vec<PathBuf>,
}

/// One step that brings the disk up to date.
pub enum Change<'a> {
    Write(&'a Path, &'a str),
    Remove(PathBuf),
}

impl Output {
    /// Declares that `folder` holds generated files only, so that any other is removed.
    pub fn own(&mut self, folder: impl Into<PathBuf>) {
        self.owned.push(folder.into());
    }

    /// Adds a file.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: String) {
        self.files.insert(path.into(), text);
    }

    /// What differs under `root`.
    pub fn changes(&self, root: &Path) -> Result<Vec<Change<'_>>> {
        let mut changes = Vec::new();
        for folder in &self.owned {
            for file in files_under(&root.join(folder))? {
                let path = file.strip_prefix(root)?;
                if !self.files.contains_key(path) {
                    changes.push(Change::Remove(path.into()));
                }
            }
        }
        for (path, text) in &self.files {
            if !fs::read(root.join(path)).is_ok_and(|found| found == text.as_bytes()) {
                changes.push(Change::Write(path, text));
            }
        }
        Ok(changes)
    }
}

impl Change<'_> {
    /// Carries it out under `root`.
    pub fn apply(&self, root: &Path) -> Result<()> {
        match self {
            Self::Write(path, text) => {
                let file = root.join(path);
                fs::create_dir_all(file.parent().unwrap_or(root))
                    .and_then(|()| fs::write(&file, text))
            }
            Self::Remove(path) => fs::remove_file(root.join(path)),
        }
        .with_context(|| format!("could not {self}"))
    }
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write(path, _) => write!(f, "write {}", path.display()),
            Self::Remove(path) => write!(f, "remove {}", path.display()),
        }
    }
}
