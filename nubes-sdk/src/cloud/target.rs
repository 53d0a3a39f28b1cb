//! One resource in one call of the library, which has no state: the facts are all there is.

use std::sync::Arc;

use super::plan::Plan;
use super::resource::Resource;
use crate::contract::conventions::Convention;
use crate::model::Spec;
use crate::resource::model::{Goal, History, Prior, Refusal, Request, Step, Want, Wanted};
use crate::resource::observe::{find_anchor, resolve, resolve_existing, same_name};
use crate::resource::own::{ADOPT, ID, LISTED, RECONCILE, REVISION, ROTATION, SUSPENDED};
use crate::resource::pipeline::{self, Planned};
use crate::resource::{
    Attribute, Context, Definition, Engine, InstanceType, Kind, PRIVATE, Params, Presence,
    ResourceType, creation, guard, real_name, validate_given,
};
use crate::value::{Field, Lookup, Object, Value};
use crate::{Error, ErrorKind, Result, ServiceId};

/// Whether the library takes this attribute. The others act when they differ from a stored state.
pub fn works_without_state(attribute: &Attribute) -> bool {
    let name = attribute.name.as_str();
    let is_trigger =
        [REVISION, RECONCILE, ROTATION].contains(&name) || name.ends_with("_wo_version");
    let is_own_trigger = attribute.field.is_none() && is_trigger;
    !(attribute.write_only || attribute.is_for_saved_plans || is_own_trigger)
}

/// A description, with its type.
pub(super) struct Target<'a> {
    pub cx: &'a Context,
    pub spec: &'a Spec,
    pub ty: Arc<dyn ResourceType>,
    /// What the caller set, without outputs.
    pub config: Object,
}

impl<'a> Target<'a> {
    /// The type is named as such, or by a service's id.
    pub async fn new(engine: &Engine, cx: &'a Context, spec: &'a Spec) -> Result<Self> {
        let target = Self::with_unknowns(engine, cx, spec).await?;
        let unknown = spec.attributes().iter().filter(|(_, it)| !it.is_known());
        Error::all(
            unknown.map(|(name, _)| Error::invalid(name.as_str(), format!("{name} must be known"))),
        )?;
        Ok(target)
    }

