use serde_json::{Value, json};

use crate::support::{Api, Reply, http};

fn control(api: &Api, method: &str, path: &str, body: Value) -> Reply {
    let url = api
        .endpoint()
        .replace("/api/v1/svc", &format!("/_sandbox{path}"));
    http(method, &url, &api.headers(), &body.to_string())
}

#[test]
fn portal_actions_work_over_http() {
    let api = Api::start();
    control(&api, "POST", "/seed/redis/my%20cache", json!({}));
    control(
        &api,
        "PATCH",
        "/instances/my%20cache/params",
        json!({"clusterConfiguration": {"cpu": 1}}),
    );
    control(
        &api,
        "PUT",
        "/instances/my%20cache/status",
        json!("suspended"),
    );
    control(&api, "POST", "/instances/my%20cache/run/resume", json!({}));
    let instance = control(&api, "GET", "/instances/my%20cache", Value::Null).json();
    assert_eq!(
        (
            &instance["status"],
            &instance["params"]["clusterConfiguration"]["cpu"]
        ),
        (&json!("running"), &json!(1))
    );
    assert_eq!(
        control(&api, "GET", "/jobs", Value::Null).json()[0]["outcome"],
        "succeeded"
    );
    assert_eq!(
        control(&api, "GET", "/requests", Value::Null).json(),
        json!([])
    );
    assert_eq!(
        control(&api, "GET", "/instances/other", Value::Null).status,
        404
    );
}

#[test]
fn faults_and_settings_are_set_over_http() {
    let api = Api::start();
    let uid = api.seeded("redis");
    control(
        &api,
        "POST",
        "/job-faults",
        json!({"effect": {"fail": {"stage": "Apply", "reason": "no room"}}}),
    );
    api.fails(&uid, "suspend", json!({}), "no room");
    control(&api, "POST", "/faults", json!({"effect": {"outage": "1h"}}));
    assert_eq!(api.get("/instances").status, 503);
    control(&api, "DELETE", "/faults", Value::Null);
    control(
        &api,
        "PATCH",
        "/settings",
        json!({"quirks": ["no-permission"], "deletion_wait": "14days"}),
    );
    assert_eq!(api.get(&format!("/instances/{uid}")).status, 404);
    assert_eq!(
        control(&api, "GET", "/settings", Value::Null).json()["deletion_wait"],
        "14days"
    );
}

#[test]
fn a_mistaken_or_anonymous_control_call_is_refused() {
    let api = Api::start();
    for (method, path, body, cause) in [
        ("PATCH", "/settings", json!({"latancy": "1s"}), "latancy"),
        ("PATCH", "/settings", json!({"quirks": ["odd"]}), "odd"),
        (
            "POST",
            "/faults",
            json!({"effect": {"reply": {"status": 42}}}),
            "42",
        ),
    ] {
        let reply = control(&api, method, path, body);
        assert!(
            reply.status == 400 && reply.body.contains(cause),
            "{reply:?}"
        );
    }
    assert_eq!(
        http(
            "GET",
            &api.endpoint().replace("/api/v1/svc", "/_sandbox/instances"),
            "",
            ""
        )
        .status,
        401
    );
}

#[test]
fn a_seed_or_a_drift_with_an_unknown_key_is_refused_and_changes_nothing() {
    let api = Api::start();
    api.seeded("vc_vdc");
    api.seeded("redis");
    let before = api.instances();
    for (service, params, cause) in [
        ("vc_vdc", json!({"cpu_allocated": 1}), "cpuAllocated"),
        (
            "vc_vdc",
            json!({"storageConfig": [{"sise": 1}]}),
            r#"storageConfig has no parameter "sise""#,
        ),
        (
            "redis",
            json!({"clusterConfiguration": {"cpu": 1, "replica": null}}),
            "replicas",
        ),
    ] {
        let refusals = [
            api.seed(service, "new", params.clone()).map(drop),
            api.drift(service, params),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap_err().to_string().contains(cause));
        }
    }
    assert_eq!(api.instances(), before);
    api.seed("s3", "added", json!({"userName": "own"})).unwrap();
    api.seed("flask", "free", json!({"jsonEnv": {"ANY": 1}}))
        .unwrap();
}
