//! How soon the end of a job is noticed, and for how many polls, on a simulated clock.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use nubes_sandbox::Sandbox;
use nubes_sdk::unstable::client::{self, Carrier, HttpApi, Instance};
use nubes_sdk::unstable::contract::{Catalog, OperationSpec};
use nubes_sdk::unstable::operation::{Posting, Request, Runner, WaitOptions};
use nubes_sdk::{InstanceUid, Result};
use nubes_tests::{Cloud, Settings, fixtures, json};
use tokio::time::sleep;

use crate::go::Model;
use crate::report::{Goal, Peer, Report, Unit};
use crate::waiting::{LATENCY, polls};

const JOBS: usize = 1000;
const SERVICE: &str = "s3";

/// A way to the sandbox that takes half of the latency in each direction.
struct Line(Cloud);

#[async_trait]
impl Carrier for Line {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        sleep(LATENCY / 2).await;
        let answer = self.0.answer(request).await.unwrap();
        sleep(LATENCY / 2).await;
        Ok(answer)
    }
}

struct Suspend;

impl Request for Suspend {
    fn operation(&self) -> &str {
        "suspend"
    }

    fn catalog_form(&self) -> &OperationSpec {
        fixtures::of(SERVICE).spec().operation("suspend").unwrap()
    }

    fn needed(&self, _: &Instance) -> Result<bool> {
        Ok(true)
    }

    fn postings(&self, _: &OperationSpec, _: &Instance) -> Result<Vec<Posting>> {
        Ok(Vec::new())
    }
}

/// One job's seconds from its end to its notice, and its polls.
#[derive(Clone, Copy)]
struct Wait {
    delay: f64,
    polls: f64,
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
pub async fn run(report: &mut Report) {
    report.columns("Jobs | Mean delay | Go model's | Most polls for one of the Go model's");
    let spreads = [
        ("1 s to 10 min", 1.0, 600.0),
        ("1 s to 10 s", 1.0, 10.0),
        ("10 s to 1 min", 10.0, 60.0),
        ("1 min to 10 min", 60.0, 600.0),
    ];
    for (nth, (name, shortest, longest)) in spreads.into_iter().enumerate() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut waits = Vec::new();
        for _ in 0..JOBS {
            let length = shortest + (longest - shortest) * random.f64();
            waits.push(both(Duration::from_secs_f64(length)).await);
        }
        let mean = |side: usize| waits.iter().map(|it| it[side].delay).sum::<f64>() / JOBS as f64;
        let ratio = |[ours, theirs]: &[Wait; 2]| ours.polls / theirs.polls;
        let worst = waits
            .iter()
            .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))
            .unwrap();
        let (ours, theirs) = (mean(0), mean(1));
        report.row(format!(
            "{name} | {ours:.2} s | {theirs:.2} s | {:.2}",
            ratio(worst)
        ));
        if nth == 0 {
            let workload = format!("Mean delay in noticing the end of a job of {name}");
            let goal = Goal::AtMost(1.25);
            report.target(
                &workload,
                [ours, theirs],
                Unit::Seconds,
                Peer::GoModel,
                goal,
            );
        } else if shortest >= 60.0 {
            let workload = format!("Polls of the worst job of {name}");
            let (polls, goal) = (worst.map(|it| it.polls), Goal::Within(2.5));
            report.target(&workload, polls, Unit::Calls, Peer::GoModel, goal);
        }
    }
}

/// Our wait and the model's, for jobs of one length.
async fn both(job_length: Duration) -> [Wait; 2] {
    let fixture = fixtures::of(SERVICE);
    let catalog = Catalog::from_iter([fixture.spec().clone()]);
    let settings = Settings {
        job_length,
        ..Settings::default()
    };
    let cloud = Cloud::from(Sandbox::in_process(catalog, settings).unwrap());
    let line = Arc::new(Line(cloud.clone()));
    let noticed = || {
        let (job, requests) = (cloud.jobs().remove(0), cloud.requests());
        let last = requests.iter().rfind(|it| it.path.ends_with(&job.uid));
        let delay = last.unwrap().at + LATENCY / 2 - job.ended.unwrap();
        let polls = polls(&requests) as f64;
        cloud.clear_logs();
        Wait {
            delay: delay.as_secs_f64(),
            polls,
        }
    };

    let settings = client::Settings {
        api_endpoint: Some(cloud.endpoint()),
        api_token: Some(cloud.token()),
        ..client::Settings::default()
    };
    let runner = Runner::new(Arc::new(HttpApi::through(line.clone(), &settings).unwrap()));
    let uid = InstanceUid::parse(&fixture.seed_as(&cloud, "ours", json!({}))).unwrap();
    let mut turn = runner.lock(uid, &WaitOptions::default()).await.unwrap();
    turn.run(&Suspend).await.unwrap();
    let ours = noticed();

    let model = Model::new(&cloud, line);
    let uid = fixture.seed_as(&cloud, "theirs", json!({}));
    model.run(&model.draft(&uid, "suspend").await).await;
    [ours, noticed()]
}
