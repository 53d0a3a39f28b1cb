//! What the resources of one run share.

use std::any::Any;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::ledger::Ledger;
use super::param_index::ParamIndex;
use super::schema::OnDestroy;
use crate::client::{Api, Instance, InstanceQuery, InstanceRow, LogLevel};
use crate::contract::{OperationSpec, ServiceSpec};
use crate::operation::Runner;
use crate::{InstanceUid, Remedy, Result, ServiceId};

/// Settings of a run, beyond those of the connection.
#[derive(Debug, Clone)]
pub struct RunOptions {
    /// How much progress is reported for a resource that sets no `log_level`.
    pub log_level: LogLevel,
    /// Whether an instance's state holds its `vault_secrets`.
    pub store_vault_secrets: bool,
    /// What a destroy does where a resource's flags do not say.
    pub on_destroy: OnDestroy,
    /// Whether a resource adopts unless it says otherwise.
    pub adopts: bool,
    /// The frontend's words for a remedy.
    pub words: fn(&Remedy) -> String,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            log_level: LogLevel::default(),
            store_vault_secrets: true,
            on_destroy: OnDestroy::Default,
            adopts: false,
            words: Remedy::to_string,
        }
    }
}

/// One plan or apply of a whole configuration, or one call of the library.
///
/// Reads are shared and claims are compared within a run, so it should not outlive that.
pub struct Run {
    runner: Result<Arc<Runner>>,
    /// Its settings.
    pub options: RunOptions,
    /// Who holds what.
    pub ledger: Ledger,
    pub(super) reads: Reads,
}

/// What has been read, each under the count of writes at the time.
pub(super) struct Reads {
    /// When the run began. A plan takes any read since then for current.
    pub since: Instant,
    pub instances: Shared<InstanceUid, Arc<Instance>>,
    pub secrets: Shared<(InstanceUid, String), String>,
    pub names: Shared<(ServiceId, String), Named>,
    pub rows: Shared<InstanceQuery, Arc<Vec<InstanceRow>>>,
    pub services: Shared<ServiceId, Arc<ServiceSpec>>,
    pub forms: Shared<u32, Option<Arc<OperationSpec>>>,
    /// It outlives the run, as long as the client does.
    pub index: Arc<ParamIndex>,
    /// By instance and type, what a kind has worked out from the latest read of it.
    pub parsed: Mutex<HashMap<(InstanceUid, String), Parsed>>,
}

/// What a search for a name found.
#[derive(Clone, Copy)]
pub struct Named {
    /// The instance that answers to the name.
    pub holder: Option<InstanceUid>,
    /// Whether any instance has or had the name, a deleted one too.
    pub is_seen: bool,
    /// The highest `-rN` in use, or 1.
    pub last_generation: u32,
}

type Parsed = (Arc<Instance>, Arc<dyn Any + Send + Sync>);

impl Run {
    /// A run on a connection. Without one it can plan a create, and fails where it needs the platform.
    pub fn new(runner: Result<Arc<Runner>>, options: RunOptions) -> Self {
        Self::with_index(runner, options, Arc::default())
    }

    /// The same, with what earlier runs on the connection have learnt of the instances' references.
    pub fn with_index(
        runner: Result<Arc<Runner>>,
        options: RunOptions,
        index: Arc<ParamIndex>,
    ) -> Self {
        let reads = Reads {
            since: Instant::now(),
            instances: Shared::default(),
            secrets: Shared::default(),
            names: Shared::default(),
            rows: Shared::default(),
            services: Shared::default(),
            forms: Shared::default(),
            index,
            parsed: Mutex::default(),
        };
        Self {
            runner,
            options,
            ledger: Ledger::default(),
            reads,
        }
    }

    /// Another run on the same connection, with no claim and no read that could go stale.
    pub fn afresh(&self) -> Self {
        let index = self.reads.index.clone();
        Self::with_index(self.runner.clone(), self.options.clone(), index)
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
    /// The value for `key`. A failure goes to all who waited for it, and whoever comes later reads again.
    pub async fn get(
        &self,
        writes: u64,
        key: K,
        read: impl Future<Output = Result<V>>,
    ) -> Result<V> {
        self.cell(writes, key).get_or_init(|| read).await.clone()
    }

    /// The cell for `key`. Everything read under another count of `writes` is dropped first.
    pub fn cell(&self, writes: u64, key: K) -> Arc<OnceCell<Result<V>>> {
        let mut shared = self.0.lock();
        if shared.0 != writes {
            *shared = (writes, HashMap::new());
        }
        let cell = shared.1.entry(key).or_default();
        if matches!(cell.get(), Some(Err(_))) {
            *cell = Arc::default();
        }
        cell.clone()
    }
}
