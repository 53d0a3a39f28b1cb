//! Platform parameters as attributes: what every kind of resource does with them.

mod plan;
mod slot;
mod state;

use std::collections::HashMap;

pub use plan::{Change, Diff, Effect};
pub use slot::Slot;

use super::{Attribute, AttributeType, Context, Presence};
use crate::value::{Field, Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Error, Path, Result, ServiceId};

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
#[derive(Debug, Clone)]
pub struct Params {
    fields: Vec<Field>,
}

impl Params {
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
    pub fn fields(&self) -> &[Field] {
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
            let (value, place) = (config.at(&name), Place::at(name.as_str().into(), field));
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

    /// What `config` asks for, in normal form, by code. Its secrets are kept out of all messages.
    pub fn wanted(&self, cx: &Context, config: &Object) -> Object {
        let mut wanted = Object::new();
        for field in &self.fields {
            let write_only = write_only_names(field).map(|(name, _)| config.at(&name));
            let given = write_only.filter(|value| !value.is_null());
            let value = field.normalize(given.unwrap_or_else(|| config.at(&field.attribute)));
            cx.watch().secrets.add_from(field, &value);
            if !value.is_null() {
                wanted.insert(field.code.clone(), value);
            }
        }
        wanted
    }

    /// The part of `values` that sits in the slots that `keep` picks.
    pub fn only(&self, values: &Object, keep: impl Fn(Slot<'_>) -> bool) -> Object {
        let mut kept = Object::new();
        for slot in self
            .slots()
            .filter(|slot| keep(*slot) && !slot.of(values).is_null())
        {
            slot.put(&mut kept, slot.of(values).clone());
        }
        kept
    }

    /// The part of `values` that the creating operation takes. An empty object asks for defaults.
    pub fn for_create(&self, values: &Object) -> Object {
        let mut kept = self.only(values, |slot| slot.field.create.is_some());
        for field in self
            .fields
            .iter()
            .filter(|field| field.is_nested() && field.create.is_some())
        {
            if !values.at(&field.code).is_null() {
                kept.entry(field.code.clone())
                    .or_insert_with(|| Value::Object(Object::new()));
            }
        }
        kept
    }

    /// Each known reference in `values`: its service, its text and its attribute.
    pub(super) fn references(&self, values: &Object) -> Vec<(ServiceId, String, Path)> {
        let mut found = Vec::new();
        for field in &self.fields {
            field.walk(
                values.at(&field.code),
                &Place::of(field),
                &mut |part, value, place| {
                    if let (Kind::Reference(Some(service)), Value::String(text)) =
                        (&part.kind, value)
                        && !text.trim().is_empty()
                    {
                        found.push((*service, text.clone(), place.path.clone()));
                    }
                },
            );
        }
        found
    }

    /// `values` with a UUID for each reference by name. A name that matches nothing is an error.
    pub async fn resolve(&self, cx: &Context, values: &Object) -> Result<Object> {
        let mut uids = HashMap::new();
        for (service, text, path) in self.references(values) {
            let uid = cx
                .resolve(service, &text)
                .await
                .map_err(|error| error.at(path))?;
            uids.insert((service, text), Value::from(uid.to_string()));
        }
        let mut resolved = values.clone();
        for field in &self.fields {
            let Some(value) = resolved.get_mut(&field.code) else {
                continue;
            };
            *value = field.map_leaves(value, &mut |leaf, value| match leaf.kind {
                Kind::Reference(Some(service)) => uids
                    .get(&(service, value.to_text()))
                    .unwrap_or(value)
                    .clone(),
                _ => value.clone(),
            });
        }
        Ok(resolved)
    }
}

/// The names of the write-only variant of a top-level secret and of its version.
fn write_only_names(field: &Field) -> Option<(String, String)> {
    let name = &field.attribute;
    (field.has_secret() && !field.is_nested())
        .then(|| (format!("{name}_wo"), format!("{name}_wo_version")))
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
