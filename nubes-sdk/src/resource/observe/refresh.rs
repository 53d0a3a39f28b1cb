//! Keeping stored parameters true to the platform.

use crate::InstanceUid;
use crate::contract::conventions::Convention;
use crate::resource::decide::{floor_of, set_floor};
use crate::resource::schema::{Fields, Params};
use crate::value::{Kind, Object, Value};

/// Writes `live` into `state` where it differs in meaning; the rest stays as it was written.
///
/// `seen` holds the live parameters as read the time before.
pub fn refresh(fields: &Fields, state: &mut Object, live: &Params, seen: &Params) {
    if live.is_empty() {
        return;
    }
    for slot in fields.slots() {
        let field = slot.field;
        let seen = seen.at(slot);
        let stored = slot.get(state).clone();
        // A secret that was live and not stored the last time was write-only, and stays out.
        let withheld = field.has_secret() && !seen.is_blank();
        let unclaimed = stored.is_null() && (slot.is_shared_list() || withheld);
        if unclaimed || !slot.version(state).is_null() || field.follows(Convention::OneTime) {
            continue;
        }
        let known = field.normalize(&stored);
        let actual = field.unmask_or_drop(live.at(slot), &known);
        let holds = match &field.kind {
            _ if stored.is_null() => false,
            // A key that was never reported proves nothing. One that vanished was reset.
            _ if actual.is_null() => seen.is_blank() || seen.is_mask() || !field.is_modifiable(),
            _ if actual.is_blank() && !field.is_modifiable() => true,
            // A name stands for the UUID that was last seen, which saves a search.
            Kind::Reference(Some(_)) if is_name(&known) => {
                seen.is_null() || field.matches(seen, &actual)
            }
            _ => live.beside(field, &known, &actual),
        };
        if holds {
            continue;
        }
        slot.set(state, field.to_attribute_like(&actual, &stored));
        if field.follows(Convention::OnlyGrows) && floor_of(state, slot).is_null() {
            set_floor(state, slot, known);
        }
    }
}

fn is_name(reference: &Value) -> bool {
    let text = reference.as_str();
    text.is_some_and(|text| !text.is_empty() && InstanceUid::parse(text).is_none())
}
