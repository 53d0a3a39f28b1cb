//! One resource in one call of the library, which has no state: the facts are all there is.

use std::sync::Arc;

use super::plan::Plan;
use super::resource::Resource;
use crate::contract::conventions::Convention;
use crate::model::Spec;
use crate::resource::decide::{Goal, Step, Wanted, decide};
use crate::resource::execute::{bring_about, explain};
use crate::resource::observe::{
    add_unmet, check_steps, find_anchor, look, resolve, resolve_existing, same_name,
};
use crate::resource::own::{ID, LISTED, RECONCILE, REVISION, SUSPENDED};
use crate::resource::{
    Attribute, Context, Definition, Engine, InstanceType, Kind, Params, Presence, ResourceType,
    Role, Stance, Work, creation, guard, real_name, validate_given,
};
use crate::value::{Field, Lookup, Object, Value};
use crate::{Error, ErrorKind, Result, ServiceId};

/// Whether the library takes this attribute. The others act when they differ from a stored state.
pub fn works_without_state(attribute: &Attribute) -> bool {
    let name = attribute.name.as_str();
    let is_trigger = [REVISION, RECONCILE].contains(&name) || name.ends_with("_wo_version");
    !(attribute.write_only || (attribute.field.is_none() && is_trigger))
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
        let (mut config, mut errors) = (Object::new(), Vec::new());
        for (name, value) in spec.attributes().iter().filter(|(_, it)| !it.is_null()) {
            let fault = match ty.schema().attribute(name) {
                Some(output) if was_read && output.presence == Presence::Computed => continue,
                Some(it) if !works_without_state(it) => {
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
        let secrets = self.ty.schema().attributes.iter().filter(|it| it.sensitive);
        if *state.at(LISTED) == false.into() && { secrets }.all(|it| state.at(&it.name).is_blank())
        {
            let cause = format!(
                "the platform cannot tell whether {} exists, since its parent does not list it. \
                 `ensure` and `destroy` work without knowing",
                self.spec
            );
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        Ok(self.resource(state))
    }

    pub async fn create(&self) -> Result<Resource> {
        self.ty.validate(&self.config)?;
        let wanted = creation(self.kind(), self.cx, &self.config, &self.config);
        let name = self.def().with_default_variant(&wanted.values);
        self.apply(Work::new(self.cx, &self.config, name), wanted)
            .await
    }

    pub async fn ensure(&self) -> Result<Resource> {
        self.apply(self.locate(true).await?, self.ensured()).await
    }

    pub async fn plan(&self) -> Result<Plan> {
        let (kind, mut wanted) = (self.kind(), self.ensured());
        guard(kind, self.cx, &[&self.config], async {
            let mut work = self.locate(true).await?;
            wanted.values = resolve_existing(&self.def().fields, self.cx, &wanted.values).await;
            work.name = work.name.overlaid(&self.def().name_parts(&wanted.values));
            let mut facts = look(kind, &mut work, &wanted.values).await?;
            add_unmet(self.def(), self.cx, &wanted.values, &mut facts).await?;
            let steps =
                decide(self.def(), &wanted, &facts).map_err(|it| explain(kind, &work, it))?;
            check_steps(self.def(), self.cx, &wanted.values, &steps).await?;
            let mut plan = Plan::new(self.spec, self.def(), &self.config, &facts, &steps);
            plan.missing = self.missing(&wanted.values, work.anchor.is_some()).await?;
            Ok(plan)
        })
        .await
    }

    /// The parent and the references that do not exist.
    async fn missing(&self, values: &Params, has_anchor: bool) -> Result<Vec<String>> {
        let (def, mut missing) = (self.def(), Vec::new());
        let mut references = def.fields.references(values);
        let parent = def.anchor.service_id();
        if let Some(service) = parent.filter(|_| def.role != Role::Instance && !has_anchor) {
            let attribute = def.anchor.attribute.as_str();
            references.push((
                service,
                self.config.at(attribute).to_text(),
                attribute.into(),
            ));
        }
        for (service, text, path) in references {
            match self.cx.find(service, &text).await {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    missing.push(format!("{path}: {text:?} does not exist"));
                }
                found => drop(found.map_err(|error| error.at(path))?),
            }
        }
        Ok(missing)
    }

    /// The steps that [`Target::set_power`] would take.
    pub async fn plan_power(&self, suspended: bool) -> Result<Vec<Step>> {
        let mut work = self.existing().await?;
        let facts = look(self.kind(), &mut work, &Params::default()).await?;
        decide(self.def(), &power(suspended), &facts).map_err(|it| explain(self.kind(), &work, it))
    }

    /// With `earlier`, only what differs from that is asked for.
    pub async fn update(&self, earlier: Option<&Spec>) -> Result<Resource> {
        let (kind, fields) = (self.kind(), &self.def().fields);
        let (mut work, known) = (self.existing().await?, kind.values(&self.config));
        let (mut values, mut power) = (known.clone(), self.config.at(SUSPENDED));
        if let Some(earlier) = earlier.map(Spec::attributes) {
            let (before, live) = (
                kind.values(earlier),
                look(kind, &mut work, &known).await?.values,
            );
            values = fields.only(&known, |slot| {
                let (field, [was, is, live]) =
                    (slot.field, [&before, &known, &live].map(|it| it.at(slot)));
                // Nothing tells whether a secret that cannot be read back is the given one.
                let is_unreadable = !field.secrets_in(is).is_empty()
                    && field.has_secret()
                    && (live.is_null() || live.any(&Value::is_mask));
                is_unreadable
                    || was.is_null()
                    || !(field.matches(is, was) && field.matches(was, is))
            });
            if power == earlier.at(SUSPENDED) {
                power = &Value::Null;
            }
        }
        let suspended = (!power.is_null()).then(|| power.is_true());
        self.apply(
            work,
            Wanted {
                values,
                base: earlier
                    .map(|it| kind.values(it.attributes()))
                    .unwrap_or_default(),
                written: known.clone(),
                known,
                suspended,
                ..Wanted::default()
            },
        )
        .await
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

    fn ensured(&self) -> Wanted {
        let goal = Goal::Ensure;
        Wanted {
            goal,
            ..creation(self.kind(), self.cx, &self.config, &self.config)
        }
    }

    /// Work on something that must exist.
    async fn existing(&self) -> Result<Work<'_>> {
        let mut work = self.locate(false).await?;
        if work.anchor.is_none() {
            work.anchor = Some(self.cx.resolve_anchor(self.def(), &self.config).await?);
        }
        Ok(work)
    }

    /// Checks the description, and tells what it stands for. It need not be whole if it has an id.
    ///
    /// An id and a name must agree, or a renamed copy of what `get` gave would act on the original.
    pub async fn locate(&self, needs_whole: bool) -> Result<Work<'_>> {
        let (kind, def, id) = (self.kind(), self.def(), self.spec.attribute(ID));
        match id.is_null() && needs_whole {
            true => self.ty.validate(&self.config)?,
            false => validate_given(kind, &self.config)?,
        }
        let (attribute, values) = (def.anchor.attribute.as_str(), kind.values(&self.config));
        let mut work = Work::new(self.cx, &self.config, values.clone());
        let (Some(id), Some(service)) = (id.as_str(), def.anchor.service_id()) else {
            if self.config.at(attribute).is_null() {
                return Err(Error::invalid(
                    attribute,
                    format!("{attribute} is required"),
                ));
            }
            if def.role == Role::Operation
                || (def.role == Role::SubResource && def.name_in(&values).is_none())
            {
                let cause =
                    "the description does not name it. Set its name, use `create`, or give its id";
                return Err(Error::invalid(ID, cause));
            }
            return Ok(work);
        };
        let (anchor, name) = kind.parse_id(id)?;
        let (live, name) = (
            self.cx.find(service, anchor).await?,
            resolve(&def.fields, self.cx, &name).await?,
        );
        let is_same_anchor = match self.config.at(attribute).as_str() {
            Some(given) if def.role == Role::Instance => same_name(given, &real_name(&live)),
            Some(_) => find_anchor(def, self.cx, &self.config).await? == Some(live.uid),
            None => true,
        };
        let given = resolve_existing(&def.fields, self.cx, &def.name_parts(&values)).await;
        // The platform may change the letter case of a user's name, though not of data's.
        let is_same = |part: &&Field| {
            let (given, actual) = (given.get(part), name.get(part));
            part.matches(given, actual)
                || (def.is_disposable && same_name(&given.to_text(), &actual.to_text()))
        };
        let differing = def.identity.iter().find(|part| !is_same(part));
        if let Some(attribute) = differing
            .map(|it| it.attribute.as_str())
            .or((!is_same_anchor).then_some(attribute))
        {
            return Err(mismatch(
                attribute,
                &def.name_in(&name).unwrap_or_else(|| real_name(&live)),
            ));
        }
        // With an id, a record's type is what it is to become.
        work.name = def
            .fields
            .only(&values, |it| !it.field.follows(Convention::Variant))
            .overlaid(&name);
        work.anchor = Some(live.uid);
        Ok(work)
    }

    async fn apply(&self, mut work: Work<'_>, wanted: Wanted) -> Result<Resource> {
        let (kind, def) = (self.kind(), self.def());
        guard(kind, self.cx, &[&self.config], async {
            if def.role != Role::Instance
                && let Some(uid) = find_anchor(def, self.cx, &self.config).await?
            {
                let what = def.label(&self.config, &wanted.values);
                self.cx
                    .claim(&what, Stance::Wants, kind.claims(uid, &wanted.values))?;
            }
            bring_about(kind, &mut work, wanted).await?;
            let mut state = self.state(&work);
            if let Some(live) = work.live() {
                state = kind.describe(self.cx, &state, live).await;
            }
            Ok(self.resource(state))
        })
        .await
    }

    /// The description, with the id and the anchor that `work` has found.
    pub fn state(&self, work: &Work<'_>) -> Object {
        let (def, mut state) = (self.def(), self.config.clone());
        if def.role != Role::Instance {
            state
                .entry(def.anchor.attribute.clone())
                .or_insert(work.anchor.map(String::from).into());
        }
        self.kind().note_made(work, &mut state);
        if def.role == Role::SubResource && def.identity.is_empty() && work.job.is_none() {
            state.insert(ID.to_owned(), self.spec.attribute(ID).clone());
        }
        state
    }

    fn resource(&self, mut state: Object) -> Resource {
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
