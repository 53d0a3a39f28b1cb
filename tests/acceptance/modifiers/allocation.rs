//! A keyed array: a modifier owns the entries that it names, and no others.

use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_tests::{Cloud, Value, json, spec};

use super::{ALLOCATION, NO_JOBS, SNAT, block, counts, counts_in, network, network_cloud};

const ADDRESS: &str = "nubes_vc_org_ip_allocation.it";

fn list(entries: &[(&str, u32)]) -> Value {
    let entry = |(name, count): &(&str, u32)| json!({"name": name, "count": count});
    entries.iter().map(entry).collect()
}

fn config(entries: &[(&str, u32)]) -> Value {
    json!({"organization": "acme", "vip_configure": list(entries)})
}

fn allocation(entries: &[(&str, u32)]) -> String {
    block(ALLOCATION, &config(entries))
}

fn drift(cloud: &Cloud, entries: &[(&str, u32)]) {
    let params = json!({"vIPConfigure": list(entries)});
    cloud.drift("acme", params).unwrap();
}

#[test]
fn other_entries_survive_an_apply_a_dropped_entry_and_a_destroy() {
    let tf = network();
    tf.write(allocation(&[("b", 2), ("a", 1)])).apply();
    assert_eq!(tf.resource(ADDRESS)["ip_space_names"], json!(["b", "a"]));
    let all = |a, b| json!({"main": 9, "a": a, "b": b});
    assert_eq!(counts(&tf.cloud, "acme"), all(1, 2));

    tf.write(allocation(&[("a", 4)])).apply();
    assert_eq!(counts(&tf.cloud, "acme"), all(4, 0));

    drift(&tf.cloud, &[("b", 7), ("a", 4), ("main", 9)]);
    tf.assert_no_changes();
    tf.destroy();
    assert_eq!(counts(&tf.cloud, "acme"), all(0, 7));
}

#[test]
fn an_entry_that_changed_or_vanished_is_drift_and_one_at_zero_is_not() {
    let tf = network();
    tf.write(allocation(&[("a", 3), ("unused", 0)])).apply();
    tf.assert_no_changes();

    for live in [&[("a", 1)][..], &[], &[("a", 3), ("unused", 2)]] {
        drift(&tf.cloud, live);
        tf.cloud.clear_logs();
        tf.apply();
        assert_eq!(tf.cloud.take_jobs(), ["modify acme"], "{live:?}");
        assert_eq!(counts(&tf.cloud, "acme")["a"], 3);
        tf.assert_no_changes();
    }
}

#[tokio::test]
async fn entries_are_merged_with_what_a_job_that_came_first_left() {
    let cloud = network_cloud();
    cloud.fail_job(JobFault::slow(Duration::from_millis(300)));
    let portal = json!({"vIPConfigure": list(&[("main", 9), ("portal", 5)])});
    cloud.run("acme", "modify", portal).unwrap();

    let client = cloud.client();
    let create = |entry| client.create(spec(ALLOCATION, &config(&[entry])));
    tokio::try_join!(create(("a", 1)), create(("b", 2))).unwrap();
    let all = json!({"main": 9, "portal": 5, "a": 1, "b": 2});
    assert_eq!(counts(&cloud, "acme"), all);
}

