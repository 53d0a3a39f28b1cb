//! All that is known of a resource type before anything is read.

use std::sync::Arc;

use super::attribute::{Attribute, Presence, Schema};
use super::fields::Fields;
use super::own::{self, CREATE_JOB, ID, LISTED, NAME, PENDING, STATE_PARAMS, STATUS, UNFINISHED};
use super::params::{Params, Slot};
use crate::client::is_suspended;
use crate::contract::conventions::Convention;
use crate::contract::{Condition, Dependant, OperationSpec, OverlayEntry, Risk, ServiceSpec};
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Result, ServiceId};

/// A resource type as data.
pub struct Definition {
    /// The name without a frontend's prefix, such as `dnsrecord`.
    pub name: String,
    /// What it stands for.
    pub role: Role,
    /// The instance on which its jobs run.
    pub anchor: Anchor,
    /// Its attributes.
    pub schema: Schema,
    /// Its platform parameters.
    pub fields: Fields,
    /// The parameters that tell it from the others of its type on one instance.
    pub identity: Vec<Field>,
    /// The key under which its parent may list it, such as `users`.
    pub list: Option<String>,
    /// The attributes that only give order, each with the service that it refers to.
    pub after: Vec<(String, Arc<ServiceSpec>)>,
    /// The name of the operation that creates it.
    pub create: Option<String>,
    /// The name of the operation that changes it.
    pub modify: Option<String>,
    /// The name of the operation that deletes it.
    pub delete: Option<String>,
    /// Whether it is sent even if it is live already.
    pub always_modifies: bool,
    /// Whether its modifying job resets each value that we neither know nor can read.
    pub modify_resets: bool,
    /// Whether an update can move it to another instance.
    pub can_move: bool,
    /// Whether a suspended parent may be resumed for its jobs.
    pub wakes_parent: bool,
    /// What takes it away.
    pub teardown: Teardown,
    /// The flags with which a delete erases more, such as `delete_contents`.
    pub erasing_flags: Vec<String>,
    /// Its own entry in the services overlay.
    pub rules: Arc<OverlayEntry>,
    /// The entries of the services that its operation may run on, if it stands for one run.
    pub runs_on: Vec<Arc<OverlayEntry>>,
    /// The other services whose instances may depend on it.
    pub dependants: Dependants,
}

/// What takes a resource away. Each is a row of the destroy table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Teardown {
    /// A delete, which may erase data.
    Erase,
    /// A delete, which loses nothing that cannot be made again.
    Delete,
    /// Setting its parameters back.
    Undo,
    /// Nothing, and it may not be forgotten unasked.
    Refuse,
    /// Nothing, so it is forgotten.
    Forget,
    /// It leaves nothing that could be taken away.
    Nothing,
}

impl Teardown {
    /// That of something that `delete` takes away, if there is such an operation.
    pub fn by(delete: Option<&OperationSpec>, is_disposable: bool) -> Self {
        match delete {
            None => Self::Forget,
            Some(_) if is_disposable => Self::Delete,
            Some(_) => Self::Erase,
        }
    }
}

/// The other services whose instances may depend on a resource.
#[derive(Default)]
pub struct Dependants {
    /// Those that would be lost with it, or lose data.
    pub inside: Vec<Dependant>,
    /// Those that cannot do without it.
    pub users: Vec<Dependant>,
    /// Those that lie in the same instance, and that its jobs hit if they have its name.
    pub namesakes: Vec<Dependant>,
}

impl Dependants {
    /// Whether there is any.
    pub fn exist(&self) -> bool {
        !(self.inside.is_empty() && self.users.is_empty() && self.namesakes.is_empty())
    }
}

/// What a resource stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An instance of a service.
    Instance,
    /// Something inside an instance, such as a user.
    SubResource,
    /// One run of an operation.
    Operation,
    /// Some parameters of an instance that is managed elsewhere.
    Modifier,
}

/// The attribute that names the instance on which a resource's jobs run: itself, or its parent.
pub struct Anchor {
    /// The attribute. It takes a name or a UUID.
    pub attribute: String,
    /// That instance's service. `None` takes any, by UUID only.
    pub service: Option<Arc<ServiceSpec>>,
}

impl Anchor {
    /// The attribute `attribute`, which names an instance of `service`.
    pub fn new(attribute: impl Into<String>, service: &Arc<ServiceSpec>) -> Self {
        Self {
            attribute: attribute.into(),
            service: Some(service.clone()),
        }
    }

    /// Its service's id.
    pub fn service_id(&self) -> Option<ServiceId> {
        Some(self.service.as_ref()?.service_id)
    }

    /// As a part of a schema.
    pub fn schema(&self, description: &str) -> Attribute {
        Attribute::text(&self.attribute, Presence::Required, description)
    }

    /// The instance of a stored resource, whose id begins with that UUID.
    pub fn stored(&self, state: &Object) -> Result<InstanceUid> {
        let id = state.at(ID).as_str().unwrap_or_default();
        let uid = id.split(['/', ':']).next().and_then(InstanceUid::parse);
        uid.map_or_else(|| own::uid_at(state, &self.attribute), Ok)
    }
}

