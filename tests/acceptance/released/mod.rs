//! State that release 0.1.0 wrote opens whole, and runs no job.
//!
//! Each folder of `fixtures/released/` holds a configuration, which says how it came about, and the
//! states that 0.1.0's provider and sandbox were left with. Only white space and Pulumi's source
//! positions were taken out. Never write them anew with a later release.

use std::fs;
use std::path::PathBuf;

use nubes_tests::{Cloud, Pulumi, Settings, Terraform, Value, root};
use tempfile::NamedTempFile;

/// The one job that is owed in `unfinished`: the create that had failed.
const OWED: [&str; 1] = ["create failed"];

struct Fixture {
    folder: PathBuf,
    cloud: Cloud,
    _sandbox_state: NamedTempFile,
}

impl Fixture {
    fn open(name: &str) -> Self {
        let folder = root().join("tests/fixtures/released").join(name);
        let sandbox_state = NamedTempFile::new().unwrap();
        fs::copy(folder.join("sandbox.json"), &sandbox_state).unwrap();
        let cloud = Cloud::with(Settings {
            state_file: Some(sandbox_state.path().to_owned()),
            ..Settings::default()
        });
        Self {
            folder,
            cloud,
            _sandbox_state: sandbox_state,
        }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    fn terraform(&self) -> Terraform {
        let tf = Terraform::on(&self.cloud);
        tf.write(self.read("main.tf"))
            .write_file("terraform.tfstate", self.read("state.json"));
        tf
    }

    fn pulumi(&self) -> Option<Pulumi> {
        let stack = Pulumi::on(&self.cloud)?;
        for file in ["__main__.py", "Pulumi.test.yaml", "state.json"] {
            stack.write_file(file, &self.read(file));
        }
        stack.ok(&["stack", "import", "--file", "state.json"]);
        Some(stack)
    }

    /// Checks that the platform has the instances that 0.1.0 left, and no others.
    #[track_caller]
    fn assert_same_instances(&self) {
        let stored: Value = self.read("sandbox.json").parse().unwrap();
        let stored = stored["instances"].as_array().unwrap();
        let live = self.cloud.instances();
        assert_eq!(live.len(), stored.len());
        for (live, stored) in live.iter().zip(stored) {
            assert_eq!(stored["uid"], live.uid);
            if stored["status"] == "not created" {
                assert_eq!(live.status, "running");
            } else {
                assert_eq!(stored["status"], live.status);
                assert_kept(&stored["params"], &live.params.clone().into(), &live.name);
            }
        }
    }
}

/// Checks that every value of `old` is in `new`, which may have more.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Null => {}
        Value::Object(members) => {
            for (key, old) in members {
                assert_kept(old, &new[key], &format!("{place}.{key}"));
            }
        }
        _ => assert_eq!(old, new, "at {place}"),
    }
}

/// Each resource's attributes, by address.
fn attributes(tf: &Terraform) -> Value {
    let all = tf.addresses().into_iter();
    Value::from_iter(all.map(|address| (address.clone(), tf.resource(&address))))
}

/// Our entries in the stack, with the secrets in clear.
fn entries(stack: &Pulumi) -> Vec<Value> {
    let state = stack.ok(&["stack", "export", "--show-secrets"]).json();
    let mut all = state["deployment"]["resources"].as_array().unwrap().clone();
    all.retain(|it| it["type"].as_str().unwrap().starts_with("nubes:"));
    all
}

/// Each resource's id and outputs, by URN.
fn outputs(stack: &Pulumi) -> Value {
    Value::from_iter(entries(stack).iter().map(|it| {
        let mut outputs = it["outputs"].clone();
        outputs["id"] = it["id"].clone();
        (it["urn"].as_str().unwrap(), outputs)
    }))
}

/// Without the maps that copy what the platform reports, which a refresh renews.
fn without_reports(mut resources: Value) -> Value {
    for resource in resources.as_object_mut().unwrap().values_mut() {
        let attributes = resource.as_object_mut().unwrap();
        attributes.retain(|name, _| !name.starts_with("state") && !name.starts_with("vault"));
    }
    resources
}

