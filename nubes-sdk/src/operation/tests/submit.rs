//! Exactly one job, built from current state.

use tokio::time::Instant;

use super::script::*;

#[tokio::test(start_paused = true)]
async fn a_run_that_answered_500_but_was_queued_is_followed() {
    let script = Script::ready()
        .run(1, http(500))
        .phase(1, Phase::Queued)
        .succeeds(1);
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(1)));
}

#[tokio::test(start_paused = true)]
async fn after_the_two_known_500s_run_is_never_sent_again() {
    for key in ["EXECUTABLE", "RESPONSEHEADER"] {
        let reason = crate::client::classify(&format!("key [{key}] doesn't exist"));
        let thrown = http(500).map_err(|error| error.with_reason(reason));
        let script = Script::ready().run(1, thrown);
        let script = (0..30).fold(script, |script, _| script.phase(1, Phase::Draft));
        let ran = script.succeeds(1).play(&modify()).await;
        assert_eq!(ran.unwrap(), Some(op(1)));
    }
}

#[tokio::test(start_paused = true)]
async fn looking_at_a_doubtful_run_outlasts_an_outage() {
    let script = (0..20).fold(Script::ready().run(1, http(504)), |script, _| {
        script.poll(1, http(502))
    });
    script
        .phase(1, Phase::Running)
        .succeeds(1)
        .play(&modify())
        .await
        .unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_run_that_lands_late_is_not_sent_again() {
    let script = Script::ready()
        .run(1, http(504))
        .phase(1, Phase::Draft)
        .phase(1, Phase::Running);
    script.succeeds(1).play(&modify()).await.unwrap();
}

fn never_arrived(status: u16) -> Script {
    Script::ready()
        .run(1, http(status))
        .phase(1, Phase::Draft)
        .phase(1, Phase::Draft)
}

#[tokio::test(start_paused = true)]
async fn a_run_that_never_arrived_is_sent_again_for_the_same_draft() {
    for status in [424, 504] {
        let ran = never_arrived(status).runs(1, idle()).play(&modify()).await;
        assert_eq!(ran.unwrap(), Some(op(1)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_second_run_that_collides_with_the_first_follows_it() {
    for status in [400, 422] {
        let script = never_arrived(504)
            .read(Ok(idle()))
            .run(1, http(status))
            .phase(1, Phase::Running);
        assert_eq!(
            script.succeeds(1).play(&modify()).await.unwrap(),
            Some(op(1))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_job_that_was_waited_for_and_proves_to_be_ours_is_not_run_again() {
    let script = never_arrived(504)
        .read(Ok(busy()))
        .read(Ok(busy()))
        .read(Ok(idle()));
    let script = script.phase(1, Phase::Succeeded).succeeds(1);
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(1)));
}

#[tokio::test(start_paused = true)]
async fn a_424_that_used_up_the_draft_is_retried_with_a_new_one() {
    let script = Script::ready().run(1, http(424)).phase(1, Phase::Refused);
    let script = script.read(Ok(idle())).filled(2, "20").runs(2, idle());
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn a_refused_run_is_not_repeated() {
    let error = Script::ready()
        .run(1, http(400))
        .play(&modify())
        .await
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
    assert!(!error.message().contains("may still finish"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn after_a_422_the_payload_is_rebuilt_from_what_the_other_job_left() {
    let script = Script::ready().run(1, http(422)).phase(1, Phase::Draft);
    let script = script
        .read(Ok(busy()))
        .read(Ok(busy()))
        .read(Ok(sized(2, 50)));
    let script = script.filled(2, "50").runs(2, sized(2, 50));
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn nothing_runs_if_the_other_job_did_our_work() {
    let script = Script::ready()
        .run(1, http(422))
        .phase(1, Phase::Draft)
        .read(Ok(sized(4, 20)));
    assert_eq!(script.play(&modify()).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn a_job_that_came_and_went_while_we_drafted_is_not_undone() {
    let script = Script::lock().filled(1, "20").read(Ok(sized(2, 50)));
    let script = script
        .read(Ok(sized(2, 50)))
        .filled(2, "50")
        .runs(2, sized(2, 50));
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn a_pending_flag_that_drafts_raise_holds_nothing_up_for_good() {
    let mut script = Script::default()
        .filled(1, "20")
        .run(1, Ok(()))
        .phase(1, Phase::Succeeded);
    script.api.expect_instance().returning(|_| Ok(pending()));
    let start = Instant::now();
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(1)));
    assert!((secs(60)..secs(65)).contains(&start.elapsed()));
}

#[tokio::test(start_paused = true)]
async fn a_second_request_under_a_lock_waits_for_the_job_that_the_first_started() {
    let script = Script::lock()
        .draft_of("resume", None, Ok(op(1)))
        .run(1, Ok(()));
    let runner = script
        .read(Ok(busy()))
        .read(Ok(sized(2, 50)))
        .filled(2, "50")
        .runs(2, sized(2, 50))
        .runner();
    let mut lock = runner.lock(uid(), &WaitOptions::default()).await.unwrap();
    lock.start(&bare("resume")).await.unwrap();
    assert_eq!(lock.run(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_call_says_whether_its_job_may_have_started() {
    let drafted = || Script::lock().draft_of("suspend", None, Ok(op(1)));
    for (script, at, text) in [
        (drafted(), 15, "cancelled; the job was not started"),
        (
            drafted().run(1, Ok(())),
            25,
            "cancelled; the job may have started and may still finish",
        ),
    ] {
        let (start, runner) = (Instant::now(), script.slow_runner(secs(10)));
        let mut lock = runner
            .lock(uid(), &cancelled_after(secs(at)))
            .await
            .unwrap();
        let error = lock.run(&bare("suspend")).await.unwrap_err();
        assert_eq!(
            (error.kind(), start.elapsed()),
            (ErrorKind::Cancelled, secs(at))
        );
        assert!(error.message().ends_with(text), "{error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_job_that_was_queued_for_minutes_is_not_repeated() {
    let mut script = Script::default().draft_of("suspend", None, Ok(op(1)));
    let end = Instant::now() + std::time::Duration::from_millis(60_500);
    script.api.expect_instance().returning(move |_| {
        Ok(if Instant::now() < end {
            pending()
        } else {
            sized(4, 20)
        })
    });
    assert_eq!(script.play(&bare("suspend")).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn nothing_runs_if_the_last_look_at_the_instance_fails() {
    let script = Script::lock().filled(1, "20").read(http(503));
    assert_eq!(
        script.play(&modify()).await.unwrap_err().kind(),
        ErrorKind::Unavailable
    );
}
