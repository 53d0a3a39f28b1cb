//! `nubes run` and `nubes wait`.

use nubes_sandbox::{Body, Effect, JobFault, RequestFault};
use nubes_tests::{Run, Running, fixtures, json, parts};

use super::Nubes;

fn with(service: &str) -> Nubes {
    let nubes = Nubes::new();
    fixtures::of(service).seed(&nubes.cloud);
    nubes
}

#[test]
fn a_modify_changes_what_is_named_and_shows_its_stages() {
    let nubes = with("postgres");
    let mut expected = nubes.cloud.params("postgres")["clusterConfiguration"].clone();
    let run = nubes.run("run postgres modify cluster_configuration.memory=4096");
    let run = run
        .ok()
        .says("postgres: modify started")
        .says("modify finished");
    expected["memory"] = 4096.into();
    assert_eq!(
        nubes.cloud.params("postgres")["clusterConfiguration"],
        expected
    );
    assert_eq!(run.stdout.trim(), nubes.cloud.jobs()[0].uid);

    nubes.cloud.clear_logs();
    let refused = [
        ("modify clusterConfiguration.disk=1", "disk"),
        ("modify nope=1", "no parameter \"nope\""),
        ("modify a=1 a=2", "a is given twice"),
        ("modify hunter2", "parameter number 1 is not KEY=VALUE"),
        ("dlete", "does not offer"),
    ];
    for (rest, cause) in refused {
        let run = nubes.run(&format!("run postgres {rest}"));
        run.fails_with(cause).omits("hunter2");
    }
    nubes.cloud.assert_no_writes();
}

#[test]
fn a_destructive_operation_needs_a_yes() {
    let nubes = with("redis");
    for operation in ["delete", "Suspend"] {
        let run = nubes.run(&format!("run redis {operation}"));
        run.fails_with("add --yes");
    }
    for answer in ["\n", "no\n"] {
        let run = nubes.in_terminal("run redis delete", answer, &[]);
        assert!(!run.says("[y/N]").says("nothing was run").status.success());
    }
    nubes.cloud.assert_no_writes();

    nubes.in_terminal("run redis suspend", "y\n", &[]).ok();
    nubes.run("run redis suspend --yes").ok().says("already");
    nubes.run("run redis resume").ok();
    nubes.run("run redis delete --yes").ok();
    let jobs = ["suspend redis", "resume redis", "delete redis"];
    assert_eq!(nubes.cloud.take_jobs(), jobs);
}

#[test]
fn a_secret_comes_from_a_file_or_a_variable_and_is_never_wiped_or_shown() {
    let nubes = with("dummy");
    let masked = json!({"mapExample": {"secret": "hunter2-old"}});
    nubes.cloud.drift("dummy", masked).unwrap();
    let secret = || nubes.cloud.params("dummy")["mapExample"]["secret"].clone();
    nubes.run("run dummy modify").fails_with("secret");
    nubes.cloud.assert_no_writes();

    nubes.write("file", "\u{feff}hunter2-file\r\n");
    let run = nubes.run("run dummy modify --from-file mapExample.secret=file");
    run.ok().omits("warning");
    assert_eq!(secret(), json!("hunter2-file"));

    let arguments = [
        "run",
        "dummy",
        "modify",
        "--from-env",
        "mapExample.secret=SECRET",
    ];
    Run::of(&mut nubes.command(&arguments)).fails_with("is not set");
    Run::of(nubes.command(&arguments).env("SECRET", "hunter2-env")).ok();
    assert_eq!(secret(), json!("hunter2-env"));

    nubes.cloud.fail_job(JobFault::echo_secrets());
    let run = nubes.run("run dummy modify mapExample.secret=hunter2-arg");
    run.fails_with("[redacted]")
        .says("--from-file")
        .omits("hunter2-arg");
}

