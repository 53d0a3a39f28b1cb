use std::time::Duration;

use super::*;
use crate::client::{Instance, Operation, Phase};

const OTHER: &str = "00000000-4b5a-4968-8776-a5b4c3d2e1f0";

fn instance_with(fields: Value) -> Result<Instance> {
    let mut object = json!({"instanceUid": UID, "serviceId": 90, "explainedStatus": "running"});
    object
        .as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    instance::instance(&json!({"instance": object}).to_string(), uid())
}

fn operation_of(object: Value) -> Result<Operation> {
    operation::operation(&json!({"instanceOperation": object}).to_string(), draft())
}

#[test]
fn an_instance_is_read_with_scalars_in_any_spelling() {
    let read = instance_with(json!({
        "instanceUid": UID.to_uppercase(), "displayName": 7, "serviceId": "90", "isDeleted": "NO",
        "operationIsPending": 1, "operationIsInProgress": "false",
        "availableOperations": [{"svcOperationId": 501.0, "operation": "Modify"}, null],
        "state": {"params": {"jsonEnv": "hunter2 &amp;"}, "out": "",
                  "vault": {"url": "", "userPath": "a/b", "fields": ["users", " ", null]}},
    }))
    .unwrap();
    assert_eq!((&*read.name, read.service), ("7", ServiceId(90)));
    assert!(read.is_created && read.busy && !read.in_progress && !read.is_deleted);
    assert_eq!(read.operations["modify"], 501);
    assert_eq!(read.param("JSONENV").unwrap(), "hunter2 &amp;");
    assert!(read.out.is_empty() && read.vault.url.is_none());
    assert_eq!(read.vault.fields, ["users"]);
    assert!(!format!("{read:?}").contains("hunter2"));
}

#[test]
fn a_status_stands_in_only_for_a_flag_that_was_omitted() {
    let flags = |fields| {
        instance_with(fields)
            .map(|read| (read.is_created, read.is_deleted))
            .unwrap()
    };
    assert_eq!(
        flags(json!({"explainedStatus": "Not Created"})),
        (false, false)
    );
    assert_eq!(flags(json!({"explainedStatus": "deleted"})), (true, true));
    assert_eq!(
        flags(json!({"explainedStatus": "delete failed", "state": {"params": {"cpu": 1}}})),
        (true, false)
    );
    for state in [json!(null), json!({}), json!({"params": {}, "out": {}})] {
        let unknown = json!({"explainedStatus": "pending", "state": state});
        assert_eq!(flags(unknown), (false, false));
    }
    let said = json!({"explainedStatus": "deleted", "isDeleted": false, "isCreated": false});
    assert_eq!(flags(said), (false, false));
}

#[test]
fn a_status_tells_suspended_and_broken_apart() {
    for (status, expected) in [
        ("running", (false, false)),
        ("Suspended", (true, false)),
        ("suspending", (false, false)),
        ("suspend failed", (false, true)),
        ("ERROR", (false, true)),
        ("stopped", (false, true)),
    ] {
        let read = instance_with(json!({"explainedStatus": status})).unwrap();
        assert_eq!(
            (read.is_suspended(), read.is_broken()),
            expected,
            "{status}"
        );
    }
}

#[test]
fn an_instance_that_is_another_or_unclear_is_refused() {
    for fields in [
        json!({"instanceUid": OTHER}),
        json!({"instanceUid": null}),
        json!({"serviceId": null}),
        json!({"explainedStatus": null}),
        json!({"isDeleted": "perhaps"}),
    ] {
        assert_eq!(
            instance_with(fields).unwrap_err().kind(),
            ErrorKind::Protocol
        );
    }
}

#[test]
fn a_page_needs_every_row_and_takes_a_missing_service_from_the_filter() {
    let row = json!({"instanceUid": UID, "lastOperation": null, "lastOperationUid": OTHER});
    let body = json!({"total": "1", "results": [row]}).to_string();
    let page = instance::page(&body, Some(ServiceId(9))).unwrap();
    assert_eq!((page.total, page.rows[0].service), (Some(1), ServiceId(9)));
    assert_eq!(page.rows[0].last_operation_uid, OperationUid::parse(OTHER));
    assert!(
        instance::page(
            &json!({"results": [row, {}]}).to_string(),
            Some(ServiceId(9))
        )
        .is_err()
    );
}

