//! A service that no build has seen, from the API to a resource.

use nubes_tests::{Run, Terraform};

use super::{Nubes, serving};

/// Its names and descriptions try to be code. The generator's tests make typed structs from it too.
const SERVICE: &str = include_str!("../../fixtures/catalog/901_message_queue.yaml");

/// A sandbox with the service, whose file is synced into `synced/`.
fn synced() -> Nubes {
    let nubes = Nubes::on(&serving(&[SERVICE]));
    nubes.run("catalog sync --out synced").ok();
    assert_eq!(nubes.read("synced/901_message_queue.yaml"), SERVICE);
    nubes.run("catalog check synced").ok();
    nubes
}

#[test]
fn a_synced_service_is_applied_through_terraform() {
    let nubes = synced();
    let tf = Terraform::on(&nubes.cloud).env("NUBES_CATALOG_DIR", nubes.path().join("synced"));
    tf.write(
        r#"resource "nubes_message_queue" "it" {
          resource_name = "jobs"
          depth         = 5
        }"#,
    );
    tf.apply();
    tf.assert_no_changes();
    tf.edit("5", "6").apply();
    assert_eq!(tf.cloud.take_jobs(), ["create jobs", "modify jobs"]);
    assert_eq!(tf.cloud.params("jobs")["depth"], 6);
    tf.edit("6", "101").plan_fails("between 1 and 100");
}

#[test]
fn a_synced_service_is_applied_through_python() {
    let nubes = synced();
    let script = "
import nubes
with nubes.Client() as cloud:
    for depth in (5, 5, 6):
        queue = cloud.ensure(nubes.Dynamic('message_queue', resource_name='jobs', depth=depth))
print(queue['status'], queue['depth'])";
    let mut python = nubes.cloud.python(nubes.path());
    let python = python
        .env("NUBES_CATALOG_DIR", "synced")
        .args(["-c", script]);
    Run::of(python).ok().says("running 6");
    assert_eq!(nubes.cloud.take_jobs(), ["create jobs", "modify jobs"]);
}
