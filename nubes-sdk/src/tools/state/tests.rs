use serde_json::{Value as Json, json};

use super::*;

fn uid(number: u32) -> String {
    format!("{number:08}-0000-4000-8000-00000000000A")
}

fn addresses(state: &Json) -> Vec<String> {
    let state = State::parse("file", state.to_string().as_bytes()).unwrap();
    state.instances.into_values().collect()
}

fn terraform(resources: Json) -> Json {
    json!({"version": 4, "serial": 3, "lineage": "x", "resources": resources})
}

fn instance(number: u32) -> Json {
    json!({"id": uid(number), "resource_name": "it"})
}

#[test]
fn terraforms_deposed_entries_count_and_what_is_only_pointed_at_does_not() {
    let entry = |mode, ty, attributes: Json| {
        let entries = json!([{"attributes": attributes}]);
        json!({"mode": mode, "type": ty, "name": "it", "instances": entries})
    };
    let state = terraform(json!([
        {"module": "module.a", "mode": "managed", "type": "nubes_s3", "name": "it", "instances": [
            {"index_key": "x", "attributes": instance(1)},
            {"index_key": 0, "deposed": "f0a9", "attributes": instance(2)},
        ]},
        entry("managed", "nubes_of_my_own_catalog", instance(3)),
        entry("data", "nubes_s3", instance(4)),
        entry("managed", "other_s3", instance(5)),
        entry("managed", "nubes_vc_nsxt_snat", json!({"id": uid(6)})),
    ]));
    let expected = [
        "module.a.nubes_s3.it[\"x\"]",
        "module.a.nubes_s3.it[0]",
        "nubes_of_my_own_catalog.it",
    ];
    assert_eq!(addresses(&state), expected);
    assert!(addresses(&terraform(json!([]))).is_empty());
}

#[test]
fn pulumis_entries_that_wait_for_a_delete_count_and_external_ones_do_not() {
    let entry = |number: u32, flag: &str| {
        let outputs = json!({"resourceName": "it"});
        json!({"urn": flag, "type": "nubes:index:S3", "id": uid(number), "outputs": outputs, flag: true})
    };
    let resources = [entry(1, "custom"), entry(2, "delete"), entry(3, "external")];
    let deployment = json!({"manifest": {}, "resources": resources});
    for state in [
        json!({"version": 3, "deployment": deployment}),
        json!({"version": 3, "checkpoint": {"latest": deployment}}),
    ] {
        assert_eq!(addresses(&state), ["custom", "delete"]);
    }
}

#[test]
fn a_state_is_read_as_powershell_saves_it() {
    let entry =
        json!({"mode": "managed", "type": "nubes_s3", "instances": [{"attributes": instance(1)}]});
    let text = format!("\u{feff}{:#}\n", terraform(json!([entry]))).replace('\n', "\r\n");
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(State::parse("file", bytes).unwrap().instances.len(), 1);
    }
}

#[test]
fn what_is_no_state_is_refused_and_not_quoted() {
    let with = |entries: Json| {
        let resource = json!({"mode": "managed", "type": "nubes_s3", "instances": entries});
        terraform(json!([resource])).to_string()
    };
    let odd_id = json!({"attributes": {"id": "hunter2", "resource_name": "it"}});
    for (text, cause) in [
        (" \n", "is empty"),
        ("password = hunter2", "not JSON"),
        (r#"{"version": 4, "lineage": "hunter2", "res"#, "not JSON"),
        ("{}", "no state"),
        ("[]", "no state"),
        ("null", "no state"),
        (r#"{"resources": []}"#, "no state"),
        (r#"{"format_version": "1.0"}"#, "shows no state"),
        (r#"{"format_version": "1.2", "planned_values": {}}"#, "plan"),
        (r#"{"lineage": "x", "encrypted_data": "x"}"#, "encrypted"),
        (r#"{"lineage": "x", "backend": {}}"#, "where the state is"),
        (r#"{"version": 3, "lineage": "x"}"#, "version 4"),
        (r#"{"version": 4, "lineage": "x"}"#, "damaged"),
        (r#"{"version": 4, "lineage": "", "resources": []}"#, "ever"),
        (r#"{"version": 3, "deployment": null}"#, "ever"),
        (&with(json!("hunter2")), "damaged"),
        (&with(json!([])).replace("managed", "Managed"), "mode"),
        (&with(json!([{}])), "no attributes"),
        (&with(json!([odd_id])), "no UUID"),
    ] {
        let error = State::parse("file", text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(cause) && !error.contains("hunter2"),
            "{error}"
        );
    }
}
