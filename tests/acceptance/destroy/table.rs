//! What destroy does to each kind of resource under each flag.

use std::time::Duration;

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Settings, Terraform, fixtures, json};

#[test]
fn destroy_follows_the_table() {
    let none = json!({});
    let keep = json!({"keep_on_destroy": true});
    let no_suspend = json!({"suspend_on_destroy": false});
    let delete = json!({"delete_on_destroy": true});
    let table = [
        ("redis", &none, "suspended"),
        ("redis", &keep, "running"),
        ("redis", &no_suspend, "running"),
        ("redis", &delete, "deleted"),
        ("s3bucket", &keep, "running"),
        ("s3bucket", &delete, "deleted"),
        ("dnsrecord", &none, "deleted"),
        ("dnsrecord", &keep, "running"),
        ("dnsrecord", &delete, "deleted"),
        ("vc_mgmt_sthutrval_cluster", &none, "running"),
    ];
    let tf = Terraform::new();
    let mut text = String::new();
    for (row, &(service, flags, _)) in table.iter().enumerate() {
        let (name, mut patch) = (format!("row{row}"), flags.clone());
        match service {
            "s3bucket" => patch["bucket_name"] = json!(name),
            "dnsrecord" => patch["record_name"] = json!(name),
            _ => {}
        }
        text += &fixtures::of(service).block(&tf.cloud, &name, patch);
    }
    tf.write(text).apply();

    tf.destroy().says("Warning").says("billed");
    assert_eq!(tf.addresses(), [""; 0]);
    for (row, (service, flags, status)) in table.into_iter().enumerate() {
        let found = tf.cloud.status(&format!("row{row}"));
        assert_eq!(found, status, "{service} with {flags}");
    }
}

#[test]
fn a_bucket_survives_destroy_and_replace_until_a_flag_is_applied() {
    let tf = Terraform::new();
    let bucket = |flags| fixtures::of("s3bucket").block(&tf.cloud, "data", flags);
    tf.write(bucket(json!({}))).apply();
    tf.cloud.clear_logs();

    tf.destroy_fails("delete_on_destroy")
        .says("keep_on_destroy");
    tf.apply_with(&["-replace=nubes_s3bucket.data"])
        .fails_with("delete_on_destroy");
    tf.write(bucket(json!({"delete_on_destroy": true})));
    tf.destroy_fails("delete_on_destroy");
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), ["nubes_s3bucket.data"]);

    tf.apply();
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["delete data"]);
}

#[test]
fn removing_the_delete_flag_disarms_it() {
    let tf = Terraform::new();
    let redis = |flags| fixtures::of("redis").block(&tf.cloud, "cache", flags);
    tf.write(redis(json!({"delete_on_destroy": true}))).apply();
    tf.write(redis(json!({}))).apply();
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["create cache", "suspend cache"]);
}

#[test]
fn a_delete_that_the_waiting_period_refuses_fails_and_stays_in_state() {
    let tf = Terraform::with(Settings {
        deletion_wait: Duration::from_secs(14 * 86_400),
        ..Settings::default()
    });
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("vc_vdc").block(&tf.cloud, "main", flags));
    tf.apply();

    tf.destroy_fails("suspended");
    assert_eq!(tf.cloud.status("main"), "suspended");
    assert_eq!(tf.addresses(), ["nubes_vc_vdc.main"]);

    tf.cloud.configure(|it| it.deletion_wait = Duration::ZERO);
    tf.destroy();
    assert_eq!(tf.cloud.status("main"), "deleted");
}

#[test]
fn a_delete_that_wants_a_suspend_first_works_under_each_reading() {
    let readings: [(_, &[_]); 3] = [
        (None, &["suspend", "delete"]),
        (Some(Quirk::EarlyDeleteNotOffered), &["suspend", "delete"]),
        (
            Some(Quirk::DeleteOnlyRunning),
            &["suspend", "resume", "delete"],
        ),
    ];
    for (quirk, expected) in readings {
        let tf = Terraform::new();
        tf.cloud.configure(|it| it.quirks.extend(quirk));
        let flags = json!({"delete_on_destroy": true});
        tf.write(fixtures::of("flask").block(&tf.cloud, "app", flags));
        tf.apply();
        tf.cloud.clear_logs();
        tf.destroy();
        let jobs = Vec::from_iter(tf.cloud.jobs().into_iter().map(|it| it.operation));
        assert_eq!(jobs, expected, "{quirk:?}");
        assert_eq!(tf.cloud.status("app"), "deleted");
    }
}

#[test]
fn backups_are_deleted_with_a_database_only_on_request() {
    let tf = Terraform::new();
    let block = |name, wanted: Option<bool>| {
        let patch = json!({"delete_on_destroy": true, "delete_s3_bucket": wanted});
        fixtures::of("postgres").block(&tf.cloud, name, patch)
    };
    tf.write(block("unset", None) + &block("asked", Some(true)));
    tf.apply();
    tf.destroy();

    let jobs = tf.cloud.jobs();
    for (name, sent) in [("unset", "false"), ("asked", "true")] {
        let delete = jobs.iter().rfind(|job| job.instance == name).unwrap();
        assert_eq!(delete.operation, "delete");
        assert_eq!(delete.params["deleteS3Bucket"], sent);
    }
}

#[test]
fn a_delete_that_reports_success_and_leaves_the_instance_fails_and_stays_in_state() {
    let tf = Terraform::new();
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "www", json!({})))
        .apply();
    tf.cloud.fail_job(JobFault::leave_status("error"));
    tf.destroy_fails("the job reported success, but www");
    assert_eq!(tf.addresses(), ["nubes_dnsrecord.www"]);
}
