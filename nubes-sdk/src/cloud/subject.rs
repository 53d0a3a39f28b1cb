//! Driving a resource type with no state file: the prior state is imported for each call.

use std::sync::Arc;

use super::changes::keep_changes;
use super::identity::check_same;
use super::{Plan, Resource, Spec};
use crate::contract::conventions::Convention;
use crate::resource::controls::{self, ADOPT, ID, UNFINISHED, instance_of};
use crate::resource::{
    self, Attribute, AttributeType, Context, Engine, InstanceType, Intent, Presence, ResourceType,
};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Path, Result, ServiceId};

pub(super) const DELETE: &str = "delete_on_destroy";
const SUSPENDED: &str = "suspended";

/// Whether the library takes this attribute. The others act when they differ from a stored state.
pub fn works_without_state(attribute: &Attribute) -> bool {
    let name = attribute.name.as_str();
    let is_trigger =
        ["git_revision", "reconcile_trigger"].contains(&name) || name.ends_with("_wo_version");
    !(attribute.write_only || (attribute.field.is_none() && is_trigger))
}

/// The resource type of that name, or of the service with that id.
pub(super) async fn type_called(
    engine: &Engine,
    cx: &Context,
    name: &str,
) -> Result<Arc<dyn ResourceType>> {
    if name == "instance" {
        let cause = "`instance` needs a state file; give the service's name or id as the type";
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    }
    let Ok(id) = name.parse() else {
        return engine.get(name).cloned();
    };
    let service = cx.service(engine.catalog(), ServiceId(id)).await?;
    Ok(Arc::new(InstanceType::new(service)))
}

/// One resource in one call.
pub(super) struct Subject<'a> {
    cx: &'a Context,
    spec: &'a Spec,
    ty: Arc<dyn ResourceType>,
    /// What the caller set, without outputs.
    config: Object,
    /// Whether a record's type in `config` is a wish. Otherwise it tells which record is meant.
    may_retype: bool,
}

impl<'a> Subject<'a> {
    pub async fn new(engine: &Engine, cx: &'a Context, spec: &'a Spec) -> Result<Self> {
        let ty = type_called(engine, cx, spec.type_name()).await?;
        // What a verb gave may be passed back whole.
        let was_read = !spec.attribute(ID).is_null();
        let (mut config, mut errors) = (Object::new(), Vec::new());
        for (name, value) in spec
            .attributes()
            .iter()
            .filter(|(_, value)| !value.is_null())
        {
            let fault = match ty.schema().attribute(name) {
                Some(output) if was_read && output.presence == Presence::Computed => continue,
                Some(attribute) if !works_without_state(attribute) => {
                    "needs a state file, which a library does not have"
                }
                Some(_) if !value.is_known() => "must be known",
                Some(_) => {
                    config.insert(name.clone(), value.clone());
                    continue;
                }
                None => &format!("is not an attribute of {}", ty.name()),
            };
            errors.push(Error::invalid(name.as_str(), format!("{name} {fault}")));
        }
        Error::all(errors)?;
        Ok(Self {
            cx,
            spec,
            ty,
            config,
            may_retype: was_read,
        })
    }

    /// Sets a flag of ours, if the type has it.
    pub fn set_flag(&mut self, flag: &str, value: bool) {
        if self.ty.schema().attribute(flag).is_some() {
            self.config.insert(flag.to_owned(), value.into());
        }
    }

    pub async fn get(&self) -> Result<Resource> {
        Ok(self.resource(self.ty.import(self.cx, &self.id().await?).await?))
    }

    pub async fn create(&self) -> Result<Resource> {
        self.provision(&self.config).await
    }

    pub async fn ensure(mut self) -> Result<Resource> {
        match self.aim(true).await? {
            Some(prior) => self.change(&prior).await,
            None => {
                // Whatever takes the name meanwhile, or an earlier try left, is what was asked for.
                let mut adopting = self.config.clone();
                self.raise(&mut adopting, ADOPT);
                self.provision(&adopting).await
            }
        }
    }

