//! A call of the API, and what its query asks for.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::model::params::Params;
use crate::platform::Refusal;

/// A call, whatever its URL style.
pub struct Call {
    pub method: String,
    /// The path's segments, decoded.
    pub segments: Vec<String>,
    pub query: BTreeMap<String, String>,
    pub body: String,
}

impl Call {
    pub fn route(&self) -> (&str, Vec<&str>) {
        (
            &self.method,
            self.segments.iter().map(String::as_str).collect(),
        )
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_str(&self.body)
            .map_err(|cause| Refusal::new(400, format!("Invalid body: {cause}")))
    }

    pub(super) fn item(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<u32>, Refusal> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| Refusal::new(400, format!("Invalid format integer {name}:")))
        };
        self.item(name).map(parse).transpose()
    }

    pub(super) fn wants(&self, field: &str) -> bool {
        self.item("fields").is_none_or(|fields| {
            fields
                .split(',')
                .any(|asked| asked.trim().eq_ignore_ascii_case(field))
        })
    }

    /// The members of `object` that `fields` asks for.
    pub(super) fn pick(&self, object: Value) -> Params {
        let Value::Object(mut members) = object else {
            return Params::new();
        };
        members.retain(|field, _| self.wants(field));
        members
    }
}
