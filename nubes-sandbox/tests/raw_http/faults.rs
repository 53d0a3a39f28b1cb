use std::time::Duration;

use nubes_sandbox::{Body, Effect, JobFault, RequestFault};
use serde_json::json;

use crate::support::{Api, HOUR};

#[test]
fn a_write_is_lost_before_or_after_its_effect() {
    for (effect, status) in [(Effect::status(504), 504), (Effect::Drop, 0)] {
        let api = Api::start();
        api.inject(RequestFault::new(effect.clone()));
        assert_eq!(
            (api.register("dummy", "one").status, api.instances().len()),
            (status, 0)
        );
        api.inject(RequestFault::new(effect).after_effect());
        assert_eq!(
            (api.register("dummy", "one").status, api.instances().len()),
            (status, 1)
        );
        assert!(
            api.requests()
                .iter()
                .all(|request| request.faulted && request.status == status)
        );
    }
}

#[test]
fn a_fault_counts_only_the_calls_that_match() {
    let api = Api::start();
    let path = format!("/instances/{}", api.seeded("redis"));
    api.inject(
        RequestFault::new(Effect::status(502))
            .method("get")
            .path("/instances/*")
            .containing("fields=")
            .nth(2)
            .times(2),
    );
    let matching = || api.get(&format!("{path}?fields=state")).status;
    assert_eq!(
        [
            matching(),
            api.get(&path).status,
            api.get("/instances?fields=svc").status
        ],
        [200; 3]
    );
    assert_eq!(api.pending_faults(), 1);
    assert_eq!([matching(), matching(), matching()], [502, 502, 200]);
    assert_eq!(api.pending_faults(), 0);
}

#[test]
fn an_injected_reply_has_the_shape_and_headers_asked_for() {
    let api = Api::start();
    let with = |effect| {
        api.inject(RequestFault::new(effect));
        api.get("/instances")
    };
    for (body, start) in [
        (Body::Problem, r#"{"DETAIL":"OK","TITLE""#),
        (Body::Exception, r#"{"DETAIL":"","ERROR""#),
        (Body::Gateway, r#"{"error":{"#),
        (Body::String, "\"OK\""),
        (Body::Html, "<!DOCTYPE"),
        (Body::EmptyObject, "{}"),
        (Body::Text("text".into()), "text"),
    ] {
        let reply = with(Effect::reply(200, body));
        assert!(
            reply.status == 200 && reply.body.starts_with(start),
            "{reply:?}"
        );
    }
    assert_eq!(with(Effect::reply(503, Body::Empty)).body, "");
    assert!(
        with(Effect::reply(500, Body::Echo))
            .body
            .contains(&api.token())
    );
    assert_eq!(
        with(Effect::retry_after(429, 7)).header("retry-after"),
        Some("7")
    );
    assert_eq!(
        with(Effect::Redirect(api.path_endpoint()))
            .header("location")
            .unwrap(),
        api.path_endpoint()
    );
    assert_eq!(
        with(Effect::Stall(Duration::from_millis(1))).json()["total"],
        0
    );
}

#[test]
fn a_stalled_call_holds_up_neither_others_nor_the_end() {
    let api = Api::start();
    api.inject(RequestFault::new(Effect::Stall(HOUR)));
    let (url, headers) = (format!("{}/instances", api.endpoint()), api.headers());
    let stalled =
        std::thread::spawn(move || crate::support::http("GET", &url, &headers, "").status);
    while api.pending_faults() > 0 {
        std::thread::yield_now();
    }
    assert_eq!(api.get("/instances").status, 200);
    drop(api);
    assert_eq!(stalled.join().unwrap(), 0);
}

#[test]
fn an_outage_and_an_expired_token_last_until_cleared() {
    let api = Api::start();
    for (effect, status) in [(Effect::Outage(HOUR), 503), (Effect::ExpireToken, 401)] {
        api.inject(RequestFault::new(effect));
        assert_eq!(
            [api.get("/instances").status, api.get("/services").status],
            [status; 2]
        );
        api.clear_faults();
        assert_eq!(api.get("/instances").status, 200);
    }
    api.inject(RequestFault::new(Effect::Outage(Duration::ZERO)));
    assert_eq!(
        [api.get("/instances").status, api.get("/instances").status],
        [503, 200]
    );
}

#[test]
fn a_matching_job_fails_once_at_the_named_stage() {
    let api = Api::start();
    let (vm, other) = (api.seeded("vc_vm_v3"), api.seeded("redis"));
    api.fail_job(
        JobFault::fail("Firewall", "port \"22\" > 'limit'")
            .instance("vc_vm_v3")
            .operation("suspend"),
    );
    api.succeeds(&other, "suspend", json!({}));
    api.succeeds(&vm, "reconcile", json!({}));
    let job = api.operation(&api.begin(&vm, "suspend", json!({})));
    assert_eq!(job["errorLog"], "port &quot;22&quot; &gt; &#39;limit&#39;");
    assert_eq!(
        (
            &job["stages"][2]["stage"],
            &job["stages"][2]["isSuccessful"]
        ),
        (&json!("3. Firewall"), &json!(false))
    );
    api.succeeds(&vm, "suspend", json!({}));
}

#[test]
fn a_jobs_report_can_disagree_with_what_it_did() {
    let api = Api::start();
    let uid = api.seeded("redis");
    api.fail_job(JobFault::fail_after_effect("Report", "lost"));
    api.fails(&uid, "suspend", json!({}), "lost");
    api.fail_job(JobFault::leave_status("error"));
    api.succeeds(&uid, "resume", json!({}));
    assert_eq!(api.read(&uid)["explainedStatus"], "error");

    api.fail_job(JobFault::echo_secrets().times(2));
    api.fails(&uid, "reconcile", json!({}), &api.token());
    api.fails(
        &uid,
        "reconcile",
        json!({}),
        &api.instance(&uid).unwrap().vault["adminPass"],
    );
}

#[test]
fn a_job_that_the_queue_refuses_never_finishes_and_blocks_nothing() {
    let api = Api::start();
    let uid = api.seeded("redis");
    api.fail_job(JobFault::refused_by_queue("full"));
    let job = api.operation(&api.begin(&uid, "suspend", json!({})));
    assert_eq!(
        json!([
            job["submitResult"],
            job["isPending"],
            job["dtFinish"],
            job["errorLog"]
        ]),
        json!(["500", false, null, "full"])
    );
    api.fail_job(JobFault::slow(HOUR));
    assert_eq!(
        api.operation(&api.begin(&uid, "suspend", json!({})))["isPending"],
        true
    );
}
