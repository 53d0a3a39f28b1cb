//! Between a value's normal form, its attribute and the wire.

use super::number::Decimal;
use super::{Field, Kind, Lookup, Object, Value};
use crate::InstanceUid;

/// The byte order mark that some editors put first in a file. It is no part of the text.
const BOM: char = '\u{feff}';

impl Value {
    /// Whether this is null, or empty text, or an empty list or object.
    #[doc(hidden)]
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Null => true,
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Object(members) => members.is_empty(),
            _ => false,
        }
    }

    /// The items of a list in normal form, which may be text with commas.
    #[doc(hidden)]
    pub fn items(&self) -> Vec<Self> {
        match self {
            Self::List(items) => items.clone(),
            blank if blank.is_blank() => Vec::new(),
            Self::String(text) => text.split(',').map(|item| item.trim().into()).collect(),
            single => vec![single.clone()],
        }
    }

    /// Parses JSON text, which may begin with the byte order mark of the file that it came from.
    pub(crate) fn parse(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str::<serde_json::Value>(text.trim_start_matches(BOM)).map(Self::from)
    }
}

impl Field {
    /// The normal form of an attribute or a live value. What does not fit the type stays as it is.
    pub fn normalize(&self, value: &Value) -> Value {
        let blank = value.as_str().is_some_and(|text| text.trim().is_empty());
        match (&self.kind, value) {
            (Kind::Text, Value::String(text)) => text.trim_start_matches(BOM).into(),
            (_, Value::Null | Value::Unknown) | (Kind::Text, _) => value.clone(),
            (Kind::Reference(_), _) => {
                let text = value.to_text();
                InstanceUid::parse(&text).map_or(text, String::from).into()
            }
            (Kind::Map, _) if blank => Value::Object(Object::new()),
            (Kind::Array | Kind::Entries(_), _) if blank => Value::List(Vec::new()),
            _ if blank => Value::Null,
            (Kind::Integer, _) => integer(value).map_or_else(|| value.clone(), Value::from),
            (Kind::Boolean, _) => boolean(value).map_or_else(|| value.clone(), Value::from),
            (Kind::Array, Value::String(text)) if !text.contains('[') => value.clone(),
            (_, Value::String(text)) => {
                Value::parse(text).map_or_else(|_| value.clone(), |json| self.structure(&json))
            }
            _ => self.structure(value),
        }
    }

    fn structure(&self, value: &Value) -> Value {
        match (&self.kind, value) {
            (Kind::Object(_), _) => self.normalize_members(value),
            (Kind::Entries(_), Value::List(entries)) => Value::List(
                entries
                    .iter()
                    .map(|entry| self.normalize_members(entry))
                    .filter(|entry| !entry.is_blank())
                    .collect(),
            ),
            _ => value.clone(),
        }
    }

    fn normalize_members(&self, value: &Value) -> Value {
        let Some(given) = value.as_object() else {
            return value.clone();
        };
        let members = given.iter().map(|(key, value)| match self.member(key) {
            Some(member) => (member.code.clone(), member.normalize(value)),
            None => (key.clone(), value.clone()),
        });
        Value::Object(members.filter(|(_, value)| !value.is_null()).collect())
    }

    /// The member that `key` names: by code or, in a nested attribute, by attribute name.
    pub(super) fn member(&self, key: &str) -> Option<&Self> {
        let by_attribute = || self.members().iter().find(|member| member.attribute == key);
        Self::find(self.members(), key).or_else(|| by_attribute().filter(|_| self.is_nested()))
    }

    /// The attribute for a value in normal form. Blank text, and what does not fit, is null.
    pub fn to_attribute(&self, value: &Value) -> Value {
        match (&self.kind, value) {
            (Kind::Object(members), _) if !self.json => Value::Object(
                members
                    .iter()
                    .map(|member| {
                        (
                            member.attribute.clone(),
                            member.to_attribute(value.at(&member.code)),
                        )
                    })
                    .collect(),
            ),
            (_, Value::Null | Value::Unknown)
            | (Kind::Integer, Value::Number(_))
            | (Kind::Boolean, Value::Bool(_))
            | (Kind::Array, Value::String(_)) => value.clone(),
            (Kind::Integer | Kind::Boolean, _) => Value::Null,
            (Kind::Text | Kind::Reference(_), _) => {
                Some(value.to_text()).filter(|text| !text.is_empty()).into()
            }
            _ => self.known_members(value).to_json_text().into(),
        }
    }

    /// [`Field::to_attribute`], as a collection if `written` is one and as JSON text if not.
    ///
    /// A host can ignore one key of a value only while the stored value keeps its shape.
    pub fn to_attribute_like(&self, value: &Value, written: &Value) -> Value {
        let is_collection = |it: &Value| matches!(it, Value::List(_) | Value::Object(_));
        match self.json && is_collection(written) && is_collection(value) {
            true => self.known_members(value),
            false => self.to_attribute(value),
        }
    }

    /// Without the keys that the platform added, which a configuration could not hold.
    fn known_members(&self, value: &Value) -> Value {
        match value {
            _ if self.members().is_empty() => value.clone(),
            Value::List(entries) => Value::List(
                entries
                    .iter()
                    .map(|entry| self.known_members(entry))
                    .collect(),
            ),
            Value::Object(members) => {
                let mut members = members.clone();
                members.retain(|key, member| self.member(key).is_some() && !member.is_null());
                Value::Object(members)
            }
            _ => value.clone(),
        }
    }

    /// The text to post for a value in normal form.
    pub fn to_wire(&self, value: &Value) -> String {
        match (&self.kind, self.in_json(value)) {
            (Kind::Json, json) => json.to_json_text(),
            (_, value) => value.to_text(),
        }
    }

    /// The other encoding of a list, for the platform wants JSON in places and commas in others.
    pub fn to_other_wire(&self, value: &Value) -> Option<String> {
        match (&self.kind, value) {
            (Kind::Array, Value::String(_)) => Some(Value::List(value.items()).to_text()),
            (Kind::Array, Value::List(items)) => {
                let items: Vec<String> = items.iter().map(Value::to_text).collect();
                let lossless = !items.is_empty() && !items.iter().any(|item| item.contains(','));
                lossless.then(|| items.join(","))
            }
            _ => None,
        }
    }

    /// With each scalar in the JSON type that the portal sends: in entries, numbers are strings.
    fn in_json(&self, value: &Value) -> Value {
        self.map_leaves(value, &mut |leaf, value| match (&leaf.kind, &self.kind) {
            (Kind::Text, _) | (Kind::Integer, Kind::Entries(_)) => value.to_text().into(),
            _ => value.clone(),
        })
    }
}

fn integer(value: &Value) -> Option<i64> {
    if let Value::Number(number) = value {
        return (number.as_i64()).or_else(|| Decimal::of(number).to_string().parse().ok());
    }
    let text = value.to_text();
    let text = text.trim();
    let whole = match text.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => text,
    };
    whole.parse().ok()
}

fn boolean(value: &Value) -> Option<bool> {
    match value.to_text().trim().to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}
