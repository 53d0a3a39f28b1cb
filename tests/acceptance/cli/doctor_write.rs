//! `nubes doctor --write`.

use std::thread;
use std::time::Duration;

use nubes_sandbox::{Effect, JobFault, Quirk, RequestFault};
use nubes_tests::{Running, fixtures, json};

use super::doctor::refuted;
use super::{Nubes, turn_on};

/// Each switch that bears on a write, with all that it refutes and how many instances it leaves.
const DETECTED: &[(Quirk, &[&str], usize)] = &[
    (Quirk::RunShowsLate, &["run-answer"], 0),
    (Quirk::NoSuccessFlag, &["job-verdict", "lifecycle"], 0),
    (Quirk::LowerCaseLocation, &["location"], 0),
    (Quirk::RunAnswers500, &["run-answer"], 0),
    (Quirk::LostCreateReply, &["write-answers"], 0),
    (Quirk::ConcurrentRefusal, &["run-answer"], 0),
    (Quirk::DraftsBlock, &["idle-drafts"], 0),
    (Quirk::LateSuccessFlag, &["prompt-verdict"], 0),
    (Quirk::DeleteReportsFailure, &["delete-verdict"], 0),
    (Quirk::MaskRefused, &["mask-taken"], 0),
    (Quirk::ModifyKeepsOmitted, &["modify-resets"], 0),
    (Quirk::DraftFormFails, &["draft-form"], 0),
    (Quirk::ArraysAsJson, &["array-encoding"], 0),
    (Quirk::ArraysAsCommas, &["array-encoding"], 0),
    (Quirk::EveryParamRequired, &["optional-params"], 0),
    (Quirk::SecondValueRefused, &["second-value"], 0),
    (Quirk::CreateOnce, &["second-create"], 1),
    (Quirk::DeleteClearsRecord, &["empty-stays"], 0),
    (Quirk::DeleteOnlyRunning, &["delete-when-suspended"], 0),
    (Quirk::TransitionalStatuses, &["statuses"], 0),
    (Quirk::SubmitResult200, &["submit-result"], 0),
    (Quirk::ValuesDropped, &["values-show"], 0),
    (
        Quirk::LastOperationLags,
        &["last-op-failed", "last-op-running"],
        0,
    ),
    (
        Quirk::Strict,
        &["operation-fields", "second-value", "service-list"],
        0,
    ),
    (Quirk::CreateRollsBack, &[], 0),
    (Quirk::DeletedKeepNames, &[], 0),
];

fn alive(nubes: &Nubes) -> Vec<String> {
    let instances = nubes.cloud.instances().into_iter();
    instances
        .filter(|it| !it.deleted)
        .map(|it| it.uid)
        .collect()
}

#[test]
fn each_switch_refutes_its_own_assumptions_and_what_is_left_is_named() {
    let check = |(quirk, expected, left): &(Quirk, &[&str], usize)| {
        let nubes = Nubes::new();
        turn_on(&nubes.cloud, *quirk);
        let run = nubes.run("doctor --write --yes --json");
        let mut found = refuted(&run);
        // A read of the account sees this one if an instance is left.
        found.remove("list-filters");
        let named = alive(&nubes)
            .into_iter()
            .map(|uid| format!("({uid}) could not be removed"));
        let named = Vec::from_iter(named.map(|text| run.stderr.contains(&text)));
        let is_right = found.iter().eq(*expected) && named == vec![true; *left];
        (!is_right).then(|| format!("{quirk}: {found:?} {named:?}\n{}", run.stderr))
    };
    // They mostly wait.
    let wrong = thread::scope(|scope| {
        let all = Vec::from_iter(
            DETECTED
                .chunks(3)
                .map(|some| scope.spawn(move || String::from_iter(some.iter().filter_map(check)))),
        );
        String::from_iter(all.into_iter().map(|thread| thread.join().unwrap()))
    });
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn it_asks_first_and_then_settles_every_question_on_one_instance() {
    let nubes = Nubes::new();
    let bystander = fixtures::of("dummy").seed(&nubes.cloud);
    let unasked = nubes.run("doctor --write").fails_with("add --yes");
    unasked.says("nubes-doctor-").says(&nubes.cloud.endpoint());
    nubes
        .in_terminal("doctor --write", "n\n", &[])
        .says("nothing was run");
    nubes.cloud.assert_no_writes();

    let run = nubes.run("doctor --write --yes --strict --json").ok();
    let report = run.json();
    let findings = report["findings"].as_array().unwrap().iter();
    for finding in findings.skip_while(|it| it["id"] != "lifecycle") {
        assert_eq!(finding["verdict"], "confirmed", "{finding}");
    }
    let jobs = Vec::from_iter(nubes.cloud.jobs().into_iter().map(|job| job.operation));
    assert_eq!(
        jobs,
        ["create", "create", "modify", "suspend", "resume", "delete"]
    );
    let mut writes = nubes.cloud.requests();
    writes.retain(|it| it.method != "GET");
    assert!(!format!("{writes:?}").contains(&bystander));
    assert_eq!(
        (nubes.cloud.instances().len(), alive(&nubes)),
        (2, vec![bystander])
    );
}

#[test]
fn a_record_in_a_zone_can_be_the_throwaway() {
    let nubes = Nubes::new();
    let zone = fixtures::of("zones_v2").seed_as(&nubes.cloud, "my-zone", json!({}));
    nubes
        .run("doctor --write --yes --zone other")
        .fails_with("exactly one zone");
    nubes
        .run("doctor --write --yes --zone my-zone")
        .ok()
        .says("confirmed lifecycle");
    let jobs = nubes.cloud.jobs().into_iter();
    let jobs = Vec::from_iter(jobs.map(|job| format!("{} {}", job.operation, job.service)));
    assert_eq!(
        jobs,
        ["create dnsrecord", "modify dnsrecord", "delete dnsrecord"]
    );
    assert_eq!(alive(&nubes), [zone]);
}

#[test]
fn a_signal_at_any_step_leaves_nothing() {
    let stall = || RequestFault::new(Effect::Stall(Duration::from_secs(2))).after_effect();
    let steps = [("/instances", 1), ("/instanceOperations", 1)].into_iter();
    let steps = steps.chain([1, 3, 4].map(|nth| ("/instanceOperations/*/run", nth)));
    let mut cases = Vec::from_iter(steps.map(|step| (step, "INT")));
    cases.extend(["TERM", "HUP"].map(|signal| (("/instanceOperations/*/run", 3), signal)));
    thread::scope(|scope| {
        for ((path, nth), signal) in cases {
            scope.spawn(move || {
                let nubes = Nubes::new();
                nubes
                    .cloud
                    .inject(stall().method("POST").path(path).nth(nth));
                let mut running = Running::start(&mut nubes.command(&["doctor", "--write", "-y"]));
                running.wait_until("the step is reached", || nubes.cloud.pending_faults() == 0);
                running.signal(signal);
                let run = running.wait().omits("could not be removed");
                assert_eq!(
                    (run.status.code(), alive(&nubes)),
                    (Some(130), vec![]),
                    "{run}"
                );
            });
        }
    });
}

#[test]
fn an_instance_whose_job_hangs_is_named() {
    let nubes = Nubes::new();
    nubes.cloud.fail_job(JobFault::hang().operation("modify"));
    let run = nubes.run("doctor --write --yes --json --timeout 3s");
    assert!(refuted(&run).iter().eq(["lifecycle"]));
    assert_eq!(run.json()["left_behind"], 1);
    run.fails_with(&format!("({}) could not be removed", alive(&nubes)[0]));
}
