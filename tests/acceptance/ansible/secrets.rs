//! No secret shows, at the highest verbosity, whether a task runs in the worker or as a module.

use std::fs;

use nubes_sandbox::JobFault;
use nubes_tests::{Ansible, Value, fixtures, json, parts};

use super::{as_module, task, with};

const MARKER: &str = "M4rker";

#[test]
fn no_result_diff_error_or_echo_holds_a_secret() {
    let ansible = Ansible::default();
    let cloud = &ansible.cloud;
    parts::of("postgres_user").seed(cloud, json!({}));
    let client = cloud.client();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let user = runtime.block_on(client.get_dynamic("postgres_user", "postgres/owner"));
    let password = user.unwrap().state()["password"].to_text();
    assert!(password.len() > 8);

    // Ansible quotes the playbook's lines with an error, so secrets come from variables.
    let variables = json!({"token": cloud.token(), "marker": MARKER});
    fs::write(ansible.path().join("vars.json"), variables.to_string()).unwrap();
    let lookup = "{{ lookup('nubes.cloud.secret', 'postgres/owner', type='postgres_user') }}";
    let app = |name: &str, patch: Value| {
        let mut options = fixtures::of("flask").attributes(&|it| it.name());
        let own = json!({
            "resource_name": name,
            "api_token": "{{ token }}",
            "log_level": "debug",
            "access_configuration": {"domain": name},
            "app_configuration": {"git_path": "https://bot:url-{{ marker }}@git.example.test/a.git"},
            // `no_log` would strike these from the id.
            "json_env": {"KEY": "env-{{ marker }}", "DB": lookup, "WORKERS": 4, "DASH": "-"},
        });
        fixtures::merge(&mut options, &own);
        fixtures::merge(&mut options, &patch);
        with(task("flask", options), json!({"ignore_errors": true}))
    };
    let changed = || json!({"json_env": {"KEY": "new-{{ marker }}"}});
    let mistyped = || json!({"json_evn": {"KEY": "typo-{{ marker }}"}});
    let run = json!({
        "type": "flask", "id": "here", "operation": "modify",
        "params": {"json_env.KEY": "run-{{ marker }}"},
    });
    let echo = format!("cannot use env-{MARKER} or url-{MARKER} or {password}");
    cloud.fail_job(JobFault::fail("Deploy", echo).times(2));
    let tasks = [
        app("here", json!({})),
        as_module(app("apart", json!({}))),
        with(app("here", json!({})), json!({"check_mode": true})),
        app("here", json!({})),
        as_module(app("apart", json!({}))),
        with(app("here", changed()), json!({"check_mode": true})),
        app("here", changed()),
        app("here", mistyped()),
        as_module(app("apart", mistyped())),
        app("here", json!({"json_env": "{ not-json-{{ marker }}"})),
        task("operation", run),
        task("info", json!({"type": "flask", "id": "here"})),
        task("info", json!({"type": "postgres", "id": "postgres"})),
        task(
            "postgres_user",
            parts::of("postgres_user").attributes(cloud),
        ),
    ];
    let played = ansible.play(&tasks, &["-vvvvvv", "--diff", "-e", "@vars.json"]);

    let failed = played.results.iter().map(|it| it["failed"] == true);
    let failed = Vec::from_iter(failed.enumerate().filter(|it| it.1).map(|it| it.0));
    assert_eq!(failed, [0, 1, 7, 8, 9], "{}", played.run);
    assert_eq!(played.results[4]["id"], cloud.uid("apart"));
    assert_eq!(
        played.results[6]["diff"]["after"],
        json!({"json_env": "(another secret)"})
    );
    let sent = cloud.jobs().last().unwrap().params["jsonEnv"].clone();
    assert!(sent.contains(&password) && sent.contains(&format!("run-{MARKER}")));

    let everything = format!("{} {:?}", played.run, played.results);
    assert!(everything.contains("cannot use") && everything.contains("AnsiballZ_flask"));
    for secret in [MARKER, &password, &cloud.token()] {
        let leaks = Vec::from_iter(everything.lines().filter(|it| it.contains(secret)));
        assert!(leaks.is_empty(), "{secret} in {leaks:#?}");
    }
}
