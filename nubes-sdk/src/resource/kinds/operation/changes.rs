//! What an operation is given, as a diff against the live values.

use std::collections::BTreeSet;

use crate::resource::model::Change;
use crate::resource::schema::Slot;
use crate::value::{Kind, Lookup, Value};

/// What sending `to` changes in a slot that holds `from`. A map has a line for each key.
pub fn changes_in(slot: Slot<'_>, from: &Value, to: &Value, keeps_other_keys: bool) -> Vec<Change> {
    let field = slot.field;
    if to.is_null() {
        return Vec::new();
    }
    let path = slot.place().path;
    let is_secret = field.has_secret() || slot.top().secret;
    let change = |path: String, from: &Value, to: &Value| {
        Change::new(&path, is_secret, from.clone(), to.clone())
    };

    let is_map = matches!(field.kind, Kind::Map | Kind::Json);
    let (true, Some(old), Some(new)) = (is_map, from.as_object(), to.as_object()) else {
        let differs = from.is_null() || !field.matches(to, from);
        return Vec::from_iter(differs.then(|| change(path.to_string(), from, to)));
    };
    let mut keys = BTreeSet::from_iter(new.keys());
    if !keeps_other_keys {
        keys.extend(old.keys());
    }
    keys.retain(|key| old.at(key) != new.at(key));
    let line = |key: &String| change(format!("{path}.{key}"), old.at(key), new.at(key));
    keys.into_iter().map(line).collect()
}
