//! Plans and creates on a platform that takes its time to answer, beside the Go model.

use std::time::{Duration, Instant};

use nubes_sandbox::Request;
use nubes_tests::{Cloud, Terraform, Value, estate, fixtures, json};

use crate::provider;
use crate::report::{Goal, Peer, Report, Unit, count, median};
use crate::{go, records};

/// What each request takes.
pub const LATENCY: Duration = Duration::from_millis(100);

const COLUMNS: &str = "Workload | Time | Calls | Go model's time | Go model's calls";

pub fn slow_down(cloud: &Cloud) {
    cloud.configure(|settings| settings.latency = LATENCY);
}

pub fn plan(report: &mut Report) {
    report.columns(COLUMNS);
    for size in [200, 2000] {
        let (tf, ids) = records::dns(size);
        let workload = format!("Plan of {} DNS records", count(size));
        compare_plans(
            report,
            &workload,
            Goal::TimesLess(2.5),
            &tf,
            async |model| {
                go::in_parallel(&ids, async |uid| model.read("dnsrecord", uid).await).await;
            },
        );
    }
}

/// The same plan with and without latency, in turns, so that a busy machine slows both.
pub fn wide(report: &mut Report) {
    let (tf, _) = records::dns(2000);
    let mut runs = [Vec::new(), Vec::new()];
    for side in (0..2).cycle().take(6) {
        tf.cloud
            .configure(|it| it.latency = [LATENCY, Duration::ZERO][side]);
        let started = Instant::now();
        tf.run(&["plan", "-detailed-exitcode", "-parallelism=50"])
            .ok();
        runs[side].push(started.elapsed().as_secs_f64());
    }
    let (workload, times) = ("Plan of 2,000 DNS records, 50 at once", runs.map(median));
    let [slow, instant] = times.map(|time| Unit::Seconds.show(time));
    report.columns("Workload | Time | With no latency");
    report.row(format!("{workload} | {slow} | {instant}"));
    report.target(
        workload,
        times,
        Unit::Seconds,
        Peer::NoLatency,
        Goal::Within(1.5),
    );
}

pub fn estate(report: &mut Report) {
    report.columns(COLUMNS);
    for (teams, goal) in [(20, Goal::AtItsLimit), (100, Goal::TimesLess(2.0))] {
        let tf = provider::switch(estate::applied(teams), provider::folder());
        compare_estate(report, goal, &tf);
    }
}

fn compare_estate(report: &mut Report, goal: Goal, tf: &Terraform) {
    let workload = format!(
        "Plan of a mixed estate of {} resources",
        tf.addresses().len()
    );
    // The Go provider reads nothing for a sub-resource, and its balancer is a part of the Edge.
    let instances = tf.cloud.instances();
    let targets = ["demo-org", "demo-edge"].map(|name| tf.cloud.uid(name));
    let modifiers = targets.iter().map(|uid| (None, uid));
    let all = modifiers.chain(instances.iter().map(|it| (Some(&it.service), &it.uid)));
    compare_plans(report, &workload, goal, tf, async |model| {
        go::in_parallel(all, async |(service, uid)| match service {
            Some(service) => model.read(service, uid).await,
            None => model.read_modifier(uid).await,
        })
        .await;
    });
}

fn compare_plans(
    report: &mut Report,
    workload: &str,
    goal: Goal,
    tf: &Terraform,
    theirs: impl AsyncFnOnce(&go::Model),
) {
    slow_down(&tf.cloud);
    let times = go::beside(&tf.cloud, || drop(tf.assert_no_changes()), theirs);
    row(
        report,
        workload,
        times,
        go::requests(&tf.cloud).map(|all| all.len()),
    );
    report.target(workload, times, Unit::Seconds, Peer::GoModel, goal);
}

pub fn create(report: &mut Report) {
    const NEW: usize = 20;
    report.columns(COLUMNS);
    for (account, is_target) in [(20, false), (2000, true)] {
        let (tf, record) = (provider::terraform(), fixtures::of("dnsrecord"));
        records::seed(&tf.cloud, account - 1);
        let name = "ours-${count.index}";
        let patch = json!({"count": NEW, "resource_name": name, "record_name": name});
        tf.write(record.block(&tf.cloud, "new", patch));
        let params = record.params(&|zone| zone.seed(&tf.cloud));
        slow_down(&tf.cloud);

        let times = go::beside(
            &tf.cloud,
            || drop(tf.apply()),
            async |model| {
                go::in_parallel(0..NEW, async |at| {
                    let (name, mut params) = (format!("theirs-{at}"), params.clone());
                    params["recordName"] = Value::from(name.as_str());
                    model.create("dnsrecord", &name, &params).await;
                })
                .await;
            },
        );
        let calls = go::requests(&tf.cloud).map(|all| all.len() - polls(&all));
        let workload = format!("Create {NEW} records among {} instances", count(account));
        row(report, &workload, times, calls);
        if is_target {
            let (calls, goal) = (calls.map(|it| it as f64), Goal::TimesLess(4.0));
            report.target(&workload, calls, Unit::Calls, Peer::GoModel, goal);
        }
    }
}

/// How many of the requests read an operation after its run.
pub fn polls(requests: &[Request]) -> usize {
    let polls_after = |(at, run): (usize, &Request)| {
        let operation = run.path.strip_suffix("/run")?;
        Some(
            requests[at..]
                .iter()
                .filter(|it| it.path == operation)
                .count(),
        )
    };
    requests.iter().enumerate().filter_map(polls_after).sum()
}

fn row(report: &mut Report, workload: &str, [time, their_time]: [f64; 2], calls: [usize; 2]) {
    let [calls, their_calls] = calls.map(count);
    report.row(format!(
        "{workload} | {time:.2} s | {calls} | {their_time:.2} s | {their_calls}"
    ));
}
