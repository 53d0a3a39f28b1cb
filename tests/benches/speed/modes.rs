//! An environment's life at two sizes: built, frozen, brought back, and deleted past the guard.
//!
//! Each S3 account holds a bucket, so each delete of one must look for what lies inside.

use std::process::Command;

use nubes_tests::{Cloud, Pulumi, fixtures, hcl, json, python};

use crate::provider;
use crate::report::{Goal, Peer, Report, Unit, count};
use crate::usage;

/// A step's name, the provider's processor time and its calls.
type Step = (&'static str, f64, usize);

fn step(name: &'static str, cloud: &Cloud, mut command: Command) -> Step {
    cloud.clear_logs();
    let processor = usage::of(&mut command).plugins.processor;
    (name, processor, cloud.requests().len())
}

/// Each resource's type, label and attributes. `id_of` writes a reference to an account.
fn environment(
    size: usize,
    id_of: fn(&str) -> String,
) -> Vec<(&'static str, String, nubes_tests::Value)> {
    let pair = |at| {
        let account = id_of(&format!("s3{at:05}"));
        [("s3", "display_name"), ("s3bucket", "bucket_name")].map(|(service, own_name)| {
            let label = format!("{service}{at:05}");
            let mut attributes = fixtures::of(service).attributes(&|_| account.clone());
            let patch = json!({"resource_name": label, own_name: label, "delete_on_destroy": true});
            fixtures::merge(&mut attributes, &patch);
            (service, label, attributes)
        })
    };
    (0..size / 2).flat_map(pair).collect()
}

fn terraform(size: usize) -> Vec<Step> {
    let tf = provider::terraform();
    let all = environment(size, |label| format!("${{nubes_s3.{label}.id}}"));
    let block = |(kind, label, body)| hcl::resource(&format!("nubes_{kind}.{label}"), &body);
    tf.write(String::from_iter(all.into_iter().map(block)));
    let steps = [
        ("plan of the creates", "", "plan"),
        ("create", "", "apply -auto-approve"),
        ("freeze", "on_destroy = \"freeze\"", "destroy -auto-approve"),
        (
            "bring back",
            "adopt_existing_on_create = true",
            "apply -auto-approve",
        ),
        ("delete", "on_destroy = \"delete\"", "destroy -auto-approve"),
    ];
    let run = |(name, setting, line): (_, _, &str)| {
        tf.write_file("mode.tf", format!("provider \"nubes\" {{ {setting} }}"));
        step(
            name,
            &tf.cloud,
            tf.command(&Vec::from_iter(line.split(' '))),
        )
    };
    steps.map(run).into()
}

fn pulumi(size: usize) -> Vec<Step> {
    let stack = Pulumi::new().expect("`cargo xtask bench` installs Pulumi");
    // Pulumi would write its whole state after each resource.
    let stack = stack
        .env("PULUMI_EXPERIMENTAL", "true")
        .env("PULUMI_SKIP_CHECKPOINTS", "true");
    let all = environment(size, |label| format!("${{{label}.id}}"));
    let line = |(kind, label, body): (_, String, _)| python::resource(kind, &label, &body);
    stack.write(String::from_iter(all.into_iter().map(line)));
    let run = |name, line: &str| {
        let arguments = Vec::from_iter(line.split(' ').chain(["--parallel", "10"]));
        step(name, &stack.cloud, stack.command(&arguments))
    };
    let mut steps = vec![run("plan of the creates", "preview")];
    stack.ok(&["config", "set", "nubes:onDestroy", "freeze"]);
    steps.extend([run("create", "up --yes"), run("freeze", "destroy --yes")]);
    stack.ok(&["config", "rm", "nubes:onDestroy"]);
    stack.ok(&["config", "set", "nubes:adoptExistingOnCreate", "true"]);
    steps.extend([
        run("bring back", "up --yes"),
        run("delete", "destroy --yes"),
    ]);
    steps
}

pub fn run(report: &mut Report) {
    report.columns(
        "Step | Resources | Provider's processor time | Calls | At ten times as many | Calls",
    );
    let frontends = [
        ("Terraform", terraform as fn(_) -> _, 140),
        ("Pulumi", pulumi, 70),
    ];
    for (frontend, live, size) in frontends {
        let [few, many] = [size, 10 * size].map(live);
        for ((name, time, calls), (_, more_time, more_calls)) in few.iter().zip(&many) {
            let [calls, more_calls] = [*calls, *more_calls].map(count);
            report.row(format!(
                "{frontend}: {name} | {size} | {time:.2} s | {calls} | {more_time:.2} s | {more_calls}"
            ));
        }
        let times = [many, few].map(|steps| steps.iter().map(|it| it.1).sum());
        let workload = format!(
            "Processor time for the life of {} resources in {frontend}",
            count(10 * size)
        );
        report.target(
            &workload,
            times,
            Unit::Seconds,
            Peer::ATenth,
            Goal::Within(15.0),
        );
    }
}
