//! What Terraform keeps for us beside a state or a plan, and gives back unread.

use nubes_sdk::unstable::resource::PRIVATE;
use nubes_sdk::unstable::resource::model::{Cause, Limit, Successor};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// The private data of a state or a plan. What another provider wrote there reads as empty.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Private {
    /// The engine's notes on the state.
    #[serde(skip_serializing_if = "Json::is_null")]
    notes: Json,
    /// Whether the refresh has met another entry for the same thing before this one.
    #[serde(rename = "is_twin", skip_serializing_if = "is_default")]
    pub is_duplicate: bool,
    /// Whether its successor is known to have adopted it.
    #[serde(skip_serializing_if = "is_default")]
    pub is_superseded: bool,

    /// In a plan, the entry's name in the ledger.
    #[serde(skip_serializing_if = "is_default")]
    pub entry: String,
    /// In the plan of a destroy or a replacement, the most that the delete may do.
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Limit,
    /// In the plan of a destroy, whether it may be the second half of a replacement.
    #[serde(skip_serializing_if = "is_default")]
    pub is_perhaps_replaced: bool,
    /// In the plan of an update, a summary of the prior state. If Terraform then decides to
    /// replace the resource, it plans a create and passes this along.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prior: Option<Attributes>,
    /// In the plan of a create, its attributes, for the delete half if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub successor: Option<Attributes>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Private {
    pub fn read(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }

    /// The private data that goes with `state`.
    pub fn of(state: Option<&Object>) -> Self {
        let notes = state.map_or(Json::Null, |state| state.at(PRIVATE).to_json());
        Self {
            notes,
            ..Self::default()
        }
    }

    /// `state` with the engine's notes put back.
    pub fn restore(&self, state: Option<&Object>) -> Option<Object> {
        let mut state = state?.clone();
        if !self.notes.is_null() {
            state.insert(PRIVATE.to_owned(), (&self.notes).into());
        }
        Some(state)
    }

    /// Whether another entry holds what this one stands for.
    pub fn is_taken_over(&self) -> bool {
        self.is_duplicate || self.is_superseded
    }

    /// Why the delete that carries out this plan is asked for.
    pub fn cause(&self) -> Cause<'_> {
        match &self.successor {
            Some(Attributes(attributes)) => Cause::Replaced(Successor {
                attributes,
                changed: &[],
                is_created: false,
            }),
            None if self.is_perhaps_replaced => Cause::PerhapsReplaced,
            None => Cause::Removed,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = serde_json::to_vec(self).unwrap_or_default();
        if bytes == b"{}" { Vec::new() } else { bytes }
    }
}

/// Attributes of which some may be unknown. In JSON an object is `{"object": ...}`, and an unknown
/// value is `{}`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub struct Attributes(pub Object);

impl From<Attributes> for Json {
    fn from(attributes: Attributes) -> Self {
        pack(&Value::Object(attributes.0))
    }
}

impl From<Json> for Attributes {
    fn from(json: Json) -> Self {
        Self(unpack(&json).as_object().cloned().unwrap_or_default())
    }
}

fn pack(value: &Value) -> Json {
    match value {
        Value::Unknown => json!({}),
        Value::List(items) => items.iter().map(pack).collect(),
        Value::Object(members) => {
            let members = members.iter().map(|(name, it)| (name.clone(), pack(it)));
            json!({ "object": Json::Object(members.collect()) })
        }
        scalar => scalar.to_json(),
    }
}

fn unpack(json: &Json) -> Value {
    match (json, json["object"].as_object()) {
        (_, Some(members)) => {
            let members = members.iter().map(|(name, it)| (name.clone(), unpack(it)));
            Value::Object(members.collect())
        }
        (Json::Object(_), None) => Value::Unknown,
        (Json::Array(items), _) => Value::List(items.iter().map(unpack).collect()),
        (scalar, _) => scalar.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_value_stays_apart_from_null_and_from_an_empty_object_at_any_depth() {
        let kinds = [
            Value::Unknown,
            Value::Null,
            Value::Object(Object::new()),
            "text".into(),
        ];
        let inner = Object::from([("object".to_owned(), Value::List(kinds.into()))]);
        let attributes = Object::from([("nested".to_owned(), Value::Object(inner))]);
        let private = Private {
            successor: Some(Attributes(attributes.clone())),
            ..Private::default()
        };
        let read = Private::read(&private.to_bytes());
        assert_eq!(read.successor.unwrap().0, attributes);
    }
}
