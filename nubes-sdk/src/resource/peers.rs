//! What the processes of one run tell each other, where a frontend starts several.
//!
//! Each has a folder with a log and a locked file. The lock ends with the process, however that
//! ends, and a log counts only while it is held. So nothing carries over to a later run.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::run::lock;
use crate::{Error, ErrorKind, Result};

const PREFIX: &str = "nubes-run-";
const LOCK: &str = "lock";
const LOG: &str = "log";

/// This process's place among those of one run.
#[derive(Debug)]
pub struct Peers {
    base: PathBuf,
    prefix: String,
    own: PathBuf,
    log: Mutex<File>,
    _lock: File,
}

impl Peers {
    /// Joins the processes that give the same folder and `run`, and clears up after ended ones.
    ///
    /// # Errors
    /// `Configuration`, if `base` cannot be written to.
    pub fn join(base: &Path, run: &str) -> Result<Self> {
        Self::open(base, run).map_err(|cause| {
            let message = format!("cannot write to {}: {cause}", base.display());
            Error::new(ErrorKind::Configuration, message)
        })
    }

    fn open(base: &Path, run: &str) -> io::Result<Self> {
        for folder in folders(base, PREFIX)? {
            clear_if_ended(&folder).ok();
        }
        let prefix = format!("{PREFIX}{}-", utf8_percent_encode(run, NON_ALPHANUMERIC));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let own = builder.prefix(&prefix).tempdir_in(base)?.keep();
        let (mut log, held) = (File::create(own.join(LOG))?, File::create(own.join(LOCK))?);
        held.lock()?;
        log.write_all(b"\n")?;
        Ok(Self {
            base: base.to_owned(),
            prefix,
            own,
            log: Mutex::new(log),
            _lock: held,
        })
    }

    /// Sets what this process says on `topic`. `None` takes it back.
    pub(super) fn say(&self, topic: &str, value: Option<&str>) {
        let line = format!("{}\n", serde_json::json!([topic, value]));
        if let Err(cause) = lock(&self.log).write_all(line.as_bytes()) {
            tracing::warn!("cannot write to {}: {cause}", self.own.display());
            // With no log the others assume the worst, which a log with a gap would not make them do.
            fs::remove_file(self.own.join(LOG)).ok();
        }
    }

    /// Whether another process says a topic and value that `fits`, or may do so.
    pub(super) fn any(&self, fits: impl Fn(&str, &str) -> bool) -> bool {
        let says = |folder: &PathBuf| {
            let Ok(log) = fs::read(folder.join(LOG)) else {
                return true;
            };
            let lines = log.split(|byte| *byte == b'\n');
            let latest: HashMap<String, Option<String>> = lines
                .filter_map(|line| serde_json::from_slice(line).ok())
                .collect();
            let mut said = latest.iter();
            said.any(|(topic, value)| value.as_ref().is_some_and(|value| fits(topic, value)))
        };
        folders(&self.base, &self.prefix).map_or(true, |all| {
            let mut others = all.iter().filter(|it| **it != self.own && is_alive(it));
            others.any(says)
        })
    }
}

fn folders(base: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(base)?.flatten().filter(|entry| {
        entry.file_name().to_string_lossy().starts_with(prefix)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
    });
    Ok(entries.map(|entry| entry.path()).collect())
}

fn is_alive(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn clear_if_ended(folder: &Path) -> io::Result<()> {
    let file = File::open(folder.join(LOCK))?;
    file.try_lock_shared()?;
    // An empty log belongs to a process that is about to take its lock.
    if fs::metadata(folder.join(LOG)).is_ok_and(|log| log.len() == 0) {
        return Ok(());
    }
    fs::remove_dir_all(folder)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn hears(peers: &Peers) -> bool {
        peers.any(|topic, value| (topic, value) == ("a\nb", "db"))
    }

    #[test]
    fn only_the_others_of_the_same_run_hear_and_only_until_it_is_taken_back() {
        let base = TempDir::new().unwrap();
        let [one, two, stranger] =
            ["1", "1", "12"].map(|run| Peers::join(base.path(), run).unwrap());
        one.say("a\nb", Some("db"));
        assert_eq!([&one, &two, &stranger].map(hears), [false, true, false]);
        one.say("a\nb", None);
        assert!(!hears(&two));
    }

    #[test]
    fn what_an_ended_process_said_does_not_count_and_is_cleared() {
        let base = TempDir::new().unwrap();
        let [one, two] = ["1", "1"].map(|run| Peers::join(base.path(), run).unwrap());
        one.say("a\nb", Some("db"));
        let left = one.own.clone();
        drop(one);
        assert!(left.exists() && !hears(&two));
        Peers::join(base.path(), "2").unwrap();
        assert!(!left.exists() && two.own.exists());
    }

    #[test]
    fn a_running_process_whose_log_is_lost_may_have_said_anything() {
        let base = TempDir::new().unwrap();
        let [one, two] = ["1", "1"].map(|run| Peers::join(base.path(), run).unwrap());
        fs::remove_file(one.own.join(LOG)).unwrap();
        assert!(hears(&two));
    }
}
