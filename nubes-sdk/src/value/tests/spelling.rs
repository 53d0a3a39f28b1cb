//! Digits, line endings, names and addresses, and the messages for patterns.

use super::*;

use crate::value::number::Decimal;

fn coded(code: &str, data_type: &str) -> Field {
    Field::of(&spec(code, data_type, &[]))
}

fn records() -> Field {
    let members = ["recordName", "recordType", "recordInput"].map(|code| (code, "string"));
    let members = [&members[..], &[("recordTTL", "integer")]].concat();
    Field::of(&spec("records", "array-map-fixed", &members))
}

fn record(name: &str, kind: &str, value: &str) -> Json {
    json!({"recordName": name, "recordType": kind, "recordInput": value})
}

#[test]
fn a_number_keeps_every_digit_and_its_last_one_is_a_change() {
    let map = field("map");
    for (digits, near) in [
        ("40702810900000012345", "40702810900000012346"),
        ("-9223372036854775809", "-9223372036854775810"),
        ("0.12345678901234567890123", "0.12345678901234567890124"),
    ] {
        let [text, near] = [digits, near].map(|it| format!(r#"{{"n":{it}}}"#));
        let wanted = map.normalize(&text.as_str().into());
        assert_eq!(map.to_wire(&wanted), text);
        assert_eq!(map.to_attribute(&wanted), text.as_str().into());
        assert!(same(&map, json!(text), json!({"n": digits})));
        assert!(!same(&map, json!(text), json!(near)));
    }
    assert!(faults(&field("integer"), json!("40702810900000012345")).contains("18 digits"));
}

#[test]
fn a_number_has_one_value_in_every_spelling() {
    for (spelled, plain) in [
        ("1.50", "1.5"),
        ("1e3", "1000"),
        ("12.5E+1", "125"),
        ("-25e-4", "-0.0025"),
        ("-0.0", "0"),
        ("100", "100"),
        ("1e999999999", "1e999999999"),
    ] {
        assert_eq!(Decimal::parse(spelled).unwrap().to_string(), plain);
        assert!(same(&field("json"), json!(spelled), json!(plain)));
    }
}

#[test]
fn each_kind_of_value_has_its_own_idea_of_no_change() {
    #[rustfmt::skip]
    let cases = [
        ("cloudInit", "yaml", json!("\u{feff}a:\r\n  b\r\n"), json!("a:\n  b"), true),
        ("cloudInit", "yaml", json!("a\n\nb"), json!("a\nb"), false),
        ("jsonEnv", "map", json!({"PEM": "a\r\nb"}), json!({"PEM": "a\nb"}), true),
        ("jsonEnv", "map", json!({"HOST": "2001:DB8::1"}), json!({"HOST": "2001:db8::1"}), false),
        ("p", "string", json!(r#"{"a": 1}"#), json!(r#"{"a":1}"#), false),
        ("p", "string", json!("[]"), json!(""), false),
        ("domain", "string", json!("Shop.Example.com"), json!("shop.example.com"), true),
        ("zoneName", "string", json!("пример.рф"), json!("xn--e1afmkfd.xn--p1ai"), true),
        ("recordName", "string", json!("shop"), json!("shops"), false),
        ("accessIpList", "array", json!(["192.0.2.1", "10.0.0.0/8"]), json!("10.0.0.0/8, 192.0.2.1/32"), true),
        ("masterAccessList", "json", json!(["2001:0DB8:0::/32", "::1"]), json!(["::1/128", "2001:db8::/32"]), true),
        ("slaveAccessList", "json", json!(["10.0.0.5/24", "10.0.0.0/24"]), json!(["10.0.0.0/24"]), true),
        ("accessIpListAPI", "json", json!(["10.0.0.0/24"]), json!(["10.0.0.0/25"]), false),
        ("accessIpListIngress", "json", json!(["10.0.0.1"]), json!(["10.0.0.1", "10.0.0.2"]), false),
        ("masterAccessList", "json", json!(["0.0.0.0/0"]), json!([]), false),
        ("accessHosts", "string", json!("0:0::/0"), json!("::/0"), true),
        ("internalAddrAccess", "string", json!("10.0.0.5/24"), json!("10.0.0.6/24"), false),
        ("internalPortAccess", "string", json!("80 443"), json!("443  80"), true),
        ("operations", "array", json!(["Read", "Write"]), json!("Write,Read"), true),
        ("arr", "array", json!(["a", "b"]), json!(["b", "a"]), false),
    ];
    for (code, data_type, one, other, equal) in cases {
        let field = coded(code, data_type);
        for (wanted, actual) in [(&one, &other), (&other, &one)] {
            let found = same(&field, wanted.clone(), actual.clone());
            assert_eq!(found, equal, "{code}: {wanted} and {actual}");
        }
    }
}

#[test]
fn a_records_type_says_how_its_value_is_compared() {
    let (input, record_input) = (
        coded("recordInput", "string"),
        Field::of(&spec(
            "recordInput",
            "array-map-fixed",
            &[("record", "string")],
        )),
    );
    for (kind, one, other) in [
        ("AAAA", "2001:0DB8:0:0:0:0:0:1", "2001:db8::1"),
        ("CNAME", "Shop.Example.com.", "shop.example.com."),
        ("MX", "10 Mail.example.com.", "10 mail.example.com."),
    ] {
        assert!(same(&input, json!(one), json!(other)));
        for (kind, equal) in [(kind, true), ("TXT", false)] {
            let siblings = Object::from([("recordType".into(), kind.into())]);
            assert_eq!(
                input.matches_beside(&one.into(), &other.into(), &siblings),
                equal
            );
            let [wanted, actual] = [one, other].map(|it| json!([{"record": "x"}, {"record": it}]));
            let actual = Json::from_iter(actual.as_array().unwrap().iter().rev().cloned());
            assert_eq!(
                record_input.matches_beside(&wanted.into(), &actual.into(), &siblings),
                equal
            );
            let wanted = json!([record("Shop", kind, one), record("z", "A", "192.0.2.1")]);
            let actual = json!([record("z", "A", "192.0.2.1"), record("shop", kind, other)]);
            assert_eq!(same(&records(), wanted, actual), equal, "{kind} {one}");
        }
    }
    assert!(!same(&input, json!("Token"), json!("token")));
}

#[test]
fn a_listed_record_value_is_text_even_if_it_reads_as_json() {
    let field = Field::of(&spec(
        "recordInput",
        "array-map-fixed",
        &[("record", "string")],
    ));
    for text in [
        r#"["a","b"]"#,
        "[]",
        "{}",
        "[{}]",
        r#"[{"record":"x"}]"#,
        "null",
        "\"q\"",
        "1.0",
    ] {
        assert_eq!(
            field.shown_entries(&text.into()),
            json!([{"record": text}]).into()
        );
    }
    let databases = Field::of(&spec("dbName", "array-map-fixed", &[("dbname", "string")]));
    for shown in [json!("a"), json!(["a"]), json!(r#"[{"dbname":"a"}]"#)] {
        assert_eq!(
            databases.shown_entries(&shown.into()),
            json!([{"dbname": "a"}]).into()
        );
    }
}

/// If this were quadratic it would take minutes.
#[test]
fn a_long_list_in_another_order_is_compared_and_paired() {
    const LENGTH: usize = 20_000;
    let field = records();
    let entry = |n: usize| record(&format!("h{n}"), "TXT", &format!("[{n}]"));
    let wanted = Value::from(Json::from_iter((0..LENGTH).map(entry)));
    let live = (0..LENGTH).rev().map(|n| {
        let mut entry = entry(n);
        entry["recordTTL"] = n.into();
        entry
    });
    let live = Value::from(Json::from_iter(live));
    assert!(field.matches(&wanted, &live));
    assert!(field.matches(&live, &field.fill(&wanted, &live)));

    let mut counterpart = field.pairing(&live);
    for n in 0..LENGTH {
        let changed = record(&format!("H{n}"), "TXT", "new").into();
        assert_eq!(
            counterpart(&changed, n).at("recordTTL").as_i64(),
            Some(n as i64)
        );
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_order_of_entries_never_decides_a_match(
        kind in proptest::sample::select(vec!["AAAA", "CNAME", "TXT"]),
        [one, other] in proptest::array::uniform2(proptest::sample::select(vec![
            json!("::1"), json!("0::01"), json!("A.b."), json!("a.b."), json!("6.0"), json!(6),
            json!("[1, \"Я\"]"), json!([1, "Я"]), json!("Я\r\nb\n"), json!("Я\nb"), json!(""), json!(true),
            json!("true"),
        ])),
    ) {
        let entry = |value| json!({"recordName": "a", "recordType": kind, "recordInput": value});
        let filler = record("z", "A", "192.0.2.1");
        prop_assert_eq!(
            same(&records(), json!([entry(&one), filler]), json!([filler, entry(&other)])),
            records().members_match(&entry(&one).into(), &entry(&other).into())
        );
    }
}

#[cfg(feature = "bundled")]
mod patterns {
    use super::*;
    use crate::cloud::load::bundled_catalog;
    use crate::contract::patterns::form_of;

    fn with_pattern(specs: &[ParamSpec], found: &mut Vec<Field>) {
        for spec in specs {
            found.extend(spec.regex.as_ref().map(|_| Field::of(spec)));
            with_pattern(&spec.sub_params, found);
        }
    }

    fn bundled() -> Vec<Field> {
        let mut found = Vec::new();
        for service in bundled_catalog().unwrap().services() {
            for operation in &service.operations {
                with_pattern(&operation.params, &mut found);
            }
        }
        found
    }

    #[test]
    fn every_pattern_of_the_catalog_has_words_and_an_example_that_it_accepts() {
        for field in bundled() {
            let pattern = field.create.as_ref().unwrap().pattern.as_ref().unwrap();
            let form = form_of(pattern).unwrap_or_else(|| panic!("no words for {pattern}"));
            assert_eq!(faults(&field, json!(form.example)), "");
        }
    }

    #[test]
    fn a_refusal_offers_the_spelling_that_is_accepted() {
        let all = bundled();
        for (code, written, offered) in [
            ("zoneName", "пример.рф", "xn--e1afmkfd.xn--p1ai"),
            ("zoneName", "Example.com.", "example.com"),
            ("bucketName", "Archive ", "archive"),
            ("schedule", "0 1,5-7 * * *", "0 1,5,6,7 * * *"),
            ("schedule", "0 1,6-18/6 * * mon", "0 1,6,12,18 * * MON"),
        ] {
            let message = faults(Field::find(&all, code).unwrap(), json!(written));
            assert!(
                message.ends_with(&format!("Write it as \"{offered}\"")),
                "{message}"
            );
            assert!(!message.contains('^'), "{message}");
        }
    }
}

#[test]
fn a_pattern_that_has_no_words_is_shown_with_its_default_and_offers_no_secret() {
    let with_pattern = |code| {
        Field::of(&ParamSpec {
            regex: Some("^q[a-z]+$".into()),
            default: Some("queue".into()),
            ..spec(code, "string", &[])
        })
    };
    assert_eq!(
        faults(&with_pattern("p"), json!("x")),
        "p must match ^q[a-z]+$, as `queue` does; it is \"x\""
    );
    assert!(faults(&with_pattern("password"), json!("QUIET")).ends_with("it is a secret value"));
}

#[test]
fn a_value_past_the_limit_is_refused_whatever_its_shape() {
    let text = |bytes: usize| "x".repeat(bytes);
    assert_eq!(faults(&field("string"), json!(text(size::MAX_BYTES))), "");
    let half = text(size::MAX_BYTES / 2);
    for (data_type, value) in [
        ("string", json!(text(size::MAX_BYTES + 1))),
        ("map", json!({"a": half, "b": half})),
        ("array", json!([half, half])),
    ] {
        assert_eq!(
            faults(&field(data_type), value),
            "p is larger than the limit of 4 MiB for one value"
        );
    }
}
