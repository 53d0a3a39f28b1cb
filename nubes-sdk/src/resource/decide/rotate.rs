//! The decision for new credentials: the platform makes those only for a new sub-resource.

use super::Case;
use super::present::create;
use crate::resource::model::{
    Decision, Existence, Notice, Prior, Question, Refusal, Request, Sight, Step, Wanted,
};
use crate::resource::schema::Definition;
use crate::resource::schema::own::ROTATION;
use crate::value::{Field, Lookup, Value};

/// Deletes it, and creates it again with the same values and any that are to change.
pub fn rotate(
    case: Case<'_>,
    wanted: &Wanted,
    sight: &Sight,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    let def = case.def;
    if wanted.mode.deletes_nothing() {
        return Err(Refusal::Frozen);
    }
    let is_deleted = case.facts.history.has_done(&Step::Delete);
    if is_deleted && sight.existence.is_there() {
        return Err(Refusal::Taken);
    }
    let is_gone = is_deleted || sight.existence == Existence::Absent;
    if is_gone && !is_deleted && !may_finish_rotation(def, case.request) {
        return Err(Refusal::Gone);
    }

    let shown = def.fields.only(&sight.values, |slot| {
        !sight.values.at(slot).any(&Value::is_mask) && !def.is_name(slot.top())
    });
    let values = wanted.known.overlaid(&shown).overlaid(&wanted.values);
    let is_lacking = |field: &&Field| {
        let is_reset = field
            .create
            .as_ref()
            .is_some_and(|it| it.required || it.default.is_some());
        is_reset && values.get(field).is_null()
    };
    let lacking = def.fields.all().iter().filter(is_lacking);
    let lacking = Vec::from_iter(lacking.map(|it| it.attribute.as_str().into()));
    if !lacking.is_empty() {
        return Err(Refusal::Incomplete(lacking));
    }

    if !is_gone {
        if let Some(users) = decision.consult(Question::Users, &case.facts.users)
            && !users.is_empty()
        {
            return Err(Refusal::Owns(users.clone()));
        }
        decision.steps.push(Step::Delete);
    }
    decision.notices.push(Notice::Rotates);
    let anew = Wanted {
        values,
        ..Wanted::default()
    };
    create(case, &anew, decision)
}

/// Whether a rotation creates what it finds missing, as after one that stopped halfway.
///
/// A state or a description vouches for the name. A mere id may be mistyped, and must make nothing.
pub fn may_finish_rotation(def: &Definition, request: &Request<'_>) -> bool {
    let is_described = |wanted: &Wanted| def.name_in(&wanted.written).is_some();
    matches!(request.prior, Prior::Stored(_)) || request.wanted().is_some_and(is_described)
}

/// Somebody who sets the trigger after a leak must not think that the credentials have changed.
pub fn tell_first_trigger(request: &Request<'_>, decision: &mut Decision) {
    if let Prior::Stored(state) = request.prior
        && state.at(ROTATION).is_null()
        && !request.attributes.at(ROTATION).is_null()
    {
        decision.notices.push(Notice::FirstTrigger);
    }
}
