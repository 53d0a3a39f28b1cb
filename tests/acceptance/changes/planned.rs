//! An apply sends the change that its plan showed, and no other.

use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Terraform, Value, fixtures, json};

#[test]
fn what_ignore_changes_leaves_to_the_platform_is_not_sent() {
    let tf = Terraform::new();
    let app = |cpu: u32| {
        let patch = json!({"resource_cpu": cpu, "resource_instances": 1, "json_env": {"TAG": "1", "MODE": "live"}});
        let block = fixtures::of("http").block(&tf.cloud, "app", patch);
        with_lifecycle(
            &block,
            r#"ignore_changes = [resource_instances, json_env["TAG"]]"#,
        )
    };
    tf.write(app(100)).apply();
    let drift = json!({"resourceInstances": 3, "jsonEnv": {"TAG": "2", "MODE": "live"}});
    tf.cloud.drift("app", drift).unwrap();
    tf.write(app(200)).apply();
    let live = tf.cloud.params("app");
    let actual = [
        &live["resourceCPU"],
        &live["resourceInstances"],
        &live["jsonEnv"]["TAG"],
    ];
    assert_eq!(actual, [&json!(200), &json!(3), &json!("2")]);
}

#[test]
fn a_saved_plan_sends_its_own_change_and_wakes_nothing() {
    let tf = Terraform::new();
    let app = |cpu: u32| {
        let patch = json!({"resource_cpu": cpu, "resource_instances": 1, "suspended": false});
        fixtures::of("http").block(&tf.cloud, "app", patch)
    };
    tf.write(app(100)).apply();
    tf.write(app(200)).run(&["plan", "-out=saved"]).ok();
    tf.cloud
        .drift("app", json!({"resourceInstances": 3}))
        .unwrap();
    tf.run(&["apply", "saved"]).ok();
    assert_eq!(tf.cloud.params("app")["resourceInstances"], 3);

    tf.apply();
    tf.write(app(300)).run(&["plan", "-out=saved"]).ok();
    tf.cloud.run("app", "suspend", json!({})).unwrap();
    tf.run(&["apply", "saved"]).fails_with("suspended");
    assert_eq!(tf.cloud.status("app"), "suspended");
}

#[test]
fn a_one_time_request_is_sent_once() {
    let tf = Terraform::new();
    let renews = |cpu: u32, refresh: Value| {
        let patch = json!({"cluster_configuration": {"cpu": cpu}, "mtls_configuration": {"refresh_cert": refresh}});
        tf.write(fixtures::of("postgres").block(&tf.cloud, "db", patch))
            .apply();
        tf.assert_no_changes();
        let jobs = tf.cloud.jobs();
        tf.cloud.clear_logs();
        let mut sent = jobs
            .iter()
            .filter_map(|job| job.params.get("mtlsConfiguration"));
        sent.any(|text| text.parse::<Value>().unwrap()["refreshCert"] == true)
    };
    let steps = [
        (500, json!(null), false),
        (500, json!(true), true),
        (600, json!(true), false),
        (700, json!(null), false),
        (700, json!(false), false),
        (700, json!(true), true),
        (700, json!(false), false),
        (700, json!(true), true),
    ];
    for (number, (cpu, refresh, expected)) in steps.into_iter().enumerate() {
        assert_eq!(renews(cpu, refresh), expected, "step {number}");
    }
}

#[test]
fn a_disk_that_grew_by_itself_is_no_change_until_the_written_size_is_lowered() {
    let tf = Terraform::new();
    let server = |disk: u32, cpu: u32| {
        let patch = json!({"cluster_configuration": {"disk": disk, "cpu": cpu}});
        tf.write(fixtures::of("postgres").block(&tf.cloud, "db", patch))
    };
    server(20, 500).apply();
    tf.cloud
        .drift("db", json!({"clusterConfiguration": {"disk": 22}}))
        .unwrap();
    tf.assert_no_changes();
    server(20, 600).apply();
    assert_eq!(tf.cloud.params("db")["clusterConfiguration"]["disk"], 22);
    tf.assert_no_changes();
    server(19, 600).plan_fails("cannot shrink");
    server(20, 600).destroy();
}
