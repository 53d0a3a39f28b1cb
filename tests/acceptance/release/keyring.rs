//! Throwaway GPG keys.

use std::fs;
use std::path::Path;
use std::process::Command;

use nubes_tests::Run;
use tempfile::TempDir;
use xtask::registry_tools;

pub const SIGNER: &str = "releases@example.test";
pub const STRANGER: &str = "stranger@example.test";
pub const PASSPHRASE: &str = "throwaway words";

/// A GnuPG home with two keys. Its agent is stopped when this is dropped.
pub struct Keyring(TempDir);

impl Keyring {
    pub fn new() -> Self {
        let this = Self(TempDir::new().unwrap());
        // A user's preference for armour must not reach the signature.
        fs::write(this.path().join("gpg.conf"), "armor\n").unwrap();
        fs::write(this.path().join("gpg-agent.conf"), "s2k-count 65536\n").unwrap();
        for owner in [SIGNER, STRANGER] {
            let arguments = ["--quick-generate-key", owner, "rsa2048", "sign", "never"];
            Run::of(this.gpg().args(arguments)).ok();
        }
        this
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn public_key(&self, owner: &str) -> String {
        Run::of(self.gpg().args(["--export", owner])).ok().stdout
    }

    pub fn armoured_signature(&self, file: &Path) -> String {
        let arguments = ["--local-user", SIGNER, "--output", "-", "--detach-sign"];
        Run::of(self.gpg().args(arguments).arg(file)).ok().stdout
    }

    fn gpg(&self) -> Command {
        let mut gpg = self.command("gpg");
        gpg.args(["--batch", "--pinentry-mode", "loopback"]);
        gpg.args(["--passphrase", PASSPHRASE]);
        gpg
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(registry_tools::find(program).unwrap());
        command.env("GNUPGHOME", self.path());
        command
    }
}

impl Drop for Keyring {
    fn drop(&mut self) {
        let _ = self.command("gpgconf").args(["--kill", "all"]).status();
    }
}
