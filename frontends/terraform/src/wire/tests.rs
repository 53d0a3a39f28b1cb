use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence};
use nubes_sdk::unstable::value::Lookup;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Number, json};

use super::*;
use crate::proto::DynamicValue;

fn attribute(name: &str, ty: AttributeType) -> Attribute {
    Attribute::new(name, ty, Presence::Optional, "")
}

fn schema() -> Vec<Attribute> {
    let secret = Attribute {
        write_only: true,
        ..attribute("secret", AttributeType::String)
    };
    vec![
        attribute("json", AttributeType::Json),
        attribute("count", AttributeType::Integer),
        attribute("names", AttributeType::StringList),
        attribute(
            "nested",
            AttributeType::Object(vec![attribute("json", AttributeType::Json), secret]),
        ),
    ]
}

fn object(json: serde_json::Value) -> Object {
    Value::from(json).as_object().unwrap().clone()
}

fn typed(ty: &str, value: Packed) -> Packed {
    Packed::Array(vec![Packed::Binary(ty.into()), value])
}

fn decode(msgpack: Vec<u8>) -> Result<Document> {
    Document::decode(&schema(), Some(&DynamicValue { msgpack }))
}

/// A document with one attribute.
fn sent(name: &str, value: Packed) -> Result<Document> {
    let mut msgpack = Vec::new();
    rmpv::encode::write_value(&mut msgpack, &Packed::Map(vec![(name.into(), value)])).unwrap();
    decode(msgpack)
}

fn written(object: Option<&Object>, sources: &[&Document]) -> Packed {
    rmpv::decode::read_value(&mut encode(&schema(), object, sources).msgpack.as_slice()).unwrap()
}

fn stored(json: &str, layout: Layout) -> Result<Document> {
    Document::from_state(&schema(), json.as_bytes(), layout)
}

