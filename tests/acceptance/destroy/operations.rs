//! An operation that may erase, when a destroy would forget that it ran.

use nubes_tests::{Terraform, fixtures, hcl, json, parts};

#[test]
fn an_operation_that_may_erase_is_told_and_is_not_forgotten_by_a_freeze() {
    let tf = Terraform::new();
    parts::of("mongodb_backup").seed(&tf.cloud, json!({}));
    let rollback = json!({"mongodb_id": "mongodb", "run_id": "1", "backup_name": "before-upgrade"});
    let rollback = hcl::resource("nubes_mongodb_rollback.it", &rollback);
    tf.write(&rollback).apply().says("Data may be erased");
    tf.write(rollback + "provider \"nubes\" { on_destroy = \"freeze\" }")
        .destroy_fails("would run rollback again");
}

#[test]
fn under_a_freeze_nothing_that_may_erase_is_run_or_forgotten() {
    let tf = Terraform::new();
    let database = parts::of("mariadb_database");
    database.seed(&tf.cloud, json!({}));
    let configuration = |run_id: &str, revision: &str| {
        let drop = json!({
            "instance_uid": tf.cloud.uid("mariadb"), "run_id": run_id,
            "operation": "delete_database", "params": {"dbName": "shop"},
        });
        hcl::resource("nubes_service_operation.it", &drop)
            + &fixtures::of("vc_vm_v3").block(&tf.cloud, "web", json!({"git_revision": revision}))
    };
    tf.write(configuration("1", "a")).apply();
    assert_eq!(tf.resource("nubes_service_operation.it")["may_erase"], true);
    database.seed(&tf.cloud, json!({}));
    tf.cloud.clear_logs();

    let freeze = "provider \"nubes\" { on_destroy = \"freeze\" }";
    tf.write(configuration("1", "a") + freeze)
        .destroy_fails("would run delete_database again");
    tf.write(configuration("2", "b") + freeze)
        .plan_fails("runs delete_database, which may erase data")
        .says("runs redeploy, which may erase data");
    tf.cloud.assert_no_writes();
}
