//! Calls and times through Terraform, Pulumi, Ansible and the command line, with no latency.

use std::time::Instant;

use nubes_tests::{Ansible, Cloud, Pulumi, Run, binaries, fixtures, json};

use crate::provider;
use crate::report::{Report, count};
use crate::{records, usage};

const COLUMNS: &str = "Step | Records | Calls | POSTs | Calls a record | Time";

/// Takes DNS records of one zone through their life.
///
/// By its source, and with one poll a job, the Go provider takes 3 calls to refresh a record, 4 to
/// delete it, and 18 to create it plus 2 for each 100 instances in the account.
pub fn terraform(report: &mut Report) {
    report.columns(&format!("{COLUMNS} | Go provider's calls, counted"));
    for records in [10, 500] {
        let tf = provider::terraform();
        let name = "host-${count.index}";
        let patch = json!({"count": records, "resource_name": name, "record_name": name});
        tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "hosts", patch));
        let creates = (1..=records).map(|rows| 18 + 2 * usize::div_ceil(rows, 100));
        let (refresh, delete) = (3 * records, 4 * records);
        let steps: [(_, &[_], _); 4] = [
            ("first plan", &["plan"], 0),
            ("apply", &["apply", "-auto-approve"], creates.sum()),
            ("plan, no changes", &["plan", "-detailed-exitcode"], refresh),
            ("destroy", &["destroy", "-auto-approve"], refresh + delete),
        ];
        for (step, arguments, theirs) in steps {
            let ours = row(&tf.cloud, records, step, || tf.run(arguments).ok());
            report.row(format!("{ours} | {}", count(theirs)));
        }
    }
}

/// The same, at Terraform's parallelism and with a refresh where Terraform makes one.
pub fn pulumi(report: &mut Report) {
    report.columns(COLUMNS);
    for records in [10, 100] {
        let stack = Pulumi::new().expect("`cargo xtask bench` installs Pulumi");
        let record = |index| {
            let name = format!("host{index}");
            stack.instance("dnsrecord", &name, json!({"record_name": name}))
        };
        stack.write(String::from_iter((0..records).map(record)));
        let steps = [
            ("first preview", "preview"),
            ("up", "up --yes"),
            (
                "preview, no changes",
                "preview --refresh --expect-no-changes",
            ),
            ("destroy", "destroy --yes --refresh --skip-preview"),
        ];
        for (step, line) in steps {
            let arguments = Vec::from_iter(line.split(' ').chain(["--parallel", "10"]));
            report.row(row(&stack.cloud, records, step, || stack.ok(&arguments)));
        }
    }
}

/// Tasks that change nothing, inside Ansible's worker and as ordinary modules.
pub fn ansible(report: &mut Report) {
    const RECORDS: usize = 20;
    report.columns(COLUMNS);
    let ansible = Ansible::default();
    let ids = records::seed(&ansible.cloud, RECORDS);
    // A variable that is not ours makes a task run as a module.
    let places = [
        ("in the worker", json!({})),
        ("as modules", json!({"OTHER": "1"})),
    ];
    for (step, environment) in places {
        let task = |id: &String| {
            let name = ansible.cloud.instance(id).unwrap().name;
            json!({"nubes.cloud.dnsrecord": {"resource_name": name}, "environment": environment})
        };
        let mut playbook = ansible.playbook(&Vec::from_iter(ids.iter().map(task)));
        let play = || Run::of(&mut playbook).ok();
        report.row(row(&ansible.cloud, RECORDS, step, play));
    }
}

fn row(cloud: &Cloud, records: usize, step: &str, command: impl FnOnce() -> Run) -> String {
    cloud.clear_logs();
    let started = Instant::now();
    command();
    let seconds = started.elapsed().as_secs_f64();
    let requests = cloud.requests();
    let posts = requests.iter().filter(|it| it.method == "POST").count();
    let each = requests.len() as f64 / records as f64;
    let [records, calls, posts] = [records, requests.len(), posts].map(count);
    format!("{step} | {records} | {calls} | {posts} | {each:.1} | {seconds:.2} s")
}

/// Lists and exports an account of DNS records and their zone.
pub fn cli(report: &mut Report) {
    report.columns("Command | Records | Calls | Time | Time a record");
    for step in ["ls", "export"] {
        for size in [100, 1000, 10_000] {
            let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
            records::seed(&cloud, size);
            let mut command = cloud.command(&binaries().join("nubes"), folder.path());
            let quiet = command.arg(step).stderr(std::process::Stdio::null());
            let millis = usage::of(quiet).seconds * 1000.0;
            let each = millis * 1000.0 / size as f64;
            let [size, calls] = [size, cloud.requests().len()].map(count);
            report.row(format!(
                "`nubes {step}` | {size} | {calls} | {millis:.0} ms | {each:.0} µs"
            ));
        }
    }
}
