//! What a bad answer becomes.

use std::fmt::Write;
use std::sync::Mutex;

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use super::super::sender::MAX_REPLY_BYTES;
use super::*;
use crate::client::InstanceQuery;

const PAGE: &str = "<!DOCTYPE html><html><head><title>DDoS-Guard</title></head></html>";

#[tokio::test]
async fn a_status_gives_its_kind() {
    use ErrorKind::*;
    for (status, body, kind) in [
        (
            400,
            r#"{"odd": {"shape": "displayName Not Unique"}}"#,
            NameTaken,
        ),
        (400, r#"{"DETAIL": "Invalid format"}"#, Rejected),
        (401, "401 Unauthorized", Unauthorized),
        (403, PAGE, Unauthorized),
        (404, r#""Instance not found""#, NotFound),
        (408, "{}", Unavailable),
        (422, "Concurrent operations are not allowed", Busy),
        (
            422,
            "Instance deletion disabled when having state",
            Rejected,
        ),
        (424, "missing dependency", Unavailable),
        (
            500,
            r#"{"ERROR": "not unique, not found, 401"}"#,
            Unavailable,
        ),
        (504, "", Unavailable),
    ] {
        let (_server, api) = scripted([Answer::new(status, body)]).await;
        let error = api
            .create_instance(ServiceId(1), "a", "")
            .await
            .unwrap_err();
        assert_eq!(
            (error.kind(), error.status()),
            (kind, Some(status)),
            "{error}"
        );
    }
}

#[tokio::test]
async fn a_value_that_is_not_unique_is_no_taken_name() {
    let (_server, api) = scripted([Answer::new(400, "domain is not unique")]).await;
    let error = api.set_param(draft(), 1, "a").await.unwrap_err();
    assert_eq!(
        (error.kind(), error.operation()),
        (ErrorKind::Rejected, Some(draft()))
    );
    assert_eq!(
        error.message(),
        "POST /instanceOperationCfsParams: HTTP 400: domain is not unique"
    );
}

#[tokio::test]
async fn a_hollow_200_fails_every_read() {
    for body in [
        PAGE,
        "{}",
        "",
        "null",
        r#"{"ERROR": "oops"}"#,
        r#"{"instance": {"#,
    ] {
        let (_server, api) = scripted([Answer::new(200, body)]).await;
        let errors = [
            api.list_instances(&InstanceQuery::default(), 1).await.err(),
            api.instance(uid()).await.err(),
            api.secret(uid(), "users").await.err(),
            api.form(draft()).await.err(),
            api.default_form(1).await.err(),
            api.submitted_params(draft()).await.err(),
            api.operation(draft()).await.err(),
            api.service(ServiceId(1)).await.err(),
            api.service_operation(1).await.err(),
            api.services().await.err(),
            api.realms(ServiceId(1)).await.err(),
        ];
        let kinds = errors.map(|error| error.map(|error| error.kind()));
        assert_eq!(kinds, [Some(ErrorKind::Protocol); 11], "{body}");
    }
}

#[tokio::test]
async fn a_web_page_is_no_success_for_a_write_or_a_check() {
    let (_server, api) = scripted([Answer::new(200, PAGE)]).await;
    for error in [
        api.create_instance(ServiceId(1), "a", "")
            .await
            .unwrap_err(),
        api.set_param(draft(), 1, "a").await.unwrap_err(),
        api.validate(draft()).await.unwrap_err(),
        api.run(draft()).await.unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Protocol);
    }
}

#[tokio::test]
async fn an_empty_table_is_a_secret_only_if_the_instance_agrees() {
    for (users, secret) in [(json!({}), Some("{}")), (json!({"alice": {}}), None)] {
        let instance = json!({"instance": {
            "instanceUid": INSTANCE, "serviceId": 90, "isCreated": true,
            "state": {"out": {"users": users}},
        }});
        let (_server, api) = scripted([Answer::new(200, "{}"), Answer::new(200, instance)]).await;
        assert_eq!(api.secret(uid(), "users").await.ok().as_deref(), secret);
    }
}

#[tokio::test]
async fn a_reply_past_the_size_limit_is_refused_once() {
    let announced = format!(
        "HTTP/1.1 200 X\r\nContent-Length: {}\r\n\r\n",
        MAX_REPLY_BYTES + 1
    );
    let unannounced = format!("HTTP/1.1 200 X\r\n\r\n{}", "a".repeat(MAX_REPLY_BYTES + 1));
    for text in [announced, unannounced] {
        let (server, api) = scripted([Answer::Send(text)]).await;
        let error = api.secret(uid(), "key").await.unwrap_err();
        assert_eq!((error.kind(), server.count()), (ErrorKind::Protocol, 1));
        assert!(error.message().contains("16 MiB"), "{error}");
    }
}

#[tokio::test]
async fn an_echoed_token_is_struck_whole_or_in_part() {
    let echo = format!(
        "bad {TOKEN}, signature {}",
        TOKEN.rsplit('.').next().unwrap()
    );
    let struck = "bad [token], signature [token]";
    let job = json!({"instanceOperation": {
        "dtFinish": "now", "isSuccessful": false, "errorLog": echo,
        "stages": [{"stageMsg": json!([["curl", echo]]).to_string()}],
    }});
    let (_server, api) = scripted([
        Answer::new(400, json!({"DETAIL": echo})),
        Answer::new(200, job),
    ])
    .await;
    assert!(
        api.run(draft())
            .await
            .unwrap_err()
            .message()
            .ends_with(struck)
    );
    let job = api.operation(draft()).await.unwrap();
    assert_eq!(job.error_log.unwrap(), struck);
    assert_eq!(job.stages[0].messages[0].text, struck);
}

#[tokio::test]
async fn a_short_token_is_struck_without_maiming_words() {
    let server = Server::start([Answer::new(400, "the latest token, test, is bad")]).await;
    let mut settings = settings(&server.url);
    settings.api_token = Some("test".to_owned());
    let error = api_with(&settings, QUICK).run(draft()).await.unwrap_err();
    assert!(
        error
            .message()
            .ends_with("the latest token, [token], is bad")
    );
}

static TRACE: Mutex<String> = Mutex::new(String::new());

struct Recorder;

impl Subscriber for Recorder {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }
    fn event(&self, event: &Event) {
        writeln!(TRACE.lock().unwrap(), "{event:?}").unwrap();
    }
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn traces_and_debug_output_hold_no_token_and_no_body() {
    // Global, since a scoped subscriber races with the other tests over which events are on.
    tracing::subscriber::set_global_default(Recorder).unwrap();
    let (server, api) = scripted([Answer::new(400, "hunter2"), Answer::new(200, "hunter2")]).await;
    api.set_param(draft(), 1, "hunter2").await.unwrap_err();
    api.secret(uid(), "traced").await.unwrap();
    let shown = format!(
        "{} {api:?} {:?}",
        TRACE.lock().unwrap(),
        settings(&server.url)
    );
    assert!(shown.contains("/vault/traced"));
    assert!(!shown.contains("hunter2") && !shown.contains(TOKEN));
}
