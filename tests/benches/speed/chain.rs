//! The example's chain of eight jobs, each of which waits for the one before it.

use std::thread;
use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_tests::{Value, estate, fixtures, json};

use crate::go::{self, Model};
use crate::provider;
use crate::report::{Goal, Peer, Report, Unit};
use crate::waiting::{polls, slow_down};

/// The instance that each job works on.
const JOBS: [&str; 8] = ["org", "vdc", "edge", "org", "edge", "edge", "vapp", "vm"];

/// The seconds of the first job, and how much longer each next one is. The last set spreads its
/// ends evenly over the model's ticker, as the ends of long jobs are spread.
const LENGTHS: [(&str, f64, f64); 3] = [
    ("no length", 0.0, 0.0),
    ("1 s", 1.0, 0.0),
    ("5 s to 10 s", 5.3125, 0.625),
];

pub fn run(report: &mut Report) {
    report.columns(
        "Jobs | Time beyond them | Calls, polls aside | Go model's time | Go model's calls",
    );
    let results = thread::scope(|scope| {
        let start = |(_, first, step)| {
            // So that no two Terraforms start at once and compete for the processor.
            thread::sleep(Duration::from_secs(2));
            scope.spawn(move || measure(first, step))
        };
        LENGTHS.map(start).map(|it| it.join().unwrap())
    });
    for ((name, ..), (times, [calls, their_calls])) in LENGTHS.into_iter().zip(results) {
        let [time, their_time] = times;
        report.row(format!(
            "{name} | {time:.2} s | {calls} | {their_time:.2} s | {their_calls}"
        ));
        let workload = format!("Modifier chain, time beyond its jobs of {name}");
        report.target(
            &workload,
            times,
            Unit::Seconds,
            Peer::GoModel,
            Goal::AtItsLimit,
        );
    }
}

fn measure(first: f64, step: f64) -> ([f64; 2], [usize; 2]) {
    let tf = provider::terraform();
    tf.write(estate::network());
    slow_down(&tf.cloud);
    let mut critical_path = 0.0;
    for (nth, instance) in JOBS.iter().enumerate() {
        let length = first + step * nth as f64;
        critical_path += length;
        for owner in ["demo", "model"] {
            let fault = JobFault::slow(Duration::from_secs_f64(length));
            tf.cloud
                .fail_job(fault.instance(format!("{owner}-{instance}")));
        }
    }
    let times = go::beside(&tf.cloud, || drop(tf.apply()), replay);
    assert_eq!(tf.cloud.jobs().len(), 2 * JOBS.len());
    assert_eq!(tf.cloud.pending_faults(), 0);
    let calls = go::requests(&tf.cloud).map(|all| all.len() - polls(&all));
    (times.map(|time| time - critical_path), calls)
}

async fn replay(model: &Model) {
    let create = async |service: &str, name: &str, patch: Value| {
        let mut params = fixtures::of(service).inputs.clone();
        fixtures::merge(&mut params, &patch);
        model
            .create(service, &format!("model-{name}"), &params)
            .await
    };
    let space = "internet-ipv4-v1";
    let org = create("vc_org", "org", json!({})).await;
    let vdc = create("vc_vdc", "vdc", json!({"organizationUid": org})).await;
    let network = json!({"secondDns": "192.0.2.2"});
    let edge = json!({"vdcUid": vdc, "needEnableAVI": false, "routedNetConfiguration": network});
    let edge = create("vc_nsxt", "edge", edge).await;

    let addresses = json!({"vIPConfigure": [{"name": space, "count": 3}]});
    model.modify(&org, &addresses).await;
    // SNAT first looks whether it is set already.
    model.instance(&edge).await;
    model.modify(&edge, &json!({"ipSpaceName": space})).await;
    // The Go provider has no modifier for the balancer, so it is an update of the Edge.
    model.modify(&edge, &json!({"needEnableAVI": true})).await;
    model.outputs("vc_nsxt", &edge).await;

    let vapp = create("vapp", "vapp", json!({"vdcUid": vdc, "nsxtUid": edge})).await;
    create("vc_vm_v3", "vm", json!({"vappUid": vapp})).await;
}
