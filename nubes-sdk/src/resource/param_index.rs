//! What a client remembers of the instances' parameters, which no list shows.
//!
//! A reference that is fixed at create is read once, however many verbs ask for it. Only one that
//! a job can change is read again. `observe::candidates` does the reading.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::links::text_at;
use crate::client::InstanceRow;
use crate::value::Value;
use crate::{Error, InstanceUid, ServiceId};

/// The instances of each service that a guard has had to look at.
#[derive(Default)]
pub struct ParamIndex {
    services: Mutex<HashMap<ServiceId, Arc<tokio::sync::Mutex<ServiceIndex>>>>,
    /// The values that this client's own creates were sent, while they may be under way.
    sent: Mutex<HashMap<InstanceUid, Arc<Value>>>,
}

impl ParamIndex {
    pub(super) fn service(&self, service: ServiceId) -> Arc<tokio::sync::Mutex<ServiceIndex>> {
        self.services.lock().entry(service).or_default().clone()
    }

    /// Notes where a create of this client's is putting `uid`. `None` once that has ended.
    pub(super) fn note_create(&self, uid: InstanceUid, params: Option<Value>) {
        let mut sent = self.sent.lock();
        match params {
            Some(params) => sent.insert(uid, Arc::new(params)),
            None => sent.remove(&uid),
        };
    }

    pub(super) fn sent_to(&self, uid: InstanceUid) -> Option<Arc<Value>> {
        self.sent.lock().get(&uid).cloned()
    }
}

/// How recent an answer must be.
#[derive(Debug, Clone, Copy)]
pub struct AsOf {
    /// It knows each instance that was there by then.
    pub listed: Instant,
    /// It knows each change that was made by then to a reference that can change.
    pub read: Instant,
}

impl AsOf {
    /// Both at one time.
    pub fn at(time: Instant) -> Self {
        Self {
            listed: time,
            read: time,
        }
    }
}

/// What one read of an instance has shown.
#[derive(Clone)]
pub(super) enum Reading {
    /// Its parameters.
    Params(Arc<Value>),
    /// Its parameters while a job is under way, which may change them.
    Changing(Arc<Value>),
    /// A create of this client's is under way, with these parameters.
    Expected(Arc<Value>),
    /// It is deleted or empty, so it is nowhere.
    Nowhere,
    /// Somebody else's create is queued or under way.
    BeingCreated,
    /// It is created, and reports no parameters.
    Silent,
    /// The read failed.
    Unreadable(Error),
}

struct Entry {
    /// When the read began.
    at: Instant,
    /// Its row at that time.
    row: InstanceRow,
    reading: Reading,
}

/// One service's instances. The platform's own helper instances are left out.
#[derive(Default)]
pub(super) struct ServiceIndex {
    /// When the latest listing began.
    pub listed: Option<Instant>,
    rows: HashMap<InstanceUid, InstanceRow>,
    entries: HashMap<InstanceUid, Entry>,
    /// What is worked out from the above, and dropped when that changes.
    derived: Derived,
}

#[derive(Default)]
struct Derived {
    /// For fixed references and for others, the time as of which nothing is left to read.
    complete: HashMap<bool, Instant>,
    by_path: HashMap<String, HashMap<String, BTreeSet<InstanceUid>>>,
    doubtful: Option<BTreeSet<InstanceUid>>,
}

impl ServiceIndex {
    pub fn set_rows(&mut self, at: Instant, rows: Vec<InstanceRow>) {
        self.listed = Some(at);
        self.rows = rows.into_iter().map(|row| (row.uid, row)).collect();
        self.entries.retain(|uid, _| self.rows.contains_key(uid));
        self.derived = Derived::default();
    }

    pub fn set_reading(&mut self, at: Instant, row: InstanceRow, reading: Reading) {
        self.entries.insert(row.uid, Entry { at, row, reading });
        self.derived = Derived::default();
    }

    /// The instances that must be read before a question can be answered as of `since`.
    pub fn unread(&mut self, is_fixed: bool, since: Instant) -> Vec<InstanceRow> {
        if self
            .derived
            .complete
            .get(&is_fixed)
            .is_some_and(|it| *it >= since)
        {
            return Vec::new();
        }
        let is_current = |row: &InstanceRow| {
            let Some(entry) = self.entries.get(&row.uid) else {
                return false;
            };
            let is_recent = entry.at >= since && entry.row == *row;
            let is_after_listing = Some(entry.at) >= self.listed;
            match entry.reading {
                Reading::Params(_) | Reading::Changing(_) if is_fixed => true,
                // A row shows neither that a create has begun, nor that a job has ended.
                Reading::Nowhere => is_after_listing,
                Reading::Changing(_) => is_after_listing && is_recent,
                _ => is_recent,
            }
        };
        let unread = Vec::from_iter(self.rows.values().filter(|row| !is_current(row)).cloned());
        if unread.is_empty() {
            self.derived.complete.insert(is_fixed, since);
        }
        unread
    }

    /// The instances with the text `value` at `path`, each with its parameters.
    pub fn having(&mut self, path: &str, value: &str) -> Vec<(InstanceRow, Arc<Value>)> {
        let params_of = |entry: &Entry| match &entry.reading {
            Reading::Params(params) | Reading::Changing(params) | Reading::Expected(params) => {
                Some(params.clone())
            }
            _ => None,
        };
        let by_value = self
            .derived
            .by_path
            .entry(path.to_owned())
            .or_insert_with(|| {
                let mut by_value = HashMap::<_, BTreeSet<_>>::new();
                for (uid, entry) in &self.entries {
                    if let Some(params) = params_of(entry) {
                        by_value
                            .entry(text_at(&params, path))
                            .or_default()
                            .insert(*uid);
                    }
                }
                by_value
            });
        let found = by_value.get(value).into_iter().flatten();
        let found =
            found.filter_map(|uid| Some((self.rows[uid].clone(), params_of(&self.entries[uid])?)));
        found.collect()
    }

    /// The instances of which the platform does not show where they are.
    pub fn doubtful(&mut self) -> Vec<(InstanceRow, Reading)> {
        let doubtful = self.derived.doubtful.get_or_insert_with(|| {
            let entries = self.entries.iter().filter(|(_, entry)| {
                matches!(
                    entry.reading,
                    Reading::BeingCreated | Reading::Silent | Reading::Unreadable(_)
                )
            });
            entries.map(|(uid, _)| *uid).collect()
        });
        let one = |uid| (self.rows[uid].clone(), self.entries[uid].reading.clone());
        doubtful.iter().map(one).collect()
    }
}
