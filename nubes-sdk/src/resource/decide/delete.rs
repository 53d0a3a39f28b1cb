//! The guards on a delete and on an undo, and the steps that a delete takes.
//!
//! A delete takes nothing with it unasked, and nothing goes that something else still needs.

use super::Case;
use super::power::check_awake;
use crate::resource::ledger::{Intent, Thing};
use crate::resource::model::{
    Contents, Decision, Existence, Neighbour, Notice, Phase, Prior, Question, Refusal, Removal,
    Seen, Sight, Step,
};
use crate::resource::schema::own::DELETE_CONTENTS;
use crate::resource::schema::{Slot, Teardown};
use crate::value::Lookup;

pub fn delete(
    case: Case<'_>,
    removal: &Removal<'_>,
    sight: &Sight,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    let def = case.def;
    let takes_contents = case.request.attributes.at(DELETE_CONTENTS).is_true();

    check_is_as_described(case, sight)?;
    let contents = check_contents(case, removal, takes_contents, decision)?;
    check_users(case, removal, takes_contents, decision);
    if !sight.variants.is_empty() {
        let variants = sight.variants.clone();
        decision.obstacles.push(Refusal::Namesakes(variants));
    }
    check_namesakes(case, decision);

    decision.steps = steps(case, sight)?;
    check_awake(case, decision);
    decision.needs_last_look |= def.teardown == Teardown::Erase || def.dependants.exist();
    decision.intent = Some(match takes_contents {
        true => Intent::Erases,
        false => Intent::Deletes,
    });

    let holds_something = contents.as_ref().is_some_and(|it| !it.shown.is_empty());
    if def.teardown == Teardown::Erase || (takes_contents && holds_something) {
        decision.notices.push(Notice::Erases {
            takes_contents,
            contents,
        });
    } else {
        decision.notices.push(Notice::Deletes);
    }
    if def.rules.waiting_days > 0 {
        let days = def.rules.waiting_days;
        decision.notices.push(Notice::WaitingPeriod(days));
    }
    Ok(())
}

pub fn undo(case: Case<'_>, sight: &Sight, decision: &mut Decision) {
    decision.intent = Some(Intent::Deletes);
    decision.notices.push(Notice::Undoes);
    let Some(undo) = &sight.undo else {
        return;
    };
    if undo.is_partial {
        decision.notices.push(Notice::PartlyTakenOver);
    }
    if undo.values.is_empty() {
        return;
    }
    decision.steps.push(Step::Undo(undo.values.clone()));
    if !undo.is_needed {
        return;
    }
    check_awake(case, decision);
    decision.needs_last_look = case.def.dependants.exist();
    if let Some(users) = decision.consult(Question::Users, &case.facts.users)
        && !users.is_empty()
    {
        decision.obstacles.push(Refusal::StillNeeded(users.clone()));
    }
}

/// A bulk command leaves alone an instance that has since lost the status it was picked by.
pub fn check_still_picked(
    case: Case<'_>,
    removal: &Removal<'_>,
    sight: &Sight,
) -> Result<(), Refusal> {
    let Some(picked_by) = &removal.limit.status else {
        return Ok(());
    };
    let has_own_job_changed_it = case.facts.history.done().any(Step::is_power);
    if sight.existence == Existence::Absent
        || has_own_job_changed_it
        || sight.status.eq_ignore_ascii_case(picked_by)
    {
        return Ok(());
    }
    Err(Refusal::NoLongerMatches(sight.status.clone()))
}

/// With no state, only a name points to it. If a value that is fixed at create differs from the
/// description, the name belongs to something else than what is meant.
fn check_is_as_described(case: Case<'_>, sight: &Sight) -> Result<(), Refusal> {
    let Prior::Named { name: written, .. } = &case.request.prior else {
        return Ok(());
    };
    let differs = |slot: &Slot<'_>| {
        let field = slot.field;
        let (written, live) = (written.at(*slot), sight.values.at(*slot));
        let is_comparable = !written.is_null() && written.is_known() && !live.is_blank();
        let is_fixed = !field.is_modifiable() && !case.def.is_name(field);
        is_fixed && is_comparable && !field.has_secret() && !field.matches(written, live)
    };
    let others = case.def.fields.slots().filter(differs);
    let paths = Vec::from_iter(others.map(|slot| slot.place().path));
    match paths.is_empty() {
        true => Ok(()),
        false => Err(Refusal::NotAsDescribed(paths)),
    }
}

