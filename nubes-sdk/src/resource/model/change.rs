//! A line of a diff.

use std::fmt;

use crate::value::{MASK, Value};

/// One value that would be set.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The attribute, with a dot before the member of a nested one.
    pub attribute: String,
    /// The value now; null if there is none. A secret is masked.
    pub from: Value,
    /// The value afterwards. A secret is masked.
    pub to: Value,
}

impl Change {
    pub(crate) fn new(attribute: &str, is_secret: bool, from: Value, to: Value) -> Self {
        let shown = |value: Value| match value {
            value if is_secret && !value.is_null() => MASK.into(),
            value => value.mask_url_credentials(),
        };
        Self {
            attribute: attribute.to_owned(),
            from: shown(from),
            to: shown(to),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attribute = &self.attribute;
        let from = self.from.to_json();
        let to = self.to.to_json();
        match (&self.from, &self.to) {
            (Value::Null, _) => write!(f, "+ {attribute} = {to}"),
            (_, Value::Null) => write!(f, "- {attribute} = {from}"),
            _ => write!(f, "~ {attribute}: {from} -> {to}"),
        }
    }
}
