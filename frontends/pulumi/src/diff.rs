//! A plan as Pulumi's detailed diff.

use std::collections::BTreeSet;

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Plan, ResourceType, Schema};
use nubes_sdk::unstable::value::{Lookup, Value};

use crate::names;
use crate::proto::diff_response::Changes;
use crate::proto::property_diff::Kind;
use crate::proto::{DiffResponse, PropertyDiff};
use crate::wire::{Leaf, Properties, native};

/// An input that changes.
struct Change {
    path: Path,
    kind: Kind,
    /// For a map, the keys that change, if they can be told.
    keys: Vec<(String, Kind)>,
}

impl Change {
    /// By Pulumi's property paths.
    fn details(&self) -> Vec<(String, Kind)> {
        let path = names::path(&self.path);
        if self.keys.is_empty() {
            return vec![(path, self.kind)];
        }
        let keys = self.keys.iter();
        keys.map(|(key, kind)| (names::key(&path, key), *kind))
            .collect()
    }
}

/// What `plan`, made of `prior` and `inputs`, changes.
pub fn of_plan(
    ty: &dyn ResourceType,
    prior: &Properties,
    inputs: &Properties,
    plan: &Plan,
) -> DiffResponse {
    let schema = ty.schema();
    let [before, after] = [&prior.values, &plan.state].map(|state| native(schema, state));
    let mut changes = Vec::new();
    for leaf in Leaf::all(schema) {
        let (was, now) = (leaf.get(&before), leaf.get(&after));
        let is_set = !leaf.get(&inputs.values).is_null();
        let differs = match &leaf.attribute.field {
            Some(field) => is_set && was != now && (was.is_null() || !field.matches(now, was)),
            None => was != now,
        };
        let hides = inputs.secrets.covers(&leaf.path) && !prior.secrets.covers(&leaf.path);
        let mut fixed = plan.replace.iter();
        let replaces = fixed.any(|path| leaf.path.names().starts_with(path.names()));
        if differs || replaces || (hides && !now.is_null()) {
            let keys = match differs && !replaces {
                true => changed_keys(&leaf, was, now),
                false => Vec::new(),
            };
            changes.push(Change {
                path: leaf.path,
                kind: kind(!was.is_null(), is_set, replaces),
                keys,
            });
        }
    }
    let mut diff = response(&changes, false);
    if before != after {
        diff.set_changes(Changes::Some);
    }
    diff.delete_before_replace = plan.deletes_first;
    diff
}

/// How two sets of inputs differ in spelling.
pub fn of_inputs(schema: &Schema, old: &Properties, new: &Properties) -> DiffResponse {
    let changes = Leaf::all(schema).into_iter().filter_map(|leaf| {
        let [was, now]: [&Value; 2] = [old, new].map(|inputs| leaf.get(&inputs.values));
        (was != now).then(|| Change {
            keys: changed_keys(&leaf, was, now),
            kind: kind(!was.is_null(), !now.is_null(), false),
            path: leaf.path,
        })
    });
    response(&Vec::from_iter(changes), true)
}

/// The keys in which two maps differ. Pulumi cannot look into a secret to find them itself.
fn changed_keys(leaf: &Leaf<'_>, was: &Value, now: &Value) -> Vec<(String, Kind)> {
    let Some(field) = leaf.attribute.field.as_ref() else {
        return Vec::new();
    };
    let keys = field.changed_keys(was, now).into_iter();
    keys.map(|key| {
        let [was_set, is_set] = [was, now].map(|map| !map.at(key).is_null());
        (key.to_owned(), kind(was_set, is_set, false))
    })
    .collect()
}

fn kind(was_set: bool, is_set: bool, replaces: bool) -> Kind {
    match (was_set, is_set, replaces) {
        (false, _, false) => Kind::Add,
        (false, _, true) => Kind::AddReplace,
        (true, false, false) => Kind::Delete,
        (true, false, true) => Kind::DeleteReplace,
        (true, true, false) => Kind::Update,
        (true, true, true) => Kind::UpdateReplace,
    }
}

fn response(changes: &[Change], input_diff: bool) -> DiffResponse {
    let outermost = |pick: fn(Kind) -> bool| {
        let picked = changes.iter().filter(|it| pick(it.kind));
        let names = picked.map(|it| names::property(&it.path.names()[0]));
        Vec::from_iter(BTreeSet::from_iter(names))
    };
    let detail = |(path, kind): (String, Kind)| {
        let kind = kind.into();
        (path, PropertyDiff { kind, input_diff })
    };
    let verdict = if changes.is_empty() {
        Changes::None
    } else {
        Changes::Some
    };
    DiffResponse {
        replaces: outermost(|kind| !matches!(kind, Kind::Add | Kind::Delete | Kind::Update)),
        delete_before_replace: false,
        changes: verdict.into(),
        diffs: outermost(|_| true),
        detailed_diff: changes
            .iter()
            .flat_map(Change::details)
            .map(detail)
            .collect(),
        has_detailed_diff: true,
    }
}
