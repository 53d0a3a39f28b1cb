//! An instance of a service as a resource.

mod create;
mod delete;
mod generic;
mod plan;
mod record;
mod update;

pub(super) use generic::GenericInstance;
pub use update::check_health;

use std::sync::Arc;

use async_trait::async_trait;

use super::controls::{self, ID, UNFINISHED};
use super::disposal::Policy;
use super::names::{self, check_service};
use super::{
    Applied, Attribute, AttributeType, Context, Intent, Params, Plan, Presence, ResourceType,
    Schema, outputs,
};
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::contract::{OperationSpec, ServiceSpec};
use crate::operation::Payload;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

const NAME: &str = "resource_name";
const SUSPENDED: &str = "suspended";
const REVISION: &str = "git_revision";
const RECONCILE: &str = "reconcile_trigger";

/// The resource type of one service's instances.
pub struct InstanceType {
    service: Arc<ServiceSpec>,
    params: Params,
    /// The booleans that `delete` takes. Each is a flag of ours, so no default erases anything.
    delete_flags: Vec<Field>,
    policy: Policy,
    schema: Schema,
}

impl InstanceType {
    /// The type for `service`, which must have a `create` operation.
    pub fn new(service: Arc<ServiceSpec>) -> Self {
        let has = |operation: &str| service.operation(operation).is_some();
        let specs = |operation: &str| {
            service
                .operation(operation)
                .map_or(&[][..], |op| &op.params)
        };
        let fields = Field::union(specs("create"), specs("modify"));
        let mut delete_flags = Field::union(specs("delete"), &[]);
        delete_flags.retain(|field| matches!(field.kind, Kind::Boolean));
        let policy = Policy {
            can_suspend: has("suspend") && has("resume"),
            can_delete: has("delete"),
            is_data: fields
                .iter()
                .any(|field| field.follows(Convention::DataInside)),
        };

        let name = "The instance's name. It is unique in the account and cannot change.";
        let mut own = vec![
            Attribute::text(NAME, Presence::Required, name),
            controls::adopt_flag(),
        ];
        own.extend(policy.attributes());
        own.extend(delete_flags.iter().map(|field| {
            let description = format!("Sent when the instance is deleted. {}", field.description);
            Attribute::flag(&field.attribute, false, description.trim_end())
        }));
        own.extend(policy.can_suspend.then(|| {
            let description = "The wanted power state. If it is not set, the state is left alone.";
            Attribute::new(
                SUSPENDED,
                AttributeType::Boolean,
                Presence::Optional,
                description,
            )
        }));
        own.extend(has("redeploy").then(|| {
            let description = "Changing this text runs `redeploy`. Setting it at first does not.";
            Attribute::text(REVISION, Presence::Optional, description)
        }));
        own.extend(has("reconcile").then(|| {
            let description =
                "Setting, changing or clearing this text after create runs `reconcile`.";
            Attribute::text(RECONCILE, Presence::Optional, description)
        }));
        own.extend(controls::attributes("The instance's UUID."));
        own.extend(outputs::attributes());
        own.push(controls::unfinished_mark());

        let params = Params::new(fields, &own);
        own.splice(1..1, params.attributes());
        let description = html_escape::decode_html_entities(&service.service_display_name).into();
        let schema = Schema {
            description,
            attributes: own,
        };
        Self {
            service,
            params,
            delete_flags,
            policy,
            schema,
        }
    }

    /// The service.
    pub fn service(&self) -> &Arc<ServiceSpec> {
        &self.service
    }

    /// The parameters of `create` and `modify`.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// The whole state of a live instance, as an import gives it.
    pub async fn describe(&self, cx: &Context, live: &Instance) -> Object {
        self.observe(
            cx,
            &Object::from([(ID.to_owned(), live.uid.to_string().into())]),
            live,
        )
        .await
    }

    /// `state`, brought up to date with `live`.
    async fn observe(&self, cx: &Context, state: &Object, live: &Instance) -> Object {
        let mut state = self.schema.complete(state);
        let seen = self.seen(&state);
        self.params
            .refresh(&mut state, &self.params.live(live), &seen);
        let name = names::real_name(live);
        let stored = state.at(NAME).to_text();
        if !names::same_name(&stored, &name) && !names::same_name(&stored, &live.name) {
            state.insert(NAME.to_owned(), name.into());
        }
        if !state.at(SUSPENDED).is_null() && live.is_created {
            state.insert(SUSPENDED.to_owned(), live.is_suspended().into());
        }
        let outputs = outputs::read(cx, live, self.params.fields(), &state).await;
        state.extend(outputs);
        state
    }

