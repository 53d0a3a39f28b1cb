//! `cargo xtask dist`: every file of a release, in one folder.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::json;
use xtask::root;
use xtask::terraform::PROVIDER_ADDRESS;

use super::build::{self, Part};
use super::gpg::Key;
use super::layout::{ALL_SUMS, Host, INSTALLER, MIRROR, PROTOCOLS, Release, TREE, signature_of};
use super::sums::{self, Sums};
use super::{registry, verify};
use crate::files::{copy, keys_under, write, write_json};

/// What to make, and where.
#[derive(clap::Args)]
pub struct Options {
    /// The cargo profile to build with. `dev` is quick to build, and for this machine alone.
    #[arg(long, default_value = "release")]
    profile: String,
    /// Build these parts alone.
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Build nothing, and take the archives that other machines built from this folder.
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["profile", "only"])]
    from: Option<PathBuf>,
    /// Release the provider under this version. The default is the one in Cargo.toml.
    #[arg(long)]
    version: Option<Release>,
    /// The registry's host name, with its port unless that is 443. With --key, the registry's tree is written too.
    #[arg(long, requires = "key")]
    host: Option<Host>,
    /// The GPG key that signs: a fingerprint, an id or an address. GPG_PASSPHRASE unlocks it.
    #[arg(long, requires = "host")]
    key: Option<String>,
    /// The folder to write, in place of dist/.
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// Where a release is, unless the user names another folder.
pub fn folder(chosen: Option<&Path>) -> Result<PathBuf> {
    Ok(path::absolute(chosen.unwrap_or(&root().join("dist")))?)
}

/// Writes the folder. After a failure an earlier one is still there, whole.
pub fn run(options: &Options) -> Result<()> {
    let release = options.version.clone().unwrap_or_else(Release::current);
    let parts = match options.only.as_slice() {
        [] => Part::value_variants(),
        only => only,
    };
    ensure!(
        release == Release::current() || options.from.is_some() || parts == [Part::Provider],
        "--version {release} needs --only provider, since the other parts report the version in \
         Cargo.toml, which is {}",
        Release::current()
    );
    ensure!(
        options.host.is_none() || parts.contains(&Part::Provider),
        "a registry needs the provider: add it to --only"
    );
    let out = folder(options.out.as_deref())?;
    check_replaceable(&out)?;
    let key = options.key.as_deref().map(Key::find).transpose()?;

    let parent = out.parent().context("--out has no parent folder")?;
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("dist");
    fs::create_dir(&draft)?;
    match &options.from {
        Some(from) => collect(from, &release, &draft)?,
        None => build::pack(
            parts,
            &options.profile,
            &release,
            options.host.as_ref(),
            &draft,
        )?,
    }
    if let Some(host) = &options.host {
        write_installer(&release, host, &draft)?;
    }
    let sums = describe(&release, &draft)?;
    if let (Some(host), Some(key)) = (&options.host, &key) {
        for name in [ALL_SUMS, &release.sums()] {
            key.sign(&draft.join(name), &draft.join(signature_of(name)))?;
        }
        registry::write(&draft, &release, &sums, host, key)?;
        verify::tree(&draft.join(TREE))?;
    }

    let earlier = scratch.path().join("earlier");
    if out.exists() {
        fs::rename(&out, &earlier)?;
    }
    fs::rename(&draft, &out).inspect_err(|_| drop(fs::rename(&earlier, &out)))?;
    println!("Wrote {}", out.display());
    sums.keys().for_each(|name| println!("  {name}"));
    Ok(())
}

/// The folder is replaced whole, so it must hold nothing that `dist` would not write.
fn check_replaceable(out: &Path) -> Result<()> {
    ensure!(!out.is_file(), "{} is not a folder", out.display());
    let listed = fs::read_to_string(out.join(ALL_SUMS)).unwrap_or_default();
    let listed = sums::parse(&listed).unwrap_or_default();
    let is_ours = |key: &String| match key.split_once('/') {
        Some((top, _)) => !listed.is_empty() && [MIRROR, TREE].contains(&top),
        None => listed.contains_key(key) || key.contains(ALL_SUMS),
    };
    match keys_under(out)?.iter().find(|key| !is_ours(key)) {
        Some(stray) => anyhow::bail!(
            "{} holds {stray}, which is no part of a release: move it, or choose another --out",
            out.display()
        ),
        None => Ok(()),
    }
}

fn collect(from: &Path, release: &Release, draft: &Path) -> Result<()> {
    let mut names = keys_under(from)?;
    names.retain(|name| {
        !name.contains('/')
            && [".zip", ".tar.gz", ".whl"]
                .iter()
                .any(|end| name.ends_with(end))
    });
    ensure!(
        names.iter().any(|name| release.platform_of(name).is_some()),
        "{} holds no provider of version {release}",
        from.display()
    );
    for name in names {
        ensure!(
            release.is_named_in(&name),
            "{name} is no part of version {release}: move it out of {}",
            from.display()
        );
        copy(&from.join(&name), &draft.join(&name))?;
    }
    Ok(())
}

/// Adds the script that installs the command from the registry, if the release has the command.
fn write_installer(release: &Release, host: &Host, draft: &Path) -> Result<()> {
    let prefix = release.command_prefix();
    if !keys_under(draft)?
        .iter()
        .any(|name| name.starts_with(&prefix))
    {
        return Ok(());
    }
    let script = include_str!("../../../deploy/install.sh")
        .replace("@VERSION@", &release.to_string())
        .replace("@RELEASE@", &host.url(&release.file_key("")));
    write(&draft.join(INSTALLER), script)
}

/// Adds the manifest, the checksums and the filesystem mirror to the archives in `draft`.
fn describe(release: &Release, draft: &Path) -> Result<Sums> {
    let is_zip = |name: &str| release.platform_of(name).is_some();
    let has_provider = keys_under(draft)?.iter().any(|name| is_zip(name));
    if has_provider {
        let manifest = json!({"version": 1, "metadata": {"protocol_versions": PROTOCOLS}});
        write_json(&draft.join(release.manifest()), &manifest)?;
    }
    let mut all = Sums::new();
    for name in keys_under(draft)? {
        let file = draft.join(&name);
        if is_zip(&name) {
            copy(
                &file,
                &draft.join(MIRROR).join(PROVIDER_ADDRESS).join(&name),
            )?;
        }
        all.insert(name, sums::of_file(&file)?);
    }
    write(&draft.join(ALL_SUMS), sums::render(&all))?;
    if has_provider {
        let mut own = all.clone();
        own.retain(|name, _| is_zip(name) || *name == release.manifest());
        write(&draft.join(release.sums()), sums::render(&own))?;
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_folder_or_an_earlier_release_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path();
        check_replaceable(out).unwrap();

        write(&out.join("a.tar.gz"), "archive").unwrap();
        assert!(check_replaceable(out).is_err());
        describe(&Release::current(), out).unwrap();
        check_replaceable(out).unwrap();

        write(&out.join("notes/mine.txt"), "keep").unwrap();
        let error = check_replaceable(out).unwrap_err().to_string();
        assert!(error.contains("notes/mine.txt"), "{error}");
    }
}
