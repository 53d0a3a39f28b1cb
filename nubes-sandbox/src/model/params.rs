//! Values by parameter code, and the ways to read and patch them.

use serde_json::Value;

/// Values by parameter code.
pub type Params = serde_json::Map<String, serde_json::Value>;

/// Every string in `params`, at any depth, with the key nearest to it.
pub fn leaves(params: &Params) -> Vec<(&str, &str)> {
    fn walk<'a>(key: &'a str, value: &'a Value, found: &mut Vec<(&'a str, &'a str)>) {
        match value {
            Value::String(text) => found.push((key, text)),
            Value::Array(items) => items.iter().for_each(|item| walk(key, item, found)),
            Value::Object(members) => members
                .iter()
                .for_each(|(key, member)| walk(key, member, found)),
            _ => {}
        }
    }
    let mut found = Vec::new();
    params
        .iter()
        .for_each(|(key, value)| walk(key, value, &mut found));
    found
}

/// A string as it is, null as nothing, and anything else as JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The text of `params[code]`, empty when it is absent.
pub fn text_at(params: &Params, code: &str) -> String {
    params.get(code).map(text_of).unwrap_or_default()
}

/// A whole number, also when it is kept as text.
pub fn number(value: &Value) -> Option<i64> {
    text_of(value).trim().parse().ok()
}

/// The entries of an array of objects, without the blank `{}`.
pub fn entries(value: Option<&Value>) -> impl Iterator<Item = &Params> {
    let items = value.and_then(Value::as_array).into_iter().flatten();
    items
        .filter_map(Value::as_object)
        .filter(|entry| !entry.is_empty())
}

/// Applies a JSON merge patch: objects merge, null removes, and the rest replaces.
pub fn merge(target: &mut Params, patch: &Params) {
    for (key, change) in patch {
        match (target.get_mut(key), change) {
            (_, Value::Null) => drop(target.remove(key)),
            (Some(Value::Object(inner)), Value::Object(patch)) => merge(inner, patch),
            _ => drop(target.insert(key.clone(), change.clone())),
        }
    }
}
