//! One parameter that a modifier owns: its inverse, and which of its entries are ours.
//!
//! All values here are in normal form.

use std::slice;

use crate::contract::conventions::Convention;
use crate::resource::Claim;
use crate::value::{Field, Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Error, InstanceUid, Remedy};

/// What a destroy makes of a parameter.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Inverse {
    /// Leaves it alone.
    Keep,
    /// Sets it to this.
    Value(Value),
    /// Sets the integer members of its entries to 0.
    Zero,
}

#[derive(Debug, Clone)]
pub(super) struct Setting {
    pub field: Field,
    /// The member that tells entries apart, if they are owned one by one.
    pub key: Option<Field>,
    pub keys_output: Option<String>,
    pub inverse: Inverse,
    pub required: bool,
}

impl Setting {
    /// The integer members, other than the key.
    pub fn counts(&self) -> impl Iterator<Item = &Field> {
        self.field.members().iter().filter(|member| {
            matches!(member.kind, Kind::Integer)
                && self.key.as_ref().is_none_or(|key| key.code != member.code)
        })
    }

    /// `value` with 0 for each count that is left out, where the platform takes that.
    pub fn complete(&self, value: &Value) -> Value {
        let mut value = value.clone();
        if let Value::List(entries) = &mut value
            && self.field.follows(Convention::ZeroReleases)
        {
            for entry in entries {
                let Value::Object(members) = entry else {
                    continue;
                };
                for count in self.counts() {
                    members.entry(count.code.clone()).or_insert(0.into());
                }
            }
        }
        value
    }

    /// Checks offline that there is a value if one is needed, and that each entry is complete and
    /// has a key of its own.
    pub fn check(&self, value: &Value) -> Vec<Error> {
        let place = Place::of(&self.field);
        let is_off = matches!(&self.inverse, Inverse::Value(off) if off == value);
        if self.required && !is_off && value.as_str().is_some_and(|it| it.trim().is_empty()) {
            return vec![place.error("must not be empty")];
        }
        if self.required && value.is_null() {
            return vec![place.error("is required")];
        }
        let Some(entries) = value.as_list() else {
            return Vec::new();
        };
        let mut errors = self
            .field
            .check_complete(value, OperationKind::Modify, &place);
        let (Some(key), true) = (&self.key, errors.is_empty()) else {
            return errors;
        };
        for (index, entry) in entries.iter().enumerate() {
            let name = entry.at(&key.code);
            if name.is_blank() && *entry != Value::Unknown {
                errors.push(place.error(format!("has an entry with no {}", key.code)));
            } else if self.with_key_of(entry, &entries[..index]).is_some() {
                errors.push(place.error(format!("names {} twice", place.show(name))));
            }
        }
        errors
    }

    /// The key of an entry.
    pub fn key_of(&self, entry: &Value) -> Value {
        match (&self.key, entry) {
            (Some(key), Value::Object(members)) => members.at(&key.code).clone(),
            _ => Value::Unknown,
        }
    }

    /// The keys of all entries, as text.
    pub fn keys(&self, value: &Value) -> Value {
        let text = |entry| match self.key_of(entry) {
            Value::Unknown => Value::Unknown,
            key => key.to_text().into(),
        };
        match value {
            Value::List(entries) => Value::List(entries.iter().map(text).collect()),
            Value::Unknown => Value::Unknown,
            _ => Value::List(Vec::new()),
        }
    }

    /// The keys of all entries, for a message.
    pub fn key_list(&self, value: &Value) -> String {
        let keys: Vec<String> = entries(&self.keys(value))
            .iter()
            .map(Value::to_text)
            .collect();
        keys.join(", ")
    }

