//! Creates that are cut short, through Terraform.

use std::time::Duration;

use nubes_sandbox::{Effect, JobFault, Outcome, Quirk, RequestFault};
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Settings, Terraform, Value, fixtures, json, parts, wait_until};

/// One resource for each order of replacement. Both would be deleted if they were really replaced.
const NAMES: [&str; 2] = ["early", "plain"];

fn write(tf: &Terraform, timeout: &str) {
    let flags = json!({"delete_on_destroy": true, "operation_timeout": timeout});
    let [early, plain] =
        NAMES.map(|name| fixtures::of("redis").block(&tf.cloud, name, flags.clone()));
    let early = early.replacen("{\n", "{\nlifecycle { create_before_destroy = true }\n", 1);
    tf.write(early + &plain);
}

/// Jobs that go on until [`end_jobs`], however slow the machine is.
fn with_endless_creates() -> Terraform {
    let tf = Terraform::new();
    tf.cloud.fail_job(JobFault::hang().times(2));
    write(&tf, "5m");
    tf
}

fn end_jobs(tf: &Terraform) {
    for name in NAMES {
        let sent = tf
            .cloud
            .jobs()
            .into_iter()
            .find(|job| job.instance == name)
            .unwrap()
            .params;
        let params = sent
            .into_iter()
            .map(|(code, text)| (code, text.parse::<Value>().unwrap()));
        tf.cloud.drift(name, params.collect()).unwrap();
        tf.cloud.set_status(name, "running").unwrap();
    }
}

fn signal_during_the_jobs(tf: &Terraform, signal: &str) -> nubes_tests::Run {
    let mut apply = tf.spawn(&["apply", "-auto-approve"]);
    apply.wait_until("both jobs run", || tf.cloud.jobs().len() == 2);
    apply.signal(signal);
    apply.wait()
}

#[track_caller]
fn assert_next_apply_finishes(tf: &Terraform, jobs: &[&str]) {
    assert!(
        NAMES
            .iter()
            .all(|name| tf.is_tainted(&format!("nubes_redis.{name}")))
    );
    tf.cloud.clear_logs();
    // Terraform tells a create that comes first nothing of the tainted object.
    if jobs.is_empty() {
        tf.apply_fails("terraform untaint");
        tf.run(&["untaint", "nubes_redis.early"]).ok();
    }
    tf.apply();
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs);
    assert_settled(tf);
}

#[track_caller]
fn assert_settled(tf: &Terraform) {
    assert_eq!((tf.cloud.instances().len(), tf.addresses().len()), (2, 2));
    for name in NAMES {
        assert_eq!(tf.cloud.status(name), "running");
        assert_eq!(
            tf.resource(&format!("nubes_redis.{name}"))["id"],
            tf.cloud.uid(name)
        );
    }
    tf.assert_no_changes();
}

#[test]
fn after_a_timeout_the_next_apply_waits_for_the_same_job() {
    let tf = Terraform::with(Settings {
        job_length: Duration::from_secs(7),
        ..Settings::default()
    });
    write(&tf, "3s");
    let run = tf.apply_fails("Stopped waiting").omits("The job failed");
    run.says(&tf.cloud.jobs()[0].uid);
    write(&tf, "5m");
    assert_next_apply_finishes(&tf, &[]);
}

#[test]
fn after_an_interrupt_the_next_apply_keeps_the_instance() {
    let tf = with_endless_creates();
    signal_during_the_jobs(&tf, "INT").fails_with("cancelled");
    end_jobs(&tf);
    assert_next_apply_finishes(&tf, &[]);
}

#[test]
fn after_two_failed_jobs_the_next_apply_creates_on_the_same_record() {
    let tf = Terraform::new();
    write(&tf, "5m");
    tf.cloud
        .fail_job(JobFault::fail("Deploy", "no capacity").times(4));
    let run = tf.apply_fails("The job failed").omits("Stopped waiting");
    run.says(&tf.cloud.jobs()[0].uid);
    tf.apply_fails("no capacity");
    assert_next_apply_finishes(&tf, &["create early", "create plain"]);
}

#[test]
fn after_a_kill_nothing_is_doubled_and_the_error_says_how_to_adopt() {
    let tf = with_endless_creates();
    signal_during_the_jobs(&tf, "KILL");
    let advice = "adopt_existing_on_create = true";
    tf.apply_fails(advice).says(&tf.cloud.uid("plain"));

    end_jobs(&tf);
    let text = std::fs::read_to_string(tf.path().join("main.tf")).unwrap();
    tf.write(text.replace("resource_name", &format!("{advice}\nresource_name")))
        .apply();
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["create early", "create plain"]
    );
    assert_settled(&tf);
}

