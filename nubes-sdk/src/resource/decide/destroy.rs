//! The decision for a resource that is to go: its fate, by its flags, the mode and whose it is.

use super::owner::{Owner, owner};
use super::{Case, delete, replace};
use crate::resource::ledger::Intent;
use crate::resource::model::{
    Cause, Decision, Existence, Fate, Left, Notice, Phase, Question, Record, Refusal, Removal,
    Rival, Seen, Sight, Step,
};
use crate::resource::schema::own::{DELETE, ID, KEEP, SUSPEND};
use crate::resource::schema::{Definition, OnDestroy, Teardown};
use crate::value::{Lookup, Object, Value};

/// The destroy table: what `flags` and `mode` make of something that exists.
///
/// A null flag counts as its default, so a half-empty state never deletes by accident.
pub fn fate(def: &Definition, flags: &Object, mode: OnDestroy) -> Result<Fate, Refusal> {
    let kept = Ok(Fate::Forget(Left::AsAsked));
    let may_delete = def.can_delete() && !mode.deletes_nothing();

    if let Some(operation) = def.erasing_run(flags)
        && mode.deletes_nothing()
    {
        return Err(Refusal::WouldRunAgain(operation));
    }
    if flags.at(KEEP).is_true() {
        return kept;
    }
    if flags.at(DELETE).is_true() && may_delete {
        return Ok(Fate::Delete);
    }
    if *flags.at(SUSPEND) == Value::Bool(false) {
        return kept;
    }
    if mode == OnDestroy::Delete && may_delete {
        return Ok(Fate::Delete);
    }
    if def.can_suspend() {
        return Ok(Fate::Suspend);
    }
    match (def.teardown, mode) {
        (_, OnDestroy::Freeze) => kept,
        (Teardown::Undo, _) => Ok(Fate::Undo),
        (Teardown::Refuse, _) => Err(Refusal::Irreversible),
        (Teardown::Forget | Teardown::Nothing, _) => Ok(Fate::Forget(Left::NoDelete)),
        (_, OnDestroy::Rollback) => kept,
        (Teardown::Delete, _) => Ok(Fate::Delete),
        (Teardown::Erase, _) => Err(Refusal::HoldsData),
    }
}

/// The same for an empty instance, of which the table says `by_flags`. It holds nothing, so it
/// needs no flag.
pub fn fate_if_empty(by_flags: &Result<Fate, Refusal>, mode: OnDestroy) -> Fate {
    match by_flags {
        Ok(forgotten @ Fate::Forget(_)) => *forgotten,
        _ if mode.deletes_nothing() => Fate::Forget(Left::AsAsked),
        _ => Fate::Discard,
    }
}

pub fn decide(
    case: Case<'_>,
    removal: &Removal<'_>,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    let Some(sight) = decision.consult(Question::Anchor, &case.facts.sight) else {
        return Ok(());
    };
    let stored = case.request.attributes;
    let is_unfinished = Definition::is_unfinished(stored);

    if let Some(successor) = removal.successor() {
        replace::check_change(case.def, stored, successor)?;
        if is_unfinished && replace::may_be_continued(case.def, stored, successor) {
            decision.limit.fate = Some(Fate::HandOver);
            if case
                .def
                .has_same_name(stored, successor.attributes)
                .is_none()
                && case.def.has_name()
            {
                let id = stored.at(ID).to_text();
                decision.notices.push(Notice::MayBeLeft(id));
            }
            return Ok(());
        }
    }
    if let Some(rival) = sight.evidence.rival {
        let is_replacement = !matches!(removal.cause, Cause::Removed);
        if is_replacement
            && rival == Rival::HasAdopted
            && !is_unfinished
            && case.phase == Phase::Apply
        {
            return Err(Refusal::ReplacedNothing);
        }
        forget(case, Left::HeldByAnother, decision);
        return Ok(());
    }

    let fate = wanted_fate(case, removal);
    match fate {
        Err(Refusal::HoldsData | Refusal::Irreversible) | Ok(_) => {}
        Err(refusal) => return Err(refusal),
    }
    // Forgetting needs no read, so it works even where the platform cannot be reached.
    if let Ok(Fate::Forget(why)) = fate
        && sight.existence != Existence::Absent
    {
        replace::check_fate(case, removal, Fate::Forget(why))?;
        forget(case, why, decision);
        return Ok(());
    }
    decision.consult(Question::Anchor, &case.facts.anchor);
    if case.phase == Phase::Apply && matches!(case.facts.anchor, Seen::NotAsked) {
        return Ok(());
    }
    delete::check_still_picked(case, removal, sight)?;

    match (sight.existence, owner(sight.existence, sight.evidence)) {
        (Existence::Absent, _) => {
            if !sight.variants.is_empty() {
                let others = sight.variants.clone();
                decision.notices.push(Notice::OnlyOtherVariants(others));
            }
            Ok(())
        }
        (Existence::Empty, _) => discard(case, removal, sight, fate, decision),
        (_, Owner::Another) => {
            forget(case, Left::HeldByAnother, decision);
            Ok(())
        }
        // A plan counts with a job that may yet succeed. The apply has waited for it.
        (_, Owner::Unknown | Owner::Free) if sight.evidence.record != Record::Pending => {
            forget(case, Left::InDoubt, decision);
            Ok(())
        }
        _ => match fate {
            Ok(fate) => carry_out(case, removal, sight, fate, decision),
            // It may be gone with its anchor.
            Err(_) if matches!(case.facts.anchor, Seen::NotAsked) => Ok(()),
            Err(refusal) => Err(refusal),
        },
    }
}

