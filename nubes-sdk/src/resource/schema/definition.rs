//! All that is known of a resource type before anything is read.

use std::sync::Arc;

use super::attribute::{Attribute, Presence, Schema};
use super::fields::Fields;
use super::own::{self, ID, NAME, PENDING, STATUS, UNFINISHED};
use super::params::{Params, Slot};
use crate::contract::conventions::Convention;
use crate::contract::{Manual, OperationSpec, ServiceSpec};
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
    /// The name of the operation that creates it.
    pub create: Option<String>,
    /// The name of the operation that changes it.
    pub modify: Option<String>,
    /// Whether it is sent even if it is live already.
    pub always_modifies: bool,
    /// Whether a destroy can take it away.
    pub can_delete: bool,
    /// Whether taking it away loses nothing that cannot be made again.
    pub is_disposable: bool,
    /// The operations that it can run and that may erase data.
    pub erasing: Vec<String>,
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
    Setting,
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
        let (attribute, service) = (attribute.into(), Some(service.clone()));
        Self { attribute, service }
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
    /// An operation of the anchor's service.
    pub fn operation(&self, name: &str) -> Result<&OperationSpec> {
        let service = self.anchor.service.as_ref();
        service.and_then(|it| it.operation(name)).ok_or_else(|| {
            let cause = format!("{} has no operation {name}", self.name);
            Error::new(ErrorKind::InvalidInput, cause)
        })
    }

    /// What the services overlay says of the anchor's service.
    pub fn manual(&self) -> Option<&Manual> {
        Some(&self.anchor.service.as_ref()?.manual)
    }

    /// The operation that an operation resource with these attributes runs.
    pub fn operation_in(&self, attributes: &Object) -> String {
        let named = || {
            attributes
                .at(own::OPERATION)
                .to_text()
                .trim()
                .to_lowercase()
        };
        self.create.clone().unwrap_or_else(named)
    }

    /// That operation, if it may erase data.
    pub fn erasing_run(&self, attributes: &Object) -> Option<String> {
        Some(self.operation_in(attributes)).filter(|it| self.erasing.contains(it))
    }

    /// Whether it can be suspended and resumed.
    pub fn can_suspend(&self) -> bool {
        self.schema.attribute(own::SUSPENDED).is_some()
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
        let parts = self.identity.iter().map(|field| {
            let value = values.get(field);
            (value.is_known() && !value.is_blank()).then(|| value.scalars().join(","))
        });
        let name = parts.collect::<Option<Vec<_>>>()?.join("/");
        (self.role == Role::SubResource && !name.is_empty()).then_some(name)
    }

    /// Each known reference of a resource, its parent included: the service, the text and the attribute.
    pub fn references(
        &self,
        attributes: &Object,
        values: &Params,
    ) -> Vec<(ServiceId, String, Path)> {
        let (mut all, attribute) = (
            self.fields.references(values),
            self.anchor.attribute.as_str(),
        );
        if let (Some(service), Some(text)) =
            (self.anchor.service_id(), attributes.at(attribute).as_str())
            && self.role != Role::Instance
        {
            all.push((service, text.to_owned(), attribute.into()));
        }
        all
    }

    /// The resource as a message names it.
    pub fn label(&self, attributes: &Object, values: &Params) -> String {
        let anchor = [self.anchor.attribute.as_str(), ID].map(|it| attributes.at(it).as_str());
        match (self.role, self.name_in(values), anchor[0].or(anchor[1])) {
            (Role::SubResource, Some(name), _) => format!("{} {name:?}", self.name),
            (Role::Instance, _, Some(name)) => format!("{} {name:?}", self.name),
            (Role::Setting, _, Some(name)) => format!("{} on {name:?}", self.name),
            _ => self.name.clone(),
        }
    }

    /// Whether `state` was left by a create that failed or was interrupted.
    pub fn is_unfinished(state: &Object) -> bool {
        state.at(UNFINISHED).is_true() || !state.at(PENDING).is_null()
    }

    /// Whether `state` is unfinished, and has not been seen to come up since.
    pub fn needs_create(state: &Object) -> bool {
        let status = state.at(STATUS).to_text().to_lowercase();
        Self::is_unfinished(state) && !matches!(status.as_str(), "running" | "suspended")
    }

    /// Whether two sets of attributes give the same name. `None` if `next` does not tell yet.
    ///
    /// A part that `next` leaves out gets a default, which may be the one that `prior` got.
    pub fn has_same_name(&self, prior: &Object, next: &Object) -> Option<bool> {
        let [was, is] = [prior, next].map(|it| it.at(&self.anchor.attribute));
        let [before, after] = [prior, next].map(|it| self.fields.values(it));
        let same_anchor =
            was.is_null() || was.to_text().to_lowercase() == is.to_text().to_lowercase();
        let mut parts = self.identity.iter();
        (is.is_known() && parts.clone().all(|part| after.get(part).is_known()))
            .then(|| same_anchor && parts.all(|it| it.matches(after.get(it), before.get(it))))
    }

    /// The attributes that bear on a delete: the flags, the name and the references. No secret.
    pub fn outline(&self, attributes: &Object) -> Object {
        let mut outline = self.schema.complete(attributes);
        outline.retain(|name, _| {
            let own = self.schema.attribute(name);
            own.is_some_and(|it| it.is_own_input() && !it.sensitive)
                || [ID, NAME, STATUS, UNFINISHED, PENDING].contains(&name.as_str())
        });
        let bears = |slot: &Slot<'_>| {
            let refers = matches!(slot.field.kind, Kind::Reference(_));
            (refers || self.is_name(slot.top())) && !slot.field.has_secret()
        };
        for slot in self.fields.slots().filter(bears) {
            slot.set(&mut outline, slot.get(attributes).clone());
        }
        outline.retain(|_, value| *value != Value::Null);
        outline
    }
}
