//! Reading the small text files that settings name.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result};

/// Several times the size of a system's whole bundle of certificates.
const MAX_BYTES: u64 = 1 << 20;

pub fn error(setting: &str, path: &Path, cause: impl Display) -> Error {
    let message = format!("{setting}: {}: {cause}", path.display());
    Error::new(ErrorKind::Configuration, message)
}

/// `path`, with a leading `~` taken for the home folder.
pub fn in_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark as PowerShell writes it.
pub fn read(setting: &str, path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(in_home(path))
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| error(setting, path, &cause).with_source(cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(error(
            setting,
            path,
            "the file is larger than the limit of 1 MiB",
        ));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
