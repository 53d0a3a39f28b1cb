//! What Rust formats, and what Python formats or serializes.

use std::sync::{Arc, Mutex};

use nubes_sandbox::JobFault;
use nubes_sdk::services::{Flask, Nodejs};
use nubes_sdk::{AsSpec, Destroy};
use nubes_tests::{Cloud, Run, Value, json, root, spec};

use super::{MARKER, READABLE, assert_clean, clean, fail_readably, planted, prepare, seeded};

#[tokio::test]
async fn rust_formats_no_secret() {
    let cloud = Cloud::default();
    prepare(&cloud);
    let shown = Arc::new(Mutex::new(String::new()));
    let show = move |text: String| {
        let mut shown = shown.lock().unwrap();
        *shown += &format!("{text}\n");
        shown.clone()
    };
    let (events, warnings) = (show.clone(), show.clone());
    let client = cloud
        .client()
        .on_progress(move |it| drop(events(format!("{it} {it:?}"))))
        .on_warning(move |it| drop(warnings(format!("{it:?}"))));

    for it in planted(MARKER, MARKER) {
        let described = spec(it.kind, &it.attributes(&cloud)).set("log_level", "debug");
        let plan = client.plan(&described).await.unwrap();
        cloud.fail_job(JobFault::echo_secrets());
        let error = client.ensure(&described).await.unwrap_err();
        let job = client.job(error.operation().unwrap());
        let status = job.status().await.unwrap();
        let made = client.ensure(&described).await.unwrap();
        show(format!(
            "{described:?} {plan} {plan:?} {error} {error:?} {status:?} {made:?}"
        ));
    }
    let flask = client.get::<Flask>("flask").await.unwrap();
    let app = client.get::<Nodejs>("nodejs").await.unwrap();
    show(format!(
        "{client:?} {:?} {:?} {:?}",
        *flask,
        *app,
        app.app_configuration()
    ));

    let mut environment: Value = cloud.params("nodejs")["jsonEnv"].clone();
    environment["NEW"] = format!("{MARKER}0").into();
    let changed = app.as_spec().set("json_env", environment);
    show(client.plan(&changed).await.unwrap().to_string());
    fail_readably(&cloud);
    let error = client.update(&changed).await.unwrap_err().to_string();
    assert!(
        error.contains(READABLE) && error.contains("2. Deploy"),
        "{error}"
    );
    client.destroy(&app, Destroy::Default).await.unwrap();
    assert_clean(&cloud, &show(error));
}

#[test]
fn python_formats_and_serializes_no_secret() {
    let (cloud, folder) = (seeded(), tempfile::tempdir().unwrap());
    let entry = |it: &super::Planted| json!({"kind": it.kind, "id": it.id(), "attributes": it.attributes(&cloud)});
    let all = Value::from_iter(planted(MARKER, MARKER).iter().map(entry));
    std::fs::write(folder.path().join("planted.json"), all.to_string()).unwrap();
    fail_readably(&cloud);
    cloud.fail_job(JobFault::echo_secrets().times(100));

    let script = root().join("tests/fixtures/print_everything.py");
    let pytest = "-B -m pytest -p no:cacheprovider --showlocals --tb=long -vv -rA";
    let mut python = cloud.python(folder.path());
    let run = Run::of(python.args(pytest.split(' ')).arg(script));
    clean(&cloud, run)
        .says("5 failed, 1 passed")
        .says(READABLE)
        .says("Its environment")
        .says("private_token=*******");
}
