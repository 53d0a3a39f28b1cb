//! Records whose create has not succeeded: when one is reused, passed over, or not ours.

use std::time::Duration;

use nubes_sandbox::{Body, Effect, JobFault, Quirk, RequestFault};
use nubes_sdk::ErrorKind;
use nubes_tests::{Cloud, json};
use tokio::time::sleep;

use super::stack::{Signal, Stack};
use super::world::{Block, platform, simulate};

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

async fn after_a_failed_create(quirks: &[Quirk]) -> Stack {
    let mut stack = Stack::on(&platform(quirks));
    stack
        .cloud
        .fail_job(JobFault::fail("Deploy", "no capacity"));
    stack.apply(&[Block::server(600)]).await.unwrap_err();
    stack
}

#[test]
fn a_name_is_used_again_whether_or_not_the_deleted_keep_it() {
    for (quirks, last) in [
        (&[][..], "db running"),
        (&[Quirk::DeletedKeepNames], "db-r3 running"),
    ] {
        simulate(async {
            let (mut stack, blocks) = (
                Stack::on(&platform(quirks)),
                [Block::server(600), Block::user("alice")],
            );
            for _ in 0..3 {
                stack.apply(&[]).await.unwrap();
                stack.apply(&blocks).await.unwrap();
            }
            assert_eq!(names(&stack.cloud), [last]);
            assert_eq!(stack.attribute("db", "resource_name"), "db");
            assert_eq!(stack.changes(&blocks).await.unwrap(), [""; 0]);
        });
    }
}

#[test]
fn a_record_that_is_refused_at_any_step_gets_a_successor() {
    for status in [400, 409, 422] {
        // The check is asked twice for our draft, and once for the control.
        for (path, times) in [
            ("/instanceOperations", 1),
            (CHECK, 3),
            ("/instanceOperations/*/run", 1),
        ] {
            simulate(async {
                let mut stack = after_a_failed_create(&[]).await;
                stack
                    .cloud
                    .inject(refusal(status, "It has been tried", path).times(times));
                stack.apply(&[Block::server(700)]).await.unwrap();
                assert_eq!(
                    names(&stack.cloud),
                    ["db not created", "db-r2 running"],
                    "{status} at {path}"
                );
                assert!(stack.told().contains("An empty instance is left"));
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
            let mut stack = after_a_failed_create(&[]).await;
            stack
                .cloud
                .inject(refusal(status, "cpu is over the quota", path).always());
            for _ in 0..2 {
                let error = stack.apply(&[Block::server(700)]).await.unwrap_err();
                assert_eq!(
                    error.attribute().to_string(),
                    "cluster_configuration.cpu",
                    "{error}"
                );
            }
            assert_eq!(names(&stack.cloud), ["db not created"]);
        });
    }
}

#[test]
fn a_refusal_that_the_earlier_values_do_not_get_is_not_the_records() {
    simulate(async {
        let mut stack = after_a_failed_create(&[]).await;
        stack
            .cloud
            .inject(refusal(422, "Over the quota", CHECK).times(2));
        let error = stack.apply(&[Block::server(700)]).await.unwrap_err();
        assert!(error.message().contains("Over the quota"), "{error}");
        assert_eq!(names(&stack.cloud), ["db not created"]);
    });
}

#[test]
fn a_refusal_of_every_record_makes_one_successor_at_most() {
    for path in [CHECK, "/instanceOperations/*/run"] {
        simulate(async {
            let mut stack = after_a_failed_create(&[]).await;
            stack
                .cloud
                .inject(refusal(422, "The account is blocked", path).always());
            for _ in 0..3 {
                stack.apply(&[Block::server(600)]).await.unwrap_err();
            }
            assert_eq!(names(&stack.cloud), ["db not created", "db-r2 not created"]);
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
                let (mut one, mut other, blocks) =
                    (Stack::on(&cloud), Stack::on(&cloud), [Block::server(600)]);
                let late = async {
                    sleep(latency * head_start).await;
                    other.apply(&blocks).await
                };
                let (first, second) = tokio::join!(one.apply(&blocks), late);
                let (error, loser) = match (first, second) {
                    (Ok(()), Err(error)) => (error, other),
                    (Err(error), Ok(())) => (error, one),
                    both => panic!("{both:?}"),
                };
                assert_eq!(
                    (error.kind(), loser.labels()),
                    (ErrorKind::NameTaken, vec![]),
                    "{error}"
                );
                assert_eq!(cloud.take_jobs(), ["create db"]);
                assert_eq!(names(&cloud), ["db running"]);
            });
        }
    }
}

#[test]
fn a_check_that_keeps_answering_500_costs_no_record() {
    simulate(async {
        let (mut stack, blocks) = (after_a_failed_create(&[]).await, [Block::server(600)]);
        stack
            .cloud
            .inject(refusal(500, "Try later", CHECK).always());
        let error = stack.apply(&blocks).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unavailable, "{error}");
        assert_eq!(names(&stack.cloud), ["db not created"]);
    });
}

#[test]
fn a_500_from_the_check_adds_values_only_if_it_names_one() {
    let sent = |text: &str, times| {
        simulate(async {
            let mut stack = Stack::on(&platform(&[]));
            stack.cloud.inject(refusal(500, text, CHECK).times(times));
            let config = json!({"resource_name": "d", "arr": ["test"], "resource_realm": "dummy"});
            stack
                .apply(&[Block::new("dummy", "d", config)])
                .await
                .unwrap();
            let calls = stack.cloud.calls().into_iter();
            calls
                .filter(|call| call.to_string().contains("CfsParams"))
                .count()
        })
    };
    let usual = sent("Try later", 1);
    assert_eq!([3, 9].map(|times| sent("Try later", times)), [usual; 2]);
    assert!(sent("jsonExample is missing", 18) > usual);
}

#[test]
fn a_destroy_waits_for_a_create_that_is_still_queued() {
    // A job is pending for the first tenth of its time.
    for (fault, is_deleted) in [
        (JobFault::slow(Duration::from_secs(900)), true),
        (JobFault::hang(), false),
    ] {
        simulate(async {
            let mut stack = Stack::on(&platform(&[]));
            stack.cloud.fail_job(fault);
            stack.signal(Signal::Interrupt, 12);
            stack.apply(&[Block::server(600)]).await.unwrap_err();
            assert_eq!(stack.cloud.take_jobs(), ["create db"]);

            let outcome = stack.apply(&[]).await.map_err(|error| error.kind());
            if is_deleted {
                assert_eq!((outcome, names(&stack.cloud)), (Ok(()), vec![]));
            } else {
                assert_eq!(
                    (outcome, stack.labels()),
                    (Err(ErrorKind::Timeout), vec!["db"])
                );
            }
        });
    }
}

#[test]
fn a_destroy_suspends_again_after_a_resume_that_was_still_queued() {
    simulate(async {
        let mut stack = Stack::on(&platform(&[]));
        let server = Block::server(600).with("delete_on_destroy", false);
        stack
            .apply(&[server.clone().with("suspended", true)])
            .await
            .unwrap();
        stack.cloud.clear_logs();
        stack
            .cloud
            .fail_job(JobFault::slow(Duration::from_secs(900)));
        stack.signal(Signal::Interrupt, 12);
        stack
            .apply(&[server.with("suspended", false)])
            .await
            .unwrap_err();

        stack.apply(&[]).await.unwrap();
        assert_eq!(stack.cloud.take_jobs(), ["resume db", "suspend db"]);
    });
}
