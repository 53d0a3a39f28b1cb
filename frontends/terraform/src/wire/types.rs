//! Terraform's types, and the JSON in which they travel.

use std::collections::BTreeMap;

use nubes_sdk::unstable::resource::AttributeType;
use nubes_sdk::unstable::value::Value;
use serde_json::{Value as Json, json};

/// A Terraform type.
#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    String,
    Number,
    Bool,
    /// Any type: the value names its own.
    Dynamic,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    Object(BTreeMap<String, Type>),
}

impl Type {
    /// The type that HCL gives to `value` written as a literal.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null | Value::Unknown => Self::Dynamic,
            Value::Bool(_) => Self::Bool,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::List(items) => Self::Tuple(items.iter().map(Self::of).collect()),
            Value::Object(members) => Self::Object(
                members
                    .iter()
                    .map(|(name, member)| (name.clone(), Self::of(member)))
                    .collect(),
            ),
        }
    }

    /// The type of the member `name` of a map or an object.
    pub fn member(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Map(member) => Some(member),
            Self::Object(members) => members.get(name),
            _ => None,
        }
    }

    /// Reads a type. serde_json's limit on nesting bounds the recursion.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        Self::from_json(&serde_json::from_slice(bytes).ok()?)
    }

    /// Writes the type.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_json().to_string().into_bytes()
    }

    fn from_json(json: &Json) -> Option<Self> {
        if let Some(name) = json.as_str() {
            return match name {
                "string" => Some(Self::String),
                "number" => Some(Self::Number),
                "bool" => Some(Self::Bool),
                "dynamic" => Some(Self::Dynamic),
                _ => None,
            };
        }
        let inner = json.get(1)?;
        Some(match json.get(0)?.as_str()? {
            "list" => Self::List(Self::from_json(inner)?.into()),
            "set" => Self::Set(Self::from_json(inner)?.into()),
            "map" => Self::Map(Self::from_json(inner)?.into()),
            "tuple" => Self::Tuple(
                inner
                    .as_array()?
                    .iter()
                    .map(Self::from_json)
                    .collect::<Option<_>>()?,
            ),
            "object" => Self::Object(
                (inner.as_object()?.iter())
                    .map(|(name, member)| Some((name.clone(), Self::from_json(member)?)))
                    .collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    }

    fn to_json(&self) -> Json {
        let (kind, inner) = match self {
            Self::String => return json!("string"),
            Self::Number => return json!("number"),
            Self::Bool => return json!("bool"),
            Self::Dynamic => return json!("dynamic"),
            Self::List(item) => ("list", item.to_json()),
            Self::Set(item) => ("set", item.to_json()),
            Self::Map(member) => ("map", member.to_json()),
            Self::Tuple(items) => ("tuple", items.iter().map(Self::to_json).collect()),
            Self::Object(members) => (
                "object",
                members
                    .iter()
                    .map(|(name, ty)| (name.clone(), ty.to_json()))
                    .collect(),
            ),
        };
        Json::Array(vec![kind.into(), inner])
    }
}

impl From<&AttributeType> for Type {
    fn from(ty: &AttributeType) -> Self {
        match ty {
            AttributeType::String => Self::String,
            AttributeType::Integer => Self::Number,
            AttributeType::Boolean => Self::Bool,
            AttributeType::StringList => Self::List(Self::String.into()),
            AttributeType::StringMap => Self::Map(Self::String.into()),
            AttributeType::Json => Self::Dynamic,
            AttributeType::Object(members) => Self::Object(
                members
                    .iter()
                    .map(|member| (member.name.clone(), (&member.ty).into()))
                    .collect(),
            ),
        }
    }
}
