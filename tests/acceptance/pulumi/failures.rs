//! Jobs that fail, never end or are interrupted.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, json, python};

use super::UP;

#[test]
fn a_failed_create_and_a_failed_update_go_on_with_the_next_up() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let cache = |cpu: u32| {
        let patch = json!({"cluster_configuration": {"cpu": cpu}});
        stack.instance("redis", "cache", patch)
    };
    cloud.fail_job(JobFault::fail("Network", "порт \"443\" > <{%reset%}>"));
    stack
        .write(cache(500))
        .fails(&UP, "порт \"443\" > <{ %reset%}>");
    let (uid, stored) = (cloud.uid("cache"), stack.resource("cache"));
    assert_eq!(stored["id"], uid);
    assert_eq!(stored["outputs"]["createUnfinished"], true);

    stack.ok(&["up", "--yes", "--refresh"]);
    assert_eq!(cloud.take_jobs(), ["create cache", "create cache"]);
    let stored = stack.resource("cache");
    assert_eq!((&stored["id"], cloud.uid("cache")), (&json!(uid), uid));
    assert_eq!(stored["outputs"]["createUnfinished"], false);

    cloud.fail_job(JobFault::fail("Resize", "no capacity"));
    stack.write(cache(600)).fails(&UP, "no capacity");
    stack.ok(&UP);
    assert_eq!(cloud.take_jobs(), ["modify cache", "modify cache"]);
    assert_eq!(cloud.params("cache")["clusterConfiguration"]["cpu"], 600);
    stack.assert_no_changes();
}

#[test]
fn a_create_that_goes_on_under_a_new_id_gives_no_dependent_the_old_one() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let bucket = json!({"s3_user_uid": "${files.id}"});
    stack.write(
        stack.instance("s3", "files", json!({"display_name": "own"}))
            + &stack.instance("s3bucket", "bucket", bucket),
    );
    cloud.fail_job(JobFault::fail("Account", "try again"));
    stack.fails(&UP, "try again");
    cloud.delete("files").unwrap();

    stack.fails(&UP, "pulumi up --refresh");
    stack.ok(&[&UP[..], &["--refresh"]].concat());
    let mut jobs = cloud.take_jobs();
    jobs.retain(|job| job.starts_with("create "));
    assert_eq!(jobs, ["create files", "create files", "create bucket"]);
    assert_eq!(stack.resource("files")["id"], cloud.uid("files"));
    assert_eq!(cloud.params("bucket")["s3UserUid"], cloud.uid("files"));
}

#[test]
fn an_interrupt_and_a_custom_timeout_end_the_wait_and_keep_the_id() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    cloud.fail_job(JobFault::hang().times(2));
    stack.write(stack.instance("redis", "cache", json!({})));
    let mut up = stack.spawn(&UP);
    up.wait_until("the job runs", || !cloud.jobs().is_empty());
    up.signal("INT");
    up.wait().says("Stopped waiting: cancelled");
    assert_eq!(stack.resource("cache")["id"], cloud.uid("cache"));

    let other = Pulumi::on(cloud).unwrap();
    let brief = python::options("custom_timeouts=pulumi.CustomTimeouts(create='1s')");
    other.write(other.instance("redis", "slow", json!({"opts": brief})));
    other.fails(&UP, "timed out");
    assert_eq!(other.resource("slow")["id"], cloud.uid("slow"));
}

#[test]
fn an_entry_whose_create_an_update_has_finished_is_still_its_own_to_destroy() {
    let Some(stack) = Pulumi::new() else { return };
    let flags = json!({"adopt_existing_on_create": true});
    stack
        .cloud
        .fail_job(JobFault::fail("Network", "no capacity"));
    stack
        .write(stack.instance("redis", "cache", flags))
        .fails(&UP, "no capacity");
    stack.ok(&UP);
    stack.cloud.clear_logs();

    stack.destroy();
    assert_eq!(stack.cloud.take_jobs(), ["suspend cache"]);
}