/// The fate by the destroy table, and no worse than a plan has shown.
fn wanted_fate(case: Case<'_>, removal: &Removal<'_>) -> Result<Fate, Refusal> {
    // The mode `delete` is for what is removed. A replacement goes by the resource's flags.
    let mode = match (removal.mode, removal.cause) {
        (OnDestroy::Delete, Cause::Replaced(_) | Cause::PerhapsReplaced) => OnDestroy::Default,
        (mode, _) => mode,
    };
    if removal.successor().is_some() {
        replace::check_mode(case.def, case.request.attributes, mode)?;
    }
    let fate = fate(case.def, case.request.attributes, mode);
    match (removal.limit.fate, &fate) {
        (Some(shown @ (Fate::Forget(_) | Fate::Suspend)), Ok(fate))
            if fate.is_worse_than(shown) =>
        {
            Ok(shown)
        }
        (Some(shown @ Fate::Forget(_)), Err(_)) => Ok(shown),
        _ => fate,
    }
}

fn forget(case: Case<'_>, why: Left, decision: &mut Decision) {
    let def = case.def;
    decision.limit.fate = Some(Fate::Forget(why));
    if def.teardown == Teardown::Nothing {
        return;
    }
    let is_ours = matches!(why, Left::AsAsked | Left::NoDelete);
    if is_ours {
        decision.intent = Some(Intent::Leaves);
    }
    if is_ours && def.only_sets_values() {
        let names = def.fields.all().iter().map(|it| it.attribute.clone());
        decision
            .notices
            .push(Notice::LeavesInEffect(names.collect()));
    } else {
        decision.notices.push(Notice::Forgets(why));
    }
}

/// The destroy of an empty instance.
fn discard(
    case: Case<'_>,
    removal: &Removal<'_>,
    sight: &Sight,
    fate: Result<Fate, Refusal>,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    // The apply waits for the create's job, and then goes by the flags. So the plan shows those.
    let may_come_up = sight.evidence.record == Record::Pending;
    if may_come_up && let Ok(fate) = fate {
        return carry_out(case, removal, sight, fate, decision);
    }
    if let Fate::Forget(why) = fate_if_empty(&fate, removal.mode) {
        forget(case, why, decision);
        return Ok(());
    }
    decision.steps.push(Step::Discard);
    decision.intent = Some(Intent::Deletes);
    if !may_come_up {
        decision.limit.fate = Some(Fate::Discard);
    }
    Ok(())
}

fn carry_out(
    case: Case<'_>,
    removal: &Removal<'_>,
    sight: &Sight,
    fate: Fate,
    decision: &mut Decision,
) -> Result<(), Refusal> {
    if removal.limit.fate == Some(Fate::Discard) {
        return Err(Refusal::NoLongerMatches(sight.status.clone()));
    }
    replace::check_fate(case, removal, fate)?;
    decision.limit.fate = Some(fate);
    match fate {
        Fate::Delete => {
            decision
                .notices
                .extend(replace::unchecked_values(case.def, removal));
            delete::delete(case, removal, sight, decision)
        }
        Fate::Undo => {
            delete::undo(case, sight, decision);
            Ok(())
        }
        Fate::Suspend => {
            if sight.existence != Existence::Suspended {
                decision.steps.push(Step::Suspend);
            }
            decision.intent = Some(Intent::Suspends);
            decision.notices.push(Notice::Suspends);
            Ok(())
        }
        Fate::Forget(_) | Fate::HandOver | Fate::Discard => Ok(()),
    }
}
