//! A sub-resource's job in a suspended instance wakes it, and puts it back.

use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, fixtures, hcl, json};

fn configuration(tf: &Terraform, suspended: bool, users: &[&str]) -> String {
    let flags = json!({"suspended": suspended});
    let server = fixtures::of("postgres").block(&tf.cloud, "db", flags);
    let user = |name: &&str| {
        let user =
            json!({"postgres_id": "${nubes_postgres.db.id}", "username": name, "role": "app_user"});
        hcl::resource(&format!("nubes_postgres_user.{name}"), &user)
    };
    server + &String::from_iter(users.iter().map(user))
}

fn asleep(users: &[&str]) -> Terraform {
    let tf = Terraform::new();
    tf.write(configuration(&tf, false, users)).apply();
    tf.write(configuration(&tf, true, users)).apply();
    tf.cloud.clear_logs();
    tf
}

#[test]
fn jobs_that_queue_together_share_one_waking_which_the_plan_shows() {
    let tf = asleep(&["old"]);
    tf.cloud
        .fail_job(JobFault::slow(Duration::from_secs(1)).operation("resume"));
    tf.write(configuration(&tf, true, &["ann", "bob"]));
    tf.run(&["plan"])
        .ok()
        .says("db is suspended. It is resumed for");

    tf.apply();
    let mut jobs = tf.cloud.take_jobs();
    jobs[1..4].sort();
    let expected = [
        "resume db",
        "create_user db",
        "create_user db",
        "delete_user db",
        "suspend db",
    ];
    assert_eq!(jobs, expected);
    assert!(tf.resource("nubes_postgres_user.ann")["password"].is_string());
    tf.assert_no_changes();
}

#[test]
fn one_apply_resumes_a_server_and_removes_a_user() {
    let tf = asleep(&["ann"]);
    tf.write(configuration(&tf, false, &[])).apply();
    assert!(tf.cloud.take_jobs().contains(&"delete_user db".to_owned()));
    assert_eq!(tf.cloud.status("db"), "running");
    tf.assert_no_changes();
}

#[test]
fn one_apply_suspends_a_server_and_adds_a_user() {
    let tf = Terraform::new();
    tf.write(configuration(&tf, false, &[])).apply();
    tf.write(configuration(&tf, true, &["ann"])).apply();
    assert!(tf.cloud.credentials("db", "ann")["password"].is_string());
    assert_eq!(tf.cloud.status("db"), "suspended");
    tf.assert_no_changes();
}

#[test]
fn a_sleeping_environment_is_deleted_in_one_run() {
    let tf = asleep(&["ann"]);
    let deletes = "provider \"nubes\" { on_destroy = \"delete\" }\n";
    tf.write(configuration(&tf, true, &["ann"]) + deletes)
        .destroy();
    assert_eq!(tf.cloud.status("db"), "deleted");
}

#[test]
fn it_is_put_back_after_a_failed_job_and_a_failure_to_put_it_back_is_an_error() {
    let tf = asleep(&[]);
    let failure = || JobFault::fail("Deploy", "no capacity");
    tf.cloud.fail_job(failure().operation("create_user"));
    tf.write(configuration(&tf, true, &["ann"]))
        .apply_fails("no capacity");
    assert_eq!(tf.cloud.status("db"), "suspended");

    tf.cloud.fail_job(failure().operation("suspend"));
    tf.apply_fails("db was woken for a job, and may still be running");
    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["suspend db"]);
    tf.assert_no_changes();
}
