//! What Terraform keeps for us beside a state or a plan, and gives back unread.

use nubes_sdk::unstable::resource::decide::Fate;
use nubes_sdk::unstable::resource::{Intent, OnDestroy, PRIVATE};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// The private data of a state or a plan. What another provider wrote there reads as empty.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Private {
    /// The engine's notes on the state.
    #[serde(skip_serializing_if = "Json::is_null")]
    notes: Json,
    /// Whether the refresh has met another entry for the same thing before this one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_twin: bool,
    /// In a plan, the entry's name in the ledger.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub entry: String,
    /// In the plan of a destroy, the fate that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    /// In the plan of an update, the outline of the prior state. If Terraform then decides to
    /// replace the resource, it plans a create and passes this along.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced: Option<Outline>,
    /// In the plan of a create, its outline, for the delete half if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replacement: Option<Outline>,
}

/// An outline has no null attribute, so null stands for an unknown one.
#[derive(Serialize, Deserialize)]
pub struct Outline(Map<String, Json>);

impl From<&Object> for Outline {
    fn from(outline: &Object) -> Self {
        Self(
            outline
                .iter()
                .map(|(name, it)| (name.clone(), it.to_json()))
                .collect(),
        )
    }
}

impl From<&Outline> for Object {
    fn from(outline: &Outline) -> Self {
        let value = |json: &Json| {
            if json.is_null() {
                Value::Unknown
            } else {
                json.into()
            }
        };
        outline
            .0
            .iter()
            .map(|(name, it)| (name.clone(), value(it)))
            .collect()
    }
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
        let notes = (!self.notes.is_null()).then(|| (PRIVATE.to_owned(), (&self.notes).into()));
        Some(state?.clone().into_iter().chain(notes).collect())
    }

    /// Why the delete that carries out this plan is asked for.
    pub fn intent(&self, mode: OnDestroy) -> Intent {
        match &self.replacement {
            Some(outline) => Intent::Replace(outline.into()),
            None => self.fate.map_or(Intent::Destroy(mode), Intent::Planned),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = serde_json::to_vec(self).unwrap_or_default();
        if bytes == b"{}" { Vec::new() } else { bytes }
    }
}
