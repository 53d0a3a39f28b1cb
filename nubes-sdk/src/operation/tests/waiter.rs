//! Following a job to its end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::Instant;

use super::script::*;
use crate::client::{LogLevel, Stage, StageMessage};

fn started() -> Script {
    Script::ready().run(1, Ok(()))
}

/// Gives the same reply to every further poll.
fn for_ever(mut script: Script, reply: Result<Operation>) -> Script {
    script
        .api
        .expect_operation()
        .returning(move |_| reply.clone());
    script
}

fn stage(name: &str, successful: Option<bool>, texts: &[&str]) -> Stage {
    let message = |text: &&str| StageMessage {
        name: "check".into(),
        text: (*text).into(),
    };
    Stage {
        name: name.into(),
        finished: successful.is_some(),
        successful,
        duration: Some(secs(2)),
        messages: texts.iter().map(message).collect(),
    }
}

fn staged(phase: Phase, stages: &[Stage]) -> Operation {
    Operation {
        stages: stages.to_vec(),
        ..job(phase)
    }
}

#[tokio::test(start_paused = true)]
async fn only_the_end_of_a_job_ends_the_wait() {
    let script = started()
        .poll(1, http(404))
        .phase(1, Phase::Draft)
        .phase(1, Phase::Queued);
    let script = script
        .poll(1, http(401))
        .phase(1, Phase::Running)
        .phase(1, Phase::Ended);
    let script = script
        .phase(1, Phase::Succeeded)
        .read(http(502))
        .read(Ok(idle()));
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(1)));
}

#[tokio::test(start_paused = true)]
async fn a_job_that_never_gives_a_verdict_has_failed() {
    let script = for_ever(started(), Ok(job(Phase::Ended))).read(Ok(idle()));
    assert_eq!(
        script.play(&modify()).await.unwrap_err().kind(),
        ErrorKind::JobFailed
    );
}

#[tokio::test(start_paused = true)]
async fn a_job_that_the_queue_refused_fails_at_once() {
    let refused = Operation {
        error_log: Some("no agent".into()),
        ..job(Phase::Refused)
    };
    let error = started()
        .poll(1, Ok(refused))
        .read(http(503))
        .play(&modify())
        .await
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::JobFailed);
    assert!(
        error
            .message()
            .ends_with("the job queue refused the job: no agent"),
        "{error}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_failed_job_names_its_stage_and_reason_and_leaves_the_instance_fresh() {
    let stages = [
        stage("Prepare", Some(true), &[]),
        stage("Firewall", Some(false), &[]),
    ];
    let failed = Operation {
        error_log: Some("user \"a\" > hunter22".into()),
        ..staged(Phase::Failed, &stages)
    };
    let runner = started()
        .poll(1, Ok(failed))
        .read(Ok(sized(3, 20)))
        .runner();
    let options = WaitOptions::default();
    options.secrets.add("hunter22");

    let mut lock = runner.lock(uid(), &options).await.unwrap();
    let error = lock.run(&modify()).await.unwrap_err();
    assert_eq!(
        (error.kind(), error.instance(), error.operation()),
        (ErrorKind::JobFailed, Some(uid()), Some(op(1)))
    );
    assert!(
        error
            .message()
            .ends_with("the job failed at stage \"Firewall\": user \"a\" > [redacted]"),
        "{error}"
    );
    assert_eq!(lock.instance(), &sized(3, 20));
}

