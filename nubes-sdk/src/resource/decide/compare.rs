//! What a configuration changes in a prior state. Unset means unmanaged.

use std::collections::HashMap;

use super::converge::reset_by_modify;
use crate::contract::conventions::Convention;
use crate::resource::model::Wanted;
use crate::resource::schema::own::{RECONCILE, REVISION, ROTATION, SUSPENDED};
use crate::resource::schema::{Definition, Params, Slot, note, set_note};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Path};

/// A state or a configuration, with the parameters that it sets.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// Its attributes.
    pub attributes: &'a Object,
    /// Its parameters.
    pub values: &'a Params,
}

/// How a configuration differs from a prior state.
#[derive(Default)]
pub struct Diff {
    /// The prior state with the changes. What is equal in meaning keeps its prior spelling.
    pub planned: Object,
    /// What jobs are to do.
    pub wanted: Wanted,
    /// The attributes that changed although they are fixed at create.
    pub fixed: Vec<Path>,
}

/// Compares `next` with `prior`.
///
/// `targets` settles the references that text alone does not: `None` if both sides mean one
/// instance, or else the instance that `next` means.
pub fn compare(
    def: &Definition,
    prior: Side<'_>,
    next: Side<'_>,
    targets: &HashMap<Path, Option<InstanceUid>>,
) -> Diff {
    let mut diff = Diff {
        planned: def.schema.propose(Some(prior.attributes), next.attributes),
        ..Diff::default()
    };
    // The modifiable attributes that change, as long as each gets its first value and is no secret.
    let mut first_values = Some(Vec::new());
    let variant = def.fields.variant(prior.values, next.values);
    for slot in def.fields.slots() {
        let field = slot.field;
        let given = slot.get(next.attributes);
        let version = slot.version(next.attributes);
        if given.is_null() && version.is_null() {
            continue;
        }
        let path = slot.place().path;
        let was = prior.values.at(slot);
        let wanted = next.values.at(slot);
        let old_version = slot.version(prior.attributes);
        let was_write_only = !old_version.is_null();

        let is_same = if was_write_only {
            version == old_version || (version.is_null() && !field.is_modifiable())
        } else if let Some(target) = targets.get(&path) {
            target.is_none()
        } else {
            variant.beside(field, wanted, was) || has_outgrown(prior.attributes, slot, wanted, was)
        };
        if !is_same || !version.is_null() || slot.get(prior.attributes).is_null() {
            slot.set(&mut diff.planned, given.clone());
        }
        if is_same {
            continue;
        }

        // The Go provider stored the mask that it read back.
        let is_first = (was.is_null() || was.is_mask()) && !was_write_only;
        if field.is_modifiable() {
            let target = targets.get(&path).copied().flatten().map(String::from);
            let value = target.map_or_else(|| wanted.clone(), Value::from);
            diff.wanted.values.put(slot, value);
            set_floor(&mut diff.planned, slot, Value::Null);
            match &mut first_values {
                Some(paths) if is_first && !field.has_secret() => paths.push(path),
                _ => first_values = None,
            }
        } else if is_first {
            if !field.has_secret() && !wanted.is_blank() {
                diff.wanted.stored.push(path);
            }
        } else if !wanted.is_known() || !version.is_known() {
            // It may turn out the same, so the apply decides.
            diff.wanted.undecided.push(path);
        } else if version.is_null() {
            diff.fixed.push(path);
        } else {
            diff.fixed
                .push(format!("{path}_wo_version").as_str().into());
        }
    }
    for field in def.fields.all() {
        let name = &field.attribute;
        let given = next.attributes.at(name);
        if *given == Value::Unknown {
            diff.planned.insert(name.clone(), Value::Unknown);
        } else if field.is_nested() && !given.is_null() && diff.planned.at(name).is_null() {
            diff.planned
                .insert(name.clone(), field.to_attribute(&Value::Null));
        }
    }

    diff.wanted.written = next.values.clone();
    diff.wanted.known = def.fields.only(prior.values, |slot| {
        !prior.values.at(slot).any(&Value::is_mask)
    });
    for slot in def
        .fields
        .slots()
        .filter(|it| !next.values.at(*it).is_null())
    {
        diff.wanted.known.put(slot, next.values.at(slot).clone());
    }
    // After an import that saw nothing, a job would reset what is not configured.
    if let Some(paths) = first_values
        && !reset_by_modify(def, &diff.wanted.known).is_empty()
    {
        diff.wanted.values = Params::default();
        diff.wanted.stored.extend(paths);
    }
    compare_triggers(prior.attributes, next.attributes, &mut diff.wanted);
    diff
}

/// Adds the jobs that our own attributes ask for.
fn compare_triggers(prior: &Object, next: &Object, wanted: &mut Wanted) {
    let changed = |name| prior.at(name) != next.at(name);
    let is_set = |side: &Object, name| !side.at(name).is_null();
    if changed(SUSPENDED) && is_set(next, SUSPENDED) {
        // An unknown wish is planned as the one that takes a job.
        let other = !prior.at(SUSPENDED).is_true();
        wanted.suspended =
            Some(next.at(SUSPENDED).is_true() || (other && !next.at(SUSPENDED).is_known()));
    }
    if changed(REVISION) && is_set(prior, REVISION) && is_set(next, REVISION) {
        wanted.runs.push("redeploy");
    }
    wanted.rotates = changed(ROTATION) && is_set(prior, ROTATION) && is_set(next, ROTATION);
    if changed(RECONCILE) {
        wanted.runs.push("reconcile");
    }
}

/// Whether the platform has grown a size past the `wanted` one, which was not lowered.
fn has_outgrown(prior: &Object, slot: Slot<'_>, wanted: &Value, was: &Value) -> bool {
    let sizes = [floor_of(prior, slot), wanted, was].map(Value::as_i64);
    slot.field.follows(Convention::OnlyGrows) && sizes[0].is_some() && sizes.is_sorted()
}

/// The size that `state` had before the platform grew it, or null.
pub fn floor_of<'a>(state: &'a Object, slot: Slot<'_>) -> &'a Value {
    note(state, &slot.place().path.to_string())
}

/// Notes the size that `state` had before the platform grew it. Null drops the note.
pub fn set_floor(state: &mut Object, slot: Slot<'_>, size: Value) {
    set_note(state, &slot.place().path.to_string(), size);
}
