//! Between the members of a generated struct and the values that it holds.

use std::collections::BTreeMap;
use std::fmt;

use crate::value::{MASK, Object, Value};

/// What a getter gives. A value that does not fit reads as unset.
pub trait Read<'a>: Sized {
    fn read(value: &'a Value) -> Option<Self>;
}

impl<'a> Read<'a> for &'a str {
    fn read(value: &'a Value) -> Option<Self> {
        value.as_str()
    }
}

impl Read<'_> for String {
    fn read(value: &Value) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl Read<'_> for i64 {
    fn read(value: &Value) -> Option<Self> {
        value.as_i64()
    }
}

impl Read<'_> for bool {
    fn read(value: &Value) -> Option<Self> {
        matches!(value, Value::Bool(_)).then(|| value.is_true())
    }
}

/// A JSON attribute is stored as it was written: natively, or as text.
impl Read<'_> for Value {
    fn read(value: &Value) -> Option<Self> {
        let parsed = value
            .as_str()
            .map(serde_json::from_str::<serde_json::Value>);
        match parsed {
            Some(Ok(json)) if json.is_array() || json.is_object() => Some(json.into()),
            _ => (!value.is_null()).then(|| value.clone()),
        }
    }
}

impl<T: for<'a> Read<'a>> Read<'_> for Vec<T> {
    fn read(value: &Value) -> Option<Self> {
        Value::read(value)?.as_list()?.iter().map(T::read).collect()
    }
}

impl Read<'_> for BTreeMap<String, String> {
    fn read(value: &Value) -> Option<Self> {
        let members = value.as_object()?.iter();
        Some(
            members
                .map(|(key, it)| (key.clone(), it.to_text()))
                .collect(),
        )
    }
}

pub fn members(value: &Value) -> Option<Object> {
    match Value::read(value)? {
        Value::Object(members) => Some(members),
        _ => None,
    }
}

pub fn put(values: &mut Object, key: &str, value: Value) {
    values.insert(key.to_owned(), value);
}

/// The `Debug` of every generated struct.
pub fn show(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    values: &Object,
    secrets: &[&str],
) -> fmt::Result {
    let mut shown = f.debug_struct(name);
    for (key, value) in values.iter().filter(|(_, value)| !value.is_null()) {
        if secrets.contains(&key.as_str()) {
            shown.field(key, &MASK);
        } else {
            shown.field(
                key,
                &format_args!("{}", value.mask_url_credentials().to_json()),
            );
        }
    }
    shown.finish()
}
