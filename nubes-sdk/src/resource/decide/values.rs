//! Checking values against what an operation takes, which its live form knows best.

use std::cmp::Ordering;

use super::access::check_closed;
use super::conditions::compare_versions;
use super::{Case, rules};
use crate::Error;
use crate::contract::OperationSpec;
use crate::resource::model::{Decision, Notice, Question, Refusal, Step, Subject, Wanted};
use crate::resource::schema::{Definition, Fields, Params, Slot};
use crate::value::{Kind, OperationKind, Place};

/// All that is missing or wrong in the `values` of a create. `later` are those of them that a
/// modify sets straight afterwards.
pub fn faults_of_create(
    case: Case<'_>,
    values: &Params,
    later: &Params,
    decision: &mut Decision,
) -> Vec<Error> {
    let mut faults = Vec::new();
    if !case.def.only_sets_values() {
        faults.extend(missing(&case.def.fields, values));
        faults.extend(faults_of(case, OperationKind::Create, values, decision));
    }
    faults.extend(faults_of_modify(case, later, decision));
    faults.extend(rules::own_faults(case, decision));
    faults
}

fn missing(fields: &Fields, values: &Params) -> Vec<Error> {
    let faults = fields.all().iter().flat_map(|field| {
        field.check_complete(values.get(field), OperationKind::Create, &Place::of(field))
    });
    faults.collect()
}

/// What else a create would refuse in `values`, which have the faults `found` already.
///
/// A run that fails offline never comes to its plan. So that one run is enough, it also tells what
/// the plan would say, by the catalog alone.
pub fn further_faults(def: &Definition, values: &Params, found: &[Error]) -> Vec<Error> {
    if found.is_empty() || def.only_sets_values() || !def.runs_on.is_empty() {
        return Vec::new();
    }
    let fields = &def.fields;
    let mut faults = missing(fields, values);
    faults.extend(check_values(fields, None, OperationKind::Create, values));
    if let Err(open) = check_closed(fields, values, values, None) {
        faults.extend(open.explain(Subject::labelled(&def.name)).split());
    }
    faults.retain(|fault| {
        let names = fault.attribute().names();
        !(found.iter()).any(|it| names.starts_with(it.attribute().names()))
    });
    let for_a_create = |it: Error| it.map_message(|cause| format!("{cause} (for a create)"));
    faults.into_iter().map(for_a_create).collect()
}

/// `refusal`, together with the other faults of the same change.
pub fn with_other_faults(case: Case<'_>, wanted: &Wanted, refusal: Refusal) -> Refusal {
    if !matches!(refusal, Refusal::Impossible(_) | Refusal::Open(_)) {
        return refusal;
    }
    let mut change = Decision::default();
    change.steps.push(Step::Modify(wanted.values.clone()));
    let fields = &case.def.fields;
    let mut others = check_values(fields, None, OperationKind::Modify, &wanted.values);
    others.extend(rules::own_faults(case, &mut change));
    if let (Refusal::Impossible(_), Some(sight)) = (&refusal, case.facts.sight.get())
        && let Err(open) =
            check_closed(fields, &wanted.values, &wanted.written, Some(&sight.values))
    {
        others.push(open.explain(case.subject()));
    }
    if others.is_empty() {
        return refusal;
    }
    others.insert(0, refusal.explain(case.subject()));
    Refusal::Invalid(others)
}

/// Fails unless the modifying job among the steps can be sent.
pub fn check_modify(case: Case<'_>, decision: &mut Decision) -> Result<(), Refusal> {
    let sent = decision.steps.iter().find_map(|step| match step {
        Step::Modify(values) => Some(values.clone()),
        _ => None,
    });
    let Some(sent) = sent else {
        return Ok(());
    };
    let mut faults = faults_of_modify(case, &sent, decision);
    faults.extend(faults_of_the_rest(case, &sent, decision));
    faults.extend(rules::own_faults(case, decision));
    // One run reports every fault, so none is reported until the forms are read.
    if decision.questions.contains(&Question::Forms) {
        return Ok(());
    }
    if faults.is_empty()
        && let Some(unsendable) = decision.consult(Question::Unsendable, &case.facts.unsendable)
    {
        faults.clone_from(unsendable);
    }
    match faults.is_empty() {
        true => Ok(()),
        false => Err(Refusal::Invalid(faults)),
    }
}

