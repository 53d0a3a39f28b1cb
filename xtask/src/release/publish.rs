//! `cargo xtask publish`: adding a release and its docs to the bucket.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Value;

use super::index::Index;
use super::layout::{INSTALLER, Release, TREE, versions_key};
use super::registry::Versions;
use super::store::Store;
use super::{dist, verify};
use crate::files::{keys_under, read, read_json};
use crate::site;

/// What to publish.
#[derive(clap::Args)]
pub struct Options {
    /// The folder that `cargo xtask dist --host HOST --key KEY` wrote, in place of dist/.
    #[arg(long, value_name = "FOLDER")]
    dist: Option<PathBuf>,
    /// Publish this half alone.
    #[arg(long)]
    only: Option<Half>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Half {
    /// The release's files and the indexes.
    Registry,
    /// The site, as the docs of the version in Cargo.toml.
    Docs,
}

/// Publishes. Every check comes before the first write, and a run that was cut off can be repeated.
pub fn run(options: &Options) -> Result<()> {
    let store = Store::from_env()?;
    let dist = dist::folder(options.dist.as_deref())?;
    let upload = (options.only != Some(Half::Docs))
        .then(|| Upload::check(&store, dist.join(TREE)))
        .transpose()?;
    let release = upload.as_ref().map(|upload| upload.release.clone());
    let release = release.unwrap_or_else(Release::current);
    let site = (options.only != Some(Half::Registry))
        .then(|| Site::build(&store, &release, upload.is_some()))
        .transpose()?;

    if let Some(upload) = &upload {
        upload.files(&store)?;
    }
    if let Some(site) = &site {
        site.upload(&store)?;
    }
    if let Some(upload) = &upload {
        upload.installer(&store)?;
        upload.indexes(&store)?;
    }
    println!("Published {release}");
    Ok(())
}

/// A registry's tree that is fit to join the bucket.
struct Upload {
    tree: PathBuf,
    release: Release,
    files: Vec<String>,
    indexes: Vec<String>,
}

impl Upload {
    fn check(store: &Store, tree: PathBuf) -> Result<Self> {
        ensure!(
            tree.is_dir(),
            "there is no {}: run `cargo xtask dist --host HOST --key KEY` first",
            tree.display()
        );
        let (release, sums) = verify::tree(&tree)?;
        let packages = Vec::from_iter(sums.keys().map(|name| release.file_key(name)));
        let keys = keys_under(&tree)?;
        if let Some(stray) = keys.iter().find(|key| !is_registry_file(key, &packages)) {
            anyhow::bail!(
                "{} holds {stray}, which is no part of a release",
                tree.display()
            );
        }
        let published = store.fetch(&keys)?;
        let (mut indexes, files): (Vec<_>, _) =
            keys.into_iter().partition(|key| Index::at(key).is_some());
        indexes.sort_by_key(|key| Index::at(key));
        let upload = Self {
            tree,
            release,
            files,
            indexes,
        };
        upload.missing_from(published.path())?;
        upload.changed_indexes(published.path())?;
        Ok(upload)
    }

    /// Uploads the files and reads them back, so that no index ever points at a bad one.
    fn files(&self, store: &Store) -> Result<()> {
        store.add(&self.tree, &self.files)?;
        let missing = self.missing_from(store.fetch(&self.files)?.path())?;
        ensure!(missing.is_empty(), "the store did not keep {missing:?}");
        Ok(())
    }

    /// Puts the latest release's install script at the address that the docs give.
    fn installer(&self, store: &Store) -> Result<()> {
        let key = self.release.file_key(INSTALLER);
        if !self.files.contains(&key) || !is_latest(&self.release, &listed(store)?) {
            return Ok(());
        }
        let script = String::from_utf8(read(&self.tree.join(key))?)?;
        let published = store.fetch(&[INSTALLER.to_owned()])?;
        if fs::read_to_string(published.path().join(INSTALLER)).is_ok_and(|it| it == script) {
            return Ok(());
        }
        store.replace(INSTALLER, "text/plain", &script)
    }

    /// Reads the indexes again, since another release may have joined them meanwhile.
    fn indexes(&self, store: &Store) -> Result<()> {
        for (key, document) in self.changed_indexes(store.fetch(&self.indexes)?.path())? {
            store.replace(key, "application/json", &format!("{document:#}\n"))?;
        }
        Ok(())
    }

