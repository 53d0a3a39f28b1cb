//! Locks.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::script::*;
use crate::InstanceUid;

fn always(instance: Instance) -> Runner {
    let mut script = Script::default();
    script
        .api
        .expect_instance()
        .returning(move |_| Ok(instance.clone()));
    script.runner()
}

#[tokio::test(start_paused = true)]
async fn locks_come_one_at_a_time_in_the_order_asked() {
    let (runner, start) = (always(idle()), Instant::now());
    let order = Arc::new(Mutex::new(Vec::new()));
    let tasks = (0..4).map(|number| {
        let (runner, order) = (runner.clone(), order.clone());
        tokio::spawn(async move {
            sleep(Duration::from_millis(number)).await;
            let _lock = runner.lock(uid(), &WaitOptions::default()).await.unwrap();
            order
                .lock()
                .unwrap()
                .push((number, start.elapsed().as_secs()));
            sleep(secs(1)).await;
        })
    });
    futures_util::future::try_join_all(tasks).await.unwrap();
    assert_eq!(*order.lock().unwrap(), [(0, 0), (1, 1), (2, 2), (3, 3)]);
    assert!(runner.queues.is_empty());
}

#[tokio::test(start_paused = true)]
async fn time_in_a_queue_counts_only_while_it_stands_still() {
    let options = WaitOptions {
        timeout: secs(30),
        ..WaitOptions::default()
    };
    for (instance, locked, seconds) in [(idle(), 30, 150), (busy(), 0, 30)] {
        let (runner, start) = (always(instance), Instant::now());
        let work = (0..30).map(|_| async {
            let _lock = runner.lock(uid(), &options).await.ok()?;
            sleep(secs(5)).await;
            Some(())
        });
        let done = futures_util::future::join_all(work).await;
        let outcome = (done.into_iter().flatten().count(), start.elapsed());
        assert_eq!(outcome, (locked, secs(seconds)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_lock_holds_up_no_other_instance() {
    let (runner, options) = (always(idle()), WaitOptions::default());
    let _held = runner.lock(uid(), &options).await.unwrap();
    let other = InstanceUid::parse(&op(9).to_string()).unwrap();
    assert!(runner.lock(other, &options).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn callers_that_give_up_leave_nothing_behind() {
    let (runner, options) = (always(idle()), WaitOptions::default());
    let held = runner.lock(uid(), &options).await.unwrap();

    assert!(
        timeout(secs(1), runner.lock(uid(), &options))
            .await
            .is_err()
    );
    let cancelled = runner
        .lock(uid(), &cancelled_after(secs(1)))
        .await
        .unwrap_err();
    let late = runner.lock(uid(), &options).await.unwrap_err();
    assert_eq!(
        (cancelled.kind(), late.kind()),
        (ErrorKind::Cancelled, ErrorKind::Timeout)
    );

    drop(held);
    assert!(runner.queues.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_busy_instance_is_waited_for_through_an_outage() {
    let script = Script::default()
        .read(Ok(busy()))
        .read(http(502))
        .read(Ok(pending()));
    let (runner, (options, lines)) = (script.read(Ok(sized(8, 20))).runner(), recording());
    assert_eq!(
        runner.lock(uid(), &options).await.unwrap().instance(),
        &sized(8, 20)
    );
    assert_eq!(
        *lines.lock().unwrap(),
        ["db: waiting for another operation to end"]
    );
}

#[tokio::test(start_paused = true)]
async fn an_instance_that_stays_busy_times_out() {
    let (runner, start) = (always(busy()), Instant::now());
    let error = runner
        .lock(uid(), &WaitOptions::default())
        .await
        .unwrap_err();
    assert_eq!(
        (error.kind(), start.elapsed()),
        (ErrorKind::Timeout, secs(3600))
    );
    assert!(runner.queues.is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_unknown_instance_fails_at_once() {
    let runner = Script::default().read(http(404)).runner();
    let options = WaitOptions {
        timeout: Duration::MAX,
        ..WaitOptions::default()
    };
    let error = runner.lock(uid(), &options).await.unwrap_err();
    assert_eq!(
        (error.kind(), error.instance()),
        (ErrorKind::NotFound, Some(uid()))
    );
}
