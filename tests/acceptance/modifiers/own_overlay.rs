//! Modifiers that users add, with no rebuild.

use std::fs;

use nubes_sdk::ErrorKind;
use nubes_sdk::unstable::resource::Intent;
use nubes_tests::{Terraform, Value, fixtures, hcl, json, root};

use super::driver::Driver;
use super::{NO_JOBS, seed_network};

const QOS: &str = "
modifiers:
  - name: edge_qos
    service: vc_nsxt
    operation: modify
    target: edge
    delete_strategy: inverse
    params:
      - code: qosProfile
        delete_rule: { off_value: 1.10 }
";

fn with_folder(variable: &str, file: &str, text: &str) -> Terraform {
    let tf = Terraform::new();
    seed_network(&tf.cloud);
    tf.write_file(format!("added/{file}"), text);
    let folder = tf.path().join("added");
    tf.env(variable, folder)
}

#[test]
fn a_file_saved_on_windows_adds_a_modifier() {
    let text = format!("\u{feff}{}", QOS.replace('\n', "\r\n"));
    let tf = with_folder("NUBES_OVERLAY_DIR", "Own.YML", &text);
    let config = json!({"edge": "edge", "qos_profile": "gold"});
    tf.write(hcl::resource("nubes_edge_qos.it", &config))
        .apply();
    assert_eq!(tf.cloud.params("edge")["qosProfile"], "gold");
    tf.destroy();
    assert_eq!(tf.cloud.params("edge")["qosProfile"], "1.10");
}

#[test]
fn a_wrong_overlay_is_a_diagnostic_with_the_file_the_entry_and_the_cause() {
    let text = QOS.replace("qosProfile", "qos");
    let tf = with_folder("NUBES_OVERLAY_DIR", "own.yaml", &text);
    tf.write(hcl::resource("nubes_edge_qos.it", &json!({})));
    tf.plan_fails("own.yaml: modifier \"edge_qos\": modify has no parameter \"qos\"")
        .omits("crashed");
}

#[test]
fn a_replaced_service_stops_only_the_bundled_modifier_that_no_longer_fits() {
    let service = fs::read_to_string(root().join("resources_yaml/22_vc_nsxt.yaml")).unwrap();
    let service = service.replace("ipSpaceName", "snatSpace");
    let tf = with_folder("NUBES_CATALOG_DIR", "22_vc_nsxt.yaml", &service);
    let alb = json!({"nsxt_uid": "edge", "need_enable_avi": true});
    let snat = json!({"nsxt_uid": "edge", "ip_space_name": "main"});
    let blocks = [
        ("nubes_vc_nsxt_alb.it", alb),
        ("nubes_vc_nsxt_snat.it", snat),
    ];
    tf.write(blocks.map(|(at, it)| hcl::resource(at, &it)).concat());

    let errors = tf.errors(&["plan"]);
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_eq!(errors[0].address, "nubes_vc_nsxt_snat.it");
    assert!(errors[0].text.contains("no parameter \"ipSpaceName\""));
}

#[test]
fn the_error_strategy_refuses_a_destroy_until_keep_on_destroy_is_set() {
    let entry = QOS.replace("inverse", "error");
    let it = Driver::adding(&entry.replace("{ off_value: 1.10 }", "keep"));
    let mut config = json!({"edge": "edge", "qos_profile": "gold"});
    let state = it.create("edge_qos", config.clone());
    it.cloud.clear_logs();

    let planned = it
        .wait(it.ty("edge_qos").plan_delete(
            &it.context(),
            &state,
            &Intent::Destroy(Default::default()),
        ))
        .map(drop);
    let moved = json!({"edge": "spare", "qos_profile": "gold"});
    let moved = it.plan("edge_qos", Some(&state), moved).map(drop);
    for outcome in [planned, moved, it.destroy("edge_qos", &state)] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Protected);
    }
    config["keep_on_destroy"] = true.into();
    let state = it.update("edge_qos", &state, config);
    it.destroy("edge_qos", &state).unwrap();
    it.cloud.assert_no_writes();
}

#[test]
fn always_run_sends_live_values_but_not_for_a_change_of_flags() {
    let entry = QOS.replace("    params:", "    idempotency: always_run\n    params:");
    let it = Driver::adding(&entry);
    let live = json!({"qosProfile": "1.10"});
    it.cloud.drift("edge", live).unwrap();
    let mut config = json!({"edge": "edge", "qos_profile": "1.10"});
    let state = it.create("edge_qos", config.clone());
    assert_eq!(it.cloud.take_jobs(), ["modify edge"]);

    config["operation_timeout"] = "1m".into();
    let state = it.update("edge_qos", &state, config);
    assert_eq!(it.cloud.take_jobs(), NO_JOBS);
    it.destroy("edge_qos", &state).unwrap();
    assert_eq!(it.cloud.take_jobs(), ["modify edge"]);
}

