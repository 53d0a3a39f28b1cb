//! Modifiers that users add, with no rebuild.

use std::fs;

use nubes_tests::{Terraform, Value, fixtures, hcl, json, root};

use super::{NO_JOBS, block, is_exported, network};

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
    let tf = network();
    tf.write_file(format!("added/{file}"), text);
    let folder = tf.path().join("added");
    tf.env(variable, folder)
}

fn with_overlay(text: &str) -> Terraform {
    with_folder("NUBES_OVERLAY_DIR", "own.yaml", text)
}

fn qos(edge: &str, profile: &str, more: Value) -> String {
    let mut attributes = json!({"edge": edge, "qos_profile": profile});
    fixtures::merge(&mut attributes, &more);
    block("edge_qos", &attributes)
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
    let tf = with_overlay(&text);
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
    let tf = with_overlay(&entry.replace("{ off_value: 1.10 }", "keep"));
    tf.write(qos("edge", "gold", json!({}))).apply();
    tf.cloud.clear_logs();

    tf.run(&["plan", "-destroy"]).fails_with("keep_on_destroy");
    // A tainted resource gets no destroy plan, so here the delete itself refuses.
    tf.run(&["taint", "nubes_edge_qos.it"]).ok();
    tf.apply_fails("keep_on_destroy");
    tf.run(&["untaint", "nubes_edge_qos.it"]).ok();
    tf.write(qos("spare", "gold", json!({})))
        .plan_fails("keep_on_destroy");

    tf.write(qos("edge", "gold", json!({"keep_on_destroy": true})))
        .apply();
    tf.destroy();
    tf.cloud.assert_no_writes();
}

#[test]
fn always_run_sends_live_values_but_not_for_a_change_of_flags() {
    let entry = QOS.replace("    params:", "    idempotency: always_run\n    params:");
    let tf = with_overlay(&entry);
    let live = json!({"qosProfile": "1.10"});
    tf.cloud.drift("edge", live).unwrap();
    tf.write(qos("edge", "1.10", json!({}))).apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge"]);

    tf.write(qos("edge", "1.10", json!({"operation_timeout": "1m"})))
        .apply();
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge"]);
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
    let tf = with_overlay(&format!("modifiers:\n{}{carrying}", entry("bare", "")));
    let secret = json!({"secret": "hunter2"});
    let params = json!({"mapExample": secret, "whereFail": 1});
    fixtures::of("dummy").seed_as(&tf.cloud, "vault", params);
    let mut config = json!({"on": "vault", "where_fail": 2});

    let errors = tf
        .write(block("bare", &config))
        .errors(&["apply", "-auto-approve"]);
    assert!(errors[0].text.contains("map_example.secret"), "{errors:?}");
    assert!(errors[0].code.starts_with("resource"), "{errors:?}");
    tf.cloud.assert_no_writes();

    config["map_example"] = secret;
    tf.write(block("carrying", &config)).apply();
    tf.assert_no_changes();
    tf.destroy();
    let params = tf.cloud.params("vault");
    assert_eq!(params["mapExample"]["secret"], "hunter2");
    assert_eq!(params["whereFail"], 1);
}

#[test]
fn an_empty_off_value_clears_the_parameter() {
    let tf = with_overlay(&QOS.replace("1.10", "\"\""));
    tf.write(qos("edge", "gold", json!({}))).apply();
    tf.destroy();
    assert_eq!(tf.cloud.params("edge")["qosProfile"], "");
    assert!(!is_exported(&tf, "edge_qos"));
}

#[test]
fn an_empty_off_value_may_be_configured() {
    let tf = with_overlay(&QOS.replace("1.10", "\"\""));
    tf.write(qos("edge", "gold", json!({}))).apply();
    tf.write(qos("edge", "", json!({}))).apply();
    assert_eq!(tf.cloud.params("edge")["qosProfile"], "");
    tf.assert_no_changes();
}

/// A zone that holds `records`, and a modifier that owns records by name.
fn zone_with(records: &[Value]) -> Terraform {
    let tf = with_overlay(
        "modifiers: [{ name: names, service: zones_v2, operation: modify, target: zone, \
         delete_strategy: noop_warn, params: [{ code: records, key: recordName }] }]",
    );
    fixtures::of("zones_v2").seed_as(&tf.cloud, "zone", json!({"records": records}));
    tf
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
    let tf = zone_with(&live);
    let config = |name| json!({"zone": "zone", "records": [record(name, "A", "192.0.2.2")]});

    tf.write(block("names", &config("www")))
        .apply_fails("2 entries");
    tf.cloud.assert_no_writes();

    tf.write(block("names", &config("api"))).apply();
    assert_eq!(inputs(&tf), ["192.0.2.1", "theirs", "192.0.2.2"]);
}

#[test]
fn an_entry_of_someone_else_with_an_empty_key_survives() {
    let tf = zone_with(&[record("", "TXT", "theirs")]);
    let ours = record("www", "A", "192.0.2.2");
    tf.write(block("names", &json!({"zone": "zone", "records": [ours]})))
        .apply();
    assert_eq!(inputs(&tf), ["theirs", "192.0.2.2"]);
}

fn inputs(tf: &Terraform) -> Vec<Value> {
    let params = tf.cloud.params("zone");
    let records = params["records"].as_array().unwrap().iter();
    records
        .map(|record| record["recordInput"].clone())
        .collect()
}
