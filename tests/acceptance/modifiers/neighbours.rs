//! A modifier takes nothing from another state, and is not undone under another state's machine.

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, fixtures, json};

use super::{ALLOCATION, SNAT, block, counts, network};

#[test]
fn another_states_machine_keeps_its_way_out_until_it_is_suspended() {
    let tf = Terraform::new();
    let organization = fixtures::of("vc_org").seed(&tf.cloud);
    tf.copy("modules/network");
    std::fs::remove_file(tf.path().join("provider.tf")).unwrap();
    let tf = tf
        .env("TF_VAR_name", "shop")
        .env("TF_VAR_ip_count", "3")
        .env("TF_VAR_organization", organization);
    let cloud = &tf.cloud;
    tf.apply();
    let place = json!({"vdcUid": cloud.uid("shop-vdc"), "nsxtUid": cloud.uid("shop-edge")});
    let vapp = fixtures::of("vapp").seed_as(cloud, "theirs", place);
    fixtures::of("vc_vm_v3").seed_as(cloud, "web", json!({"vappUid": vapp}));
    let addresses = counts(cloud, "vc-org");

    tf.destroy_fails("still needed by vc_vm_v3 \"web\"");
    assert_eq!(cloud.params("shop-edge")["ipSpaceName"], "internet-ipv4-v1");
    assert_eq!(counts(cloud, "vc-org"), addresses);

    cloud.run("web", "suspend", json!({})).unwrap();
    tf.destroy_fails("still needed by vapp \"theirs\"");
    assert_eq!(cloud.params("shop-edge")["ipSpaceName"], "no-needed");
}

#[test]
fn another_states_addresses_are_lowered_only_by_an_adoption() {
    let tf = network();
    let allocation = |adopts: bool| {
        let entries = json!([{"name": "main", "count": 3}]);
        let body = json!({"organization": "acme", "vip_configure": entries, "adopt_existing_on_create": adopts});
        block(ALLOCATION, &body)
    };
    tf.write(allocation(false))
        .apply_fails("in effect already")
        .says("adopt_existing_on_create");
    tf.cloud.assert_no_writes();

    tf.write(allocation(true)).apply().says("will be adopted");
    assert_eq!(counts(&tf.cloud, "acme"), json!({"main": 3}));
}

#[test]
fn an_entry_that_a_change_adds_lowers_no_other_states_addresses() {
    let tf = network();
    let allocation = |entries, adopts: bool| {
        let body = json!({"organization": "acme", "vip_configure": entries, "adopt_existing_on_create": adopts});
        block(ALLOCATION, &body)
    };
    let own = json!({"name": "own", "count": 1});
    let both = json!([own, {"name": "main", "count": 3}]);
    tf.write(allocation(json!([own]), false)).apply();
    tf.cloud.clear_logs();

    tf.write(allocation(both.clone(), false))
        .apply_fails("in effect already");
    tf.cloud.assert_no_writes();
    tf.write(allocation(both, true)).apply();
    assert_eq!(counts(&tf.cloud, "acme"), json!({"main": 3, "own": 1}));
}

#[test]
fn a_first_job_that_works_and_does_not_end_well_is_undone_by_a_destroy() {
    for fault in [
        JobFault::fail_after_effect("Report", "no answer"),
        JobFault::leave_status("error"),
    ] {
        let tf = network();
        tf.cloud.fail_job(fault);
        let snat = json!({"nsxt_uid": "edge", "ip_space_name": "main"});
        tf.write(block(SNAT, &snat)).apply_with(&[]);
        assert_eq!(tf.cloud.params("edge")["ipSpaceName"], "main");

        tf.cloud.set_status("edge", "running").unwrap();
        tf.destroy();
        assert_eq!(tf.cloud.params("edge")["ipSpaceName"], "no-needed");
    }
}

#[test]
fn addresses_are_not_released_under_another_states_snat() {
    let tf = network();
    let entries = json!([{"name": "own", "count": 2}]);
    let body = json!({"organization": "acme", "vip_configure": entries});
    tf.write(block(ALLOCATION, &body)).apply();
    tf.cloud
        .drift("edge", json!({"ipSpaceName": "own"}))
        .unwrap();
    tf.cloud.clear_logs();

    tf.destroy_fails("still needed by vc_nsxt \"edge\"");
    tf.cloud.assert_no_writes();
}
