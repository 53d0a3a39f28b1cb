//! The same calls through Rust and Python.

use std::time::Instant;

use futures_util::TryStreamExt;
use nubes_sdk::AsSpec;
use nubes_sdk::services::Dnsrecord;
use nubes_tests::{Cloud, Run, json, root};

use crate::report::{Report, count, median};

/// How many records each step but the list works on.
const RECORDS: usize = 100;
/// Each figure is the median of this many runs, each on a new sandbox.
const RUNS: usize = 15;
const STEPS: [&str; 4] = [
    "ensure_all, new",
    "ensure_all, no change",
    "find, one by one",
    "list",
];

pub fn run(report: &mut Report) {
    report.columns("Step | Instances | Rust | Python | Python / Rust");
    for instances in [10, 5000] {
        let both = |_| [rust, python].map(|language| language(&account(instances)));
        let runs = Vec::from_iter((0..RUNS).map(both));
        let millis = |step: usize, side: usize| {
            median(runs.iter().map(|run| run[side][step] * 1000.0).collect())
        };
        let steps =
            Vec::from_iter((0..STEPS.len()).map(|step| [0, 1].map(|side| millis(step, side))));
        let total = [0, 1].map(|side| steps.iter().map(|step| step[side]).sum());
        for (step, [rust, python]) in STEPS.into_iter().zip(steps).chain([("all four", total)]) {
            let (instances, ratio) = (count(instances), python / rust);
            report.row(format!(
                "{step} | {instances} | {rust:.1} ms | {python:.1} ms | {ratio:.2}"
            ));
        }
    }
    for module in ["nubes", "nubes.services"] {
        let script = format!(
            "import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
        );
        let run = |_| {
            Run::of(Cloud::default().python(root()).args(["-c", &script]))
                .ok()
                .json()
                .as_f64()
                .unwrap()
        };
        let best = (0..10).map(run).fold(f64::MAX, f64::min);
        report.row(format!("`import {module}` | | | {:.1} ms |", best * 1000.0));
    }
}

/// A zone, and records up to that many instances.
fn account(instances: usize) -> Cloud {
    let cloud = Cloud::default();
    let zone = cloud
        .seed("zones_v2", "zone", json!({"zoneName": "example.test"}))
        .unwrap();
    for at in 1..instances {
        let name = format!("old{at}");
        cloud
            .seed(
                "dnsrecord",
                &name,
                json!({"zoneUid": zone, "recordName": name}),
            )
            .unwrap();
    }
    cloud
}

fn python(cloud: &Cloud) -> Vec<f64> {
    let mut python = cloud.python(root());
    python
        .arg("tests/benches/speed/libraries.py")
        .arg(RECORDS.to_string());
    serde_json::from_value(Run::of(&mut python).ok().json()).unwrap()
}

#[tokio::main(worker_threads = 2)]
async fn rust(cloud: &Cloud) -> Vec<f64> {
    let client = cloud.client();
    let zone = client.get_dynamic("zones_v2", "zone").await.unwrap();
    let names = Vec::from_iter((0..RECORDS).map(|at| format!("new{at:04}")));
    let record = |name: &String| {
        let record = Dnsrecord::builder()
            .resource_name(name)
            .record_name(name)
            .zone_uid(zone.id());
        record
            .record_type("A")
            .record_input("192.0.2.1")
            .build()
            .as_spec()
    };
    let mut marks = vec![Instant::now()];
    for _ in 0..2 {
        let results = client
            .ensure_all(&Vec::from_iter(names.iter().map(record)))
            .await;
        assert!(results.iter().all(Result::is_ok));
        marks.push(Instant::now());
    }
    for name in &names {
        client.find::<Dnsrecord>(name).await.unwrap().unwrap();
    }
    marks.push(Instant::now());
    client
        .list::<Dnsrecord>()
        .try_collect::<Vec<_>>()
        .await
        .unwrap();
    marks.push(Instant::now());
    marks
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).as_secs_f64())
        .collect()
}
