//! What another workspace or another block has made is not ours.

use std::time::Duration;

use nubes_sandbox::{JobFault, Outcome};
use nubes_tests::{Settings, Terraform, fixtures, json, parts, wait_until};

#[test]
fn a_create_that_timed_out_is_not_taken_by_another_workspace() {
    let tf = Terraform::with(Settings {
        job_length: Duration::from_secs(3),
        ..Settings::default()
    });
    let cache = |patch| fixtures::of("redis").block(&tf.cloud, "cache", patch);
    tf.write(cache(json!({"operation_timeout": "1s"})))
        .apply_fails("timed out");
    wait_until("the job ends", || tf.cloud.status("cache") == "running");

    tf.run(&["workspace", "new", "second"]).ok();
    tf.write(cache(json!({"delete_on_destroy": true})));
    tf.apply_fails("The name is taken");
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["create cache"]);
}

#[test]
fn an_empty_instance_that_another_workspace_has_since_created_is_not_ours() {
    let flags = json!({"delete_on_destroy": true});
    for command in [
        &["apply"][..],
        &["destroy"],
        &["apply", "-refresh=false"],
        &["destroy", "-refresh=false"],
    ] {
        let first = Terraform::new();
        let (second, cloud) = (Terraform::on(&first.cloud), &first.cloud);
        let cache = fixtures::of("redis").block(cloud, "cache", flags.clone());
        cloud.fail_job(JobFault::fail("Deploy", "no capacity"));
        first.write(&cache).apply_fails("no capacity");
        second.write(&cache).apply();
        cloud.clear_logs();

        let run = first.run(&[command, &["-auto-approve"]].concat());
        match command[0] {
            "apply" => run.fails_with("The name is taken"),
            _ => run.ok(),
        };
        cloud.assert_no_writes();
    }
}

#[test]
fn a_create_that_timed_out_and_then_found_the_name_taken_adopts_nothing() {
    let (tf, part) = (Terraform::new(), parts::of("mariadb_database"));
    part.seed(&tf.cloud, json!({}));
    tf.cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
    let patch = json!({"operation_timeout": "2s", "delete_on_destroy": true});
    tf.write(part.block(&tf.cloud, "it", patch))
        .apply_fails("timed out");
    let has_ended = || {
        tf.cloud
            .jobs()
            .iter()
            .all(|it| it.outcome != Outcome::Running)
    };
    wait_until("the job ends", has_ended);

    tf.apply_fails("The name is taken");
    tf.destroy();
    assert_eq!(part.live(&tf.cloud).len(), 1);
}

#[test]
fn two_new_resources_cannot_both_get_one_name() {
    let tf = Terraform::new();
    let patch = json!({"resource_name": "cache", "adopt_existing_on_create": true});
    let block = |label| fixtures::of("redis").block(&tf.cloud, label, patch.clone());
    tf.write(block("one") + &block("two"));
    tf.plan_fails("another resource here has that name");
    tf.cloud.assert_no_writes();
}

#[test]
fn what_a_colleague_makes_after_our_create_has_failed_is_neither_taken_nor_erased() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let kinds = ["mariadb_database", "kafka_topic"].map(parts::of);
    let flags = json!({"delete_on_destroy": true});
    tf.write(
        kinds
            .map(|it| it.block(cloud, "it", flags.clone()))
            .concat(),
    );
    cloud.fail_job(JobFault::fail("Deploy", "no capacity").times(2));
    tf.apply_fails("no capacity");
    for part in kinds {
        part.seed(cloud, json!({}));
    }

    tf.apply_fails("mariadb_database \"shop\" in mariadb exists already")
        .says("kafka_topic \"orders\" in kafka exists already");
    tf.destroy();
    assert_eq!(kinds.map(|it| it.live(cloud).len()), [1, 1]);
}
