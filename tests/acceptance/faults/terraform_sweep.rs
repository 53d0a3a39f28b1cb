//! An apply that is stopped at any request from its first write on is finished by the next one.
//!
//! Retries take real time here, so the other kinds of fault are tried on the library, in `sweep`.

use std::fs;
use std::time::Duration;

use nubes_sandbox::{Effect, RequestFault};
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Cloud, Terraform, fixtures, json, parts};

#[derive(Debug, Clone, Copy)]
enum Stop {
    /// The request is refused.
    Refusal,
    /// The request takes effect, and Ctrl-C comes before its reply.
    Interrupt,
}

/// The create of one resource.
struct Create {
    address: &'static str,
    block: fn(&Cloud) -> String,
    job: &'static str,
}

impl Create {
    fn configured(&self) -> Terraform {
        let tf = Terraform::new();
        tf.write((self.block)(&tf.cloud));
        tf
    }

    fn sweep(&self, stop: Stop) {
        // Every case applies this one plan, so that only the requests of the apply are counted.
        let calm = self.configured();
        calm.run(&["plan", "-out=saved"]).ok();
        let plan = fs::read(calm.path().join("saved")).unwrap();
        calm.cloud.clear_logs();
        calm.run(&["apply", "saved"]).ok();

        let calls = calm.cloud.calls();
        let first_write = calls.iter().position(|it| it.starts_with("POST")).unwrap();
        for (index, call) in calls.iter().enumerate().skip(first_write) {
            // One value is posted like another, so only the first is tried.
            if index > 0 && calls[index - 1] == *call {
                continue;
            }
            let nth = index + 1;
            println!("{stop:?} at request {nth}, {call}");
            self.stop_and_finish(&plan, stop, nth as u32);
        }
    }

    fn stop_and_finish(&self, plan: &[u8], stop: Stop, nth: u32) {
        let tf = self.configured();
        tf.write_file("saved", plan);
        let fault = match stop {
            Stop::Refusal => RequestFault::new(Effect::status(404)),
            Stop::Interrupt => {
                RequestFault::new(Effect::Stall(Duration::from_secs(60))).after_effect()
            }
        };
        tf.cloud.inject(fault.nth(nth));
        let mut apply = tf.spawn(&["apply", "saved"]);
        apply.wait_until("the fault hits", || tf.cloud.pending_faults() == 0);
        if let Stop::Interrupt = stop {
            apply.signal("INT");
        }
        apply.wait().omits("bug in the provider");

        let second = tf.apply_with(&[]);
        if !second.status.success() {
            // Terraform tells a create that comes first nothing of the tainted object.
            second.says("terraform untaint");
            assert!((self.block)(&tf.cloud).contains("create_before_destroy"));
            tf.run(&["untaint", self.address]).ok();
            tf.apply();
        }
        assert_eq!(tf.cloud.take_jobs(), [self.job]);
        assert_eq!(tf.addresses(), [self.address]);
        assert!(!tf.is_tainted(self.address));
        let instances = tf.cloud.instances();
        assert!(instances.iter().all(|it| it.status == "running"));
        let id = tf.resource(self.address)["id"].to_string();
        assert!(instances.iter().any(|it| id.contains(&it.uid)), "{id}");
    }
}

fn storage(cloud: &Cloud) -> String {
    // The quota is left out, since only a second job can set it.
    let patch = json!({"delete_on_destroy": true, "max_buckets_per_user": null});
    fixtures::of("s3").block(cloud, "files", patch)
}

const INSTANCE: Create = Create {
    address: "nubes_s3.files",
    block: storage,
    job: "create files",
};

#[test]
fn a_create_that_is_refused_at_any_request_makes_one_instance_with_one_job() {
    INSTANCE.sweep(Stop::Refusal);
}

#[test]
fn a_create_that_is_interrupted_at_any_request_makes_one_instance_with_one_job() {
    INSTANCE.sweep(Stop::Interrupt);
}

#[test]
fn a_create_makes_one_instance_with_one_job_when_successors_come_first() {
    let create = Create {
        block: |cloud| with_lifecycle(&storage(cloud), "create_before_destroy = true"),
        ..INSTANCE
    };
    create.sweep(Stop::Interrupt);
}

#[test]
fn a_sub_resource_that_is_interrupted_at_any_request_is_made_once() {
    let create = Create {
        address: "nubes_postgres_user.it",
        block: |cloud| {
            parts::of("postgres_user").block(cloud, "it", json!({"postgres_id": "postgres"}))
        },
        job: "create_user postgres",
    };
    create.sweep(Stop::Interrupt);
}