#[test]
fn a_destroy_of_unfinished_creates_cleans_up_or_says_what_is_left() {
    for clears in [false, true] {
        let tf = Terraform::new();
        if clears {
            tf.cloud
                .configure(|it| it.quirks = [Quirk::DeleteClearsRecord].into());
        }
        tf.cloud
            .fail_job(JobFault::fail("Deploy", "no capacity").instance("early"));
        tf.cloud
            .fail_job(JobFault::fail_after_effect("Report", "lost").instance("plain"));
        write(&tf, "5m");
        tf.apply_fails("no capacity");

        let run = tf.destroy();
        let left = Vec::from_iter(
            tf.cloud
                .instances()
                .into_iter()
                .filter(|it| !it.deleted)
                .map(|it| it.name),
        );
        if clears {
            run.omits("is left");
            assert_eq!(left, [""; 0]);
        } else {
            run.says("An empty instance is left")
                .says(&tf.cloud.uid("early"));
            assert_eq!(left, ["early"]);
        }
        assert_eq!(tf.addresses(), [""; 0]);
    }
}

#[test]
fn a_deposed_object_that_a_later_apply_destroys_leaves_its_successors_instance_alone() {
    let tf = Terraform::new();
    let flags = json!({"delete_on_destroy": true});
    let server = fixtures::of("postgres").block(&tf.cloud, "db", flags);
    let user = r#"resource "nubes_postgres_user" "it" {
        postgres_id = nubes_postgres.db.id
        username    = "alice"
        role        = "app_user"
    }"#;
    tf.write(server.replacen("{\n", "{\nlifecycle { create_before_destroy = true }\n", 1) + user);
    tf.cloud
        .fail_job(JobFault::fail("Deploy", "no capacity").operation("create"));
    tf.cloud
        .fail_job(JobFault::fail("Grant", "no such role").operation("create_user"));
    tf.apply_fails("no capacity");
    tf.apply_fails("no such role");
    assert_eq!(tf.addresses(), ["nubes_postgres.db"; 2]);

    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["create_user db"]);
    tf.assert_no_changes();
}

#[test]
fn a_failed_create_whose_result_cannot_be_read_keeps_the_instance_that_it_made() {
    let tf = Terraform::new();
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", flags));
    tf.cloud
        .fail_job(JobFault::fail_after_effect("Report", "lost"));
    let refusal = RequestFault::new(Effect::status(403)).method("GET");
    tf.cloud.inject(refusal.path("/instances/*").always());
    tf.apply_fails("lost");
    tf.cloud.clear_faults();

    tf.apply();
    assert_eq!(
        tf.resource("nubes_redis.cache")["id"],
        tf.cloud.uid("cache")
    );
    assert_eq!(tf.cloud.take_jobs(), ["create cache"]);
    tf.assert_no_changes();
}

#[test]
fn a_failed_create_of_a_user_whose_result_cannot_be_read_stays_in_the_state() {
    let tf = Terraform::new();
    let user = parts::of("postgres_user");
    tf.write(user.block(&tf.cloud, "it", json!({})));
    tf.cloud
        .fail_job(JobFault::fail_after_effect("Report", "lost"));
    // The job must last until the reads are refused.
    tf.cloud
        .configure(|it| it.job_length = Duration::from_secs(2));
    let mut apply = tf.spawn(&["apply", "-auto-approve"]);
    apply.wait_until("the job runs", || !tf.cloud.jobs().is_empty());
    let refusal = RequestFault::new(Effect::status(403)).method("GET");
    tf.cloud.inject(refusal.path("/instances/*").always());

    apply.wait().fails_with("lost");
    assert_eq!(tf.addresses(), [user.address()]);
    assert_eq!(user.live(&tf.cloud).len(), 1);
}

#[test]
fn a_third_try_under_create_before_destroy_is_not_taken_for_a_rename() {
    let tf = Terraform::new();
    let database = parts::of("postgres_database");
    parts::of("postgres_user").seed(&tf.cloud, json!({}));
    let write = |timeout: &str| {
        let flags = json!({"delete_on_destroy": true, "operation_timeout": timeout});
        let block = database.block(&tf.cloud, "it", flags);
        tf.write(with_lifecycle(&block, "create_before_destroy = true"))
    };
    tf.cloud.clear_logs();
    let refusal = RequestFault::new(Effect::status(403));
    tf.cloud.inject(refusal.path("/instanceOperationCfsParams"));
    write("5m").apply_fails("403");
    tf.cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
    write("2s").apply_fails("timed out");
    wait_until("the job ends", || {
        tf.cloud.jobs()[0].outcome != Outcome::Running
    });

    write("5m")
        .apply_fails("terraform untaint")
        .omits("`moved`");
    tf.run(&["untaint", &database.address()]).ok();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["create_database postgres"]);
    assert_eq!(tf.addresses(), [database.address()]);
    tf.assert_no_changes();
}