    /// `planned` with its unknown values taken from `live`.
    async fn settle(
        &self,
        cx: &Context,
        prior: &Object,
        planned: &Object,
        live: &Instance,
    ) -> Object {
        let mut known = controls::settle(planned, prior);
        known.insert(ID.to_owned(), live.uid.to_string().into());
        self.params
            .copy(&controls::settle(planned, &Object::new()), &mut known);
        controls::settle(planned, &self.observe(cx, &known, live).await)
    }

    /// `state` as true to the platform as a read after a failure can make it.
    async fn after_failure(&self, cx: &Context, state: Object) -> Object {
        let read = async { cx.instance_now(controls::uid_at(&state, ID)?).await };
        match read.await {
            Ok(live) => self.observe(cx, &state, &live).await,
            Err(_) => state,
        }
    }

    /// The live parameters as `state` last saw them.
    fn seen(&self, state: &Object) -> Object {
        self.params.normalize(state.at(outputs::PARAMS))
    }

    fn operation(&self, name: &str) -> Result<&OperationSpec> {
        self.service.operation(name).ok_or_else(|| {
            let cause = format!("{} has no operation {name}", self.service.name);
            Error::new(ErrorKind::InvalidInput, cause)
        })
    }

    fn payload(&self, cx: &Context, operation: &str) -> Result<Payload<'_>> {
        Ok(Payload::new(
            self.operation(operation)?,
            self.params.fields(),
            &cx.watch().secrets,
        ))
    }

    /// The resource as a message names it.
    fn label(&self, attributes: &Object) -> String {
        let name = attributes.at(NAME).as_str().or(attributes.at(ID).as_str());
        format!("{} {:?}", self.service.name, name.unwrap_or_default())
    }
}

/// Whether `state` is of a create that has yet to be run to its end.
fn needs_finishing(state: &Object) -> bool {
    let status = state.at(outputs::STATUS).to_text().to_lowercase();
    state.at(UNFINISHED).is_true() && !matches!(status.as_str(), "running" | "suspended")
}

#[async_trait]
impl ResourceType for InstanceType {
    fn name(&self) -> &str {
        &self.service.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let errors = controls::check_all(&self.schema, &self.params, config);
        Error::all(errors.chain(Policy::check(config)))
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        match prior {
            Some(prior) => self.plan_update(cx, prior, config).await,
            None => self.plan_create(cx, config).await,
        }
    }

    async fn plan_destroy(&self, _: &Context, prior: &Object) -> Result<()> {
        self.check_destroy(prior)
    }

    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        let name = config.at(NAME).to_text();
        let handed = cx.run().handover.take(&self.service.name, &name);
        self.provision(cx, handed.as_ref(), config, planned).await
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        if needs_finishing(prior) {
            self.provision(cx, Some(prior), config, planned).await
        } else {
            self.change(cx, prior, config, planned).await
        }
    }

    async fn delete(&self, cx: &Context, prior: &Object, intent: &Intent) -> Result<()> {
        self.destroy(cx, prior, intent).await
    }

    fn holding(&self, _: &Context, state: &Object) -> Option<String> {
        Some(controls::uid_at(state, ID).ok()?.to_string())
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        let uid = controls::uid_at(state, ID)?;
        let refresh = async {
            let live = cx.instance(uid).await?;
            if live.is_deleted {
                return Ok(None);
            }
            check_service(&live, self.service.service_id)?;
            cx.run()
                .handover
                .observe(live.uid, state.at(UNFINISHED).is_true());
            Ok(Some(self.observe(cx, state, &live).await))
        };
        outputs::with_secrets_ahead(cx, uid, state, refresh).await
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        let live = cx.find(self.service.service_id, id).await?;
        let mut state = self.describe(cx, &live).await;
        state.insert(UNFINISHED.to_owned(), (!live.is_created).into());
        Ok(state)
    }

    fn name_attributes(&self) -> Vec<&str> {
        vec![NAME]
    }

    async fn address(&self, _: &Context, config: &Object) -> Result<String> {
        let name = config.at(NAME).as_str().map(str::to_owned);
        name.ok_or_else(|| Error::invalid(NAME, format!("{NAME} is required")))
    }

    fn upgrade(&self, mut state: Object) -> Object {
        // The Go provider stores nothing but the id when a create fails.
        if [NAME, outputs::PARAMS, UNFINISHED]
            .iter()
            .all(|name| state.at(name).is_null())
        {
            state.insert(UNFINISHED.to_owned(), Value::Bool(true));
        }
        self.schema.complete(&state)
    }
}
