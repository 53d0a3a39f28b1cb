//! Checking a registry's tree as Terraform will, before anyone can see it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::gpg;
use super::layout::{ALL_SUMS, Release, signature_of, versions_key};
use super::registry::{Download, Versions};
use super::sums::{self, Sums};
use crate::files::{read, read_json};

/// Checks the signatures and checksums in `tree`, and gives its version and its signed files.
pub fn tree(tree: &Path) -> Result<(Release, Sums)> {
    let index: Versions = read_json(&tree.join(versions_key()))?;
    let [listed] = index.versions.as_slice() else {
        bail!("{} must list one version", versions_key());
    };
    let release = &listed.version;
    ensure!(!listed.platforms.is_empty(), "{release} has no platform");
    let folder = tree.join(release.file_key(""));
    let own = checked_sums(&folder, &release.sums())?;
    let all = checked_sums(&folder, ALL_SUMS)?;

    let mut keys = BTreeSet::new();
    for platform in &listed.platforms {
        let key = release.download_key(platform);
        let download: Download = read_json(&tree.join(&key))?;
        ensure!(
            download.filename == release.zip(platform)
                && own.get(&download.filename) == Some(&download.shasum),
            "{key} does not agree with {}",
            release.sums()
        );
        let [public] = download.signing_keys.gpg_public_keys;
        keys.insert(public.ascii_armor);
    }
    for key in &keys {
        for name in [&release.sums(), ALL_SUMS] {
            gpg::verify(&folder.join(name), &folder.join(signature_of(name)), key)?;
        }
    }
    Ok((release.clone(), all))
}

fn checked_sums(folder: &Path, list: &str) -> Result<Sums> {
    let text = String::from_utf8(read(&folder.join(list))?)?;
    let sums = sums::parse(&text).with_context(|| list.to_owned())?;
    for (name, sum) in &sums {
        ensure!(
            sums::of_file(&folder.join(name))? == *sum,
            "{name} does not have the checksum that {list} gives"
        );
    }
    Ok(sums)
}
