//! A delete looks last: what a colleague makes while it waits, scans or drafts is not erased.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use nubes_sandbox::{JobFault, Request, Sandbox};
use nubes_sdk::{Destroy, ErrorKind, Spec};
use nubes_tests::{Cloud, Run, Terraform, Value, binaries, fixtures, json, parts};

const DRAFT: &str = "/instanceOperations";

/// Has a colleague `act` once, as the first call that `is_the_moment` arrives.
fn interfere(
    cloud: &Cloud,
    is_the_moment: impl Fn(&Request) -> bool + Send + Sync + 'static,
    act: impl Fn(&Sandbox) + Send + Sync + 'static,
) {
    let has_acted = AtomicBool::new(false);
    cloud.watch(move |sandbox, request| {
        if is_the_moment(request) && !has_acted.swap(true, Relaxed) {
            act(sandbox);
        }
    });
}

fn is_draft(request: &Request) -> bool {
    request.method == "POST" && request.path == DRAFT
}

/// Starts a job that is still running when the next calls arrive.
fn start(sandbox: &Sandbox, instance: &str, operation: &str, params: Value) {
    sandbox.fail_job(JobFault::slow(Duration::from_millis(300)).operation(operation));
    sandbox.run(instance, operation, params).unwrap();
}

fn start_database(sandbox: &Sandbox) {
    let database = json!({"dbName": "payroll", "dbOwner": "owner"});
    start(sandbox, "db", "create_database", database);
}

fn nubes(tf: &Terraform, line: &str) -> Run {
    let mut command = tf.command_for(&binaries().join("nubes"));
    Run::of(command.args(line.split(' ')))
}

#[test]
fn a_database_that_is_started_once_the_delete_is_drafted_stops_it_in_every_frontend() {
    let deletes: [fn(&Terraform) -> Run; 5] = [
        |tf| tf.apply_with(&["-destroy"]),
        |tf| tf.apply_with(&["-replace=nubes_postgres.db"]),
        |tf| nubes(tf, "delete db --yes"),
        |tf| nubes(tf, "delete db --yes --with-contents"),
        |tf| nubes(tf, "run db delete --yes"),
    ];
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("postgres").block(cloud, "db", flags))
        .apply();
    let owner = json!({"username": "owner", "role": "ddl_user"});
    cloud.run("db", "create_user", owner).unwrap();

    for delete in deletes {
        cloud.clear_logs();
        let is_checked = |it: &Request| it.path.ends_with("/validate-cfs");
        interfere(cloud, is_checked, start_database);
        delete(&tf).fails_with("postgres_database \"payroll\"");
        assert_eq!(cloud.take_jobs(), ["create_database db"]);
        let database = json!({"dbName": "payroll"});
        cloud.run("db", "delete_database", database).unwrap();
    }
}

#[test]
fn a_delete_with_contents_takes_nothing_from_a_job_that_was_under_way_at_its_plan() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true, "delete_contents": true});
    tf.write(fixtures::of("clickhouse").block(cloud, "db", flags))
        .apply();
    let database = parts::of("clickhouse_database").inputs.clone();
    cloud.hold("db", "create_database", database).unwrap();
    tf.plan_with(&["-destroy"]).run.omits("events");
    cloud.release("db").unwrap();
    cloud.clear_logs();

    tf.apply_with(&["saved.tfplan"])
        .fails_with("now holds clickhouse_database \"events\"");
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_bucket_that_is_made_during_the_scan_or_the_draft_stops_the_delete_of_its_account() {
    // The colleague's instance may be new, or an empty one that the scan has already read.
    for (is_listed_before, is_during_scan) in [(false, true), (false, false), (true, false)] {
        let cloud = Cloud::default();
        let stranger = fixtures::of("s3bucket").seed(&cloud);
        let account = fixtures::of("s3").seed_as(&cloud, "files", json!({"displayName": "other"}));
        if is_listed_before {
            cloud.register("s3bucket", "late").unwrap();
        }
        let is_the_moment = move |request: &Request| match is_during_scan {
            true => request.path.ends_with(&stranger),
            false => is_draft(request),
        };
        interfere(&cloud, is_the_moment, move |sandbox| {
            if !is_listed_before {
                sandbox.register("s3bucket", "late").unwrap();
            }
            let bucket = json!({"s3UserUid": account, "bucketName": "late"});
            sandbox.fail_job(JobFault::slow(Duration::from_secs(60)).service("s3bucket"));
            sandbox.run("late", "create", bucket).unwrap();
        });

        let files = Spec::existing("s3", "files");
        let deleted = cloud.client().destroy(files, Destroy::Delete).await;
        let error = deleted.expect_err(&format!("{is_listed_before} {is_during_scan}"));
        assert_eq!(error.kind(), ErrorKind::Protected, "{error}");
        assert_eq!(cloud.take_jobs(), ["create late"]);
    }
}

#[test]
fn a_sweep_of_empty_instances_skips_one_whose_create_starts_before_or_after_its_plan() {
    for starts_first in [true, false] {
        let tf = Terraform::new();
        let cloud = &tf.cloud;
        let uid = cloud.register("s3", "files").unwrap();
        let create = |sandbox: &Sandbox| {
            start(sandbox, "files", "create", json!({"displayName": "files"}));
        };
        // The plan reads the instance once, and the delete reads it again.
        let is_planned = AtomicBool::new(starts_first);
        let is_the_moment =
            move |it: &Request| it.path.ends_with(&uid) && is_planned.swap(true, Relaxed);
        interfere(cloud, is_the_moment, create);

        let mut command = tf.command_for(&binaries().join("nubes"));
        let sweep = ["delete", "*", "--status", "not created", "--yes"];
        Run::of(command.args(sweep)).ok().says("skip");
        assert_eq!(cloud.take_jobs(), ["create files"]);
    }
}

#[test]
fn a_server_that_was_busy_during_the_scan_is_read_again() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let store = fixtures::of("s3").seed_as(cloud, "store", json!({}));
    fixtures::of("postgres").seed_as(cloud, "db", json!({}));
    let backups = json!({"backupConfiguration": {"s3Uid": store}});
    cloud.hold("db", "modify", backups).unwrap();
    interfere(cloud, is_draft, |it| it.release("db").unwrap());

    nubes(&tf, "delete store --yes").fails_with("keeps there");
    assert_eq!(cloud.take_jobs(), ["modify db"]);
}
