//! A zone's list of records, which is edited in place since it can be large.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::params::{Params, entries, text_at};
use super::record::Record;
use super::uid::Uid;

/// What a record verb does to a zone's list.
#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub zone: Uid,
    /// The name whose records go, whatever their types.
    pub removed: Option<String>,
    pub added: Vec<Params>,
}

impl Edit {
    /// Changes the list of `zone`, and keeps its [`names`] in step.
    pub fn apply(self, zone: &mut Record, names: &mut HashSet<String>) {
        let list = zone.params.entry("records").or_insert(Value::Null);
        let mut all = match list.take() {
            Value::Array(all) if all != [Value::from(Params::new())] => all,
            _ => Vec::new(),
        };
        if let Some(name) = &self.removed {
            all.retain(|record| !record.as_object().is_some_and(|it| is_named(it, name)));
            names.remove(&name.to_ascii_lowercase());
        }
        names.extend(self.added.iter().map(name_of));
        all.extend(self.added.into_iter().map(Value::from));
        *list = all.into();
    }
}

/// The lower-cased names of a zone's records.
pub fn names(zone: &Record) -> HashSet<String> {
    entries(zone.params.get("records")).map(name_of).collect()
}

pub fn name_of(record: &Params) -> String {
    text_at(record, "recordName").to_ascii_lowercase()
}

pub fn is_named(record: &Params, name: &str) -> bool {
    let own = record.get("recordName").and_then(Value::as_str);
    own.is_some_and(|own| own.eq_ignore_ascii_case(name))
}
