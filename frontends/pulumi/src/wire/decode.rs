//! From Pulumi's properties.

use std::collections::BTreeMap;

use nubes_sdk::unstable::resource::{Attribute, AttributeType, PRIVATE, Schema};
use nubes_sdk::unstable::value::{Object, Place, Value, check_size};
use nubes_sdk::{Error, Path, Result};
use prost_types::value::Kind;
use prost_types::{Struct, Value as Property};

use super::{ID, ROUNDED_FROM, SECRET, SIGNATURE, STORED_ID, STORED_NOTES, Secrets, UNKNOWN};
use crate::names;

/// Inputs or a state, by attribute name.
#[derive(Default)]
pub struct Properties {
    /// The values, with no secret wrapped.
    pub values: Object,
    /// Which of them were.
    pub secrets: Secrets,
    faults: Vec<Error>,
}

impl Properties {
    /// What a program sets, which must all be of the schema.
    pub fn inputs(schema: &Schema, properties: Option<&Struct>) -> Result<Self> {
        let mut inputs = Self::decode(schema, properties);
        Error::all(std::mem::take(&mut inputs.faults))?;
        Ok(inputs)
    }

    /// What was stored. The catalog may have dropped a property since, so strays are passed over.
    pub fn stored(schema: &Schema, properties: Option<&Struct>) -> Self {
        let mut stored = Self::decode(schema, properties);
        let text = |name| match properties?.fields.get(name)?.kind.as_ref()? {
            Kind::StringValue(text) => Some(text.as_str()),
            _ => None,
        };
        let notes = text(STORED_NOTES).and_then(|it| it.parse::<serde_json::Value>().ok());
        stored
            .values
            .extend(text(STORED_ID).map(|id| (ID.to_owned(), id.into())));
        stored
            .values
            .extend(notes.map(|it| (PRIVATE.to_owned(), it.into())));
        stored
    }

    fn decode(schema: &Schema, properties: Option<&Struct>) -> Self {
        let mut this = Self::default();
        if let Some(properties) = properties {
            this.values = this.members(schema.stored(), properties, &Path::default());
        }
        this
    }

    fn members<'a>(
        &mut self,
        attributes: impl Iterator<Item = &'a Attribute>,
        properties: &Struct,
        parent: &Path,
    ) -> Object {
        let named = attributes.map(|attribute| (names::property(&attribute.name), attribute));
        let attributes = BTreeMap::from_iter(named);
        let mut values = Object::new();
        for (key, property) in &properties.fields {
            if let Some(attribute) = attributes.get(key) {
                let path = parent.join(&attribute.name);
                let value = self.attribute(attribute, property, &path);
                if parent.is_empty() {
                    self.faults
                        .extend(check_size(&value, &Place::from(path)).err());
                }
                values.extend((!value.is_null()).then(|| (attribute.name.clone(), value)));
            } else if !key.starts_with("__") {
                let message = format!("there is no property {key:?}");
                self.faults.push(Error::invalid(parent, message));
            }
        }
        values
    }

    fn attribute(&mut self, attribute: &Attribute, property: &Property, path: &Path) -> Value {
        match (&attribute.ty, self.unwrap(property, path)) {
            (AttributeType::Object(members), Some(Kind::StructValue(given))) => {
                Value::Object(self.members(members.iter(), given, path))
            }
            _ => self.free(property, path),
        }
    }

    /// A value that the schema does not look into. A secret in any part makes all of it one.
    fn free(&mut self, property: &Property, path: &Path) -> Value {
        match self.unwrap(property, path) {
            None | Some(Kind::NullValue(_)) => Value::Null,
            Some(Kind::BoolValue(flag)) => (*flag).into(),
            Some(Kind::StringValue(text)) if UNKNOWN.contains(&text.as_str()) => Value::Unknown,
            Some(Kind::StringValue(text)) => text.as_str().into(),
            Some(Kind::NumberValue(number)) => self.number(*number, path),
            Some(Kind::ListValue(list)) => {
                Value::List(list.values.iter().map(|it| self.free(it, path)).collect())
            }
            Some(Kind::StructValue(special)) if special.fields.contains_key(SIGNATURE) => {
                self.refuse(path, "an asset, an archive or a resource")
            }
            Some(Kind::StructValue(object)) => {
                let members = object.fields.iter();
                let members = members.map(|(key, it)| (key.clone(), self.free(it, path)));
                Value::Object(members.collect())
            }
        }
    }

    fn number(&mut self, float: f64, path: &Path) -> Value {
        let Some(number) = serde_json::Number::from_f64(float) else {
            return self.refuse(path, "a number that is not finite");
        };
        if float.abs() >= ROUNDED_FROM {
            // The value is kept, since a state that holds one must still open.
            let what = "a number of 16 digits or more, which Pulumi rounds. Write it in quotes, or \
                        the whole value as JSON text";
            self.refuse(path, what);
        } else if float.fract() == 0.0 {
            return (float as i64).into();
        }
        Value::Number(number)
    }

    fn unwrap<'a>(&mut self, property: &'a Property, path: &Path) -> Option<&'a Kind> {
        let kind = property.kind.as_ref()?;
        if let Kind::StructValue(object) = kind
            && object.fields.get(SIGNATURE) == Some(&SECRET.into())
        {
            self.secrets.mark(path.clone());
            return self.unwrap(object.fields.get("value")?, path);
        }
        Some(kind)
    }

    fn refuse(&mut self, path: &Path, what: &str) -> Value {
        let message = format!("{path} cannot hold {what}");
        self.faults.push(Error::invalid(path, message));
        Value::Null
    }
}
