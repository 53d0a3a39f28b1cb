//! A bucket in an S3-compatible store, through rclone.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xtask::registry_tools;

use crate::process::output;

/// The bucket that the `S3_` variables name.
pub struct Store {
    rclone: PathBuf,
    bucket: String,
    /// rclone's settings. They go in its environment, where other users cannot read them.
    settings: [(&'static str, String); 4],
}

impl Store {
    pub fn from_env() -> Result<Self> {
        let set = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
        let required = |name| set(name).with_context(|| format!("{name} is not set"));
        let settings = [
            ("RCLONE_S3_ENDPOINT", required("S3_ENDPOINT")?),
            ("RCLONE_S3_ACCESS_KEY_ID", required("S3_ACCESS_KEY")?),
            ("RCLONE_S3_SECRET_ACCESS_KEY", required("S3_SECRET_KEY")?),
            ("RCLONE_S3_REGION", set("S3_REGION").unwrap_or_default()),
        ];
        let bucket = required("S3_BUCKET")?;
        ensure!(
            !bucket.contains(['/', ':']),
            "S3_BUCKET must be a bucket's bare name; it is {bucket:?}"
        );
        Ok(Self {
            rclone: registry_tools::find("rclone")?,
            bucket,
            settings,
        })
    }

    /// A folder with those of `keys` that exist. A failed read is an error, never an absence.
    pub fn fetch(&self, keys: &[String]) -> Result<TempDir> {
        let folder = tempfile::tempdir()?;
        let mut rclone = self.rclone(&["copy", "--files-from-raw", "-"]);
        rclone.arg(self.remote("")).arg(folder.path());
        output(&mut rclone, &keys.join("\n"))
            .with_context(|| format!("could not read the bucket {}", self.bucket))?;
        Ok(folder)
    }

    /// Uploads those of `keys` from `tree` that the bucket lacks.
    pub fn add(&self, tree: &Path, keys: &[String]) -> Result<()> {
        let mut rclone = self.rclone(&["copy", "--ignore-existing", "--files-from-raw", "-"]);
        rclone.arg(tree).arg(self.remote(""));
        output(&mut rclone, &keys.join("\n")).map(drop)
    }

    /// Writes `text`, of the media type `kind`, over whatever is at `key`.
    pub fn replace(&self, key: &str, kind: &str, text: &str) -> Result<()> {
        let mut rclone = self.rclone(&["rcat", "--ignore-times"]);
        rclone.args(["--header-upload", &format!("Content-Type: {kind}")]);
        output(rclone.arg(self.remote(key)), text).map(drop)
    }

    /// Makes all under `prefix` equal to `folder`.
    pub fn mirror(&self, folder: &Path, prefix: &str) -> Result<()> {
        let mut rclone = self.rclone(&["sync", "--checksum", "--transfers", "16"]);
        output(rclone.arg(folder).arg(self.remote(prefix)), "").map(drop)
    }

    fn remote(&self, key: &str) -> String {
        format!(":s3:{}/{key}", self.bucket)
    }

    fn rclone(&self, arguments: &[&str]) -> Command {
        let mut rclone = Command::new(&self.rclone);
        // The user's own settings, such as a dry run or a filter, must not change a release.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("RCLONE_") {
                rclone.env_remove(name);
            }
        }
        rclone
            .envs(self.settings.clone())
            .args(arguments)
            .args(["--config=", "--quiet", "--low-level-retries=3"])
            .args(["--s3-provider=Other", "--s3-no-check-bucket"]);
        rclone
    }
}
