//! Operations as resources.

use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, Value, fixtures, hcl, json, parts};

fn operation(label: &str, uid: &str, name: &str, params: Value) -> String {
    let attributes =
        json!({"instance_uid": uid, "operation": name, "run_id": "1", "params": params});
    hcl::resource(&format!("nubes_service_operation.{label}"), &attributes)
}

#[test]
fn an_operation_runs_again_only_for_a_new_run_id_or_parameter() {
    let tf = Terraform::new();
    let uid = fixtures::of("mongodb").seed(&tf.cloud);
    for name in ["monday", "tuesday"] {
        parts::of("mongodb_backup").seed(&tf.cloud, json!({"backupName": name}));
    }
    tf.cloud.clear_logs();
    let mut attributes = json!({"mongodb_id": uid, "run_id": "1", "backup_name": "monday"});
    for (patch, runs) in [
        (json!({}), 1),
        (
            json!({"log_level": "debug", "operation_timeout": "5m", "mongodb_id": "mongodb"}),
            0,
        ),
        (json!({"run_id": "2"}), 1),
        (json!({"backup_name": "tuesday"}), 1),
    ] {
        fixtures::merge(&mut attributes, &patch);
        tf.write(hcl::resource("nubes_mongodb_rollback.it", &attributes))
            .apply();
        assert_eq!(
            tf.cloud.take_jobs(),
            vec!["rollback mongodb"; runs],
            "{patch}"
        );
    }
    assert_eq!(
        tf.resource("nubes_mongodb_rollback.it")["id"],
        format!("{uid}:rollback:2")
    );
    tf.assert_no_changes();
    tf.destroy();
    tf.cloud.assert_no_writes();
}

#[test]
fn every_further_operation_of_the_catalog_is_a_resource_that_runs() {
    let tf = Terraform::new();
    let seed = |service| fixtures::of(service).seed(&tf.cloud);
    parts::of("k8s_openbao_kv").seed(&tf.cloud, json!({}));
    parts::of("k8s_openbao_secrets").seed(&tf.cloud, json!({"secretPath": "db"}));
    tf.cloud.clear_logs();
    let point = "2026-01-01T00:00:00Z";
    let rows = [
        ("lucee", "restart", json!({})),
        ("nextcloud", "restart", json!({})),
        ("postgres", "restart", json!({})),
        (
            "k8s_openbao",
            "recovery_secrets",
            json!({"kv_name": "apps", "secret_path": "db", "secret_version": "1"}),
        ),
        (
            "postgres",
            "recovery",
            json!({
                "startup_configuration": {"recovery_point": point},
                "access_configuration": {"master_ip_space": "no-needed", "slave_ip_space": "no-needed"},
                "backup_configuration": {"s3_uid": seed("s3")},
            }),
        ),
        (
            "nextcloud",
            "recovery",
            json!({
                "startup_configuration": {"recovery_point": point, "velero_uid": seed("k8s_velero"), "psql_uid": "postgres", "redis_uid": "redis"},
                "cluster_configuration": {"cpu": 1000, "memory": 1024, "replicas": 1},
                "access_configuration": {"domain": "restored"},
            }),
        ),
    ];
    let (mut text, mut jobs) = (String::new(), Vec::new());
    for (service, name, mut attributes) in rows {
        attributes[format!("{service}_id")] = seed(service).into();
        attributes["run_id"] = "1".into();
        text += &hcl::resource(&format!("nubes_{service}_{name}.it"), &attributes);
        jobs.push(format!("{name} {}", fixtures::of(service).name()));
    }
    tf.write(text).apply();
    let all = tf.cloud.jobs();
    let recovery = all
        .iter()
        .find(|job| job.operation == "recovery" && job.service == "postgres");
    let size: Value =
        serde_json::from_str(&recovery.unwrap().params["clusterConfiguration"]).unwrap();
    assert_eq!(size["cpu"], 1000, "what is unset comes from the instance");
    jobs.sort();
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs);
    tf.assert_no_changes();
}

