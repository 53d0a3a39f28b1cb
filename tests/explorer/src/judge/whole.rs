//! The end of Recoverable: nothing is lost or doubled.

use nubes_sandbox::Outcome;

use super::{Actor, Exemption, History, Invariant, Step, Verdict};
use crate::hosts::Action;
use crate::model::{Name, Role};
use crate::script::Event;

/// After a success, each instance that the state has made is in it, or was shown to leave it.
pub fn check_not_lost(step: &Step, history: &History, verdict: &mut Verdict) {
    if step.goal.run.target.is_some() {
        return;
    }
    for instance in &step.evidence.after.instances {
        let name = Name::of_instance(&instance.service, &instance.name);
        let is_own = history.maker(&name) == Some(Actor::State(step.state()));
        let is_there = !instance.deleted && step.evidence.after.has(&name);
        let is_planned = step.changes().any(|it| step.names(it).contains(&name));
        let is_wanted = step.resources.iter().any(|it| it.name == name);
        if is_own
            && is_there
            && !is_planned
            && !is_wanted
            && !history.was_released(step.state(), &name)
        {
            verdict.violate(
                Invariant::Recoverable,
                "an instance is in no state, and no plan showed it leave",
                name,
            );
        }
    }
}

/// An operation has not run twice on the way from a failure to a success.
pub fn check_not_doubled(steps: &[Step], verdict: &mut Verdict) {
    let Some(first) = steps.iter().find(|it| it.plan.outcome.is_success) else {
        return;
    };
    // After a kill the state may not know of the job, and a forced replacement runs it each time.
    if first.goal.run.event.as_ref().is_some_and(Event::kills) || first.goal.run.replace.is_some() {
        return;
    }
    for resource in first
        .resources
        .iter()
        .filter(|it| it.kind.role == Role::Operation)
    {
        let is_alone = |step: &Step| {
            let mut others = step.changes().filter(|it| it.address != resource.address);
            others.all(|it| {
                step.names(it)
                    .iter()
                    .all(|name| name.instance != resource.name.instance || !name.own.is_empty())
            })
        };
        let has_run = |step: &&Step| {
            let mut jobs = step
                .evidence
                .jobs
                .iter()
                .filter(|it| !matches!(it.outcome, Outcome::Failed(_)));
            is_alone(step)
                && jobs.any(|job| {
                    step.operation_of(job).is_some_and(|it| {
                        it.address == resource.address
                            && it.values["run_id"] == resource.values["run_id"]
                    })
                })
        };
        let Some(second) = steps.iter().filter(has_run).nth(1) else {
            continue;
        };
        let mut changes = second.changes().filter(|it| it.address == resource.address);
        if changes.any(|it| {
            it.is_tainted
                && it.action
                    == Action::Replace {
                        creates_first: true,
                    }
        }) {
            verdict.exempt(Exemption::CreatesFirst);
        } else {
            verdict.violate(
                Invariant::Recoverable,
                "an operation ran twice",
                &resource.name,
            );
        }
    }
}