    /// The same for a plan, in which a value may be unknown.
    pub async fn with_unknowns(engine: &Engine, cx: &'a Context, spec: &'a Spec) -> Result<Self> {
        let ty = match spec.type_name().parse() {
            Ok(id) => Arc::new(InstanceType::new(
                cx.service(engine.catalog(), ServiceId(id)).await?,
            )),
            Err(_) => engine.get(spec.type_name())?.clone(),
        };
        if ty.kind().is_none() {
            let cause = "`instance` needs a state file; give the service's name or id as the type";
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        // What a verb gave may be passed back whole.
        let was_read = !spec.attribute(ID).is_null();
        let mut config = Object::new();
        let mut errors = Vec::new();
        for (name, value) in spec.attributes().iter().filter(|(_, it)| !it.is_null()) {
            let fault = match ty.schema().attribute(name) {
                Some(output) if was_read && output.presence == Presence::Computed => {
                    if name == ID || !spec.is_assigned(name) {
                        continue;
                    }
                    "is an output and cannot be set"
                }
                Some(it) if !works_without_state(it) => {
                    "needs a state file, which a library does not have"
                }
                Some(_) => {
                    config.insert(name.clone(), value.clone());
                    continue;
                }
                None => &format!("is not an attribute of {}", ty.name()),
            };
            errors.push(Error::invalid(name.as_str(), format!("{name} {fault}")));
        }
        Error::all(errors).map(|()| Self {
            cx,
            spec,
            ty,
            config,
        })
    }

    pub fn kind(&self) -> &dyn Kind {
        self.ty.kind().expect("checked when the target was made")
    }

    pub fn def(&self) -> &Definition {
        self.ty.def()
    }

    /// Sets a flag of ours, if the type has it.
    pub fn set_flag(&mut self, flag: &str, value: bool) {
        if self.ty.schema().attribute(flag).is_some() {
            self.config.insert(flag.to_owned(), value.into());
        }
    }

    pub async fn get(&self) -> Result<Resource> {
        let id = self.spec.attribute(ID).to_text();
        let state = self.ty.import(self.cx, &id).await?;
        // Only the vault's secrets for it show that something exists which its parent does not list.
        let mut secrets = self.ty.schema().attributes.iter().filter(|it| it.sensitive);
        let has_no_secret = secrets.all(|it| state.at(&it.name).is_blank());
        if *state.at(LISTED) == false.into() && has_no_secret {
            let cause = format!(
                "the platform cannot tell whether {} exists, since its parent does not list it \
                 and holds no credentials for it",
                self.spec
            );
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        Ok(self.resource(state))
    }

    pub async fn create(&self) -> Result<Resource> {
        self.ty.validate(&self.config)?;
        let wanted = creation(self.kind(), &self.config, self.config.at(ADOPT).is_true());
        self.apply(Prior::Nothing, wanted).await
    }

    pub async fn ensure(&self) -> Result<Resource> {
        self.apply(self.locate(true).await?, self.ensured()).await
    }

    pub async fn plan(&self) -> Result<Plan> {
        guard(self.kind(), self.cx, &[&self.config], async {
            let prior = self.locate(true).await?;
            let mut planned = self.decide(prior, self.ensured().into()).await?;
            // What is missing may be next in the caller's list, so the plan only names it.
            let obstacles = &mut planned.decision.obstacles;
            obstacles.retain(|it| !matches!(it, Refusal::Missing(_)));
            planned.refuse_obstacles()?;
            planned.tell_notices();
            Ok(Plan::new(self.spec, self.def(), &self.config, &planned))
        })
        .await
    }

    /// The steps that [`Target::set_power`] would take.
    pub async fn plan_power(&self, suspended: bool) -> Result<Vec<Step>> {
        let planned = self
            .decide(self.existing().await?, power(suspended).into())
            .await?;
        planned.refuse_obstacles()?;
        Ok(planned.decision.steps)
    }

    /// With `earlier`, only what differs from that is asked for.
    pub async fn update(&self, earlier: Option<&Spec>) -> Result<Resource> {
        let prior = self.existing().await?;
        let known = self.kind().values(&self.config);
        let mut wanted = Wanted {
            values: known.clone(),
            written: known.clone(),
            known,
            is_patch: earlier.is_some() || self.config.at(&self.def().anchor.attribute).is_null(),
            ..Wanted::default()
        };
        let mut power = self.config.at(SUSPENDED);
        if let Some(earlier) = earlier.map(Spec::attributes) {
            wanted.base = self.kind().values(earlier);
            wanted.values = self.changed_since(&prior, &wanted).await?;
            if power == earlier.at(SUSPENDED) {
                power = &Value::Null;
            }
        }
        wanted.suspended = (!power.is_null()).then(|| power.is_true());
        self.apply(prior, wanted).await
    }

    /// Those of the wanted values that differ from its base, or may.
    async fn changed_since(&self, prior: &Prior<'_>, wanted: &Wanted) -> Result<Params> {
        let unchanged = self.decide(prior.clone(), Wanted::default().into()).await?;
        let live = unchanged.facts.sight.get().map(|it| &it.values);
        Ok(self.def().fields.only(&wanted.values, |slot| {
            let field = slot.field;
            let was = wanted.base.at(slot);
            let is = wanted.values.at(slot);
            let live = live.map_or(&Value::Null, |it| it.at(slot));
            // Nothing tells whether a secret that cannot be read back is the given one.
            let is_unreadable = !field.secrets_in(is).is_empty()
                && field.has_secret()
                && (live.is_null() || live.any(&Value::is_mask));
            is_unreadable || was.is_null() || !(field.matches(is, was) && field.matches(was, is))
        }))
    }

    /// Only the power state is asked for, so no other attribute of the caller's takes part.
    pub async fn set_power(mut self, suspended: bool) -> Result<Resource> {
        if !self.def().can_suspend() {
            let cause = format!("a {} cannot be suspended or resumed", self.ty.name());
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let schema = self.ty.schema();
        self.config
            .retain(|name, _| schema.attribute(name).is_some_and(Attribute::is_own_input));
        self.apply(self.existing().await?, power(suspended)).await
    }

    pub async fn rotate(&self) -> Result<Resource> {
        let (prior, wanted) = self.rotation().await?;
        self.apply(prior, wanted).await
    }

    /// The description that [`Target::rotate`] would create it with, and the steps. Nothing is written.
    pub async fn plan_rotate(&self) -> Result<(Spec, Vec<Step>)> {
        let (prior, wanted) = self.rotation().await?;
        let planned = self.decide(prior, wanted.into()).await?;
        planned.refuse_obstacles()?;
        planned.tell_notices();

        let def = self.def();
        let mut attributes = self.config.clone();
        let parent = planned.facts.live().map(|it| it.uid.to_string());
        attributes.insert(def.anchor.attribute.clone(), parent.into());
        for step in &planned.decision.steps {
            if let Step::Create(values) | Step::Modify(values) = step {
                for slot in def.fields.slots().filter(|it| !values.at(*it).is_null()) {
                    slot.set(&mut attributes, slot.field.to_attribute(values.at(slot)));
                }
            }
        }
        let whole = Spec::with_attributes(self.spec.type_name(), attributes);
        Ok((whole, planned.decision.steps))
    }

    async fn rotation(&self) -> Result<(Prior<'static>, Wanted)> {
        if !self.def().can_rotate() {
            let cause = format!(
                "the platform makes no credentials for a {}, so it has none to rotate",
                self.ty.name()
            );
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let prior = self.existing().await?;
        let values = self.kind().values(&self.config);
        let known = match &prior {
            Prior::Named { name, .. } => name.overlaid(&values),
            _ => values.clone(),
        };
        let wanted = Wanted {
            written: values.clone(),
            values,
            known,
            rotates: true,
            ..Wanted::default()
        };
        Ok((prior, wanted))
    }

    pub fn ensured(&self) -> Wanted {
        Wanted {
            goal: Goal::Ensure,
            ..creation(self.kind(), &self.config, true)
        }
    }

    /// Something that must exist.
    async fn existing(&self) -> Result<Prior<'static>> {
        let mut prior = self.locate(false).await?;
        if let Prior::Named {
            anchor: anchor @ None,
            ..
        } = &mut prior
        {
            *anchor = Some(self.cx.resolve_anchor(self.def(), &self.config).await?);
        }
        Ok(prior)
    }

    /// Checks the description, and tells what it stands for. It need not be whole if it has an id.
    pub async fn locate(&self, needs_whole: bool) -> Result<Prior<'static>> {
        let id = self.spec.attribute(ID);
        match id.is_null() && needs_whole {
            true => self.ty.validate(&self.config)?,
            false => validate_given(self.kind(), &self.config)?,
        }
        match (id.as_str(), self.def().anchor.service_id()) {
            (Some(id), Some(service)) => self.by_id(id, service).await,
            _ => self.by_name(needs_whole),
        }
    }

    fn by_name(&self, may_create: bool) -> Result<Prior<'static>> {
        let def = self.def();
        let attribute = def.anchor.attribute.as_str();
        if self.config.at(attribute).is_null() {
            return Err(Error::invalid(
                attribute,
                format!("{attribute} is required"),
            ));
        }
        let mut name = self.kind().values(&self.config);
        if let Some(part) = def.identity.iter().find(|part| name.get(part).is_blank()) {
            let part = part.attribute.as_str();
            let cause = format!("{part} is required: without it the description does not name it");
            return Err(Error::invalid(part, cause));
        }
        if def.is_anonymous() {
            let cause =
                "the description does not name it. Set its name, use `create`, or give its id";
            return Err(Error::invalid(ID, cause));
        }
        // A record with no type is one of the default type, and not whichever has the name.
        if may_create {
            name = def.with_default_variant(&name);
        }
        Ok(Prior::Named { anchor: None, name })
    }

    /// An id and a name must agree, or a renamed copy of what `get` gave would act on the original.
    async fn by_id(&self, id: &str, service: ServiceId) -> Result<Prior<'static>> {
        let def = self.def();
        let (anchor, name) = self.kind().parse_id(id)?;
        let live = self.cx.find(service, anchor).await?;
        let name = resolve(&def.fields, self.cx, &name).await?;
        let actual = def.name_in(&name).unwrap_or_else(|| real_name(&live));

        let values = self.kind().values(&self.config);
        let given = resolve_existing(&def.fields, self.cx, &def.name_parts(&values)).await;
        // The platform may change the letter case of a user's name, though not of data's.
        let is_same = |part: &&Field| {
            let [given, actual] = [&given, &name].map(|it| it.get(part));
            part.matches(given, actual)
                || (def.is_disposable() && same_name(&given.to_text(), &actual.to_text()))
        };
        if let Some(part) = def.identity.iter().find(|part| !is_same(part)) {
            return Err(mismatch(&part.attribute, &actual));
        }
        let attribute = def.anchor.attribute.as_str();
        if let Some(written) = self.config.at(attribute).as_str()
            && !same_name(written, &real_name(&live))
            && find_anchor(def, self.cx, &self.config).await? != Some(live.uid)
        {
            return Err(mismatch(attribute, &actual));
        }

        // With an id, a record's type is what it is to become.
        let lasting = def
            .fields
            .only(&values, |it| !it.field.follows(Convention::Variant));
        Ok(Prior::Named {
            anchor: Some(live.uid),
            name: lasting.overlaid(&name),
        })
    }

