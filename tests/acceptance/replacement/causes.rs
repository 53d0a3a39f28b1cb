//! What makes a change a replacement, and what does not.

use nubes_tests::{Terraform, Value, fixtures, json, parts};

#[test]
fn a_create_only_change_is_a_plan_error_unless_deletion_is_allowed() {
    let tf = Terraform::new();
    let bucket = |name: &str, delete: bool| {
        let patch = json!({"bucket_name": name, "delete_on_destroy": delete});
        fixtures::of("s3bucket").block(&tf.cloud, "www", patch)
    };
    tf.write(bucket("older", false)).apply();
    tf.write(bucket("newer", false));
    tf.plan_fails("bucket_name")
        .says("-replace")
        .says("delete_on_destroy");

    tf.write(bucket("older", true)).apply();
    tf.write(bucket("newer", true));
    assert_eq!(tf.plan().actions(), ["delete,create nubes_s3bucket.www"]);
    tf.apply();
    assert_eq!(
        tf.cloud.take_jobs(),
        ["create www", "delete www", "create www"]
    );
    assert_eq!(tf.cloud.params("www")["bucketName"], "newer");
}

#[test]
fn a_create_only_member_is_guarded_and_a_sample_default_is_not_deployed() {
    let tf = Terraform::new();
    let write = |patch| tf.write(fixtures::of("nodejs").block(&tf.cloud, "app", patch));
    write(json!({"app_configuration": {"git_path": null}})).plan_fails("only a sample");
    write(json!({})).apply();
    write(json!({"access_configuration": {"domain": "other"}}))
        .plan_fails("access_configuration.domain is fixed at create");
}

#[test]
fn a_disposable_instance_is_replaced_with_no_flag_and_no_mode_widens_a_replacement() {
    let tf = Terraform::new();
    let record = |name: &str| {
        fixtures::of("dnsrecord").block(&tf.cloud, "entry", json!({"record_name": name}))
    };
    let provider = |mode: &str| format!("provider \"nubes\" {{ on_destroy = {mode:?} }}\n");
    let cache = |realm: &str| {
        fixtures::of("redis").block(
            &tf.cloud,
            "cache",
            json!({"startup_configuration": {"resource_realm": realm}}),
        )
    };
    tf.write(record("old") + &cache("k8s-4-ext-nubes-ru"))
        .apply();
    tf.cloud.clear_logs();

    tf.write(provider("freeze") + &record("new") + &cache("k8s-4-ext-nubes-ru"))
        .plan_fails("destroy mode does not allow that");
    tf.write(record("new") + &cache("k8s-4-ext-nubes-ru"))
        .apply();
    let jobs = tf.cloud.take_jobs();
    assert!(
        jobs.len() == 2 && jobs[0] == "delete entry" && jobs[1].starts_with("create entry"),
        "{jobs:?}"
    );

    tf.write(provider("delete") + &record("new") + &cache("k8s-3.ext.nubes.ru"))
        .plan_fails("is fixed at create");
    tf.write(provider("delete") + &record("new") + &cache("k8s-4-ext-nubes-ru"));
    tf.apply_with(&["-replace=nubes_redis.cache"])
        .fails_with("would only suspend it");
    tf.write(provider("erase") + &record("new"))
        .plan_fails("freeze, rollback or delete");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_listing_in_another_order_or_letter_case_replaces_nothing() {
    let tf = Terraform::new();
    let grants = |names: [&str; 2]| Value::from_iter(names.map(|name| json!({"dbName": name})));
    for name in ["events", "logs"] {
        parts::of("clickhouse_database").seed(&tf.cloud, json!({"dbName": name}));
    }
    let (reader, database) = (parts::of("clickhouse_user"), parts::of("postgres_database"));
    reader.seed(&tf.cloud, json!({"dbName": grants(["events", "logs"])}));
    parts::of("postgres_user").seed(&tf.cloud, json!({}));
    database.seed(&tf.cloud, json!({}));
    tf.cloud.clear_logs();

    let reordered =
        json!({"db_name": grants(["logs", "events"]), "adopt_existing_on_create": true});
    let recased =
        json!({"db_owner": "Owner", "adopt_existing_on_create": true, "delete_on_destroy": true});
    tf.write(reader.block(&tf.cloud, "it", reordered) + &database.block(&tf.cloud, "it", recased))
        .apply();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}
