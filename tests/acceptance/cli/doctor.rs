//! `nubes doctor`.

use std::collections::BTreeSet;

use nubes_sandbox::{Body, Effect, JobFault, Quirk, RequestFault};
use nubes_tests::{Cloud, Run, fixtures, json, parts};

use super::{Nubes, turn_on};

/// Each switch that reads can detect, with all that it refutes.
const DETECTED: &[(Quirk, &[&str])] = &[
    (Quirk::BlankTimestamps, &["null-timestamps"]),
    (Quirk::NullTextTimestamps, &["null-timestamps"]),
    (Quirk::LateSuccessFlag, &["prompt-verdict"]),
    (Quirk::NoSuccessFlag, &["job-verdict"]),
    (Quirk::DeleteReportsFailure, &["delete-verdict"]),
    (Quirk::NoPermission, &["instance-read"]),
    (Quirk::IdsDrift, &["parameter-ids"]),
    (Quirk::DefaultsChangePerRead, &["steady-definitions"]),
    (
        Quirk::ReshapedValues,
        &["lower-case-references", "typed-scalars"],
    ),
    (Quirk::NoEntities, &["escaped-types"]),
    (Quirk::OddErrorBodies, &["not-found-body"]),
    (Quirk::Passing401, &["steady-token"]),
    (Quirk::FilterUserAgent, &["any-user-agent"]),
    (Quirk::FilterReferer, &["no-referer"]),
    (Quirk::FilterConnections, &["any-connection"]),
    (Quirk::ShortPages, &["full-pages"]),
    (Quirk::Rfc3339Timestamps, &["timestamps"]),
    (Quirk::VaultUnreadable, &["vault-read"]),
    (Quirk::BareSecrets, &["vault-json"]),
    (Quirk::DeletedKeepNames, &["names-are-freed"]),
    (Quirk::DuplicateNames, &["unique-names"]),
    (Quirk::DeleteOnlyRunning, &["delete-when-suspended"]),
    (Quirk::EarlyDeleteNotOffered, &["delete-when-running"]),
    (Quirk::TransitionalStatuses, &["statuses"]),
    (Quirk::NoIsCreated, &["is-created"]),
    (Quirk::ListsAsArrays, &["lists-by-name"]),
    (
        Quirk::AttestedCatalogOnly,
        &["constraint-fields", "service-list"],
    ),
    (Quirk::RealmsAsArray, &["realms-as-text"]),
    (Quirk::SubmitResult200, &["submit-result"]),
    (Quirk::RowsLackCreationTime, &["row-creation-time"]),
    (Quirk::UnknownFieldsThrow, &["operation-fields"]),
    (
        Quirk::Strict,
        &["list-filters", "operation-fields", "service-list"],
    ),
];

/// Gives the account a history: jobs that ended, one that hangs, a delete, a name used twice.
fn live_in(cloud: &Cloud) {
    let seed = |service, name| fixtures::of(service).seed_as(cloud, name, json!({}));
    for service in ["postgres", "pgadmin", "vc_vdc", "s3bucket"] {
        fixtures::of(service).seed(cloud);
    }
    seed("redis", "private-cache");
    cloud.run("private-cache", "suspend", json!({})).ok();
    seed("redis", "private-old");
    cloud.run("private-old", "delete", json!({})).ok();
    seed("redis", "private-stuck");
    cloud.fail_job(JobFault::hang().instance("private-stuck"));
    cloud.run("private-stuck", "suspend", json!({})).ok();
}

