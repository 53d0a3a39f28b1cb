//! One owner a parameter: no resource undoes another.

use nubes_tests::{Terraform, Value, fixtures, hcl, json};

use super::{NO_JOBS, network};

/// The seeded Edge as a resource.
fn edge(tf: &Terraform, patch: Value) -> String {
    let mut attributes = json!({
        "adopt_existing_on_create": true, "keep_on_destroy": true, "vdc_uid": "vdc",
        "need_enable_avi": null, "virtual_services_count": null,
    });
    let extra = patch.as_object().unwrap().clone();
    attributes.as_object_mut().unwrap().extend(extra);
    fixtures::of("vc_nsxt").block(&tf.cloud, "edge", attributes)
}

fn snat(label: &str, target: &str, space: &str) -> String {
    let config = json!({"nsxt_uid": target, "ip_space_name": space});
    hcl::resource(&format!("nubes_vc_nsxt_snat.{label}"), &config)
}

fn allocation(label: &str, space: &str, count: u32) -> String {
    let entries = json!([{"name": space, "count": count}]);
    let config = json!({"organization": "acme", "vip_configure": entries});
    hcl::resource(&format!("nubes_vc_org_ip_allocation.{label}"), &config)
}

const EDGE_ID: &str = "${nubes_vc_nsxt.edge.id}";

#[test]
fn two_values_for_one_parameter_or_entry_are_a_plan_error() {
    let tf = network();
    let blocks = [
        snat("one", "edge", "main"),
        snat("two", &tf.cloud.uid("edge"), "other"),
        allocation("one", "a", 1),
        allocation("two", "a", 2),
        allocation("three", "b", 2),
    ];
    let errors = tf.write(blocks.concat()).errors(&["plan"]);
    assert_eq!(errors.len(), 2, "{errors:?}");
    for subject in ["ipSpaceName", "vIPConfigure (the entry \"a\")"] {
        let named = errors.iter().any(|error| error.text.contains(subject));
        assert!(named, "{errors:?}");
    }
}

#[test]
fn a_value_moves_from_the_edge_to_a_modifier_with_no_job() {
    let tf = network();
    let setting = edge(&tf, json!({"ip_space_name": "main"}));
    tf.write(&setting).apply();
    tf.cloud.clear_logs();

    tf.write(setting.clone() + &snat("it", EDGE_ID, "other"));
    tf.plan_fails("would undo each other");
    tf.write(edge(&tf, json!({})) + &snat("it", EDGE_ID, "main"));
    tf.apply();
    tf.write(&setting).plan_fails("keep_on_destroy");
    tf.cloud.assert_no_writes();

    tf.plan_with(&["-destroy", "-refresh=false"]);
    tf.write(setting + &snat("it", EDGE_ID, "main")).destroy();
    assert_eq!(tf.cloud.params("edge")["ipSpaceName"], "no-needed");
}

#[test]
fn a_parent_and_its_modifiers_keep_each_others_changes_from_saved_plans() {
    let tf = network();
    let parent = |dns: &str| edge(&tf, json!({"routed_net_configuration": {"main_dns": dns}}));
    let live = || {
        let params = tf.cloud.params("edge");
        let dns = &params["routedNetConfiguration"]["mainDns"];
        json!([dns, params["ipSpaceName"], params["needEnableAVI"]])
    };
    tf.write(parent("192.0.2.1")).apply();

    tf.write(parent("192.0.2.2") + &snat("it", "edge", "main"));
    tf.plan();
    let portal = json!({"needEnableAVI": true});
    tf.cloud.drift("edge", portal).unwrap();
    tf.run(&["apply", "saved.tfplan"]).ok();
    assert_eq!(live(), json!(["192.0.2.2", "main", true]));

    tf.write(parent("192.0.2.2") + &snat("it", EDGE_ID, "main"));
    tf.apply();
    tf.write(parent("192.0.2.3")).plan();
    tf.run(&["apply", "saved.tfplan"]).ok();
    assert_eq!(live(), json!(["192.0.2.3", "no-needed", true]));
    tf.assert_no_changes();
}

#[test]
fn a_renamed_modifier_is_refused_until_it_is_moved() {
    let tf = network();
    tf.write(snat("old", "edge", "main")).apply();
    tf.cloud.clear_logs();

    let renamed = snat("new", "edge", "main");
    tf.write(&renamed)
        .plan_fails("`moved`")
        .says("keep_on_destroy");
    let moved = "moved {\n from = nubes_vc_nsxt_snat.old\n to = nubes_vc_nsxt_snat.new\n}\n";
    tf.write(renamed + moved).apply();
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);
}

#[test]
fn a_destroy_that_follows_its_successors_create_undoes_nothing() {
    let tf = network();
    let first = "{\n lifecycle { create_before_destroy = true }\n";
    let block = snat("it", "edge", "main").replacen("{\n", first, 1);
    tf.write(block).apply();
    tf.cloud.clear_logs();

    let run = tf.apply_with(&["-replace=nubes_vc_nsxt_snat.it"]);
    run.ok().says("Taken over");
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);
}

#[test]
fn a_rename_that_the_plan_cannot_see_ends_with_the_value_in_effect() {
    let tf = network();
    tf.write(snat("old", "edge", "main")).apply();

    let source = "resource \"terraform_data\" \"name\" { input = \"edge\" }\n";
    tf.write(snat("new", "${terraform_data.name.output}", "main") + source);
    tf.apply();
    assert_eq!(tf.cloud.params("edge")["ipSpaceName"], "main");
}

#[test]
fn a_modifier_follows_its_edge_through_a_replacement_in_one_apply() {
    let tf = network();
    let parent = fixtures::of("vc_nsxt").block(&tf.cloud, "own", json!({"vdc_uid": "vdc"}));
    tf.write(parent + &snat("it", "${nubes_vc_nsxt.own.id}", "main"));
    tf.apply();
    tf.cloud.clear_logs();

    tf.apply_with(&["-replace=nubes_vc_nsxt.own"]).ok();
    let jobs = ["delete own", "create own", "modify own"];
    assert_eq!(tf.cloud.take_jobs(), jobs);
    tf.assert_no_changes();
}