impl Definition {
    /// A type with no operation, no rule and nothing to take away. Each kind fills in its own.
    pub fn new(name: String, role: Role, anchor: Anchor, schema: Schema, fields: Fields) -> Self {
        Self {
            name,
            role,
            anchor,
            schema,
            fields,
            identity: Vec::new(),
            list: None,
            after: Vec::new(),
            create: None,
            modify: None,
            delete: None,
            always_modifies: false,
            modify_resets: false,
            can_move: false,
            wakes_parent: false,
            teardown: Teardown::Nothing,
            erasing_flags: Vec::new(),
            rules: Arc::default(),
            runs_on: Vec::new(),
            dependants: Dependants::default(),
        }
    }

    /// The rules of the services overlay that its jobs must meet.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> + Clone {
        let services = self.anchor.service.iter();
        let all = services.flat_map(|it| it.overlay.conditions());
        all.filter(|rule| {
            let mut operations = self.create.iter().chain(&self.modify);
            let is_ours = |path: &&str| {
                let code = path.split('.').next().unwrap_or_default();
                Field::find(self.fields.all(), code).is_some()
            };
            // What sets only some of an instance's values answers only for those.
            operations.any(|it| rule.on.contains(it))
                && (!self.only_sets_values() || rule.own_paths().iter().any(is_ours))
        })
    }

    /// An operation of the anchor's service.
    pub fn operation(&self, name: &str) -> Result<&OperationSpec> {
        let service = self.anchor.service.as_ref();
        service.and_then(|it| it.operation(name)).ok_or_else(|| {
            let cause = format!("{} has no operation {name}", self.name);
            Error::new(ErrorKind::InvalidInput, cause)
        })
    }

    /// The attribute that names the instance that it lies in or acts on, with that one's service.
    /// An instance has none.
    pub fn parent(&self) -> Option<(&str, ServiceId)> {
        let service = self.anchor.service_id()?;
        (self.role != Role::Instance).then_some((&self.anchor.attribute, service))
    }

    /// Whether it has a name that no other can have at the same time.
    pub fn has_name(&self) -> bool {
        self.role == Role::Instance || !self.identity.is_empty()
    }

    /// Whether no operation creates it, so that all it does is to set values.
    pub fn only_sets_values(&self) -> bool {
        self.create.is_none() && self.modify.is_some()
    }

    /// Whether nothing but its id tells it from another, as with a backup or the run of an operation.
    pub fn is_anonymous(&self) -> bool {
        !self.has_name() && !self.only_sets_values()
    }

    /// Whether an operation creates it, and takes `slot`.
    pub fn takes_at_create(&self, slot: Slot<'_>) -> bool {
        self.create.is_some() && slot.field.create.is_some()
    }

    /// Whether an operation deletes it.
    pub fn can_delete(&self) -> bool {
        matches!(self.teardown, Teardown::Erase | Teardown::Delete)
    }

    /// Whether a delete loses nothing that cannot be made again.
    pub fn is_disposable(&self) -> bool {
        self.teardown == Teardown::Delete
    }

    /// The operation that brings about a resource with these attributes.
    pub fn operation_in(&self, attributes: &Object) -> String {
        let named = || {
            attributes
                .at(own::OPERATION)
                .to_text()
                .trim()
                .to_lowercase()
        };
        let own = self.create.as_ref().or(self.modify.as_ref());
        own.cloned().unwrap_or_else(named)
    }

    /// That operation, if it may erase data on any service that it could run on.
    pub fn erasing_run(&self, attributes: &Object) -> Option<String> {
        let operation = self.operation_in(attributes);
        let mut risks = self.runs_on.iter().map(|it| Risk::of(&operation, it));
        risks.any(|it| it == Risk::MayErase).then_some(operation)
    }

    /// Whether it can be suspended and resumed.
    pub fn can_suspend(&self) -> bool {
        self.schema.attribute(own::SUSPENDED).is_some()
    }

    /// Whether the platform makes its credentials, so that it can get new ones.
    pub fn can_rotate(&self) -> bool {
        self.schema.attribute(own::ROTATION).is_some()
    }

    /// Whether `field` is a part of its identity.
    pub fn is_name(&self, field: &Field) -> bool {
        self.identity.iter().any(|part| part.code == field.code)
    }

    /// Those of `values` that are its identity.
    pub fn name_parts(&self, values: &Params) -> Params {
        self.fields.only(values, |slot| self.is_name(slot.top()))
    }

    /// `values` as a create looks for them: unset, a variant such as a record's type is the default one.
    pub fn with_default_variant(&self, values: &Params) -> Params {
        self.fields
            .params(|field| match (values.get(field), &field.create) {
                (Value::Null, Some(rules)) if field.follows(Convention::Variant) => {
                    rules.default.clone().into()
                }
                (value, _) => value.clone(),
            })
    }

    /// A sub-resource's name: its identity, joined by `/`, if every part is known.
    pub fn name_in(&self, values: &Params) -> Option<String> {
        self.joined_identity(values).filter(|name| !name.is_empty())
    }

    fn joined_identity(&self, values: &Params) -> Option<String> {
        let parts = self.identity.iter().map(|field| {
            let value = values.get(field);
            (value.is_known() && !value.is_blank()).then(|| value.scalars().join(","))
        });
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// Each known reference of a resource, its parent included: the service, the text and the attribute.
    pub fn references(
        &self,
        attributes: &Object,
        values: &Params,
    ) -> Vec<(ServiceId, String, Path)> {
        let mut all = self.fields.references(values);
        if let Some((attribute, service)) = self.parent()
            && let Some(text) = attributes.at(attribute).as_str()
        {
            all.push((service, text.to_owned(), attribute.into()));
        }
        all
    }

    /// The resource as a message names it.
    pub fn label(&self, attributes: &Object, values: &Params) -> String {
        if let Some(name) = self.name_in(values) {
            return format!("{} {name:?}", self.name);
        }
        let written = attributes.at(&self.anchor.attribute).as_str();
        match written.or(attributes.at(ID).as_str()) {
            Some(name) if self.role == Role::Instance => format!("{} {name:?}", self.name),
            Some(anchor) => format!("{} on {anchor:?}", self.name),
            None => self.name.clone(),
        }
    }

    /// Its type and its name as they are written, in lower case. `None` while a part is unknown.
    pub fn written_name(&self, attributes: &Object, values: &Params) -> Option<String> {
        if !self.has_name() {
            return None;
        }
        let anchor = attributes.at(&self.anchor.attribute).as_str()?;
        let own = self.joined_identity(values)?;
        Some(format!("{} {anchor}/{own}", self.name).to_lowercase())
    }

    /// Whether `state` was left by a create that failed or was interrupted.
    pub fn is_unfinished(state: &Object) -> bool {
        state.at(UNFINISHED).is_true() || !state.at(PENDING).is_null()
    }

    /// Whether `state` is unfinished, and has not been seen to come up since.
    pub fn needs_create(state: &Object) -> bool {
        let status = state.at(STATUS).to_text().to_lowercase();
        Self::is_unfinished(state) && status != "running" && !is_suspended(&status)
    }

    /// Whether two sets of attributes give the same name. `None` if `next` does not tell yet.
    ///
    /// A part that `next` leaves out gets a default, which may be the one that `prior` got.
    pub fn has_same_name(&self, prior: &Object, next: &Object) -> Option<bool> {
        let [was, is] = [prior, next].map(|it| it.at(&self.anchor.attribute));
        let [before, after] = [prior, next].map(|it| self.fields.values(it));
        let is_known = |part: &Field| after.get(part).is_known();
        if !is.is_known() || !self.identity.iter().all(is_known) {
            return None;
        }
        let same_anchor =
            was.is_null() || was.to_text().to_lowercase() == is.to_text().to_lowercase();
        let is_same = |part: &Field| part.matches(after.get(part), before.get(part));
        Some(same_anchor && self.identity.iter().all(is_same))
    }

    /// A configuration with each secret unknown, so that a host may carry it from plan to apply.
    pub fn without_secrets(&self, config: &Object) -> Object {
        let mut safe = config.clone();
        safe.retain(|_, value| !value.is_null());
        for (name, value) in &mut safe {
            if self.schema.attribute(name).is_some_and(|it| it.sensitive) {
                *value = Value::Unknown;
            }
        }
        for slot in self.fields.slots() {
            if slot.field.has_secret() && !slot.get(&safe).is_null() {
                slot.set(&mut safe, Value::Unknown);
            }
        }
        // A flag that is left out is off, which counts against one that is stored.
        for flag in self.schema.attributes.iter().filter(|it| it.is_own_input()) {
            if !flag.default.is_null() {
                let default = flag.default.clone();
                safe.entry(flag.name.clone()).or_insert(default);
            }
        }
        safe
    }

    /// Whether the services overlay says that it lies in other instances or needs them.
    pub fn depends_on_instances(&self) -> bool {
        let rules = &self.rules;
        rules.links().count() + rules.requires.len() + rules.holds.len() > 0
    }

    /// The attributes of a state that bear on its destroy: the flags, the name, what it depends on
    /// and what an undo sets back. It has no secret.
    pub fn summary(&self, attributes: &Object) -> Object {
        let mut summary = self.schema.complete(attributes);
        summary.retain(|name, _| {
            let own = self.schema.attribute(name);
            own.is_some_and(|it| it.is_own_input() && !it.sensitive)
                || [ID, NAME, STATUS, LISTED, UNFINISHED, PENDING, CREATE_JOB]
                    .contains(&name.as_str())
                || (name == STATE_PARAMS && self.depends_on_instances())
        });
        let bears = |slot: &Slot<'_>| {
            let refers = matches!(slot.field.kind, Kind::Reference(_));
            let is_undone = self.teardown == Teardown::Undo;
            (refers || is_undone || self.is_name(slot.top())) && !slot.field.has_secret()
        };
        for slot in self.fields.slots().filter(bears) {
            slot.set(&mut summary, slot.get(attributes).clone());
        }
        summary.retain(|_, value| *value != Value::Null);
        summary
    }
}
