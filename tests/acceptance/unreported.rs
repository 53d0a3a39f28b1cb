//! What the platform does not echo, or echoes stale, comes from the configuration.

use nubes_tests::{Terraform, fixtures, json};

#[test]
fn a_configured_value_that_is_not_reported_survives_a_modify() {
    let tf = Terraform::new();
    let patch = json!({"duration_ms": 1, "map_example": {"secret": "member-secret"}});
    let dummy = |patch| fixtures::of("dummy").block(&tf.cloud, "it", patch);
    tf.write(dummy(patch)).apply();
    tf.cloud
        .drift("it", json!({"mapExample": {"secret": null}}))
        .unwrap();

    tf.write(dummy(
        json!({"duration_ms": 2, "map_example": {"secret": "member-secret"}}),
    ))
    .apply();
    assert_eq!(
        tf.cloud.params("it")["mapExample"]["secret"],
        "member-secret"
    );
}

#[test]
fn configured_asterisks_are_a_value_and_no_mask() {
    let tf = Terraform::new();
    let app = |cpu: u32| {
        let patch = json!({"json_env": {"BLANKED": "****"}, "cluster_configuration": {"cpu": cpu}});
        fixtures::of("nodejs").block(&tf.cloud, "app", patch)
    };
    tf.write(app(300)).apply();
    tf.write(app(400)).apply();
    assert_eq!(tf.cloud.params("app")["jsonEnv"]["BLANKED"], "****");
    tf.assert_no_changes();
}

#[test]
fn a_reference_by_name_follows_the_name_to_a_new_instance() {
    let tf = Terraform::new();
    let store = || fixtures::of("s3").seed_as(&tf.cloud, "store", json!({}));
    store();
    let patch = json!({"backup_configuration": {"s3_uid": "store"}});
    tf.write(fixtures::of("postgres").block(&tf.cloud, "db", patch))
        .apply();

    tf.cloud.delete("store").unwrap();
    let successor = store();
    tf.apply();
    assert_eq!(
        tf.cloud.params("db")["backupConfiguration"]["s3Uid"],
        successor
    );
    tf.assert_no_changes();
}

#[test]
fn a_secret_that_was_write_only_stays_out_of_the_state_once_it_is_unset() {
    let tf = Terraform::new();
    let app = |patch| fixtures::of("nodejs").block(&tf.cloud, "app", patch);
    let hidden =
        json!({"json_env": null, "json_env_wo": {"KEY": "never-stored"}, "json_env_wo_version": 1});
    tf.write(app(hidden)).apply();
    tf.write(app(json!({"json_env": null}))).apply();
    tf.apply();
    assert!(!tf.state().to_string().contains("never-stored"));
}
