//! Many calls at once, slow answers and outages, on a paused clock.

use std::io;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures_util::future::{join_all, try_join_all};
use tokio::time::{Instant, sleep};

use super::*;
use crate::client::Carrier;
use crate::operation::{Runner, WaitOptions};

const HOUR: u64 = 3600;

/// Answers after `latency`, and with `refusal` while more than `bears` requests are under way.
#[derive(Default)]
struct Gateway {
    latency: Duration,
    bears: Option<usize>,
    refusal: u16,
    under_way: usize,
    peak: usize,
    refused: usize,
}

#[async_trait]
impl Carrier for Mutex<Gateway> {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        let (latency, status) = {
            let mut it = self.lock().unwrap();
            it.under_way += 1;
            it.peak = it.peak.max(it.under_way);
            let refuses = it.bears.is_some_and(|most| it.under_way > most);
            it.refused += usize::from(refuses);
            (it.latency, if refuses { it.refusal } else { 200 })
        };
        sleep(latency).await;
        self.lock().unwrap().under_way -= 1;
        let uid = request.uri().path().rsplit('/').next();
        let body = json!({"instance": {"instanceUid": uid, "serviceId": 1, "isCreated": true}});
        let answer = http::Response::builder().status(status);
        Ok(answer.body(body.to_string().into()).unwrap())
    }
}

fn slow(seconds: u64, change: impl Fn(&mut Settings)) -> (Arc<Mutex<Gateway>>, HttpApi) {
    let gateway = Arc::new(Mutex::new(Gateway {
        latency: Duration::from_secs(seconds),
        ..Gateway::default()
    }));
    let mut settings = settings("http://127.0.0.1");
    change(&mut settings);
    let api = HttpApi::through(gateway.clone(), &settings).unwrap();
    (gateway, api)
}

/// One caller that makes `calls` at once. It counts those that succeed.
async fn caller(api: HttpApi, calls: usize) -> usize {
    let _caller = api.caller();
    let outcomes = join_all((0..calls).map(|_| api.instance(uid()))).await;
    outcomes.iter().flatten().count()
}

/// Has each of `callers` make `calls` at once, and counts those that succeed.
async fn read(api: &HttpApi, callers: usize, calls: usize) -> usize {
    let all = (0..callers).map(|_| caller(api.clone(), calls));
    join_all(all).await.into_iter().sum()
}

#[tokio::test(start_paused = true)]
async fn the_width_is_ten_or_the_callers_own_up_to_the_setting() {
    for (callers, max_requests, peak) in [
        (1, None, 10),
        (10, None, 10),
        (50, None, 50),
        (100, None, 64),
        (100, Some(100), 100),
        (1, Some(20), 20),
        (10, Some(1), 1),
    ] {
        // The queue takes far longer than any one call may.
        let (gateway, api) = slow(40, |it| it.max_requests = max_requests);
        assert_eq!(read(&api, callers, 20).await, callers * 20);
        assert_eq!(gateway.lock().unwrap().peak, peak, "{callers} joined");

        gateway.lock().unwrap().peak = 0;
        let tasks = (0..callers).map(|_| tokio::spawn(caller(api.clone(), 20)));
        try_join_all(tasks).await.unwrap();
        assert_eq!(gateway.lock().unwrap().peak, peak, "{callers} spawned");
        assert_eq!(api.width(), max_requests.unwrap_or(10));
    }
}

#[tokio::test(start_paused = true)]
async fn a_gateway_that_pushes_back_gets_fewer_requests_until_it_stops() {
    for refusal in [429, 503] {
        let (gateway, api) = slow(1, |_| {});
        *gateway.lock().unwrap() = Gateway {
            latency: Duration::from_secs(1),
            bears: Some(12),
            refusal,
            ..Gateway::default()
        };
        assert_eq!(read(&api, 50, 20).await, 1000);
        let refused = gateway.lock().unwrap().refused;
        assert!(refused < 100, "{refused}");

        gateway.lock().unwrap().bears = None;
        read(&api, 50, 30).await;
        gateway.lock().unwrap().peak = 0;
        read(&api, 50, 1).await;
        assert_eq!(gateway.lock().unwrap().peak, 50);
    }
}

#[tokio::test(start_paused = true)]
async fn a_slow_answer_is_waited_for_as_long_as_the_setting_says() {
    for (latency, timeout, succeeds) in [
        (13, None, true),
        (110, None, true),
        (290, None, false),
        (290, Some(300), true),
        (13, Some(2), false),
    ] {
        let timeout = timeout.map(Duration::from_secs);
        let (_, api) = slow(latency, |it| it.request_timeout = timeout);
        for outcome in [api.validate(draft()).await, api.run(draft()).await] {
            assert_eq!(outcome.is_ok(), succeeds, "{latency} s");
            assert!(
                outcome
                    .err()
                    .is_none_or(|it| it.message().contains("request_timeout"))
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_token_that_has_worked_outlasts_refusals_as_long_as_in_the_go_provider() {
    for refusal in [401, 502, 503] {
        let (gateway, api) = slow(0, |_| {});
        api.instance(uid()).await.unwrap();
        gateway.lock().unwrap().refusal = refusal;
        gateway.lock().unwrap().bears = Some(0);
        let recover = async {
            sleep(Duration::from_secs(14)).await;
            gateway.lock().unwrap().bears = None;
        };
        tokio::join!(api.instance(uid()), recover).0.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn an_outage_is_sat_out_once_and_a_slow_recovery_is_noticed() {
    let ((gateway, api), start) = (slow(HOUR, |_| {}), Instant::now());
    assert_eq!(read(&api, 1, 50).await + read(&api, 1, 50).await, 0);
    assert!(start.elapsed().as_secs() <= 310, "{:?}", start.elapsed());

    gateway.lock().unwrap().latency = Duration::from_secs(4);
    while api.instance(uid()).await.is_err() {
        assert!(start.elapsed().as_secs() <= 610);
    }
}

#[tokio::test(start_paused = true)]
async fn the_queue_for_requests_counts_against_no_operations_timeout() {
    let (_, api) = slow(4, |it| it.max_requests = Some(2));
    let runner = Runner::new(Arc::new(api));
    let options = WaitOptions {
        timeout: Duration::from_secs(10),
        ..WaitOptions::default()
    };
    let uids = (0..40).map(|n| InstanceUid::parse(&format!("{n:08}{}", &INSTANCE[8..])));
    let locks = uids.map(|uid| runner.lock(uid.unwrap(), &options));
    assert_eq!(try_join_all(locks).await.unwrap().len(), 40);
}
