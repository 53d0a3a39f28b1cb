//! Listing a tree.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Every file under `folder`, sorted. Links are not followed; a missing folder is empty.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                files.extend(files_under(&entry.path())?);
            } else {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
