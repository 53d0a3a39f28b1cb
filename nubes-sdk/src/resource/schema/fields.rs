//! The platform parameters of a resource type, and the way between them and its attributes.

use super::attribute::{Attribute, AttributeType, Presence};
use super::params::{Params, Slot, write_only_names};
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::operation::live_value;
use crate::value::{Field, Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Error, Path, ServiceId};

/// Names that a frontend's language keeps for itself.
const KEYWORDS: [&str; 7] = [
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "provider",
    "provisioner",
];

/// The platform parameters of a resource type.
#[derive(Debug, Clone, Default)]
pub struct Fields {
    fields: Vec<Field>,
}

impl Fields {
    /// The parameters `fields`. One whose name is a keyword or among `own` gets the prefix `param_`.
    pub fn new(mut fields: Vec<Field>, own: &[Attribute]) -> Self {
        for field in &mut fields {
            let name = field.attribute.as_str();
            if Self::is_keyword(name) || own.iter().any(|attribute| attribute.name == name) {
                field.attribute = format!("param_{name}");
            }
        }
        Self { fields }
    }

    /// Whether a frontend's language keeps `name` for itself.
    pub fn is_keyword(name: &str) -> bool {
        KEYWORDS.contains(&name)
    }

    /// The top-level fields.
    pub fn all(&self) -> &[Field] {
        &self.fields
    }