#[test]
fn a_masked_secret_of_the_parent_is_refused_before_drafting_unless_the_modifier_carries_it() {
    let entry = |name: &str, more: &str| {
        format!(
            "  - {{ name: {name}, service: dummy, operation: modify, target: on, \
             delete_strategy: inverse, params: [{{ code: whereFail, delete_rule: \
             {{ off_value: 1 }} }}{more}] }}\n"
        )
    };
    let carrying = entry("carrying", ", { code: mapExample, delete_rule: keep }");
    let it = Driver::adding(&format!("modifiers:\n{}{carrying}", entry("bare", "")));
    let secret = json!({"secret": "hunter2"});
    let params = json!({"mapExample": secret, "whereFail": 1});
    fixtures::of("dummy").seed_as(&it.cloud, "vault", params);
    let mut config = json!({"on": "vault", "where_fail": 2});

    let error = it.apply("bare", None, config.clone()).unwrap_err().error;
    assert!(error.message().contains("map_example.secret"), "{error}");
    assert!(error.attribute().is_empty());
    it.cloud.assert_no_writes();

    config["map_example"] = secret;
    let state = it.create("carrying", config.clone());
    assert!(it.is_settled("carrying", &state, config));
    it.destroy("carrying", &state).unwrap();
    let params = it.cloud.params("vault");
    assert_eq!(params["mapExample"]["secret"], "hunter2");
    assert_eq!(params["whereFail"], 1);
}

#[test]
fn an_empty_off_value_clears_the_parameter() {
    let it = Driver::adding(&QOS.replace("1.10", "\"\""));
    let state = it.create("edge_qos", json!({"edge": "edge", "qos_profile": "gold"}));
    it.destroy("edge_qos", &state).unwrap();
    assert_eq!(it.cloud.params("edge")["qosProfile"], "");
    assert!(!it.is_active("edge_qos", "edge"));
}

#[test]
fn an_empty_off_value_may_be_configured() {
    let it = Driver::adding(&QOS.replace("1.10", "\"\""));
    let config = |profile| json!({"edge": "edge", "qos_profile": profile});
    let state = it.create("edge_qos", config("gold"));
    let state = it.update("edge_qos", &state, config(""));
    assert_eq!(it.cloud.params("edge")["qosProfile"], "");
    assert!(it.is_settled("edge_qos", &state, config("")));
}

/// A zone that holds `records`, and a modifier that owns records by name.
fn zone_with(records: &[Value]) -> Driver {
    let it = Driver::adding(
        "modifiers: [{ name: names, service: zones_v2, operation: modify, target: zone, \
         delete_strategy: noop_warn, params: [{ code: records, key: recordName }] }]",
    );
    fixtures::of("zones_v2").seed_as(&it.cloud, "zone", json!({"records": records}));
    it
}

fn record(name: &str, kind: &str, input: &str) -> Value {
    json!({"recordName": name, "recordType": kind, "recordInput": input, "recordTTL": 60})
}

#[test]
fn a_key_that_several_live_entries_share_is_refused_and_others_of_that_kind_survive() {
    let live = [
        record("www", "A", "192.0.2.1"),
        record("www", "TXT", "theirs"),
    ];
    let it = zone_with(&live);
    let config = |name| json!({"zone": "zone", "records": [record(name, "A", "192.0.2.2")]});

    let error = it.apply("names", None, config("www")).unwrap_err().error;
    assert!(error.message().contains("2 entries"), "{error}");
    it.cloud.assert_no_writes();

    it.create("names", config("api"));
    assert_eq!(inputs(&it), ["192.0.2.1", "theirs", "192.0.2.2"]);
}

#[test]
fn an_entry_of_someone_else_with_an_empty_key_survives() {
    let it = zone_with(&[record("", "TXT", "theirs")]);
    let ours = record("www", "A", "192.0.2.2");
    it.create("names", json!({"zone": "zone", "records": [ours]}));
    assert_eq!(inputs(&it), ["theirs", "192.0.2.2"]);
}

fn inputs(it: &Driver) -> Vec<Value> {
    let params = it.cloud.params("zone");
    let records = params["records"].as_array().unwrap().iter();
    records
        .map(|record| record["recordInput"].clone())
        .collect()
}
