//! Visiting the parts of a value in normal form.

use super::{Field, Kind, Lookup, Value};
use crate::{Error, Path};

/// Where a part of a value is, for an error's sake.
#[derive(Debug, Clone, Default)]
pub struct Place {
    /// The attribute.
    pub path: Path,
    /// The way on inside a JSON value, such as `[0].port`.
    inner: String,
    secret: bool,
}

impl From<Path> for Place {
    fn from(path: Path) -> Self {
        Self {
            path,
            ..Self::default()
        }
    }
}

impl Place {
    /// The place of a top-level field.
    pub fn of(field: &Field) -> Self {
        Self::at(field.attribute.as_str().into(), field)
    }

    /// The place of a field whose attribute is `path`.
    pub fn at(path: Path, field: &Field) -> Self {
        Self {
            path,
            inner: String::new(),
            secret: field.secret,
        }
    }

    /// The place of a member of `parent`, which is here.
    pub fn member(&self, parent: &Field, member: &Field) -> Self {
        let mut place = self.clone();
        place.secret |= member.secret;
        if parent.is_nested() {
            place.path = self.path.join(&member.attribute);
        } else {
            place.inner = format!("{}.{}", self.inner, member.code);
        }
        place
    }

    pub(crate) fn item(&self, index: usize) -> Self {
        Self {
            inner: format!("{}[{index}]", self.inner),
            ..self.clone()
        }
    }

    pub(super) fn key(&self, key: &str) -> Self {
        Self {
            inner: format!("{}[{key:?}]", self.inner),
            ..self.clone()
        }
    }

    /// An error that reads "NAME PREDICATE".
    pub fn error(&self, predicate: impl AsRef<str>) -> Error {
        Error::invalid(
            &self.path,
            format!("{}{} {}", self.path, self.inner, predicate.as_ref()),
        )
    }

    /// A value that is here, as a message may show it.
    pub fn show(&self, value: &Value) -> String {
        const LONGEST: usize = 80;
        if self.secret {
            return "a secret value".to_owned();
        }
        let text = value.mask_url_credentials().to_json().to_string();
        match text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    }
}

impl Field {
    /// Visits this field and then each member of its value, null ones too.
    pub fn walk(&self, value: &Value, place: &Place, visit: &mut dyn FnMut(&Self, &Value, &Place)) {
        visit(self, value, place);
        let mut members = |value: &Value, place: &Place| {
            for member in self
                .members()
                .iter()
                .filter(|_| value.as_object().is_some())
            {
                member.walk(value.at(&member.code), &place.member(self, member), visit);
            }
        };
        match (&self.kind, value) {
            (Kind::Entries(_), Value::List(entries)) => {
                for (index, entry) in entries.iter().enumerate() {
                    members(entry, &place.item(index));
                }
            }
            _ => members(value, place),
        }
    }

    /// The value with each part that has no members of its own put through `change`.
    pub fn map_leaves(
        &self,
        value: &Value,
        change: &mut dyn FnMut(&Self, &Value) -> Value,
    ) -> Value {
        match value {
            _ if self.members().is_empty() => change(self, value),
            Value::List(entries) => Value::List(
                entries
                    .iter()
                    .map(|entry| self.map_leaves(entry, change))
                    .collect(),
            ),
            Value::Object(members) => {
                let mut members = members.clone();
                for (key, value) in &mut members {
                    if let Some(member) = Self::find(self.members(), key) {
                        *value = member.map_leaves(value, change);
                    }
                }
                Value::Object(members)
            }
            _ => change(self, value),
        }
    }
}
