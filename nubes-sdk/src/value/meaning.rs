//! The one comparison.

use std::cmp::Reverse;

use super::{Field, Kind, Lookup, Object, Value};
use crate::contract::conventions::Convention;

impl Field {
    /// Whether `actual` is what `wanted` asks for. Both are in normal form.
    ///
    /// A null in `wanted`, whole or a member, asks for nothing. An unknown value matches nothing.
    pub fn matches(&self, wanted: &Value, actual: &Value) -> bool {
        match (&self.kind, wanted, actual) {
            (_, Value::Null, _) => true,
            (_, Value::Unknown, _) | (_, _, Value::Unknown) => false,
            (Kind::Object(_), Value::Object(_), _) => self.members_match(wanted, actual),
            (_, _, Value::Null) => wanted.is_blank(),
            (Kind::Entries(_), Value::List(wanted), Value::List(actual)) => {
                self.entries_match(wanted, actual)
            }
            (Kind::Array, ..) => {
                same_json(&Value::List(wanted.items()), &Value::List(actual.items()))
            }
            (Kind::Reference(Some(_)), Value::String(wanted), Value::String(actual)) => {
                wanted.to_lowercase() == actual.to_lowercase()
            }
            (Kind::Text, Value::String(wanted), Value::String(actual)) => {
                let newline = ['\r', '\n'];
                wanted.trim_end_matches(newline) == actual.trim_end_matches(newline)
            }
            // The platform may parse text that looks like JSON.
            (Kind::Text, Value::String(text), json @ (Value::List(_) | Value::Object(_))) => {
                Value::parse(text).is_ok_and(|parsed| same_json(&parsed, json))
            }
            _ => same_json(wanted, actual),
        }
    }

    /// [`Field::matches`] for one entry, or for an object.
    pub fn members_match(&self, wanted: &Value, actual: &Value) -> bool {
        wanted.as_object().is_some()
            && self
                .members()
                .iter()
                .all(|member| member.matches(wanted.at(&member.code), actual.at(&member.code)))
    }

    fn entries_match(&self, wanted: &[Value], actual: &[Value]) -> bool {
        if !self.follows(Convention::Unordered) {
            return wanted.len() == actual.len()
                && wanted
                    .iter()
                    .zip(actual)
                    .all(|(one, other)| self.members_match(one, other));
        }
        // The entries that say most choose first, so that a vaguer one cannot take their match.
        let mut wanted: Vec<&Value> = wanted.iter().collect();
        wanted.sort_by_key(|entry| Reverse(entry.as_object().map(Object::len)));
        let mut left: Vec<&Value> = actual.iter().collect();
        for entry in wanted {
            match left
                .iter()
                .position(|other| self.members_match(entry, other))
            {
                Some(found) => left.remove(found),
                None => return false,
            };
        }
        let added = self.added_entries();
        left.iter()
            .all(|extra| added.iter().any(|entry| self.members_match(entry, extra)))
    }

    fn added_entries(&self) -> Vec<Value> {
        let added = self
            .conventions
            .iter()
            .filter_map(|convention| match convention {
                Convention::AlwaysHolds(json) => Some(self.normalize(&(*json).into()).items()),
                _ => None,
            });
        added.flatten().collect()
    }

    /// The member that tells this field's entries apart, if the conventions name one.
    pub fn key_member(&self) -> Option<&Self> {
        self.conventions
            .iter()
            .find_map(|convention| match convention {
                Convention::KeyedBy(code) => Self::find(self.members(), code),
                _ => None,
            })
    }

    /// The one of `others` that is the same entry as `entry`, though some members may differ.
    ///
    /// Position counts only where the entry has no key.
    pub fn counterpart<'a>(&self, entry: &Value, index: usize, others: &'a Value) -> &'a Value {
        const NONE: &Value = &Value::Null;
        let others = others.as_list().unwrap_or_default();
        // It is usually at the same place or close by, however long the list.
        let (before, after) = others.split_at(index.min(others.len()));
        let nearest = || {
            let at = |step| [after.get(step), before.iter().nth_back(step)];
            (0..before.len().max(after.len())).flat_map(at).flatten()
        };
        let same = nearest().find(|other| self.members_match(entry, other));
        let akin = || match self
            .key_member()
            .filter(|key| !entry.at(&key.code).is_null())
        {
            Some(key) => {
                nearest().find(|other| key.matches(entry.at(&key.code), other.at(&key.code)))
            }
            None => others.get(index),
        };
        same.or_else(akin).unwrap_or(NONE)
    }
}

/// Equality of JSON that has no declared type. The platform may echo any scalar as a string.
fn same_json(one: &Value, other: &Value) -> bool {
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
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Value::String(text), scalar @ (Value::Number(_) | Value::Bool(_)))
        | (scalar @ (Value::Number(_) | Value::Bool(_)), Value::String(text)) => {
            text.trim() == text
                && Value::parse(text)
                    .is_ok_and(|parsed| parsed.as_str().is_none() && same_json(&parsed, scalar))
        }
        _ => one == other,
    }
}