/// The faults of the live values that a modify sends again beside `sent`.
fn faults_of_the_rest(case: Case<'_>, sent: &Params, decision: &mut Decision) -> Vec<Error> {
    let fields = &case.def.fields;
    let Some(sight) = case.facts.sight.get() else {
        return Vec::new();
    };
    // Only a value that the catalog finds fault with is worth a read of the form.
    let is_read = case.facts.forms.get().is_some();
    if !is_read && resent_faults(fields, None, &sight.values, sent).is_empty() {
        return Vec::new();
    }
    let Some(forms) = decision.consult(Question::Forms, &case.facts.forms) else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    for (fault, is_sure) in resent_faults(fields, forms.modify.as_deref(), &sight.values, sent) {
        match is_sure {
            true => faults.push(fault),
            false => decision.notices.push(Notice::MayBeRefused(fault)),
        }
    }
    faults
}

/// Each of the `live` values that a modify would send again beside `sent`, and refuse.
///
/// That is sure if a create takes the value. If not, the catalog may just be out of date.
pub fn resent_faults(
    fields: &Fields,
    form: Option<&OperationSpec>,
    live: &Params,
    sent: &Params,
) -> Vec<(Error, bool)> {
    let is_resent = |slot: &Slot<'_>| {
        let is_scalar = matches!(slot.field.kind, Kind::Text | Kind::Integer);
        let is_shown = !live.at(*slot).is_blank() && !slot.field.has_secret();
        is_scalar && is_shown && slot.field.modify.is_some() && sent.at(*slot).is_null()
    };
    let mut faults = Vec::new();
    for slot in fields.slots().filter(is_resent) {
        let mut alone = Params::default();
        alone.put(slot, live.at(slot).clone());
        let Some(fault) = check_values(fields, form, OperationKind::Modify, &alone).pop() else {
            continue;
        };
        let is_sure = slot.field.create.is_some()
            && check_values(fields, None, OperationKind::Create, &alone).is_empty();

        let text = live.at(slot).to_text();
        let is_higher = |it: &String| compare_versions(it, &text) == Some(Ordering::Greater);
        let mut taken = slot.field.choices(OperationKind::Modify, None);
        let least = slot.field.modify.as_ref().and_then(|it| it.least);
        taken.extend(least.map(|it| it.to_string()));
        let verb = match !taken.is_empty() && taken.iter().all(is_higher) {
            true => "go up",
            false => "change",
        };
        let path = slot.place().path;
        let fault = fault.map_message(|cause| {
            format!(
                "{path} must {verb} with this change. A change sends every value again, and in a \
                 change {cause}."
            )
        });
        faults.push((fault, is_sure));
    }
    faults
}

fn faults_of_modify(case: Case<'_>, values: &Params, decision: &mut Decision) -> Vec<Error> {
    if case.def.modify.is_none() {
        return Vec::new();
    }
    let mut faults = Vec::new();
    for slot in case.def.fields.slots() {
        if !matches!(slot.field.kind, Kind::Entries(_)) || values.at(slot).is_null() {
            continue;
        }
        // A new entry has no live members to fall back on, so it needs what a create would.
        let rules = match slot.field.create {
            Some(_) => OperationKind::Create,
            None => OperationKind::Modify,
        };
        let field = slot.field;
        faults.extend(field.check_complete(values.at(slot), rules, &slot.place()));
    }
    faults.extend(faults_of(case, OperationKind::Modify, values, decision));
    faults
}

fn faults_of(
    case: Case<'_>,
    operation: OperationKind,
    values: &Params,
    decision: &mut Decision,
) -> Vec<Error> {
    let fields = &case.def.fields;
    if !needs_form(fields, operation, values) {
        return check_values(fields, None, operation, values);
    }
    let Some(forms) = decision.consult(Question::Forms, &case.facts.forms) else {
        return Vec::new();
    };
    let form = match operation {
        OperationKind::Create => &forms.create,
        OperationKind::Modify => &forms.modify,
    };
    check_values(fields, form.as_deref(), operation, values)
}

/// Whether one of `values` must be among a list, which the installation's form may give.
pub fn needs_form(fields: &Fields, operation: OperationKind, values: &Params) -> bool {
    let mut given = fields.slots().filter(|slot| !values.at(*slot).is_null());
    given.any(|slot| slot.field.has_choices(operation))
}

/// The faults of `values` against one operation's limits and allowed values.
pub fn check_values(
    fields: &Fields,
    form: Option<&OperationSpec>,
    operation: OperationKind,
    values: &Params,
) -> Vec<Error> {
    let mut faults = Vec::new();
    for field in fields.all() {
        let value = values.get(field);
        if value.is_null() {
            continue;
        }
        let place = Place::of(field);
        let past_limits = field.check_limits(value, operation, &place);
        let live = form.and_then(|form| form.param(&field.code));
        let mut unlisted = field.check_choices(value, operation, live, &place);
        unlisted.retain(|one| {
            past_limits
                .iter()
                .all(|it| it.attribute() != one.attribute())
        });
        faults.extend(unlisted);
        faults.extend(past_limits);
    }
    faults
}
