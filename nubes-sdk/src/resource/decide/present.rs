//! The decision for a resource that is to exist: a create, an adoption or a change.

use super::Case;
use super::access::check_closed;
use super::converge::{Approach, converge, foresee_adoption};
use super::owner::{Owner, owner};
use super::power::check_awake;
use super::rotate::{rotate, tell_first_trigger};
use super::{rules, values};
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::resource::ledger::Intent;
use crate::resource::model::{
    Decision, Existence, Goal, Notice, Phase, Prior, Question, Refusal, Seen, Sight, Step, Wanted,
};
use crate::resource::schema::own::{ADOPT, SUSPENDED};
use crate::resource::schema::{Params, Slot};
use crate::value::{Field, Lookup};

pub fn decide(case: Case<'_>, wanted: &Wanted, decision: &mut Decision) -> Result<(), Refusal> {
    let missing = case.facts.missing.iter().cloned();
    decision.obstacles.extend(missing.map(Refusal::Missing));

    match wanted.goal {
        Goal::Change => change(case, wanted, decision)?,
        Goal::Create | Goal::Adopt | Goal::Ensure => create_or_adopt(case, wanted, decision)?,
    }
    check_mode(wanted, decision)?;
    rules::check_others(case, decision);
    check_steps(case, decision)
}

/// A mode that deletes nothing runs no operation that may erase data either.
fn check_mode(wanted: &Wanted, decision: &Decision) -> Result<(), Refusal> {
    for notice in &decision.notices {
        if let Notice::MayErase(operation) = notice
            && wanted.mode.deletes_nothing()
        {
            return Err(Refusal::MayEraseInFreeze(operation.clone()));
        }
    }
    Ok(())
}

fn change(case: Case<'_>, wanted: &Wanted, decision: &mut Decision) -> Result<(), Refusal> {
    let Some(sight) = decision.consult(Question::Anchor, &case.facts.sight) else {
        return Ok(());
    };
    match sight.existence {
        _ if wanted.rotates => rotate(case, wanted, sight, decision)?,
        Existence::Absent => return Err(Refusal::Gone),
        Existence::Empty => return Err(Refusal::NeverCreated),
        Existence::Unlisted | Existence::Present | Existence::Suspended => {
            converge(case.def, wanted, sight, Approach::Change, decision)
                .map_err(|refusal| values::with_other_faults(case, wanted, refusal))?;
            values::check_modify(case, decision)?;
        }
    }

    if sight.evidence.takes_over_more && !case.request.attributes.at(ADOPT).is_true() {
        decision.obstacles.push(Refusal::InEffect);
    }

    // What may be about to move to another instance says nothing of its present one.
    if !(wanted.may_move && case.def.can_move) {
        decision.intent = Some(Intent::Holds);
    }
    let stored = wanted.stored.iter().cloned();
    decision.notices.extend(stored.map(Notice::Stored));
    tell_first_trigger(case.request, decision);
    let mut undecided = wanted.undecided.clone();
    if wanted.may_move && case.def.has_name() {
        undecided.push(case.def.anchor.attribute.as_str().into());
    }
    if !undecided.is_empty() {
        decision.notices.push(Notice::Undecided(undecided));
    }
    if Instance::names_a_failure(&sight.status) {
        let status = sight.status.clone();
        decision.notices.push(Notice::NotRunning(status));
    } else if sight.existence == Existence::Suspended
        && wanted.suspended.is_none()
        && case.request.attributes.at(SUSPENDED).is_null()
    {
        decision.notices.push(Notice::SuspendedUnasked);
    }
    Ok(())
}

fn create_or_adopt(
    case: Case<'_>,
    wanted: &Wanted,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    decision.intent = Some(match (wanted.goal, &case.request.prior) {
        (Goal::Ensure, _) => Intent::Sets,
        (_, Prior::Stored(_)) => Intent::Continues,
        _ => Intent::Creates,
    });
    let sight = decision.consult(Question::Anchor, &case.facts.sight);
    let found = case.facts.live().map(|it| it.uid);
    let is_as_promised =
        found == wanted.promised && sight.is_some_and(|it| it.existence.is_there());
    if wanted.promised.is_some() && !is_as_promised {
        return Err(Refusal::NothingToAdopt);
    }
    let Some(sight) = sight.filter(|it| !it.evidence.is_replaced) else {
        return create(case, wanted, decision);
    };

    let may_adopt = wanted.goal != Goal::Create;
    match (sight.existence, owner(sight.existence, sight.evidence)) {
        (Existence::Absent, _) | (Existence::Empty, Owner::Free) => create(case, wanted, decision),
        // Only the create's job can tell whether it exists.
        (Existence::Unlisted, _) => {
            if may_adopt && case.def.has_name() && !case.is_replacement() {
                foresee_adoption(case.def, wanted, decision);
                note_adoption(wanted, decision);
            }
            create(case, wanted, decision)
        }
        (_, Owner::Free) => {
            converge(case.def, wanted, sight, Approach::Change, decision)?;
            values::check_modify(case, decision)
        }
        (_, Owner::Mine) => take(case, wanted, sight, decision),
        (_, Owner::Another | Owner::Unknown) if !may_adopt => refuse_taken(case, wanted, decision),
        // The apply waits for the create that is under way, and then decides again.
        (Existence::Empty, _) => create(case, wanted, decision),
        (_, Owner::Another | Owner::Unknown) => {
            note_adoption(wanted, decision);
            decision.steps.push(Step::Adopt);
            take(case, wanted, sight, decision)?;
            if wanted.goal == Goal::Adopt {
                let changed = changed_by(case, &decision.steps);
                decision.notices.insert(0, Notice::Adopts(changed));
            }
            Ok(())
        }
    }
}

