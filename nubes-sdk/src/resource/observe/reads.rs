//! Reads for refresh and plan, made once a run. An apply reads for itself, under its lock.

use std::future::pending;
use std::sync::Arc;

use futures_util::future::join_all;

use crate::client::{
    Instance, InstanceQuery, InstanceRow, confirmed_default_form, describe_service, list_all,
};
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::operation::Lock;
use crate::resource::context::Context;
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result, ServiceId};

/// The output that lists an instance's secrets.
pub const SECRET_NAMES: &str = "vault_fields";

/// Runs `refresh` while the secrets that `state` lists are read, so that it finds them shared.
///
/// The instance's own list still decides: a read that `refresh` does not want is dropped.
pub async fn with_secrets_ahead<T>(
    cx: &Context,
    uid: InstanceUid,
    state: &Object,
    refresh: impl Future<Output = T>,
) -> T {
    let ahead = async {
        if cx.run().options.store_vault_secrets {
            let names = state.at(SECRET_NAMES).items();
            let names = names.iter().filter_map(Value::as_str);
            join_all(names.map(|name| cx.secret(uid, name))).await;
        }
        pending().await
    };
    tokio::select! {
        biased;
        outcome = refresh => outcome,
        never = ahead => never,
    }
}

impl Context {
    /// An instance, as read since this process last wrote anything.
    pub async fn instance(&self, uid: InstanceUid) -> Result<Arc<Instance>> {
        let runner = self.run().runner()?;
        let read = async { runner.api().instance(uid).await.map(Arc::new) };
        let shared = self.run().reads.instances.get(runner.writes(), uid, read);
        let read = self.options().guard(shared).await;
        read.map_err(|error| error.with_instance(uid))
    }

    /// The same, if that takes no call.
    pub fn peek(&self, uid: InstanceUid) -> Option<Arc<Instance>> {
        let writes = self.run().runner().ok()?.writes();
        self.run()
            .reads
            .instances
            .cell(writes, uid)
            .get()?
            .clone()
            .ok()
    }

    /// Takes an instance's lock, once no job is running on it.
    pub async fn lock(&self, uid: InstanceUid) -> Result<Lock> {
        let runner = self.run().runner()?;
        let lock = runner.lock(uid, self.options()).await?;
        let cell = self.run().reads.instances.cell(runner.writes(), uid);
        cell.set(Ok(lock.shared().clone())).ok();
        Ok(lock)
    }

    /// What `parse` makes of one read of an instance for the type `name`. It runs once a read.
    pub fn parsed<T: Send + Sync + 'static>(
        &self,
        live: &Arc<Instance>,
        name: &str,
        parse: impl FnOnce() -> T,
    ) -> Arc<T> {
        let mut all = self.run().reads.parsed.lock();
        let key = (live.uid, name.to_owned());
        let known = all.get(&key).filter(|(read, _)| Arc::ptr_eq(read, live));
        known
            .and_then(|(_, it)| it.clone().downcast().ok())
            .unwrap_or_else(|| {
                let parsed = Arc::new(parse());
                all.insert(key, (live.clone(), parsed.clone()));
                parsed
            })
    }

    /// An instance as it is right now, for what decides on a write or follows one.
    pub async fn instance_now(&self, uid: InstanceUid) -> Result<Instance> {
        self.options().guard(self.run().api()?.instance(uid)).await
    }

    /// A list of instances, as read since this process last wrote anything.
    pub async fn rows(&self, query: &InstanceQuery) -> Result<Arc<Vec<InstanceRow>>> {
        let runner = self.run().runner()?;
        let read = async { list_all(runner.api(), query).await.map(Arc::new) };
        let lists = &self.run().reads.rows;
        let shared = lists.get(runner.writes(), query.clone(), read);
        self.options().guard(shared).await
    }

    /// A vault secret, as read since this process last wrote anything.
    pub async fn secret(&self, uid: InstanceUid, name: &str) -> Result<String> {
        let runner = self.run().runner()?;
        let key = (uid, name.to_owned());
        let read = runner.api().secret(uid, name);
        let shared = self.run().reads.secrets.get(runner.writes(), key, read);
        self.options().guard(shared).await
    }

    /// A service from `catalog`, or else as the platform describes it.
    pub async fn service(&self, catalog: &Catalog, id: ServiceId) -> Result<Arc<ServiceSpec>> {
        if let Some(known) = catalog.service_by_id(id) {
            return Ok(known.clone());
        }
        let read = async { describe_service(self.run().api()?, id).await.map(Arc::new) };
        let described = self
            .options()
            .guard(self.run().reads.services.get(0, id, read))
            .await;
        described.map_err(|error| {
            error.map_message(|cause| {
                format!(
                    "service {id} is not in the catalog, and the platform did not describe it \
                     ({cause}). Put its YAML file in NUBES_CATALOG_DIR"
                )
            })
        })
    }

    /// This installation's default form of an operation, if it can be had.
    pub async fn default_form(&self, operation: &OperationSpec) -> Option<Arc<OperationSpec>> {
        let api = self.run().api().ok()?;
        let read = async { Ok(confirmed_default_form(api, operation).await.map(Arc::new)) };
        let shared = self.run().reads.forms.get(0, operation.id, read);
        self.options().guard(shared).await.ok()?
    }
}