#[test]
fn a_new_id_comes_from_the_location_or_else_the_body() {
    let read =
        |location, body: &str| created(location, body, "instanceUid", InstanceUid::parse).ok();
    let query = format!("index.cfm?endpoint=/instances/{UID}");
    assert_eq!(read(Some(&query), &format!("\"{OTHER}\"")), Some(uid()));
    assert_eq!(read(None, &format!("\"{UID}\"")), Some(uid()));
    assert_eq!(
        read(None, &json!({"INSTANCEUID": UID}).to_string()),
        Some(uid())
    );
    assert_eq!(read(Some("./"), "{}"), None);
}

#[test]
fn only_a_finish_time_ends_an_operation() {
    let at = "2026-02-03T10:15:30.120+0300";
    for (object, phase) in [
        (
            json!({"dtCreated": at, "submitResult": null, "dtFinish": "null"}),
            Phase::Draft,
        ),
        (
            json!({"isPending": false, "isInProgress": false, "dtFinish": ""}),
            Phase::Draft,
        ),
        (
            json!({"submitResult": 201, "isPending": false}),
            Phase::Queued,
        ),
        (json!({"isPending": "true"}), Phase::Queued),
        (
            json!({"submitResult": "201", "dtStart": at, "isSuccessful": true}),
            Phase::Running,
        ),
        (
            json!({"isInProgress": true, "isSuccessful": false}),
            Phase::Running,
        ),
        (
            json!({"submitResult": "500", "isPending": false}),
            Phase::Refused,
        ),
        (
            json!({"submitResult": "500", "dtFinish": at}),
            Phase::Refused,
        ),
        (
            json!({"submitResult": "201", "dtFinish": at, "isSuccessful": null}),
            Phase::Ended,
        ),
        (
            json!({"dtFinish": at, "isSuccessful": "true"}),
            Phase::Succeeded,
        ),
        (
            json!({"dtFinish": at, "isSuccessful": false}),
            Phase::Failed,
        ),
    ] {
        assert_eq!(
            operation_of(object.clone()).unwrap().phase,
            phase,
            "{object}"
        );
    }
}

#[test]
fn a_hollow_foreign_or_unseen_operation_is_no_draft() {
    let kind = |object| operation_of(object).unwrap_err().kind();
    assert_eq!(kind(json!({})), ErrorKind::Protocol);
    assert_eq!(
        kind(json!({"instanceOperationUid": OTHER, "dtCreated": "now"})),
        ErrorKind::Protocol
    );
    let unseen = json!({"dtCreated": null, "isPending": false, "isInProgress": false});
    assert_eq!(kind(unseen), ErrorKind::Unavailable);
}

#[test]
fn a_jobs_texts_are_decoded_once_and_kept_out_of_debug() {
    let read = operation_of(json!({
        "dtFinish": "now", "isSuccessful": false, "duration": "1.5",
        "errorLog": "hunter2 &gt; &amp;lt;<br/>&lt;br/&gt;\u{1b}",
        "stages": [
            {"stage": "A &amp; B", "dtFinish": "now", "stageMsg": r#"[["a","hunter2 &quot;"]]"#},
            {"duration": -1, "stageMsg": "[[&quot;b&quot;,&quot;&amp;gt;&quot;]]"},
            {"stageMsg": "plain &gt;"},
            {"stageMsg": null},
        ],
    }))
    .unwrap();
    assert_eq!(read.error_log.as_deref(), Some("hunter2 > &lt;\n<br/>"));
    assert_eq!(read.duration, Some(Duration::from_millis(1500)));
    assert!(read.stages[0].name == "A & B" && read.stages[0].finished && !read.stages[1].finished);
    let messages = read.stages.iter().flat_map(|stage| &stage.messages);
    let messages: Vec<_> = messages
        .map(|message| (&*message.name, &*message.text))
        .collect();
    assert_eq!(
        messages,
        [("a", "hunter2 \""), ("b", "&gt;"), ("", "plain >")]
    );
    assert!(!format!("{read:?}").contains("hunter2"));
}

#[test]
fn a_form_becomes_the_contract_with_members_in_the_order_sent() {
    let body = r#"{"instanceOperation": {"operation": "create", "svcOperationId": 19, "cfsParams": [
        {"svcOperationCfsParamId": "788", "svcOperationCfsParam": "cluster", "label": "Кластер",
         "isRequired": 1, "defaultValue": {"a": 1}, "paramValue": " ", "refSvcId": 0, "man": null,
         "dataDescriptor": {
            "memory": {"dataType": "integer &gt; 0", "minValue": "1", "maxvalue": "many"},
            "cpu": {"svcOperationCfsSubparamId": 4, "valueList": "1, 3", "defaultValue": 1}}},
        {"svcOperationCfsParamId": 789, "svcOperationCfsParam": "user", "refSvcId": 12,
         "defaultValue": "old", "paramValue": "drawn", "instanceOperationCfsParamUid": "x"}]}}"#;
    let form = catalog::draft_form(body, draft()).unwrap();
    let expected = json!({"name": "create", "id": 19, "params": [
        {"id": 788, "code": "cluster", "required": true, "default": r#"{"a":1}"#, "label": "Кластер",
         "sub_params": [
            {"id": 0, "code": "memory", "required": false, "data_type": "integer &gt; 0", "minvalue": 1},
            {"id": 4, "code": "cpu", "required": false, "default": "1", "value_list": ["1", "3"]}]},
        {"id": 789, "code": "user", "required": false, "default": "drawn", "ref_svc_id": 12}]});
    assert_eq!(serde_json::to_value(form).unwrap(), expected);
}

