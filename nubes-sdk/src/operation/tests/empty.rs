//! Making an empty instance.

use std::time::Duration;

use tokio::time::Instant;

use super::script::*;
use crate::InstanceUid;

async fn create(runner: Runner, options: &WaitOptions) -> Result<InstanceUid> {
    let lock = runner.create_record(SERVICE, "db", "ours", options).await?;
    Ok(lock.instance().uid)
}

async fn play(script: Script) -> Result<InstanceUid> {
    create(script.runner(), &WaitOptions::default()).await
}

fn taken() -> Result<InstanceUid> {
    Err(Error::new(ErrorKind::NameTaken, "not unique"))
}

fn ours() -> Instance {
    Instance {
        descr: "ours".to_owned(),
        ..not_created()
    }
}

fn lost() -> Script {
    Script::default().create(http(504))
}

#[tokio::test(start_paused = true)]
async fn a_create_reads_the_instance_only_at_its_end() {
    let script = Script::default()
        .create(Ok(uid()))
        .draft_of("create", None, Ok(op(1)));
    let script = script
        .form(1, Ok(live_form()))
        .set(1, CPU, "4", Ok(()))
        // An optional scalar gets a blank, which the platform may refuse.
        .set(1, DISK, "", http(400))
        .validate(1, Ok(()));
    let runner = script.run(1, Ok(())).succeeds(1).runner();
    let task = tokio::spawn(async move {
        let mut lock = runner
            .create_record(SERVICE, "db", "ours", &WaitOptions::default())
            .await
            .unwrap();
        assert!(runner.writes() > 0 && !lock.instance().is_created);
        lock.run(&bare("create")).await.unwrap();
        assert!(lock.instance().is_created);
    });
    task.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn an_instance_whose_reply_was_lost_is_found_by_its_exact_name() {
    let script = lost().list(&["db-2", "db"]).read(Ok(ours()));
    assert_eq!(play(script).await.unwrap(), uid());
}

#[tokio::test(start_paused = true)]
async fn a_request_that_never_arrived_is_sent_again() {
    assert_eq!(
        play(lost().list(&["db-2"]).create(Ok(uid())))
            .await
            .unwrap(),
        uid()
    );
}

#[tokio::test(start_paused = true)]
async fn a_name_that_our_own_late_request_took_is_ours() {
    let script = lost()
        .list(&[])
        .create(taken())
        .list(&["db"])
        .read(Ok(ours()));
    assert_eq!(play(script).await.unwrap(), uid());
}

#[tokio::test(start_paused = true)]
async fn a_taken_name_is_reported_without_a_search() {
    let error = play(Script::default().create(taken())).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NameTaken);
}

#[tokio::test(start_paused = true)]
async fn a_lost_reply_never_claims_an_instance_that_is_in_use_or_not_as_sent() {
    for other in [
        not_created(),
        Instance {
            is_created: true,
            ..ours()
        },
        Instance {
            busy: true,
            ..ours()
        },
    ] {
        let script = lost().list(&["db"]).read(Ok(other.clone()));
        let error = play(script.create(taken()).list(&["db"]).read(Ok(other)))
            .await
            .unwrap_err();
        assert_eq!(
            (error.kind(), error.instance()),
            (ErrorKind::NameTaken, None)
        );
        assert_eq!(error.message(), "instance \"db\": not unique");
    }
}

#[tokio::test(start_paused = true)]
async fn nothing_is_sent_again_if_the_search_fails() {
    let error = play(lost().list(&["db"]).read(http(503)))
        .await
        .unwrap_err();
    assert!(error.message().ends_with("may have been made"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_call_waits_one_second_for_the_id() {
    let slow = |millis| {
        Script::default()
            .create(Ok(uid()))
            .slow_runner(Duration::from_millis(millis))
    };
    assert_eq!(
        create(slow(1900), &cancelled_after(secs(1))).await.unwrap(),
        uid()
    );

    let start = Instant::now();
    let error = create(slow(9000), &cancelled_after(secs(1)))
        .await
        .unwrap_err();
    assert_eq!(
        (error.kind(), start.elapsed()),
        (ErrorKind::Cancelled, secs(2))
    );
    assert!(error.message().ends_with("may have been made"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_call_that_is_already_cancelled_sends_nothing() {
    let options = WaitOptions::default();
    options.cancel.cancel();
    let error = create(Script::default().runner(), &options)
        .await
        .unwrap_err();
    assert_eq!(error.message(), "instance \"db\": cancelled");
}
