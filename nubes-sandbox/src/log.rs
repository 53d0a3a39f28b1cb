//! What the sandbox has been asked and what it has run.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use serde::Serialize;
use serde_json::Value;

/// The oldest entries go beyond this, so that a sandbox left running does not fill the memory.
const MAX_ENTRIES: usize = 500_000;

/// One call of the API.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Request {
    /// `GET`, `POST` and so on.
    pub method: String,
    /// The path below the endpoint, such as `/instances`. It is the same in every URL style.
    pub path: String,
    /// The query items, without `endpoint`.
    pub query: BTreeMap<String, String>,
    /// The body as sent.
    pub body: String,
    /// The reply's status, or 0 while there is none and after a dropped connection.
    pub status: u16,
    /// The `User-Agent` header.
    pub user_agent: String,
    /// Whether an injected fault hit it.
    pub faulted: bool,
    /// When it arrived.
    #[serde(skip)]
    pub at: Instant,
}

/// One operation that was run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Job {
    /// The operation's UUID.
    pub uid: String,
    /// The instance's UUID.
    pub instance_uid: String,
    /// The instance's display name.
    pub instance: String,
    /// The service's name in the catalog.
    pub service: String,
    /// The operation's name.
    pub operation: String,
    /// The values as submitted, by code.
    pub params: BTreeMap<String, String>,
    /// What it reported.
    pub outcome: Outcome,
    /// Whether [`Sandbox::run`](crate::Sandbox::run) started it.
    pub by_portal: bool,
    /// What it did, whatever it reported. Empty until it ends.
    pub trace: Trace,
    /// When it was queued.
    #[serde(skip)]
    pub started: Instant,
    /// When it ended.
    #[serde(skip)]
    pub ended: Option<Instant>,
}

/// What a job did to the account.
///
/// A sub-resource has no id. It is the same one as before unless a job has `made` it since.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// What came to exist.
    pub made: Vec<Thing>,
    /// What ceased to exist, with all that was inside it.
    pub erased: Vec<Thing>,
    /// The instances that kept backups, images or a database in what was erased.
    pub lost_data: Vec<Thing>,
    /// The changed parameters of the instance or the sub-resource, by code. A zone's record verbs
    /// report none.
    pub changed: BTreeMap<String, Changed>,
}

/// An instance, or one of its sub-resources.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thing {
    /// The instance's UUID.
    pub instance_uid: String,
    /// The instance's display name.
    pub instance: String,
    /// The service's name in the catalog.
    pub service: String,
    /// The noun and the name, such as `database` and `shop`.
    pub sub_resource: Option<(String, String)>,
}

/// A parameter that a job changed. Null stands for a missing one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changed {
    /// Its value before the job.
    pub before: Value,
    /// Its value after it.
    pub after: Value,
}

/// What a job reported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Nothing yet.
    Running,
    /// Success.
    Succeeded,
    /// Failure, with the reason before it was escaped.
    Failed(String),
}

/// Entries under numbers that stay valid when older entries go.
pub(crate) struct Log<T> {
    entries: VecDeque<T>,
    gone: usize,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self {
            entries: VecDeque::new(),
            gone: 0,
        }
    }
}

impl<T: Clone> Log<T> {
    pub fn push(&mut self, entry: T) -> usize {
        if self.entries.len() == MAX_ENTRIES {
            self.entries.pop_front();
            self.gone += 1;
        }
        self.entries.push_back(entry);
        self.total() - 1
    }

    /// How many entries there have ever been.
    pub fn total(&self) -> usize {
        self.gone + self.entries.len()
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut T> {
        self.entries.get_mut(number.checked_sub(self.gone)?)
    }

    pub fn clear(&mut self) {
        self.gone = self.total();
        self.entries.clear();
    }

    pub fn to_vec(&self) -> Vec<T> {
        self.entries.iter().cloned().collect()
    }
}