#[test]
fn values_that_are_live_in_any_spelling_draft_nothing() {
    for entries in [
        json!(r#"[{"name":"main","count":"9"}]"#),
        json!([{"count": " 9", "name": "main"}, {"name": "no-count"}]),
    ] {
        let tf = network();
        let config = json!({"organization": "ACME", "vip_configure": entries});
        tf.write(block(ALLOCATION, &config)).apply();
        assert_eq!(tf.resource(ADDRESS)["vip_configure"]["value"], entries);
        tf.assert_no_changes();
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn a_count_that_is_left_out_is_zero_and_can_drift() {
    let tf = network();
    drift(&tf.cloud, &[("main", 0)]);
    let config = json!({"organization": "acme", "vip_configure": [{"name": "main"}]});
    tf.write(block(ALLOCATION, &config)).apply();
    drift(&tf.cloud, &[("main", 2)]);
    tf.apply();
    assert_eq!(counts(&tf.cloud, "acme"), json!({"main": 0}));
}

#[tokio::test]
async fn wrong_entries_are_refused_offline() {
    let cloud = network_cloud();
    let client = cloud.client();
    for (entries, cause) in [
        (list(&[("a", 1), ("a", 2)]), "names \"a\" twice"),
        (json!([{"count": 1}]), "name is required"),
        (json!([{"name": "a", "count": -1}]), "at least 0"),
        (json!([{"name": "a", "size": 1}]), "unknown key"),
        (json!("[{"), "is not JSON"),
    ] {
        let config = json!({"organization": "acme", "vip_configure": entries});
        let error = client.plan(spec(ALLOCATION, &config)).await.unwrap_err();
        assert_eq!(error.attribute().to_string(), "vip_configure");
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!(cloud.calls(), [""; 0]);
}

#[test]
fn a_failed_update_keeps_the_live_counts_and_still_owns_a_dropped_entry() {
    let tf = network();
    tf.write(allocation(&[("a", 1), ("b", 2)])).apply();
    tf.cloud.fail_job(JobFault::fail("Quota", "no"));

    tf.write(allocation(&[("a", 5)]))
        .apply_fails("The job failed")
        .says("dropped entries to 0: b.");
    let stored = counts_in(&tf.resource(ADDRESS)["vip_configure"]["value"]);
    assert_eq!(stored, json!({"a": 1, "b": 2}));

    tf.apply();
    let all = json!({"main": 9, "a": 5, "b": 0});
    assert_eq!(counts(&tf.cloud, "acme"), all);
}

#[test]
fn a_name_whose_letter_case_is_corrected_is_another_entry() {
    let tf = network();
    tf.write(allocation(&[("Public", 2)])).apply();
    tf.write(allocation(&[("public", 2)])).apply();
    let all = json!({"main": 9, "Public": 0, "public": 2});
    assert_eq!(counts(&tf.cloud, "acme"), all);
}

#[test]
fn an_import_never_releases_an_entry_that_the_configuration_does_not_name() {
    let tf = network();
    let live = json!({"vIPConfigure": list(&[("main", 9), ("theirs", 4), ("idle", 0)])});
    tf.cloud.drift("acme", live).unwrap();
    tf.write(allocation(&[("main", 9)]));
    tf.import(ADDRESS, &tf.cloud.uid("acme"));

    let destroy = tf.plan_with(&["-destroy"]).run;
    destroy.says("no longer be managed here: main, theirs");
    tf.apply().says("no longer be managed here: theirs");
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);
    tf.destroy();
    let left = json!({"main": 0, "theirs": 4, "idle": 0});
    assert_eq!(counts(&tf.cloud, "acme"), left);
}

#[test]
fn the_go_providers_state_and_configuration_plan_nothing() {
    let tf = network();
    let snat = json!({"ipSpaceName": "main"});
    tf.cloud.drift("edge", snat).unwrap();
    let (org, edge) = (tf.cloud.uid("acme"), tf.cloud.uid("edge").to_uppercase());
    let stored = |name: &str, attributes: Value| {
        json!({
            "mode": "managed", "type": format!("nubes_{name}"), "name": "it",
            "provider": "provider[\"terraform.local/nubes/nubes\"]",
            "instances": [{"schema_version": 0, "attributes": attributes}],
        })
    };
    let text = r#"[{"count":"9","name":"main"}]"#;
    let state = json!({"version": 4, "serial": 1, "lineage": "go", "resources": [
        stored(ALLOCATION, json!({
            "id": org, "organization": "acme", "vip_configure": text, "keep_on_destroy": false,
        })),
        stored(SNAT, json!({"id": edge, "nsxt_uid": edge, "ip_space_name": "main"})),
    ]});
    tf.write_file("terraform.tfstate", state.to_string());
    tf.write(format!(
        r#"resource "nubes_vc_org_ip_allocation" "it" {{
          organization  = "acme"
          vip_configure = jsonencode([{{ name = "main", count = "9" }}])
        }}
        resource "nubes_vc_nsxt_snat" "it" {{
          nsxt_uid      = "{edge}"
          ip_space_name = "main"
          depends_on    = [nubes_vc_org_ip_allocation.it]
        }}"#
    ));

    tf.assert_no_changes();
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge", "modify acme"]);
    assert_eq!(counts(&tf.cloud, "acme"), json!({"main": 0}));
}

#[test]
fn the_names_are_known_at_plan_even_if_a_count_is_not() {
    let tf = network();
    tf.write(
        r#"resource "terraform_data" "count" { input = 2 }
        resource "nubes_vc_org_ip_allocation" "it" {
          organization  = "acme"
          vip_configure = [{ name = "a", count = terraform_data.count.output }]
        }"#,
    );
    let plan = tf.plan();
    let planned = &plan.change("nubes_vc_org_ip_allocation.it")["after"];
    assert_eq!(planned["ip_space_names"], json!(["a"]));
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify acme"]);

    tf.apply_with(&["-replace=terraform_data.count"]).ok();
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);
    tf.assert_no_changes();
}
