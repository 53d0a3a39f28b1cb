//! Records whose create has not succeeded: when one is reused, passed over, or not ours.

use std::time::Duration;

use nubes_sandbox::{Body, Effect, JobFault, Quirk, RequestFault};
use nubes_sdk::{Destroy, Destroyed, ErrorKind};
use nubes_tests::{Cloud, json, spec};
use tokio::time::sleep;

use super::simulation::{Program, platform, server, simulate, user};

const CHECK: &str = "/instanceOperations/*/validate-cfs";

fn names(cloud: &Cloud) -> Vec<String> {
    let alive = cloud.instances().into_iter().filter(|it| !it.deleted);
    alive
        .map(|it| format!("{} {}", it.name, it.status))
        .collect()
}

fn refusal(status: u16, text: &str, path: &str) -> RequestFault {
    RequestFault::new(Effect::reply(status, Body::Text(json!(text).to_string()))).path(path)
}

async fn after_a_failed_create(quirks: &[Quirk]) -> Program {
    let it = Program::new(quirks);
    it.cloud.fail_job(JobFault::fail("Deploy", "no capacity"));
    it.client.create(server(600)).await.unwrap_err();
    it
}

#[test]
fn a_name_is_used_again_whether_or_not_the_deleted_keep_it() {
    for (quirks, last) in [
        (&[][..], "db running"),
        (&[Quirk::DeletedKeepNames], "db-r3 running"),
    ] {
        simulate(async {
            let it = Program::new(quirks);
            let client = &it.client;
            for _ in 0..3 {
                client.destroy(server(600), Destroy::Default).await.unwrap();
                client.create(server(600)).await.unwrap();
                client.create(user("alice")).await.unwrap();
            }
            assert_eq!(names(&it.cloud), [last]);
            let read = client.get_dynamic("postgres", "db").await.unwrap();
            assert_eq!(read.attribute("resource_name").as_str(), Some("db"));
            for spec in [server(600), user("alice")] {
                assert!(client.plan(spec).await.unwrap().is_empty());
            }
        });
    }
}

#[test]
fn a_record_that_is_refused_at_any_step_gets_a_successor() {
    for status in [400, 409, 422] {
        // The check is asked again once the optional parameters are posted.
        for (path, times) in [
            ("/instanceOperations", 1),
            (CHECK, 2),
            ("/instanceOperations/*/run", 1),
        ] {
            simulate(async {
                let it = after_a_failed_create(&[]).await;
                it.cloud
                    .inject(refusal(status, "It has been tried", path).times(times));
                it.client.create(server(700)).await.unwrap();
                assert_eq!(
                    names(&it.cloud),
                    ["db not created", "db-r2 running"],
                    "{status} at {path}"
                );
                assert!(it.shown().contains("An empty instance is left"));
            });
        }
    }
}

#[test]
fn a_refused_value_names_its_attribute_and_leaves_no_further_record() {
    for (status, path) in [
        (400, "/instanceOperationCfsParams"),
        (422, "/instanceOperationCfsParams"),
        (422, CHECK),
        (500, CHECK),
    ] {
        simulate(async {
            let it = after_a_failed_create(&[]).await;
            it.cloud
                .inject(refusal(status, "cpu is over the quota", path).always());
            for _ in 0..2 {
                let error = it.client.create(server(700)).await.unwrap_err();
                assert_eq!(
                    error.attribute().to_string(),
                    "cluster_configuration.cpu",
                    "{error}"
                );
            }
            assert_eq!(names(&it.cloud), ["db not created"]);
        });
    }
}

#[test]
fn a_refused_check_costs_no_successor_where_no_create_has_run() {
    simulate(async {
        let it = Program::new(&[]);
        it.cloud
            .inject(refusal(422, "Over the quota", CHECK).always());
        for _ in 0..2 {
            let error = it.client.create(server(700)).await.unwrap_err();
            assert!(error.message().contains("Over the quota"), "{error}");
        }
        assert_eq!(names(&it.cloud), ["db not created"]);
    });
}

