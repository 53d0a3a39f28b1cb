//! `nubes status`, and jobs that hang or have failed in `ls`, `show` and `wait`.

use std::time::Duration;

use nubes_sandbox::{Effect, JobFault, Quirk, RequestFault};
use nubes_tests::{Running, Value, fixtures, json};

use super::{Nubes, turn_on};

fn problems(status: &Value) -> Vec<String> {
    let findings = status["instances"].as_array().unwrap().iter();
    let pairs = findings.map(|it| [&it["name"], &it["problem"]].map(|it| it.as_str().unwrap()));
    pairs.map(|pair| pair.join(" ")).collect()
}

/// An account in which one job hangs, one has failed and a create was killed.
fn troubled() -> Nubes {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    for name in ["asleep", "failed", "fine", "hung", "killed"] {
        fixtures::of("redis").seed_as(cloud, name, json!({}));
    }
    cloud.run("asleep", "suspend", json!({})).unwrap();
    cloud.set_status("killed", "not created").unwrap();
    cloud.fail_job(JobFault::hang().instance("hung"));
    cloud.run("hung", "modify", json!({})).unwrap();
    let reason = "[400:VALIDATION] Unable to perform this action";
    cloud.fail_job(JobFault::fail("Resize", reason).instance("failed"));
    cloud.run("failed", "modify", json!({})).unwrap_err();
    cloud.clear_logs();
    nubes
}

#[test]
fn one_command_shows_a_hung_job_a_failed_one_and_a_killed_create() {
    let nubes = troubled();
    let run = nubes.run("status").omits("fine").omits("asleep");
    assert_eq!(run.status.code(), Some(1));
    run.says("failed (redis): modify failed")
        .says("Stage 2. Resize")
        .says("Unable to perform this action")
        .says("raise the vDC's cpu_allocated")
        .says("hung (redis): modify queued for")
        .says("by sandbox")
        .says("killed (redis): it is empty")
        .says("3 of 5 instances need attention");
    let mut calls = nubes.cloud.calls();
    calls.sort();
    let expected = [
        vec!["GET /instanceOperationCfsParams"],
        vec!["GET /instanceOperations/*"; 3],
        vec!["GET /instances"],
        vec!["GET /instances/*"; 5],
        vec!["GET /instances/*/vault/adminPass"],
    ];
    assert_eq!(calls, expected.concat());

    let all = nubes.run("status --json").json();
    let expected = ["failed job_failed", "hung job_under_way", "killed empty"];
    assert_eq!(problems(&all), expected);
    assert!(all["instances"][1]["job"]["submitted"].is_string());
    nubes.run("status --exclude failed").ok().says("2 of 4");
    let quiet = nubes.run("status fine asleep").ok();
    assert_eq!(quiet.stdout, "Nothing needs attention in 2 instances.\n");
    let screen = nubes.in_terminal("status", "", &[("NO_COLOR", "1")]).stdout;
    assert!(
        screen.lines().all(|it| it.chars().count() <= 80),
        "{screen}"
    );
}

#[test]
fn ls_show_and_wait_tell_of_them_too() {
    let nubes = troubled();
    for line in ["ls hung failed", "ls --long"] {
        let run = nubes.run(line).ok();
        run.says("modify queued for").says("modify failed");
    }
    nubes
        .in_terminal("ls", "", &[])
        .says("`nubes status` shows");
    let run = nubes.run("show hung").ok();
    run.says("Attention modify queued for").says("Submitted 20");
    nubes.run("show failed").ok().says("Started 20");
    nubes.run("wait killed").fails_with("killed is empty");

    nubes.cloud.fail_job(JobFault::leave_status("error"));
    let job = nubes.cloud.run("fine", "modify", json!({})).unwrap();
    for target in ["fine", &job] {
        let run = nubes.run(&format!("wait {target}"));
        run.fails_with("fine has the status \"error\"");
    }
    let run = nubes.run("status fine").says("its status is \"error\"");
    assert_eq!(run.status.code(), Some(1));
    nubes.cloud.set_status("fine", "migrating").unwrap();
    nubes.run("status fine").ok().says("\"migrating\"");

    // What is being created is no leftover.
    nubes.cloud.fail_job(JobFault::hang());
    let params = json!({"displayName": "new"});
    let new = nubes.cloud.seed("s3", "new", params.clone()).unwrap();
    nubes.cloud.set_status(&new, "not created").unwrap();
    nubes.cloud.run(&new, "create", params).unwrap();
    nubes.run("ls").ok().says("create queued for");
    nubes.run("ls --leftovers").says("killed").omits(&new);
}

#[test]
fn it_goes_on_past_what_it_cannot_read_and_sees_a_job_that_the_list_does_not_name() {
    let nubes = troubled();
    turn_on(&nubes.cloud, Quirk::LastOperationLags);
    let path = format!("/instances/{}", nubes.cloud.uid("fine"));
    let refusal = RequestFault::new(Effect::status(403)).path(path);
    nubes.cloud.inject(refusal.always());
    let stall = RequestFault::new(Effect::Stall(Duration::from_millis(1500)));
    nubes.cloud.inject(stall.path("/instanceOperations/*"));
    let run = nubes.run("status --json");
    assert_eq!(run.status.code(), Some(1));
    let expected = ["fine unreadable", "hung job_under_way", "killed empty"];
    assert_eq!(problems(&run.json()), expected);
    assert!(run.stderr.contains("instances"), "no progress in {run}");
}

#[test]
fn a_reason_shows_no_secret() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    fixtures::of("nodejs").seed(cloud);
    fixtures::of("redis").seed(cloud);
    let secret = json!({"jsonEnv": {"KEY": "hunter2-env"}});
    let password = &cloud.instance("redis").unwrap().vault["adminPass"];
    for (name, params, echoed) in [
        ("nodejs", secret, "hunter2"),
        ("redis", json!({}), password),
    ] {
        cloud.fail_job(JobFault::echo_secrets());
        let log = cloud.run(name, "modify", params).unwrap_err().to_string();
        assert!(log.contains(echoed), "{log}");
    }
    let run = nubes.run("status --json").says("[redacted]");
    run.omits("hunter2").omits(password);
    let refusal = RequestFault::new(Effect::status(403)).path("/instanceOperationCfsParams");
    cloud.inject(refusal.always());
    nubes.run("status").says("withheld").omits("hunter2");
}

#[test]
fn a_watch_prints_each_change_once() {
    let nubes = troubled();
    let arguments = ["status", "hung", "--watch", "--interval", "1s", "--json"];
    let mut watch = Running::start(&mut nubes.command(&arguments));
    let looks = || {
        let calls = nubes.cloud.calls();
        calls.iter().filter(|it| *it == "GET /instances").count()
    };
    watch.wait_until("it has looked twice", || looks() >= 2);
    // This fails the job.
    nubes.cloud.set_status("hung", "running").unwrap();
    let then = looks();
    watch.wait_until("it has looked again", || looks() >= then + 2);
    watch.signal("TERM");
    let lines = watch.wait().stdout;
    let changes = lines.lines().map(|line| problems(&line.parse().unwrap()));
    let expected = [["hung job_under_way"], ["hung job_failed"]];
    assert_eq!(Vec::from_iter(changes), expected);
}

#[test]
fn a_glob_that_matches_nothing_is_no_all_clear() {
    troubled()
        .run("status prdo-*")
        .fails_with("no instance matches prdo-*");
}
