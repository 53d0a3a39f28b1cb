//! To Pulumi's properties.

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, PRIVATE, Presence, Schema};
use nubes_sdk::unstable::value::{Decimal, Kind as FieldKind, Lookup, Object, Value};
use prost_types::value::Kind;
use prost_types::{ListValue, Struct, Value as Property};

use super::{ID, ROUNDED_FROM, SECRET, SIGNATURE, STORED_ID, STORED_NOTES, Secrets, UNKNOWN};
use crate::names;

/// `values` as they are spelled. What is sensitive, or among `secrets`, is wrapped as a secret.
pub fn encode(schema: &Schema, values: &Object, secrets: &Secrets) -> Struct {
    let echoes = secrets.may_be_echoed(schema);
    let is_secret = |attribute: &Attribute, path: &Path, value: &Value| {
        let is_report = attribute.presence == Presence::Computed
            && match attribute.ty {
                AttributeType::String => attribute.is_typed_output,
                AttributeType::Boolean | AttributeType::Integer => false,
                _ => true,
            };
        attribute.sensitive
            || secrets.is_marked(path)
            || (echoes && is_report)
            || attribute.exposes_credentials(value)
    };
    members(schema.stored(), values, &Path::default(), &is_secret)
}

/// A resource's state, in the types that the package schema promises.
pub fn encode_state(schema: &Schema, state: &Object, secrets: &Secrets) -> Struct {
    let notes = Some(state.at(PRIVATE).to_text()).filter(|it| !it.is_empty());
    let mut state = native(schema, state);
    let id = state.remove(ID);
    let mut properties = encode(schema, &state, secrets);
    if let Some(Value::String(id)) = id {
        properties.fields.insert(STORED_ID.to_owned(), id.into());
    }
    properties
        .fields
        .extend(notes.map(|it| (STORED_NOTES.to_owned(), it.into())));
    properties
}

/// `values` with no nulls and each parameter in its declared type: JSON text becomes a structure.
pub fn native(schema: &Schema, values: &Object) -> Object {
    native_members(schema.stored(), values)
}

fn native_members<'a>(attributes: impl Iterator<Item = &'a Attribute>, values: &Object) -> Object {
    let typed = attributes.filter_map(|attribute| {
        let value = native_value(attribute, values.at(&attribute.name));
        (!value.is_null()).then(|| (attribute.name.clone(), value))
    });
    typed.collect()
}

fn native_value(attribute: &Attribute, value: &Value) -> Value {
    let typed = match (&attribute.ty, value, &attribute.field) {
        (AttributeType::Object(members), Value::Object(values), _) => {
            return Value::Object(native_members(members.iter(), values));
        }
        (_, Value::Null | Value::Unknown, _) => return value.clone(),
        (AttributeType::Json, _, None) => value.clone(),
        (_, _, None) => return value.clone(),
        (_, _, Some(field)) => field.map_leaves(&field.normalize(value), &mut |leaf, part| match (
            &leaf.kind, part,
        ) {
            (FieldKind::Array, Value::String(_)) => Value::List(part.items()),
            (FieldKind::Text, _) if !part.is_null() && part.is_known() => part.to_text().into(),
            _ => part.clone(),
        }),
    };
    // A number that a float would round could never again equal the platform's, so it stays text.
    if typed.is_known() && typed.any(&is_inexact) {
        return typed.to_text().into();
    }
    typed
}

fn is_inexact(value: &Value) -> bool {
    let Value::Number(number) = value else {
        return false;
    };
    let float = number.as_f64().filter(|it| it.abs() < ROUNDED_FROM);
    let rounded = float.and_then(serde_json::Number::from_f64);
    rounded.is_none_or(|rounded| Decimal::of(&rounded) != Decimal::of(number))
}

fn members<'a>(
    attributes: impl Iterator<Item = &'a Attribute>,
    values: &Object,
    parent: &Path,
    is_secret: &dyn Fn(&Attribute, &Path, &Value) -> bool,
) -> Struct {
    let fields = attributes.filter_map(|attribute| {
        let path = parent.join(&attribute.name);
        let mut property = match (&attribute.ty, values.at(&attribute.name)) {
            (_, Value::Null) => return None,
            (AttributeType::Object(inner), Value::Object(values)) => {
                Kind::StructValue(members(inner.iter(), values, &path, is_secret)).into()
            }
            (_, value) => free(value),
        };
        if is_secret(attribute, &path, values.at(&attribute.name)) {
            property = object([(SIGNATURE, SECRET.into()), ("value", property)]);
        }
        Some((names::property(&attribute.name), property))
    });
    Struct {
        fields: fields.collect(),
    }
}

fn free(value: &Value) -> Property {
    match value {
        Value::Null => Kind::NullValue(0).into(),
        Value::Unknown => UNKNOWN[0].into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().into(),
        Value::String(text) => text.as_str().into(),
        Value::List(items) => {
            let values = items.iter().map(free).collect();
            Kind::ListValue(ListValue { values }).into()
        }
        Value::Object(members) => object(members.iter().map(|(key, it)| (key.as_str(), free(it)))),
    }
}

fn object<'a>(members: impl IntoIterator<Item = (&'a str, Property)>) -> Property {
    let fields = members.into_iter().map(|(key, it)| (key.to_owned(), it));
    let fields = fields.collect();
    Kind::StructValue(Struct { fields }).into()
}
