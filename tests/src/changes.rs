//! The jobs that each common change takes through Terraform.

use serde_json::{Value, json};

use crate::{Terraform, estate, fixtures, parts};

/// One change, and its jobs.
#[derive(Debug)]
pub struct Change {
    /// What was done.
    pub what: String,
    /// The operations that we ran for it, in order.
    pub ours: Vec<String>,
    /// How many jobs the Go provider runs, counted from its source.
    pub go: usize,
    /// The fewest with which the platform can get there.
    pub fewest: usize,
}

struct Trial {
    tf: Terraform,
    changes: Vec<Change>,
}

impl Trial {
    fn apply(&mut self, what: &str, [go, fewest]: [usize; 2], hcl: &str) {
        self.tf.cloud.clear_logs();
        self.tf.write(hcl).apply();
        self.note(what, go, fewest);
    }

    fn note(&mut self, what: &str, go: usize, fewest: usize) {
        let ours = self.tf.cloud.jobs().into_iter().map(|job| job.operation);
        self.changes.push(Change {
            what: what.to_owned(),
            ours: ours.collect(),
            go,
            fewest,
        });
    }
}

/// Makes each change.
pub fn all() -> Vec<Change> {
    let made = [instance, sub_resources, chain].map(|make| {
        let (tf, changes) = (Terraform::new(), Vec::new());
        let mut trial = Trial { tf, changes };
        make(&mut trial);
        trial.changes
    });
    made.into_iter().flatten().collect()
}

fn instance(trial: &mut Trial) {
    let (cloud, mut patch) = (trial.tf.cloud.clone(), json!({}));
    let mut vdc = |more: Value| {
        fixtures::merge(&mut patch, &more);
        fixtures::of("vc_vdc").block(&cloud, "main", patch.clone())
    };
    trial.apply("Create", [1, 1], &vdc(json!({})));
    trial.apply("Resize", [1, 1], &vdc(json!({"cpu_allocated": 30})));
    let both = json!({"cpu_allocated": 32, "mem_allocated": 96});
    trial.apply("Change two attributes", [1, 1], &vdc(both));
    let flag = vdc(json!({"adopt_existing_on_create": true}));
    trial.apply("Change a flag", [0, 0], &flag);
    trial.tf.run(&["state", "rm", "nubes_vc_vdc.main"]).ok();
    trial.apply("Adopt", [0, 0], &flag);
    trial.apply("Suspend", [1, 1], &vdc(json!({"suspended": true})));
    trial.apply("Resume", [1, 1], &vdc(json!({"suspended": false})));
    cloud.set_status("main", "suspended").unwrap();
    let changed = vdc(json!({"cpu_allocated": 34, "delete_on_destroy": true}));
    trial.apply("Resume with a change", [2, 2], &changed);
    trial.apply("Delete what wants a suspend first", [2, 2], "");
}

fn sub_resources(trial: &mut Trial) {
    let cloud = trial.tf.cloud.clone();
    for owner in ["owner", "heir"] {
        parts::of("postgres_user").seed(&cloud, json!({"username": owner}));
    }
    parts::of("kafka_topic").seed(&cloud, json!({}));
    // The platform cannot change a database, so another owner takes a delete and a create.
    for (noun, kind, change, jobs) in [
        ("user", "kafka_user", json!({"group": "others"}), 1),
        (
            "database",
            "postgres_database",
            json!({"db_owner": "heir"}),
            2,
        ),
        (
            "zone record",
            "zones_v2_record",
            json!({"record_ttl": 60}),
            1,
        ),
    ] {
        let block = |mut patch: Value| {
            patch["delete_on_destroy"] = true.into();
            parts::of(kind).block(&cloud, "it", patch)
        };
        trial.apply(&format!("Add a {noun}"), [1, 1], &block(json!({})));
        trial.apply(&format!("Change a {noun}"), [jobs; 2], &block(change));
        trial.apply(&format!("Delete a {noun}"), [1, 1], "");
    }
}

/// One `modify` could set SNAT and the balancer together, but each is a resource of its own. The Go
/// provider's balancer is a part of the Edge, and its rollback leaves that on.
fn chain(trial: &mut Trial) {
    trial.apply("Build the modifier chain", [8, 7], &estate::network());
    let mode = "provider \"nubes\" { on_destroy = \"rollback\" }";
    trial.tf.cloud.clear_logs();
    trial.tf.write_file("mode.tf", mode).destroy();
    trial.note("Roll the chain back", 6, 6);
}