pub(super) fn refuted(run: &Run) -> BTreeSet<String> {
    let report = run.json();
    let findings = report["findings"].as_array().unwrap().iter();
    let refuted = findings.filter(|finding| finding["verdict"] == "refuted");
    refuted
        .map(|it| it["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_switch_refutes_its_own_assumptions_and_no_other() {
    let mut wrong = Vec::new();
    for quirk in Quirk::ALL {
        let nubes = Nubes::new();
        live_in_with(&nubes.cloud, *quirk);
        let detected = DETECTED.iter().find(|(known, _)| known == quirk);
        let expected = detected.map_or(&[][..], |(_, ids)| ids);
        let found = refuted(&nubes.run("doctor --json"));
        if !found.iter().eq(expected) {
            wrong.push((quirk, found));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn live_in_with(cloud: &Cloud, quirk: Quirk) {
    turn_on(cloud, quirk);
    live_in(cloud);
    if quirk == Quirk::DuplicateNames {
        fixtures::of("redis").seed_as(cloud, "private-cache", json!({}));
    }
    // Reads show this one by the record that the engine makes when a dead one holds the name.
    if quirk == Quirk::DeletedKeepNames {
        let tf = nubes_tests::Terraform::on(cloud);
        tf.write(fixtures::of("redis").block(cloud, "private-old", json!({})));
        tf.apply();
    }
}

#[test]
fn a_report_comes_from_reads_alone_and_holds_no_name_id_or_secret() {
    let nubes = Nubes::new();
    live_in(&nubes.cloud);
    nubes.cloud.clear_logs();
    let run = nubes.run("doctor --strict").ok();
    let mut run = run.says("0 refuted").says("confirmed instance-read");
    run = run.says("not checked location").omits(&nubes.cloud.token());
    nubes.cloud.assert_no_writes();
    for instance in nubes.cloud.instances() {
        run = run.omits(&instance.uid).omits("private");
        run = instance.vault.values().fold(run, |run, it| run.omits(it));
    }

    nubes.cloud.configure(|settings| {
        settings.id_shift = 7000;
        settings.scalars_as_strings = true;
    });
    let tolerated = refuted(&nubes.run("doctor --json").ok());
    assert!(
        tolerated
            .iter()
            .eq(["operation-ids", "parameter-ids", "typed-scalars"])
    );
    assert_eq!(nubes.run("doctor --strict").status.code(), Some(1));
}

#[test]
fn a_report_gives_key_paths_and_latencies_and_no_marked_text() {
    let nubes = Nubes::new();
    for part in parts::all() {
        part.seed_parent(&nubes.cloud);
    }
    let user = json!({"username": "zqmarkuser", "role": "app_user"});
    nubes.cloud.run("postgres", "create_user", user).unwrap();
    let uid = nubes.cloud.seed("dummy", "zqmark-toy", json!({})).unwrap();
    let instance = json!({"instance": {
        "instanceUid": uid, "displayName": "zqmark-toy", "serviceId": 1, "descr": "zqmark",
        "explainedStatus": "zqmark", "isCreated": true,
        "state": {
            "params": {"zqmark": "zqmark"},
            "out": {
                "zqmark": {"port": 1, "zqmarkInner": [{"host": "zqmark"}]},
                "topics": {"server": {"size": 1}},
                "adminZqmark": "zqmark",
            },
            "vault": {"url": "zqmark", "fields": ["zqmark"]},
        },
    }});
    let secret = json!({"value": json!({"zqmark": {"password": "zqmark"}}).to_string()});
    for (path, body) in [("", instance), ("/vault/zqmark", secret)] {
        let reply = RequestFault::new(Effect::reply(200, Body::Text(body.to_string())));
        nubes
            .cloud
            .inject(reply.path(format!("/instances/{uid}{path}")).always());
    }

    let runs = ["doctor --write --yes --json", "doctor"].map(|line| nubes.run(line).ok());
    for run in &runs {
        let report = run.stdout.to_lowercase();
        let instances = nubes.cloud.instances().into_iter();
        let private = instances.flat_map(|it| it.vault.into_values().chain([it.uid]));
        for text in private.chain(["zqmark", "nubes-doctor", "127.0.0.1"].map(String::from)) {
            assert!(
                text.len() < 6 || !report.contains(&text.to_lowercase()),
                "{text} in {report}"
            );
        }
    }
    let report = runs[0].json();
    let (postgres, toy) = (
        &report["services"]["postgres"],
        &report["services"]["dummy"],
    );
    assert_eq!(postgres["out"]["internalMaster"], json!(["string"]));
    assert_eq!(postgres["vault"], json!({"users.*.password": ["string"]}));
    let out = json!({
        "*": ["string"], "*.port": ["number"], "*.*[].host": ["string"], "topics.*.size": ["number"],
    });
    assert_eq!(
        *toy,
        json!({"out": out, "vault": {"*.*.password": ["string"]}})
    );
    let mut calls = report["calls"].as_array().unwrap().iter();
    let run = calls
        .find(|it| it["call"] == "POST /instanceOperations/*/run")
        .unwrap();
    assert_eq!(
        (&run["count"], &run["answers"]),
        (&json!(6), &json!(["201 empty"]))
    );
    assert!(run["max_ms"].as_u64() >= run["median_ms"].as_u64());
}

#[test]
fn a_wrong_token_refutes_access_alone_and_fails() {
    let nubes = Nubes::new();
    nubes.write("token", "wrong");
    let run = nubes.run("doctor --json --token-file token");
    assert_eq!(run.status.code(), Some(1));
    assert!(refuted(&run).iter().eq(["access"]));
    run.says("HTTP 401").omits("\"confirmed\"");
}