#[tokio::test(start_paused = true)]
async fn a_delete_that_reports_failure_is_judged_by_the_instance() {
    for is_deleted in [true, false] {
        let after = || {
            Ok(Instance {
                is_deleted,
                ..idle()
            })
        };
        let script = Script::lock()
            .draft_of("delete", None, Ok(op(1)))
            .run(1, Ok(()));
        let script = script.phase(1, Phase::Failed).read(after()).read(after());
        assert_eq!(script.play(&bare("delete")).await.is_ok(), is_deleted);
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_stops_early_keeps_the_ids_and_says_that_the_job_may_finish() {
    let running = || Ok(job(Phase::Running));
    for (reply, cancel_at, kind, seconds, text) in [
        (
            running(),
            9000,
            ErrorKind::Timeout,
            3600,
            "timed out after 1h",
        ),
        (
            http(502),
            9000,
            ErrorKind::Timeout,
            3600,
            "the last read failed: HTTP 502",
        ),
        (http(400), 9000, ErrorKind::Rejected, 31, "HTTP 400"),
        (http(403), 9000, ErrorKind::Unauthorized, 31, "HTTP 403"),
        (http(404), 9000, ErrorKind::NotFound, 31, "HTTP 404"),
        (running(), 100, ErrorKind::Cancelled, 100, "cancelled"),
        (
            http(401),
            9000,
            ErrorKind::Unauthorized,
            12,
            "may have expired",
        ),
    ] {
        let (start, options) = (Instant::now(), cancelled_after(secs(cancel_at)));
        let error = for_ever(started(), reply)
            .play_with(&modify(), &options)
            .await
            .unwrap_err();
        assert_eq!((error.kind(), start.elapsed().as_secs()), (kind, seconds));
        assert_eq!(
            (error.instance(), error.operation()),
            (Some(uid()), Some(op(1)))
        );
        for part in [text, "the job may still finish", &op(1).to_string()] {
            assert!(error.message().contains(part), "{error}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn progress_is_reported_once_in_clean_lines_at_the_chosen_level() {
    let begun = format!("db: modify started (operation {})", op(1));
    let all = [
        begun.as_str(),
        "db: modify: Prepare started",
        "db: modify: Prepare: check: pw [redacted] [0m",
        "db: modify: Prepare: check: ok",
        "db: modify: Prepare finished after 2.0s",
        "db: modify: Apply finished after 2.0s",
        "db: modify finished",
    ];
    let info: Vec<_> = all
        .into_iter()
        .filter(|line| !line.contains("check"))
        .collect();
    for (log_level, expected) in [
        (LogLevel::Debug, &all[..]),
        (LogLevel::Info, &info),
        (LogLevel::None, &[]),
    ] {
        let echo = "pw\nhunter22\u{1b}[0m";
        let early = staged(Phase::Running, &[stage("Prepare", None, &[echo])]);
        let stages = [
            stage("Prepare", Some(true), &[echo, "ok"]),
            stage("Apply", Some(true), &[]),
        ];
        // New messages wait for a look at the instance's secrets.
        let look = |script: Script| match log_level {
            LogLevel::Debug => script.read(Ok(busy())),
            _ => script,
        };
        let script = look(started().poll(1, Ok(early.clone()))).poll(1, Ok(early));
        let script = look(script.poll(1, Ok(staged(Phase::Succeeded, &stages)))).read(Ok(idle()));
        let (options, lines) = recording();
        options.secrets.add("hunter22");
        script
            .play_with(
                &modify(),
                &WaitOptions {
                    log_level,
                    ..options
                },
            )
            .await
            .unwrap();
        assert_eq!(*lines.lock().unwrap(), expected);
    }
}

#[tokio::test(start_paused = true)]
async fn another_process_can_wait_with_the_id_alone() {
    let script = Script::default()
        .phase(1, Phase::Running)
        .read(Ok(busy()))
        .phase(1, Phase::Succeeded);
    let (runner, (options, lines)) = (script.runner(), recording());
    tokio::spawn(async move { runner.wait(op(1), &options).await })
        .await
        .unwrap()
        .unwrap();
    assert_eq!(*lines.lock().unwrap(), ["db: modify finished"]);
}

#[tokio::test(start_paused = true)]
async fn waiting_for_an_unknown_id_or_a_draft_is_an_error() {
    let options = WaitOptions::default();
    let unknown = Script::default().poll(1, http(404)).runner();
    assert_eq!(
        unknown.wait(op(1), &options).await.unwrap_err().kind(),
        ErrorKind::NotFound
    );
    let draft = for_ever(Script::default().read(Ok(idle())), Ok(job(Phase::Draft))).runner();
    assert_eq!(
        draft.wait(op(1), &options).await.unwrap_err().kind(),
        ErrorKind::Rejected
    );
}

/// The delay from the end of a job of `length` to our noticing, and the polls made.
async fn notice(length: Duration) -> (Duration, u64) {
    let (end, polls) = (Instant::now() + length, Arc::new(AtomicU64::new(0)));
    let count = polls.clone();
    let mut script = Script::lock()
        .draft_of("suspend", None, Ok(op(1)))
        .run(1, Ok(()))
        .read(Ok(idle()));
    script.api.expect_operation().returning(move |_| {
        count.fetch_add(1, Ordering::SeqCst);
        Ok(job(if Instant::now() < end {
            Phase::Running
        } else {
            Phase::Succeeded
        }))
    });
    script.play(&bare("suspend")).await.unwrap();
    (end.elapsed(), polls.load(Ordering::SeqCst))
}

#[tokio::test(start_paused = true)]
async fn the_end_of_a_job_is_noticed_within_a_mean_of_1250_ms() {
    for (from, to, step) in [
        (1_000, 10_000, 97),
        (10_000, 60_000, 331),
        (60_000, 600_000, 5_003),
    ] {
        let mut delays = Vec::new();
        for millis in (from..=to).step_by(step) {
            delays.push(notice(Duration::from_millis(millis)).await.0);
        }
        let mean = delays.iter().sum::<Duration>() / u32::try_from(delays.len()).unwrap();
        assert!(
            mean <= Duration::from_millis(1250),
            "{mean:?} for jobs of {from} to {to} ms"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_job_costs_at_most_two_and_a_half_times_the_polls_of_a_5_s_ticker() {
    // A length that ends on a tick is the ticker's best case.
    for ticks in 12..=120 {
        let polls = notice(secs(5 * ticks)).await.1;
        assert!(polls * 2 <= ticks * 5, "{polls} polls against {ticks}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_job_of_milliseconds_is_noticed_within_tens_of_them() {
    assert_eq!(notice(Duration::ZERO).await, (Duration::ZERO, 1));
    for millis in 1..=100 {
        assert!(notice(Duration::from_millis(millis)).await.0 <= Duration::from_millis(70));
    }
}
