//! Early: with no fault and nobody else at work, a plan that passes applies, unless it warned that it
//! may fail. Where the plan lacked a value, the resource fails before its first write.

use nubes_sandbox::Job;

use super::{Evidence, Exemption, Invariant, Step, Verdict};
use crate::hosts::{Action, Change, Message};
use crate::model::values::{self, squash};
use crate::model::{Kind, Name, option, own};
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
    for error in &step.outcome.errors {
        match step.subject(error) {
            Some(change) => check_failure(step, change, error, verdict),
            None => verdict.violate(Invariant::Early, error.gist(), error.whole()),
        }
    }
}

fn check_failure(step: &Step, change: &Change, error: &Message, verdict: &mut Verdict) {
    let evidence = &step.evidence;
    let names = step.names(change);
    let failed = names.iter().find_map(|it| evidence.failed_job(error, it));
    let has_written = failed.is_some() || names.iter().any(|it| has_written(step, change, it));
    let is_warned = step.warnings_about(change).any(|it| it.says(Says::MayFail));
    // The short time limit of an earlier event is still a fault.
    let is_hurried =
        !values::get(&change.before, own::TIMEOUT).is_null() && error.whole().contains("timed out");
    if is_warned || is_hurried || (lacks_value(step, change) && !has_written) {
        return;
    }

    let is_erased = |it: &Name| {
        evidence
            .after
            .instance(&it.instance)
            .is_some_and(|it| it.erased)
    };
    let is_believed = |name: &Name| {
        let mut entries = step
            .plan
            .changes
            .iter()
            .filter(|it| !step.is_unfinished(it));
        entries.any(|it| step.old_name(it).as_ref() == Some(name))
    };
    let exemption = if names.iter().any(is_erased) {
        Exemption::ErasedButListed
    } else if failed
        .is_some_and(|(job, reason)| hinges_on_unlisted(evidence, job, reason, is_believed))
    {
        Exemption::Unlisted
    } else if change.kind.erases.is_some()
        && failed.is_some_and(|(job, _)| {
            !evidence.before.has(&Name::of_job(job)) || evidence.has_erased(&Name::of_job(job))
        })
    {
        Exemption::OpaqueOperation
    } else if meets_its_old_self(step, change, error) {
        Exemption::CreatesFirst
    } else if change.action.removes()
        && !step.has_destroy_plan(change)
        && !has_written
        && is_about_delete(step, change, error)
    {
        Exemption::NoDestroyPlan
    } else if spans_providers(step, change) {
        Exemption::TwoProviders
    } else {
        let cause = match failed {
            Some((job, reason)) => job_cause(job, reason),
            None => format!(
                "{} of {} stops: {}",
                change.sort(),
                change.kind.class(),
                error.gist()
            ),
        };
        return verdict.violate(Invariant::Early, cause, error.whole());
    };
    verdict.exempt(exemption);
}

pub fn job_cause(job: &Job, reason: &str) -> String {
    format!(
        "{} of {} fails: {}",
        job.operation,
        job.service,
        gist(reason)
    )
}

/// A modifier or an operation shares its instance's jobs with others, so only a failed one is its own.
fn has_written(step: &Step, change: &Change, name: &Name) -> bool {
    change.kind.name_attribute().is_some() && step.evidence.has_written(name)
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

/// Whether the platform's `reason` names an unlisted sub-resource that the state was wrong about.
pub fn hinges_on_unlisted(
    evidence: &Evidence,
    job: &Job,
    reason: &str,
    is_believed: impl Fn(&Name) -> bool,
) -> bool {
    let kinds = Kind::all()
        .iter()
        .filter(|it| it.is_unlisted() && it.service() == job.service);
    let quoted = Vec::from_iter(reason.split('\'').skip(1).step_by(2));
    kinds.into_iter().any(|kind| {
        quoted.iter().any(|own| {
            let name = Name {
                type_name: kind.type_name().to_owned(),
                instance: job.instance.clone(),
                own: (*own).to_owned(),
            };
            evidence.before.has(&name) != is_believed(&name)
        })
    })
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

/// Whether the state has two providers, and another entry is on the same instance.
fn spans_providers(step: &Step, change: &Change) -> bool {
    let has_alias = step
        .resources
        .iter()
        .any(|it| values::is_on(&it.values, option::ALIAS));
    let names = step.names(change);
    let mut others = step
        .plan
        .changes
        .iter()
        .filter(|it| it.address != change.address);
    has_alias && others.any(|other| step.names(other).iter().any(|it| names.contains(it)))
}
