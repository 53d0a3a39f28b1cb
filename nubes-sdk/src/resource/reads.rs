//! Reads for refresh and plan, made once a run. An apply reads for itself, inside its turn.

use std::sync::Arc;

use super::Context;
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::{InstanceUid, Result};

impl Context {
    /// An instance, as read since this process last wrote anything.
    pub async fn instance(&self, uid: InstanceUid) -> Result<Arc<Instance>> {
        let runner = self.run().runner()?;
        let read = async { runner.api().instance(uid).await.map(Arc::new) };
        self.watch()
            .guard(self.run().instances.get(runner.writes(), uid, read))
            .await
    }

    /// A vault secret, as read since this process last wrote anything.
    pub async fn secret(&self, uid: InstanceUid, name: &str) -> Result<String> {
        let runner = self.run().runner()?;
        let read = runner.api().secret(uid, name);
        let shared = self
            .run()
            .secrets
            .get(runner.writes(), (uid, name.to_owned()), read);
        self.watch().guard(shared).await
    }

    /// This installation's default form of an operation, if it can be had.
    pub async fn default_form(&self, operation: &OperationSpec) -> Option<Arc<OperationSpec>> {
        let api = self.run().api().ok()?;
        let read = async { Ok(api.default_form(operation.id).await.ok().map(Arc::new)) };
        let form = self
            .watch()
            .guard(self.run().forms.get(0, operation.id, read))
            .await
            .ok()??;
        // In another installation the catalog's id may belong to another operation.
        let same = form.name.eq_ignore_ascii_case(&operation.name)
            && operation
                .params
                .iter()
                .all(|param| form.param(&param.code).is_some());
        same.then_some(form)
    }
}
