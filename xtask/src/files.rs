//! Listing, reading and writing files, with errors that name them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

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

/// The same files as paths from `folder`, with `/` on every system.
pub fn keys_under(folder: &Path) -> Result<Vec<String>> {
    let key = |file: &PathBuf| {
        let parts = file.strip_prefix(folder)?.iter();
        Ok(Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"))
    };
    files_under(folder)?.iter().map(key).collect()
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("could not read {}", file.display()))
}

pub fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    serde_json::from_slice(&read(file)?).with_context(|| format!("{} is damaged", file.display()))
}

/// Writes a file, and makes its folder if need be.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    make_parent(file)
        .and_then(|()| fs::write(file, contents))
        .with_context(|| format!("could not write {}", file.display()))
}

pub fn write_json(file: &Path, document: &impl Serialize) -> Result<()> {
    write(file, serde_json::to_string_pretty(document)? + "\n")
}

/// Copies a file with its mode, and makes the copy's folder if need be.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    make_parent(to)
        .and_then(|()| fs::copy(from, to).map(drop))
        .with_context(|| format!("could not copy {} to {}", from.display(), to.display()))
}

fn make_parent(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}
