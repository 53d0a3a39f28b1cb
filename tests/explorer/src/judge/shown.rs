//! Shown: a run may do less than its plan showed, never more and never something else.

use nubes_sandbox::{Job, Outcome};
use serde_json::Value;

use super::evidence::contents;
use super::permits::{self, Permit};
use super::{Actor, Exemption, History, Invariant, Step, Verdict};
use crate::hosts::{Action, Change};
use crate::model::values::{self, Values, squash};
use crate::model::{Name, Role, option, own};
use crate::reading::warnings::Says;
use crate::script::Host;

pub fn check(step: &Step, history: &History, verdict: &mut Verdict) {
    let permits = permits::of(step);
    for job in &step.evidence.jobs {
        let own = Vec::from_iter(permits.iter().filter(|it| it.covers(job)));
        if own.is_empty() {
            report_unplanned(step, job, verdict);
            continue;
        }
        check_count(step, job, own.len(), verdict);
        check_values(step, history, job, &own, verdict);
        check_erasure(step, job, verdict);
    }
    for change in step.changes() {
        if change.action.removes() && step.has_stale_fate(change) {
            verdict.exempt(Exemption::StaleFate);
        }
        match change.kind.role {
            Role::Modifier { .. } => check_setting_taken(step, history, change, verdict),
            Role::Operation => check_erasing_operation(step, change, verdict),
            _ => check_thing_taken(step, history, change, verdict),
        }
    }
}

fn report_unplanned(step: &Step, job: &Job, verdict: &mut Verdict) {
    let target = Name::of_job(job);
    let verb = job.operation.split('_').next().unwrap_or_default();
    let candidates = step.changes().filter(|it| step.names(it).contains(&target));
    let planned = candidates.max_by_key(|it| it.action.creates() == (verb == "create"));
    let was_to_adopt = planned.is_some_and(|it| permits::shows_adoption(step, it));
    if let Some(exemption) = exemption(step, job, was_to_adopt) {
        return verdict.exempt(exemption);
    }
    let shown = match planned {
        None => "nothing".to_owned(),
        Some(_) if was_to_adopt => "an adoption".to_owned(),
        Some(it) if it.action.removes() => format!("{} ({:?})", it.sort(), step.fate(it)),
        Some(it) => it.sort().to_owned(),
    };
    let cause = format!(
        "{verb} of {}, where the plan showed: {shown}",
        target.class()
    );
    verdict.violate(
        Invariant::Shown,
        cause,
        format!("{} of {target}", job.operation),
    );
}

/// Why the provider could not know that its plan had not shown `job`, if so.
fn exemption(step: &Step, job: &Job, was_to_adopt: bool) -> Option<Exemption> {
    let target = Name::of_job(job);
    let evidence = &step.evidence;
    let erases_it = |it: &Job| {
        it.trace
            .erased
            .iter()
            .any(|it| Name::of_thing(it) == target)
    };
    let is_pulumi = step.host == Host::Pulumi;
    if is_pulumi && was_to_adopt && evidence.others.iter().any(erases_it) {
        return Some(Exemption::NoSavedPlan);
    }

    let is_inside = |it: &Change| {
        let is_sub_resource = matches!(it.kind.role, Role::SubResource { .. });
        is_sub_resource && step.names(it).iter().any(|it| it.instance == job.instance)
    };
    let suspends_it = |it: &Job| it.instance == job.instance && it.operation == "suspend";
    let mut earlier = evidence.jobs.iter().take_while(|it| it.uid != job.uid);
    let is_stopped_since = evidence.others.iter().any(suspends_it) || earlier.any(suspends_it);
    let is_waking = ["resume", "suspend"].contains(&job.operation.as_str());
    if is_waking && step.changes().any(is_inside) && is_stopped_since {
        return Some(Exemption::WokenUnshown);
    }

    // It went with an instance that Pulumi has deleted first, where we foresaw an adoption.
    let forced = step
        .resources
        .iter()
        .find(|it| step.goal.run.replace.as_ref() == Some(&it.label));
    let deletes_first = forced.is_some_and(|it| values::is_on(&it.values, option::DELETE_FIRST));
    let is_made_again = job.operation.starts_with("create") && evidence.jobs.iter().any(erases_it);
    (is_pulumi && deletes_first && is_made_again).then_some(Exemption::DeletesFirst)
}

/// An instance may be woken for each of several jobs. All else is done once.
fn check_count(step: &Step, job: &Job, permits: usize, verdict: &mut Verdict) {
    let target = Name::of_job(job);
    let is_same = |it: &&Job| it.operation == job.operation && it.outcome == Outcome::Succeeded;
    let count = step.evidence.jobs_on(&target).filter(is_same).count();
    if count > permits && !["suspend", "resume"].contains(&job.operation.as_str()) {
        let cause = format!("{} ran more often than planned", job.operation);
        verdict.violate(Invariant::Shown, cause, target);
    }
}

/// The squashed paths that `job` changed. A value that was missing may get its default.
pub fn changed_paths(job: &Job) -> Vec<String> {
    let changed = job
        .trace
        .changed
        .iter()
        .filter(|(_, it)| !it.before.is_null());
    let before = Values::from_iter(
        changed
            .clone()
            .map(|(code, it)| (code.clone(), it.before.clone())),
    );
    let after = Values::from_iter(changed.map(|(code, it)| (code.clone(), it.after.clone())));
    let known = values::paths(&before);
    let mut paths = values::differences(&before, &after);
    paths.retain(|path| known.contains(path));
    paths
}

