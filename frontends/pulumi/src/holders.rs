//! Which entry of a stack is the newest to hold a thing.
//!
//! A renamed or replaced resource may adopt what its old entry holds, and Pulumi then deletes the
//! old entry. That may happen in another provider process, or in a later run that never mentions
//! the new entry, as with `--target`. So each entry has a stamp in its state, and one that adopts
//! writes its stamp to a file. A file can only keep an older entry from deleting.

use std::collections::HashMap;
use std::io::{self, ErrorKind::NotFound};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use nubes_sdk::unstable::resource::own::ADOPT;
use nubes_sdk::unstable::resource::{Context, ResourceType, Thing, note, set_note};
use nubes_sdk::unstable::value::{Lookup, Object};
use nubes_sdk::{Error, ErrorKind, Result};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

const STAMP: &str = "entered";

/// Notes in `state` when it enters the stack.
pub fn stamp(state: &mut Object) {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let now = i64::try_from(now.as_millis()).unwrap_or_default();
    set_note(state, STAMP, now.into());
}

/// Gives `state` the stamp of `prior`. With none, the entry would take its own file for a newer one's.
pub fn keep_stamp(prior: &Object, state: &mut Object) {
    set_note(state, STAMP, note(prior, STAMP).clone());
}

/// The files of all stacks.
pub struct Holders {
    folder: PathBuf,
    /// The port of Pulumi's engine, which all processes of one run share.
    run: u16,
    /// The files written for entries that have no stamp. Those count for this run alone.
    unstamped: Mutex<HashMap<String, Vec<PathBuf>>>,
}

impl Holders {
    pub fn new(run: u16) -> Self {
        let home = env::var_os("PULUMI_HOME")
            .filter(|it| !it.is_empty())
            .map(PathBuf::from);
        let home = home.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".pulumi"));
        Self {
            folder: home.join("nubes-holders"),
            run,
            unstamped: Mutex::default(),
        }
    }

    /// Fails before a create, if its entry could not be published afterwards.
    pub fn prepare(&self, cx: &Context, ty: &dyn ResourceType, inputs: &Object) -> Result<()> {
        if !may_adopt(cx, ty, inputs) {
            return Ok(());
        }
        fs::create_dir_all(&self.folder).map_err(|cause| unusable(&self.folder, &cause))
    }

    /// Says that the entry `state` holds its things, unless a newer one does.
    pub fn publish(
        &self,
        cx: &Context,
        urn: &str,
        ty: &dyn ResourceType,
        state: &Object,
    ) -> Result<()> {
        self.prepare(cx, ty, state)?;
        if !may_adopt(cx, ty, state) {
            return Ok(());
        }
        let stamp = stamp_of(state);
        for (file, _) in self.files(urn, ty, state) {
            let is_newest = |(other, _)| other < stamp || (other, stamp) == (0, 0);
            if !read(&file)?.is_none_or(is_newest) {
                continue;
            }
            let text = format!("{stamp} {}", self.run);
            fs::write(&file, text).map_err(|cause| unusable(&file, &cause))?;
            if stamp == 0 {
                let mut unstamped = self.unstamped.lock();
                unstamped.entry(urn.to_owned()).or_default().push(file);
            }
        }
        Ok(())
    }

    /// Takes back what was said for this run alone, as the entry turns out to be replaced.
    pub fn withdraw(&self, urn: &str) -> Result<()> {
        let files = self.unstamped.lock().remove(urn);
        files
            .iter()
            .flatten()
            .try_for_each(|it| fs::remove_file(it).map_err(|cause| unusable(it, &cause)))
    }

    /// Forgets things that are deleted.
    pub fn release(&self, urn: &str, ty: &dyn ResourceType, state: &Object) {
        for (file, _) in self.files(urn, ty, state) {
            // There is usually no file, and one that stays only protects older entries.
            fs::remove_file(file).ok();
        }
    }

    /// Those holdings of the entry `state` that a newer entry has taken over.
    pub fn held_by_others(
        &self,
        urn: &str,
        ty: &dyn ResourceType,
        state: &Object,
    ) -> Result<Vec<Thing>> {
        let stamp = stamp_of(state);
        let is_newer = |(other, run)| other > stamp || (other, stamp, run) == (0, 0, self.run);
        let mut held = Vec::new();
        for (file, thing) in self.files(urn, ty, state) {
            if read(&file)?.is_some_and(is_newer) {
                held.push(thing);
            }
        }
        Ok(held)
    }

    /// A file for each thing that `state` holds. A URN begins with the stack and the project.
    fn files(&self, urn: &str, ty: &dyn ResourceType, state: &Object) -> Vec<(PathBuf, Thing)> {
        let stack = Vec::from_iter(urn.split("::").take(2)).join("::");
        let mut claims = ty.holdings(state);
        // What stands for a thing is taken over with that thing, and not value by value.
        if claims.iter().any(|it| it.is_itself) {
            claims.retain(|it| it.is_itself);
        }
        let files = claims.into_iter().map(|claim| {
            let name = Sha256::digest(format!("{stack} {}", claim.thing));
            (self.folder.join(format!("{name:x}")), claim.thing)
        });
        files.collect()
    }
}

/// What only sets values takes over those that are as it wants them, with no flag.
fn may_adopt(cx: &Context, ty: &dyn ResourceType, attributes: &Object) -> bool {
    cx.run().options.adopts || attributes.at(ADOPT).is_true() || ty.def().only_sets_values()
}

fn stamp_of(state: &Object) -> i64 {
    note(state, STAMP).as_i64().unwrap_or_default()
}

/// The stamp and the run in a file. One that cannot be read leaves the owner unknown, which stops us.
fn read(file: &Path) -> Result<Option<(i64, u16)>> {
    let text = match fs::read_to_string(file) {
        Err(cause) if cause.kind() == NotFound => return Ok(None),
        other => other.map_err(|cause| unusable(file, &cause))?,
    };
    let parsed = text
        .split_once(' ')
        .and_then(|(stamp, run)| Some((stamp.parse().ok()?, run.parse().ok()?)));
    parsed
        .map(Some)
        .ok_or_else(|| unusable(file, &io::ErrorKind::InvalidData.into()))
}

fn unusable(path: &Path, cause: &io::Error) -> Error {
    let message = format!(
        "cannot use {}, which tells whether another resource has taken this one over: {cause}",
        path.display()
    );
    Error::new(ErrorKind::Configuration, message)
}
