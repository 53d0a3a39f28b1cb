//! Signing and checking signatures with GnuPG.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use xtask::registry_tools;

use crate::files::read;
use crate::process::output;

/// A secret key in the user's keyring.
pub struct Key {
    fingerprint: String,
}

impl Key {
    /// The one secret key that `name` matches.
    pub fn find(name: &str) -> Result<Self> {
        let arguments = ["--with-colons", "--list-secret-keys", "--", name];
        let listing = output(gpg()?.args(arguments), "")
            .with_context(|| format!("GPG has no secret key {name:?}"))?;
        match fingerprints(&listing).as_slice() {
            [fingerprint] => Ok(Self {
                fingerprint: (*fingerprint).to_owned(),
            }),
            all => bail!("{name:?} matches the keys {all:?}: give one fingerprint"),
        }
    }

    /// The long key id.
    pub fn id(&self) -> &str {
        &self.fingerprint[self.fingerprint.len().saturating_sub(16)..]
    }

    /// The public key, armoured.
    pub fn public(&self) -> Result<String> {
        output(gpg()?.args(["--armor", "--export", &self.fingerprint]), "")
    }

    /// Writes a detached binary signature, whatever `gpg.conf` prefers.
    pub fn sign(&self, file: &Path, signature: &Path) -> Result<()> {
        let passphrase = env::var("GPG_PASSPHRASE").unwrap_or_default();
        let mut gpg = gpg()?;
        if !passphrase.is_empty() {
            gpg.args(["--pinentry-mode", "loopback", "--passphrase-fd", "0"]);
        }
        gpg.args(["--no-armor", "--no-textmode", "--detach-sign"])
            .args(["--local-user", &self.fingerprint, "--output"])
            .args([signature, file]);
        output(&mut gpg, &passphrase)
            .context("could not sign; if the key has a passphrase, set GPG_PASSPHRASE")
            .map(drop)
    }
}

/// Checks `signature` as Terraform does: it is binary, and `public_key` alone vouches for it.
pub fn verify(file: &Path, signature: &Path, public_key: &str) -> Result<()> {
    let name = signature.display();
    // The first byte of every OpenPGP packet has its top bit set.
    ensure!(
        read(signature)?.first().is_some_and(|byte| *byte >= 0x80),
        "{name} is armoured or empty, and Terraform would say \"openpgp: invalid data\": \
         it must be a binary signature"
    );
    ensure!(
        !public_key.contains("PRIVATE KEY"),
        "the key to publish is a private key"
    );
    let home = tempfile::tempdir()?;
    let alone = || -> Result<Command> {
        let mut gpg = gpg()?;
        gpg.args(["--no-options", "--no-autostart", "--homedir"]);
        gpg.arg(home.path());
        Ok(gpg)
    };
    output(alone()?.arg("--import"), public_key).context("the key to publish is unreadable")?;
    let checked = alone()?
        .args(["--status-fd", "1", "--verify"])
        .args([signature, file])
        .output()?;
    let status = String::from_utf8_lossy(&checked.stdout);
    ensure!(
        !status.contains("[GNUPG:] NO_PUBKEY "),
        "the key to publish did not make {name}, and Terraform would say \"unknown issuer\""
    );
    ensure!(
        checked.status.success() && status.contains("[GNUPG:] GOODSIG "),
        "{name} is not a valid signature:\n{}",
        String::from_utf8_lossy(&checked.stderr)
    );
    Ok(())
}

fn gpg() -> Result<Command> {
    let mut gpg = Command::new(registry_tools::find("gpg")?);
    gpg.arg("--batch");
    Ok(gpg)
}

/// In a listing, a primary key's fingerprint is the tenth field of the line after its `sec`.
fn fingerprints(listing: &str) -> Vec<&str> {
    let pairs = listing.lines().zip(listing.lines().skip(1));
    pairs
        .filter(|(line, _)| line.starts_with("sec:"))
        .filter_map(|(_, next)| next.split(':').nth(9))
        .collect()
}
