//! `cargo xtask bench`: API calls and wall time, against a sandbox. See `docs/performance.md`.

use std::time::Instant;

use nubes_tests::{Cloud, Pulumi, Run, Terraform, binaries, fixtures, json, own_profile};

const COLUMNS: &str = "| Records | Step | Calls | POSTs | Calls a record | Wall time |";
const ALIGNMENT: &str = "|--:|---|--:|--:|--:|--:|";

fn main() {
    binaries();
    let version = Terraform::new().run(&["version"]).ok().stdout;
    let version = version.lines().next().unwrap_or_default();
    println!("{version}, profile {}\n", own_profile());
    println!("{COLUMNS} Go provider's calls |\n{ALIGNMENT}--:|");
    [10, 500].into_iter().for_each(terraform);

    println!("\nPulumi {}, Python\n", xtask::pulumi::VERSION);
    println!("{COLUMNS}\n{ALIGNMENT}");
    [10, 100].into_iter().for_each(pulumi);

    println!("\nnubes\n");
    println!("{COLUMNS}\n{ALIGNMENT}");
    [100, 1_000, 10_000].into_iter().for_each(account);
}

/// Lists and exports an account of `records` DNS records and their zone.
fn account(records: usize) {
    let (cloud, zone) = (Cloud::default(), fixtures::of("zones_v2"));
    let zone = zone.seed(&cloud);
    let mut params = fixtures::of("dnsrecord").params(&|_| zone.clone());
    for number in 0..records {
        let name = format!("host-{number}");
        params["recordName"] = name.as_str().into();
        cloud.seed("dnsrecord", &name, params.clone()).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    for step in ["ls", "export"] {
        let mut command = cloud.command(&binaries().join("nubes"), folder.path());
        let row = measure(&cloud, records, step, || Run::of(command.arg(step)).ok());
        println!("{row}");
    }
}

/// The row for what one command cost.
fn measure(cloud: &Cloud, records: usize, step: &str, command: impl FnOnce() -> Run) -> String {
    cloud.clear_logs();
    let started = Instant::now();
    command();
    let seconds = started.elapsed().as_secs_f64();
    let requests = cloud.requests();
    let posts = requests.iter().filter(|it| it.method == "POST").count();
    let (calls, each) = (requests.len(), requests.len() as f64 / records as f64);
    format!("| {records} | {step} | {calls} | {posts} | {each:.1} | {seconds:.2} s |")
}

/// Takes `records` DNS records of one zone through their life.
fn terraform(records: usize) {
    let tf = Terraform::new();
    let name = "host-${count.index}";
    let patch = json!({"count": records, "resource_name": name, "record_name": name});
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "hosts", patch));

    let row = |step, arguments: &[&str], go_calls: usize| {
        let row = measure(&tf.cloud, records, step, || tf.run(arguments).ok());
        println!("{row} {go_calls} |");
    };
    let (refresh, delete) = (records * go::READ, records * go::DELETE);
    row("first plan", &["plan"], 0);
    row("apply", &["apply", "-auto-approve"], go::creates(records));
    row("plan, no changes", &["plan", "-detailed-exitcode"], refresh);
    row("destroy", &["destroy", "-auto-approve"], refresh + delete);
}

/// The same, at Terraform's parallelism and with a refresh where Terraform makes one.
fn pulumi(records: usize) {
    let Some(stack) = Pulumi::new() else { return };
    let record = |index| {
        let name = format!("host{index}");
        stack.instance("dnsrecord", &name, json!({"record_name": name}))
    };
    stack.write(String::from_iter((0..records).map(record)));

    let row = |step, line: &str| {
        let arguments = Vec::from_iter(line.split(' ').chain(["--parallel", "10"]));
        let row = measure(&stack.cloud, records, step, || stack.ok(&arguments));
        println!("{row}");
    };
    row("first preview", "preview");
    row("up", "up --yes");
    row(
        "preview, no changes",
        "preview --refresh --expect-no-changes",
    );
    row("destroy", "destroy --yes --refresh --skip-preview");
}

/// The Go provider's calls for a DNS record, counted from its source, with one poll a job.
mod go {
    /// The instance twice, and the zone that it refers to.
    pub const READ: usize = 3;
    /// The instance, the draft, the run and a poll.
    pub const DELETE: usize = 4;

    /// 18 calls each, and two scans of the account's pages of 100: the zone and the records so far.
    pub fn creates(records: usize) -> usize {
        (1..=records).map(|rows| 18 + 2 * rows.div_ceil(100)).sum()
    }
}
