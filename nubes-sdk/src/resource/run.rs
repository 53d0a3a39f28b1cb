//! What the resources of one run share.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::OnceCell;

use super::claims::Claims;
use super::handover::Handover;
use super::{Peers, child};
use crate::client::{Api, Instance, InstanceRow, LogLevel};
use crate::contract::{OperationSpec, ServiceSpec};
use crate::operation::Runner;
use crate::{Error, InstanceUid, Result, ServiceId};

/// Settings of a run, beyond those of the connection.
#[derive(Debug, Clone)]
pub struct RunOptions {
    /// How much progress is reported for a resource that sets no `log_level`.
    pub log_level: LogLevel,
    /// Whether an instance's state holds its `vault_secrets`.
    pub store_vault_secrets: bool,
    /// A folder in which unfinished creates are noted for the next process.
    pub notes: Option<PathBuf>,
    /// The other processes that work on the same state in this run.
    pub peers: Option<Arc<Peers>>,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            log_level: LogLevel::default(),
            store_vault_secrets: true,
            notes: None,
            peers: None,
        }
    }
}

/// One plan or apply of a whole configuration, or one call of the library.
///
/// Reads are shared and claims are compared within a run, so it should not outlive that.
pub struct Run {
    runner: Result<Arc<Runner>>,
    pub(crate) options: RunOptions,
    pub(crate) claims: Claims,
    pub(crate) handover: Handover,
    pub(super) instances: Shared<InstanceUid, Arc<Instance>>,
    pub(super) secrets: Shared<(InstanceUid, String), String>,
    pub(super) names: Shared<(ServiceId, String), Option<InstanceUid>>,
    pub(super) rows: Shared<Option<ServiceId>, Arc<Vec<InstanceRow>>>,
    pub(super) lists: Shared<(InstanceUid, String), Arc<child::List>>,
    pub(super) services: Shared<ServiceId, Arc<ServiceSpec>>,
    pub(super) forms: Shared<u32, Option<Arc<OperationSpec>>>,
}

impl Run {
    /// A run on an existing connection.
    pub fn new(runner: Arc<Runner>, options: RunOptions) -> Self {
        Self::build(Ok(runner), options)
    }

    /// A run that can plan a create, and fails with `reason` where it needs the platform.
    pub fn unconnected(reason: Error) -> Self {
        Self::build(Err(reason), RunOptions::default())
    }

    fn build(runner: Result<Arc<Runner>>, options: RunOptions) -> Self {
        Self {
            runner,
            handover: Handover::new(options.notes.clone(), options.peers.clone()),
            options,
            claims: Claims::default(),
            instances: Shared::default(),
            secrets: Shared::default(),
            names: Shared::default(),
            rows: Shared::default(),
            lists: Shared::default(),
            services: Shared::default(),
            forms: Shared::default(),
        }
    }

    /// Sets or clears a mark for the next process, and tells whether it was set.
    pub fn swap_mark(&self, name: &str, set: bool) -> bool {
        let was_set = self.handover.is_noted(name);
        if set {
            self.handover.note(name);
        } else if was_set {
            self.handover.forget(name);
        }
        was_set
    }

    /// Says which [holding](super::ResourceType::holding) stays in the state under `holder`, if any.
    ///
    /// A delete in this run leaves that alone, so take it back before `holder` is replaced.
    pub fn keep(&self, holder: &str, holding: Option<String>) {
        self.handover.keep(holder, holding);
    }

    /// The runner of operations.
    pub fn runner(&self) -> Result<&Arc<Runner>> {
        self.runner.as_ref().map_err(Clone::clone)
    }

    /// The platform's API.
    pub fn api(&self) -> Result<&dyn Api> {
        Ok(self.runner()?.api())
    }
}

/// Reads that are made once, however many callers want them at the same time.
pub(super) struct Shared<K, V>(Mutex<(u64, Cells<K, V>)>);

type Cells<K, V> = HashMap<K, Arc<OnceCell<Result<V>>>>;

impl<K, V> Default for Shared<K, V> {
    fn default() -> Self {
        Self(Mutex::new((0, HashMap::new())))
    }
}

impl<K: Eq + Hash, V: Clone> Shared<K, V> {
    /// The value for `key`. Everything read under another count of `writes` is dropped first.
    ///
    /// A failure goes to all who waited for it, and whoever comes later reads again.
    pub async fn get(
        &self,
        writes: u64,
        key: K,
        read: impl Future<Output = Result<V>>,
    ) -> Result<V> {
        let cell = {
            let mut shared = lock(&self.0);
            if shared.0 != writes {
                *shared = (writes, HashMap::new());
            }
            let cell = shared.1.entry(key).or_default();
            if matches!(cell.get(), Some(Err(_))) {
                *cell = Arc::default();
            }
            cell.clone()
        };
        cell.get_or_init(|| read).await.clone()
    }
}

/// Locks data that no panic can leave half-changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
