use std::fs;
use std::path::Path;

use nubes_sandbox::{Sandbox, Settings};
use serde_json::json;

use crate::sub_resources::user;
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
        (r#"{"version": 2}"#, "version 2"),
        (r#"{"version": 1, "inst"#, "not a sandbox's state"),
    ] {
        fs::write(&file, contents).unwrap();
        assert!(refusal(&file).contains(cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    assert!(refusal(&folder.path().join("missing/state.json")).contains("missing"));
}
