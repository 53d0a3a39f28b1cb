//! An operation that may erase, when a destroy would forget that it ran.

use nubes_tests::{Terraform, hcl, json, parts};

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
