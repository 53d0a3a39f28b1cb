//! Each kind of fault at each request of an apply ends where the undisturbed apply does.

use nubes_sandbox::Outcome;
use nubes_sdk::ErrorKind;
use nubes_tests::{Cloud, Value, fixtures, json};

use super::kinds::{Fault, calm_down};
use super::stack::Stack;
use super::world::{Block, platform, simulate};

/// An apply of `after`, on a platform and a state that `seed` and `before` have prepared.
struct Change {
    seed: fn(&Cloud),
    before: Vec<Block>,
    after: Vec<Block>,
    create_first: bool,
}

impl Change {
    fn new(before: Vec<Block>, after: Vec<Block>) -> Self {
        Self {
            seed: |_| {},
            before,
            after,
            create_first: false,
        }
    }

    async fn prepare(&self) -> Stack {
        let mut stack = Stack::on(&platform(&[]));
        if self.create_first {
            stack.creates_first = true;
        }
        (self.seed)(&stack.cloud);
        stack.apply(&self.before).await.unwrap();
        if stack.labels().contains(&"db") {
            // Values that the configuration leaves alone, and that a careless modify would reset.
            let unmanaged = json!({"clusterConfiguration": {"memory": 4096}, "postgresConf": {"max_connections": 7}});
            stack.cloud.drift("db", unmanaged).unwrap();
        }
        stack.cloud.clear_logs();
        stack
    }

    async fn disturb(&self, fault: &Fault, nth: usize, may_fail: bool) -> Result<Value, String> {
        let mut stack = self.prepare().await;
        fault.arm(&stack, nth);
        let first = stack.apply(&self.after).await;
        if stack.cloud.pending_faults() > 0 {
            return Err("the fault never hit".to_owned());
        }
        calm_down(&stack).await;
        let mut blocks = self.after.clone();
        if let Err(first) = first {
            if !may_fail {
                return Err(format!("the apply failed: {first}"));
            }
            let mut second = stack.apply(&blocks).await;
            let advice = "adopt_existing_on_create";
            if fault.is_kill()
                && second.as_ref().is_err_and(|error| {
                    error.kind() == ErrorKind::NameTaken
                        && error.remedies().contains(&nubes_sdk::Remedy::Adopt)
                })
            {
                blocks = blocks
                    .into_iter()
                    .map(|block| block.with(advice, true))
                    .collect();
                second = stack.apply(&blocks).await;
            }
            second.map_err(|second| format!("after {first}\n  the next apply failed: {second}"))?;
        }
        match stack.changes(&blocks).await {
            Ok(changes) if changes.is_empty() => {}
            other => return Err(format!("the next plan is {other:?}")),
        }
        if stack.told().contains(&stack.cloud.token()) {
            return Err("the token was shown".to_owned());
        }
        Ok(result(&stack))
    }

    fn sweep(&self, jobs: &[&str]) {
        let (calls, wanted) = simulate(async {
            let mut stack = self.prepare().await;
            stack.apply(&self.after).await.unwrap();
            (stack.cloud.calls(), result(&stack))
        });
        assert_eq!(wanted["jobs"], json!(jobs));
        let passing = Fault::passing().into_iter().map(|fault| (fault, false));
        let lasting = Fault::lasting().into_iter().map(|fault| (fault, true));
        let (mut failures, mut cases) = (Vec::new(), 0);
        // The order of a replacement matters only after a failure.
        for (fault, may_fail) in passing.filter(|_| !self.create_first).chain(lasting) {
            for (call, nth) in calls.iter().zip(1..) {
                cases += 1;
                let why = match simulate(self.disturb(&fault, nth, may_fail)) {
                    Ok(actual) if actual == wanted => continue,
                    Ok(actual) => format!("it ended as {actual}\n  and not as {wanted}"),
                    Err(why) => why,
                };
                failures.push(format!("{fault:?} at request {nth}, {call}:\n  {why}"));
            }
        }
        println!("{cases} cases");
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}

/// What an apply leaves on the platform and in the state, without what is random.
fn result(stack: &Stack) -> Value {
    let jobs = stack.cloud.jobs().into_iter().map(|job| match job.outcome {
        Outcome::Succeeded => job.operation,
        other => format!("{} {other:?}", job.operation),
    });
    let instances = stack.cloud.instances().into_iter().map(|mut it| {
        it.params
            .retain(|code, _| !code.ends_with("Uid") && code != "suffixName");
        let managed = stack.attribute(&it.name, "id") == it.uid;
        json!([it.name, it.status, it.params, it.sub_resources, managed])
    });
    json!({"jobs": Vec::from_iter(jobs), "instances": Vec::from_iter(instances), "state": stack.labels()})
}

#[test]
fn a_create_makes_one_instance_with_one_job() {
    Change::new(vec![], vec![Block::server(600)]).sweep(&["create"]);
}

#[test]
fn a_create_makes_one_instance_with_one_job_when_successors_come_first() {
    let change = Change {
        create_first: true,
        ..Change::new(vec![], vec![Block::server(600)])
    };
    change.sweep(&["create"]);
}

#[test]
fn a_modify_runs_once_and_keeps_unmanaged_values() {
    Change::new(vec![Block::server(600)], vec![Block::server(700)]).sweep(&["modify"]);
}

#[test]
fn an_inverse_runs_once_and_keeps_other_entries() {
    let entries = json!([{"name": "ours", "count": 3}]);
    let config = json!({"organization": "vc-org", "vip_configure": entries});
    let seed = |cloud: &Cloud| {
        fixtures::of("vc_nsxt").seed(cloud);
        let theirs = json!({"vIPConfigure": [{"name": "theirs", "count": 2}]});
        cloud.drift("vc-org", theirs).unwrap();
    };
    let before = vec![Block::new("vc_org_ip_allocation", "addresses", config)];
    Change {
        seed,
        ..Change::new(before, vec![])
    }
    .sweep(&["modify"]);
}

#[test]
fn a_sub_resource_is_made_once() {
    let seed = |cloud: &Cloud| drop(cloud.seed("postgres", "db", json!({})).unwrap());
    Change {
        seed,
        ..Change::new(vec![], vec![Block::user("alice")])
    }
    .sweep(&["create_user"]);
}

#[test]
fn a_destroy_deletes_once_and_leaves_no_state() {
    let before = vec![Block::server(600), Block::user("alice")];
    Change::new(before, vec![]).sweep(&["delete_user", "delete"]);
}
