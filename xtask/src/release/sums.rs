//! Checksums, as `sha256sum` and as Terraform write them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

/// SHA-256 in hex, by file name.
pub type Sums = BTreeMap<String, String>;

pub fn of_file(file: &Path) -> Result<String> {
    File::open(file)
        .and_then(of_stream)
        .with_context(|| format!("could not read {}", file.display()))
}

fn of_stream(mut stream: impl Read) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut stream, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

pub fn render(sums: &Sums) -> String {
    let lines = sums.iter().map(|(name, sum)| format!("{sum}  {name}\n"));
    lines.collect()
}

pub fn parse(text: &str) -> Result<Sums> {
    let entry = |line: &str| {
        let (sum, name) = line.split_once("  ").context("a line has no checksum")?;
        Ok((name.to_owned(), sum.to_owned()))
    };
    text.lines().map(entry).collect()
}

/// Terraform's `h1:` hash, which covers what a zip holds and so fits an unpacked provider too.
pub fn of_contents(zip: &Path) -> Result<String> {
    let mut zip = ZipArchive::new(File::open(zip)?).with_context(|| zip.display().to_string())?;
    let mut sums = Sums::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        sums.insert(entry.name().to_owned(), of_stream(entry)?);
    }
    let hash = Sha256::digest(render(&sums));
    Ok(format!("h1:{}", BASE64_STANDARD.encode(hash)))
}