    pub async fn plan(mut self) -> Result<Plan> {
        let prior = self.aim(false).await?;
        let plan = self.plan_from(prior.as_ref()).await?;
        Ok(Plan::new(
            self.spec,
            self.ty.schema(),
            prior.as_ref(),
            &plan.state,
        ))
    }

    /// With `earlier`, only what differs from that is asked for.
    pub async fn update(mut self, earlier: Option<&Spec>) -> Result<Resource> {
        let prior = self.created().await?;
        if let (Some(earlier), Some(uid)) = (earlier, instance_of(&prior)) {
            let (live, earlier) = (self.cx.instance(uid).await?, earlier.attributes());
            keep_changes(self.ty.schema(), &mut self.config, earlier, &prior, &live);
            if self.config.at(SUSPENDED) == earlier.at(SUSPENDED) {
                self.config.remove(SUSPENDED);
            }
        }
        fill_required(&self.ty.schema().attributes, &prior, &mut self.config);
        self.change(&prior).await
    }

    /// Only the power state is asked for, so no other attribute of the caller's takes part.
    pub async fn set_power(&self, suspended: bool) -> Result<Resource> {
        let schema = self.ty.schema();
        if schema.attribute(SUSPENDED).is_none() {
            let cause = format!("a {} cannot be suspended or resumed", self.ty.name());
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let mut prior = self.created().await?;
        prior.insert(SUSPENDED.to_owned(), Value::Null);
        let mut config = self.flags();
        config.insert(SUSPENDED.to_owned(), suspended.into());
        let mut planned = schema.propose(None, &prior);
        planned.insert(SUSPENDED.to_owned(), suspended.into());
        let applied = self.ty.update(self.cx, &prior, &config, &planned).await;
        Ok(self.resource(applied.map_err(|failure| failure.error)?))
    }

    /// What is gone already needs no destroy.
    pub async fn destroy(mut self) -> Result<()> {
        self.may_retype = false;
        // Only the flags bear on a destroy, so the rest of a description need not be complete.
        let flags = self.flags();
        let faults = self.ty.validate(&flags).err();
        let faults = faults
            .iter()
            .flat_map(Error::each)
            .filter(|fault| flags.contains_key(&fault.attribute().to_string()));
        Error::all(faults.map(|fault| Error::invalid(fault.attribute(), fault.message())))?;
        let found = self.when_idle().await.inspect_err(|error| {
            // The name is there, but an attribute says that another thing is meant.
            if error.kind() == ErrorKind::NotFound && !error.attribute().is_empty() {
                self.cx.warn("Nothing was destroyed", error.message());
            }
        });
        let Some(prior) = absent_as_none(found)? else {
            return Ok(());
        };
        self.ty.delete(self.cx, &prior, &Intent::Destroy).await
    }

    /// Completes the configuration for `ensure`, and gives the state to start from, if it exists.
    async fn aim(&mut self, will_write: bool) -> Result<Option<Object>> {
        let by_id = !self.spec.attribute(ID).is_null();
        if !by_id {
            self.ty.validate(&self.config)?;
        }
        let found = match will_write {
            true => self.when_idle().await,
            false => self.import().await,
        };
        let found = if by_id {
            Some(found?)
        } else {
            absent_as_none(found)?
        };
        if let Some(prior) = &found {
            fill_required(&self.ty.schema().attributes, prior, &mut self.config);
        }
        let Some(mut prior) = found.filter(is_there) else {
            return Ok(None);
        };
        let imported = prior.clone();
        if self.ty.schema().attribute(SUSPENDED).is_some() {
            let wanted = self
                .config
                .entry(SUSPENDED.to_owned())
                .or_insert(false.into());
            prior.insert(SUSPENDED.to_owned(), wanted.clone());
        }
        self.lay_over(&mut prior);
        if prior == imported {
            return Ok(Some(prior));
        }
        // A refresh corrects whatever was assumed here and the platform shows to be otherwise.
        self.ty.read(self.cx, &prior).await
    }

    /// Fills in what an import leaves out and the caller sets: a list that it does not claim, and a
    /// secret. One that reads back masked is taken to be the configured one, or no `ensure` would
    /// ever find its work done.
    fn lay_over(&self, prior: &mut Object) {
        for (name, given) in &self.config {
            let attribute = self.ty.schema().attribute(name);
            let Some(field) = attribute.and_then(|one| one.field.as_ref()) else {
                continue;
            };
            let assumed = match (prior.at("state_params"), prior.at(name).is_null()) {
                (Value::Null, true) if field.has_secret() => given.clone(),
                (live @ Value::Object(_), missing) if missing || field.has_secret() => {
                    let live = field.mask_withheld(field.normalize(live.at(&field.code)));
                    field.to_attribute(&field.unmask_or_drop(&live, &field.normalize(given)))
                }
                _ => continue,
            };
            prior.insert(name.clone(), assumed);
        }
    }

    async fn id(&self) -> Result<String> {
        match self.spec.attribute(ID) {
            Value::Null => self.ty.address(self.cx, &self.config).await,
            id => Ok(id.to_text()),
        }
    }

    /// The live state of what the caller names, with the caller's flags.
    async fn import(&self) -> Result<Object> {
        let state = self.ty.import(self.cx, &self.id().await?).await?;
        if !self.spec.attribute(ID).is_null() {
            check_same(&*self.ty, self.cx, &self.config, &state).await?;
        }
        let mut meant = self.config.clone();
        meant.retain(|name, _| {
            let field = self
                .ty
                .schema()
                .attribute(name)
                .and_then(|it| it.field.as_ref());
            !(self.may_retype && field.is_some_and(|it| it.follows(Convention::Variant)))
        });
        let mut state = self.ty.narrow(self.cx, state, &meant).await?;
        state.extend(self.flags());
        Ok(state)
    }

    /// The live state once no job is under way, since a job makes what was read untrue.
    async fn when_idle(&self) -> Result<Object> {
        let state = self.import().await?;
        match instance_of(&state) {
            Some(uid) if self.cx.instance(uid).await?.busy => {
                let watch = controls::watch(self.cx, &self.config);
                drop(self.cx.run().runner()?.lock(uid, &watch).await?);
                // The job may have ended between the two reads, unseen by the runner.
                self.cx.run().runner()?.count_write();
                self.import().await
            }
            _ => Ok(state),
        }
    }

    async fn created(&self) -> Result<Object> {
        let state = self.when_idle().await?;
        if state.at(UNFINISHED).is_true() {
            let cause = format!(
                "the create of {} never ended; `ensure` finishes it",
                self.spec
            );
            return Err(Error::new(ErrorKind::NotFound, cause));
        }
        Ok(state)
    }

    /// The optional attributes of our own that the caller set. The platform knows nothing of them.
    fn flags(&self) -> Object {
        let mut flags = self.config.clone();
        flags.retain(|name, _| {
            let is_flag =
                |one: &Attribute| one.field.is_none() && one.presence != Presence::Required;
            name != SUSPENDED && self.ty.schema().attribute(name).is_some_and(is_flag)
        });
        flags
    }

    async fn provision(&self, config: &Object) -> Result<Resource> {
        let plan = self.plan_from(None).await?;
        let applied = self.ty.create(self.cx, config, &plan.state).await;
        Ok(self.resource(applied.map_err(|failure| failure.error)?))
    }

    async fn change(&self, prior: &Object) -> Result<Resource> {
        let plan = self.plan_from(Some(prior)).await?;
        Error::all(plan.lacks.iter().map(|path| {
            let cause = "must be set too: the platform does not show it, and a change resets it";
            Error::invalid(path, format!("{path} {cause}"))
        }))?;
        let applied = self
            .ty
            .update(self.cx, prior, &self.config, &plan.state)
            .await;
        Ok(self.resource(applied.map_err(|failure| failure.error)?))
    }

    /// The engine's plan, unless that is a replacement, which no flag makes a library carry out.
    async fn plan_from(&self, prior: Option<&Object>) -> Result<resource::Plan> {
        let planned = self.ty.plan(self.cx, prior, &self.config).await;
        let fixed = match (&planned, prior) {
            (Ok(plan), _) => plan.replace.clone(),
            (Err(error), Some(prior)) if error.kind() == ErrorKind::InvalidInput => {
                self.lifted_by_a_delete(error, prior).await
            }
            (Err(_), _) => Vec::new(),
        };
        Error::all(fixed.iter().map(|path| {
            let cause = format!(
                "{path} is fixed at create, and {} has another value. Nothing was changed. Revert \
                 the change, or destroy it and create it anew.",
                self.spec
            );
            Error::invalid(path, cause)
        }))?;
        planned
    }

    /// The attributes that `refusal` objects to only for want of `delete_on_destroy`. Its advice to
    /// set that flag would not help here.
    async fn lifted_by_a_delete(&self, refusal: &Error, prior: &Object) -> Vec<Path> {
        let [mut prior, mut config] = [prior.clone(), self.config.clone()];
        self.raise(&mut prior, DELETE);
        self.raise(&mut config, DELETE);
        prior.remove(controls::KEEP);
        config.remove(controls::KEEP);
        let rest = self
            .ty
            .plan(&self.cx.aside(), Some(&prior), &config)
            .await
            .err();
        let stays = |fault: &Error| {
            let mut rest = rest.iter().flat_map(Error::each);
            rest.any(|other| other.attribute() == fault.attribute() || other.kind() != fault.kind())
        };
        let lifted = refusal.each().filter(|fault| !stays(fault));
        lifted.map(|fault| fault.attribute().clone()).collect()
    }

    fn raise(&self, attributes: &mut Object, flag: &str) {
        if self.ty.schema().attribute(flag).is_some() {
            attributes.insert(flag.to_owned(), true.into());
        }
    }

    fn resource(&self, mut state: Object) -> Resource {
        // Passed back later, a power state that was only implied would become a wish.
        if self.spec.attribute(SUSPENDED).is_null() || !self.spec.attribute(ID).is_null() {
            state
                .entry(SUSPENDED.to_owned())
                .and_modify(|power| *power = Value::Null);
        }
        Resource::new(
            self.ty.clone(),
            Spec::with_attributes(self.spec.type_name(), state),
        )
    }
}

/// `None` where the platform shows that there is no such thing. A 404 shows nothing of the kind.
pub(super) fn absent_as_none<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound && error.status().is_none() => Ok(None),
        other => other.map(Some),
    }
}

/// Whether an imported state is of something that was seen to be created.
fn is_there(state: &Object) -> bool {
    !state.at(UNFINISHED).is_true() && *state.at("listed") != Value::Bool(false)
}

/// Takes from `prior` what the schema demands and a partial description leaves out.
fn fill_required(attributes: &[Attribute], prior: &Object, config: &mut Object) {
    for attribute in attributes {
        let (name, was) = (&attribute.name, prior.at(&attribute.name));
        let missing = attribute.presence == Presence::Required && config.at(name).is_null();
        if let (AttributeType::Object(members), Value::Object(was)) = (&attribute.ty, was) {
            if missing {
                config.insert(name.clone(), Value::Object(Object::new()));
            }
            if let Some(Value::Object(given)) = config.get_mut(name) {
                fill_required(members, was, given);
            }
        } else if missing {
            config.insert(name.clone(), was.clone());
        }
    }
}
