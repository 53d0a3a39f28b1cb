//! A JSON object whose keys come in any letter case and whose scalars may come as text.

use std::str::FromStr;

use serde_json::{Map, Value};

use crate::contract::{Extra, text_of};
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub struct Members<'a>(&'a Map<String, Value>);

impl<'a> Members<'a> {
    pub fn new(value: &'a Value) -> Result<Self> {
        let object = value.as_object().map(Self);
        object.ok_or_else(|| unexpected("the answer has something else where an object belongs"))
    }

    /// The member, null included.
    pub fn member(self, key: &str) -> Option<&'a Value> {
        self.0.get(key).or_else(|| {
            let mut members = self.0.iter();
            members.find_map(|(name, value)| name.eq_ignore_ascii_case(key).then_some(value))
        })
    }

    /// The member, unless it is null.
    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.member(key).filter(|value| !value.is_null())
    }

    /// A member that must be an object.
    pub fn object(self, key: &str) -> Result<Self> {
        self.optional_object(key).ok_or_else(|| missing(key))
    }

    pub fn optional_object(self, key: &str) -> Option<Self> {
        self.get(key)?.as_object().map(Self)
    }

    /// A member that must be an array.
    pub fn list(self, key: &str) -> Result<&'a [Value]> {
        let items = self.get(key).and_then(Value::as_array);
        items.map(Vec::as_slice).ok_or_else(|| missing(key))
    }

    /// The objects in a member that may be an array.
    pub fn objects(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self.list(key).unwrap_or_default().iter();
        items.filter_map(|item| item.as_object().map(Self))
    }

    /// A string as it is, anything else as JSON.
    pub fn text(self, key: &str) -> Option<String> {
        self.get(key).map(text_of)
    }

    /// Text that says something: neither blank nor the word `null`.
    pub fn filled(self, key: &str) -> Option<String> {
        self.text(key)
            .filter(|text| !matches!(text.trim(), "" | "null"))
    }

    /// A number, also as `"7"` or as `7.0`, which is how CFML writes whole numbers.
    pub fn number<T: FromStr>(self, key: &str) -> Option<T> {
        let text = self.text(key)?;
        let text = text.trim();
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }

    pub fn required_number<T: FromStr>(self, key: &str) -> Result<T> {
        self.number(key).ok_or_else(|| missing(key))
    }

    /// A boolean. One that is there but unreadable is an error, since decisions rest on these.
    pub fn flag(self, key: &str) -> Result<Option<bool>> {
        let Some(text) = self.filled(key) else {
            return Ok(None);
        };
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" | "1.0" => Ok(Some(true)),
            "false" | "no" | "0" | "0.0" => Ok(Some(false)),
            _ => Err(missing(key)),
        }
    }

    /// A boolean that only describes, so that anything but a clear yes is a no.
    pub fn is_set(self, key: &str) -> bool {
        matches!(self.flag(key), Ok(Some(true)))
    }

    /// The members that are neither null nor among `known`.
    pub fn rest(self, known: &[&str]) -> Extra {
        let is_known = |key: &str| known.iter().any(|name| name.eq_ignore_ascii_case(key));
        self.0
            .iter()
            .filter(|(key, value)| !value.is_null() && !is_known(key))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }
}

/// Moves out the object at `path`, which may be large; empty if anything else is there.
pub fn take_object(value: &mut Value, path: &[&str]) -> Map<String, Value> {
    let Value::Object(members) = value else {
        return Map::new();
    };
    let Some((key, rest)) = path.split_first() else {
        return std::mem::take(members);
    };
    let named = members
        .iter_mut()
        .filter(|(name, _)| name.eq_ignore_ascii_case(key));
    let member = named.max_by_key(|(name, _)| name == key);
    member.map_or_else(Map::new, |(_, member)| take_object(member, rest))
}

/// The items of an array, or of a string with commas between them, blanks left out.
pub fn items_of(value: &Value) -> Vec<String> {
    let mut items: Vec<String> = match value {
        Value::Array(items) => {
            let items = items.iter().filter(|item| !item.is_null());
            items.map(text_of).collect()
        }
        Value::Null | Value::Object(_) => Vec::new(),
        scalar => {
            let text = text_of(scalar);
            text.split(',').map(|item| item.trim().into()).collect()
        }
    };
    items.retain(|item| !item.trim().is_empty());
    items
}

/// An answer that the API does not give. The cause must not quote the body, which may hold secrets.
pub fn unexpected(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Protocol, cause)
}

pub fn missing(key: &str) -> Error {
    unexpected(format!("the answer has no usable {key:?}"))
}
