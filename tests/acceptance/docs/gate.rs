//! The gate of the CI guide, as it is printed there, on saved plans of the real CLIs.

use std::path::Path;

use nubes_sandbox::JobFault;
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Cli, Run, Terraform, Value, fixtures, hcl, json, parts};

use super::pages;

/// Gives the gate `input`, in place of the output of `terraform show -json`.
fn gate(tf: &Terraform, input: &str) -> Run {
    let mut examples = pages::all();
    examples.retain(|it| it.page == "docs/guides/ci.md" && it.title() == Some("gate.jq"));
    tf.write_file("gate.jq", &examples[0].code);
    tf.write_file("plan.json", input);
    let mut jq = tf.command_for(Path::new("jq"));
    Run::of(jq.args(["-nrf", "gate.jq", "plan.json"]))
}

/// Plans, and gives the addresses at which the gate stops that plan.
#[track_caller]
fn stopped(tf: &Terraform, arguments: &[&str]) -> Vec<String> {
    let plan = tf.plan_with(arguments);
    let run = gate(tf, &plan.json.to_string());
    let address = |line: &str| {
        let address = line.strip_prefix("Error: ")?;
        Some(address.strip_suffix(" may erase data")?.to_owned())
    };
    let mut addresses = Vec::from_iter(run.stderr.lines().filter_map(address));
    let expected = if addresses.is_empty() { 0 } else { 1 };
    assert_eq!(run.status.code(), Some(expected), "{run}");
    addresses.sort();
    addresses
}

fn provider(mode: &str) -> String {
    format!("provider \"nubes\" {{ on_destroy = {mode:?} }}\n")
}

/// Terraform 1.11 shows a removed block with the `destroy_action` of the last apply.
#[test]
fn a_removed_block_is_judged_by_this_runs_mode_on_every_cli() {
    let clis = Cli::ALL.into_iter().chain([Cli::OLDEST]);
    for tf in clis.filter_map(|cli| Terraform::new().using(cli)) {
        let cache = fixtures::of("redis").block(&tf.cloud, "cache", json!({}));
        let user = parts::of("postgres_user").block(&tf.cloud, "user", json!({}));
        let header = std::fs::read_to_string(tf.path().join("provider.tf")).unwrap();
        tf.write_file("inner/main.tf", header + &cache + &user);
        tf.write("module \"inner\" { source = \"./inner\" }");
        tf.run(&["get"]).ok();
        tf.apply();

        tf.write("");
        assert_eq!(stopped(&tf, &[]), [""; 0]);
        tf.write(provider("delete"));
        assert_eq!(stopped(&tf, &[]), ["module.inner.nubes_redis.cache"]);
    }
}

#[test]
fn a_replacement_and_what_it_leaves_deposed_are_stopped_and_a_freeze_is_not() {
    let tf = Terraform::new();
    let account = |name: &str, erases: bool| {
        let patch =
            json!({"resource_name": name, "display_name": name, "delete_on_destroy": erases});
        let block = fixtures::of("s3").block(&tf.cloud, "files", patch);
        with_lifecycle(&block, "create_before_destroy = true")
    };
    tf.write(account("old", true)).apply();
    tf.write(account("old", true) + &provider("freeze"));
    assert_eq!(stopped(&tf, &["-destroy"]), [""; 0]);

    tf.write(account("new", true));
    assert_eq!(stopped(&tf, &[]), ["nubes_s3.files"]);

    // A delete that fails is tried once more, after a suspend.
    let failure = JobFault::fail("Deploy", "no capacity").times(2);
    tf.cloud
        .fail_job(failure.instance("old").operation("delete"));
    tf.apply_fails("no capacity");
    // Only the deposed entry still has the flag.
    tf.write(account("new", false));
    assert_eq!(stopped(&tf, &[]), ["nubes_s3.files"]);
}

#[test]
fn a_job_that_may_erase_is_stopped_and_a_harmless_one_is_not() {
    let Some(tf) = Terraform::new().using(Cli::Terraform1_15) else {
        return;
    };
    parts::of("mongodb_backup").seed(&tf.cloud, json!({}));
    fixtures::of("postgres").seed(&tf.cloud);
    let configuration = |run: &str| {
        let revision = || json!({"git_revision": run});
        let rollback =
            json!({"mongodb_id": "mongodb", "run_id": run, "backup_name": "before-upgrade"});
        let restart = json!({"postgres_id": "postgres", "run_id": run});
        let action = "action \"nubes_redeploy\" \"it\" {
            config { instance_id = nubes_vc_vm_v3.machine.id }
        }\n";
        fixtures::of("vc_vm_v3").block(&tf.cloud, "machine", revision())
            + &fixtures::of("flask").block(&tf.cloud, "app", revision())
            + &hcl::resource("nubes_mongodb_rollback.it", &rollback)
            + &hcl::resource("nubes_postgres_restart.it", &restart)
            + action
    };
    tf.write(configuration("1"));
    assert_eq!(stopped(&tf, &[]), ["nubes_mongodb_rollback.it"]);
    tf.apply_with(&["saved.tfplan"]).ok();
    assert_eq!(stopped(&tf, &[]), [""; 0]);
    let invoke = ["-invoke=action.nubes_redeploy.it"];
    assert_eq!(stopped(&tf, &invoke), ["action.nubes_redeploy.it"]);

    tf.write(configuration("2"));
    let erasing = ["nubes_mongodb_rollback.it", "nubes_vc_vm_v3.machine"];
    assert_eq!(stopped(&tf, &[]), erasing);
}

#[test]
fn what_is_no_plan_or_tells_no_fate_does_not_pass() {
    let tf = Terraform::new();
    let change = json!({"mode": "managed", "type": "nubes_s3", "address": "nubes_s3.it", "change": {"actions": ["delete"]}});
    let inputs = [
        json!({"format_version": "1.0", "values": {}}),
        json!({"planned_values": {}, "errored": true}),
        json!({"planned_values": {}, "resource_changes": [change]}),
    ];
    for input in inputs.iter().map(Value::to_string).chain([String::new()]) {
        assert!(!gate(&tf, &input).status.success(), "{input}");
    }
    gate(&tf, r#"{"planned_values": {}}"#).ok();
}
