use std::fs;
use std::path::Path;

use nubes_sandbox::{Sandbox, Settings};
use serde_json::json;

use crate::sub_resources::{record, user};
use crate::support::{Api, CATALOG, HOUR};

fn keeping(file: &Path) -> Settings {
    Settings {
        state_file: Some(file.to_owned()),
        ..Settings::default()
    }
}

#[test]
fn instances_secrets_and_jobs_under_way_survive_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.json");
    let api = Api::with(keeping(&file));
    let uid = api.seeded("postgres");
    api.succeeds(&uid, "create_user", user("alice"));
    api.configure(|settings| settings.job_length = HOUR);
    let job = api.begin(&uid, "suspend", json!({}));
    let before = api.instances();
    drop(api);

    let api = Api::with(keeping(&file));
    assert_eq!(api.instances(), before);
    assert_eq!(api.operation(&job)["isPending"], true);
    assert_eq!(api.register("redis", "postgres").status, 400);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_used_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.json");
    let refusal = |file| {
        Sandbox::start(CATALOG.clone(), keeping(file))
            .unwrap_err()
            .to_string()
    };
    for (contents, cause) in [
        (r#"{"version": 3}"#, "version 3"),
        (
            "{\"version\": 2, \"instances\": [], \"operations\": []}\n[]\nnonsense\n[]\n",
            "line 3",
        ),
        (r#"{"version": 1, "inst"#, "not a sandbox's state"),
    ] {
        fs::write(&file, contents).unwrap();
        assert!(refusal(&file).contains(cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    assert!(refusal(&folder.path().join("missing/state.json")).contains("missing"));
}

#[test]
fn a_file_that_a_crash_cut_short_opens_as_it_was_before_the_last_call() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.json");
    let api = Api::with(keeping(&file));
    let zone = api.seeded("zones_v2");
    api.succeeds(&zone, "create_record", record("TXT", "first"));
    let (before, start) = (api.instances(), fs::read(&file).unwrap().len());
    api.run(&zone, "modify_record", record("TXT", "второй"))
        .unwrap();
    let (after, bytes) = (api.instances(), fs::read(&file).unwrap());
    drop(api);

    let cuts = (start..bytes.len()).step_by(97).chain([bytes.len() - 1]);
    for (length, expected) in cuts.map(|it| (it, &before)).chain([(bytes.len(), &after)]) {
        fs::write(&file, &bytes[..length]).unwrap();
        assert_eq!(&Api::with(keeping(&file)).instances(), expected);
    }
}

#[test]
fn a_call_writes_what_it_changed_and_the_file_stays_in_proportion() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.json");
    let size = || fs::metadata(&file).unwrap().len();
    let api = Api::with(keeping(&file));
    let rows =
        (0..2000).map(|n| json!({"recordName": format!("h{n}"), "recordInput": "192.0.2.1"}));
    let zone = api
        .seed("zones_v2", "zone", json!({"records": Vec::from_iter(rows)}))
        .unwrap();
    let before = size();
    api.succeeds(&zone, "create_record", record("TXT", "one more"));
    assert!((1..10_000).contains(&(size() - before)));

    for round in 0..40 {
        api.drift(&zone, json!({"zoneName": format!("v{round}.test")}))
            .unwrap();
    }
    assert!(size() < 2 << 20);
    let instances = api.instances();
    drop(api);
    assert_eq!(Api::with(keeping(&file)).instances(), instances);
}

#[test]
fn a_file_of_format_1_opens_and_its_job_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("state.json");
    let [uid, job] = [1, 2].map(|n| format!("00000000-0000-4000-8000-00000000000{n}"));
    let state = json!({
        "version": 1,
        "instances": [{
            "uid": uid, "name": "cache", "descr": "", "service": "redis", "created": 1,
            "status": "running", "status_since": 1, "params": {}, "vault": {"adminPass": "kept"},
            "parts": {}, "reconciled": false, "modified": false, "last_draft": job, "last_job": job,
        }],
        "operations": [{
            "uid": job, "instance": uid, "name": "suspend", "created": 2, "id_shift": 0, "values": {},
            "run": {"queued": 2, "span": [3, 4], "stages": ["1. Apply"], "mishap": null, "result": null},
        }],
    });
    fs::write(&file, format!("{state:#}")).unwrap();
    let cache = Api::with(keeping(&file)).instance("cache").unwrap();
    assert_eq!(
        [&cache.status, &cache.vault["adminPass"]],
        ["suspended", "kept"]
    );
}