#[test]
fn a_modify_form_is_never_taken_for_empty() {
    let read = |object| catalog::service_operation(&json!({"svcOperation": object}).to_string(), 5);
    assert_eq!(read(json!({"operation": "suspend"})).unwrap().params, []);
    assert!(read(json!({"operation": "modify", "cfsParams": null})).is_err());
    assert!(read(json!({"cfsParams": [{"svcOperationCfsParam": "cpu"}]})).is_err());
    assert!(read(json!({"svcOperationId": 6, "cfsParams": []})).is_err());
}

#[test]
fn services_realms_and_submitted_values_are_read() {
    let object = json!({"svcId": 90, "svcShort": "postgres", "svc": "PostgreSQL", "man": "m",
        "operations": [{"svcOperationId": 501, "operation": "modify"}]});
    let body = json!({"svc": object}).to_string();
    let service = catalog::service(&body, ServiceId(90)).unwrap();
    assert_eq!(
        (&*service.short_name, &*service.title),
        ("postgres", "PostgreSQL")
    );
    assert_eq!((service.operations[0].id, service.extra.len()), (501, 1));
    assert!(catalog::service(&body, ServiceId(91)).is_err());
    assert_eq!(
        catalog::services(&json!({"results": [object]}).to_string()).unwrap(),
        [service]
    );
    assert_eq!(
        catalog::realms(r#"{"results": ["a", "b"]}"#).unwrap(),
        ["a", "b"]
    );
    assert!(catalog::realms(r#"{"results": ""}"#).unwrap().is_empty());
    let body = r#"{"results": [{"svcOperationCfsParamId": 77, "paramValue": " w "}]}"#;
    let submitted = operation::submitted(body).unwrap();
    assert_eq!((submitted[0].id, &*submitted[0].value), (77, " w "));
}

#[test]
fn every_error_shape_gives_its_reason() {
    let long = "a".repeat(9000);
    for (body, reason) in [
        (
            r#"{"TYPE": "about:blank", "TITLE": "Bad", "DETAIL": "integer &gt; 0"}"#,
            "integer > 0",
        ),
        (
            r#"{"error": {"code": "A", "message": "Нет."}, "requestId": "r-1"}"#,
            "Нет. [request r-1]",
        ),
        (
            r#"{"ERROR": "no key", "DETAIL": "", "TAGCONTEXT": "file [Line 1]"}"#,
            "no key",
        ),
        (r#"{"errors": [{"detail": "a"}, "b"]}"#, "a: b"),
        (r#"{"odd": {"shape": "a \"b\""}}"#, "a \"b\""),
        (r#""not found""#, "not found"),
        (
            "<HTML><TITLE>502 Bad Gateway</TITLE><body>long</body></HTML>",
            "502 Bad Gateway",
        ),
        ("plain\n", "plain"),
        ("", ""),
        (&long, "an explanation of 9000 bytes, too long to show"),
    ] {
        assert_eq!(text::reason(body), reason);
    }
}