#[test]
fn a_job_can_be_started_and_waited_for_later() {
    let nubes = with("redis");
    let idle = nubes.run("wait redis --json").ok().json();
    assert_eq!(idle["outcome"], "idle");
    let job = nubes.run("run redis suspend --yes --no-wait").ok().stdout;
    let waited = nubes
        .run(&format!("wait {} --json", job.trim()))
        .ok()
        .json();
    assert_eq!(waited["instance_id"], nubes.cloud.uid("redis"));
    assert_eq!(nubes.run("wait redis").ok().stdout, job);

    nubes.cloud.fail_job(JobFault::hang());
    let mut running = Running::start(&mut nubes.command(&["run", "redis", "resume"]));
    let polled = || nubes.cloud.jobs().len() == 2;
    running.wait_until("the job is submitted", polled);
    running.signal("INT");
    let (interrupted, job) = (running.wait(), nubes.cloud.jobs().pop().unwrap().uid);
    assert_eq!(interrupted.says(&job).status.code(), Some(130));
    nubes.run("wait redis --timeout 50ms").fails_with(&job);
}

#[test]
fn an_earlier_job_that_a_list_still_names_is_not_taken_for_the_one_under_way() {
    let nubes = with("redis");
    super::turn_on(&nubes.cloud, nubes_sandbox::Quirk::LastOperationLags);
    nubes.run("run redis suspend --yes").ok();
    nubes.cloud.fail_job(JobFault::hang());
    nubes.run("run redis resume --no-wait").ok();
    let waiting = Running::start(&mut nubes.command(&["wait", "redis"]));
    nubes_tests::wait_until("it waits", || waiting.output().contains("waiting for"));
    // This fails the job that hangs.
    nubes.cloud.set_status("redis", "suspended").unwrap();
    waiting.wait().fails_with("may have failed");
}

#[test]
fn a_modify_is_refused_while_the_platform_reports_no_parameters() {
    let nubes = with("s3");
    let uid = nubes.cloud.uid("s3");
    let bare = json!({"instance": {
        "instanceUid": uid, "displayName": "s3", "serviceId": fixtures::of("s3").spec().service_id,
        "explainedStatus": "running", "isCreated": true, "isDeleted": false, "state": null,
    }});
    let reply = Effect::reply(200, Body::Text(bare.to_string()));
    let fault = RequestFault::new(reply).path("/instances/*");
    nubes.cloud.inject(fault.always());
    let run = nubes.run("run s3 modify maxSizeGbPerUser=9");
    run.fails_with("reports no parameters");
    nubes.cloud.assert_no_writes();
}

