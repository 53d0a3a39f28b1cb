//! `state_params`: the live parameters, without those that may hold a secret.
//!
//! Terraform does not say which values the user has marked sensitive, and it prints this map in plans.

use super::maps::{parsed, text};
use crate::contract::conventions::Convention::MayHoldSecret;
use crate::resource::schema::own::STATE_PARAMS;
use crate::resource::schema::{Fields, Params, REPORTED, Slot, note, set_note};
use crate::value::{Field, Lookup, Object, Value};

/// Whether `state_params` has no key for this parameter or member. A secret one is there, masked.
pub fn is_left_out(field: &Field) -> bool {
    field.follows(MayHoldSecret) && !field.secret
}

/// `params`, which are keyed by code, without the parameters and members that are left out.
pub fn public_params(params: &Object, fields: &[Field]) -> Object {
    let mut public = Object::new();
    for (code, value) in params {
        let unlisted;
        let field = match Field::find(fields, code) {
            Some(field) => field,
            None => {
                unlisted = Field::unlisted(code);
                &unlisted
            }
        };
        if !is_left_out(field) {
            public.insert(code.clone(), public_part(field, value));
        }
    }
    public
}

/// The value of `field` without the members that are left out.
pub fn public_part(field: &Field, value: &Value) -> Value {
    if !field.members().iter().any(is_left_out) {
        return value.clone();
    }
    match value {
        Value::List(entries) => {
            Value::List(entries.iter().map(|it| public_part(field, it)).collect())
        }
        Value::Object(members) => Value::Object(public_params(members, field.members())),
        // A structure may be reported as JSON text.
        _ => match parsed(value) {
            structure @ (Value::List(_) | Value::Object(_)) => {
                text(&public_part(field, &structure)).into()
            }
            scalar => scalar,
        },
    }
}

/// Notes in `state` which of the parameters that are left out have a value in `live`.
pub fn note_reported(fields: &Fields, live: &Params, state: &mut Object) {
    let is_reported = |slot: &Slot<'_>| is_left_out(slot.field) && !live.at(*slot).is_blank();
    let paths = fields.slots().filter(is_reported).map(path_of);
    let paths = Vec::from_iter(paths);
    let noted = (!paths.is_empty()).then_some(paths);
    set_note(state, REPORTED, noted.into());
}

/// Whether the platform reported a value in `slot`, which is left out, when `state` was read.
pub fn was_reported(state: &Object, slot: Slot<'_>) -> bool {
    let paths = note(state, REPORTED).as_list().unwrap_or_default();
    paths.contains(&path_of(slot))
}

/// The parameters as they were when `state` was read, with `true` for each that is left out.
pub fn last_reported(fields: &Fields, state: &Object) -> Params {
    let mut reported = fields.by_code(state.at(STATE_PARAMS));
    for slot in fields.slots().filter(|slot| is_left_out(slot.field)) {
        if was_reported(state, slot) {
            reported.put(slot, true.into());
        }
    }
    reported
}

fn path_of(slot: Slot<'_>) -> Value {
    slot.place().path.to_string().into()
}
