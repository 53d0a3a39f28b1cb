//! Modifiers: a later `modify` of an instance as a resource of its own, undone on destroy.
//!
//! An [`Overlay`] describes them as data, and [`Overlay::install`] adds a [`Modifier`] for each
//! entry to an engine. Nothing else in the engine changes.

mod apply;
mod attributes;
pub(crate) mod definition;
mod entry;
mod job;
pub(crate) mod overlay;
mod plan;
mod setting;
mod state;
#[cfg(test)]
mod tests;

#[cfg(feature = "bundled")]
pub use crate::generated::modifiers::*;
pub(crate) use definition::DeleteStrategy;
pub(crate) use overlay::Overlay;

use std::sync::Arc;

use async_trait::async_trait;

use crate::contract::{OperationSpec, ServiceSpec};
use crate::resource::controls::{self, ID};
use crate::resource::{
    Applied, Context, Intent, Params, Plan, ResourceType, Schema, check_service,
};
use crate::value::{Field, Lookup, Object};
use crate::{Error, InstanceUid, Result};
use definition::Idempotency;
use setting::Setting;

/// The output that holds the owned parameters as last read.
const SEEN: &str = "state_params";
/// The output that is true while the entries in the state come from an import.
const IMPORTED: &str = "entries_imported";

/// The resource type of one overlay entry.
pub struct Modifier {
    name: String,
    service: Arc<ServiceSpec>,
    operation: OperationSpec,
    target: String,
    after: Vec<(String, Arc<ServiceSpec>)>,
    strategy: DeleteStrategy,
    idempotency: Idempotency,
    /// The parameters that it owns, as attributes.
    params: Params,
    /// The same parameters, each with its key and its inverse.
    settings: Vec<Setting>,
    /// Every parameter of the operation, since the full payload is sent.
    payload_fields: Vec<Field>,
    schema: Schema,
    /// Why no configuration is accepted, if the catalog in use no longer fits the entry.
    unusable: Option<Error>,
}

impl Modifier {
    /// The service whose instances it modifies.
    pub fn service(&self) -> &Arc<ServiceSpec> {
        &self.service
    }

    /// The operation that it runs.
    pub fn operation(&self) -> &OperationSpec {
        &self.operation
    }

    /// The attribute that names the instance, by UUID or by name.
    pub fn target(&self) -> &str {
        &self.target
    }

    /// The optional attributes that only give order, each with the service that it refers to.
    pub fn after(&self) -> &[(String, Arc<ServiceSpec>)] {
        &self.after
    }

    /// What a destroy does.
    pub fn strategy(&self) -> DeleteStrategy {
        self.strategy
    }

    /// The parameters that it owns, under its own attribute names.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// What `config` asks for, in normal form, by code.
    fn wanted(&self, cx: &Context, config: &Object) -> Object {
        let mut wanted = self.params.wanted(cx, config);
        for setting in &self.settings {
            if let Some(value) = wanted.get_mut(&setting.field.code) {
                *value = setting.complete(value);
            }
        }
        wanted
    }

    /// The resource as a message names it.
    fn label(&self, attributes: &Object) -> String {
        let target = attributes.at(&self.target).as_str();
        let target = target.or(attributes.at(ID).as_str()).unwrap_or_default();
        format!("{} on {target:?}", self.name)
    }

    /// What a run notes once it has applied this modifier to an instance.
    fn mark(&self, uid: InstanceUid) -> String {
        format!("{} on {uid}", self.name)
    }

    /// The instance in `prior`, if `config` names it with the same text. That saves a search.
    fn same_target(&self, prior: &Object, config: &Object) -> Result<Option<InstanceUid>> {
        let uid = controls::uid_at(prior, ID)?;
        let same = same_text(prior, config, &self.target);
        Ok(same.then_some(uid))
    }
}

/// Whether an attribute holds the same UUID or name in both. The platform ignores letter case.
fn same_text(one: &Object, other: &Object, name: &str) -> bool {
    let text = |attributes: &Object| attributes.at(name).as_str().map(str::to_lowercase);
    text(one).is_some() && text(one) == text(other)
}

#[async_trait]
impl ResourceType for Modifier {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        Error::all(self.unusable.clone())?;
        let errors = controls::check_all(&self.schema, &self.params, config);
        Error::all(errors)?;
        Error::all(self.settings.iter().flat_map(|one| one.check(config)))
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        match prior {
            Some(prior) => self.plan_update(cx, prior, config).await,
            None => self.plan_create(cx, config).await,
        }
    }

    async fn plan_destroy(&self, cx: &Context, prior: &Object) -> Result<()> {
        self.plan_removal(cx, prior).await
    }

    /// A failure stores nothing. A frontend would replace what it stored, and that destroy would
    /// undo values which were live before. Applying again is safe without any state.
    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        let uid = self.resolve_target(cx, config).await?;
        let turn = self.apply(cx, uid, config, self.wanted(cx, config)).await?;
        Ok(self.settle(planned, turn.instance()))
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        self.change(cx, prior, config, planned).await
    }

    fn replaces_in_update(&self, _: &Plan) -> bool {
        true
    }

    async fn delete(&self, cx: &Context, prior: &Object, _: &Intent) -> Result<()> {
        self.remove(cx, prior).await
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        let live = cx.instance(controls::uid_at(state, ID)?).await?;
        if live.is_deleted {
            return Ok(None);
        }
        check_service(&live, self.service.service_id)?;
        Ok(Some(self.observe(state, &live)))
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        let live = cx.find(self.service.service_id, id).await?;
        let mut state = self.describe(&live);
        if InstanceUid::parse(id).is_none() {
            state.insert(self.target.clone(), id.into());
        }
        Ok(state)
    }

    async fn address(&self, _: &Context, config: &Object) -> Result<String> {
        let name = self.target.as_str();
        let target = config.at(name).as_str().map(str::to_owned);
        target.ok_or_else(|| Error::invalid(name, format!("{name} is required")))
    }

    async fn narrow(&self, cx: &Context, mut state: Object, config: &Object) -> Result<Object> {
        Error::all(self.params.check(config))?;
        for setting in self.settings.iter().filter(|one| one.key.is_some()) {
            let name = setting.field.attribute.as_str();
            if setting.required && config.at(name).is_null() {
                let cause =
                    format!("{name} is required: only the entries that it names are touched");
                return Err(Error::invalid(name, cause));
            }
            state.insert(name.to_owned(), config.at(name).clone());
            state.insert(IMPORTED.to_owned(), false.into());
        }
        let live = cx.instance(controls::uid_at(&state, ID)?).await?;
        Ok(self.observe(&state, &live))
    }

    fn upgrade(&self, state: Object) -> Object {
        let mut state = self.schema.complete(&state);
        self.list_keys(&mut state);
        state
    }
}