    pub fn request<'b>(&'b self, prior: Prior<'b>, want: Want<'b>) -> Request<'b> {
        Request {
            attributes: &self.config,
            prior,
            want,
        }
    }

    /// What the pipeline would do.
    pub async fn decide<'b>(&'b self, prior: Prior<'b>, want: Want<'b>) -> Result<Planned<'b>> {
        pipeline::plan(self.kind(), self.cx, self.request(prior, want)).await
    }

    async fn apply(&self, prior: Prior<'_>, wanted: Wanted) -> Result<Resource> {
        Ok(self.apply_with_history(prior, wanted).await?.0)
    }

    /// Brings it to what is `wanted`, and tells which steps that took.
    pub async fn apply_with_history(
        &self,
        prior: Prior<'_>,
        wanted: Wanted,
    ) -> Result<(Resource, History)> {
        let def = self.def();
        guard(self.kind(), self.cx, &[&self.config], async {
            let request = self.request(prior, wanted.into());
            let described = Some(self.config.clone());
            let reached = pipeline::apply(self.kind(), self.cx, request, described).await?;
            reached.outcome?;

            let mut state = reached.state.unwrap_or_default();
            if let Some((parent, _)) = def.parent()
                && state.at(parent).is_null()
            {
                state.insert(parent.to_owned(), reached.anchor.map(String::from).into());
            }
            // What has no name goes by the id that it was given.
            let given = self.spec.attribute(ID);
            if def.is_anonymous() && !given.is_null() {
                state.insert(ID.to_owned(), given.clone());
            }
            Ok((self.resource(state), reached.history))
        })
        .await
    }

    pub fn resource(&self, mut state: Object) -> Resource {
        state.remove(PRIVATE);
        // Passed back later, a power state that was only implied would become a wish.
        if !self.spec.attribute(ID).is_null() {
            state
                .entry(SUSPENDED.to_owned())
                .and_modify(|it| *it = Value::Null);
        }
        Resource::new(
            self.ty.clone(),
            Spec::with_attributes(self.spec.type_name(), state),
        )
    }
}

fn power(suspended: bool) -> Wanted {
    Wanted {
        suspended: Some(suspended),
        ..Wanted::default()
    }
}

/// The error for a description whose `attribute` names something other than its id does.
pub(super) fn mismatch(attribute: &str, actual: &str) -> Error {
    let cause = format!(
        "the id is that of {actual:?}, but the description names something else. A name is fixed \
         at create, and nothing was changed. Use what `create` returned, or leave out the id."
    );
    Error::invalid(attribute, cause)
}

/// `None` where the platform shows that there is no such thing. A 404 shows nothing of the kind.
pub(super) fn absent_as_none<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound && error.status().is_none() => Ok(None),
        other => other.map(Some),
    }
}
