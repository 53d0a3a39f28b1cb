//! From values to msgpack.
//!
//! This cannot fail. A reply that Terraform cannot read would lose the id of what was just created,
//! so a value of the wrong type is converted where it can be, and null otherwise.

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Attribute, AttributeType};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use rmpv::Value as Packed;
use serde_json::Number;

use super::{Document, Type};
use crate::proto::DynamicValue;

/// Writes every attribute of `object`, with null for the write-only ones.
///
/// A value that one of `sources` holds at the same path is written as the first of them had it.
pub fn encode(
    attributes: &[Attribute],
    object: Option<&Object>,
    sources: &[&Document],
) -> DynamicValue {
    let packed = object.map_or(Packed::Nil, |object| {
        members(attributes, object, &Path::default(), sources)
    });
    let mut msgpack = Vec::new();
    rmpv::encode::write_value(&mut msgpack, &packed).expect("a vector takes every write");
    DynamicValue { msgpack }
}

fn members(
    attributes: &[Attribute],
    object: &Object,
    parent: &Path,
    sources: &[&Document],
) -> Packed {
    let entry = |attribute: &Attribute| {
        let name = attribute.name.as_str();
        (
            name.into(),
            member(attribute, object.at(name), &parent.join(name), sources),
        )
    };
    Packed::Map(attributes.iter().map(entry).collect())
}

fn member(attribute: &Attribute, value: &Value, path: &Path, sources: &[&Document]) -> Packed {
    if attribute.write_only {
        return Packed::Nil;
    }
    if let Some(original) = sources
        .iter()
        .find_map(|source| source.original(path, value))
    {
        return original.clone();
    }
    match (&attribute.ty, value) {
        (AttributeType::Object(inner), Value::Object(object)) => {
            members(inner, object, path, sources)
        }
        (ty, value) => pack(&ty.into(), value),
    }
}

pub(super) fn pack(ty: &Type, value: &Value) -> Packed {
    match (ty, value) {
        (_, Value::Null) => Packed::Nil,
        (_, Value::Unknown) => Packed::Ext(0, vec![0]),
        (Type::Dynamic, _) => {
            let ty = Type::of(value);
            Packed::Array(vec![Packed::Binary(ty.to_bytes()), pack(&ty, value)])
        }
        (Type::String, _) => value.to_text().into(),
        (Type::Bool, Value::Bool(flag)) => (*flag).into(),
        (Type::Bool, Value::String(text)) => text.parse().map_or(Packed::Nil, Packed::Boolean),
        (Type::Number, Value::Number(value)) => number(value),
        (Type::Number, Value::String(text)) => {
            text.trim().parse().map_or(Packed::Nil, |it| number(&it))
        }
        (Type::List(ty) | Type::Set(ty), Value::List(items)) => {
            Packed::Array(items.iter().map(|item| pack(ty, item)).collect())
        }
        (Type::Tuple(types), Value::List(items)) => Packed::Array(
            types
                .iter()
                .zip(items)
                .map(|(ty, item)| pack(ty, item))
                .collect(),
        ),
        (Type::Map(ty), Value::Object(members)) => Packed::Map(
            members
                .iter()
                .map(|(key, member)| (key.as_str().into(), pack(ty, member)))
                .collect(),
        ),
        (Type::Object(types), Value::Object(members)) => Packed::Map(
            (types.iter())
                .map(|(key, ty)| (key.as_str().into(), pack(ty, members.at(key))))
                .collect(),
        ),
        _ => Packed::Nil,
    }
}

/// A fraction or a long number goes as digits, which Terraform reads just as it reads `0.1` in a configuration.
fn number(number: &Number) -> Packed {
    let whole = number
        .as_i64()
        .map(Packed::from)
        .or_else(|| number.as_u64().map(Packed::from));
    whole.unwrap_or_else(|| number.to_string().into())
}
