//! The same steps through Terraform, Pulumi and Ansible. A step is a plan with its apply.

use serde_json::{Value, json};

use super::Account;
use crate::{Ansible, Cloud, Pulumi, Terraform, fixtures, hcl, parts, python};

struct Step {
    name: &'static str,
    kind: &'static str,
    attributes: Value,
    is_present: bool,
}

/// The lives of a zone's record, an S3 account and a database's user, one after another.
fn steps(cloud: &Cloud) -> Vec<Step> {
    let record = parts::of("zones_v2_record").attributes(cloud);
    let mut store = fixtures::of("s3").attributes(&|it| it.seed(cloud));
    store["resource_name"] = "files".into();
    let user = parts::of("postgres_user").attributes(cloud);

    let mut steps = Vec::new();
    let mut life = |kind, mut attributes: Value, changes: &[(&'static str, Value)]| {
        attributes["delete_on_destroy"] = true.into();
        for (name, patch) in changes {
            let is_present = !patch.is_null();
            if is_present {
                fixtures::merge(&mut attributes, patch);
            }
            steps.push(Step {
                name,
                kind,
                attributes: attributes.clone(),
                is_present,
            });
        }
    };
    let changes = [
        ("create a zone record", json!({})),
        ("change a zone record", json!({"record_ttl": 60})),
        ("delete a zone record", Value::Null),
    ];
    life("zones_v2_record", record, &changes);
    let changes = [
        ("create an S3 account", json!({})),
        ("change nothing", json!({})),
        ("change an S3 account", json!({"max_buckets_per_user": 20})),
        ("suspend an S3 account", json!({"suspended": true})),
        ("resume an S3 account", json!({"suspended": false})),
        ("delete an S3 account", Value::Null),
    ];
    life("s3", store, &changes);
    let changes = [
        ("create a user", json!({"rotation_trigger": "1"})),
        (ROTATE, json!({"rotation_trigger": "2"})),
        ("delete a user", Value::Null),
    ];
    life("postgres_user", user, &changes);
    steps
}

const ROTATE: &str = "rotate a user";

/// Through Terraform.
pub fn terraform(account: &mut Account) {
    let tf = Terraform::on(&account.cloud);
    for step in steps(&tf.cloud) {
        let block = hcl::resource(&format!("nubes_{}.it", step.kind), &step.attributes);
        tf.write(if step.is_present { &block } else { "" });
        account.count(step.name, || tf.apply());
    }
}

/// Through Pulumi, with a refresh where Terraform makes one.
pub fn pulumi(account: &mut Account) {
    let stack = Pulumi::on(&account.cloud).expect("Pulumi is installed");
    for step in steps(&stack.cloud) {
        let line = python::resource(step.kind, "it", &step.attributes);
        stack.write(if step.is_present { &line } else { "" });
        account.count(step.name, || stack.ok(&["up", "--yes", "--refresh"]));
    }
}

/// Through Ansible, which has no state and so no trigger.
pub fn ansible(account: &mut Account) {
    let ansible = Ansible::on(&account.cloud);
    for step in steps(&ansible.cloud) {
        if step.name == ROTATE {
            continue;
        }
        let mut options = step.attributes;
        let state = if step.is_present { "present" } else { "absent" };
        let patch = json!({"state": state, "rotation_trigger": null});
        fixtures::merge(&mut options, &patch);
        let task = json!({format!("nubes.cloud.{}", step.kind): options});
        account.count(step.name, || ansible.play(&[task], &[]));
    }
}

/// Builds `examples/terraform` and deletes it, one resource at a time so that the counts are exact.
pub fn example(account: &mut Account) {
    let endpoint = account.cloud.endpoint();
    let tf = Terraform::on(&account.cloud).env("TF_VAR_api_endpoint", endpoint);
    tf.copy("examples/terraform");
    let apply = |arguments: &[&str]| tf.apply_with(&[&["-parallelism=1"], arguments].concat());
    account.count("create the example", || apply(&[]).ok());
    let delete = ["-destroy", "-var", "on_destroy=delete"];
    account.count("delete the example", || apply(&delete).ok());
}

/// Plans 20 new DNS records, and applies that plan.
pub fn twenty_records(account: &mut Account) {
    let tf = Terraform::on(&account.cloud);
    let name = "ours-${count.index}";
    let patch = json!({"count": 20, "resource_name": name, "record_name": name});
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "new", patch));
    let plan = ["plan", "-out=saved"];
    account.count("plan 20 new records", || tf.run(&plan).ok());
    let apply = ["-parallelism=1", "saved"];
    account.count("apply that plan", || tf.apply_with(&apply).ok());
}
