//! What the platform does not echo, or echoes stale, comes from the configuration.

use nubes_sandbox::{JobFault, Quirk};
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

#[test]
fn a_secret_that_an_entry_leaves_out_is_neither_drift_nor_wiped() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::SecretMembersOmitted]));
    let server = |patch| fixtures::of("clickhouse").block(&tf.cloud, "db", patch);
    let files = json!([{"path": "own.xml", "xmlConfig": "<secret/>"}]);
    tf.write(server(json!({"clickhouse_files_configuration": files})));
    tf.apply();
    tf.assert_no_changes();

    let other = Terraform::on(&tf.cloud);
    other.write(server(json!({
        "adopt_existing_on_create": true,
        "clickhouse_files_configuration": null,
        "cluster_configuration": {"cpu": 2000},
    })));
    other.apply_fails("would wipe the secret");
    assert_eq!(tf.cloud.params("db")["clickhouseFilesConfiguration"], files);
}

#[test]
fn credentials_in_a_live_url_are_struck_from_a_failure() {
    let tf = Terraform::new();
    let url = "https://bob:token-123456@git.example.test/app.git";
    let app = |patch| fixtures::of("flask").block(&tf.cloud, "app", patch);
    tf.write(app(json!({"app_configuration": {"git_path": url}})));
    let failure = JobFault::fail("Clone", format!("cannot clone {url}"));
    tf.cloud.fail_job(failure);
    let run = tf.apply_fails("cannot clone");
    assert!(!run.stderr.contains("token-123456"), "{}", run.stderr);
}
