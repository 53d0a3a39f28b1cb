//! Checking values against what an operation takes, which its live form knows best.

use super::Case;
use crate::Error;
use crate::contract::OperationSpec;
use crate::resource::model::{Decision, Question, Refusal, Step};
use crate::resource::schema::{Fields, Params};
use crate::value::{Kind, OperationKind, Place};

/// All that is missing or wrong in the `values` of a create. `later` are those of them that a
/// modify sets straight afterwards.
pub fn faults_of_create(
    case: Case<'_>,
    values: &Params,
    later: &Params,
    decision: &mut Decision,
) -> Vec<Error> {
    if case.def.only_sets_values() {
        return faults_of_modify(case, values, decision);
    }
    let mut faults = Vec::new();
    for field in case.def.fields.all() {
        let place = Place::of(field);
        faults.extend(field.check_complete(values.get(field), OperationKind::Create, &place));
    }
    faults.extend(faults_of(case, OperationKind::Create, values, decision));
    faults.extend(faults_of_modify(case, later, decision));
    faults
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
        if past_limits.is_empty() {
            let live = form.and_then(|form| form.param(&field.code));
            faults.extend(field.check_choices(value, operation, live, &place));
        }
        faults.extend(past_limits);
    }
    faults
}
