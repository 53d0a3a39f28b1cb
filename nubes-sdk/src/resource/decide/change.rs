//! The decision for a create, an adoption or a change.

use std::collections::HashSet;

use super::access::check_closed;
use super::model::{Existence, Facts, Goal, Step, Wanted};
use super::refusal::Refusal;
use crate::Path;
use crate::contract::conventions::Convention;
use crate::resource::ownership::Owner;
use crate::resource::schema::{Definition, Params, Role, Slot};
use crate::value::{Field, Lookup, Value};

/// The steps that lead from `facts` to what is `wanted`, in order.
pub fn decide(def: &Definition, wanted: &Wanted, facts: &Facts) -> Result<Vec<Step>, Refusal> {
    let may_take = wanted.goal != Goal::Create || def.role == Role::Setting;
    if matches!(facts.owner, Owner::Another | Owner::Unknown) && !may_take {
        return Err(Refusal::Taken);
    }
    let steps = match (facts.existence, wanted.goal) {
        (Existence::Absent, Goal::Change) => return Err(Refusal::Gone),
        (Existence::Empty, Goal::Change) => return Err(Refusal::NeverCreated),
        (Existence::Present | Existence::Suspended, _) | (_, Goal::Change) => {
            bring_in_line(def, wanted, facts)?
        }
        _ if !facts.unmet.is_empty() => return Err(Refusal::Unmet(facts.unmet.clone())),
        _ => {
            check_closed(&def.fields, &wanted.values, &wanted.values, None)?;
            create(def, wanted)
        }
    };
    if !facts.namesakes.is_empty() && steps.iter().any(Step::writes) {
        return Err(Refusal::Namesakes(facts.namesakes.clone()));
    }
    Ok(steps)
}

fn create(def: &Definition, wanted: &Wanted) -> Vec<Step> {
    let mut steps = vec![Step::Create(def.fields.for_create(&wanted.values))];
    let values = def
        .fields
        .only(&wanted.values, |slot| slot.field.create.is_none());
    let drops = Vec::new();
    steps.extend((!values.is_empty()).then_some(Step::Modify { values, drops }));
    steps.extend((wanted.suspended == Some(true)).then_some(Step::Suspend));
    steps
}

/// How the wanted value in one slot stands to the actual one.
enum Verdict {
    Same,
    Differs,
    /// The platform does not show it.
    Unseen,
    /// It has grown past the wanted size.
    Grown(String),
    Fixed(String),
}

fn judge(
    def: &Definition,
    asked: &Wanted,
    facts: &Facts,
    slot: Slot<'_>,
    wanted: &Value,
) -> Verdict {
    let (goal, actual) = (asked.goal, facts.values.at(slot));
    let variant = def.fields.variant(&facts.values, &asked.values);
    let (field, place) = (slot.field, slot.place());
    let unmasked = field.unmask(actual, wanted);
    if field.follows(Convention::OneTime) {
        return if wanted.is_true() && (goal == Goal::Change || !actual.is_true()) {
            Verdict::Differs
        } else {
            Verdict::Same
        };
    }
    if let Some(error) = field.check_growth(wanted, actual, &place).first() {
        return Verdict::Grown(error.message().to_owned());
    }
    match actual {
        _ if def.always_modifies && field.is_modifiable() && goal != Goal::Ensure => {
            Verdict::Differs
        }
        _ if def.is_name(slot.top()) || variant.beside(field, wanted, actual) => Verdict::Same,
        // What is masked cannot be compared: it is sent, unless it is taken on trust.
        _ if field.matches(wanted, &unmasked)
            && (goal == Goal::Ensure || !field.is_modifiable()) =>
        {
            Verdict::Same
        }
        Value::Null if def.role == Role::SubResource && goal != Goal::Change => Verdict::Unseen,
        _ if field.is_modifiable() => Verdict::Differs,
        _ if actual.is_null() || (actual.is_blank() && def.role == Role::Setting) => Verdict::Same,
        _ => {
            let [wanted, actual] = [wanted, actual].map(|value| place.show(&field.mask(value)));
            Verdict::Fixed(format!(
                "{} is {actual} on the platform and {wanted} is asked for, but it is fixed at create. \
                 Nothing was changed. Set the value that it has, or destroy it and create it anew.",
                place.path
            ))
        }
    }
}

