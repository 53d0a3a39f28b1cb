//! Which values are sent to a resource that exists, and the steps around that.

use std::collections::HashSet;

use super::access::check_closed;
use crate::Path;
use crate::contract::Risk;
use crate::contract::conventions::{Convention, RECORD_TYPE};
use crate::resource::model::{Decision, Existence, Goal, Notice, Refusal, Sight, Step, Wanted};
use crate::resource::schema::{Definition, Params, Slot};
use crate::value::{Field, Lookup, Value};

/// How a resource is brought in line.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    /// It is managed here already, or has nothing to take over. Whatever cannot be done is refused.
    Change,
    /// It is adopted, or its create is finished. It is resumed if need be, and a size that has
    /// grown stays.
    TakeOver,
}

/// Adds the steps that lead from `sight` to what is `wanted`.
pub fn converge(
    def: &Definition,
    wanted: &Wanted,
    sight: &Sight,
    approach: Approach,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    let values = differences(def, wanted, sight, approach, &mut decision.notices)?;
    check_closed(&def.fields, &values, &wanted.written, Some(&sight.values))?;

    if !values.is_empty() {
        let known = sight.values.overlaid(&wanted.known);
        let reset = reset_by_modify(def, &known.overlaid(&wanted.values));
        match approach {
            _ if reset.is_empty() => {}
            Approach::Change => return Err(Refusal::Incomplete(reset)),
            Approach::TakeOver => decision.notices.push(Notice::Resets(reset)),
        }
    }

    let mut is_suspended = sight.existence == Existence::Suspended;
    let needs_to_run = approach == Approach::TakeOver && !values.is_empty();
    if is_suspended && (wanted.suspended == Some(false) || needs_to_run) {
        decision.steps.push(Step::Resume);
        is_suspended = false;
    }
    if !values.is_empty() {
        decision.notices.extend(drops(def, &values, &sight.values));
        decision.steps.push(Step::Modify(values));
    }
    for operation in &wanted.runs {
        if Risk::of(operation, &def.rules) == Risk::MayErase {
            decision.notices.push(Notice::MayErase((*operation).into()));
        }
        decision.steps.push(Step::Run(operation));
    }
    if wanted.suspended == Some(true) && !is_suspended {
        decision.steps.push(Step::Suspend);
    }
    Ok(())
}

/// Tells what an adoption would do to a resource that the platform does not list.
pub fn foresee_adoption(def: &Definition, wanted: &Wanted, decision: &mut Decision) {
    let unlisted = Sight::new(Existence::Present, def.name_parts(&wanted.values));
    let mut adoption = Decision::default();
    // A refusal is left to the apply: the resource may well not exist.
    converge(def, wanted, &unlisted, Approach::TakeOver, &mut adoption).ok();
    for step in &adoption.steps {
        if let Step::Modify(values) = step {
            let sent = def.fields.paths(values);
            decision.notices.push(Notice::MayAdopt(sent));
        }
    }
    decision.notices.append(&mut adoption.notices);
}

/// The wanted values that have to be sent.
fn differences(
    def: &Definition,
    wanted: &Wanted,
    sight: &Sight,
    approach: Approach,
    notices: &mut Vec<Notice>,
) -> Result<Params, Refusal> {
    let mut values = Params::default();
    let mut unchecked = Vec::new();
    let mut impossible = Vec::new();
    for slot in def.fields.slots() {
        if wanted.values.at(slot).is_null() {
            continue;
        }
        let base = wanted.base.at(slot);
        let actual = sight.values.at(slot);
        let value = slot.field.rebase(base, wanted.values.at(slot), actual);
        let path = slot.place().path;
        match (judge(def, wanted, sight, slot, &value), approach) {
            (Verdict::Unseen, Approach::Change) if wanted.is_patch => {
                if !slot.field.matches(&value, base) {
                    let why = format!("{path} is fixed at create. Nothing was changed.");
                    impossible.push((path, why));
                }
            }
            (Verdict::Unseen, Approach::Change) if wanted.goal == Goal::Change => {
                unchecked.push(path)
            }
            (Verdict::Same, _) | (Verdict::Unseen, Approach::Change) => {}
            (Verdict::Differs, _) => values.put(slot, value),
            (Verdict::Unseen, Approach::TakeOver) => unchecked.push(path),
            // A disk that grew by itself must not stand in the way of bringing it back.
            (Verdict::Grown(_), Approach::TakeOver) => notices.push(Notice::Grown(path)),
            (Verdict::Grown(why) | Verdict::Fixed(why), _) => impossible.push((path, why)),
        }
    }
    if !impossible.is_empty() {
        return Err(Refusal::Impossible(impossible));
    }
    if !unchecked.is_empty() {
        notices.push(match approach {
            Approach::Change => Notice::NotSent(unchecked),
            Approach::TakeOver => Notice::Unchecked(unchecked),
        });
    }
    Ok(values)
}

