use serde_json::{Value as Json, json};

use super::maps::{as_text, flatten, masked_out, text};
use super::secrets::entry_of;
use super::typed::Reported;
use crate::contract::{Output, OverlayEntry};
use crate::operation::Redactor;
use crate::value::Value;

/// The value of `output` for an instance that reports `out`.
fn value(output: &str, out: Json) -> Json {
    let output: Output = serde_yaml::from_str(output).unwrap();
    let out = Value::from(out);
    let params = json!({"space": "no-needed", "startupConfiguration": {"resourceRealm": "k8s-1"}});
    let reported = Reported {
        params: &params.into(),
        masked: &masked_out(&out, &OverlayEntry::default(), &Redactor::default()),
        out: &out,
        vault: &json!({"keys": r#"{"a.b": " pw "}"#}).into(),
    };
    reported.value_of(&output).to_json()
}

#[test]
fn flat_outputs_hold_leaves_only_and_nested_ones_hold_json() {
    let out = Value::from(json!({"a": {"b": [{"c": 1.0}, "<x> "]}, "e": {}, "n": null}));
    assert_eq!(
        Value::Object(flatten(&out, text)).to_json(),
        json!({"a.b[0].c": "1", "a.b[1]": "<x>", "n": ""})
    );
    assert_eq!(as_text(&out)["e"], "{}".into());
    assert!(as_text(&out)["a"].to_text().contains(r"\u003cx\u003e "));
}

#[test]
fn a_host_is_found_by_its_shape() {
    let uuid = "0b0e6c1e-52a4-4d0c-8a55-3f6a1c1d9e77";
    for (reported, host) in [
        (json!(" db.example "), json!("db.example")),
        (json!("db.example:9000"), json!("db.example")),
        (json!("http://db.example:8123/"), json!("db.example")),
        (
            json!({"dns": "db.example", "ip": null, "port": 1}),
            json!("db.example"),
        ),
        (
            json!({"fqdn": "db.example", "ip": "192.0.2.1", "uuid": uuid}),
            json!("db.example"),
        ),
        (
            json!({"fqdn": "", "ip": "192.0.2.1", "isExternal": false}),
            json!("192.0.2.1"),
        ),
        (json!(r#"{"fqdn": "db.example"}"#), json!("db.example")),
        (json!("db.ns.svc."), json!("db.ns.svc.k8s-1")),
        (json!({"fqdn": "", "ip": "", "uuid": uuid}), json!(null)),
        (json!({"a": "one.example", "b": "two.example"}), json!(null)),
        (json!(""), json!(null)),
    ] {
        let found = value("{type: host, from: [x]}", json!({"x": reported}));
        assert_eq!(found, host, "{reported}");
    }
}

#[test]
fn a_machines_address_is_the_only_one_of_its_kind() {
    let [private, public] =
        ["private_ip", "public_ip"].map(|it| format!("{{type: {it}, from: ['*']}}"));
    let out = json!({"a": ["203.0.113.9", "172.16.0.2"], "again": "172.16.0.2", "v": "1.2.3"});
    assert_eq!(value(&private, out.clone()), "172.16.0.2");
    assert_eq!(value(&public, out.clone()), "203.0.113.9");
    assert_eq!(
        value(&private, json!({"a": "10.0.0.1", "b": "10.0.0.2"})),
        json!(null)
    );
    assert_eq!(
        value("{type: public_ip, from: ['*'], needs: space}", out),
        json!(null)
    );
}

#[test]
fn the_first_place_with_a_value_of_the_right_type_wins() {
    let out = json!({"blank": "", "a": {"Host": "h.example", "port": "9093"}, "adminPass": "pw",
        "all": ["x", "y"], "web": "https://h.example:443", "hidden": "*******"});
    for (output, expected) in [
        ("{from: [blank, a, hidden, a.host]}", json!("h.example")),
        (
            "{type: number, from: [a.host, a.port], value: 1}",
            json!(9093),
        ),
        ("{type: port, from: [a.host], value: 1}", json!(1)),
        ("{type: port, from: [web]}", json!(443)),
        ("{type: url, from: [a.host]}", json!("https://h.example")),
        ("{type: list, from: [blank, all]}", json!(["x", "y"])),
        (
            "{from: ['{blank}:{a.port}', '{a.host}:{a.port}']}",
            json!("h.example:9093"),
        ),
        ("{vault: keys.a.b, from: [a.host]}", json!(" pw ")),
        ("{from: [adminPass]}", json!("pw")),
        ("{from: [adminPass], secret: false}", json!(null)),
    ] {
        assert_eq!(value(output, out.clone()), expected, "{output}");
    }
}

#[test]
fn a_user_gets_no_entry_but_its_own() {
    let all = Value::from(json!({"App": 1, "owner:uploads": 2, "twin": 3, "TWIN": 4, "apps": 5}));
    let of = |user| entry_of(all.as_object().unwrap(), user).and_then(Value::as_i64);
    let found = ["app", "uploads", "twin", "Twin", "owner", "ap"].map(of);
    assert_eq!(found, [Some(1), Some(2), Some(3), None, None, None]);
}

#[test]
#[cfg(feature = "bundled")]
fn no_output_can_take_the_name_of_another_attribute() {
    use crate::resource::{InstanceType, ResourceType};
    for service in crate::cloud::load::bundled_catalog().unwrap().services() {
        for it in &InstanceType::new(service.clone()).schema().attributes {
            assert_eq!(
                Output::is_taken(service, &it.name),
                !it.is_typed_output,
                "{}",
                it.name
            );
        }
    }
}