fn bring_in_line(def: &Definition, wanted: &Wanted, facts: &Facts) -> Result<Vec<Step>, Refusal> {
    let is_change = wanted.goal == Goal::Change || def.role == Role::Setting;
    let (mut values, mut unseen) = (Params::default(), Vec::new());
    let (mut grown, mut impossible) = (Vec::new(), Vec::new());
    for slot in def
        .fields
        .slots()
        .filter(|it| !wanted.values.at(*it).is_null())
    {
        let [base, value, actual] =
            [&wanted.base, &wanted.values, &facts.values].map(|it| it.at(slot));
        let value = slot.field.rebase(base, value, actual);
        match judge(def, wanted, facts, slot, &value) {
            Verdict::Same => {}
            Verdict::Differs => values.put(slot, value),
            Verdict::Unseen => unseen.push(slot),
            // A disk that grew by itself must not stand in the way of bringing it back.
            Verdict::Grown(_) if !is_change => grown.push(slot.place().path),
            Verdict::Grown(why) | Verdict::Fixed(why) => impossible.push((slot.place().path, why)),
        }
    }
    if !impossible.is_empty() {
        return Err(Refusal::Impossible(impossible));
    }

    check_closed(&def.fields, &values, &wanted.written, Some(&facts.values))?;

    let at_risk = reset_by_modify(
        def,
        &facts
            .values
            .overlaid(&wanted.known)
            .overlaid(&wanted.values),
    );
    if at_risk.is_empty() {
        for slot in unseen.extract_if(.., |slot| slot.field.is_modifiable()) {
            values.put(slot, wanted.values.at(slot).clone());
        }
    } else if !values.is_empty() {
        return Err(Refusal::Incomplete(at_risk));
    }

    let mut steps = Vec::new();
    if !is_change {
        let unchecked = unseen.iter().map(|slot| slot.place().path).collect();
        steps.push(Step::Adopt { unchecked, grown });
    }
    let mut suspended = facts.existence == Existence::Suspended;
    // What is adopted may be woken for a modify. A change wakes nothing unasked.
    if suspended && (wanted.suspended == Some(false) || (!is_change && !values.is_empty())) {
        steps.push(Step::Resume);
        suspended = false;
    }
    if !values.is_empty() {
        let drops = drops(def, &values, &facts.values);
        steps.push(Step::Modify { values, drops });
    }
    steps.extend(wanted.runs.iter().copied().map(Step::Run));
    steps.extend((wanted.suspended == Some(true) && !suspended).then_some(Step::Suspend));
    Ok(steps)
}

/// The attributes of a sub-resource that its modifying job needs or resets, and that `values` lack.
pub(super) fn reset_by_modify(def: &Definition, values: &Params) -> Vec<Path> {
    let is_lacking = |field: &&Field| {
        let mut rules = field.modify.iter();
        (values.get(field).is_null() || values.get(field).is_mask())
            && rules.any(|rules| rules.required || rules.default.is_some())
    };
    let fields = def
        .fields
        .all()
        .iter()
        .filter(|_| def.role == Role::SubResource);
    fields
        .filter(is_lacking)
        .map(|it| it.attribute.as_str().into())
        .collect()
}

/// The entries that each keyed list among `values` has in `actual` and loses, by their keys.
///
/// A DNS name may have several values, so a record goes by its value too.
fn drops(def: &Definition, values: &Params, actual: &Params) -> Vec<(Path, Vec<String>)> {
    let lost = def.fields.slots().filter_map(|slot| {
        let field = slot.field;
        let staying = field.key_member().and(values.at(slot).as_list())?;
        let record = (field.members().iter()).find(|it| it.follows(Convention::RecordValue));
        let key_of = |entry: &Value| {
            let value = record.map(|it| entry.at(&it.code).scalars().join(" "));
            let parts = [field.key_of(entry), value].into_iter().flatten();
            Vec::from_iter(parts).join(" ").trim().to_owned()
        };
        let added = field.added_entries();
        let staying = (staying.iter().chain(&added)).map(|it| key_of(it).to_lowercase());
        let staying = HashSet::<String>::from_iter(staying);
        let mut keys = Vec::from_iter(actual.at(slot).as_list()?.iter().map(key_of));
        keys.retain(|key| !key.is_empty() && !staying.contains(&key.to_lowercase()));
        keys.dedup();
        (!keys.is_empty() && values.at(slot).is_known()).then(|| (slot.place().path, keys))
    });
    lost.collect()
}
