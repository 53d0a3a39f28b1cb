//! `instance`: an instance of a service that the catalog lacks, with its parameters in one JSON value.
//!
//! It asks the platform to describe the service, and lets that service's own type do the work.

mod typed;

use std::sync::Arc;

use async_trait::async_trait;

use self::typed::{PARAMS, SERVICE, Typed};
use super::instance::InstanceType;
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::resource::context::Context;
use crate::resource::kind::Kind;
use crate::resource::ledger::Claim;
use crate::resource::lifecycle::{Applied, Before, Failure, Plan, ResourceType};
use crate::resource::model::{Fate, Limit, Removal, Step};
use crate::resource::schema::own::{self, NAME};
use crate::resource::schema::{Attribute, AttributeType, Definition, Presence, settle};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

pub struct GenericInstance {
    catalog: Catalog,
    /// The type of a service that can do everything and takes nothing.
    blank: InstanceType,
    def: Definition,
}

impl GenericInstance {
    pub fn new(catalog: Catalog) -> Self {
        let operations = [
            "create",
            "delete",
            "suspend",
            "resume",
            "redeploy",
            "reconcile",
        ];
        let service = Arc::new(ServiceSpec {
            overlay: Default::default(),
            name: "instance".into(),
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
        });
        let mut def = InstanceType::new(service.clone()).into_definition();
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
        def.schema.attributes.splice(1..1, own);
        Self {
            catalog,
            blank: InstanceType::new(service),
            def,
        }
    }

    async fn typed(&self, cx: &Context, attributes: &Object) -> Result<Typed<'_>> {
        let service = cx.service(&self.catalog, service_id(attributes)?).await;
        Ok(Typed::new(
            &self.def.schema,
            service.map_err(|it| it.at(SERVICE))?,
        ))
    }
}

fn service_id(attributes: &Object) -> Result<ServiceId> {
    let id = attributes.at(SERVICE).as_i64();
    let id = id.and_then(|id| u32::try_from(id).ok()).map(ServiceId);
    id.ok_or_else(|| Error::invalid(SERVICE, "service_id must be a service's id"))
}

#[async_trait]
impl ResourceType for GenericInstance {
    fn def(&self) -> &Definition {
        &self.def
    }

    fn kind(&self) -> Option<&dyn Kind> {
        None
    }

    fn validate(&self, config: &Object) -> Result<()> {
        Error::all(
            [self.def.schema.check(config), own::check(config)]
                .into_iter()
                .flatten(),
        )
    }

    fn holdings(&self, state: &Object) -> Vec<Claim<'_>> {
        self.blank.holdings(state)
    }

    fn continues(&self, earlier: &Object, next: &Object) -> bool {
        self.blank.continues(earlier, next)
    }

    async fn plan(&self, cx: &Context, before: Before<'_>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        let prior = match before {
            Before::Stored(prior) => Some(prior),
            _ => None,
        };
        let prior_of_update = prior.filter(|it| !Definition::needs_create(it));
        let mut state = self.def.schema.propose(prior_of_update, config);
        if *config.at(SERVICE) == Value::Unknown {
            // It stands for any job, since it may change every output.
            let steps = [Step::Run("reconcile")];
            self.blank.predict(cx, prior_of_update, &steps, &mut state);
            state.insert(own::PENDING.to_owned(), Value::Null);
            return Ok(Plan {
                state,
                successor: self.def.without_secrets(config),
                ..Plan::default()
            });
        }
        if prior.is_some_and(|prior| prior.at(SERVICE) != config.at(SERVICE)) {
            let cause =
                "service_id cannot change. An instance of another service needs a new resource.";
            return Err(Error::invalid(SERVICE, cause));
        }
        let typed = self.typed(cx, config).await?;
        let own_prior = before.state().map(|prior| typed.state(prior));
        let own_before = before.with(own_prior.as_ref());
        let plan = typed
            .inner
            .plan(cx, own_before, &typed.config(config)?)
            .await;
        let mut plan = plan.map_err(|error| typed.place(error))?;
        let mut state = typed.merged(&state, &plan.state);
        if let Some(prior) = prior.filter(|it| {
            own_prior.as_ref() == Some(&plan.state) && typed.has_same_params(it, config)
        }) {
            state.insert(PARAMS.to_owned(), prior.at(PARAMS).clone());
        }
        for path in plan.replace.iter_mut().filter(|path| **path != NAME.into()) {
            *path = PARAMS.into();
        }
        Ok(Plan { state, ..plan })
    }

    async fn plan_delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Limit> {
        let typed = self.typed(cx, prior).await?;
        typed
            .inner
            .plan_delete(cx, &typed.state(prior), removal)
            .await
    }

    async fn apply(
        &self,
        cx: &Context,
        before: Before<'_>,
        planned: &Object,
        config: &Object,
    ) -> Applied {
        let typed = self.typed(cx, planned).await?;
        let own_prior = before.state().map(|prior| typed.state(prior));
        let own_before = before.with(own_prior.as_ref());
        let own_planned = match own_before {
            Before::Stored(prior) => typed.planned(Some(prior), planned),
            _ => typed.planned(None, planned),
        };
        match typed
            .inner
            .apply(cx, own_before, &own_planned, &typed.config(config)?)
            .await
        {
            Ok(state) => Ok(settle(planned, &typed.merged(planned, &state))),
            Err(Failure { error, state }) => Err(Failure {
                error: typed.place(error),
                state: state.map(|state| typed.drifted(planned, &state)),
            }),
        }
    }

    async fn delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Option<Fate>> {
        let typed = self.typed(cx, prior).await?;
        typed.inner.delete(cx, &typed.state(prior), removal).await
    }

    async fn fates(&self, cx: &Context, state: &Object) -> Result<Object> {
        if !state.at(SERVICE).is_known() {
            return Ok(Object::from([(
                own::DESTROY_ACTION.to_owned(),
                Value::Unknown,
            )]));
        }
        let typed = self.typed(cx, state).await?;
        typed
            .inner
            .fates(cx, &typed.inner.schema().complete(state))
            .await
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        let typed = self.typed(cx, state).await?;
        let read = typed.inner.read(cx, &typed.state(state)).await?;
        Ok(read.map(|inner| typed.drifted(state, &inner)))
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
        Ok(typed.merged(&outer, &typed.inner.import(cx, name).await?))
    }

    fn upgrade(&self, state: Object) -> Object {
        self.def.schema.complete(&state)
    }

    fn move_to(&self, state: &Object, target: &dyn ResourceType) -> Result<Object> {
        let id = service_id(state)?;
        let service = self.catalog.service_by_id(id);
        let Some(service) = service.filter(|it| it.name == target.name()) else {
            let own = service.map_or("which the catalog lacks".to_owned(), |it| {
                format!("whose type is {}", it.name)
            });
            let cause = format!(
                "it cannot become a {}: it is an instance of the service {}, {own}",
                target.name(),
                id.0
            );
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        };
        let typed = Typed::new(&self.def.schema, service.clone());
        Ok(target.upgrade(typed.state(state)))
    }
}
