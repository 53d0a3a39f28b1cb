//! The invariants for a run of `nubes`. Its arguments are what was asked, and its table is the plan.

use nubes_sandbox::{Instance, Job, Outcome};

use super::early::job_cause;
use super::evidence::contents;
use super::kept::check_no_contents;
use super::outside::{hinges_on_unlisted, lacks_cores};
use super::shown::changed_paths;
use super::truth::mismatches;
use super::{Evidence, Exemption, Invariant, Verdict};
use crate::hosts::nubes::Printed;
use crate::model::{Name, Values, values};
use crate::reading::find_word;
use crate::script::{Command, Selection};

const WAITING: [&str; 4] = ["vc_org", "vc_vdc", "vapp", "k8s_openbao"];

pub struct CommandRun<'a> {
    pub command: &'a Command,
    /// What a command for one thing is about, and the values that it gives.
    pub subject: Option<(Name, Values)>,
    /// For a selection by state: the names of the instances that the state manages.
    pub managed: Vec<String>,
    pub printed: &'a Printed,
    pub evidence: &'a Evidence,
}

impl CommandRun<'_> {
    fn is_named(&self, selection: &Selection, instance: &str) -> bool {
        selection.matches_name(instance) || self.managed.iter().any(|it| it == instance)
    }
}

pub fn check(run: &CommandRun<'_>, verdict: &mut Verdict) {
    match run.command {
        Command::Suspend(selection) => check_many(run, selection, "suspend", verdict),
        Command::Resume(selection) => check_many(run, selection, "resume", verdict),
        Command::Delete { selection, .. } => check_many(run, selection, "delete", verdict),
        _ => check_one(run, verdict),
    }
}

fn check_one(run: &CommandRun<'_>, verdict: &mut Verdict) {
    let Some((name, given)) = &run.subject else {
        return;
    };
    let evidence = run.evidence;
    for job in &evidence.jobs {
        if job.instance != name.instance {
            verdict.violate(
                Invariant::Shown,
                "a command ran a job on another instance",
                &job.instance,
            );
        }
        if !job.trace.erased.is_empty()
            && !matches!(
                run.command,
                Command::RunDelete { yes: true, .. }
                    | Command::Create { yes: true, .. }
                    | Command::Rotate(_)
            )
        {
            verdict.violate(
                Invariant::Kept,
                "a command erased data, and did not ask",
                Name::of_job(job),
            );
        }
        check_no_contents(evidence, job, verdict);
        if matches!(run.command, Command::Modify { .. }) {
            check_only_given_changed(run, job, given, verdict);
        }
    }
    let is_set = !matches!(run.command, Command::RunDelete { .. });
    let is_rotation = matches!(run.command, Command::Rotate(_));
    if is_rotation && run.printed.outcome.is_success && !evidence.has_made(name) {
        verdict.violate(Invariant::True, "a rotation kept the credentials", name);
    }
    let is_thing = name.kind().is_some_and(|it| it.name_attribute().is_some());
    if run.printed.outcome.is_success && is_thing && !evidence.is_touched(&name.instance) {
        let is_right = match mismatches(&evidence.after, name, given) {
            Some(codes) => is_set && codes.is_empty(),
            None => !is_set,
        };
        if !is_right {
            let cause = format!("{} is not as a command said", name.class());
            verdict.violate(Invariant::True, cause, name);
        }
    }
    // With no plan, every value is checked before the first write.
    if is_set && is_thing {
        check_no_job_failed(run, verdict);
    }
}

fn check_only_given_changed(
    run: &CommandRun<'_>,
    job: &Job,
    given: &Values,
    verdict: &mut Verdict,
) {
    let given = values::paths(given);
    for path in changed_paths(job).iter().filter(|it| !given.contains(it)) {
        let others = run.evidence.others.iter();
        let mut racing =
            others.filter(|it| it.instance == job.instance && changed_paths(it).contains(path));
        if racing.any(|theirs| run.evidence.could_not_see(theirs, job)) {
            verdict.exempt(Exemption::NoLock);
        } else {
            let cause = format!("modify of {} changed {path} unasked", job.service);
            verdict.violate(Invariant::Shown, cause, &job.instance);
        }
    }
}

