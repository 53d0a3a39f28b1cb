//! What a user sees of a scan: its progress, and a candidate that cannot be read.

use std::time::Duration;

use nubes_sandbox::{Effect, RequestFault};
use nubes_tests::{Cloud, Run, Running, Terraform, binaries, fixtures, json, parts, root};

fn nubes(cloud: &Cloud, line: &str) -> Running {
    let mut command = cloud.command(&binaries().join("nubes"), root());
    Running::start(command.args(line.split(' ')))
}

fn on_reads_of(cloud: &Cloud, uid: &str, effect: Effect) {
    let fault = RequestFault::new(effect).path(format!("/instances/{uid}"));
    cloud.inject(fault.always());
}

/// Seeds the empty S3 account `files`, and gives the UUID of the bucket `theirs` of another.
fn store_beside_a_bucket(cloud: &Cloud) -> String {
    fixtures::of("s3").seed_as(cloud, "files", json!({"displayName": "mine"}));
    fixtures::of("s3bucket").seed_as(cloud, "theirs", json!({}))
}

#[test]
fn a_scan_reports_while_it_still_waits_for_its_first_answer() {
    let never = || Effect::Stall(Duration::from_secs(300));
    let shown = |cloud: &Cloud, text: &str| {
        let running = nubes(cloud, "delete files --yes");
        nubes_tests::wait_until(text, || running.output().contains(text));
    };

    let cloud = Cloud::default();
    let bucket = store_beside_a_bucket(&cloud);
    on_reads_of(&cloud, &bucket, never());
    shown(
        &cloud,
        "looking for what depends on it: 0 of 1 s3bucket read",
    );

    // The first list is the search for its name.
    cloud.inject(RequestFault::new(never()).path("/instances").nth(2));
    shown(&cloud, "files: looking for what depends on it: listing ");
}

#[test]
fn a_bucket_that_cannot_be_read_is_named_with_the_way_past() {
    for status in [403, 404] {
        let cloud = Cloud::default();
        let bucket = store_beside_a_bucket(&cloud);
        on_reads_of(&cloud, &bucket, Effect::status(status));

        let run = |line| -> Run { nubes(&cloud, line).wait() };
        run("delete files --yes")
            .fails_with(&format!("perhaps s3bucket \"theirs\" ({bucket}"))
            .says(&status.to_string())
            .says("--with-contents");
        cloud.assert_no_writes();

        run("suspend files --yes").ok().omits("theirs");
        run("delete files --yes --with-contents").ok();
        assert!(cloud.instance("files").unwrap().deleted);
        assert!(!cloud.instance("theirs").unwrap().deleted);
    }
}

#[test]
fn a_dns_record_that_cannot_be_read_is_named_with_the_way_past() {
    let tf = Terraform::new();
    let theirs = fixtures::of("dnsrecord").seed_as(&tf.cloud, "theirs", json!({}));
    on_reads_of(&tf.cloud, &theirs, Effect::status(403));
    let record = parts::of("zones_v2_record").block(&tf.cloud, "it", json!({}));
    tf.write(record).apply();
    tf.cloud.clear_logs();

    tf.destroy_fails(&format!("dnsrecord \"theirs\" ({theirs}"))
        .says("`nubes run`");
    tf.cloud.assert_no_writes();

    let line = "run zones-v2 delete_record record_name=api --yes";
    nubes(&tf.cloud, line).wait().ok();
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["delete_record zones-v2"]);
}

#[test]
fn a_dns_record_that_reports_no_values_is_not_taken_for_another_name() {
    let tf = Terraform::new();
    tf.cloud.seed("dnsrecord", "silent", json!({})).unwrap();
    let params = tf.cloud.params("silent");
    let codes = params.as_object().unwrap().keys();
    let none = codes.map(|code| (code.clone(), json!(null))).collect();
    tf.cloud.drift("silent", none).unwrap();
    let record = parts::of("zones_v2_record").block(&tf.cloud, "it", json!({}));
    tf.write(record).apply();
    tf.cloud.clear_logs();

    tf.destroy_fails("does not report where it is");
    tf.cloud.assert_no_writes();
}
