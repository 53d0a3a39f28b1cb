//! Values that only one resource may have, such as a DNS name in its zone.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::claims::{Claimant, Intent};
use crate::{Error, ErrorKind, Path, Remedy, Result};

/// Who has or wants each such value.
#[derive(Default)]
pub struct UniqueValues(Mutex<HashMap<String, Vec<Holder>>>);

/// One resource's statement that it has a value, or will have.
pub struct UniqueValue {
    /// The parameter, its scope and the value, in one text.
    pub key: String,
    /// Whether a create is to take it.
    pub is_new: bool,
    /// The attribute.
    pub attribute: Path,
    /// The rule, as a sentence.
    pub says: String,
}

struct Holder {
    by: Arc<Claimant>,
    is_new: bool,
}

impl UniqueValues {
    /// Writes `value` down. It is an error if one resource is to take it while another has it.
    pub fn record(&self, by: &Arc<Claimant>, value: UniqueValue) -> Result<()> {
        let holder = Holder {
            by: by.clone(),
            is_new: value.is_new,
        };
        let mut all = self.0.lock();
        let holders = all.entry(value.key.clone()).or_default();
        let mut clashes = holders.iter().filter_map(|it| clash(&holder, it, &value));
        if let Some(error) = clashes.next() {
            return Err(error);
        }
        holders.retain(|it| it.by.entry != by.entry || it.by.intent != by.intent);
        holders.push(holder);
        Ok(())
    }

    /// Takes back what `entry` has said that it keeps, because it turns out to be replaced.
    pub(super) fn withdraw(&self, entry: &str) {
        for holders in self.0.lock().values_mut() {
            holders.retain(|it| it.by.entry != entry || it.by.intent.gives_up());
        }
    }
}

/// The answer is the same whichever came first.
fn clash(one: &Holder, other: &Holder, value: &UniqueValue) -> Option<Error> {
    // Two entries for one and the same thing are a matter for the claims on that thing.
    let is_same_thing = one.by.label.eq_ignore_ascii_case(&other.by.label);
    if one.by.entry == other.by.entry || is_same_thing {
        return None;
    }
    let mut pair = [one, other];
    pair.sort_by_key(|it| (!it.is_new, &it.by.label));
    let [new, rival] = pair;
    if !new.is_new {
        return None;
    }

    let UniqueValue {
        attribute, says, ..
    } = value;
    let taker = &new.by.label;
    let holder = &rival.by.label;
    let (cause, remedies) = match rival.by.intent {
        // During an apply the host has chosen an order.
        Intent::Deletes | Intent::Erases if !(new.by.is_first_plan && rival.by.is_first_plan) => {
            return None;
        }
        Intent::Deletes | Intent::Erases => (
            format!(
                "{taker} would take its {attribute} from {holder}, which the same run deletes, in \
                 no fixed order. The create could fail, and leave neither."
            ),
            vec![Remedy::DestroyInOwnRun],
        ),
        Intent::Suspends | Intent::Leaves => (
            format!(
                "{taker} would have the same {attribute} as {holder}, which stays on the platform \
                 although it leaves the state. {says}"
            ),
            Vec::new(),
        ),
        _ => (
            format!("{taker} would have the same {attribute} as {holder}. {says}"),
            Vec::new(),
        ),
    };
    let error = Error::new(ErrorKind::Conflict, cause).at(attribute);
    Some(error.with_remedies(remedies))
}