#[test]
fn replacing_a_live_list_needs_a_yes() {
    let nubes = with("zones_v2");
    let record = json!({"recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
    let records = json!({"records": [record]});
    nubes.cloud.drift("zones-v2", records).unwrap();
    let run = nubes.run("run zones-v2 modify records=[]");
    run.fails_with("add --yes").says("all that is in records");
    nubes.cloud.assert_no_writes();

    nubes.run("run zones-v2 modify records=[] --yes").ok();
    nubes.run("run zones-v2 modify records=[]").ok();
}

#[test]
fn a_job_whose_values_cannot_be_read_loses_only_its_log() {
    let nubes = with("redis");
    let refusal = RequestFault::new(Effect::status(403)).path("/instanceOperationCfsParams");
    nubes.cloud.inject(refusal.method("GET").always());
    nubes.run("run redis suspend --yes").ok();
    nubes.run("wait redis").ok().says("log is withheld");

    nubes.cloud.fail_job(JobFault::fail("Power", "hunter2"));
    nubes.run("run redis resume").fails_with("hunter2");
    let shown = nubes.run("show redis").ok();
    shown.says("resume failed").says("Power").omits("hunter2");
    let mut wait = nubes.command(&["wait", "redis"]);
    let waited = Run::of(wait.env("NUBES_LOG_LEVEL", "debug"));
    waited.fails_with("failed").says("Power").omits("hunter2");
}

#[test]
fn a_busy_instance_is_waited_for_though_no_job_is_named() {
    let nubes = with("redis");
    nubes.cloud.fail_job(JobFault::hang());
    nubes.run("run redis suspend --yes --no-wait").ok();
    let no_rows = Effect::reply(200, Body::Text(r#"{"results": []}"#.into()));
    let fault = RequestFault::new(no_rows).path("/instances");
    nubes.cloud.inject(fault.always());
    let line = format!("wait {} --timeout 50ms", nubes.cloud.uid("redis"));
    nubes.run(&line).fails_with("timed out");
}

#[test]
fn a_key_of_a_map_is_set_and_the_others_stay() {
    let nubes = with("nodejs");
    nubes
        .run("run nodejs modify json_env.NEW=1 jsonEnv.a.b=2")
        .fails_with("given twice");
    nubes
        .run("run nodejs modify json_env.NEW=1 json_env.a.b=2")
        .ok();
    let expected = json!({"MODE": "live", "NEW": "1", "a.b": "2"});
    assert_eq!(nubes.cloud.params("nodejs")["jsonEnv"], expected);

    nubes
        .cloud
        .drift("nodejs", json!({"jsonEnv": {"MODE": "*******"}}))
        .unwrap();
    nubes
        .run("run nodejs modify json_env.NEW=2")
        .fails_with("cannot be read back");
}

#[test]
fn values_are_the_platforms_or_else_those_in_use_and_never_a_secret() {
    let nubes = with("vc_vm_v3");
    fixtures::of("nodejs").seed(&nubes.cloud);
    let values = |rest: &str| nubes.run(&format!("values {rest} --json")).ok().json();
    let in_use = |values| json!({"values": values, "in_use": true});
    assert_eq!(values("vc_vm_v3 vm_name"), in_use(json!(["web01"])));
    assert_eq!(values("vc_vdc storageConfig.size"), in_use(json!(["600"])));
    assert_eq!(values("nodejs json_env"), in_use(json!([])));
    nubes
        .run("values postgres_user role")
        .ok()
        .says("ddl_user")
        .omits("in use");
    nubes
        .run("values postgres nope")
        .fails_with("no parameter \"nope\"");
}

#[test]
fn create_asks_before_an_operation_that_may_erase_as_run_does() {
    let nubes = Nubes::new();
    parts::of("mariadb_database").seed(&nubes.cloud, json!({}));
    fixtures::of("postgres").seed(&nubes.cloud);
    let server = nubes.cloud.uid("mariadb");
    for (line, job) in [
        (
            format!("service_operation {server} operation=delete_database params.dbName=shop"),
            "delete_database mariadb",
        ),
        (
            "postgres_recovery postgres startup_configuration.recovery_point=latest \
             access_configuration.master_ip_space=no-needed \
             access_configuration.slave_ip_space=no-needed backup_configuration.s3_uid=s3"
                .to_owned(),
            "recovery postgres",
        ),
    ] {
        nubes.cloud.clear_logs();
        let line = format!("create {line} run_id=1");
        nubes.run(&line).fails_with("add --yes");
        nubes.cloud.assert_no_writes();
        nubes.run(&format!("{line} --yes")).ok();
        assert_eq!(nubes.cloud.take_jobs(), [job]);
    }
}

#[test]
fn a_dry_run_and_the_prompt_show_what_would_be_sent() {
    let nubes = with("postgres");
    let env = json!({"jsonEnv": {"KEY": "old-secret", "MODE": "fast"}});
    fixtures::of("nodejs").seed_as(&nubes.cloud, "app", env);
    let was = &nubes.cloud.params("postgres")["clusterConfiguration"];

    let values = format!(
        "cluster_configuration.memory=4096 cluster_configuration.cpu={}",
        was["cpu"]
    );
    let line = format!("run postgres modify {values} --dry-run");
    let diff = format!("~ cluster_configuration.memory: {} -> 4096", was["memory"]);
    nubes.run(&line).ok().says(&diff).omits("cpu");
    let change =
        json!({"attribute": "cluster_configuration.memory", "from": was["memory"], "to": 4096});
    assert_eq!(
        nubes.run(&format!("{line} --json")).json()["changes"],
        json!([change])
    );

    let run = nubes
        .run("run app modify json_env.KEY=new-secret --dry-run")
        .ok();
    run.says("~ json_env.KEY").omits("MODE").omits("-secret\"");
    nubes
        .run(r#"run app modify json_env={"KEY":"old-secret"}"#)
        .fails_with("add --yes")
        .says("- json_env.MODE")
        .omits("json_env.KEY");

    let run = nubes.in_terminal("run postgres delete_database db_name=shop", "n\n", &[]);
    run.says("may erase data").says(r#"+ db_name = "shop""#);
    nubes
        .run("run postgres modify cluster_configuration.disk=1 --dry-run")
        .fails_with("cannot shrink");
    nubes.cloud.assert_no_writes();
}
