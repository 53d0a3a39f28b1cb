//! Reading YAML files as people save them, within stated limits.

mod budget;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind, Result};

/// The largest file that is read. The largest bundled service takes 20 KiB.
pub const MAX_BYTES: u64 = 1 << 20;

/// An error about `file`.
pub fn file_error(file: &Path, cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Configuration,
        format!("{}: {cause}", file.display()),
    )
}

/// The `.yaml` and `.yml` files in `folder`, sorted by name, hidden ones left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| file_error(folder, cause))? {
        let entry = entry.map_err(|cause| file_error(folder, cause))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml")) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Reads one file. An error names the file and, where the parser knows it, the line.
pub fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    // Opening a pipe would wait for a writer.
    if fs::metadata(file).is_ok_and(|it| !it.is_file()) {
        return Err(file_error(file, "it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| file_error(file, cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(file_error(
            file,
            "the file is larger than the limit of 1 MiB",
        ));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(file_error(file, "the file is not UTF-8 text"));
    }
    parse(file, &text)
}

/// Reads the `text` of `file`.
pub fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T> {
    budget::check(text)
        .and_then(|()| serde_yaml::from_str(text))
        .map_err(|cause| file_error(file, cause))
}

/// `value` as YAML. Words such as `off` are quoted, since YAML 1.1 readers take them for booleans.
pub(super) fn to_text(value: &impl Serialize) -> Result<String, String> {
    const BOOLEANS: [&str; 4] = ["on", "off", "yes", "no"];
    let plain = serde_yaml::to_string(value).map_err(|cause| cause.to_string())?;
    let mut text = String::with_capacity(plain.len());
    // The indentation of the line that began a block of text, whose own lines must stay as they are.
    let mut block = None;
    for line in plain.split_inclusive('\n') {
        let indent = line.len() - line.trim_start_matches([' ', '-']).len();
        let spaces = line.len() - line.trim_start_matches(' ').len();
        block = block.filter(|opener| spaces >= *opener || line.trim().is_empty());
        let (start, last) = line.trim_end().rsplit_once(' ').unwrap_or_default();
        let is_item = start.trim_start_matches([' ', '-']).is_empty();
        if block.is_none() && (is_item || start.ends_with(':')) {
            if BOOLEANS.contains(&last.to_lowercase().as_str()) {
                text += &format!("{start} '{last}'\n");
                continue;
            }
            if last.starts_with('|') && !last.ends_with(['\'', '"']) {
                block = Some(if is_item { indent } else { indent + 1 });
            }
        }
        text += line;
    }
    Ok(text)
}
