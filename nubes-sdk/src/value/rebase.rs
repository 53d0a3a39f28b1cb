//! Making a planned change to a value that others have changed since the plan.

use std::collections::{BTreeSet, HashMap};

use super::meaning::same_json;
use super::{Field, Kind, Lookup, Value};
use crate::contract::conventions::Convention;

impl Field {
    /// `actual`, with the change that leads from `base` to `wanted`. All are in normal form.
    ///
    /// A map goes key by key, and a keyed or unordered list entry by entry. Anything else is replaced whole.
    pub fn rebase(&self, base: &Value, wanted: &Value, actual: &Value) -> Value {
        let actual = &self.unmask(actual, base);
        let merged = match (&self.kind, base, wanted, actual) {
            _ if !wanted.is_known() || self.matches(base, actual) => None,
            (_, Value::List(base), Value::List(wanted), Value::List(actual)) => {
                let sides = [&base[..], wanted, actual];
                self.rebase_entries(sides)
                    .or_else(|| self.rebase_items(sides))
            }
            (Kind::Map | Kind::Json, ..) => Some(rebase_json(base, wanted, actual)),
            // A size that was raised may have grown further by itself.
            _ if self.follows(Convention::OnlyGrows) => {
                let sizes = [base, wanted, actual].map(Value::as_i64);
                (sizes[0].is_some() && sizes.is_sorted()).then(|| actual.clone())
            }
            _ => None,
        };
        let sendable = merged.filter(|it| !it.any(&Value::is_mask));
        sendable.unwrap_or_else(|| wanted.clone())
    }

    /// What tells an entry from the others of its list, such as `www A`. `None` if they have no key.
    pub fn key_of(&self, entry: &Value) -> Option<String> {
        let variant = self
            .members()
            .iter()
            .find(|it| it.follows(Convention::Variant));
        let parts = [self.key_member()?].into_iter().chain(variant);
        let parts = Vec::from_iter(parts.map(|it| entry.at(&it.code).to_text()));
        Some(parts.join(" ").trim().to_owned())
    }

    /// Several entries may share a key, as the values of one DNS name do. Those go together.
    fn rebase_entries(&self, [base, wanted, actual]: [&[Value]; 3]) -> Option<Value> {
        let (mut keys, mut groups) = (Vec::new(), HashMap::<_, [Vec<Value>; 3]>::new());
        for (side, entries) in [wanted, base, actual].into_iter().enumerate() {
            for entry in entries {
                let key = self.key_of(entry)?.to_lowercase();
                let group = groups.entry(key.clone()).or_insert_with(|| {
                    keys.push(key);
                    Default::default()
                });
                group[side].push(entry.clone());
            }
        }
        let merged = keys.iter().flat_map(|key| match &groups[key] {
            [wanted, base, actual] if self.entries_match(wanted, base, None) => actual.clone(),
            [wanted, base, actual] => match (&wanted[..], &base[..], &actual[..]) {
                ([wanted], [base], [actual]) => vec![self.rebase_members(base, wanted, actual)],
                _ => wanted.clone(),
            },
        });
        Some(Value::List(merged.collect()))
    }

    /// What others have added to an unordered list stays. An empty allow-list would admit everyone,
    /// so what they have removed is put back.
    fn rebase_items(&self, [base, wanted, actual]: [&[Value]; 3]) -> Option<Value> {
        let alone = |item: &Value| Value::List(vec![item.clone()]);
        let is_new = |item: &&Value| {
            let mut known = base.iter().chain(wanted);
            !known.any(|it| self.matches(&alone(it), &alone(item)))
        };
        let is_unordered = self.follows(Convention::Unordered) || self.follows(Convention::Set);
        let items = wanted.iter().chain(actual.iter().filter(is_new));
        is_unordered.then(|| Value::List(items.cloned().collect()))
    }

    fn rebase_members(&self, base: &Value, wanted: &Value, actual: &Value) -> Value {
        let members = self.members().iter().filter_map(|member| {
            let [base, wanted, actual] = [base, wanted, actual].map(|it| it.at(&member.code));
            let stays = member.matches(wanted, base) && !actual.is_null();
            let value = if stays { actual } else { wanted };
            (!value.is_null()).then(|| (member.code.clone(), value.clone()))
        });
        Value::Object(members.collect())
    }
}

fn rebase_json(base: &Value, wanted: &Value, actual: &Value) -> Value {
    let (Value::Object(base), Value::Object(wanted), Value::Object(actual)) =
        (base, wanted, actual)
    else {
        return wanted.clone();
    };
    let keys = BTreeSet::from_iter(wanted.keys().chain(actual.keys()));
    let merged = keys.into_iter().filter_map(|key| {
        let value = match (base.get(key), wanted.get(key)) {
            (Some(was), Some(is)) if !same_json(was, is) => rebase_json(was, is, actual.at(key)),
            (None, Some(added)) => added.clone(),
            (Some(_), None) => return None,
            _ => actual.get(key)?.clone(),
        };
        Some((key.clone(), value))
    });
    Value::Object(merged.collect())
}
