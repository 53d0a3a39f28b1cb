//! Packing a program with the licence. The same program always gives the same bytes.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xtask::root;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::read;

/// The files of a package: each one's name in it, its source and its mode.
pub type Contents = [(String, PathBuf, u32); 2];

/// `program` under `name`, and the licence.
pub fn contents(name: &str, program: &Path) -> Contents {
    [
        ("LICENSE".to_owned(), root().join("LICENSE"), 0o644),
        (name.to_owned(), program.to_owned(), 0o755),
    ]
}

pub fn zip(file: &Path, contents: &Contents) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(file)?);
    for (name, source, mode) in contents {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
        zip.write_all(&read(source)?)?;
    }
    zip.finish()?;
    Ok(())
}

pub fn tar_gz(file: &Path, contents: &Contents) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(file)?, Compression::default()));
    for (name, source, mode) in contents {
        let bytes = read(source)?;
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, name, bytes.as_slice())?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}
