//! Early: with no fault and nobody else at work, a plan that passes applies, unless it warned that it
//! may fail. Where the plan lacked a value, the resource fails before its first write.

use nubes_sandbox::Job;

use super::outside::{
    hinges_on_strangers, hinges_on_unlisted, needs_what_is_cut, races_other_providers_waking,
    spans_providers,
};
use super::{Exemption, Invariant, Step, Verdict};
use crate::hosts::{Action, Change, Message};
use crate::model::values::{self, squash};
use crate::model::{Name, Platform, option, own};
use crate::reading::advice::{self, Remedy};
use crate::reading::gist;
use crate::reading::warnings::Says;
use crate::script::Host;

pub fn check(step: &Step, verdict: &mut Verdict) {
    if step.evidence.is_disturbed {
        return;
    }
    if step.outcome.is_success && step.changes().next().is_some() {
        verdict.applied += 1;
        let may_fail = |it: &Change| step.warnings_about(it).any(|it| it.says(Says::MayFail));
        let mut others = step
            .changes()
            .filter(|it| !(it.action.removes() && it.kind.is_instance()));
        verdict.warned_in_vain += usize::from(others.any(may_fail));
    }
    for error in step
        .outcome
        .errors
        .iter()
        .filter(|it| !is_left_by_fault(step, it))
    {
        match step.subject(error) {
            Some(change) => check_failure(step, change, error, verdict),
            None => verdict.violate(Invariant::Early, error.gist(), error.whole()),
        }
    }
}

fn check_failure(step: &Step, change: &Change, error: &Message, verdict: &mut Verdict) {
    let names = step.names(change);
    let failed = names
        .iter()
        .find_map(|it| step.evidence.failed_job(error, it));
    let has_written = failed.is_some() || names.iter().any(|it| has_written(step, change, it));
    let is_warned = step.warnings_about(change).any(|it| it.says(Says::MayFail));
    if is_warned || (lacks_value(step, change) && !has_written) {
        return;
    }
    if let Some(exemption) = exemption(step, change, error, has_written) {
        return verdict.exempt(exemption);
    }
    let cause = match failed {
        Some((job, reason)) => job_cause(job, reason),
        None => format!(
            "{} of {} stops: {}",
            change.sort(),
            change.kind.class(),
            error.gist()
        ),
    };
    verdict.violate(Invariant::Early, cause, error.whole());
}

fn exemption(
    step: &Step,
    change: &Change,
    error: &Message,
    has_written: bool,
) -> Option<Exemption> {
    let evidence = &step.evidence;
    let names = step.names(change);
    let resource = step.resource(change);
    let is_erased = |it: &Name| {
        evidence
            .after
            .instance(&it.instance)
            .is_some_and(|it| it.erased)
    };
    if names.iter().any(is_erased) {
        return Some(Exemption::ErasedButListed);
    }
    if let Some((job, reason)) = names.iter().find_map(|it| evidence.failed_job(error, it)) {
        if hinges_on_unlisted(evidence, job, reason, |name| belief(step, name)) {
            return Some(Exemption::Unlisted);
        }
        // The platform keeps what an unlisted sub-resource is bound to, and only the job says so.
        let deletes_first =
            resource.is_some_and(|it| values::is_on(&it.values, option::DELETE_FIRST));
        if deletes_first && job.operation.starts_with("delete") && reason.contains("is bound to") {
            return Some(Exemption::DeletesFirst);
        }
        if races_other_providers_waking(step, job, reason) {
            return Some(Exemption::TwoProviders);
        }
        if resource.is_some_and(|it| it.kind.erases.is_some())
            && !evidence.after.has(&Name::of_job(job))
        {
            return Some(Exemption::OpaqueOperation);
        }
    }
    if resource.is_some_and(|it| hinges_on_strangers(step, it, error)) {
        return Some(Exemption::OutsidePlan);
    }
    if meets_its_old_self(step, change, error) {
        return Some(Exemption::CreatesFirst);
    }
    let is_unplanned = change.action.removes() && !step.has_destroy_plan(change);
    if is_unplanned && !has_written && is_about_delete(step, change, error) {
        return Some(Exemption::NoDestroyPlan);
    }
    let spans = names.iter().any(|it| spans_providers(step, it));
    (spans || resource.is_some_and(|it| needs_what_is_cut(step, it)))
        .then_some(Exemption::TwoProviders)
}

/// An earlier event may have left a short time limit in the state, or a lock on it.
fn is_left_by_fault(step: &Step, error: &Message) -> bool {
    let is_hurried = step
        .changes()
        .any(|it| !values::get(&it.before, own::TIMEOUT).is_null());
    (is_hurried && error.says(Says::TimedOut))
        || advice::read(error).remedies.contains(&Remedy::Unlock)
}

pub fn job_cause(job: &Job, reason: &str) -> String {
    format!(
        "{} of {} fails: {}",
        job.operation,
        job.service,
        gist(reason)
    )
}

/// Whether the plan takes `name` to exist. `None` if none of its entries is about that.
fn belief(step: &Step, name: &Name) -> Option<bool> {
    let entries = step.plan.changes.iter();
    let is_held = |it: &Change| !step.is_unfinished(it) && step.old_name(it).as_ref() == Some(name);
    entries
        .filter(|it| step.names(it).contains(name))
        .map(is_held)
        .max()
}

/// Modifiers and operations run their jobs on an instance too, and those are not the instance's own.
fn has_written(step: &Step, change: &Change, name: &Name) -> bool {
    let evidence = &step.evidence;
    let is_shared = |job: &Job| {
        let mut others = step
            .changes()
            .filter(|it| it.kind.name_attribute().is_none());
        let is_their_sort = job.operation == "modify" || step.operation_of(job).is_some();
        is_their_sort
            && others.any(|it| step.names(it).iter().any(|it| it.instance == job.instance))
    };
    let uid = |platform: &Platform| platform.instance(&name.instance).map(|it| it.uid.clone());
    let has_registered = change.kind.is_instance() && uid(&evidence.before) != uid(&evidence.after);
    has_registered || evidence.jobs_on(name).any(|it| !is_shared(it))
}

fn lacks_value(step: &Step, change: &Change) -> bool {
    let attributes = step
        .resource(change)
        .into_iter()
        .flat_map(|it| it.values.keys());
    attributes
        .map(|it| squash(it))
        .any(|it| change.unknown.contains(&it))
}

/// Whether a create that came first found its name, or a unique value, held by what it replaces.
fn meets_its_old_self(step: &Step, change: &Change, error: &Message) -> bool {
    let creates_first = change.is_deposed
        || change.action
            == Action::Replace {
                creates_first: true,
            };
    // Pulumi asks the provider for the order, unless the user forces the replacement.
    let is_untold =
        step.host != Host::Pulumi || step.goal.run.replace.is_some() || change.is_deposed;
    creates_first && is_untold && (error.says(Says::NameTaken) || error.says(Says::CreatesFirst))
}

/// In a replacement, it may also be the create that fails.
fn is_about_delete(step: &Step, change: &Change, error: &Message) -> bool {
    change.action == Action::Delete || step.keeps_name(change) || !error.says(Says::NameTaken)
}
