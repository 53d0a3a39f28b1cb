//! `instance`: an instance of a service that the catalog lacks, with its parameters in one JSON value.
//!
//! It asks the platform to describe the service, and lets that service's own type do the work.

mod typed;

use std::sync::Arc;

use async_trait::async_trait;

use self::typed::Typed;
use super::InstanceType;
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::resource::controls::{self, KEEP};
use crate::resource::disposal::{Disposal, Policy, SUSPEND};
use crate::resource::{
    Applied, Attribute, AttributeType, Context, Failure, Intent, Params, Plan, Presence,
    ResourceType, Schema, Terms, outputs,
};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

const SERVICE: &str = "service_id";
const PARAMS: &str = "params";

pub(in crate::resource) struct GenericInstance {
    catalog: Catalog,
    schema: Schema,
}

impl GenericInstance {
    pub fn new(catalog: Catalog) -> Self {
        // A service that can do everything and takes nothing has just the common attributes.
        let operations = [
            "create",
            "delete",
            "suspend",
            "resume",
            "redeploy",
            "reconcile",
        ];
        let blank = InstanceType::new(Arc::new(ServiceSpec {
            name: String::new(),
            service_id: ServiceId(0),
            service_display_name: "An instance of any service, also one that the catalog lacks"
                .into(),
            service_short_name: String::new(),
            operations: operations
                .map(|name| OperationSpec {
                    name: name.into(),
                    ..OperationSpec::default()
                })
                .into(),
            extra: Default::default(),
        }));
        let mut schema = blank.schema;
        let params = "The parameters by the API's codes. Those left out are unmanaged.";
        let own = [
            Attribute::new(
                SERVICE,
                AttributeType::Integer,
                Presence::Required,
                "The service's id.",
            ),
            Attribute::new(PARAMS, AttributeType::Json, Presence::Optional, params).sensitive(),
        ];
        schema.attributes.splice(1..1, own);
        Self { catalog, schema }
    }

    async fn typed(&self, cx: &Context, attributes: &Object) -> Result<Typed> {
        let id = attributes
            .at(SERVICE)
            .as_i64()
            .and_then(|id| u32::try_from(id).ok());
        let id = id.ok_or_else(|| Error::invalid(SERVICE, "service_id must be a service's id"))?;
        let service = cx
            .service(&self.catalog, ServiceId(id))
            .await
            .map_err(|e| e.at(SERVICE))?;
        Ok(Typed::new(InstanceType::new(service)))
    }

    /// `outer` with the common attributes of `inner`.
    fn merged(&self, outer: &Object, inner: &Object, typed: &Typed) -> Object {
        let mut state = self.schema.complete(outer);
        for (name, value) in &mut state {
            if typed
                .inner
                .schema
                .attribute(name)
                .is_some_and(|shared| shared.field.is_none())
            {
                *value = inner.at(name).clone();
            }
        }
        state
    }

    /// The outer state for `inner`, with `params` rewritten only if a value in it has drifted.
    fn drifted(&self, outer: &Object, inner: &Object, typed: &Typed) -> Object {
        let mut state = self.merged(outer, inner, typed);
        let written = typed.whole.normalize(outer.at(PARAMS));
        let (Some(managed), mut live) = (written.as_object(), Object::new()) else {
            return state;
        };
        for slot in typed
            .inner
            .params
            .slots()
            .filter(|slot| !slot.of(managed).is_null())
        {
            slot.put(&mut live, slot.field.normalize(slot.get(inner)));
        }
        let live = Value::Object(live);
        if !typed.whole.matches(&written, &live) {
            state.insert(PARAMS.to_owned(), live.to_text().into());
        }
        state
    }

    async fn apply(
        &self,
        cx: &Context,
        prior: Option<&Object>,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let typed = self.typed(cx, config).await?;
        let (inner, own_config) = (&typed.inner, typed.config(config)?);
        let own_prior = prior.map(|prior| typed.state(prior));
        let plan = inner
            .plan(cx, own_prior.as_ref(), &own_config)
            .await
            .map_err(|e| typed.place(e))?;
        let applied = match &own_prior {
            Some(prior) => inner.update(cx, prior, &own_config, &plan.state).await,
            None => inner.create(cx, &own_config, &plan.state).await,
        };
        match applied {
            Ok(state) => Ok(controls::settle(
                planned,
                &self.merged(planned, &state, &typed),
            )),
            Err(Failure { error, state }) => Err(Failure {
                error: typed.place(error),
                state: state.map(|state| self.drifted(planned, &state, &typed)),
            }),
        }
    }
}

