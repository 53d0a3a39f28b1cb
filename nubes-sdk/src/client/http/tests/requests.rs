//! What goes out.

use serde_json::Value;

use super::*;
use crate::client::InstanceQuery;

const AWKWARD: &str = "a \"b\" \\ +&amp;%2F/#?=\nБД";

#[tokio::test]
async fn each_url_style_has_its_shape() {
    for (base, target) in [
        (
            "/api/v1/svc",
            "/api/v1/svc/resourceRealms/available?svcId=90",
        ),
        (
            "/api/v1/svc/",
            "/api/v1/svc/resourceRealms/available?svcId=90",
        ),
        ("", "/resourceRealms/available?svcId=90"),
        (
            "/v1/index.cfm/",
            "/v1/index.cfm/resourceRealms/available?svcId=90",
        ),
        (
            "/v1/index.cfm",
            "/v1/index.cfm?endpoint=/resourceRealms/available&svcId=90",
        ),
        (
            "/v1/index.cfm?endpoint=",
            "/v1/index.cfm?endpoint=/resourceRealms/available&svcId=90",
        ),
    ] {
        let server = Server::start([Answer::new(200, r#"{"results": "a, b"}"#)]).await;
        let api = api_with(&settings(&format!("{}{base}", server.url)), QUICK);
        assert_eq!(api.realms(ServiceId(90)).await.unwrap(), ["a", "b"]);
        assert_eq!(server.requests()[0].line, format!("GET {target}"));
    }
}

#[tokio::test]
async fn text_in_a_url_stays_text_in_every_style() {
    let escaped = "a%20%22b%22%20%5C%20%2B%26amp%3B%252F%2F%23%3F%3D%0A%D0%91%D0%94";
    for base in ["/svc", "/index.cfm/", "/index.cfm"] {
        let server = Server::start([Answer::new(200, r#"{"results": []}"#)]).await;
        let api = api_with(&settings(&format!("{}{base}", server.url)), QUICK);
        let query = InstanceQuery {
            search: Some(AWKWARD.to_owned()),
            ..InstanceQuery::default()
        };
        api.list_instances(&query, 1).await.unwrap();
        api.secret(uid(), AWKWARD).await.unwrap();
        let sent = server.requests();
        assert!(
            sent[0].line.contains(&format!("search={escaped}&")),
            "{sent:?}"
        );
        assert!(
            sent[1].line.ends_with(&format!("/vault/{escaped}")),
            "{sent:?}"
        );
    }
}

#[tokio::test]
async fn a_secret_name_cannot_climb_out_of_its_path() {
    let (server, api) = scripted([running()]).await;
    let error = api.secret(uid(), "..").await.unwrap_err();
    assert_eq!((error.kind(), server.count()), (ErrorKind::InvalidInput, 0));
}

#[tokio::test]
async fn a_list_sends_its_filters() {
    let (server, api) = scripted([Answer::new(200, r#"{"results": []}"#)]).await;
    let mut query = InstanceQuery {
        service: Some(ServiceId(90)),
        ..InstanceQuery::default()
    };
    api.list_instances(&query, 2).await.unwrap();
    query.include_deleted = true;
    api.list_instances(&query, 1).await.unwrap();
    let sent = server.requests();
    let lines = [
        "GET /instances?isDeleted=false&page=2&pageSize=100&serviceId=90",
        "GET /instances?page=1&pageSize=100&serviceId=90",
    ];
    assert_eq!([&sent[0].line, &sent[1].line], lines);
}

#[tokio::test]
async fn refused_fields_give_way_to_those_of_the_public_clients() {
    let done = json!({"instanceOperation": {"dtFinish": "now", "isSuccessful": true}});
    let (done, thrown) = (Answer::new(200, done), Answer::new(500, ""));
    let script = [
        Answer::new(400, ""),
        done.clone(),
        thrown.clone(),
        thrown.clone(),
        thrown,
        done,
    ];
    let (server, api) = scripted(script).await;
    for _ in 0..2 {
        api.operation(draft()).await.unwrap();
    }
    let sent = server.requests();
    let queries = sent[1..]
        .iter()
        .map(|it| it.line.split_once('?').map(|(_, query)| query));
    let go = "fields=dtFinish,isSuccessful,errorLog,isInProgress,isPending,duration,stages";
    assert_eq!(Vec::from_iter(queries), [None, None, None, None, Some(go)]);
}

#[tokio::test]
async fn a_filter_that_refuses_the_referer_is_sent_none() {
    let (server, api) = scripted([Answer::new(403, ""), running()]).await;
    api.instance(uid()).await.unwrap();
    api.run(draft()).await.unwrap();
    let sent = server.requests();
    let referers = sent.iter().map(|sent| sent.header("referer").is_some());
    assert_eq!(Vec::from_iter(referers), [true, false, false]);
}

#[tokio::test]
async fn writes_send_the_documented_bodies() {
    let made =
        |uid: &str| Answer::new(201, "").with("Location", &format!("./{}", uid.to_uppercase()));
    let (server, api) = scripted([made(INSTANCE), made(DRAFT)]).await;
    assert_eq!(
        api.create_instance(ServiceId(90), AWKWARD, "")
            .await
            .unwrap(),
        uid()
    );
    assert_eq!(api.draft(uid(), "create", None).await.unwrap(), draft());
    api.draft(uid(), "modify", Some(501)).await.unwrap();
    api.set_param(draft(), 557, AWKWARD).await.unwrap();
    api.run(draft()).await.unwrap();
    api.discard_instance(uid()).await.unwrap();

    let sent = server.requests().into_iter();
    let sent: Vec<Value> = sent
        .map(|sent| json!([sent.line, serde_json::from_str::<Value>(&sent.body).ok()]))
        .collect();
    let expected = json!([
        ["POST /instances", {"serviceId": 90, "displayName": AWKWARD, "descr": ""}],
        ["POST /instanceOperations", {"instanceUid": INSTANCE, "operation": "create"}],
        ["POST /instanceOperations",
            {"instanceUid": INSTANCE, "operation": "modify", "svcOperationId": 501}],
        ["POST /instanceOperationCfsParams",
            {"instanceOperationUid": DRAFT, "svcOperationCfsParamId": 557, "paramValue": AWKWARD}],
        [format!("POST /instanceOperations/{DRAFT}/run"), {}],
        [format!("DELETE /instances/{INSTANCE}"), null],
    ]);
    assert_eq!(Value::from(sent), expected);
}

#[tokio::test]
async fn every_request_has_the_headers_that_the_filter_may_want() {
    let (server, api) = scripted([running()]).await;
    api.instance(uid()).await.unwrap();
    api.run(draft()).await.unwrap();
    for sent in server.requests() {
        assert_eq!(
            sent.header("authorization"),
            Some(&*format!("Bearer {TOKEN}"))
        );
        assert_eq!(sent.header("referer"), Some(&*format!("{}/", server.url)));
        let agent = sent.header("user-agent").unwrap();
        assert!(agent.starts_with("Mozilla/5.0 (compatible; nubes-sdk/"));
    }
    assert_eq!(
        server.requests()[1].header("content-type"),
        Some("application/json")
    );
}

#[tokio::test]
async fn the_user_agent_can_be_changed() {
    let server = Server::start([running()]).await;
    let mut settings = settings(&server.url);
    settings.user_agent = Some("pipeline/2".to_owned());
    api_with(&settings, QUICK).instance(uid()).await.unwrap();
    assert_eq!(
        server.requests()[0].header("user-agent"),
        Some("pipeline/2")
    );
}

#[tokio::test]
async fn reads_share_a_connection_and_each_write_has_its_own() {
    let (server, api) = scripted([running()]).await;
    for _ in 0..2 {
        api.instance(uid()).await.unwrap();
        api.run(draft()).await.unwrap();
    }
    let sent = server.requests();
    let sent: Vec<_> = sent
        .iter()
        .map(|sent| (sent.connection, sent.header("connection")))
        .collect();
    assert_eq!(
        sent,
        [(0, None), (1, Some("close")), (0, None), (2, Some("close"))]
    );
}
