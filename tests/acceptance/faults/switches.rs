//! A whole life under each of the sandbox's switches.

use std::time::Duration;

use nubes_sandbox::{Outcome, Quirk};
use nubes_sdk::cloud::Change;
use nubes_sdk::{Destroy, ErrorKind, InstanceUid, Result, Spec};
use nubes_tests::{Cloud, json, spec};

use super::simulation::{Program, server, simulate, user};

fn specs(changed: bool) -> [Spec; 4] {
    let (cpu, message, address) = if changed {
        (700, "second", "192.0.2.2")
    } else {
        (600, "first", "192.0.2.1")
    };
    let toy = json!({
        "resource_name": "toy", "delete_on_destroy": true, "resource_realm": "test",
        "arr": ["test"], "bodymessage": message, "map_example": {"secret": "not-for-logs"},
    });
    let record = json!({
        "resource_name": "www", "zone_uid": "zone",
        "record_type": "A", "record_name": "www", "record_input": address,
    });
    [
        server(cpu),
        user("Alice"),
        spec("dummy", &toy),
        spec("dnsrecord", &record),
    ]
}

/// Create, change, destroy, and create again under the same names.
async fn live(it: &Program, quirk: Option<Quirk>) -> Result<()> {
    let client = it.client.clone().with_timeout(Duration::from_secs(120));
    let zone = json!({"zoneName": "example.test"});
    it.cloud.seed("zones_v2", "zone", zone).unwrap();
    let ensure_all = async |changed| -> Result<()> {
        for spec in specs(changed) {
            if quirk == Some(Quirk::CreateRollsBack) {
                client.ensure(&spec).await.ok();
            }
            client.ensure(&spec).await?;
            let plan = client.plan(&spec).await?;
            // With no state, a secret that the platform leaves out cannot be told from none.
            let is_hidden = |change: &Change| {
                change.attribute == "map_example.secret"
                    && quirk == Some(Quirk::SecretMembersOmitted)
            };
            let is_settled =
                plan.is_empty() || matches!(&plan.changes[..], [one] if is_hidden(one));
            assert!(is_settled, "{plan}");
        }
        Ok(())
    };
    ensure_all(false).await?;
    ensure_all(true).await?;
    for spec in specs(true).iter().rev() {
        client.destroy(spec, Destroy::Default).await?;
    }
    ensure_all(false).await
}

/// The jobs that ran, and the instances that are left.
fn done(cloud: &Cloud) -> [Vec<String>; 2] {
    // Some switches make a job that did its work report a failure.
    let undone = Outcome::Failed("The create was rolled back".to_owned());
    let jobs = cloud.jobs().into_iter().filter(|job| job.outcome != undone);
    let alive = cloud.instances().into_iter().filter(|it| !it.deleted);
    [
        Vec::from_iter(jobs.map(|job| format!("{} {}", job.operation, job.service))),
        Vec::from_iter(alive.map(|it| format!("{} {}", it.service, it.status))),
    ]
}

#[test]
fn a_whole_life_ends_alike_under_every_switch() {
    let wanted = simulate(async {
        let it = Program::new(&[]);
        live(&it, None).await.unwrap();
        done(&it.cloud)
    });
    assert_eq!(wanted[0].len(), 4 + 3 + 4 + 4);
    let mut failures = Vec::new();
    for quirk in Quirk::ALL {
        simulate(async {
            let it = Program::new(&[*quirk]);
            let outcome = live(&it, Some(*quirk)).await;
            // These leave a client no way to succeed.
            let end = match quirk {
                Quirk::JobsHang => Some(ErrorKind::Timeout),
                Quirk::NoPermission => Some(ErrorKind::NotFound),
                Quirk::NoSuccessFlag => Some(ErrorKind::JobFailed),
                // The platform's own check refuses the draft that has lost a required value.
                Quirk::ValuesDropped => Some(ErrorKind::Rejected),
                _ => None,
            };
            let as_wanted = match &outcome {
                Ok(()) => end.is_none() && done(&it.cloud) == wanted,
                Err(error) => {
                    end == Some(error.kind())
                        && error.instance() == InstanceUid::parse(&it.cloud.uid("db"))
                }
            };
            if !as_wanted {
                failures.push(format!("{quirk}: {outcome:?} {:?}", done(&it.cloud)));
            }
        });
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
