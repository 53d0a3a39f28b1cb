use nubes_sandbox::{Error, Outcome, Sandbox, Settings};
use serde_json::{Value, json};

use crate::support::{Api, CATALOG, HOUR, dummy, http};

#[test]
fn an_instance_goes_from_empty_record_to_deleted_row() {
    let api = Api::start();
    let reply = api.register("dummy", "one");
    let uid = reply.uid();
    assert_eq!(
        reply.header("location").unwrap(),
        format!("./{}", uid.to_uppercase())
    );
    assert_eq!(
        api.read(&uid.to_uppercase())["explainedStatus"],
        "not created"
    );
    assert!(api.register("dummy", "one").body.contains("not unique"));

    for (operation, params, status) in [
        ("create", dummy(json!({})), "running"),
        ("suspend", json!({}), "suspended"),
        ("resume", json!({}), "running"),
        ("delete", json!({}), "deleted"),
    ] {
        api.succeeds(&uid, operation, params);
        assert_eq!(api.read(&uid)["explainedStatus"], status);
    }
    let row = &api.get("/instances").json()["results"][0];
    assert_eq!(
        (&row["isDeleted"], &row["lastOperation"]),
        (&json!(true), &json!("delete"))
    );
    assert_eq!(api.get("/instances?isDeleted=false").json()["total"], 0);
    api.fails(&uid, "delete", json!({}), "Услуга удалена");
    assert_eq!(api.register("dummy", "one").status, 201);
}

#[test]
fn all_url_styles_reach_the_same_call() {
    let api = Api::start();
    api.seed("dummy", "a/b &#%", json!({})).unwrap();
    api.seeded("redis");
    let search = "search=A%2Fb+%26%23%25";
    for url in [
        format!("{}/instances?{search}", api.endpoint()),
        format!("{}instances?{search}", api.path_endpoint()),
        format!("{}?endpoint=/instances&{search}", api.query_endpoint()),
        format!("{}?endpoint=%2Finstances&{search}", api.query_endpoint()),
    ] {
        let page = http("GET", &url, &api.headers(), "").json();
        assert_eq!(
            (&page["total"], &page["results"][0]["displayName"]),
            (&json!(1), &json!("a/b &#%"))
        );
    }
    assert!(
        api.requests()
            .iter()
            .all(|request| request.path == "/instances" && request.query.len() == 1)
    );
}

#[test]
fn a_wrong_token_or_uuid_gets_the_platforms_error() {
    let api = Api::start();
    let reply = http(
        "GET",
        &format!("{}/instances", api.endpoint()),
        "Authorization: Bearer other\r\n",
        "",
    );
    assert_eq!(
        (reply.status, &reply.json()["error"]["code"]),
        (401, &json!("AUTHENTICATION_REQUIRED"))
    );
    let reply = api.get("/instances/0f1e2d3c-4b5a-4968-8776-a5b4c3d2e1f0");
    assert_eq!(
        (reply.status, reply.json()),
        (404, json!("Instance not found or no permission to view"))
    );
}

#[test]
fn only_loopback_is_served() {
    let settings = Settings {
        listen: "192.0.2.1:0".parse().unwrap(),
        ..Settings::default()
    };
    assert!(matches!(
        Sandbox::start(CATALOG.clone(), settings),
        Err(Error::NotLoopback(_))
    ));
}

#[test]
fn a_large_account_is_paged_and_searched() {
    let api = Api::start();
    for number in 0..20_000 {
        api.seed("dnsrecord", &format!("record-{number}"), json!({}))
            .unwrap();
    }
    let rows = |query: &str| {
        api.get(&format!("/instances?{query}")).json()["results"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert_eq!(
        rows("pageSize=100&page=200&fields=displayName")[99],
        json!({"displayName": "record-19999"})
    );
    assert_eq!(rows("pageSize=100&page=201").len(), 0);
    assert_eq!(rows("size=100").len(), 50);
    assert_eq!(rows("search=record-1234&serviceId=111").len(), 11);
    assert_eq!(rows("search=record-1234&serviceId=1").len(), 0);
}

#[test]
fn a_busy_instance_refuses_a_second_job() {
    let api = Api::with(Settings {
        job_length: HOUR,
        ..Settings::default()
    });
    let uid = api.seeded("redis");
    let draft = api.draft(&uid, "reconcile").uid();
    let phase = |job: Value| {
        json!([
            job["submitResult"],
            job["isPending"],
            job["isInProgress"],
            job["dtFinish"]
        ])
    };
    assert_eq!(
        phase(api.operation(&draft)),
        json!([null, false, false, null])
    );

    let job = api.run("redis", "suspend", json!({})).unwrap();
    assert_eq!(
        phase(api.operation(&job)),
        json!(["201", true, false, null])
    );
    assert_eq!(api.read(&uid)["operationIsPending"], true);
    let reply = api.launch(&draft);
    assert!(reply.status == 422 && reply.body.contains("Concurrent operations"));
    assert_eq!(api.launch(&job).status, 500);
}

#[test]
fn a_job_ends_after_its_length_and_is_logged() {
    let api = Api::start();
    let uid = api.register("dummy", "slow").uid();
    let draft = api.begin(&uid, "create", dummy(json!({"durationMs": 30})));
    let job = std::iter::repeat_with(|| api.operation(&draft))
        .find(|job| !job["dtFinish"].is_null())
        .unwrap();
    assert!(job["dtFinish"].as_str().unwrap().ends_with("+0300"));
    assert_eq!(job["stages"].as_array().unwrap().len(), 3);

    let logged = &api.jobs()[0];
    assert_eq!(
        (logged.instance.as_str(), &logged.outcome),
        ("slow", &Outcome::Succeeded)
    );
    assert_eq!(logged.params["durationMs"], "30");
    assert_eq!((logged.ended.unwrap() - logged.started).as_millis(), 30);
    api.clear_logs();
    assert!(api.jobs().is_empty() && api.requests().is_empty());
}

#[test]
fn the_test_service_fails_as_its_parameters_ask() {
    let api = Api::start();
    let uid = api.register("dummy", "failing").uid();
    let job = api.operation(&api.begin(
        &uid,
        "create",
        dummy(json!({"failInProgress": true, "whereFail": 2})),
    ));
    let flags: Vec<_> = job["stages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|stage| &stage["isSuccessful"])
        .collect();
    assert_eq!(flags, [true, false]);
    assert_eq!(api.read(&uid)["isCreated"], false);

    let hung = api.begin(&uid, "create", dummy(json!({"failAtStart": true})));
    assert_eq!(api.operation(&hung)["isPending"], true);
    api.set_status(&uid, "not created").unwrap();
    api.succeeds(&uid, "create", dummy(json!({})));
}

#[test]
fn a_portal_user_can_modify_every_service_without_changing_it() {
    let api = Api::start();
    for service in CATALOG.services() {
        let params = match service.name.as_str() {
            "dnsrecord" => json!({"recordInput": "192.0.2.1"}),
            _ => json!({}),
        };
        let uid = api.seed(&service.name, &service.name, params).unwrap();
        assert_eq!(api.read(&uid)["state"]["out"]["instanceUid"], uid);
        if service.operation("modify").is_none() || service.name == "vc_org" {
            continue;
        }
        let before = api.instance(&uid).unwrap().params;
        api.run(&uid, "modify", json!({}))
            .unwrap_or_else(|error| panic!("{}: {error}", service.name));
        let after = api.instance(&uid).unwrap().params;
        assert!(
            before
                .iter()
                .all(|(code, value)| value.is_object() || after[code] == *value),
            "{}",
            service.name
        );
    }
}
