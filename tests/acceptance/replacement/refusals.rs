//! A replacement deletes only when its successor can be made and its flags still allow it.

use nubes_tests::{Terraform, fixtures, json};

fn database(tf: &Terraform, flags: serde_json::Value) {
    tf.write(fixtures::of("postgres").block(&tf.cloud, "db", flags));
}

#[test]
fn nothing_is_deleted_for_a_successor_that_could_not_be_created() {
    let tf = Terraform::new();
    database(&tf, json!({"delete_on_destroy": true}));
    tf.apply();
    fixtures::of("postgres").seed_as(&tf.cloud, "theirs", json!({}));
    tf.cloud.clear_logs();

    let misspelt = json!({"s3_uid": "typo"});
    database(
        &tf,
        json!({"delete_on_destroy": true, "resource_name": "next", "backup_configuration": misspelt}),
    );
    tf.apply_fails("was not deleted").says("typo");
    database(
        &tf,
        json!({"delete_on_destroy": true, "resource_name": "theirs"}),
    );
    tf.apply_fails("is taken");

    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), ["nubes_postgres.db"]);
}

#[test]
fn a_flag_that_the_same_plan_turns_off_erases_nothing() {
    let tf = Terraform::new();
    database(
        &tf,
        json!({"delete_on_destroy": true, "delete_s3_bucket": true}),
    );
    tf.apply();
    tf.cloud.clear_logs();

    database(&tf, json!({"keep_on_destroy": true}));
    tf.apply_with(&["-replace=nubes_postgres.db"])
        .fails_with("says to keep it");
    tf.cloud.assert_no_writes();

    // Under create_before_destroy the delete would hear only of the stored flags.
    let renamed = json!({"delete_on_destroy": true, "resource_name": "next"});
    database(&tf, renamed.clone());
    tf.plan_fails("with delete_s3_bucket on")
        .says("apply the flag alone first");
    database(&tf, json!({"delete_on_destroy": true}));
    tf.apply();
    database(&tf, renamed);
    tf.apply();
    assert_eq!(tf.cloud.jobs()[0].params["deleteS3Bucket"], "false");
    assert_eq!(tf.cloud.take_jobs(), ["delete db", "create next"]);
}

#[test]
fn a_create_only_value_that_was_unknown_at_plan_replaces_only_after_a_plan_shows_it() {
    let tf = Terraform::new();
    let flags = json!({"delete_on_destroy": true, "bucket_name": "PLACE"});
    let bucket = fixtures::of("s3bucket").block(&tf.cloud, "data", flags);
    let bucket = bucket.replace("\"PLACE\"", "terraform_data.name.output");
    tf.write(format!(
        "resource \"terraform_data\" \"name\" {{ input = \"one\" }}\n{bucket}"
    ))
    .apply();
    tf.cloud.clear_logs();

    tf.edit("\"one\"", "\"two\"")
        .apply_fails("Error")
        .says("Plan again")
        .says("replace_triggered_by");
    tf.cloud.assert_no_writes();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["delete data", "create data"]);
}

#[test]
fn nothing_is_deleted_for_a_replacement_whose_prerequisite_is_not_met() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("nextcloud").block(cloud, "files", flags))
        .apply();
    let server = cloud.params("files")["startupConfiguration"]["psqlUid"].clone();
    let strict = json!({"postgresConfiguration": {"sslRequired": true}});
    cloud.drift(server.as_str().unwrap(), strict).unwrap();
    cloud.clear_logs();

    tf.apply_with(&["-replace=nubes_nextcloud.files"])
        .fails_with("was not deleted, since its replacement could not be created")
        .says("ssl_required = false");
    cloud.assert_no_writes();
}

#[test]
fn a_replacement_that_would_only_suspend_is_refused_and_a_name_equals_its_uuid() {
    let tf = Terraform::new();
    let write = |patch| tf.write(fixtures::of("vapp").block(&tf.cloud, "it", patch));
    write(json!({"vdc_uid": "vc-vdc"})).apply();
    tf.cloud.clear_logs();
    write(json!({})).assert_no_changes();
    tf.apply_with(&["-replace=nubes_vapp.it"])
        .fails_with("would only suspend it");
    tf.cloud.assert_no_writes();
}
