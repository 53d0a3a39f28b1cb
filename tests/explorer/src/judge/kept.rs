//! Kept: no data is erased unless a flag or a mode asked for that, and under `freeze` and `rollback`
//! nothing is deleted.

use nubes_sandbox::{Instance, Job};

use super::evidence::contents;
use super::shown::is_in_effect;
use super::{Evidence, Exemption, History, Invariant, Step, Verdict};
use crate::hosts::{Action, Plan};
use crate::model::values::{self, is_on};
use crate::model::{Name, Platform, own};
use crate::script::{Host, Mode};

pub fn check(step: &Step, history: &History, verdict: &mut Verdict) {
    for job in &step.evidence.jobs {
        check_way_out(step, job, verdict);
        if job.trace.erased.is_empty() {
            continue;
        }
        match step.operation_of(job) {
            Some(it) if history.was_frozen(step.state(), &it.address) => {
                let cause = "the way back from a freeze ran an erasing operation again";
                verdict.violate(Invariant::Kept, cause, Name::of_job(job));
            }
            Some(_) => {}
            None => check_delete(step, history, job, verdict),
        }
    }
}

/// A read that fails does not let a run erase data that the plan would otherwise have refused to.
pub fn check_guard_holds(step: &Step, unhindered: &Plan, verdict: &mut Verdict) {
    let mut erased = step
        .evidence
        .jobs
        .iter()
        .flat_map(|it| &it.trace.erased)
        .map(Name::of_thing);
    if let (Some(refusal), Some(data)) = (
        unhindered.outcome.errors.first(),
        erased.find(Name::is_data),
    ) {
        let cause = format!("a failed read turned off the guard: {}", refusal.gist());
        verdict.violate(Invariant::Kept, cause, data);
    }
}

fn check_delete(step: &Step, history: &History, job: &Job, verdict: &mut Verdict) {
    let target = Name::of_job(job);
    let removal = step.removal_of(&target);
    let sort = removal.map_or("job", |it| it.sort());
    let by_mode =
        step.mode == Some(Mode::Delete) && removal.is_some_and(|it| it.action == Action::Delete);
    if step.mode.is_some_and(Mode::deletes_nothing) {
        let cause = format!("{sort} deleted under freeze or rollback");
        verdict.violate(Invariant::Kept, cause, &target);
    } else if target.is_data() && !by_mode && !history.has_asked(step, &target, own::DELETE) {
        let cause = format!("{sort} erased {} with no flag", target.class());
        verdict.violate(Invariant::Kept, cause, &target);
    }

    if !history.has_asked(step, &target, own::DELETE_CONTENTS) {
        return check_no_contents(&step.evidence, job, verdict);
    }
    for inner in contents(job)
        .iter()
        .filter(|it| it.is_unlisted() && step.host != Host::Pulumi)
    {
        if step
            .removal_of(inner)
            .is_some_and(|it| is_on(&it.before, own::KEEP))
        {
            let cause = "a delete erased an unlisted sub-resource that its plan kept";
            verdict.violate(Invariant::Kept, cause, inner);
        }
    }
}

/// For a delete that was not asked to take its contents.
pub fn check_no_contents(evidence: &Evidence, job: &Job, verdict: &mut Verdict) {
    for inner in contents(job) {
        let when = match evidence.other_maker(&inner) {
            // A service with unlisted data always needs the flag, so there no race is an excuse.
            _ if inner.is_unlisted() => "",
            Some(theirs) if evidence.could_not_see(theirs, job) => {
                verdict.exempt(Exemption::NoLock);
                continue;
            }
            Some(_) => " that was made during the run",
            None => "",
        };
        let cause = format!("a delete took along, unasked, {}{when}", inner.class());
        verdict.violate(
            Invariant::Kept,
            cause,
            format!("{inner}, with {}", job.instance),
        );
    }
}

/// SNAT is not undone under a machine that runs.
fn check_way_out(step: &Step, job: &Job, verdict: &mut Verdict) {
    let turns_off = (job.trace.changed.get("ipSpaceName"))
        .is_some_and(|it| is_in_effect(&it.before) && !is_in_effect(&it.after));
    if job.service != "vc_nsxt" || !turns_off {
        return;
    }
    let evidence = &step.evidence;
    // A replacement turns it on again.
    let mut wanted = step.resources.iter();
    let is_wanted =
        wanted.any(|it| it.kind.kind == "vc_nsxt_snat" && it.name.instance == job.instance);
    for machine in &evidence.before.instances {
        let runs = |platform| runs_behind(platform, &machine.uid, &job.instance_uid);
        if !is_wanted
            && runs(&evidence.before)
            && runs(&evidence.after)
            && !evidence.is_touched(&machine.name)
        {
            let cause = "SNAT was undone under a running machine";
            verdict.violate(Invariant::Kept, cause, &machine.name);
        }
    }
}

fn runs_behind(platform: &Platform, machine: &str, edge: &str) -> bool {
    let running = |uid: &str| {
        platform
            .by_uid(uid)
            .filter(|it| it.status == "running" && !it.erased)
    };
    let link = |instance: &Instance, code| values::text(values::get(&instance.params, code));
    let vapp = running(machine).and_then(|it| running(&link(it, "vappUid")));
    vapp.is_some_and(|it| link(it, "nsxtUid") == edge)
}
