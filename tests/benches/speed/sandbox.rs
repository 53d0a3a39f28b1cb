//! What `nubes sandbox --state` itself costs as an account grows.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use nubes_sdk::Client;
use nubes_tests::{Value, binaries, json, own_profile, spec};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::report::{Goal, Peer, Report, Unit, count};
use crate::usage::usage;

const SIZES: [usize; 3] = [200, 2000, 20_000];

struct Served {
    process: Child,
    endpoint: String,
    http: reqwest::Client,
    _folder: TempDir,
}

impl Served {
    async fn with_a_zone() -> Self {
        let folder = TempDir::new().unwrap();
        let mut process = xtask::terraform::isolated(&binaries().join("nubes"), folder.path())
            .args(["sandbox", "--state", "state.json"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let served = Self {
            endpoint: lines.next().unwrap().unwrap(),
            process,
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
            _folder: folder,
        };
        served.control("seed/zones_v2/zone", json!({})).await;
        served
    }

    async fn control(&self, path: &str, body: Value) {
        let url = self.endpoint.replace("api/v1/svc", "_sandbox/") + path;
        let reply = self.http.post(url).bearer_auth("any").json(&body).send();
        reply.await.unwrap().error_for_status().unwrap();
    }

    fn processor(&self) -> f64 {
        usage(self.process.id()).unwrap().processor
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// The sandbox's processor time while the library creates `size` instances.
async fn instances(size: usize) -> f64 {
    let served = Served::with_a_zone().await;
    let record = |at| {
        let name = format!("host-{at:05}");
        let attributes = json!({
            "resource_name": name, "zone_uid": "zone", "record_name": name,
            "record_type": "A", "record_input": "192.0.2.1",
        });
        spec("dnsrecord", &attributes)
    };
    let client = Client::builder().endpoint(&served.endpoint).token("any");
    let (client, start) = (client.build().unwrap(), served.processor());
    for at in 0..size {
        client.create(record(at)).await.unwrap();
    }
    served.processor() - start
}

/// The same while `size` jobs each add a record to one zone.
async fn records(size: usize) -> f64 {
    let served = Served::with_a_zone().await;
    let start = served.processor();
    for at in 0..size {
        let record = json!({"recordName": format!("host-{at:05}"), "recordInput": [{"record": "192.0.2.1"}]});
        served
            .control("instances/zone/run/create_record", record)
            .await;
    }
    served.processor() - start
}

pub fn run(report: &mut Report) {
    let runtime = Runtime::new().unwrap();
    let profile = own_profile();
    report.columns(&format!(
        "Number (profile `{profile}`) | Instances created | Records added to one zone"
    ));
    let times = SIZES.map(|size| {
        let times = [
            runtime.block_on(instances(size)),
            runtime.block_on(records(size)),
        ];
        report.row(format!(
            "{} | {:.2} s | {:.2} s",
            count(size),
            times[0],
            times[1]
        ));
        times[0]
    });
    report.target(
        "Sandbox's processor time for 2,000 instances, with a state file",
        [times[1], times[0]],
        Unit::Seconds,
        Peer::ATenth,
        Goal::Within(15.0),
    );
}