    /// The one of `others` that has the key of `entry`.
    fn with_key_of<'a>(&self, entry: &Value, others: &'a [Value]) -> Option<&'a Value> {
        let key = self.key.as_ref()?;
        let name = self.key_of(entry);
        let same = |other: &&Value| !name.is_null() && key.matches(&name, other.at(&key.code));
        others.iter().find(same)
    }

    /// Refuses a key of `wanted` that several entries of `actual` have, since only one can be ours.
    pub fn check_distinct(&self, wanted: &Value, actual: &Value) -> Vec<Error> {
        let place = Place::of(&self.field);
        let shared = entries(wanted).iter().filter_map(|entry| {
            let has_the_key =
                |live: &&Value| self.with_key_of(entry, slice::from_ref(live)).is_some();
            let count = entries(actual).iter().filter(has_the_key).count();
            (count > 1).then(|| {
                place.error(format!(
                    "names {}, which {count} entries on the platform share. Setting it would \
                     overwrite them all, so nothing was sent",
                    place.show(&self.key_of(entry))
                ))
            })
        });
        shared.collect()
    }

    /// Whether an entry holds nothing but counts, as the blank row of a form does.
    fn is_placeholder(&self, entry: &Value) -> bool {
        let is_count = |member: &&Field| self.counts().any(|count| count.code == member.code);
        let mut others = self.field.members().iter().filter(|one| !is_count(one));
        others.all(|member| entry.at(&member.code).is_blank())
    }

    /// Whether an entry stands at its inverse, which is as good as not being there.
    fn is_released(&self, entry: &Value) -> bool {
        let zero = |count: &Field| {
            let value = entry.at(&count.code);
            value.is_null() || value.as_i64() == Some(0)
        };
        self.inverse == Inverse::Zero && self.counts().all(zero)
    }

    fn released(&self, entry: &Value) -> Value {
        let mut members = match &self.key {
            Some(key) => Object::from([(key.code.clone(), self.key_of(entry))]),
            None => entry.as_object().cloned().unwrap_or_default(),
        };
        members.extend(self.counts().map(|count| (count.code.clone(), 0.into())));
        Value::Object(members)
    }

    /// The value that undoes `held`; null if there is nothing to undo it with.
    pub fn undo(&self, held: &Value) -> Value {
        match &self.inverse {
            Inverse::Value(off) => off.clone(),
            Inverse::Zero if !entries(held).is_empty() => {
                let released = entries(held).iter().map(|entry| self.released(entry));
                Value::List(released.collect())
            }
            _ => Value::Null,
        }
    }

    /// Whether `actual` is what `wanted` asks for. What was never set stands at its inverse.
    pub fn holds(&self, wanted: &Value, actual: &Value) -> bool {
        if self.key.is_some() && *wanted != Value::Unknown {
            let holds = |entry| match self.with_key_of(entry, entries(actual)) {
                Some(live) => self.field.members_match(entry, live),
                None => entry.is_known() && self.is_released(entry),
            };
            return entries(wanted).iter().all(holds);
        }
        let is_off = || self.field.matches(wanted, &self.undo(wanted));
        self.field.matches(wanted, actual) || (actual.is_blank() && is_off())
    }

    /// Whether giving `wanted` effect would change something in `actual` that is in effect and that
    /// a destroy would undo. An unknown value is compared once it is known.
    pub fn overwrites(&self, wanted: &Value, actual: &Value) -> bool {
        if self.inverse == Inverse::Keep || wanted.is_null() {
            return false;
        }
        if self.key.is_none() {
            let is_in_effect = !self.holds(&self.undo(actual), actual);
            return wanted.is_known() && is_in_effect && !self.holds(wanted, actual);
        }
        let in_use = self.in_use(actual);
        entries(wanted)
            .iter()
            .filter(|it| it.is_known())
            .any(|entry| {
                let live = self.with_key_of(entry, entries(&in_use));
                live.is_some_and(|live| !self.field.members_match(entry, live))
            })
    }

    /// Whether two values name the same entries with the same members, in any order.
    pub fn same_entries(&self, wanted: &Value, held: &Value) -> bool {
        wanted.is_known()
            && entries(wanted).len() == entries(held).len()
            && self.dropped(held, wanted).is_blank()
            && self.holds(wanted, held)
    }

    /// The entries of `held` that `wanted` does not name.
    pub fn dropped(&self, held: &Value, wanted: &Value) -> Value {
        if self.key.is_none() {
            return Value::List(Vec::new());
        }
        let is_gone = |entry: &&Value| self.with_key_of(entry, entries(wanted)).is_none();
        let gone = entries(held).iter().filter(is_gone);
        Value::List(gone.cloned().collect())
    }

    /// The entries of `actual` that are in use.
    pub fn in_use(&self, actual: &Value) -> Value {
        let used = entries(actual).iter().filter(|one| !self.is_released(one));
        Value::List(used.cloned().collect())
    }

    /// What `actual` shows of a parameter of which we own `held`: only the entries that that names,
    /// and the inverse for what was never set.
    pub fn view(&self, held: &Value, actual: &Value) -> Value {
        let live = entries(held).iter().filter_map(|entry| {
            let absent = || (self.inverse == Inverse::Zero).then(|| self.released(entry));
            self.with_key_of(entry, entries(actual))
                .cloned()
                .or_else(absent)
        });
        match (&self.key, &self.inverse) {
            (Some(_), _) if self.holds(held, actual) => held.clone(),
            (Some(_), _) => Value::List(live.collect()),
            (None, Inverse::Value(off)) if actual.is_blank() => off.clone(),
            (None, _) => actual.clone(),
        }
    }

    /// The whole parameter that gives `wanted` effect and keeps the other entries of `actual`.
    pub fn merge(&self, wanted: &Value, actual: &Value) -> Value {
        if self.key.is_none() || wanted.is_null() {
            return wanted.clone();
        }
        // The payload looks up what is left out of an entry, and refuses to send a mask.
        let others = self.field.unmask_or_drop(actual, &Value::Null);
        let kept = entries(&others)
            .iter()
            .filter(|live| !self.is_placeholder(live));
        let kept = kept.map(|live| self.with_key_of(live, entries(wanted)).unwrap_or(live));
        let added = self.in_use(&self.dropped(wanted, actual));
        Value::List(kept.chain(entries(&added)).cloned().collect())
    }

    /// The claims that setting `value` makes: one for each entry, or one for the whole.
    pub fn claims(&self, uid: InstanceUid, value: &Value) -> Vec<Claim<'_>> {
        if self.key.is_none() && !value.is_null() {
            return vec![Claim::on(uid, &self.field, None, value.clone())];
        }
        let of_entry = |entry: &Value| {
            let key = Some(self.key_of(entry)).filter(Value::is_known)?.to_text();
            let claim = Claim::on(
                uid,
                &self.field,
                Some(key),
                Value::List(vec![entry.clone()]),
            );
            let remedy = self.is_released(entry).then_some(Remedy::Release);
            Some(Claim { remedy, ..claim })
        };
        entries(value).iter().filter_map(of_entry).collect()
    }
}

pub(super) fn entries(value: &Value) -> &[Value] {
    value.as_list().unwrap_or_default()
}
