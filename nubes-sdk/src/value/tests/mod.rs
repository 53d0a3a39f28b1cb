//! Properties of the wire form and of the comparison, over every kind of field.

mod spelling;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use super::*;
use crate::contract::ParamSpec;

fn spec(code: &str, data_type: &str, members: &[(&str, &str)]) -> ParamSpec {
    ParamSpec {
        code: code.into(),
        data_type: Some(data_type.into()),
        sub_params: members
            .iter()
            .map(|(code, ty)| spec(code, ty, &[]))
            .collect(),
        ..ParamSpec::default()
    }
}

fn field(data_type: &str) -> Field {
    let members = [
        ("aName", "string"),
        ("size", "integer"),
        ("on", "boolean"),
        ("doc", "json"),
    ];
    let members = if data_type.ends_with("fixed") {
        &members[..]
    } else {
        &[]
    };
    Field::of(&spec("p", data_type, members))
}

fn ports() -> Field {
    Field::of(&spec(
        "accessPortList",
        "array-map-fixed",
        &[("port", "string"), ("type", "string")],
    ))
}

fn same(field: &Field, wanted: Json, actual: Json) -> bool {
    field.matches(
        &field.normalize(&wanted.into()),
        &field.normalize(&actual.into()),
    )
}

fn faults(field: &Field, attribute: Json) -> String {
    let errors = field.check(&attribute.into(), &Place::of(field));
    errors
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Any text that does not end in a newline. Small alphabets make near misses likely.
fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        "[aA07 ]{0,3}",
        "[\"\\\\\n&%/#<я{}\\[\\],a]{0,8}x",
        "\\PC{0,12}"
    ]
}

fn document() -> impl Strategy<Value = Json> {
    // Text never spells a number or a boolean here, since the platform does not keep those apart.
    let word = || text().prop_map(|text| format!("w{text}"));
    let leaf = prop_oneof![
        any::<bool>().prop_map(Json::from),
        prop_oneof![0..3_i64, any::<i64>()].prop_map(Json::from),
        word().prop_map(Json::from),
    ];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Json::from),
            btree_map(word(), inner, 0..3).prop_map(|members| json!(members)),
        ]
    })
}

/// Values of a type, such that unequal JSON is unequal in meaning too.
fn values(data_type: &'static str) -> BoxedStrategy<Json> {
    let object = || {
        (text(), 0..3_i64, any::<bool>(), vec(document(), 0..2)).prop_map(
            |(name, size, on, doc)| json!({"aName": name, "size": size, "on": on, "doc": doc}),
        )
    };
    match data_type {
        "string" => text().prop_map(Json::from).boxed(),
        "integer" => prop_oneof![0..3_i64, any::<i64>()]
            .prop_map(Json::from)
            .boxed(),
        "boolean" => any::<bool>().prop_map(Json::from).boxed(),
        "uuid" => any::<u128>()
            .prop_map(|n| json!(uuid::Uuid::from_u128(n).to_string()))
            .boxed(),
        "json" => vec(document(), 0..3).prop_map(Json::from).boxed(),
        "map" => btree_map(text(), document(), 0..3)
            .prop_map(|members| json!(members))
            .boxed(),
        "array" => vec(text(), 0..3).prop_map(Json::from).boxed(),
        "map-fixed" => object().boxed(),
        _ => vec(object(), 0..3).prop_map(Json::from).boxed(),
    }
}

fn pairs() -> impl Strategy<Value = (&'static str, Json, Json)> {
    let types = vec![
        "string",
        "integer",
        "boolean",
        "uuid",
        "json",
        "map",
        "array",
        "map-fixed",
        "array-map-fixed",
    ];
    proptest::sample::select(types).prop_flat_map(|ty| (Just(ty), values(ty), values(ty)))
}

fn scalars_as_strings(json: Json) -> Json {
    match json {
        Json::Array(items) => items.into_iter().map(scalars_as_strings).collect(),
        Json::Object(members) => members
            .into_iter()
            .map(|(key, value)| (key, scalars_as_strings(value)))
            .collect(),
        Json::Number(_) | Json::Bool(_) => json.to_string().into(),
        other => other,
    }
}

