//! Small changes in a large account: the targets, and the requests of every verb.

use std::time::{Duration, Instant};

use nubes_tests::costs::{self, Account, Cost, command, hosts, python};
use nubes_tests::{Cloud, fixtures, json, parts};

use crate::report::{Goal, Peer, Report, Unit, count, median};
use crate::{provider, waiting};

type Steps = fn(&mut Account);

/// What the guards read.
pub fn guards(report: &mut Report) {
    let commands = costs::compare(command::instance);
    let applies = costs::compare(hosts::terraform);
    let small = [
        ("Create a zone record", &applies, "create a zone record"),
        ("Suspend an instance", &commands, "suspend files"),
        ("Resume an instance", &commands, "resume files"),
        ("Find an instance by its name", &commands, "ls files"),
    ];
    for (workload, costs, step) in small {
        let Cost { empty, large, .. } = find(costs, step);
        let calls = [large.total as f64, empty.total as f64];
        let goal = Goal::AtMostMore(5.0);
        report.target(workload, calls, Unit::Calls, Peer::EmptyAccount, goal);
    }

    let loops = costs::compare(python::loops);
    #[rustfmt::skip]
    let scans = [
        ("change a zone record", &applies, "change a zone record", 1000, Goal::Within(1.0)),
        ("delete a zone record", &applies, "delete a zone record", 1000, Goal::Within(1.0)),
        ("change five, with one client", &loops, "change five zone records", 1000, Goal::Within(1.0)),
        ("delete an S3 account", &commands, "delete files", 500, Goal::AtItsLimit),
        ("delete five, with one client", &loops, "delete five S3 accounts", 500, Goal::AtItsLimit),
    ];
    for (what, costs, step, candidates, goal) in scans {
        let reads = [find(costs, step).large.unrelated, candidates].map(|it| it as f64);
        let workload = format!("Reads of candidates to {what}");
        report.target(&workload, reads, Unit::Calls, Peer::OneEach, goal);
    }
}

fn find<'a>(costs: &'a [Cost], step: &str) -> &'a Cost {
    costs.iter().find(|it| it.step == step).expect(step)
}

/// `measure` in the large account, and in an empty one.
fn in_both(measure: impl Fn(&Cloud) -> f64) -> [f64; 2] {
    let large = Cloud::default();
    costs::add_unrelated(&large);
    [measure(&large), measure(&Cloud::default())]
}

/// The whole `terraform apply` of a changed zone record, on a slow platform.
pub fn scan(report: &mut Report) {
    let times = in_both(|cloud| {
        let tf = provider::terraform_on(cloud).env("NUBES_MAX_REQUESTS", "50");
        let record =
            |ttl: u32| parts::of("zones_v2_record").block(cloud, "it", json!({"record_ttl": ttl}));
        tf.write(record(600)).apply();
        cloud.configure(|it| it.latency = Duration::from_millis(300));
        let change = |ttl| {
            let started = Instant::now();
            tf.write(record(ttl)).apply();
            started.elapsed().as_secs_f64()
        };
        median([60, 120, 180].map(change).into())
    });
    let workload = "Change a zone record, 50 requests at once at 300 ms";
    let goal = Goal::AtMost(14.0);
    report.target(workload, times, Unit::Seconds, Peer::EmptyAccount, goal);
}

/// The whole `terraform apply` of 20 new DNS records, with its polls left out.
pub fn twenty(report: &mut Report) {
    let calls = in_both(|cloud| {
        let tf = provider::terraform_on(cloud);
        let name = "ours-${count.index}";
        let patch = json!({"count": 20, "resource_name": name, "record_name": name});
        tf.write(fixtures::of("dnsrecord").block(cloud, "new", patch));
        waiting::slow_down(cloud);
        tf.apply();
        let requests = cloud.requests();
        (requests.len() - waiting::polls(&requests)) as f64
    });
    let workload = "Create 20 DNS records";
    let goal = Goal::AtMost(242.0);
    report.target(workload, calls, Unit::Calls, Peer::EmptyAccount, goal);
}

/// Every verb, through each frontend.
pub fn requests(report: &mut Report) {
    let workloads: [(&str, Steps); 10] = [
        ("`nubes {}`", command::instance),
        ("`nubes {}`", command::sub_resources),
        ("`nubes {}`", command::many),
        ("`nubes {}`", command::whole_account),
        ("Python: `{}`", python::verbs),
        ("Python: {}", python::loops),
        ("Terraform: {}", hosts::terraform),
        ("Terraform: {}", hosts::example),
        ("Pulumi: {}", hosts::pulumi),
        ("Ansible: {}", hosts::ansible),
    ];
    report.columns(
        "Step | Empty account | Large account | Of those, lists | Of those, unrelated instances",
    );
    for (label, steps) in workloads {
        for Cost { step, empty, large } in costs::compare(steps) {
            let figures = [empty.total, large.total, large.lists, large.unrelated];
            let figures = figures.map(count).join(" | ");
            report.row(format!("{} | {figures}", label.replace("{}", &step)));
        }
    }
}
