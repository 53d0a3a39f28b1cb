use super::*;

fn read(body: impl ToString, name: &str) -> String {
    secret::secret(&body.to_string(), name).unwrap().unwrap()
}

fn envelopes(inner: &Value, name: &str) -> Vec<Value> {
    let mut bodies = vec![
        inner.clone(),
        json!({name: inner}),
        json!({"result": inner}),
    ];
    for key in ["value", "secret", "password", "token"] {
        bodies.push(json!({key: inner}));
        bodies.push(json!({"name": name, key: inner}));
        bodies.push(json!({"data": {key: inner}}));
        bodies.push(json!({"record": {"name": name, key: inner}}));
    }
    bodies
}

#[test]
fn a_password_comes_out_of_every_envelope() {
    for body in envelopes(&json!("p&amp;\"ss"), "adminPass") {
        assert_eq!(read(&body, "adminPass"), "p&amp;\"ss", "{body}");
    }
}

#[test]
fn a_plain_text_secret_keeps_its_spelling() {
    for text in [
        "007",
        "1e5",
        "1.50",
        "true",
        "<b>x",
        "{x",
        "a\"b",
        "-----BEGIN\nA\n-----END",
    ] {
        assert_eq!(read(format!("{text}\n"), "adminPass"), text);
    }
}

#[test]
fn a_table_of_users_keeps_its_shape_whatever_their_number_and_names() {
    for user in [
        "alice", "data", "value", "record", "password", "token", "users", "error",
    ] {
        let one = json!({user: {"password": "a"}});
        let two = json!({user: {"password": "a"}, "bob": {"password": "b"}});
        let keys = json!({user: {"accessKey": "a", "secretKey": "b"}});
        for table in [one, two, keys] {
            let as_text = Value::from(table.to_string());
            for body in [envelopes(&table, "users"), envelopes(&as_text, "users")].concat() {
                assert_eq!(read(&body, "users"), table.to_string(), "{body}");
            }
        }
    }
}

#[test]
fn a_table_under_another_name_stays_whole_too() {
    let table = json!({"alice": {"password": "a"}});
    assert_eq!(read(&table, "accounts"), table.to_string());
}

#[test]
fn an_empty_table_inside_an_envelope_is_a_secret() {
    for body in [
        json!({"value": {}}),
        json!({"data": {"value": {}}}),
        json!({"users": {}}),
        json!("{}"),
    ] {
        assert_eq!(read(&body, "users"), "{}", "{body}");
    }
}

#[test]
fn an_envelope_with_nothing_in_it_is_an_error() {
    for body in [
        r#"{"value": null}"#,
        r#"{"error": {"message": "sealed"}}"#,
        " \n",
    ] {
        assert!(secret::secret(body, "adminPass").is_err(), "{body}");
    }
}
