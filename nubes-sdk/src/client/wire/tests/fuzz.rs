//! Seeded fuzzing of every reader. `PROPTEST_CASES` sets the number of cases.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

const SECRET: &str = "hunter2";

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "<html>", "<TITLE>", "<h1>", "<", "<br/>", "&", "&#", "&amp;", "&#x1b;", "&#99999999999;", ";",
    "İ", "Я", "\"", "\\", "{", "}", "[", "]", ":", ",", " ", "\0", "null", "true", "201", "-1", "1e999",
    "NaN", ".0", "\"error\"", "\"data\"", "\"value\"", "\"password\"", SECRET, UID,
];

fn soup() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..12).prop_map(|parts| parts.concat())
}

fn junk() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        select(FRAGMENTS).prop_map(Value::from),
        soup().prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        let keys = select(&["data", "value", "password", "error", "DETAIL", "a"]);
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((keys, inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// A body that every reader accepts, so that damage to it reaches their depths.
fn sound() -> Value {
    let param = json!({"svcOperationCfsParamId": 1, "svcOperationCfsParam": "a", "paramValue": SECRET,
        "instanceUid": UID, "serviceId": 1, "svcId": 1, "minlength": 1, "valueList": "a,b",
        "dataDescriptor": {"b": {"isRequired": true}}});
    let operation = json!({"instanceOperationUid": UID, "operation": "modify", "svcOperationId": 1,
        "submitResult": "201", "dtFinish": "now", "isSuccessful": true, "duration": 1, "errorLog": "",
        "stages": [{"stageMsg": "[]", "duration": 1}], "cfsParams": [param]});
    json!({
        "instance": {"instanceUid": UID, "serviceId": 1, "explainedStatus": "running",
            "isDeleted": false, "availableOperations": [{"operation": "a", "svcOperationId": 1}],
            "state": {"params": {"a": SECRET}, "vault": {"fields": ["a"]}}},
        "instanceOperation": operation, "svcOperation": operation, "total": 1, "results": [param],
        "svc": {"svcId": 1, "operations": [{"svcOperationId": 1}]},
    })
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, format!("{at}/{key}"), all);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{at}/{index}"), all);
    }
    all.push(at);
}

/// Runs every reader, checks what each may say, and returns how many refused.
fn refusals(body: &str) -> usize {
    assert!(!text::reason(body).contains(['\0', '\u{1b}']));
    let errors = [
        instance::instance(body, uid()).err(),
        instance::page(body, None).err(),
        operation::operation(body, draft()).err(),
        operation::submitted(body).err(),
        catalog::draft_form(body, draft()).err(),
        catalog::service_operation(body, 1).err(),
        catalog::service(body, ServiceId(1)).err(),
        catalog::services(body).err(),
        catalog::realms(body).err(),
        secret::secret(body, "users").err(),
    ];
    for error in errors.iter().flatten() {
        assert_eq!(error.kind(), ErrorKind::Protocol);
        assert!(!error.message().contains(SECRET));
    }
    errors.iter().flatten().count()
}

#[test]
fn the_sound_body_is_accepted_and_endless_nesting_is_not() {
    assert_eq!(refusals(&sound().to_string()), 0);
    assert_eq!(refusals(&r#"{"data":"#.repeat(100_000)), 10);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn junk_never_passes_for_a_model(text in soup(), value in junk()) {
        // Only a secret can be any text.
        prop_assert!(refusals(&text) >= 8);
        prop_assert!(refusals(&value.to_string()) >= 8);
    }

    #[test]
    fn a_damaged_reply_is_read_or_refused_without_being_quoted(
        damage in vec((any::<Index>(), junk()), 1..6),
    ) {
        let mut body = sound();
        for (place, junk) in damage {
            let mut all = Vec::new();
            pointers(&body, String::new(), &mut all);
            *body.pointer_mut(place.get::<String>(&all)).unwrap() = junk;
        }
        refusals(&body.to_string());
    }

    #[test]
    fn a_reply_cut_short_is_refused(cut in any::<Index>()) {
        let body = sound().to_string();
        prop_assert_eq!(refusals(&body[..2 + cut.index(body.len() - 2)]), 10);
    }
}