/// How the wanted value in one slot stands to the actual one.
enum Verdict {
    Same,
    Differs,
    /// The platform neither shows nor changes it.
    Unseen,
    /// It has grown past the wanted size.
    Grown(String),
    /// It differs, and is fixed at create.
    Fixed(String),
}

fn judge(
    def: &Definition,
    wanted: &Wanted,
    sight: &Sight,
    slot: Slot<'_>,
    value: &Value,
) -> Verdict {
    let field = slot.field;
    let place = slot.place();
    let actual = sight.values.at(slot);

    if field.follows(Convention::OneTime) {
        let is_new_request = wanted.goal == Goal::Change || !actual.is_true();
        return match value.is_true() && is_new_request {
            true => Verdict::Differs,
            false => Verdict::Same,
        };
    }
    if let Some(error) = field.check_growth(value, actual, &place).first() {
        return Verdict::Grown(error.message().to_owned());
    }
    if def.always_modifies && field.is_modifiable() && wanted.goal != Goal::Ensure {
        return Verdict::Differs;
    }
    let variant = def.fields.variant(&sight.values, &wanted.values);
    if def.is_name(slot.top()) || variant.beside(field, value, actual) {
        return Verdict::Same;
    }
    // What is masked cannot be compared. It is sent, unless it cannot be or is taken on trust.
    let is_trusted = wanted.goal == Goal::Ensure || !field.is_modifiable();
    if is_trusted && field.matches(value, &field.unmask(actual, value)) {
        return match wanted.goal {
            Goal::Change => Verdict::Unseen,
            _ => Verdict::Same,
        };
    }
    if field.is_modifiable() {
        return Verdict::Differs;
    }
    if actual.is_null() {
        return Verdict::Unseen;
    }
    // The apply compares it once it is known.
    if !value.is_known() {
        return Verdict::Same;
    }
    let [value, actual] = [value, actual].map(|it| place.show(&field.mask(it)));
    Verdict::Fixed(format!(
        "{} is {actual} on the platform and {value} is asked for, but it is fixed at create. \
         Nothing was changed. Set the value that it has, or destroy it and create it anew.",
        place.path
    ))
}

/// The attributes that the modifying job would reset, because `values` lack them.
pub(super) fn reset_by_modify(def: &Definition, values: &Params) -> Vec<Path> {
    if !def.modify_resets {
        return Vec::new();
    }
    let is_lacking = |field: &&Field| {
        let value = values.get(field);
        let is_taken = field.modify.as_ref();
        let is_reset = is_taken.is_some_and(|rules| rules.required || rules.default.is_some());
        is_reset && (value.is_null() || value.is_mask())
    };
    let lacking = def.fields.all().iter().filter(is_lacking);
    lacking.map(|it| it.attribute.as_str().into()).collect()
}

/// A notice for each keyed list among `values` that loses some of its `actual` entries.
fn drops(def: &Definition, values: &Params, actual: &Params) -> Vec<Notice> {
    let mut notices = Vec::new();
    for slot in def.fields.slots() {
        let field = slot.field;
        let (Some(staying), Some(present)) = (values.at(slot).as_list(), actual.at(slot).as_list())
        else {
            continue;
        };
        if field.key_member().is_none() || !values.at(slot).is_known() {
            continue;
        }
        let added = field.added_entries();
        let staying = staying.iter().chain(&added);
        let staying = HashSet::<_>::from_iter(staying.map(|it| key_of(field, it).to_lowercase()));
        let is_lost = |entry: &&Value| {
            let key = key_of(field, entry).to_lowercase();
            !key.is_empty() && !staying.contains(&key)
        };
        let lost = present.iter().filter(is_lost);
        let mut lost = Vec::from_iter(lost.map(|entry| shown_key(field, entry)));
        lost.dedup();
        if !lost.is_empty() {
            notices.push(Notice::Drops(slot.place().path, lost));
        }
    }
    notices
}

/// What tells an entry from the others. A DNS name may have several values, so a record goes by
/// its value too.
fn key_of(list: &Field, entry: &Value) -> String {
    let mut members = list.members().iter();
    let record = members.find(|it| it.follows(Convention::RecordValue));
    let value = record.map(|it| entry.at(&it.code).scalars().join(" "));
    let parts = [list.key_of(entry), value].into_iter().flatten();
    Vec::from_iter(parts).join(" ").trim().to_owned()
}

/// The same for a message. A TXT record's value may be a secret, so it is left out.
fn shown_key(list: &Field, entry: &Value) -> String {
    match entry.at(RECORD_TYPE).to_text().eq_ignore_ascii_case("TXT") {
        true => format!("a value of {}", list.key_of(entry).unwrap_or_default()),
        false => key_of(list, entry),
    }
}