#[test]
fn an_unchanged_value_goes_back_as_it_came() {
    let refined = Packed::Ext(12, vec![0x81, 1, 0xc2]);
    for original in [
        typed(
            r#"["set","string"]"#,
            Packed::Array(vec!["a".into(), refined.clone()]),
        ),
        typed(
            r#"["map","number"]"#,
            Packed::Map(vec![("third".into(), "0.33333333333333333333333".into())]),
        ),
        typed(r#"["list","string"]"#, Packed::Array(Vec::new())),
        typed(r#"["list","bool"]"#, Packed::Nil),
        typed(r#""string""#, refined),
    ] {
        let config = sent("json", original.clone()).unwrap();
        assert_eq!(written(config.object(), &[&config])["json"], original);
    }
}

#[test]
fn the_first_source_that_holds_the_value_decides_its_type() {
    let list = |ty, item: &str| typed(ty, Packed::Array(vec![item.into()]));
    let other = sent("json", list(r#"["list","string"]"#, "b")).unwrap();
    let set = sent("json", list(r#"["set","string"]"#, "a")).unwrap();
    let late = sent("json", list(r#"["list","string"]"#, "a")).unwrap();
    let chosen = |sources| written(set.object(), sources)["json"].clone();
    assert_eq!(
        chosen(&[&other, &set, &late]),
        list(r#"["set","string"]"#, "a")
    );
    assert_eq!(
        written(set.object(), &[&other])["json"],
        list(r#"["tuple",["string"]]"#, "a")
    );
}

#[test]
fn a_write_only_value_is_never_written() {
    let state = object(json!({"nested": {"secret": "hunter2"}}));
    let nested = Packed::Map(vec![
        ("json".into(), Packed::Nil),
        ("secret".into(), Packed::Nil),
    ]);
    assert_eq!(written(Some(&state), &[])["nested"], nested);
}

#[test]
fn a_value_of_the_wrong_type_is_converted_or_null() {
    let packed = written(
        Some(&object(json!({"count": " 5", "names": [1], "nested": "x"}))),
        &[],
    );
    assert_eq!(packed["count"], Packed::from(5));
    assert_eq!(packed["names"], Packed::Array(vec!["1".into()]));
    assert_eq!(packed["nested"], Packed::Nil);
}

#[test]
fn a_number_keeps_every_digit_and_must_be_finite() {
    let count =
        |packed: Packed| Ok::<_, Error>(sent("count", packed)?.required()?.at("count").to_json());
    assert_eq!(
        count("18446744073709551615".into()).unwrap(),
        json!(u64::MAX)
    );
    assert_eq!(count("0.1".into()).unwrap(), json!(0.1));
    for digits in [
        "123456789012345678901234567890",
        "0.12345678901234567890123",
    ] {
        assert_eq!(count(digits.into()).unwrap().to_string(), digits);
    }
    let power = count(2f64.powi(70).into()).unwrap();
    assert_eq!(power.to_string(), (1u128 << 70).to_string());
    for packed in [f64::INFINITY.into(), f64::NAN.into()] {
        assert_eq!(count(packed).unwrap_err().attribute().to_string(), "count");
    }
}

#[test]
fn the_go_providers_state_opens() {
    let old = r#"{"json": "[1]", "nested": {"json": "{}", "gone": 1}, "surplus": true}"#;
    let expected = object(json!({"json": "[1]", "nested": {"json": "{}"}}));
    assert_eq!(stored(old, Layout::Bare).unwrap().object(), Some(&expected));
}

#[test]
fn a_stored_value_keeps_its_type_and_its_digits() {
    let digits = "0.33333333333333333333333";
    let json = format!(r#"{{"json": {{"value": [{digits}], "type": ["set","number"]}}}}"#);
    let state = stored(&json, Layout::Typed).unwrap();
    let expected = typed(r#"["set","number"]"#, Packed::Array(vec![digits.into()]));
    assert_eq!(written(state.object(), &[&state])["json"], expected);
}

#[test]
fn nesting_is_taken_up_to_the_limit_and_refused_past_it() {
    let nested = |depth| {
        let value = (0..depth).fold(json!("leaf"), |inner, _| json!({"a": inner}));
        decode(
            encode(
                &schema(),
                Some(&object(json!({"nested": {"json": value}}))),
                &[],
            )
            .msgpack,
        )
    };
    assert!(nested(MAX_DEPTH).is_ok());
    let brackets = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for refused in [
        nested(MAX_DEPTH + 1),
        decode(vec![0x91; 100_000]),
        stored(
            &format!(r#"{{"json": {{"type": "bool", "value": {brackets}}}}}"#),
            Layout::Typed,
        ),
    ] {
        assert!(refused.err().unwrap().message().contains("levels deep"));
    }
    assert!(stored(&format!(r#"{{"names": {brackets}}}"#), Layout::Bare).is_err());
}

#[test]
fn a_length_that_the_bytes_do_not_back_is_refused() {
    for marker in [0xc6, 0xc9, 0xdb, 0xdd, 0xdf] {
        assert!(decode(vec![marker, 0xff, 0xff, 0xff, 0xff, 0]).is_err());
    }
}

fn values() -> impl Strategy<Value = Value> {
    let leaves = prop_oneof![
        Just(Value::Null),
        Just(Value::Unknown),
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::from),
        any::<u64>().prop_map(|number| Value::Number(number.into())),
        any::<f64>()
            .prop_filter_map("finite", Number::from_f64)
            .prop_map(Value::Number),
        ".{0,8}".prop_map(Value::String),
    ];
    leaves.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::List),
            btree_map("type|value|.{0,4}", inner, 0..4).prop_map(Value::Object),
        ]
    })
}

fn as_msgpack(value: &Value) -> Vec<u8> {
    encode(
        &schema(),
        Some(&Object::from([("json".to_owned(), value.clone())])),
        &[],
    )
    .msgpack
}

fn as_state(value: &Value) -> String {
    let ty = String::from_utf8(Type::of(value).to_bytes()).unwrap();
    format!(
        r#"{{"json": {{"value": {}, "type": {ty}}}}}"#,
        value.to_json()
    )
}

fn damaged(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (place, byte) in changes {
        *place.get_mut(&mut bytes) = *byte;
    }
    bytes
}

/// What was accepted must also be writable, in a form that is accepted again.
fn is_stable(outcome: Result<Document>) -> bool {
    outcome.map_or(true, |document| {
        decode(encode(&schema(), document.object(), &[&document]).msgpack).is_ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_survives_msgpack(value in values()) {
        let document = decode(as_msgpack(&value)).unwrap();
        prop_assert_eq!(document.required().unwrap().at("json"), &value);
    }

    #[test]
    fn any_known_value_survives_the_state_file(value in values()) {
        let value = Value::from(value.to_json());
        let document = stored(&as_state(&value), Layout::Typed).unwrap();
        prop_assert_eq!(document.required().unwrap().at("json"), &value);
    }

    #[test]
    fn damaged_input_is_refused_or_stable(value in values(), changes in vec(any::<(Index, u8)>(), 1..4)) {
        prop_assert!(is_stable(decode(damaged(as_msgpack(&value), &changes))));
        let state = damaged(as_state(&value).into_bytes(), &changes);
        for layout in [Layout::Bare, Layout::Typed] {
            prop_assert!(is_stable(Document::from_state(&schema(), &state, layout)));
        }
    }

    #[test]
    fn random_bytes_are_refused_or_stable(bytes in vec(any::<u8>(), 0..64)) {
        prop_assert!(is_stable(Document::from_state(&schema(), &bytes, Layout::Typed)));
        prop_assert!(is_stable(decode(bytes)));
    }
}
