//! Passing an instance from one object of a state to the next.
//!
//! A frontend replaces an object whose create failed: it deletes, then creates, or the other way
//! round. The instance must come through either order untouched.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Peers;
use super::run::lock;
use crate::value::Object;

#[derive(Default)]
pub(crate) struct Handover {
    /// The states that a delete half left for its create half, by resource type and name.
    given: Mutex<HashMap<(String, String), Object>>,
    /// What this run created, resumed or adopted.
    held: Mutex<HashSet<String>>,
    /// What the objects that stay in the state stand for, by holder.
    kept: Mutex<HashMap<String, String>>,
    /// The other processes of this run, whose holds count as ours.
    peers: Option<Arc<Peers>>,
    /// What this run has read under an object whose create is finished.
    finished: Mutex<HashSet<String>>,
    /// A create half that runs first learns nothing from its frontend, and runs in another process
    /// than the refresh before it. So an unfinished create is also noted as an empty file.
    notes: Option<PathBuf>,
}

impl Handover {
    pub fn new(notes: Option<PathBuf>, peers: Option<Arc<Peers>>) -> Self {
        Self {
            notes,
            peers,
            ..Self::default()
        }
    }

    pub fn give(&self, resource: &str, name: &str, state: Object) {
        lock(&self.given).insert((resource.to_owned(), name.to_lowercase()), state);
    }

    pub fn take(&self, resource: &str, name: &str) -> Option<Object> {
        lock(&self.given).remove(&(resource.to_owned(), name.to_lowercase()))
    }

    pub fn hold(&self, id: impl Display) {
        let id = id.to_string().to_lowercase();
        self.say(&id, Some(&id));
        lock(&self.held).insert(id);
    }

    pub fn is_held(&self, id: impl Display) -> bool {
        let id = id.to_string().to_lowercase();
        lock(&self.held).contains(&id) || self.peers.iter().any(|it| it.any(|topic, _| topic == id))
    }

    pub fn keep(&self, holder: &str, id: Option<String>) {
        let (id, mut kept) = (id.map(|id| id.to_lowercase()), lock(&self.kept));
        self.say(holder, id.as_deref());
        match id {
            Some(id) => kept.insert(holder.to_owned(), id),
            None => kept.remove(holder),
        };
    }

    /// Whether `id` is held or kept, so that the delete of another object must leave it alone.
    pub fn is_in_use(&self, id: impl Display) -> bool {
        let id = id.to_string().to_lowercase();
        lock(&self.held).contains(&id)
            || lock(&self.kept).values().any(|kept| *kept == id)
            || self.peers.iter().any(|it| it.any(|_, value| value == id))
    }

    fn say(&self, topic: &str, value: Option<&str>) {
        if let Some(peers) = &self.peers {
            peers.say(topic, value);
        }
    }

    /// Notes that the create of `id` is ours and unfinished. Without the note the next create
    /// stops at the taken name, which loses nothing, so a failure here is only logged.
    pub fn note(&self, id: impl Display) {
        let (Some(folder), Some(file)) = (&self.notes, self.file(id)) else {
            return;
        };
        if let Err(cause) = fs::create_dir_all(folder).and_then(|()| fs::write(file, "")) {
            tracing::warn!("cannot write to {}: {cause}", folder.display());
        }
    }

    /// Brings the note up to date with an object that a refresh has read.
    ///
    /// An apply that ends between the two halves leaves both objects in the state. Then the finished
    /// one has the say, whichever is read first.
    pub fn observe(&self, id: impl Display, unfinished: bool) {
        let (mut finished, key) = (lock(&self.finished), id.to_string().to_lowercase());
        if !unfinished {
            self.forget(&id);
            finished.insert(key);
        } else if !finished.contains(&key) {
            self.note(id);
        }
    }

    /// Whether an unfinished object may have passed `id` on in an earlier run.
    pub fn may_have_passed_on(&self, id: impl Display) -> bool {
        self.notes.is_some() && !self.is_noted(id)
    }

    pub fn is_noted(&self, id: impl Display) -> bool {
        self.file(id).is_some_and(|file| file.exists())
    }

    pub fn forget(&self, id: impl Display) {
        if let Some(file) = self.file(id) {
            // There is usually no note to remove.
            fs::remove_file(file).ok();
        }
    }

    fn file(&self, id: impl Display) -> Option<PathBuf> {
        let folder = self.notes.as_ref()?;
        Some(folder.join(utf8_percent_encode(&id.to_string(), NON_ALPHANUMERIC).to_string()))
    }
}
