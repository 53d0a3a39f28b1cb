//! What the newest Pulumi does and the oldest does not.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, Value, fixtures, json, python};

use super::UP;
use super::example::{addresses, assert_built, assert_rolled_back, take_steps};

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn with_the_program_run_a_refresh_only_reads_and_a_destroy_takes_the_mode_at_once() {
    let stack = Pulumi::newest().env("PULUMI_PARALLEL_DIFF", "true");
    let cloud = &stack.cloud;
    stack.copy("examples/pulumi");
    stack.ok(&["config", "set", "nubes:apiEndpoint", &cloud.endpoint()]);
    stack.up();
    assert_built(cloud);
    stack.ok(&["refresh", "--yes", "--run-program", "--expect-no-changes"]);

    let drift = json!({"vIPConfigure": [{"name": "internet-ipv4-v1", "count": 4}]});
    cloud.drift("demo-org", drift).unwrap();
    stack.ok(&["config", "set", "addresses", "5"]);
    let refresh = stack.ok(&["refresh", "--yes", "--run-program", "--diff"]);
    refresh.says("count: 3 => 4");
    cloud.assert_no_writes();
    stack.ok(&["up", "--yes", "--refresh", "--run-program"]);
    assert_eq!(take_steps(cloud), [addresses(5)]);

    stack.ok(&["config", "set", "nubes:onDestroy", "rollback"]);
    stack.ok(&["destroy", "--yes", "--run-program"]);
    assert_rolled_back(cloud);
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn a_destroy_that_runs_the_program_goes_by_the_flags_that_were_applied() {
    let stack = Pulumi::newest();
    stack
        .write(stack.instance("redis", "cache", json!({})))
        .ok(&UP);
    stack.write(stack.instance("redis", "cache", json!({"delete_on_destroy": true})));
    stack.ok(&["destroy", "--yes", "--run-program"]);
    assert_eq!(stack.cloud.take_jobs(), ["create cache", "suspend cache"]);
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn the_import_option_shows_and_applies_a_difference_but_replaces_nothing() {
    let stack = Pulumi::newest();
    let cloud = &stack.cloud;
    fixtures::of("redis").seed_as(cloud, "cache", json!({}));
    let cache = |mut patch: Value| {
        patch["delete_on_destroy"] = true.into();
        patch["opts"] = python::options("import_='cache'");
        stack.instance("redis", "cache", patch)
    };
    stack.write(cache(json!({"resource_name": "other"})));
    stack.fails(&["preview"], "fixed at create");

    stack.write(cache(json!({"cluster_configuration": {"cpu": 700}})));
    let update = "update cache clusterConfiguration.cpu,deleteOnDestroy";
    assert_eq!(stack.preview(), ["import cache", update]);
    cloud.assert_no_writes();
    stack.ok(&UP);
    assert_eq!(cloud.take_jobs(), ["modify cache"]);
    assert_eq!(cloud.params("cache")["clusterConfiguration"]["cpu"], 700);
    stack.assert_no_changes();
}

/// Two caches. A new `trigger` replaces the first, and that the second, which has `flags`.
fn pair(stack: &Pulumi, trigger: u32, mut flags: Value) -> String {
    let first = format!("replacement_trigger={trigger}, delete_before_replace=True");
    let first = json!({"delete_on_destroy": true, "opts": python::options(&first)});
    flags["opts"] = python::options("replace_with=[first], depends_on=[first]");
    stack.instance("redis", "first", first) + &stack.instance("redis", "second", flags)
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn a_trigger_and_replace_with_replace_what_may_be_deleted() {
    let stack = Pulumi::newest().env("PULUMI_PARALLEL_DIFF", "true");
    let flags = json!({"delete_on_destroy": true});
    stack.write(pair(&stack, 1, flags.clone())).ok(&UP);
    stack.cloud.clear_logs();

    stack.write(pair(&stack, 2, flags)).up();
    let jobs = [
        "delete second",
        "delete first",
        "create first",
        "create second",
    ];
    assert_eq!(stack.cloud.take_jobs(), jobs);
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn replace_with_does_not_pass_off_a_resumed_instance_as_a_new_one() {
    let stack = Pulumi::newest();
    let flags = json!({"adopt_existing_on_create": true});
    stack.write(pair(&stack, 1, flags.clone())).ok(&UP);
    stack.cloud.clear_logs();

    stack.write(pair(&stack, 2, flags));
    stack.fails(&UP, "it was not replaced");
    let jobs = [
        "suspend second",
        "delete first",
        "create first",
        "resume second",
    ];
    assert_eq!(stack.cloud.take_jobs(), jobs);

    stack.ok(&UP);
    stack.assert_no_changes();
    stack.cloud.assert_no_writes();
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn a_tainted_resource_is_replaced_only_if_it_may_be_deleted() {
    let stack = Pulumi::newest();
    let cache = |may_delete: bool| {
        let opts = python::options("delete_before_replace=True");
        stack.instance(
            "redis",
            "cache",
            json!({"delete_on_destroy": may_delete, "opts": opts}),
        )
    };
    stack.write(cache(false)).ok(&UP);
    stack.cloud.clear_logs();
    let urn = stack.resource("cache")["urn"].take();
    let state = |verb| stack.ok(&["state", verb, "--yes", urn.as_str().unwrap()]);

    state("taint");
    stack.fails(&UP, "would only suspend it");
    stack.cloud.assert_no_writes();

    state("untaint");
    stack.write(cache(true)).ok(&UP);
    state("taint");
    stack.ok(&UP);
    assert_eq!(stack.cloud.take_jobs(), ["delete cache", "create cache"]);
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn a_create_that_a_hook_retries_goes_on_with_the_same_instance() {
    let stack = Pulumi::newest();
    let cloud = &stack.cloud;
    let hook = "again = pulumi.ErrorHook('again', lambda _: True)\n";
    let opts = python::options("hooks=pulumi.ResourceHookBinding(on_error=[again])");
    stack.write(hook.to_owned() + &stack.instance("redis", "cache", json!({"opts": opts})));
    cloud.fail_job(JobFault::fail("Deploy", "no capacity"));

    stack.ok(&UP);
    assert_eq!(cloud.take_jobs(), ["create cache"; 2]);
    assert_eq!(cloud.instances().len(), 1);
    assert_eq!(stack.resource("cache")["id"], cloud.uid("cache"));
}