fn ids(resources: &Value) -> Value {
    let all = resources.as_object().unwrap().iter();
    Value::from_iter(all.map(|(name, it)| (name, it["id"].clone())))
}

#[test]
fn a_terraform_state_keeps_every_value_and_plans_no_change() {
    let fixture = Fixture::open("terraform/settled");
    let tf = fixture.terraform();
    let old = attributes(&tf);
    assert_eq!(tf.addresses().len(), 17);

    assert_eq!(
        tf.run(&["plan", "-detailed-exitcode"]).status.code(),
        Some(0)
    );
    // Without a refresh Terraform shows an update, with no value, to mark the new secret outputs.
    let run = tf.apply_with(&["-refresh=false"]).ok();
    run.says("0 to add").says("0 to destroy").omits(" -> ");
    assert_kept(&old, &attributes(&tf), "unrefreshed");
    let server = tf
        .addresses()
        .into_iter()
        .find(|it| it.starts_with("nubes_postgres."));
    let server = tf.resource(&server.unwrap());
    assert!(server["host"].is_string() && server["host"] == server["state_out"]["internalMaster"]);
    tf.apply().says("0 added, 0 changed, 0 destroyed");
    assert_kept(&without_reports(old), &attributes(&tf), "refreshed");

    tf.cloud.assert_no_writes();
    fixture.assert_same_instances();
}

#[test]
fn terraform_goes_on_with_unfinished_entries_and_repeats_no_job() {
    let fixture = Fixture::open("terraform/unfinished");
    let tf = fixture.terraform();
    let old = ids(&attributes(&tf));
    assert!(tf.is_tainted("nubes_s3.marked"));
    tf.run(&["untaint", "nubes_s3.marked"]).ok();

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), OWED);
    assert_eq!(ids(&attributes(&tf)), old);
    tf.assert_no_changes();
    fixture.assert_same_instances();
}

#[test]
fn a_deposed_object_leaves_its_successors_instance_alone() {
    let fixture = Fixture::open("terraform/deposed");
    let tf = fixture.terraform();
    assert_eq!(tf.addresses(), ["nubes_s3.files"; 2]);

    tf.apply();
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), ["nubes_s3.files"]);
    assert_eq!(tf.resource("nubes_s3.files")["id"], tf.cloud.uid("files"));
    tf.assert_no_changes();
    fixture.assert_same_instances();
}

#[test]
fn a_pulumi_state_keeps_every_value_and_previews_no_change() {
    let fixture = Fixture::open("pulumi/settled");
    let Some(stack) = fixture.pulumi() else {
        return;
    };
    let old = outputs(&stack);
    assert_eq!(old.as_object().unwrap().len(), 12);

    assert_eq!(stack.preview(), [""; 0]);
    stack.ok(&["up", "--yes", "--skip-preview", "--refresh"]);
    assert_kept(&without_reports(old), &outputs(&stack), "refreshed");

    stack.cloud.assert_no_writes();
    fixture.assert_same_instances();
}

#[test]
fn pulumi_goes_on_with_unfinished_entries_and_repeats_no_job() {
    let fixture = Fixture::open("pulumi/unfinished");
    let Some(stack) = fixture.pulumi() else {
        return;
    };
    let old = ids(&outputs(&stack));

    stack.up();
    assert_eq!(stack.cloud.take_jobs(), OWED);
    assert_eq!(ids(&outputs(&stack)), old);
    stack.assert_no_changes();
    fixture.assert_same_instances();
}

#[test]
fn a_pulumi_entry_that_awaits_its_delete_leaves_its_successors_instance_alone() {
    let fixture = Fixture::open("pulumi/deposed");
    let Some(stack) = fixture.pulumi() else {
        return;
    };
    assert_eq!(entries(&stack).len(), 2);

    stack.up();
    stack.cloud.assert_no_writes();
    assert_eq!(stack.resources().len(), 1);
    assert_eq!(stack.resource("files")["id"], stack.cloud.uid("files"));
    fixture.assert_same_instances();
}