/// Each way in which the platform may report what it was sent.
fn echoes(data_type: &str, wire: &str) -> Vec<Json> {
    match data_type {
        "string" => vec![wire.into()],
        "uuid" => vec![wire.into(), wire.to_uppercase().into()],
        _ => {
            let parsed: Json = serde_json::from_str(wire).unwrap();
            vec![wire.into(), scalars_as_strings(parsed.clone()), parsed]
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_value_survives_the_wire_and_read_back((ty, value, _) in pairs()) {
        let field = field(ty);
        let wanted = field.normalize(&value.into());
        for echo in echoes(ty, &field.to_wire(&wanted)) {
            let live = field.normalize(&echo.into());
            prop_assert!(field.matches(&wanted, &live), "{live:?}");
            let stored = field.normalize(&field.to_attribute(&live));
            prop_assert!(field.matches(&wanted, &stored), "{stored:?}");
        }
    }

    #[test]
    fn different_values_never_compare_equal((ty, one, other) in pairs()) {
        let field = field(ty);
        prop_assert_eq!(same(&field, one.clone(), other.clone()), one == other);
        for echo in echoes(ty, &field.to_wire(&field.normalize(&(&other).into()))) {
            prop_assert_eq!(same(&field, one.clone(), echo), one == other);
        }
    }

    #[test]
    fn a_value_of_any_shape_is_judged_and_masked_without_a_panic(
        (ty, fitting, _) in pairs(),
        stray in prop_oneof![document(), text().prop_map(Json::from)],
    ) {
        let field = Field { secret: true, ..field(ty) };
        let (fitting, raw) = (field.normalize(&fitting.into()), Value::from(stray));
        let live = field.normalize(&raw);
        field.check(&raw, &Place::of(&field));
        field.to_attribute(&field.unmask_or_drop(&live, &fitting));
        field.matches(&fitting, &live);
        let shown = field.mask(&live).scalars();
        prop_assert!(shown.iter().all(|text| text.is_empty() || text == MASK), "{shown:?}");
    }
}

#[test]
fn spelling_is_no_change_but_case_and_leading_zeros_in_text_are() {
    assert!(same(&field("integer"), json!(" 5"), json!(5)));
    assert!(same(&field("boolean"), json!("TRUE"), json!(1)));
    assert!(same(&field("string"), json!("key\n"), json!("key")));
    assert!(same(&field("string"), json!("6.0"), json!(6)));
    assert!(same(
        &field("map"),
        json!("\u{feff}{\"b\":1, \"a\":2}"),
        json!({"a": "2", "b": 1})
    ));
    assert!(same(
        &field("array"),
        json!("Read, Write"),
        json!(["Read", "Write"])
    ));
    assert!(same(&field("array-map-fixed"), json!([]), json!([{}])));
    assert!(!same(&field("string"), json!("a"), json!("A")));
    assert!(!same(&field("string"), json!("007"), json!("7")));
    assert!(!same(&field("string"), json!("007"), json!(7)));
}

#[test]
fn ports_that_the_platform_adds_are_no_drift_but_others_are() {
    let port = |port: &str| json!({"port": port, "type": "tcp"});
    assert!(same(
        &ports(),
        json!([port("443")]),
        json!([port("22"), port("443"), port("10050")])
    ));
    assert!(!same(
        &ports(),
        json!([port("443")]),
        json!([port("443"), port("8080")])
    ));
    assert!(!same(&ports(), json!([port("443")]), json!([port("22")])));
}

#[test]
fn an_unknown_value_matches_nothing() {
    assert!(!field("string").matches(&Value::Unknown, &Value::Unknown));
}

#[test]
fn the_platforms_spelling_of_no_entries_may_be_written() {
    assert_eq!(faults(&ports(), json!("[{}]")), "");
}

#[test]
fn a_fault_inside_json_names_its_place() {
    assert_eq!(
        faults(&ports(), json!("[{\"port\":\"1\"},{}]")),
        "access_port_list[1] is an empty entry"
    );
    assert!(
        faults(&ports(), json!([{"prot": 1}]))
            .contains("unknown key \"prot\"; it takes port, type")
    );
    assert!(faults(&ports(), json!("[{")).starts_with("access_port_list is not JSON"));
    assert!(faults(&field("uuid"), json!("[\"a\"]")).contains("not a list"));
    assert!(faults(&field("integer"), json!(1.5)).contains("a whole number"));
}

#[test]
fn an_error_never_shows_a_secret() {
    let field = Field::of(&ParamSpec {
        maxlength: Some(3),
        ..spec("password", "string", &[])
    });
    assert_eq!(
        faults(&field, json!("hunter2")),
        "password must have at most 3 characters; it is a secret value"
    );
}

#[test]
fn placeholders_and_samples_are_no_defaults() {
    let default = |code, ty, text: &str| {
        let spec = ParamSpec {
            default: Some(text.into()),
            ..spec(code, ty, &[])
        };
        Field::of(&spec).create.unwrap().default
    };
    assert_eq!(default("a", "boolean", "false,true"), None);
    assert_eq!(default("a", "array-map-fixed", "[{}]"), None);
    assert_eq!(
        default("gitPath", "string", "https://git.example.com/a"),
        None
    );
    assert_eq!(default("a", "string", "&lt;b&gt;"), Some("<b>".into()));
    assert_eq!(default("a", "json", "[]"), Some(Value::List(Vec::new())));
}
