//! Reads for refresh and plan, made once a run. An apply reads for itself, inside its turn.

use std::sync::Arc;

use super::Context;
use crate::client::{
    Instance, InstanceQuery, InstanceRow, confirmed_default_form, describe_service, list_all,
};
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::{InstanceUid, Result, ServiceId};

impl Context {
    /// An instance, as read since this process last wrote anything.
    pub async fn instance(&self, uid: InstanceUid) -> Result<Arc<Instance>> {
        let runner = self.run().runner()?;
        let run = self.run();
        let read = async { runner.api().instance(uid).await.map(Arc::new) };
        let shared = self
            .watch()
            .guard(run.instances.get(runner.writes(), uid, read))
            .await;
        shared.map_err(|error| error.with_instance(uid))
    }

    /// An instance as it is right now, for what decides on a write or follows one.
    pub async fn instance_now(&self, uid: InstanceUid) -> Result<Instance> {
        self.watch().guard(self.run().api()?.instance(uid)).await
    }

    /// The instances of a service or of the account, as listed since this process last wrote anything.
    pub(super) async fn rows(&self, service: Option<ServiceId>) -> Result<Arc<Vec<InstanceRow>>> {
        let runner = self.run().runner()?;
        let query = InstanceQuery {
            service,
            ..InstanceQuery::default()
        };
        let read = async { list_all(runner.api(), &query).await.map(Arc::new) };
        let shared = self.run().rows.get(runner.writes(), service, read);
        self.watch().guard(shared).await
    }

    /// A vault secret, as read since this process last wrote anything.
    pub async fn secret(&self, uid: InstanceUid, name: &str) -> Result<String> {
        let (run, runner) = (self.run(), self.run().runner()?);
        let read = runner.api().secret(uid, name);
        let shared = run
            .secrets
            .get(runner.writes(), (uid, name.to_owned()), read);
        self.watch().guard(shared).await
    }

    /// A service from `catalog`, or else as the platform describes it.
    pub async fn service(&self, catalog: &Catalog, id: ServiceId) -> Result<Arc<ServiceSpec>> {
        if let Some(known) = catalog.service_by_id(id) {
            return Ok(known.clone());
        }
        let read = async { describe_service(self.run().api()?, id).await.map(Arc::new) };
        let described = self
            .watch()
            .guard(self.run().services.get(0, id, read))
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
        let shared = self.run().forms.get(0, operation.id, read);
        self.watch().guard(shared).await.ok()?
    }
}
