use std::sync::LazyLock;

use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::operation::Redactor;
use nubes_sdk::unstable::resource::Engine;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use prost_types::value::Kind;
use prost_types::{ListValue, Struct};
use serde_json::{Value as Json, json};

use super::*;

fn schema(name: &str) -> &'static Schema {
    static ENGINE: LazyLock<Engine> = LazyLock::new(|| load_engine().unwrap());
    ENGINE.get(name).unwrap().schema()
}

fn sent(json: &Json) -> Struct {
    fn property(json: &Json) -> prost_types::Value {
        let kind = match json {
            Json::Null => Kind::NullValue(0),
            Json::Bool(flag) => Kind::BoolValue(*flag),
            Json::Number(number) => Kind::NumberValue(number.as_f64().unwrap()),
            Json::String(text) => Kind::StringValue(text.clone()),
            Json::Array(items) => Kind::ListValue(ListValue {
                values: items.iter().map(property).collect(),
            }),
            Json::Object(_) => Kind::StructValue(sent(json)),
        };
        kind.into()
    }
    let members = json.as_object().unwrap().iter();
    Struct {
        fields: members
            .map(|(key, it)| (key.clone(), property(it)))
            .collect(),
    }
}

fn secret(value: Json) -> Json {
    json!({SIGNATURE: SECRET, "value": value})
}

fn inputs(name: &str, json: Json) -> Properties {
    Properties::inputs(schema(name), Some(&sent(&json))).unwrap()
}

fn object(json: Json) -> Object {
    Value::from(json).as_object().unwrap().clone()
}

#[test]
fn attribute_names_are_recased_and_free_keys_are_not_and_whole_floats_are_integers() {
    let given = json!({
        "clusterConfiguration": {"cpu": 500.0},
        "jsonEnv": {"my_key": {"otherKey": 1.5}},
    });
    let expected = json!({
        "cluster_configuration": {"cpu": 500},
        "json_env": {"my_key": {"otherKey": 1.5}},
    });
    assert_eq!(inputs("nodejs", given).values, object(expected));
}

#[test]
fn strays_write_only_variants_and_assets_are_refused_in_inputs_and_ignored_in_a_state() {
    for json in [
        json!({"resource_name": "a"}),
        json!({"jsonEnvWo": {}}),
        json!({"clusterConfiguration": {"cores": 1}}),
        json!({"jsonEnv": {SIGNATURE: "c44067f5952c0a294b673a41bacd8c17"}}),
    ] {
        let properties = sent(&json);
        assert!(Properties::inputs(schema("nodejs"), Some(&properties)).is_err());
        let stored = Properties::stored(schema("nodejs"), Some(&properties));
        assert!(stored.values.values().all(Value::is_blank), "{json}");
    }
}

#[test]
fn every_marker_of_an_unknown_is_unknown_also_inside_a_secret() {
    for marker in UNKNOWN {
        let given = inputs("nodejs", json!({"jsonEnv": secret(json!([marker]))}));
        assert_eq!(given.values["json_env"], Value::List(vec![Value::Unknown]));
    }
}

#[test]
fn a_secret_deep_in_an_input_makes_the_input_and_the_reports_secret() {
    let given = json!({"storageConfig": [{"name": secret("fast".into()), "size": 1}]});
    let given = inputs("vc_vdc", given);
    let mut state = given.values.clone();
    state.extend(object(
        json!({"id": "i", "status": "running", "state_params": {}}),
    ));
    let expected = json!({
        "__id": "i",
        "status": "running",
        "storageConfig": secret(json!([{"name": "fast", "size": 1}])),
        "stateParams": secret(json!({})),
    });
    let encoded = encode_state(schema("vc_vdc"), &state, &given.secrets);
    assert_eq!(encoded, sent(&expected));
}

#[test]
fn a_sensitive_input_is_secret_unasked_and_leaves_the_masked_reports_plain() {
    let state = object(json!({"json_env": r#"{"A": "b"}"#, "state_params": {}}));
    let expected = json!({"jsonEnv": secret(json!({"A": "b"})), "stateParams": {}});
    let first = encode_state(schema("nodejs"), &state, &Secrets::default());
    assert_eq!(first, sent(&expected));
    let stored = Properties::stored(schema("nodejs"), Some(&first));
    let second = encode_state(schema("nodejs"), &stored.values, &stored.secrets);
    assert_eq!(second, first);
}

#[test]
fn json_with_a_number_that_a_float_would_round_stays_text() {
    for digits in [
        "9007199254740993",
        "40702810900000012345",
        "0.12345678901234567890123",
    ] {
        let state = object(json!({"json_env": format!(r#"{{"n":{digits}}}"#)}));
        assert_eq!(native(schema("nodejs"), &state), state);
    }
}

#[test]
fn an_input_past_the_size_limit_is_refused() {
    let given = sent(&json!({"cloudInit": secret("x".repeat(5 << 20).into())}));
    let error = Properties::inputs(schema("vc_vm_v3"), Some(&given)).err();
    assert!(
        error
            .unwrap()
            .to_string()
            .contains("cloud_init is larger than the limit")
    );
}

#[test]
fn the_spelling_that_an_error_offers_for_a_secret_is_struck() {
    let given = inputs("zones_v2", json!({"zoneName": secret("пример.рф".into())}));
    let redactor = Redactor::default();
    given.conceal(schema("zones_v2"), &redactor);
    assert_eq!(redactor.redact("xn--e1afmkfd.xn--p1ai"), "[redacted]");
}

#[test]
fn a_long_secret_is_struck_from_a_message_that_cuts_it_short() {
    let long = "hush".repeat(40);
    let given = inputs("dnsrecord", json!({"recordTtl": secret(long.into())}));
    let redactor = Redactor::default();
    given.conceal(schema("dnsrecord"), &redactor);
    let field = schema("dnsrecord").attribute("record_ttl").unwrap();
    let field = field.field.as_ref().unwrap();
    let place = nubes_sdk::unstable::value::Place::of(field);
    let message = field.check(&given.values["record_ttl"], &place)[0].to_string();
    assert!(message.contains("hush") && !redactor.redact(&message).contains("hush"));
}

fn any_json() -> impl Strategy<Value = Json> {
    let scalar = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        any::<i32>().prop_map(Json::from),
        any::<i16>().prop_map(|whole| Json::from(f64::from(whole) + 0.25)),
        ".{0,8}".prop_map(Json::from),
    ];
    scalar.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
            prop::collection::btree_map("[a-zA-Z_.]{0,6}", inner, 0..4).prop_map(Json::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_json_survives_a_stay_in_the_state(json in any_json()) {
        let state = object(json!({"id": "i", "json_env": {"key": json}}));
        let encoded = encode_state(schema("nodejs"), &state, &Secrets::default());
        prop_assert_eq!(Properties::stored(schema("nodejs"), Some(&encoded)).values, state);
    }
}
