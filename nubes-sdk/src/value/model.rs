//! The value that every frontend converts to and from.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Number, Value as Json};

/// Values by name: a resource's attributes, or the members of a structured value.
pub type Object = BTreeMap<String, Value>;

/// JSON, plus a value that is not known until apply.
///
/// `==` compares spelling. [`Field::matches`](super::Field::matches) compares meaning.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// Not set.
    #[default]
    Null,
    /// Not known yet.
    Unknown,
    /// A boolean.
    Bool(bool),
    /// A number, with all of its digits.
    Number(Number),
    /// Text.
    String(String),
    /// A list, set or tuple.
    List(Vec<Value>),
    /// An object or map.
    Object(Object),
}

static NULL: Value = Value::Null;

/// Looking up a name, where absent and null are the same.
pub trait Lookup {
    /// The value of that name, or null.
    fn at(&self, name: &str) -> &Value;
}

impl Lookup for Object {
    fn at(&self, name: &str) -> &Value {
        self.get(name).unwrap_or(&NULL)
    }
}

impl Lookup for Value {
    fn at(&self, name: &str) -> &Value {
        self.as_object().map_or(&NULL, |members| members.at(name))
    }
}

impl Value {
    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether this is `true`.
    #[doc(hidden)]
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// Whether no part of this is unknown.
    #[doc(hidden)]
    pub fn is_known(&self) -> bool {
        !self.any(&|part| matches!(part, Self::Unknown))
    }

    /// Whether `test` holds for this value or one nested in it.
    #[doc(hidden)]
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items) => items.iter().any(|item| item.any(test)),
                Self::Object(members) => members.values().any(|member| member.any(test)),
                _ => false,
            }
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The number, if this is a whole one.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Number(number) => number.as_i64(),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The members, if this is an object.
    pub fn as_object(&self) -> Option<&Object> {
        match self {
            Self::Object(members) => Some(members),
            _ => None,
        }
    }

    /// As JSON, in which an unknown value is null.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Null | Self::Unknown => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => Json::Number(number.clone()),
            Self::String(text) => Json::String(text.clone()),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Object(members) => members
                .iter()
                .map(|(key, it)| (key, it.to_json()))
                .collect(),
        }
    }

    pub(super) fn to_json_text(&self) -> String {
        serde_json::to_string(self).expect("every key is text")
    }

    /// As the platform writes it in a parameter: text as it is, null as nothing, the rest as JSON.
    pub fn to_text(&self) -> String {
        match self {
            Self::Null | Self::Unknown => String::new(),
            Self::String(text) => text.clone(),
            other => other.to_json_text(),
        }
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => Self::Number(number.clone()),
            Json::String(text) => Self::String(text.clone()),
            Json::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Json::Object(members) => Self::Object(
                members
                    .iter()
                    .map(|(key, member)| (key.clone(), member.into()))
                    .collect(),
            ),
        }
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        Self::from(&json)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
