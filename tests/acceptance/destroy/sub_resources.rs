//! A sub-resource's delete that fails, or whose parent is gone or out of reach.

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Terraform, json, parts};

#[test]
fn a_failed_delete_stays_in_state_unless_the_job_says_that_the_thing_is_missing() {
    let tf = Terraform::new();
    let write = |patch| tf.write(parts::of("s3_sub_user").hcl(&tf.cloud, patch));
    write(json!({})).apply();
    for reason in [
        "no quorum",
        "orchestrator communication error:404 not found",
        "radosgw-admin: command not found",
    ] {
        tf.cloud.fail_job(JobFault::fail("Apply", reason));
        tf.destroy_fails(reason);
    }
    tf.cloud
        .run("s3", "delete_sub_user", json!({"subUserName": "uploader"}))
        .unwrap();
    write(json!({"skip_missing_on_delete": false})).apply();
    tf.destroy_fails("uploader");
    write(json!({})).apply();
    tf.destroy().says("taken to be gone");
}

#[test]
fn a_child_goes_with_its_deleted_parent_and_stays_with_a_suspended_or_unreadable_one() {
    let tf = Terraform::new();
    let block = |kind| parts::of(kind).block(&tf.cloud, "it", json!({}));
    tf.write(["kafka_topic", "postgres_user"].map(block).concat())
        .apply();
    tf.cloud.delete("kafka").unwrap();
    tf.cloud.set_status("postgres", "suspended").unwrap();
    tf.apply_with(&["-refresh-only"]).ok();
    assert_eq!(tf.addresses(), ["nubes_postgres_user.it"]);

    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::NoPermission]));
    tf.apply_with(&["-refresh-only"]).fails_with("404");
    assert_eq!(tf.addresses(), ["nubes_postgres_user.it"]);
}
