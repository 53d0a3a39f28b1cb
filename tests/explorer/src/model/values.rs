//! Attributes as JSON, and the few things that are done with them.

use serde_json::Value;

/// Values by attribute name, or by API code.
pub type Values = serde_json::Map<String, Value>;

/// One spelling for `record_ttl`, `recordTtl` and `recordTTL`.
pub fn squash(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The value of `name` in any of its spellings, or null.
pub fn get<'a>(values: &'a Values, name: &str) -> &'a Value {
    let name = squash(name);
    let found = values.iter().find(|(key, _)| squash(key) == name);
    found.map_or(&Value::Null, |(_, value)| value)
}

/// Whether the flag `name` is on.
pub fn is_on(values: &Values, name: &str) -> bool {
    *get(values, name) == true
}

/// A string as it is, nothing for null, and JSON for all else.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The object that `json!` made.
pub fn object(value: Value) -> Values {
    match value {
        Value::Object(values) => values,
        _ => Values::new(),
    }
}

/// A JSON merge patch: objects merge, and null removes a key.
pub fn merge(values: &mut Values, patch: &Values) {
    for (key, new) in patch {
        match (values.get_mut(key), new) {
            (_, Value::Null) => drop(values.remove(key)),
            (Some(Value::Object(old)), Value::Object(new)) => merge(old, new),
            _ => drop(values.insert(key.clone(), new.clone())),
        }
    }
}

/// A copy with each string, at any depth, put through `change`.
pub fn map_strings(values: &Values, change: &mut dyn FnMut(&str) -> Value) -> Values {
    let entries = values.iter();
    Values::from_iter(entries.map(|(key, value)| (key.clone(), map_value(value, change))))
}

fn map_value(value: &Value, change: &mut dyn FnMut(&str) -> Value) -> Value {
    match value {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter().map(|it| map_value(it, change)).collect(),
        Value::Object(members) => map_strings(members, change).into(),
        other => other.clone(),
    }
}

/// The label and the attribute in `@label.attribute`. A bare `@label` means its id.
pub fn reference(text: &str) -> Option<(&str, &str)> {
    let target = text.strip_prefix('@')?;
    Some(target.split_once('.').unwrap_or((target, "id")))
}

/// The labels that `values` refer to.
pub fn references(values: &Values) -> Vec<String> {
    let mut labels = Vec::new();
    map_strings(values, &mut |text| {
        labels.extend(reference(text).map(|(label, _)| label.to_owned()));
        Value::Null
    });
    labels
}

/// The squashed paths, such as `clusterconfiguration.cpu`, at which two sets of values differ.
pub fn differences(before: &Values, after: &Values) -> Vec<String> {
    let mut paths = Vec::new();
    let added = after.keys().filter(|key| !before.contains_key(*key));
    for key in before.keys().chain(added) {
        let name = squash(key);
        match (get(before, key), get(after, key)) {
            (Value::Object(old), Value::Object(new)) => {
                let inner = differences(old, new);
                paths.extend(inner.iter().map(|path| format!("{name}.{path}")));
            }
            (old, new) if !fits(old, new) || !fits(new, old) => paths.push(name),
            _ => {}
        }
    }
    paths
}

/// The squashed path of each leaf. A list is a leaf.
pub fn paths(values: &Values) -> Vec<String> {
    let of = |(key, value): (&String, &Value)| match value {
        Value::Object(members) => {
            let inner = paths(members).into_iter();
            inner.map(|it| format!("{}.{it}", squash(key))).collect()
        }
        _ => vec![squash(key)],
    };
    values.iter().flat_map(of).collect()
}

/// Whether `actual` has all that `wanted` sets. `5` is `"5"`, and a list's order does not count.
pub fn fits(wanted: &Value, actual: &Value) -> bool {
    match (wanted, actual) {
        (Value::Object(wanted), Value::Object(actual)) => {
            (wanted.iter()).all(|(key, value)| fits(value, get(actual, key)))
        }
        (Value::Array(wanted), Value::Array(actual)) => {
            let is_there = |item| actual.iter().any(|other| fits(item, other));
            wanted.len() == actual.len() && wanted.iter().all(is_there)
        }
        _ => text(wanted) == text(actual),
    }
}
