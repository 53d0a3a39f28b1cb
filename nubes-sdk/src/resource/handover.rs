//! Passing an instance from one object of a state to the next.
//!
//! A frontend replaces an object whose create failed: it deletes, then creates, or the other way
//! round. The instance must come through either order untouched.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use super::run::lock;
use crate::value::Object;
use crate::{InstanceUid, ServiceId};

#[derive(Default)]
pub(crate) struct Handover {
    /// The states that a delete half left for its create half, by service and lower-case name.
    given: Mutex<HashMap<(ServiceId, String), Object>>,
    /// The ids of what this run created, resumed or adopted.
    held: Mutex<HashSet<String>>,
    /// A create half that runs first learns nothing from its frontend, and runs in another process
    /// than the refresh before it. So an unfinished create is also noted as an empty file.
    notes: Option<PathBuf>,
}

impl Handover {
    pub fn new(notes: Option<PathBuf>) -> Self {
        Self {
            notes,
            ..Self::default()
        }
    }

    pub fn give(&self, service: ServiceId, name: &str, state: Object) {
        lock(&self.given).insert((service, name.to_lowercase()), state);
    }

    pub fn take(&self, service: ServiceId, name: &str) -> Option<Object> {
        lock(&self.given).remove(&(service, name.to_lowercase()))
    }

    pub fn hold(&self, id: impl ToString) {
        lock(&self.held).insert(id.to_string().to_lowercase());
    }

    pub fn is_held(&self, id: impl ToString) -> bool {
        lock(&self.held).contains(&id.to_string().to_lowercase())
    }

    /// Notes that the create of `uid` is ours and unfinished. Without the note the next create
    /// stops at the taken name, which loses nothing, so a failure here is only logged.
    pub fn note(&self, uid: InstanceUid) {
        let Some(folder) = &self.notes else { return };
        let written =
            fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(uid.to_string()), ""));
        if let Err(cause) = written {
            tracing::warn!("cannot write to {}: {cause}", folder.display());
        }
    }

    pub fn is_noted(&self, uid: InstanceUid) -> bool {
        self.notes
            .as_ref()
            .is_some_and(|folder| folder.join(uid.to_string()).exists())
    }

    pub fn forget(&self, uid: InstanceUid) {
        if let Some(folder) = &self.notes {
            // There is usually no note to remove.
            fs::remove_file(folder.join(uid.to_string())).ok();
        }
    }
}