#[test]
fn any_operation_takes_codes_in_any_case_and_keeps_the_other_parameters() {
    let tf = Terraform::new();
    let [s3, redis, akhq] = ["s3", "redis", "akhq"].map(|it| fixtures::of(it).seed(&tf.cloud));
    let kafka = fixtures::of("kafka").seed_as(&tf.cloud, "second", json!({}));
    let topic = json!({"nameTopic": "t", "partitions": 1, "replicas": 1});
    tf.write(
        operation("quota", &s3, "Modify", json!({"MAXSIZEGBPERUSER": "99"}))
            + &operation(
                "size",
                &redis,
                "modify",
                json!({"clusterConfiguration": r#"{"memory": 2048}"#}),
            )
            + &operation("by_name", &akhq, "modify", json!({"kafkaUid": "second"}))
            + &operation("topic", &kafka, "create_topic", topic),
    );
    tf.apply().omits("2048");
    assert_eq!(tf.cloud.take_jobs().len(), 4);
    let (quotas, size) = (
        tf.cloud.params("s3"),
        &tf.cloud.params("redis")["clusterConfiguration"],
    );
    assert_eq!(
        [&quotas["maxSizeGbPerUser"], &quotas["maxBucketsPerUser"]],
        [99, 10]
    );
    assert_eq!([&size["memory"], &size["cpu"]], [2048, 1000]);
    assert_eq!(tf.cloud.params("akhq")["kafkaUid"], kafka);
    assert_eq!(parts::of("kafka_topic").live(&tf.cloud).len(), 0);

    tf.edit("MAXSIZEGBPERUSER", "maxSizeGbPerUser")
        .edit("\"Modify\"", "\"modify\"")
        .apply();
    tf.cloud.assert_no_writes();
    tf.edit("\"99\"", "\"100\"").apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify s3"]);
}

#[test]
fn a_wrong_operation_or_parameter_leaves_no_draft() {
    let tf = Terraform::new();
    let [s3, kafka] = ["s3", "kafka"].map(|it| fixtures::of(it).seed(&tf.cloud));
    let cases = [
        (&s3, "explode", json!({}), "does not offer"),
        (
            &s3,
            "modify",
            json!({"maxSize": "1"}),
            "has no parameter \"maxSize\"",
        ),
        (
            &s3,
            "modify",
            json!({"maxSizeGbPerUser": "many"}),
            "whole number",
        ),
        (
            &kafka,
            "create_topic",
            json!({"nameTopic": "t"}),
            "partitions is required",
        ),
    ];
    let blocks = cases.iter().enumerate();
    let blocks = blocks.map(|(at, (uid, name, params, _))| {
        operation(&format!("case{at}"), uid, name, params.clone())
    });
    let errors = tf
        .write(String::from_iter(blocks))
        .errors(&["apply", "-auto-approve"]);
    for (.., words) in cases {
        assert!(
            errors.iter().any(|it| it.text.contains(words)),
            "{words} in {errors:#?}"
        );
    }
    tf.write(operation("it", "s3", "reconcile", json!({})))
        .plan_fails("must be a UUID");
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), [""; 0]);
}

#[test]
fn a_run_that_timed_out_is_waited_for_and_one_that_failed_is_repeated() {
    let tf = Terraform::new();
    let uid = fixtures::of("postgres").seed(&tf.cloud);
    let write = |run_id: &str, timeout: &str| {
        let attributes =
            json!({"postgres_id": uid, "run_id": run_id, "operation_timeout": timeout});
        tf.write(hcl::resource("nubes_postgres_restart.it", &attributes))
    };
    // The first run is a create and the second an update.
    for run_id in ["1", "2"] {
        tf.cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
        write(run_id, "1500ms").apply_fails("timed out");
        write(run_id, "1m").apply();
        assert_eq!(tf.cloud.take_jobs(), ["restart postgres"]);
    }
    tf.cloud
        .fail_job(JobFault::fail("Restart", "pods are stuck"));
    write("3", "1m").apply_fails("pods are stuck");
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["restart postgres"; 2]);
    tf.assert_no_changes();
}
