//! The one comparison.

use std::collections::BTreeSet;

use super::number::Decimal;
use super::spelling::Spelling;
use super::{Field, Kind, Lookup, Object, Value};
use crate::contract::conventions::Convention;

impl Field {
    /// Whether `actual` is what `wanted` asks for. Both are in normal form.
    ///
    /// A null in `wanted`, whole or a member, asks for nothing. An unknown value matches nothing.
    /// Prefer [`Field::matches_beside`] where the other parameters are at hand.
    pub fn matches(&self, wanted: &Value, actual: &Value) -> bool {
        self.matches_beside(wanted, actual, &Object::new())
    }

    /// [`Field::matches`] for a parameter whose meaning may depend on its `siblings`, by code:
    /// letter case is a change in a TXT record's value, and none in a CNAME's.
    pub fn matches_beside(&self, wanted: &Value, actual: &Value, siblings: &Object) -> bool {
        self.same(wanted, actual, record_type(siblings))
    }

    pub(super) fn same(&self, wanted: &Value, actual: &Value, record: Option<&str>) -> bool {
        match (&self.kind, wanted, actual) {
            (_, Value::Null, _) => true,
            (_, Value::Unknown, _) | (_, _, Value::Unknown) => false,
            (Kind::Object(_), Value::Object(_), _) => self.members_match(wanted, actual),
            (_, _, Value::Null) => wanted.is_blank(),
            (Kind::Entries(_), Value::List(wanted), Value::List(actual)) => {
                self.entries_match(wanted, actual, record)
            }
            _ if self.follows(Convention::Set) => {
                wanted.is_known() && actual.is_known() && self.set(wanted) == self.set(actual)
            }
            (Kind::Array, ..) => {
                same_json(&Value::List(wanted.items()), &Value::List(actual.items()))
            }
            (Kind::Reference(Some(_)), Value::String(wanted), Value::String(actual)) => {
                wanted.to_lowercase() == actual.to_lowercase()
            }
            (Kind::Text, Value::String(wanted), Value::String(actual)) => {
                let spelling = self.spelling(record, wanted);
                let [wanted, actual] = [wanted, actual].map(|it| it.trim_end_matches(['\r', '\n']));
                wanted == actual || spelling.canonical(wanted) == spelling.canonical(actual)
            }
            // The platform may parse text that looks like JSON.
            (Kind::Text, Value::String(text), json @ (Value::List(_) | Value::Object(_))) => {
                Value::parse(text).is_ok_and(|parsed| same_json(&parsed, json))
            }
            _ => same_json(wanted, actual),
        }
    }

    /// The keys in which two values of a map differ. None unless both are maps of free keys.
    pub fn changed_keys<'a>(&self, one: &'a Value, other: &'a Value) -> Vec<&'a str> {
        let (Kind::Map | Kind::Json, Value::Object(one), Value::Object(other)) =
            (&self.kind, one, other)
        else {
            return Vec::new();
        };
        let keys = BTreeSet::from_iter(one.keys().chain(other.keys())).into_iter();
        let changed = keys.filter(|key| !same_json(one.at(key), other.at(key)));
        changed.map(String::as_str).collect()
    }

    /// [`Field::matches`] for one entry, or for an object.
    pub fn members_match(&self, wanted: &Value, actual: &Value) -> bool {
        self.same_members(wanted, actual, None)
    }

    pub(super) fn same_members(
        &self,
        wanted: &Value,
        actual: &Value,
        record: Option<&str>,
    ) -> bool {
        let Some(given) = wanted.as_object() else {
            return false;
        };
        let record = (record_type(given).or(record)).or_else(|| record_type(actual.as_object()?));
        (self.members().iter())
            .all(|member| member.same(given.at(&member.code), actual.at(&member.code), record))
    }

    pub(super) fn spelling(&self, record: Option<&str>, text: &str) -> Spelling {
        let spelling = self.conventions.iter().find_map(|it| match it {
            Convention::DnsName => Some(Spelling::DnsName),
            Convention::Address => Some(Spelling::Address),
            Convention::AllowList => Some(Spelling::Network),
            Convention::RecordValue => Some(Spelling::of_record(record, text)),
            _ => None,
        });
        spelling.unwrap_or(Spelling::Text)
    }

    /// The items of a list, or the words of a text, each in its one spelling.
    fn set(&self, value: &Value) -> BTreeSet<String> {
        let items = match value {
            Value::List(items) => items.iter().map(Value::to_text).collect(),
            other => {
                let text = other.to_text();
                let words = text.split(|it: char| it == ',' || it.is_whitespace());
                Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_owned))
            }
        };
        let canonical = |item: &String| self.spelling(None, item).canonical(item).into_owned();
        items.iter().map(canonical).collect()
    }
}

fn record_type(siblings: &Object) -> Option<&str> {
    siblings
        .at(crate::contract::conventions::RECORD_TYPE)
        .as_str()
}

/// Equality of JSON that has no declared type. The platform may echo any scalar as a string.
pub(super) fn same_json(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Unknown, _) | (_, Value::Unknown) => false,
        (Value::List(one), Value::List(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| same_json(a, b))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.keys().eq(other.keys())
                && one
                    .values()
                    .zip(other.values())
                    .all(|(a, b)| same_json(a, b))
        }
        (Value::Number(one), Value::Number(other)) => {
            one == other || Decimal::of(one) == Decimal::of(other)
        }
        (Value::String(one), Value::String(other)) => {
            Spelling::Text.canonical(one) == Spelling::Text.canonical(other)
        }
        (Value::String(text), Value::Number(number))
        | (Value::Number(number), Value::String(text)) => {
            Decimal::parse(text) == Some(Decimal::of(number))
        }
        (Value::String(text), Value::Bool(flag)) | (Value::Bool(flag), Value::String(text)) => {
            text.parse() == Ok(*flag)
        }
        _ => one == other,
    }
}
