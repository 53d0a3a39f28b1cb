//! The verbs for many instances, through the command and Python.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, iter};

use nubes_tests::{Cloud, Settings, binaries, fixtures, json};

use crate::report::{Goal, Peer, Report, Unit, count};
use crate::usage;

const JOB: Duration = Duration::from_secs(5);

/// 30 applications that use 15 servers, which keep their backups in 5 S3 accounts.
pub fn night(report: &mut Report) {
    let cloud = Cloud::with(Settings {
        job_length: JOB,
        latency: Duration::from_millis(100),
        ..Settings::default()
    });
    let seed = |service, at: usize, patch| {
        fixtures::of(service).seed_as(&cloud, &format!("dev-{service}-{at}"), patch)
    };
    for account in 0..5 {
        let files = seed("s3", account, json!({}));
        for server in 3 * account..3 * account + 3 {
            let uid = seed(
                "postgres",
                server,
                json!({"backupConfiguration": {"s3Uid": files}}),
            );
            for at in 2 * server..2 * server + 2 {
                let (access, env) = (
                    json!({"domain": format!("app{at}")}),
                    json!({"DB": format!("db.{uid}.svc")}),
                );
                seed(
                    "nodejs",
                    at,
                    json!({"accessConfiguration": access, "jsonEnv": env}),
                );
            }
        }
    }
    report.columns("Command | Jobs | Calls | Time | Critical path");
    let (path, mut total) = (3.0 * JOB.as_secs_f64(), 0.0);
    for verb in ["suspend", "resume"] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = cloud.command(&binaries().join("nubes"), folder.path());
        let (cost, calls) = measure(&cloud, command.args([verb, "dev-*", "--yes"]));
        let (jobs, seconds) = (cloud.jobs().len(), cost.seconds);
        report.row(format!(
            "`nubes {verb}` | {jobs} | {calls} | {seconds:.2} s | {path:.0} s"
        ));
        total += seconds;
    }
    report.target(
        "Suspend, then resume, 50 instances in 3 levels",
        [total, 2.0 * path],
        Unit::Seconds,
        Peer::CriticalPath,
        Goal::Within(1.3),
    );
}

const COMMANDS: [&str; 9] = [
    "check",
    "ls --long",
    "inventory",
    "values vc_vm_v3 vm_name",
    "secret redis",
    "create s3 files display_name=files",
    "suspend dev-* --yes",
    "resume dev-* --yes",
    "delete dev-* --yes",
];

const PYTHON: [&str; 5] = [
    "select('dev-*')",
    "values('vc_vm_v3', 'vm_name')",
    "suspend_all('dev-*')",
    "resume_all('dev-*')",
    "delete_all('dev-*')",
];

/// The client's processor time, to 10 ms, and its calls, with no latency.
pub fn verbs(report: &mut Report) {
    report.columns("Verb | 170 instances | 1,700 instances");
    let [small, large] = [170, 1700].map(|size| {
        let (cloud, folder) = (machines(size), tempfile::tempdir().unwrap());
        let block = |at| fixtures::of("postgres").hcl(json!({"resource_name": format!("db{at}")}));
        fs::write(
            folder.path().join("main.tf"),
            String::from_iter((0..size).map(block)),
        )
        .unwrap();
        let commands = COMMANDS.map(|line| {
            let mut command = cloud.command(&binaries().join("nubes"), folder.path());
            measure(&cloud, command.args(line.split(' ')))
        });
        let cloud = machines(size);
        let python = PYTHON.map(|call| {
            let script = format!("import nubes; nubes.Client().{call}");
            measure(&cloud, cloud.python(folder.path()).args(["-c", &script]))
        });
        Vec::from_iter(commands.into_iter().chain(python))
    });
    let names = COMMANDS
        .map(|line| format!("nubes {line}"))
        .into_iter()
        .chain(PYTHON.map(String::from));
    for (name, (small, large)) in names.zip(iter::zip(small, large)) {
        let [small, large] = [small, large]
            .map(|(cost, calls)| format!("{:.0} ms, {calls} calls", cost.own.processor * 1000.0));
        report.row(format!("`{name}` | {small} | {large}"));
    }
}

/// A vApp for every nine machines, and a Redis.
fn machines(instances: usize) -> Cloud {
    let (cloud, mut vapp) = (Cloud::default(), String::new());
    fixtures::of("redis").seed(&cloud);
    fixtures::of("vc_vdc").seed_as(&cloud, "vc-vdc", json!({"cpuAllocated": 2 * instances}));
    for name in (0..instances).map(|at| format!("dev-{at}")) {
        if name.ends_with('0') {
            vapp = fixtures::of("vapp").seed_as(&cloud, &name, json!({"vappName": name}));
        } else {
            let mut params = fixtures::of("vc_vm_v3").params(&|_| vapp.clone());
            params["vmName"] = name.replace('-', "").into();
            cloud.seed("vc_vm_v3", &name, params).unwrap();
        }
    }
    cloud
}

fn measure(cloud: &Cloud, command: &mut Command) -> (usage::Cost, String) {
    cloud.clear_logs();
    let cost = usage::of(command.stderr(Stdio::null()));
    (cost, count(cloud.requests().len()))
}
