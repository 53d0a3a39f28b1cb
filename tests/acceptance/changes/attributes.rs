//! The rules of an ordinary resource between its create and its destroy.

use nubes_sandbox::{Effect, Quirk, RequestFault};
use nubes_tests::{Terraform, Value, fixtures, json};

#[test]
fn a_modify_only_attribute_is_applied_by_the_create() {
    let tf = Terraform::new();
    let block = |name: &str, buckets: Option<u32>| {
        let patch = json!({"display_name": name, "max_buckets_per_user": buckets});
        fixtures::of("s3").block(&tf.cloud, name, patch)
    };
    tf.write(block("limited", Some(5)) + &block("plain", None))
        .apply();

    let jobs = ["create limited", "create plain", "modify limited"];
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs);
    assert_eq!(tf.cloud.params("limited")["maxBucketsPerUser"], 5);
    tf.assert_no_changes();
}

#[test]
fn what_is_unset_follows_the_platform_and_survives_a_modify() {
    let tf = Terraform::new();
    let db = |sizes: Value| {
        fixtures::of("postgres").block(&tf.cloud, "db", json!({"cluster_configuration": sizes}))
    };
    tf.write(db(json!({"cpu": 1000, "replicas": 3}))).apply();
    let by_hand = json!({
        "clusterConfiguration": {"memory": 8192},
        "autoscaleConfiguration": {"enabled": true},
    });
    tf.cloud.drift("db", by_hand).unwrap();
    tf.write(db(json!({"cpu": 1000}))).assert_no_changes();

    let mut expected = tf.cloud.params("db");
    expected["clusterConfiguration"]["cpu"] = json!(2000);
    tf.write(db(json!({"cpu": 2000}))).apply();
    let live = tf.cloud.params("db");
    for code in [
        "clusterConfiguration",
        "autoscaleConfiguration",
        "backupConfiguration",
    ] {
        assert_eq!(live[code], expected[code]);
    }
    let state = tf.resource("nubes_postgres.db");
    assert_eq!(state["cluster_configuration"]["memory"], 8192);
}

#[test]
fn another_spelling_of_the_same_values_runs_no_job() {
    let tf = Terraform::new();
    let vm = |patch| fixtures::of("vc_vm_v3").block(&tf.cloud, "web", patch);
    let ports = r#"[ {"type": "tcp", "port": "443"} ]"#;
    tf.write(vm(json!({"access_port_list": ports}))).apply();
    let state = tf.resource("nubes_vc_vm_v3.web");
    assert_eq!(state["access_port_list"]["value"], ports);
    tf.cloud.clear_logs();

    tf.write(vm(json!({
        "access_port_list": [{"port": 443, "type": "tcp"}],
        "access_ip_list": r#"["192.0.2.0/24"]"#,
        "vapp_uid": tf.cloud.uid("vapp").to_uppercase(),
    })));
    tf.apply();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}

#[test]
fn references_take_names_also_inside_objects_and_stay_as_written() {
    let tf = Terraform::new();
    let db = json!({"backup_configuration": {"s3_uid": "${nubes_s3.it.resource_name}"}});
    tf.write(
        fixtures::of("s3").hcl(json!({}))
            + &fixtures::of("postgres").hcl(db)
            + &fixtures::of("dnsrecord").block(&tf.cloud, "www", json!({"zone_uid": "zones-v2"})),
    );
    tf.apply();

    let backups = &tf.cloud.params("postgres")["backupConfiguration"];
    assert_eq!(backups["s3Uid"], tf.cloud.uid("s3"));
    assert_eq!(tf.cloud.params("www")["zoneUid"], tf.cloud.uid("zones-v2"));
    assert_eq!(tf.resource("nubes_dnsrecord.www")["zone_uid"], "zones-v2");
    tf.assert_no_changes();
}

#[test]
fn outputs_and_secrets_mirror_the_instance_and_secrets_are_not_shown() {
    let tf = Terraform::new();
    tf.write(fixtures::of("redis").hcl(json!({})) + &fixtures::of("pgadmin").hcl(json!({})));
    let applied = tf.apply().omits("sample-pass-1");

    let (live, state) = (
        tf.cloud.instance("redis").unwrap(),
        tf.resource("nubes_redis.it"),
    );
    let master = &live.out["internalConnect"]["master"];
    assert!(master.is_string());
    assert_eq!(&state["state_out_flat"]["internalConnect.master"], master);
    assert_eq!(
        state["state_out"]["internalConnect"],
        live.out["internalConnect"].to_string()
    );
    assert_eq!(
        state["state_params_flat"]["clusterConfiguration.cpu"],
        "1000"
    );
    assert_eq!(state["vault_fields"], json!(["adminPass"]));
    assert_eq!(state["vault_secrets"], json!(live.vault));
    assert_eq!(tf.resource("nubes_pgadmin.it")["password"], "sample-pass-1");
    applied.omits(&live.vault["adminPass"]);
    let shown = tf.run(&["show"]).ok();
    shown.omits(&live.vault["adminPass"]).omits("sample-pass-1");
}

#[test]
fn state_out_stays_known_unless_the_change_bears_on_it() {
    let tf = Terraform::new();
    let redis = |patch| fixtures::of("redis").hcl(patch);
    let outputs_unknown =
        || tf.plan().change("nubes_redis.it")["after_unknown"]["state_out"] == true;
    tf.write(redis(json!({}))).apply();

    tf.write(redis(json!({"keep_on_destroy": true})));
    assert!(!outputs_unknown());
    tf.write(redis(json!({"cluster_configuration": {"cpu": 2000}})));
    assert!(!outputs_unknown());
    tf.write(redis(json!({"suspended": true})));
    assert!(!outputs_unknown());
    tf.apply();
    tf.write(redis(json!({"suspended": false})));
    assert!(outputs_unknown());
}

#[test]
fn status_follows_the_platform() {
    let tf = Terraform::new();
    tf.write(fixtures::of("redis").hcl(json!({}))).apply();
    tf.cloud.set_status("redis", "suspended").unwrap();
    tf.apply_with(&["-refresh-only"]).ok();
    assert_eq!(tf.resource("nubes_redis.it")["status"], "suspended");
}

#[test]
fn import_refuses_an_unknown_name_and_an_instance_of_another_service() {
    let tf = Terraform::new();
    let other = fixtures::of("kafka").seed(&tf.cloud);
    let own = fixtures::of("redis").seed(&tf.cloud);
    tf.write(fixtures::of("redis").hcl(json!({})));

    tf.run(&["import", "nubes_redis.it", "absent"])
        .fails_with("absent");
    tf.run(&["import", "nubes_redis.it", &other])
        .fails_with("service");
    assert_eq!(tf.addresses(), [""; 0]);

    tf.import("nubes_redis.it", &own.to_uppercase());
    assert_eq!(tf.resource("nubes_redis.it")["id"], own);
    tf.assert_no_changes();
}

#[test]
fn a_failed_read_neither_empties_outputs_nor_drops_the_resource() {
    let tf = Terraform::new();
    tf.write(fixtures::of("rabbitmq").hcl(json!({}))).apply();
    let before = tf.resource("nubes_rabbitmq.it");
    let refusal = RequestFault::new(Effect::status(403));
    tf.cloud
        .inject(refusal.path("/instances/*/vault/adminPass").always());
    tf.apply().says("keeps its last known value");
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::NoPermission]));
    tf.apply_fails("404");
    assert_eq!(tf.resource("nubes_rabbitmq.it"), before);
}