    /// The files that `published` lacks. One that it has with other contents is an error.
    fn missing_from(&self, published: &Path) -> Result<Vec<&str>> {
        let mut missing = Vec::new();
        for key in &self.files {
            let theirs = published.join(key);
            if !theirs.exists() {
                missing.push(key.as_str());
                continue;
            }
            ensure!(
                read(&theirs)? == read(&self.tree.join(key))?,
                "{key} is in the bucket with other contents, and a released file is never \
                 overwritten: release a version after {}",
                self.release
            );
        }
        Ok(missing)
    }

    fn changed_indexes(&self, published: &Path) -> Result<Vec<(&str, Value)>> {
        let mut changed = Vec::new();
        for key in &self.indexes {
            let ours: Value = read_json(&self.tree.join(key))?;
            let theirs = published.join(key);
            let Some(index) = Index::at(key).filter(|_| theirs.exists()) else {
                changed.push((key.as_str(), ours));
                continue;
            };
            let context = || format!("cannot add to the bucket's {key}");
            let theirs: Value = read_json(&theirs).with_context(context)?;
            let merged = index.merge(theirs.clone(), &ours).with_context(context)?;
            if merged != theirs {
                changed.push((key, merged));
            }
        }
        Ok(changed)
    }
}

/// The built site, and the places in the bucket where it goes.
struct Site {
    folder: tempfile::TempDir,
    prefixes: Vec<String>,
}

impl Site {
    fn build(store: &Store, release: &Release, is_uploaded: bool) -> Result<Self> {
        let others = listed(store)?;
        ensure!(
            is_uploaded || others.contains(release),
            "{release} is not in the registry: publish the release before its docs"
        );
        let mut prefixes = vec![format!("docs/{release}")];
        prefixes.extend(is_latest(release, &others).then(|| "docs/latest".to_owned()));
        let folder = tempfile::tempdir()?;
        site::build(folder.path())?;
        Ok(Self { folder, prefixes })
    }

    fn upload(&self, store: &Store) -> Result<()> {
        let mut prefixes = self.prefixes.iter();
        prefixes.try_for_each(|prefix| store.mirror(self.folder.path(), prefix))
    }
}

/// The versions that the registry has.
fn listed(store: &Store) -> Result<Vec<Release>> {
    let published = store.fetch(&[versions_key()])?;
    let index = published.path().join(versions_key());
    if !index.exists() {
        return Ok(Vec::new());
    }
    let index: Versions = read_json(&index)?;
    Ok(index.versions.into_iter().map(|it| it.version).collect())
}

/// The bucket is public, so nothing goes up but what `dist` writes. `packages` are the signed files.
fn is_registry_file(key: &str, packages: &[String]) -> bool {
    let beside = ["SHA256SUMS", "SHA256SUMS.sig", "/signing-key.asc"];
    Index::at(key).is_some()
        || key.starts_with("v1/providers/")
        || (key.starts_with("mirror/") && key.ends_with(".json"))
        || packages.iter().any(|package| package == key)
        || (key.starts_with("releases/") && beside.iter().any(|end| key.ends_with(end)))
}

/// A prerelease is the latest only while there is nothing else.
fn is_latest(release: &Release, others: &[Release]) -> bool {
    let rank = |release: &Release| (!release.is_prerelease(), release.clone());
    others.iter().all(|other| rank(other) <= rank(release))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_file_is_not_taken_for_part_of_the_registry() {
        let is_ours = |key| is_registry_file(key, &["releases/1.0.0/a.whl".to_owned()]);
        assert!(is_ours("releases/1.0.0/signing-key.asc") && is_ours("releases/1.0.0/a.whl"));
        assert!(!is_ours("releases/1.0.0/private.asc") && !is_ours("token.json"));
        assert!(!is_ours("releases/1.0.0/backup.zip"));
    }

    #[test]
    fn neither_an_older_line_nor_a_prerelease_becomes_the_latest_docs() {
        let published = ["1.2.0", "1.10.0", "2.0.0-rc.1"].map(|text| text.parse().unwrap());
        let latest = |text: &str| is_latest(&text.parse().unwrap(), &published);
        assert!(latest("1.10.0") && latest("1.10.1"));
        assert!(!latest("1.2.1") && !latest("2.0.0-rc.2"));
    }
}
