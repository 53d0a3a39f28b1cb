//! Each kind of fault at each request of a call of the library ends where the undisturbed call does.

use std::time::Duration;

use nubes_sandbox::{Outcome, RequestFault};
use nubes_sdk::{Client, Destroy, Error, ErrorKind, Spec};
use nubes_tests::{Cloud, Value, fixtures, json, spec};

use super::kinds::Fault;
use super::simulation::{Program, platform, server, simulate, user};

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Create,
    Ensure,
    Destroy,
}

impl Verb {
    async fn call(self, client: &Client, specs: &[Spec]) -> Result<(), Error> {
        for spec in specs {
            match self {
                Self::Create => drop(client.create(spec).await?),
                Self::Ensure => drop(client.ensure(spec).await?),
                Self::Destroy => drop(client.destroy(spec, Destroy::Default).await?),
            }
        }
        Ok(())
    }

    /// What a user calls to finish this after a failure.
    fn again(self) -> Self {
        match self {
            Self::Create => Self::Ensure,
            other => other,
        }
    }
}

/// A verb on each of `specs`, on a platform that `seed` has prepared.
struct Change {
    seed: fn(&Cloud),
    verb: Verb,
    specs: Vec<Spec>,
}

impl Change {
    async fn prepare(&self) -> Program {
        let cloud = platform(&[]);
        (self.seed)(&cloud);
        // Jobs that the seeding has started must end.
        tokio::time::sleep(Duration::from_secs(1)).await;
        cloud.clear_logs();
        Program::on(&cloud)
    }

    /// Makes the call, with `fault` at its `nth` request.
    async fn call_with(&self, it: &Program, fault: &Fault, nth: usize) -> Result<(), Error> {
        let at_nth = |effect| RequestFault::new(effect).nth(nth as u32);
        match fault.clone() {
            Fault::Before(effect) => it.cloud.inject(at_nth(effect)),
            Fault::After(effect) => it.cloud.inject(at_nth(effect).after_effect()),
            Fault::Interrupt => return self.verb.call(&it.interrupted_at(nth), &self.specs).await,
            Fault::Kill => {
                let killed = it.alarm_at(nth);
                let call = killed.run_until_cancelled(self.verb.call(&it.client, &self.specs));
                let never_returned = Err(Error::new(ErrorKind::Cancelled, "killed"));
                return call.await.unwrap_or(never_returned);
            }
        }
        self.verb.call(&it.client, &self.specs).await
    }

    async fn disturb(&self, fault: &Fault, nth: usize, may_fail: bool) -> Result<Value, String> {
        let it = self.prepare().await;
        let first = self.call_with(&it, fault, nth).await;
        if it.cloud.pending_faults() > 0 {
            return Err("the fault never hit".to_owned());
        }
        if format!("{} {first:?}", it.shown()).contains(&it.cloud.token()) {
            return Err("the token was shown".to_owned());
        }
        // Every job ends, and every late request arrives.
        tokio::time::sleep(Duration::from_secs(600)).await;
        it.cloud.clear_faults();
        if let Err(first) = first {
            if !may_fail {
                return Err(format!("the call failed: {first}"));
            }
            let second = self.verb.again().call(&it.client, &self.specs).await;
            second.map_err(|second| format!("after {first}\n  the next call failed: {second}"))?;
        }
        Ok(result(&it.cloud))
    }

    fn sweep(&self, jobs: &[&str]) {
        let (calls, wanted) = simulate(async {
            let it = self.prepare().await;
            self.verb.call(&it.client, &self.specs).await.unwrap();
            let calls = it.cloud.calls();
            // A second call runs no job.
            let second = self.verb.again().call(&it.client, &self.specs).await;
            second.unwrap();
            (calls, result(&it.cloud))
        });
        assert_eq!(wanted["jobs"], json!(jobs));
        let passing = Fault::passing().into_iter().map(|fault| (fault, false));
        let lasting = Fault::lasting().into_iter().map(|fault| (fault, true));
        let mut failures = Vec::new();
        let mut cases = 0;
        for (fault, may_fail) in passing.chain(lasting) {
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

/// What is left on the platform, without what is random.
fn result(cloud: &Cloud) -> Value {
    let jobs = cloud.jobs().into_iter().map(|job| match job.outcome {
        Outcome::Succeeded => job.operation,
        other => format!("{} {other:?}", job.operation),
    });
    let instances = cloud.instances().into_iter().map(|mut it| {
        it.params
            .retain(|code, _| !code.ends_with("Uid") && code != "suffixName");
        json!([it.name, it.status, it.params, it.sub_resources])
    });
    json!({"jobs": Vec::from_iter(jobs), "instances": Vec::from_iter(instances)})
}

/// The server `db`, with values that no call names and that a careless modify would reset.
fn seed_server(cloud: &Cloud) {
    let params = json!({
        "clusterConfiguration": {"cpu": 600, "memory": 4096},
        "postgresConf": {"max_connections": 7},
    });
    cloud.seed("postgres", "db", params).unwrap();
}

#[test]
fn a_create_makes_one_instance_with_one_job() {
    let change = Change {
        seed: |_| {},
        verb: Verb::Create,
        specs: vec![server(600)],
    };
    change.sweep(&["create"]);
}

#[test]
fn a_modify_runs_once_and_keeps_unmanaged_values() {
    let change = Change {
        seed: seed_server,
        verb: Verb::Ensure,
        specs: vec![server(700)],
    };
    change.sweep(&["modify"]);
}

#[test]
fn an_inverse_runs_once_and_keeps_other_entries() {
    let ours = json!({"organization": "vc-org", "vip_configure": [{"name": "ours", "count": 3}]});
    let change = Change {
        seed: |cloud| {
            fixtures::of("vc_nsxt").seed(cloud);
            let entries = json!([{"name": "theirs", "count": 2}, {"name": "ours", "count": 3}]);
            cloud
                .drift("vc-org", json!({"vIPConfigure": entries}))
                .unwrap();
        },
        verb: Verb::Destroy,
        specs: vec![spec("vc_org_ip_allocation", &ours)],
    };
    change.sweep(&["modify"]);
}

#[test]
fn a_sub_resource_is_made_once() {
    let change = Change {
        seed: seed_server,
        verb: Verb::Create,
        specs: vec![user("alice")],
    };
    change.sweep(&["create_user"]);
}

#[test]
fn a_destroy_deletes_once() {
    let change = Change {
        seed: |cloud| {
            seed_server(cloud);
            let alice = json!({"username": "alice", "role": "app_user"});
            cloud.run("db", "create_user", alice).unwrap();
        },
        verb: Verb::Destroy,
        specs: vec![user("alice"), server(600)],
    };
    change.sweep(&["delete_user", "delete"]);
}
