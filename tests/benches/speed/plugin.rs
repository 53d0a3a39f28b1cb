//! What the provider costs as a plugin, beside terraform-provider-null.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use nubes_tests::Terraform;
use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair, PKCS_ECDSA_P521_SHA512};

use crate::report::{Goal, Peer, Report, Unit, count, median};
use crate::usage::{self, Cost};
use crate::{provider, records};

const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const NAMES: [&str; 2] = ["nubes", "null"];
const STARTS: usize = 51;
const PLANS: usize = 7;
const PLAN_COLUMNS: &str =
    "Time | Terraform's processor time | Provider's processor time | Provider's memory";

pub fn start(report: &mut Report) {
    // The kind of certificate that Terraform presents.
    let key = KeyPair::generate_for(&PKCS_ECDSA_P521_SHA512).unwrap();
    let mut params = CertificateParams::new(["localhost".to_owned()]).unwrap();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let certificate = params.self_signed(&key).unwrap().pem();
    let programs = [
        provider::folder().join("terraform-provider-nubes"),
        xtask::null_provider::program(),
    ];
    let both = |_| programs.each_ref().map(|it| handshake(it, &certificate));
    let starts = Vec::from_iter((0..STARTS).map(both));
    let [times, memory] = [0, 1].map(|figure| {
        [0, 1].map(|side| median(starts.iter().map(|it| it[side][figure]).collect()))
    });
    report.columns("Provider | Start to handshake | Memory by then | File");
    for (side, name) in NAMES.iter().enumerate() {
        let file = programs[side].metadata().unwrap().len() as f64 / f64::from(1 << 20);
        let (time, memory) = (times[side], memory[side]);
        report.row(format!(
            "{name} | {time:.1} ms | {memory:.1} MiB | {file:.1} MiB"
        ));
    }
    let peer = Peer::NullProvider;
    report.target(
        "Provider's start to its handshake",
        times,
        Unit::Milliseconds,
        peer,
        Goal::TimesLess(5.0),
    );
    report.target(
        "Provider's memory at its handshake",
        memory,
        Unit::Mebibytes,
        peer,
        Goal::TimesLess(1.5),
    );
}

/// The milliseconds until a plugin announces its address, and its memory by then.
fn handshake(program: &Path, certificate: &str) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let mut command = xtask::terraform::isolated(program, folder.path());
    command
        .env("TMPDIR", folder.path())
        .env("TF_PLUGIN_MAGIC_COOKIE", COOKIE)
        .env("PLUGIN_PROTOCOL_VERSIONS", "5,6")
        .env("PLUGIN_CLIENT_CERT", certificate)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let started = Instant::now();
    let mut child = command.spawn().unwrap();
    let mut line = String::new();
    let read = BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line);
    let (time, usage) = (started.elapsed(), usage::usage(child.id()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(read.is_ok() && line.contains("|grpc|"), "{line:?}");
    [time.as_secs_f64() * 1000.0, usage.unwrap().memory]
}

pub fn overhead(report: &mut Report) {
    const SIZE: usize = 2000;
    let folders = [records::dns(SIZE).0, records::null(SIZE)];
    let mut runs = [Vec::new(), Vec::new()];
    for side in (0..2).cycle().take(2 * PLANS) {
        runs[side].push(plan(&folders[side]));
    }
    report.columns(&format!("Provider | {PLAN_COLUMNS}"));
    for (name, runs) in NAMES.iter().zip(&runs) {
        runs.iter().for_each(|cost| plan_row(report, name, cost));
    }
    let medians = |figure: fn(&Cost) -> f64| {
        let of_side = |runs: &Vec<Cost>| median(runs.iter().map(figure).collect());
        runs.each_ref().map(of_side)
    };
    let plan = format!("{} resources", count(SIZE));
    let peer = Peer::NullProvider;

    let workload = format!("Plan of {plan} with no latency");
    let times = medians(|cost| cost.seconds);
    report.target(&workload, times, Unit::Seconds, peer, Goal::Within(1.1));

    let workload = "Its processor time, Terraform's and the provider's";
    let times = medians(|cost| cost.own.processor + cost.plugins.processor);
    report.target(workload, times, Unit::Seconds, peer, Goal::Within(1.1));

    let workload = "The provider's memory in it";
    let memory = medians(|cost| cost.plugins.memory);
    report.target(workload, memory, Unit::Mebibytes, peer, Goal::AtMost(64.0));
}

pub fn memory(report: &mut Report) {
    report.columns(&format!("Records | {PLAN_COLUMNS}"));
    for size in [200, 5000, 20_000] {
        plan_row(report, &count(size), &plan(&records::dns(size).0));
    }
}

pub fn zone(report: &mut Report) {
    report.columns(&format!("Records | {PLAN_COLUMNS}"));
    for size in [200, 2000] {
        plan_row(report, &count(size), &plan(&records::in_one_zone(size)));
    }
}

fn plan(tf: &Terraform) -> Cost {
    tf.cloud.clear_logs();
    usage::of(&mut tf.command(&["plan", "-detailed-exitcode"]))
}

fn plan_row(report: &mut Report, name: &str, cost: &Cost) {
    report.row(format!(
        "{name} | {:.2} s | {:.2} s | {:.2} s | {:.1} MiB",
        cost.seconds, cost.own.processor, cost.plugins.processor, cost.plugins.memory
    ));
}