/// Gives what is inside, as far as it was asked for and could be read.
fn check_contents(
    case: Case<'_>,
    removal: &Removal<'_>,
    takes_contents: bool,
    decision: &mut Decision,
) -> Result<Option<Contents>, Refusal> {
    // With no plan to hold it to, the flag allows whatever is inside.
    let is_unlimited = takes_contents && removal.limit.contents.is_none();
    let is_unreadable = matches!(case.facts.contents, Seen::Failed(_));
    if is_unlimited && (case.phase == Phase::Apply || is_unreadable) {
        return Ok(None);
    }
    let Some(contents) = decision.consult(Question::Contents, &case.facts.contents) else {
        return Ok(None);
    };
    if !takes_contents && !contents.unlisted.is_empty() {
        return Err(Refusal::MayContain(contents.unlisted.clone()));
    }

    let staying = staying(&contents.shown, removal);
    if !takes_contents && !staying.is_empty() {
        decision.obstacles.push(Refusal::Contains(staying.clone()));
    }
    if let Some(shown) = &removal.limit.contents {
        let mut unshown = staying.clone();
        unshown.retain(|it| !shown.contains(&it.thing.to_string()));
        if takes_contents && !unshown.is_empty() {
            return Err(Refusal::ContainsMore(unshown));
        }
    }
    if takes_contents {
        let keys = staying.iter().map(|it| it.thing.to_string());
        decision.limit.contents = Some(keys.collect());
    }
    Ok(Some(Contents {
        shown: staying,
        ..contents.clone()
    }))
}

fn check_users(
    case: Case<'_>,
    removal: &Removal<'_>,
    takes_contents: bool,
    decision: &mut Decision,
) {
    // The platform itself keeps what is in use, so the flag may lift a mere doubt.
    if takes_contents && matches!(case.facts.users, Seen::Failed(_)) {
        return;
    }
    let Some(users) = decision.consult(Question::Users, &case.facts.users) else {
        return;
    };
    let mut staying = staying(users, removal);
    if takes_contents {
        staying.retain(|it| !it.is_doubtful);
    }
    if staying.is_empty() {
        return;
    }
    let is_sure = staying.iter().any(|it| !it.is_doubtful);
    decision.obstacles.push(match removal.successor() {
        Some(_) if is_sure => Refusal::InUseAndReplaced(staying),
        _ => Refusal::InUse(staying),
    });
}

/// Those of `all` that the same bulk command does not delete first.
fn staying(all: &[Neighbour], removal: &Removal<'_>) -> Vec<Neighbour> {
    let Some(going) = removal.going else {
        return all.to_vec();
    };
    let goes = |it: &Neighbour| {
        let mut holders = it.within.iter().map(|uid| Thing::instance(*uid));
        going.contains(&it.thing) || holders.any(|holder| going.contains(&holder))
    };
    all.iter().filter(|it| !goes(it)).cloned().collect()
}

/// The platform changes and deletes a zone's record by its name alone, and so would also hit a
/// record of that name that is an instance. Finding one takes a scan, which only the apply makes.
pub fn check_namesakes(case: Case<'_>, decision: &mut Decision) {
    if case.def.dependants.namesakes.is_empty() || case.phase != Phase::Apply {
        return;
    }
    decision.needs_last_look = true;
    if let Some(namesakes) = decision.consult(Question::Namesakes, &case.facts.namesakes)
        && !namesakes.is_empty()
    {
        let labels = namesakes.iter().map(|it| it.label.clone());
        decision
            .obstacles
            .push(Refusal::Namesakes(labels.collect()));
    }
}

/// The delete, and the suspend or resume that the platform wants before it.
///
/// The manuals say that some services must be suspended first, and another source that only what
/// runs can be deleted. How the platform says so is not known, so a declined delete is tried once
/// more after a suspend.
fn steps(case: Case<'_>, sight: &Sight) -> Result<Vec<Step>, Refusal> {
    if !case.def.can_suspend() {
        return Ok(vec![Step::Delete]);
    }
    let history = &case.facts.history;
    let rules = &case.def.rules;
    let wants_suspend = rules.suspend_first || rules.waiting_days > 0;
    let offers = |operation| {
        case.facts
            .live()
            .map(|it| it.operations.contains_key(operation))
    };
    let is_offered = offers("delete") != Some(false);
    let declines = history.declines(&Step::Delete);
    let last = history.0.last();

    if sight.existence != Existence::Suspended {
        // A delete that is not on offer is declined with no job, so trying it costs nothing.
        if declines.is_empty() && !(wants_suspend && is_offered && last.is_none()) {
            return Ok(vec![Step::Delete]);
        }
        return match last.filter(|it| it.step == Step::Suspend) {
            Some(suspend) => Err(Refusal::Unsuspendable(Vec::from_iter(
                declines.into_iter().chain(&suspend.declined).cloned(),
            ))),
            None => Ok(vec![Step::Suspend, Step::Delete]),
        };
    }

    if last.is_some_and(|it| it.step == Step::Delete) {
        return Err(Refusal::Declined(declines.into_iter().cloned().collect()));
    }
    // A resume would start a waiting period afresh, unless that has only just begun.
    let may_resume = !wants_suspend || history.has_done(&Step::Suspend);
    let is_untried = declines.is_empty() && !history.has_done(&Step::Resume);
    if !is_offered && offers("resume") == Some(true) && may_resume && is_untried {
        return Ok(vec![Step::Resume, Step::Delete]);
    }
    Ok(vec![Step::Delete])
}