    /// Each place that holds one value: a top-level attribute, or a member of a nested one.
    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.fields.iter().flat_map(|field| {
            let members = if field.is_nested() {
                field.members()
            } else {
                &[]
            };
            let members = members.iter().map(move |member| Slot {
                parent: Some(field),
                field: member,
            });
            members.chain((!field.is_nested()).then_some(Slot {
                parent: None,
                field,
            }))
        })
    }

    /// An attribute for each field, and a write-only pair for each secret one.
    pub fn attributes(&self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        for field in &self.fields {
            let mut plain = attribute(field);
            // A reference that is imported, or read from a foreign state, may be missing.
            if matches!(field.kind, Kind::Reference(_)) {
                plain.presence = Presence::OptionalComputed;
            }
            let pair = write_only_names(field).map(|(value, version)| {
                let name = &field.attribute;
                let never_stored = format!("`{name}`, sent but never stored. Needs `{version}`.");
                let counter = format!("Change this number to send `{value}` again.");
                [
                    Attribute {
                        name: value,
                        description: never_stored,
                        presence: Presence::Optional,
                        write_only: true,
                        ..plain.clone()
                    },
                    Attribute::new(
                        &version,
                        AttributeType::Integer,
                        Presence::Optional,
                        &counter,
                    ),
                ]
            });
            attributes.push(plain);
            attributes.extend(pair.into_iter().flatten());
        }
        attributes
    }

    /// Checks the parameters in `config` offline.
    pub fn check(&self, config: &Object) -> Vec<Error> {
        let mut errors = Vec::new();
        for field in &self.fields {
            let plain = config.at(&field.attribute);
            errors.extend(field.check(plain, &Place::of(field)));
            let Some((name, version)) = write_only_names(field) else {
                continue;
            };
            let value = config.at(&name);
            let place = Place::at(name.as_str().into(), field);
            errors.extend(field.check(value, &place));
            let is_set = |value: &Value| !matches!(value, Value::Null | Value::Unknown);
            if is_set(value) && is_set(plain) {
                errors.push(place.error(format!("and {} cannot both be set", field.attribute)));
            }
            let pair = [value, config.at(&version)];
            if pair.iter().any(|one| is_set(one)) && pair.iter().any(|one| one.is_null()) {
                errors.push(place.error(format!("and {version} must be set together")));
            }
        }
        errors
    }

    /// The parameters that `attributes` set.
    pub fn values(&self, attributes: &Object) -> Params {
        self.params(|field| {
            let write_only = write_only_names(field).map(|(name, _)| attributes.at(&name));
            let given = write_only.filter(|value| !value.is_null());
            field.normalize(given.unwrap_or_else(|| attributes.at(&field.attribute)))
        })
    }

    /// An instance's live parameters.
    pub fn live(&self, instance: &Instance) -> Params {
        self.params(|field| live_value(field, instance))
    }

    /// The parameters in an object that is keyed by code, in any letter case.
    pub fn by_code(&self, values: &Value) -> Params {
        let values = values.as_object().into_iter().flatten();
        let known = values.filter_map(|(code, value)| {
            let field = Field::find(&self.fields, code)?;
            Some((field, field.normalize(value)))
        });
        known.collect()
    }

    /// The parameters with `value` for each field.
    pub fn params(&self, value: impl Fn(&Field) -> Value) -> Params {
        self.fields.iter().map(|it| (it, value(it))).collect()
    }

    /// The part of `values` that sits in the slots that `keep` picks.
    pub fn only(&self, values: &Params, keep: impl Fn(Slot<'_>) -> bool) -> Params {
        let mut kept = Params::default();
        for slot in self.slots() {
            if !values.at(slot).is_null() && keep(slot) {
                kept.put(slot, values.at(slot).clone());
            }
        }
        kept
    }

    /// The attributes that have a value among `values`.
    pub fn paths(&self, values: &Params) -> Vec<Path> {
        let given = self.slots().filter(|slot| !values.at(*slot).is_null());
        given.map(|slot| slot.place().path).collect()
    }

    /// The variant, such as a record's type, in `newer` or else in `older`.
    pub fn variant(&self, older: &Params, newer: &Params) -> Params {
        let of = |values| self.only(values, |it| it.field.follows(Convention::Variant));
        of(older).overlaid(&of(newer))
    }

    /// The part of `values` that the creating operation takes. An empty object asks for defaults.
    pub fn for_create(&self, values: &Params) -> Params {
        let taken = self.only(values, |slot| slot.field.create.is_some());
        self.params(|field| match taken.get(field) {
            Value::Null if field.is_nested() && field.create.is_some() => {
                let is_named = !values.get(field).is_null();
                is_named.then(|| Value::Object(Object::new())).into()
            }
            value => value.clone(),
        })
    }

    /// Each known reference in `values`: its service, its text and its attribute.
    pub fn references(&self, values: &Params) -> Vec<(ServiceId, String, Path)> {
        let mut found = Vec::new();
        for field in &self.fields {
            let mut visit = |part: &Field, value: &Value, place: &Place| {
                if let (Kind::Reference(Some(service)), Value::String(text)) = (&part.kind, value)
                    && !text.trim().is_empty()
                {
                    found.push((*service, text.clone(), place.path.clone()));
                }
            };
            field.walk(values.get(field), &Place::of(field), &mut visit);
        }
        found
    }

    /// Plans each slot that `config` leaves out as unknown: the platform will choose its value.
    pub fn leave_to_platform(&self, config: &Object, planned: &mut Object) {
        for slot in self.slots().filter(|slot| slot.get(config).is_null()) {
            let stays_null = !slot.version(config).is_null() || slot.is_shared_list();
            slot.set(
                planned,
                if stays_null {
                    Value::Null
                } else {
                    Value::Unknown
                },
            );
        }
    }

    /// Copies the parameters, and the versions of write-only ones, from one state to another.
    pub fn copy(&self, from: &Object, to: &mut Object) {
        for field in &self.fields {
            let version = write_only_names(field).map(|(_, version)| version);
            for name in version.iter().chain([&field.attribute]) {
                to.insert(name.clone(), from.at(name).clone());
            }
        }
    }
}

fn attribute(field: &Field) -> Attribute {
    let ty = match &field.kind {
        _ if field.json => AttributeType::Json,
        Kind::Object(members) => AttributeType::Object(members.iter().map(attribute).collect()),
        Kind::Integer => AttributeType::Integer,
        Kind::Boolean => AttributeType::Boolean,
        _ => AttributeType::String,
    };
    let presence = if is_required(field) {
        Presence::Required
    } else {
        Presence::OptionalComputed
    };
    Attribute {
        sensitive: if field.is_nested() {
            field.secret
        } else {
            field.has_secret()
        },
        field: Some(field.clone()),
        ..Attribute::new(&field.attribute, ty, presence, &field.description)
    }
}

/// What the schema itself demands. Other needed values are demanded when a create is planned:
/// a generated configuration has no secrets, and the Go provider takes placeholders for defaults.
fn is_required(field: &Field) -> bool {
    field.is_needed(OperationKind::Create)
        && field
            .create
            .as_ref()
            .is_some_and(|rules| !rules.declares_default)
        && if field.is_nested() {
            field.members().iter().any(is_required)
        } else {
            !field.has_secret()
        }
}
