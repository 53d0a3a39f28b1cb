//! How long a read and a wait hold out, in simulated time.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use nubes_sandbox::{Effect, JobFault, Quirk, RequestFault};
use nubes_sdk::{ErrorKind, InstanceUid};
use nubes_tests::json;
use tokio::time::Instant;

use super::simulation::{Program, server, simulate, user};

const HOUR: Duration = Duration::from_secs(3600);
const VAULT: &str = "/instances/*/vault/*";

/// A program that has made the server `db` and its user `alice`.
async fn with_a_server() -> Program {
    let it = Program::new(&[]);
    it.client.create(server(600)).await.unwrap();
    it.client.create(user("alice")).await.unwrap();
    it
}

#[test]
fn reads_of_many_resources_sit_out_an_outage_only_once() {
    for effect in [
        Effect::Stall(HOUR),
        Effect::status(503),
        Effect::retry_after(429, 4),
    ] {
        simulate(async {
            let it = with_a_server().await;
            let seed = |n| it.cloud.seed("postgres", &format!("db{n}"), json!({}));
            let ids = Vec::from_iter((0..30).map(|n| seed(n).unwrap()));
            it.cloud.inject(RequestFault::new(effect.clone()).always());
            let began = Instant::now();

            // Ten at a time, as in Terraform's refresh.
            let reads = stream::iter(&ids).map(|id| it.client.get_dynamic("postgres", id));
            for read in reads.buffered(10).collect::<Vec<_>>().await {
                assert_eq!(read.unwrap_err().kind(), ErrorKind::Unavailable);
            }
            let took = began.elapsed();
            assert!(took.as_secs() <= 305, "{effect:?}: {took:?}");
        });
    }
}

#[test]
fn a_silent_vault_is_given_up_on_with_a_warning() {
    simulate(async {
        let it = with_a_server().await;
        let stall = RequestFault::new(Effect::Stall(HOUR));
        it.cloud.inject(stall.clone());
        it.cloud.inject(stall.path(VAULT).always());
        let uid = it.cloud.uid("db");
        let alice = format!("{uid}/alice");
        let began = Instant::now();

        tokio::try_join!(
            it.client.get_dynamic("postgres", &uid),
            it.client.get_dynamic("postgres_user", &alice),
        )
        .unwrap();
        assert!(began.elapsed().as_secs() <= 365, "{:?}", began.elapsed());
        assert!(it.shown().contains("A secret could not be read"));
    });
}

#[test]
fn a_silent_vault_holds_up_no_other_read() {
    simulate(async {
        let it = Program::new(&[]);
        it.client.ensure(server(600)).await.unwrap();
        let uid = InstanceUid::parse(&it.cloud.uid("db")).unwrap();
        let stall = RequestFault::new(Effect::Stall(HOUR));
        it.cloud.inject(stall.path(VAULT).always());
        tokio::select! {
            biased;
            _ = join_all((0..20).map(|_| it.client.api().secret(uid, "users"))) => panic!("it waited"),
            read = it.client.api().instance(uid) => assert_eq!(read.unwrap().name, "db"),
        }
    });
}

#[test]
fn a_change_of_a_running_instance_does_not_outwait_abandoned_drafts() {
    simulate(async {
        let it = Program::new(&[Quirk::DraftsBlock]);
        let running = |cpu| server(cpu).set("suspended", false);
        it.client.create(running(600)).await.unwrap();
        let uid = InstanceUid::parse(&it.cloud.uid("db")).unwrap();
        let drafts = async {
            loop {
                it.client.api().draft(uid, "modify", None).await.ok();
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        };
        tokio::select! {
            biased;
            _ = drafts => {}
            outcome = it.client.update(running(700)) => drop(outcome.unwrap()),
        }
        assert_eq!(it.cloud.take_jobs(), ["create db", "modify db"]);
    });
}

/// A program whose create of `db` takes half an hour, and meets `effect` at its tenth poll.
fn slow_create(effect: Effect) -> Program {
    let it = Program::new(&[]);
    it.cloud.fail_job(JobFault::slow(HOUR / 2));
    it.cloud
        .inject(RequestFault::new(effect).containing("dtFinish").nth(10));
    it
}

#[test]
fn a_wait_outlasts_an_outage_until_its_deadline() {
    simulate(async {
        let it = slow_create(Effect::Outage(HOUR * 3 / 4));
        it.client.ensure(server(600)).await.unwrap();
        assert_eq!(it.cloud.take_jobs(), ["create db"]);

        let it = slow_create(Effect::Outage(HOUR * 2));
        let error = it.client.ensure(server(600)).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Timeout);
        assert!(error.message().contains(&it.cloud.jobs()[0].uid), "{error}");
    });
}

#[test]
fn a_token_that_expires_during_a_wait_is_named_and_so_is_the_instance() {
    simulate(async {
        let it = slow_create(Effect::ExpireToken);
        let error = it.client.ensure(server(600)).await.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unauthorized && error.message().contains("expired"),
            "{error}"
        );
        assert_eq!(error.instance(), InstanceUid::parse(&it.cloud.uid("db")));
    });
}

#[test]
fn nothing_is_sent_before_retry_after_has_passed() {
    simulate(async {
        let it = slow_create(Effect::retry_after(429, 90));
        it.client.ensure(server(600)).await.unwrap();
        let requests = it.cloud.requests();
        let refused = requests.iter().position(|it| it.status == 429).unwrap();
        assert!(requests[refused + 1].at - requests[refused].at >= Duration::from_secs(90));
    });
}

#[test]
fn a_write_that_gets_503_is_not_sent_again_before_its_retry_after() {
    for path in [
        "/instances",
        "/instanceOperations",
        "/instanceOperationCfsParams",
        "/instanceOperations/*/run",
    ] {
        simulate(async {
            let it = Program::new(&[]);
            let fault = RequestFault::new(Effect::retry_after(503, 30));
            it.cloud.inject(fault.method("POST").path(path));
            it.client.ensure(server(600)).await.unwrap();
            let requests = it.cloud.requests();
            let refused = requests.iter().position(|it| it.status == 503).unwrap();
            let pause = requests[refused + 1].at - requests[refused].at;
            assert!(pause >= Duration::from_secs(30), "{path}: {pause:?}");
        });
    }
}

#[test]
fn an_interrupt_at_any_request_returns_within_two_seconds() {
    for nth in 1..=10 {
        simulate(async {
            let it = Program::new(&[]);
            it.cloud
                .inject(RequestFault::new(Effect::Stall(HOUR)).nth(nth).always());
            let client = it.interrupted_at(nth as usize);
            let began = Instant::now();
            let error = client.create(server(600)).await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Cancelled, "request {nth}: {error}");
            assert!(began.elapsed() < Duration::from_secs(2), "request {nth}");
        });
    }
}