fn note_adoption(wanted: &Wanted, decision: &mut Decision) {
    if wanted.goal == Goal::Adopt && decision.intent != Some(Intent::Continues) {
        decision.intent = Some(Intent::Adopts);
    }
}

/// Brings in line what exists already: our own unfinished create, or what is adopted.
fn take(
    case: Case<'_>,
    wanted: &Wanted,
    sight: &Sight,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    match converge(case.def, wanted, sight, Approach::TakeOver, decision) {
        Ok(()) => values::check_modify(case, decision),
        Err(refusal) => obstruct(case, refusal, decision),
    }
}

fn refuse_taken(case: Case<'_>, wanted: &Wanted, decision: &mut Decision) -> Result<(), Refusal> {
    if !case.def.has_name() {
        return obstruct(case, Refusal::InEffect, decision);
    }
    let sight = case.facts.sight.get();
    let refusal = match sight.is_some_and(|it| it.evidence.is_shown_by_a_job) {
        true => Refusal::TakenSaysJob,
        false => Refusal::Taken,
    };
    obstruct(case, refusal, decision)?;
    // The plan goes on as if the name will be free by the apply.
    match case.phase {
        Phase::Apply => Ok(()),
        Phase::Plan | Phase::Replan => create(case, wanted, decision),
    }
}

/// Adds an obstacle. For a replacement it is a refusal: the old one must not go in the hope that
/// the obstacle does too.
fn obstruct(case: Case<'_>, refusal: Refusal, decision: &mut Decision) -> Result<(), Refusal> {
    if case.is_replacement() {
        return Err(refusal);
    }
    decision.obstacles.push(refusal);
    Ok(())
}

pub fn create(case: Case<'_>, wanted: &Wanted, decision: &mut Decision) -> Result<(), Refusal> {
    let def = case.def;
    let is_later = |slot: Slot<'_>| !def.takes_at_create(slot);
    let later = def.fields.only(&wanted.values, is_later);

    let values = def.fields.for_create(&wanted.values);
    decision.steps.push(Step::Create(values));
    if !later.is_empty() {
        decision.steps.push(Step::Modify(later.clone()));
    }
    if wanted.suspended == Some(true) {
        decision.steps.push(Step::Suspend);
    }

    // One run reports every fault, so none is reported until the forms are read.
    let mut faults = values::faults_of_create(case, &wanted.values, &later, decision);
    if decision.questions.contains(&Question::Forms) {
        return Ok(());
    }
    if let Err(open) = check_closed(&def.fields, &wanted.values, &wanted.values, None) {
        if faults.is_empty() {
            return Err(open);
        }
        faults.push(open.explain(case.subject()));
    }
    if !faults.is_empty() {
        return Err(Refusal::Invalid(faults));
    }
    if let Some(operation) = def.erasing_run(case.request.attributes) {
        decision.notices.push(Notice::MayErase(operation));
    }
    Ok(())
}

/// The checks that hold for any steps that write.
fn check_steps(case: Case<'_>, decision: &mut Decision) -> Result<(), Refusal> {
    if !decision.steps.iter().any(Step::writes) {
        return Ok(());
    }
    let is_create = matches!(decision.steps.first(), Some(Step::Create(_)));
    if let Seen::Yes(sight) = &case.facts.sight
        && !sight.variants.is_empty()
        && !sight.evidence.is_replaced
    {
        obstruct(case, Refusal::Namesakes(sight.variants.clone()), decision)?;
    }
    if !is_create {
        super::delete::check_namesakes(case, decision);
    }
    check_awake(case, decision);
    tell_unlisted_losses(case, decision);
    Ok(())
}

/// Setting a zone's whole list may also remove the DNS records that are instances, which that
/// list may not show.
fn tell_unlisted_losses(case: Case<'_>, decision: &mut Decision) {
    let holds_records = |list: &&Field| {
        let mut members = list.members().iter();
        members.any(|it| it.follows(Convention::RecordValue))
    };
    let is_set = |list: &&Field| {
        let mut steps = decision.steps.iter();
        steps.any(|step| matches!(step, Step::Modify(values) if !values.get(list).is_null()))
    };
    let mut lists = case.def.fields.all().iter().filter(holds_records);
    let Some(list) = lists.find(is_set) else {
        return;
    };
    let is_there = case
        .facts
        .sight
        .get()
        .is_some_and(|it| it.existence.is_there());
    if case.phase != Phase::Plan || !is_there || case.def.dependants.inside.is_empty() {
        return;
    }
    if let Some(contents) = decision.consult(Question::Contents, &case.facts.contents)
        && !contents.shown.is_empty()
    {
        let notice = Notice::MayDrop(list.attribute.as_str().into(), contents.shown.clone());
        decision.notices.push(notice);
    }
}

/// The attributes that `steps` set.
fn changed_by(case: Case<'_>, steps: &[Step]) -> Vec<crate::Path> {
    let sent = steps.iter().find_map(|step| match step {
        Step::Modify(values) => Some(values),
        _ => None,
    });
    case.def.fields.paths(sent.unwrap_or(&Params::default()))
}
