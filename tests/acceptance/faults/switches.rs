//! A whole life under each of the sandbox's switches.

use nubes_sandbox::{Outcome, Quirk};
use nubes_sdk::{ErrorKind, Result};
use nubes_tests::{Value, json};

use super::stack::Stack;
use super::world::{Block, platform, simulate};

fn blocks(changed: bool) -> Vec<Block> {
    let (message, address) = if changed {
        ("second", "192.0.2.2")
    } else {
        ("first", "192.0.2.1")
    };
    let instance = |kind, name: &str, config: Value| {
        Block::new(kind, name, config)
            .with("resource_name", name)
            .with("delete_on_destroy", true)
    };
    let all = [
        Block::server(if changed { 700 } else { 600 }),
        Block::user("Alice"),
        instance(
            "dummy",
            "toy",
            json!({
                "resource_realm": "test",
                "arr": ["test"],
                "bodymessage": message,
                "map_example": {"secret": "not-for-logs"},
            }),
        ),
        instance(
            "dnsrecord",
            "www",
            json!({
                "zone_uid": "zone", "record_type": "A", "record_name": "www", "record_input": address,
            }),
        ),
    ];
    all.map(|block| block.with("operation_timeout", "2m"))
        .into()
}

/// Create, change, destroy, and create again under the same names.
async fn live(stack: &mut Stack, tries: usize) -> Result<()> {
    stack
        .cloud
        .seed("zones_v2", "zone", json!({"zoneName": "example.test"}))
        .unwrap();
    for blocks in [blocks(false), blocks(true), Vec::new(), blocks(false)] {
        let mut outcome = stack.apply(&blocks).await;
        for _ in 1..tries {
            outcome = stack.apply(&blocks).await;
        }
        outcome?;
        assert_eq!(stack.changes(&blocks).await?, [""; 0]);
    }
    Ok(())
}

#[test]
fn a_whole_life_ends_alike_under_every_switch() {
    let done = |stack: &Stack| {
        // Some switches make a job that did its work report a failure.
        let undone = Outcome::Failed("The create was rolled back".to_owned());
        let jobs = stack
            .cloud
            .jobs()
            .into_iter()
            .filter(|job| job.outcome != undone);
        let alive = stack.cloud.instances().into_iter().filter(|it| !it.deleted);
        let alive = Vec::from_iter(alive.map(|it| (it.service, it.status)));
        (
            Vec::from_iter(jobs.map(|job| (job.service, job.operation))),
            alive,
        )
    };
    let wanted = simulate(async {
        let mut stack = Stack::on(&platform(&[]));
        live(&mut stack, 1).await.unwrap();
        done(&stack)
    });
    assert_eq!(wanted.0.len(), 4 + 3 + 4 + 4);
    let mut failures = Vec::new();
    for quirk in Quirk::ALL {
        simulate(async {
            let mut stack = Stack::on(&platform(&[*quirk]));
            let tries = if *quirk == Quirk::CreateRollsBack {
                4
            } else {
                1
            };
            let outcome = live(&mut stack, tries).await;
            // These leave a client no way to succeed.
            let end = match quirk {
                Quirk::JobsHang => Some(ErrorKind::Timeout),
                Quirk::NoPermission => Some(ErrorKind::NotFound),
                Quirk::NoSuccessFlag => Some(ErrorKind::JobFailed),
                _ => None,
            };
            let as_wanted = match &outcome {
                Ok(()) => end.is_none() && done(&stack) == wanted,
                Err(error) => {
                    end == Some(error.kind())
                        && stack.attribute("db", "id") == stack.cloud.uid("db")
                }
            };
            if !as_wanted {
                failures.push(format!("{quirk}: {outcome:?} {:?}", done(&stack)));
            }
        });
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