#[test]
fn a_refusal_of_every_record_makes_one_successor_at_most() {
    for path in [CHECK, "/instanceOperations/*/run"] {
        simulate(async {
            let it = after_a_failed_create(&[]).await;
            it.cloud
                .inject(refusal(422, "The account is blocked", path).always());
            for _ in 0..3 {
                it.client.create(server(600)).await.unwrap_err();
            }
            assert_eq!(names(&it.cloud), ["db not created", "db-r2 not created"]);
        });
    }
}

#[test]
fn of_two_processes_that_create_one_name_only_one_owns_it() {
    let latency = Duration::from_millis(10);
    for (job_length, lost) in [(0, false), (0, true), (30, false), (30, true)] {
        for head_start in 0..30 {
            simulate(async {
                let cloud = platform(if lost { &[Quirk::LostCreateReply] } else { &[] });
                cloud.configure(|it| {
                    (it.latency, it.job_length) = (latency, Duration::from_secs(job_length))
                });
                let [one, other] = [(); 2].map(|()| Program::on(&cloud).client);
                let late = async {
                    sleep(latency * head_start).await;
                    other.create(server(600)).await
                };
                let error = match tokio::join!(one.create(server(600)), late) {
                    (Ok(_), Err(error)) | (Err(error), Ok(_)) => error,
                    both => panic!("{both:?}"),
                };
                assert_eq!(error.kind(), ErrorKind::NameTaken, "{error}");
                assert_eq!(cloud.take_jobs(), ["create db"]);
                assert_eq!(names(&cloud), ["db running"]);
            });
        }
    }
}

#[test]
fn a_check_that_keeps_answering_500_costs_no_record() {
    simulate(async {
        let it = after_a_failed_create(&[]).await;
        it.cloud.inject(refusal(500, "Try later", CHECK).always());
        let error = it.client.create(server(600)).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unavailable, "{error}");
        assert_eq!(names(&it.cloud), ["db not created"]);
    });
}

#[test]
fn a_500_from_the_check_adds_values_only_if_it_names_one() {
    let sent = |text: &str, times| {
        simulate(async {
            let it = Program::new(&[]);
            it.cloud.inject(refusal(500, text, CHECK).times(times));
            let config = json!({"resource_name": "d", "arr": ["test"], "resource_realm": "dummy"});
            it.client.create(spec("dummy", &config)).await.unwrap();
            let calls = it.cloud.calls().into_iter();
            calls
                .filter(|call| call.to_string().contains("CfsParams"))
                .count()
        })
    };
    let usual = sent("Try later", 1);
    assert_eq!([3, 9].map(|times| sent("Try later", times)), [usual; 2]);
    assert!(sent("jsonExample is missing", 18) > usual);
}

/// Runs `call` until it has submitted a job, and drops it then.
async fn drop_once_submitted(cloud: &Cloud, call: impl Future) {
    let submitted = async {
        while cloud.jobs().is_empty() {
            sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        _ = call => panic!("the call ended before its job did"),
        () = submitted => {}
    }
}

#[test]
fn a_destroy_waits_for_a_create_that_is_still_queued() {
    // A job is pending for the first tenth of its time.
    for (fault, expected) in [
        (
            JobFault::slow(Duration::from_secs(900)),
            Ok(Destroyed::Deleted),
        ),
        (JobFault::hang(), Err(ErrorKind::Timeout)),
    ] {
        simulate(async {
            let it = Program::new(&[]);
            it.cloud.fail_job(fault);
            drop_once_submitted(&it.cloud, it.client.create(server(600))).await;

            let outcome = it.client.destroy(server(600), Destroy::Default).await;
            assert_eq!(outcome.map_err(|error| error.kind()), expected);
            assert_eq!(names(&it.cloud).is_empty(), expected.is_ok());
        });
    }
}

#[test]
fn a_destroy_suspends_again_after_a_resume_that_was_still_queued() {
    simulate(async {
        let it = Program::new(&[]);
        let server = server(600).set("delete_on_destroy", false);
        it.client.create(&server).await.unwrap();
        it.client.suspend(&server).await.unwrap();
        it.cloud.clear_logs();
        it.cloud.fail_job(JobFault::slow(Duration::from_secs(900)));
        drop_once_submitted(&it.cloud, it.client.resume(&server)).await;

        it.client.destroy(&server, Destroy::Default).await.unwrap();
        assert_eq!(it.cloud.take_jobs(), ["resume db", "suspend db"]);
    });
}
