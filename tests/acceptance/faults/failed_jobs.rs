//! Jobs that fail, lie or never end.

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, fixtures, json};

#[test]
fn a_failed_create_shows_its_stage_and_reason_unescaped_and_can_be_retried() {
    let tf = Terraform::new();
    let reason = r#"порт "443" > лимита & <занят>"#;
    tf.cloud.fail_job(JobFault::fail("Firewall rules", reason));
    tf.write(fixtures::of("vc_vm_v3").block(&tf.cloud, "web", json!({})));

    tf.apply_fails(reason).says("Firewall rules").omits("&gt;");
    let first = tf.cloud.uid("web");

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["create web", "create web"]);
    assert_eq!(tf.resource("nubes_vc_vm_v3.web")["id"], first);
    tf.assert_no_changes();
}

#[test]
fn a_job_that_succeeds_but_leaves_a_bad_status_is_a_failure() {
    let tf = Terraform::new();
    let mut text = String::new();
    for (name, status) in [("one", "error"), ("two", "stopped")] {
        tf.cloud
            .fail_job(JobFault::leave_status(status).instance(name));
        text += &fixtures::of("redis").block(&tf.cloud, name, json!({}));
    }
    let errors = tf.write(text).errors(&["apply", "-auto-approve"]);

    for (name, status) in [("one", "error"), ("two", "stopped")] {
        let address = format!("nubes_redis.{name}");
        let reported = errors
            .iter()
            .any(|it| it.address == address && it.text.contains(status));
        assert!(reported, "{errors:#?}");
        assert_eq!(tf.resource(&address)["id"], tf.cloud.uid(name));
    }
}

#[test]
fn a_failed_update_is_tried_again_by_the_next_apply() {
    let tf = Terraform::new();
    let app = |cpu: u32, revision: &str| {
        let patch = json!({"cluster_configuration": {"cpu": cpu}, "git_revision": revision});
        fixtures::of("nodejs").block(&tf.cloud, "app", patch)
    };
    tf.write(app(500, "a1")).apply();
    tf.write(app(600, "b2"));

    tf.cloud.fail_job(JobFault::fail("Resize", "no capacity"));
    tf.apply_fails("no capacity");
    tf.cloud
        .fail_job(JobFault::fail("Build", "no such commit").operation("redeploy"));
    tf.apply_fails("no such commit");
    tf.cloud.clear_logs();

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["redeploy app"]);
    assert_eq!(tf.cloud.params("app")["clusterConfiguration"]["cpu"], 600);
}

#[test]
fn operation_timeout_ends_the_wait_and_keeps_the_id() {
    let tf = Terraform::new();
    tf.cloud.fail_job(JobFault::hang());
    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", json!({"operation_timeout": "2s"})));

    tf.apply_fails("timed out").says("operation_timeout");
    assert_eq!(
        tf.resource("nubes_redis.cache")["id"],
        tf.cloud.uid("cache")
    );
}

#[test]
fn an_interrupt_ends_the_wait_and_keeps_the_id() {
    let tf = Terraform::new();
    tf.cloud.fail_job(JobFault::hang());
    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", json!({})));

    let mut apply = tf.spawn(&["apply", "-auto-approve"]);
    apply.wait_until("the job runs", || !tf.cloud.jobs().is_empty());
    apply.signal("INT");
    apply.wait().fails_with("cancelled");
    assert_eq!(
        tf.resource("nubes_redis.cache")["id"],
        tf.cloud.uid("cache")
    );
}