fn check_no_job_failed(run: &CommandRun<'_>, verdict: &mut Verdict) {
    let evidence = run.evidence;
    if evidence.is_disturbed || run.printed.outcome.is_success {
        return;
    }
    for job in &evidence.jobs {
        let Outcome::Failed(reason) = &job.outcome else {
            continue;
        };
        let is_erased = |uid: &str| evidence.after.by_uid(uid).is_some_and(|it| it.erased);
        if is_erased(&job.instance_uid) || job.params.values().any(|it| is_erased(it)) {
            verdict.exempt(Exemption::ErasedButListed);
        } else if lacks_cores(reason) {
            verdict.exempt(Exemption::OutsidePlan);
        } else if hinges_on_unlisted(evidence, job, reason, |_| None) {
            verdict.exempt(Exemption::Unlisted);
        } else {
            verdict.violate(Invariant::Early, job_cause(job, reason), Name::of_job(job));
        }
    }
}

fn check_many(run: &CommandRun<'_>, selection: &Selection, verb: &str, verdict: &mut Verdict) {
    let evidence = run.evidence;
    for job in &evidence.jobs {
        let mut rows = run.printed.rows.iter();
        let plan = rows
            .find(|it| it.instance == job.instance)
            .map_or("nothing", |it| &it.plan);
        let is_asked =
            job.operation == verb || (verb, job.operation.as_str()) == ("delete", "suspend");
        if !plan.starts_with(verb) || !is_asked || !run.is_named(selection, &job.instance) {
            let cause = format!(
                "{verb} ran {} where its plan showed no {verb}",
                job.operation
            );
            verdict.violate(Invariant::Shown, cause, &job.instance);
        }
        if !job.trace.erased.is_empty() {
            check_erasure(run, selection, job, plan, verdict);
        }
    }
    // A failed delete of these may mean a waiting period, and to start one counts as a success.
    let waits =
        |job: &Job| WAITING.contains(&job.service.as_str()) && job.outcome != Outcome::Succeeded;
    if run.printed.outcome.is_success && !(verb == "delete" && evidence.jobs.iter().any(waits)) {
        let is_matched = |it: &&Instance| {
            run.is_named(selection, &it.name)
                && selection
                    .status
                    .as_ref()
                    .is_none_or(|status| it.status == *status)
        };
        for instance in evidence.before.instances.iter().filter(is_matched) {
            check_is_done(evidence, instance, verb, verdict);
        }
    }
    check_no_job_failed(run, verdict);
}

fn check_erasure(
    run: &CommandRun<'_>,
    selection: &Selection,
    job: &Job,
    plan: &str,
    verdict: &mut Verdict,
) {
    let evidence = run.evidence;
    if selection.status.as_deref() == Some("not created") {
        let cause = "a delete of what was not created erased a created instance";
        verdict.violate(Invariant::Kept, cause, &job.instance);
    }
    let parts = Vec::from_iter(job.trace.erased.iter().map(Name::of_thing));
    let has_records = parts
        .iter()
        .any(|it| it.type_name == "zones_v2_record" && evidence.before.has(it));
    let counts_records = ["record", "records", "zones_v2_record"]
        .iter()
        .any(|it| find_word(plan, it).is_some());
    if has_records && !counts_records {
        verdict.violate(
            Invariant::Shown,
            "a zone's delete did not show its records",
            &job.instance,
        );
    }
    if !matches!(
        run.command,
        Command::Delete {
            with_contents: true,
            ..
        }
    ) {
        return check_no_contents(evidence, job, verdict);
    }
    for inner in contents(job).iter().filter(|it| !it.is_unlisted()) {
        let theirs = evidence.other_maker(inner);
        if find_word(plan, inner.word()).is_some() {
            continue;
        } else if theirs.is_some_and(|it| evidence.could_not_see(it, job)) {
            verdict.exempt(Exemption::NoLock);
        } else {
            let when = if theirs.is_some() {
                ", made during the run,"
            } else {
                ""
            };
            let cause = format!(
                "a delete erased {}{when} that its plan did not name",
                inner.class()
            );
            verdict.violate(
                Invariant::Shown,
                cause,
                format!("{inner}, with {}", job.instance),
            );
        }
    }
}

fn check_is_done(evidence: &Evidence, instance: &Instance, verb: &str, verdict: &mut Verdict) {
    let name = Name::of_instance(&instance.service, &instance.name);
    let suspends = name.kind().is_some_and(|it| it.suspends);
    let exists = !instance.deleted && !instance.auxiliary && evidence.before.has(&name);
    if !exists || evidence.is_touched(&instance.name) {
        return;
    }
    let is_done = match verb {
        "suspend" => !suspends || evidence.after.has_status(&instance.name, "suspended"),
        "resume" => evidence.after.has_status(&instance.name, "running"),
        _ => !evidence.after.has(&name),
    };
    if !is_done {
        verdict.violate(
            Invariant::True,
            format!("{verb} left out an instance that matched"),
            name,
        );
    }
}
