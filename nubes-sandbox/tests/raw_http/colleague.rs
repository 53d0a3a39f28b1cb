//! A portal user who acts between a client's calls, and the trace that each job leaves.

use nubes_sandbox::{JobFault, Outcome, Sandbox, Thing, Trace};
use serde_json::{Value, json};

use crate::support::Api;

fn names(things: &[Thing]) -> Vec<String> {
    let name = |thing: &Thing| match &thing.sub_resource {
        Some((noun, name)) => format!("{} {noun} {name}", thing.instance),
        None => thing.instance.clone(),
    };
    things.iter().map(name).collect()
}

fn trace(api: &Api, instance: &str, operation: &str, params: Value) -> Trace {
    api.run(instance, operation, params).unwrap();
    api.jobs().pop().unwrap().trace
}

#[test]
fn a_delete_traces_all_that_went_with_it() {
    let api = Api::start();
    let files = api.seed("s3", "files", json!({})).unwrap();
    let backups = json!({"backupConfiguration": {"s3Uid": files}});
    api.seed("mariadb", "db", backups).unwrap();
    let user = json!({"subUserName": "ci", "subUserAccess": "read"});
    let made = trace(&api, "files", "create_sub_user", user).made;
    assert_eq!(names(&made), ["files sub_user ci"]);
    Sandbox::register(&api, "s3bucket", "logs").unwrap();
    let bucket = json!({"s3UserUid": files, "bucketName": "logs"});
    assert_eq!(names(&trace(&api, "logs", "create", bucket).made), ["logs"]);

    let gone = trace(&api, "files", "delete", json!({}));
    assert_eq!(names(&gone.erased), ["files", "files sub_user ci", "logs"]);
    assert_eq!(names(&gone.lost_data), ["db"]);
}

#[test]
fn a_job_traces_what_it_changed_whatever_it_reports() {
    let api = Api::start();
    api.seed("s3", "files", json!({})).unwrap();
    let change = json!({"maxBucketsPerUser": 7});
    api.fail_job(JobFault::fail("Apply", "no"));
    api.run("files", "modify", change.clone()).unwrap_err();
    api.fail_job(JobFault::fail_after_effect("Apply", "no"));
    api.run("files", "modify", change).unwrap_err();

    let jobs = api.jobs();
    assert_eq!(jobs[0].trace, Trace::default());
    let changed = json!({"maxBucketsPerUser": {"before": 100, "after": 7}});
    assert_eq!(json!(jobs[1].trace.changed), changed);
}

#[test]
fn a_record_is_made_and_erased_by_its_name() {
    let api = Api::start();
    api.seed("zones_v2", "zone", json!({})).unwrap();
    let record = json!({"recordName": "www", "recordInput": [{"record": "192.0.2.1"}]});
    let made = trace(&api, "zone", "create_record", record.clone()).made;
    assert_eq!(names(&made), ["zone record www"]);
    let changed = trace(&api, "zone", "modify_record", record);
    assert_eq!(changed, Trace::default());
    let gone = trace(&api, "zone", "delete_record", json!({"recordName": "www"}));
    assert_eq!(names(&gone.erased), ["zone record www"]);
}

#[test]
fn a_call_meets_the_job_that_its_watcher_holds() {
    let api = Api::start();
    let uid = api.seed("s3", "files", json!({})).unwrap();
    api.watch(|sandbox, _| {
        if sandbox.jobs().is_empty() {
            sandbox.hold("files", "suspend", json!({})).unwrap();
        }
    });
    let read = || api.call("GET", &format!("/instances/{uid}"), "").json();
    assert_eq!(read()["instance"]["operationIsPending"], true);

    api.release("files").unwrap();
    assert_eq!(read()["instance"]["explainedStatus"], "suspended");
    assert_eq!(api.jobs()[0].outcome, Outcome::Succeeded);
}