#[async_trait]
impl ResourceType for GenericInstance {
    fn name(&self) -> &str {
        "instance"
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let errors = [self.schema.check(config), controls::check(config)];
        Error::all(errors.into_iter().flatten().chain(Policy::check(config)))
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        let mut state = self.schema.propose(prior, config);
        if [SERVICE, PARAMS]
            .iter()
            .any(|name| *config.at(name) == Value::Unknown)
        {
            outputs::unsettle(&mut state);
            if prior.is_some_and(super::needs_finishing) {
                state = self.schema.propose(None, config);
            }
            return Ok(Plan {
                state,
                intent: super::plan::succession(
                    config,
                    Terms::of(cx, &self.schema, &Params::new(Vec::new(), &[]), config),
                ),
                ..Plan::default()
            });
        }
        if prior.is_some_and(|prior| prior.at(SERVICE) != config.at(SERVICE)) {
            let cause =
                "service_id cannot change. An instance of another service needs a new resource.";
            return Err(Error::invalid(SERVICE, cause));
        }
        let typed = self.typed(cx, config).await?;
        let own_prior = prior.map(|prior| typed.state(prior));
        let plan = typed
            .inner
            .plan(cx, own_prior.as_ref(), &typed.config(config)?)
            .await;
        let plan = plan.map_err(|error| typed.place(error))?;
        let mut state = self.merged(&state, &plan.state, &typed);
        if let (Some(prior), Some(own_prior)) = (prior, &own_prior)
            && plan.state == *own_prior
            && ![prior, config].iter().any(|side| side.at(PARAMS).is_null())
            && typed.whole.matches(
                &typed.whole.normalize(config.at(PARAMS)),
                &typed.whole.normalize(prior.at(PARAMS)),
            )
        {
            state.insert(PARAMS.to_owned(), prior.at(PARAMS).clone());
        }
        let replace =
            plan.replace
                .iter()
                .map(|path| match self.schema.attribute(&path.to_string()) {
                    Some(_) => path.clone(),
                    None => PARAMS.into(),
                });
        Ok(Plan {
            state,
            replace: replace.collect(),
            ..plan
        })
    }

    async fn plan_destroy(&self, cx: &Context, prior: &Object) -> Result<()> {
        let typed = self.typed(cx, prior).await?;
        let (inner, own) = (&typed.inner, typed.state(prior));
        if !inner.policy.can_suspend && inner.policy.disposal(&own) == Disposal::Delete {
            let message = format!(
                "{} cannot be suspended, so {SUSPEND} does not hold and it is deleted for good. \
                 To keep it, apply {KEEP} = true first.",
                inner.label(prior)
            );
            cx.warn("Deleted, not suspended", message);
        }
        inner.plan_destroy(cx, &own).await
    }

    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        self.apply(cx, None, config, planned).await
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        self.apply(cx, Some(prior), config, planned).await
    }

    async fn delete(&self, cx: &Context, prior: &Object, intent: &Intent) -> Result<()> {
        let typed = self.typed(cx, prior).await?;
        typed.inner.delete(cx, &typed.state(prior), intent).await
    }

    fn holding(&self, _: &Context, state: &Object) -> Option<String> {
        Some(controls::uid_at(state, controls::ID).ok()?.to_string())
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        let typed = self.typed(cx, state).await?;
        let read = typed.inner.read(cx, &typed.state(state)).await?;
        Ok(read.map(|inner| self.drifted(state, &inner, &typed)))
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        let service = match (InstanceUid::parse(id), id.split_once('/')) {
            (Some(uid), _) => Some((cx.instance(uid).await?.service.0, id)),
            (None, Some((service, name))) => service.parse().ok().map(|service| (service, name)),
            (None, None) => None,
        };
        let cause = "the id of an instance is its UUID or <service id>/<name>";
        let (service, name) = service.ok_or_else(|| Error::new(ErrorKind::InvalidInput, cause))?;
        let outer = Object::from([(SERVICE.to_owned(), i64::from(service).into())]);
        let typed = self.typed(cx, &outer).await?;
        Ok(self.merged(&outer, &typed.inner.import(cx, name).await?, &typed))
    }

    fn upgrade(&self, state: Object) -> Object {
        self.schema.complete(&state)
    }
}
