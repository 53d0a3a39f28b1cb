//! `nubes export --pulumi`.

use nubes_tests::{Cloud, Pulumi, Terraform, fixtures, json};

use super::export::fill;
use super::{Nubes, serving};

/// Imports all that the command prints, and checks that Pulumi's program for it changes nothing.
/// Gives that program, with the dependencies that the command says to add.
#[track_caller]
fn round_trip(stack: &Pulumi) -> String {
    let run = Nubes::on(&stack.cloud).run("export --pulumi").ok();
    stack.cloud.clear_logs();
    let mut program = stack.import_file(&run.stdout);
    let listed = run.json()["resources"].as_array().unwrap().len();
    assert_eq!(stack.resources().len(), listed);
    stack.write(&program).assert_no_changes();
    stack.cloud.assert_no_writes();

    for (name, first) in run
        .stderr
        .lines()
        .filter_map(|it| it.trim().split_once(" depends on "))
    {
        let call = format!("({name:?},");
        let options = format!("{call} opts=pulumi.ResourceOptions(depends_on=[{first}]),");
        program = program.replace(&call, &options);
    }
    program
}

#[test]
fn the_example_moves_from_terraform_to_pulumi_with_no_job() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let tf = Terraform::on(cloud).env("TF_VAR_api_endpoint", cloud.endpoint());
    tf.copy("examples/terraform");
    tf.apply();

    let program = round_trip(&stack);
    assert_eq!(stack.resources().len(), tf.addresses().len());

    // The Edge leaves this value to its modifier, or else the two would clash.
    let changed = program.replacen("virtual_services_count=3", "virtual_services_count=4", 1);
    assert!(!changed.contains("virtual_services_count=3"), "{changed}");
    // Imported addresses are released only once an apply has changed them.
    let changed = changed.replace(" count=3,", " count=4,");
    stack.ok(&["config", "set", "nubes:onDestroy", "rollback"]);
    stack.write(changed);
    stack.ok(&["up", "--yes", "--skip-preview", "--refresh"]);
    let mut jobs = cloud.take_jobs();
    jobs.sort();
    assert_eq!(jobs, ["modify demo-edge", "modify demo-org"]);

    // It comes down in the order that it would under Terraform.
    stack.destroy();
    let mut jobs = cloud.take_jobs();
    jobs.retain(|job| !job.ends_with("-postgres") && !job.ends_with("-backups"));
    // The load balancer and the addresses do not wait for each other.
    jobs[3..5].sort();
    let expected = [
        "suspend demo-vm",
        "suspend demo-vapp",
        "modify demo-edge",
        "modify demo-edge",
        "modify demo-org",
        "suspend demo-vdc",
        "suspend demo-org",
    ];
    assert_eq!(jobs, expected);
}

#[test]
fn an_account_with_everything_imports_with_no_job_and_previews_empty() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    fill(cloud);
    // Pulumi prints no program at all for a text with a control character.
    for it in cloud
        .instances()
        .iter()
        .filter(|it| it.name.contains('\u{1b}'))
    {
        cloud.set_status(&it.uid, "deleted").unwrap();
    }
    fixtures::of("redis").seed_as(cloud, "frozen", json!({}));
    cloud.set_status("frozen", "suspended").unwrap();
    // The catalog refuses this value.
    fixtures::of("dnsrecord").seed_as(
        cloud,
        "brief",
        json!({"recordName": "brief", "recordTTL": 1}),
    );
    // Its type and its name give the same words as those of the user `postgres/owner`.
    fixtures::of("postgres").seed_as(cloud, "user-postgres-owner", json!({}));

    round_trip(&stack);
}

#[test]
fn an_instance_of_an_unknown_service_is_imported_as_a_generic_one() {
    let novel = "{name: novel, service_id: 901, operations: [{name: create, id: 1}]}";
    let cloud: Cloud = serving(&[novel]);
    let Some(stack) = Pulumi::on(&cloud) else {
        return;
    };
    cloud.seed("novel", "new", json!({})).unwrap();
    assert!(round_trip(&stack).contains("nubes.Instance("));
}
