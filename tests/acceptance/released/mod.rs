//! What a release stored opens whole, and runs no job that was not owed.
//!
//! `fixtures/released/` has a folder for each release. A folder in that holds a configuration, which
//! says how it came about, and the states that the release's provider and sandbox were left with.
//! Only white space and Pulumi's source positions were taken out. Never write them anew with a later
//! release.

mod profiles;
mod pulumi;
mod terraform;

use std::fs;
use std::path::PathBuf;

use nubes_tests::{Cloud, Pulumi, Settings, Terraform, Value, json, root};
use tempfile::NamedTempFile;

const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];

/// The one job that is owed in `unfinished`: the create that had failed.
const OWED: [&str; 1] = ["create failed"];

fn folder(release: &str, name: &str) -> PathBuf {
    root()
        .join("tests/fixtures/released")
        .join(release)
        .join(name)
}

struct Fixture {
    folder: PathBuf,
    cloud: Cloud,
    _sandbox_state: NamedTempFile,
}

impl Fixture {
    fn of_each_release(name: &str) -> impl Iterator<Item = Self> {
        RELEASES
            .into_iter()
            .map(move |release| Self::open(release, name))
    }

    fn open(release: &str, name: &str) -> Self {
        println!("{name} of {release}");
        let folder = folder(release, name);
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

    /// The instances in the sandbox's file: a snapshot and, since its format 2, a line for each change.
    fn stored_instances(&self) -> Vec<Value> {
        let text = self.read("sandbox.json");
        let mut lines = text.lines().map(|line| line.parse::<Value>().unwrap());
        let snapshot = lines.next().unwrap();
        let mut instances = snapshot["instances"].as_array().unwrap().clone();
        for line in lines {
            let changes = line.as_array().unwrap().iter();
            for changed in changes.filter_map(|change| change.get("instance")) {
                match instances.iter_mut().find(|it| it["uid"] == changed["uid"]) {
                    Some(earlier) => *earlier = changed.clone(),
                    None => instances.push(changed.clone()),
                }
            }
        }
        instances
    }

    /// Checks that the platform has the instances that the release left, and no others.
    #[track_caller]
    fn assert_same_instances(&self) {
        let mut stored = self.stored_instances();
        let live = self.cloud.instances();
        assert_eq!(live.len(), stored.len());
        for (live, stored) in live.iter().zip(&mut stored) {
            assert_eq!(stored["uid"], live.uid);
            if stored["status"] == "not created" {
                assert_eq!(live.status, "running");
            } else {
                assert_eq!(stored["status"], live.status);
                // The sandbox stores a zone's records apart, and shows them among its parameters.
                if stored["params"]["records"] == json!([]) {
                    stored["params"]["records"].take();
                }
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
