//! Keeping stored parameters true to the platform.

use super::{Params, Slot, write_only_names};
use crate::InstanceUid;
use crate::client::Instance;
use crate::operation::live_value;
use crate::value::{Kind, Lookup, Object, Value};

impl Params {
    /// An instance's live parameters in normal form, by code.
    pub fn live(&self, instance: &Instance) -> Object {
        self.fields()
            .iter()
            .map(|field| (field.code.clone(), live_value(field, instance)))
            .collect()
    }

    /// `values`, keyed by code in any letter case, in normal form.
    pub fn normalize(&self, values: &Value) -> Object {
        let values = values.as_object().into_iter().flatten();
        let known = values.filter_map(|(code, value)| {
            let field = crate::value::Field::find(self.fields(), code)?;
            Some((field.code.clone(), field.normalize(value)))
        });
        known.collect()
    }

    /// Writes `live` into `state` where it differs in meaning; the rest stays as it was written.
    ///
    /// `seen` holds the live parameters as read the time before.
    pub fn refresh(&self, state: &mut Object, live: &Object, seen: &Object) {
        let reported = live.values().any(|value| !value.is_null());
        for slot in self.slots().filter(|_| reported) {
            let stored = slot.get(state).clone();
            // A secret that was live and not stored the last time was write-only, and stays out.
            let withheld = slot.field.has_secret() && !slot.of(seen).is_blank();
            let unclaimed = stored.is_null() && (stays_null(slot) || withheld);
            if unclaimed || !slot.version(state).is_null() {
                continue;
            }
            let (field, seen) = (slot.field, slot.of(seen));
            let known = field.normalize(&stored);
            let actual = field.unmask_or_drop(slot.of(live), &known);
            let holds = match &field.kind {
                _ if stored.is_null() => false,
                // A key that was never reported proves nothing. One that vanished was reset.
                _ if actual.is_null() => {
                    seen.is_blank() || seen.is_mask() || !field.is_modifiable()
                }
                _ if actual.is_blank() && !field.is_modifiable() => true,
                // A name stands for the UUID that was last seen, which saves a search.
                Kind::Reference(Some(_)) if is_name(&known) => {
                    seen.is_null() || field.matches(seen, &actual)
                }
                _ => field.matches(&known, &actual),
            };
            if !holds {
                slot.set(state, field.to_attribute(&actual));
            }
        }
    }

    /// Copies the parameters, and the versions of write-only ones, from one state to another.
    pub fn copy(&self, from: &Object, to: &mut Object) {
        for field in self.fields() {
            let version = write_only_names(field).map(|(_, version)| version);
            for name in version.iter().chain([&field.attribute]) {
                to.insert(name.clone(), from.at(name).clone());
            }
        }
    }
}

/// A list that only `modify` takes may be filled by other resources, so it is not claimed unasked.
pub(super) fn stays_null(slot: Slot<'_>) -> bool {
    slot.top().create.is_none() && matches!(slot.field.kind, Kind::Entries(_) | Kind::Array)
}

fn is_name(reference: &Value) -> bool {
    reference
        .as_str()
        .is_some_and(|text| !text.is_empty() && InstanceUid::parse(text).is_none())
}
