//! Options, results and failures, and the two ways in which a task runs.

use std::fs;

use nubes_tests::{Ansible, Cloud, Value, fixtures, json, parts};

use super::{as_module, task, with};

fn failing(task: Value) -> Value {
    with(task, json!({"ignore_errors": true}))
}

fn checked(task: Value) -> Value {
    with(task, json!({"check_mode": true}))
}

#[track_caller]
fn assert_fails(result: &Value, words: &str) {
    let says = result["msg"].as_str().is_some_and(|it| it.contains(words));
    assert!(result["failed"] == true && says, "{result}");
}

#[test]
fn absent_erases_data_only_when_told_to_and_check_mode_says_the_same() {
    let ansible = Ansible::default();
    let cloud = &ansible.cloud;
    parts::of("postgres_user").seed(cloud, json!({}));
    parts::of("postgres_database").seed(cloud, json!({}));
    cloud.clear_logs();
    let absent = |module: &str, mut options: Value, flags: Value| {
        fixtures::merge(&mut options, &flags);
        options["state"] = "absent".into();
        failing(task(module, options))
    };
    let database = |flags| {
        let named = json!({"postgres_id": "postgres", "db_name": "shop"});
        absent("postgres_database", named, flags)
    };
    let server = |flags| absent("postgres", json!({"resource_name": "postgres"}), flags);
    let tasks = [
        checked(database(json!({}))),
        // As `-e` gives it.
        database(json!({"delete_on_destroy": "no"})),
        database(json!({"delete_on_destroy": true, "on_destroy": "freeze"})),
        checked(server(json!({"delete_on_destroy": true}))),
        server(json!({"delete_on_destroy": true})),
        checked(database(json!({"delete_on_destroy": true}))),
        database(json!({"delete_on_destroy": "yes"})),
        database(json!({})),
    ];
    let played = ansible.play(&tasks, &[]);

    assert_fails(&played.results[0], "`delete_on_destroy: true`");
    assert_eq!(played.results[0]["msg"], played.results[1]["msg"]);
    assert_fails(&played.results[4], "`delete_contents: true`");
    let actions = ["nothing", "delete", "delete", "delete", "nothing"];
    assert_eq!(played.actions(), actions);
    let warned = played.run.says("Left on the platform");
    warned
        .says("Something must be gone first")
        .says("Deleted for good");
    assert_eq!(cloud.take_jobs(), ["delete_database postgres"]);
}

#[test]
fn a_task_gives_the_same_in_the_worker_as_a_module_and_in_the_background() {
    let ansible = Ansible::default();
    let other = Cloud::default();
    fixtures::of("redis").seed_as(&other, "{{ 6 * 7 }}", json!({}));
    fixtures::of("redis").seed(&other);
    fs::write(ansible.path().join("token"), other.token()).unwrap();
    let elsewhere = |task| {
        with(
            task,
            json!({"environment": {"NUBES_API_ENDPOINT": other.endpoint()}}),
        )
    };
    let cache = || {
        let mut options = fixtures::of("redis").changed().attributes(&|it| it.name());
        options["api_token_file"] = "token".into();
        elsewhere(task("redis", options))
    };
    let listing = json!({"type": "redis", "api_token_file": "token"});
    let tasks = [
        checked(cache()),
        as_module(checked(cache())),
        with(cache(), json!({"async": 60, "poll": 1})),
        with(
            elsewhere(task("info", listing)),
            json!({"register": "found"}),
        ),
        json!({"debug": {"msg": "{{ found.instances | map(attribute='name') | sort }}"}}),
    ];
    let played = ansible.play(&tasks, &["--diff"]);

    let [here, apart, background, _, names] = &played.results[..] else {
        panic!("{}", played.run);
    };
    let diff = json!({"before": {"cluster_configuration.cpu": 1000}, "after": {"cluster_configuration.cpu": 2000}});
    assert_eq!(here["diff"], diff);
    for (key, value) in here.as_object().unwrap() {
        assert!(
            key.starts_with('_') || apart[key] == *value,
            "{key}: {apart}"
        );
    }
    assert!(here["invocation"].is_null() && apart["invocation"].is_object());
    assert_eq!(background["cluster_configuration"]["cpu"], 2000);
    assert_eq!(names["msg"], json!(["redis", "{{ 6 * 7 }}"]));
    assert_eq!(other.take_jobs(), ["modify redis"]);
    assert_eq!(ansible.cloud.calls(), [""; 0]);
}

#[test]
fn reads_and_lookups_tell_what_is_missing() {
    let ansible = Ansible::default();
    let cloud = &ansible.cloud;
    parts::of("postgres_user").seed(cloud, json!({}));
    let lookup = |arguments: &str| {
        let msg = format!("{{{{ lookup('nubes.cloud.secret', {arguments}) }}}}");
        failing(json!({"debug": {"msg": msg}}))
    };
    let tasks = [
        task(
            "info",
            json!({"type": "postgres_user", "id": "postgres/owner"}),
        ),
        task("info", json!({"type": "postgres", "id": "other"})),
        lookup("'postgres/new', type='postgres_user'"),
        lookup("'postgres', type='postgres', key='vault_secrets'"),
        lookup("'postgres', type='postgres'"),
        lookup("'postgres/owner', type='postgres_user', profil='test'"),
    ];
    let played = ansible.play(&tasks, &["--check"]);

    let results = &played.results;
    assert_eq!(
        [&results[0]["exists"], &results[1]["exists"]],
        [true, false]
    );
    assert_eq!(results[0]["role"], "ddl_user");
    assert_eq!(results[2]["msg"], "(known after apply)");
    assert!(results[3]["msg"]["users"].is_string(), "{}", results[3]);
    assert_fails(&results[4], "it has admin_password");
    assert_fails(&results[5], "no option profil");
    played.run.says("fails unless this run creates it first");
}

#[test]
fn a_missing_package_is_named_with_the_way_to_install_it() {
    let ansible = Ansible::default();
    let lookup = "{{ lookup('nubes.cloud.secret', 'a/b', type='postgres_user') }}";
    let older = ansible.path().join("older");
    fs::create_dir(&older).unwrap();
    fs::write(older.join("nubes.py"), "__version__ = '0.1.0'").unwrap();
    let tasks = [
        task("s3", json!({"resource_name": "files"})),
        json!({"debug": {"msg": lookup}}),
        with(
            task("info", json!({})),
            json!({"environment": {"PYTHONPATH": older}}),
        ),
    ];
    let mut playbook = ansible.playbook(&tasks.map(failing));
    let played = ansible.record(playbook.env_remove("PYTHONPATH"));

    assert_eq!(played.results.len(), 3);
    for result in &played.results {
        assert_fails(result, "python -m pip install nubes_sdk-");
    }
    assert_fails(&played.results[2], "has version 0.1.0");
}
