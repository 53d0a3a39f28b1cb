//! A plan as Pulumi's detailed diff.

use std::collections::BTreeSet;

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Plan, ResourceType, Schema};
use nubes_sdk::unstable::value::Value;

use crate::names;
use crate::proto::diff_response::Changes;
use crate::proto::property_diff::Kind;
use crate::proto::{DiffResponse, PropertyDiff};
use crate::wire::{Leaf, Properties, native};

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
            let kind = kind(!was.is_null(), is_set, replaces);
            changes.push((leaf.path, kind));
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
        (was != now).then(|| (leaf.path, kind(!was.is_null(), !now.is_null(), false)))
    });
    response(&Vec::from_iter(changes), true)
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

fn response(changes: &[(Path, Kind)], input_diff: bool) -> DiffResponse {
    let outermost = |pick: fn(Kind) -> bool| {
        let picked = changes.iter().filter(|(_, kind)| pick(*kind));
        let names = picked.map(|(path, _)| names::property(&path.names()[0]));
        Vec::from_iter(BTreeSet::from_iter(names))
    };
    let detail = |(path, kind): &(Path, Kind)| {
        let kind = (*kind).into();
        (names::path(path), PropertyDiff { kind, input_diff })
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
        detailed_diff: changes.iter().map(detail).collect(),
        has_detailed_diff: true,
    }
}
