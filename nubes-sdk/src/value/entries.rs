//! Pairing the entries of two lists, in time that grows with their length alone.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::number::Decimal;
use super::spelling::Spelling;
use super::{Field, Kind, Lookup, Object, Value};
use crate::contract::conventions::Convention;

impl Field {
    pub(super) fn entries_match(
        &self,
        wanted: &[Value],
        actual: &[Value],
        record: Option<&str>,
    ) -> bool {
        let same = |one: &Value, other: &Value| self.same_members(one, other, record);
        if wanted.len() == actual.len() && wanted.iter().zip(actual).all(|(a, b)| same(a, b)) {
            return true;
        }
        if !self.follows(Convention::Unordered) {
            return false;
        }
        // The entries that say most choose first, so that a vaguer one cannot take their match.
        let mut wanted: Vec<&Value> = wanted.iter().collect();
        wanted.sort_by_key(|entry| Reverse(entry.as_object().map(Object::len)));
        let (mut index, mut taken) = (Index::new(self, actual), vec![false; actual.len()]);
        for entry in wanted {
            let places = index.candidates(entry, |_| true);
            while places.first().is_some_and(|&place| taken[place]) {
                places.pop_first();
            }
            let is_match = |place: &&usize| !taken[**place] && same(entry, &actual[**place]);
            match places.iter().find(is_match) {
                Some(&place) => taken[place] = true,
                None => return false,
            }
        }
        let added = self.added_entries();
        (actual.iter().zip(taken))
            .all(|(extra, taken)| taken || added.iter().any(|entry| same(entry, extra)))
    }

    pub(crate) fn added_entries(&self) -> Vec<Value> {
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

    /// A function that gives the one of `others` that is the same entry as the one at a position,
    /// though some members may differ. Position counts only where the entry has no key.
    pub fn pairing<'a>(&self, others: &'a Value) -> impl FnMut(&Value, usize) -> &'a Value {
        const NONE: &Value = &Value::Null;
        let others = others.as_list().unwrap_or_default();
        let mut index = Index::new(self, others);
        move |entry, place| {
            let same = |other: &Value| self.members_match(entry, other);
            let found = (others.get(place).filter(|other| same(other)))
                .or_else(|| index.nearest(entry, place, |_| true, same));
            let key = self.key_member();
            let akin = || match key.filter(|key| !entry.at(&key.code).is_null()) {
                Some(key) => index.nearest(
                    entry,
                    place,
                    |member| member.code == key.code,
                    |other| key.matches(entry.at(&key.code), other.at(&key.code)),
                ),
                None => others.get(place),
            };
            found.or_else(akin).unwrap_or(NONE)
        }
    }

    /// A list of entries as a parent shows it in a sub-resource's row, in normal form.
    ///
    /// A row may hold bare values in place of entries, or a single one.
    pub fn shown_entries(&self, shown: &Value) -> Value {
        let is_entry = |item: &Value| {
            let mut keys = item.as_object().into_iter().flat_map(Object::keys);
            keys.any(|key| self.member(key).is_some())
        };
        let items = match (shown, self.normalize(shown)) {
            (Value::Null, _) => return Value::Null,
            // A record's value is text, even if it reads as JSON.
            (Value::String(text), _) if self.follows(Convention::RecordValue) => {
                Vec::from_iter((!text.is_empty()).then(|| shown.clone()))
            }
            (_, Value::List(items)) => items,
            _ => vec![shown.clone()],
        };
        let entry = |item: Value| match self.members().first() {
            Some(first) if !is_entry(&item) => Value::Object([(first.code.clone(), item)].into()),
            _ => item,
        };
        self.normalize(&Value::List(items.into_iter().map(entry).collect()))
    }

    /// Text that is equal for values of this member that match, and seldom for others.
    fn fingerprint(&self, value: &Value) -> String {
        let text = value.to_text();
        let text = text.trim();
        // The platform may parse text that looks like JSON, and write it in its own way.
        if text.starts_with(['[', '{']) {
            let scalars = Value::parse(text).map_or_else(|_| Vec::new(), |it| it.scalars());
            return (scalars.iter().map(|it| scalar_fingerprint(it.trim()))).collect();
        }
        match self.spelling(None, text) {
            Spelling::Text if !self.follows(Convention::RecordValue) => scalar_fingerprint(text),
            _ => {
                scalar_fingerprint(&Spelling::DnsName.canonical(&Spelling::Network.canonical(text)))
            }
        }
    }
}

fn scalar_fingerprint(text: &str) -> String {
    Decimal::parse(text).map_or_else(
        || text.to_lowercase().replace('\r', ""),
        |it| it.to_string(),
    )
}

/// The positions of a list's entries, by the fingerprints of some of their members.
struct Index<'f, 'a> {
    field: &'f Field,
    entries: &'a [Value],
    /// An entry leaves members unset, so there is a table for each choice of members that is asked for.
    tables: HashMap<Vec<usize>, HashMap<Vec<String>, BTreeSet<usize>>>,
}

impl<'f, 'a> Index<'f, 'a> {
    fn new(field: &'f Field, entries: &'a [Value]) -> Self {
        Self {
            field,
            entries,
            tables: HashMap::new(),
        }
    }

    /// The positions of those that may match `entry` in the members that `counts` picks.
    fn candidates(
        &mut self,
        entry: &Value,
        counts: impl Fn(&Field) -> bool,
    ) -> &mut BTreeSet<usize> {
        let members = self.field.members();
        let is_used = |at: &usize| {
            let member = &members[*at];
            let is_scalar = matches!(
                member.kind,
                Kind::Text | Kind::Integer | Kind::Boolean | Kind::Reference(_)
            );
            is_scalar
                && !member.follows(Convention::Set)
                && counts(member)
                && !entry.at(&member.code).is_null()
        };
        let used = Vec::from_iter((0..members.len()).filter(is_used));
        let key = |entry: &Value| {
            let used = used.iter().map(|at| &members[*at]);
            Vec::from_iter(used.map(|member| member.fingerprint(entry.at(&member.code))))
        };
        let table = self.tables.entry(used.clone()).or_insert_with(|| {
            let mut table = HashMap::<_, BTreeSet<_>>::new();
            for (place, other) in self.entries.iter().enumerate() {
                table.entry(key(other)).or_default().insert(place);
            }
            table
        });
        table.entry(key(entry)).or_default()
    }

    /// The candidate that `fits` and is closest to `place`.
    fn nearest(
        &mut self,
        entry: &Value,
        place: usize,
        counts: impl Fn(&Field) -> bool,
        fits: impl Fn(&Value) -> bool,
    ) -> Option<&'a Value> {
        let entries = self.entries;
        let places = self.candidates(entry, counts);
        let fits = |at: &&usize| fits(&entries[**at]);
        let before = places.range(..place).rev().find(fits);
        let after = places.range(place..).find(fits);
        let closest = (before.into_iter().chain(after)).min_by_key(|at| at.abs_diff(place));
        closest.map(|at| &entries[*at])
    }
}
