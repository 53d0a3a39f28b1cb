//! How long a refresh and a wait hold out, in simulated time.

use std::time::Duration;

use futures_util::future::join_all;
use nubes_sandbox::{Effect, JobFault, Quirk, RequestFault};
use nubes_sdk::unstable::client::Api;
use nubes_sdk::{ErrorKind, InstanceUid};
use tokio::time::Instant;

use super::stack::{Signal, Stack};
use super::world::{Block, platform, simulate};

const HOUR: Duration = Duration::from_secs(3600);
const VAULT: &str = "/instances/*/vault/*";

/// Thirty resources, of which nine are users of one server.
async fn many_resources() -> Stack {
    let mut stack = Stack::on(&platform(&[]));
    let servers = (0..20).map(|n| Block::server(600).named(&format!("server{n}")));
    let users = (0..9).map(|n| Block::user(&format!("user{n}")));
    stack
        .apply(&Vec::from_iter(
            servers.chain([Block::server(600)]).chain(users),
        ))
        .await
        .unwrap();
    stack
}

#[test]
fn a_refresh_of_many_resources_sits_out_an_outage_only_once() {
    for effect in [
        Effect::Stall(HOUR),
        Effect::status(503),
        Effect::retry_after(429, 4),
    ] {
        simulate(async {
            let (mut stack, fault) = (
                many_resources().await,
                RequestFault::new(effect.clone()).always(),
            );
            let began = Instant::now();
            stack.cloud.inject(fault);
            assert_eq!(
                stack.refresh().await.unwrap_err().kind(),
                ErrorKind::Unavailable
            );
            assert!(
                began.elapsed().as_secs() <= 305,
                "{effect:?}: {:?}",
                began.elapsed()
            );
        });
    }
}

#[test]
fn a_silent_vault_is_given_up_on_and_the_secrets_stay() {
    simulate(async {
        let mut stack = Stack::on(&platform(&[]));
        stack
            .apply(&[Block::server(600), Block::user("alice")])
            .await
            .unwrap();
        stack.refresh().await.unwrap();
        let secrets = |stack: &Stack| {
            [
                stack.attribute("db", "vault_secrets"),
                stack.attribute("alice", "password"),
            ]
        };
        let (before, began) = (secrets(&stack), Instant::now());
        assert!(before[0]["users"].is_string() && before[1].is_string());
        stack.cloud.inject(RequestFault::new(Effect::Stall(HOUR)));
        stack
            .cloud
            .inject(RequestFault::new(Effect::Stall(HOUR)).path(VAULT).always());

        stack.refresh().await.unwrap();
        assert!(began.elapsed().as_secs() <= 365, "{:?}", began.elapsed());
        assert_eq!(secrets(&stack), before);
        assert!(stack.told().contains("A secret could not be read"));
    });
}

#[test]
fn a_silent_vault_holds_up_no_other_read() {
    simulate(async {
        let mut stack = Stack::on(&platform(&[]));
        stack.apply(&[Block::server(600)]).await.unwrap();
        let uid = InstanceUid::parse(&stack.cloud.uid("db")).unwrap();
        let stall = RequestFault::new(Effect::Stall(HOUR));
        stack.cloud.inject(stall.path(VAULT).always());
        tokio::select! {
            biased;
            _ = join_all((0..20).map(|_| stack.api.secret(uid, "users"))) => panic!("it waited"),
            read = stack.api.instance(uid) => assert_eq!(read.unwrap().name, "db"),
        }
    });
}

#[test]
fn a_change_of_a_running_instance_does_not_outwait_abandoned_drafts() {
    simulate(async {
        let mut stack = Stack::on(&platform(&[Quirk::DraftsBlock]));
        let server = |cpu| [Block::server(cpu).with("suspended", false)];
        stack.apply(&server(600)).await.unwrap();
        let uid = InstanceUid::parse(&stack.cloud.uid("db")).unwrap();
        let (api, changed) = (stack.api.clone(), server(700));
        let drafts = async {
            loop {
                api.draft(uid, "modify", None).await.ok();
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        };
        tokio::select! {
            biased;
            _ = drafts => {}
            outcome = stack.apply(&changed) => outcome.unwrap(),
        }
        assert_eq!(stack.cloud.take_jobs(), ["create db", "modify db"]);
    });
}

/// A stack whose create of `db` takes half an hour, and meets `effect` at its tenth poll.
fn slow_create(effect: Effect) -> Stack {
    let stack = Stack::on(&platform(&[]));
    stack.cloud.fail_job(JobFault::slow(HOUR / 2));
    stack
        .cloud
        .inject(RequestFault::new(effect).containing("dtFinish").nth(10));
    stack
}

#[test]
fn a_wait_outlasts_an_outage_until_its_deadline() {
    simulate(async {
        let mut stack = slow_create(Effect::Outage(HOUR * 3 / 4));
        stack.apply(&[Block::server(600)]).await.unwrap();
        assert_eq!(stack.cloud.take_jobs(), ["create db"]);

        let mut stack = slow_create(Effect::Outage(HOUR * 2));
        let error = stack.apply(&[Block::server(600)]).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Timeout);
        assert!(
            error.message().contains(&stack.cloud.jobs()[0].uid),
            "{error}"
        );
    });
}

#[test]
fn a_token_that_expires_during_a_wait_is_named_and_the_id_is_kept() {
    simulate(async {
        let mut stack = slow_create(Effect::ExpireToken);
        let error = stack.apply(&[Block::server(600)]).await.unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unauthorized && error.message().contains("expired"),
            "{error}"
        );
        assert_eq!(stack.attribute("db", "id"), stack.cloud.uid("db"));
    });
}

#[test]
fn nothing_is_sent_before_retry_after_has_passed() {
    simulate(async {
        let mut stack = slow_create(Effect::retry_after(429, 90));
        stack.apply(&[Block::server(600)]).await.unwrap();
        let requests = stack.cloud.requests();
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
            let mut stack = Stack::on(&platform(&[]));
            let fault = RequestFault::new(Effect::retry_after(503, 30));
            stack.cloud.inject(fault.method("POST").path(path));
            stack.apply(&[Block::server(600)]).await.unwrap();
            let requests = stack.cloud.requests();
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
            let mut stack = Stack::on(&platform(&[]));
            stack
                .cloud
                .inject(RequestFault::new(Effect::Stall(HOUR)).nth(nth).always());
            stack.signal(Signal::Interrupt, nth as usize);
            let began = Instant::now();
            let error = stack.apply(&[Block::server(600)]).await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Cancelled, "request {nth}: {error}");
            assert!(began.elapsed() < Duration::from_secs(2), "request {nth}");
        });
    }
}