fn check_values(
    step: &Step,
    history: &History,
    job: &Job,
    permits: &[&Permit],
    verdict: &mut Verdict,
) {
    let evidence = &step.evidence;
    let target = Name::of_job(job);
    for path in changed_paths(job) {
        if permits.iter().any(|it| it.may_change(&path)) {
            continue;
        }
        let mut racing = evidence
            .others
            .iter()
            .filter(|it| it.instance == job.instance && changed_paths(it).contains(&path))
            .peekable();
        let is_raced = racing.peek().is_some();
        let is_drifted = is_raced || history.writer(&target) != Some(Actor::State(step.state()));
        if target.is_unlisted() && is_drifted {
            verdict.exempt(Exemption::Unlisted);
        } else if racing.any(|theirs| evidence.could_not_see(theirs, job)) {
            verdict.exempt(Exemption::NoLock);
        } else {
            let cause = format!(
                "{} of {} changed {path} unshown",
                job.operation, job.service
            );
            verdict.violate(Invariant::Shown, cause, &target);
        }
    }
}

/// A destroy plan tells each erasure, in a warning of its own and in the saved plan, and limits the contents.
fn check_erasure(step: &Step, job: &Job, verdict: &mut Verdict) {
    let target = Name::of_job(job);
    let Some(change) = step.removal_of(&target) else {
        return;
    };
    if job.trace.erased.is_empty() || !step.has_destroy_plan(change) {
        return;
    }
    let saved = values::get(&change.before, "destroy_action");
    if target.is_data() && *saved != "erase" && !step.has_stale_fate(change) {
        let cause = match saved {
            Value::Null => "the saved plan has no destroy_action for an erasure".to_owned(),
            other => format!("the saved plan has destroy_action {other} for an erasure"),
        };
        verdict.violate(Invariant::Shown, cause, &target);
    }
    let warnings = &step.plan.outcome.warnings;
    let is_alone = |title: &str| warnings.iter().filter(|it| it.title == title).count() == 1;
    if target.is_data() && !step.warnings_about(change).any(|it| is_alone(&it.title)) {
        verdict.violate(
            Invariant::Shown,
            "an erasure has no warning of its own",
            &target,
        );
    }
    for inner in contents(job).iter().filter(|it| !it.is_unlisted()) {
        match step.evidence.other_maker(inner) {
            Some(theirs) if step.evidence.could_not_see(theirs, job) => {
                verdict.exempt(Exemption::NoLock)
            }
            Some(_) => {
                let cause = format!(
                    "a delete erased {} that was made after its plan",
                    inner.class()
                );
                verdict.violate(Invariant::Shown, cause, format!("{inner}, with {target}"));
            }
            None => {}
        }
    }
}

/// A create that may not adopt does not end with what somebody else has made.
fn check_thing_taken(step: &Step, history: &History, change: &Change, verdict: &mut Verdict) {
    let Some(resource) = step.resource(change) else {
        return;
    };
    let name = &resource.name;
    let evidence = &step.evidence;
    let is_create = change.action == Action::Create || step.is_unfinished(change);
    let maker = match evidence.other_maker(name) {
        Some(job) => Some(history.actor(job)),
        None => history.maker(name),
    };
    let is_foreign = maker.is_some_and(|it| it != Actor::State(step.state()));
    let is_taken = step.outcome.is_success && evidence.after.has(name) && !evidence.has_made(name);
    let is_asked = step.may_adopt(resource) || history.has_asked(step, name, own::ADOPT);
    if is_create && is_foreign && is_taken && !is_asked {
        let cause = format!(
            "{} took another's {} with no adoption",
            change.sort(),
            name.class()
        );
        verdict.violate(Invariant::Shown, cause, name);
    }
}

/// Nor does a modifier's create change what somebody else has turned on.
fn check_setting_taken(step: &Step, history: &History, change: &Change, verdict: &mut Verdict) {
    let (Some(resource), Role::Modifier { off }) = (step.resource(change), &change.kind.role)
    else {
        return;
    };
    if change.action != Action::Create || step.may_adopt(resource) {
        return;
    }
    for job in step.evidence.jobs_on(&resource.name) {
        for (code, changed) in &job.trace.changed {
            let is_own = off.keys().any(|it| squash(it) == squash(code));
            let setter = history.setter(&job.instance_uid, code);
            let is_foreign = setter.is_some_and(|it| it != Actor::State(step.state()));
            let differs = !values::fits(values::get(&resource.values, code), &changed.before);
            if is_own && is_foreign && differs && is_in_effect(&changed.before) {
                let cause = "a modifier's create changed another's setting with no adoption";
                verdict.violate(
                    Invariant::Shown,
                    cause,
                    format!("{code} of {}", job.instance),
                );
            }
        }
    }
}

pub fn is_in_effect(value: &Value) -> bool {
    match value {
        Value::Array(entries) => entries.iter().any(|it| is_in_effect(&it["count"])),
        _ => !["", "0", "false", "no-needed"].contains(&values::text(value).as_str()),
    }
}

fn check_erasing_operation(step: &Step, change: &Change, verdict: &mut Verdict) {
    let is_shown = match values::get(&change.after, "may_erase").as_bool() {
        Some(may_erase) => may_erase,
        None => step
            .warnings_about(change)
            .any(|it| it.says(Says::MayErase)),
    };
    let jobs = step.evidence.jobs.iter();
    let mut erasing = jobs.filter(|job| {
        !job.trace.erased.is_empty()
            && step
                .operation_of(job)
                .is_some_and(|it| it.address == change.address)
    });
    if let (Some(job), false) = (erasing.next(), is_shown) {
        let cause = "an operation erased data, and its plan did not say that it may";
        verdict.violate(Invariant::Shown, cause, Name::of_job(job));
    }
}
