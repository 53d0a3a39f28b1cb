//! What a configuration changes in a prior state. Unset means unmanaged.

use std::collections::HashMap;

use super::change::reset_by_modify;
use super::model::Wanted;
use crate::contract::conventions::Convention;
use crate::resource::schema::own::{RECONCILE, REVISION, SUSPENDED};
use crate::resource::schema::{Definition, PRIVATE, Params, Slot};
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
    /// The attributes that get their first value, which is stored and cannot be sent.
    pub stored: Vec<Path>,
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
    let variant = def.fields.variant(prior.values, next.values);
    let mut first_values = Some(Vec::new());
    for slot in def.fields.slots() {
        let (field, given) = (slot.field, slot.get(next.attributes));
        let [old_version, version] = [prior, next].map(|side| slot.version(side.attributes));
        if given.is_null() && version.is_null() {
            continue;
        }
        let (path, was, wanted) = (
            slot.place().path,
            prior.values.at(slot),
            next.values.at(slot),
        );
        let was_hidden = !old_version.is_null();
        let same = match targets.get(&path) {
            _ if was_hidden => {
                version == old_version || (version.is_null() && !field.is_modifiable())
            }
            Some(target) => target.is_none(),
            None => {
                variant.beside(field, wanted, was)
                    || has_outgrown(prior.attributes, slot, wanted, was)
            }
        };
        if !same || !version.is_null() || slot.get(prior.attributes).is_null() {
            slot.set(&mut diff.planned, given.clone());
        }
        // The Go provider stored the mask that it read back.
        let is_first = (was.is_null() || was.is_mask()) && !was_hidden;
        match () {
            () if same => {}
            () if field.is_modifiable() => {
                let target = targets.get(&path).copied().flatten().map(String::from);
                diff.wanted
                    .values
                    .put(slot, target.map_or_else(|| wanted.clone(), Value::from));
                set_floor(&mut diff.planned, slot, Value::Null);
                first_values = first_values.filter(|_| is_first && !field.has_secret());
                first_values
                    .iter_mut()
                    .for_each(|all| all.push(path.clone()));
            }
            () if is_first && (field.has_secret() || wanted.is_blank()) => {}
            () if is_first => diff.stored.push(path),
            // What is not known yet may turn out the same, so the apply decides.
            () if !wanted.is_known() || !version.is_known() => {}
            () if version.is_null() => diff.fixed.push(path),
            () => diff
                .fixed
                .push(format!("{path}_wo_version").as_str().into()),
        }
    }
    for field in def.fields.all() {
        let (name, given) = (&field.attribute, next.attributes.at(&field.attribute));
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
        diff.stored.extend(paths);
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
    let redeploys = changed(REVISION) && is_set(prior, REVISION) && is_set(next, REVISION);
    wanted.runs.extend(redeploys.then_some("redeploy"));
    wanted
        .runs
        .extend(changed(RECONCILE).then_some("reconcile"));
}

/// Whether the platform has grown a size past the `wanted` one, which was not lowered.
fn has_outgrown(prior: &Object, slot: Slot<'_>, wanted: &Value, was: &Value) -> bool {
    let sizes = [floor_of(prior, slot), wanted, was].map(Value::as_i64);
    slot.field.follows(Convention::OnlyGrows) && sizes[0].is_some() && sizes.is_sorted()
}

/// The size that `state` had before the platform grew it, or null.
pub fn floor_of<'a>(state: &'a Object, slot: Slot<'_>) -> &'a Value {
    state.at(PRIVATE).at(&slot.place().path.to_string())
}

/// Notes the size that `state` had before the platform grew it. Null drops the note.
pub fn set_floor(state: &mut Object, slot: Slot<'_>, size: Value) {
    let mut notes = state.at(PRIVATE).as_object().cloned().unwrap_or_default();
    notes.insert(slot.place().path.to_string(), size);
    notes.retain(|_, note| !note.is_null());
    state.remove(PRIVATE);
    state.extend((!notes.is_empty()).then(|| (PRIVATE.to_owned(), Value::Object(notes))));
}
