//! `cargo xtask bench`: API calls and wall time through Terraform. See `docs/performance.md`.

use std::time::Instant;

use nubes_tests::{Terraform, binaries, fixtures, json, own_profile};

/// One Terraform command, and what it cost.
struct Row {
    records: usize,
    step: &'static str,
    calls: usize,
    posts: usize,
    seconds: f64,
    go_calls: usize,
}

fn main() {
    binaries();
    let version = Terraform::new().run(&["version"]).ok().stdout;
    let version = version.lines().next().unwrap_or_default();
    println!("{version}, profile {}\n", own_profile());
    println!(
        "| Records | Step | Calls | POSTs | Calls a record | Wall time | Go provider's calls |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|");
    for row in [10, 500].into_iter().flat_map(dns_records) {
        let each = row.calls as f64 / row.records as f64;
        println!(
            "| {} | {} | {} | {} | {each:.1} | {:.2} s | {} |",
            row.records, row.step, row.calls, row.posts, row.seconds, row.go_calls
        );
    }
}

/// Takes `records` DNS records of one zone through their life.
fn dns_records(records: usize) -> [Row; 4] {
    let tf = Terraform::new();
    let name = "host-${count.index}";
    let patch = json!({"count": records, "resource_name": name, "record_name": name});
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "hosts", patch));

    let measure = |step, arguments: &[&str], go_calls| {
        tf.cloud.clear_logs();
        let started = Instant::now();
        tf.run(arguments).ok();
        let seconds = started.elapsed().as_secs_f64();
        let requests = tf.cloud.requests();
        Row {
            records,
            step,
            calls: requests.len(),
            posts: requests.iter().filter(|it| it.method == "POST").count(),
            seconds,
            go_calls,
        }
    };
    let (refresh, delete) = (records * go::READ, records * go::DELETE);
    [
        measure("first plan", &["plan"], 0),
        measure("apply", &["apply", "-auto-approve"], go::creates(records)),
        measure("plan, no changes", &["plan", "-detailed-exitcode"], refresh),
        measure("destroy", &["destroy", "-auto-approve"], refresh + delete),
    ]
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
