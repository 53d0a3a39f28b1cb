//! The instance that a modifier names: spelled otherwise, another one, unknown, or out of service.

use nubes_sandbox::JobFault;
use nubes_sdk::ErrorKind;
use nubes_tests::{Terraform, hcl, json};

use super::driver::{Driver, at};
use super::{ALB, ALLOCATION, NO_JOBS, ROUTED_NET, SNAT, seed_network};

const ADDRESS: &str = "nubes_vc_nsxt_snat.it";

fn snat_on(target: &str) -> String {
    let config = json!({"nsxt_uid": target, "ip_space_name": "main"});
    hcl::resource(ADDRESS, &config)
}

fn network() -> Terraform {
    let tf = Terraform::new();
    seed_network(&tf.cloud);
    tf
}

fn snat_of_both(tf: &Terraform) -> [String; 2] {
    ["edge", "spare"].map(|name| {
        let params = tf.cloud.params(name);
        params["ipSpaceName"].as_str().unwrap_or("").to_owned()
    })
}

#[test]
fn an_import_by_uuid_or_name_plans_nothing_however_the_target_is_named() {
    let it = Driver::new();
    let addresses = json!([{"name": "main", "count": 9}]);
    let net = json!({"main_dns": "192.0.2.1"});
    for (name, target, instance, attribute, value) in [
        (
            ALLOCATION,
            "organization",
            "acme",
            "vip_configure",
            addresses,
        ),
        (
            SNAT,
            "nsxt_uid",
            "edge",
            "ip_space_name",
            json!("no-needed"),
        ),
        (ALB, "nsxt_uid", "edge", "need_enable_avi", json!(false)),
        (
            ROUTED_NET,
            "nsxt_uid",
            "edge",
            "routed_net_configuration",
            net,
        ),
    ] {
        let uid = it.cloud.uid(instance);
        let spellings = [
            uid.to_uppercase(),
            instance.to_uppercase(),
            uid,
            instance.into(),
        ];
        for id in &spellings {
            let state = it.import(name, id);
            for spelling in &spellings {
                let config = json!({target: spelling, attribute: value});
                assert!(it.is_settled(name, &state, config), "{id}, {spelling}");
            }
        }
    }
}

#[test]
fn another_spelling_changes_nothing_and_another_instance_is_a_replacement() {
    let tf = network();
    tf.write(snat_on("edge")).apply();
    tf.write(snat_on(&tf.cloud.uid("edge").to_uppercase()));
    tf.assert_no_changes();
    tf.cloud.clear_logs();

    tf.write(snat_on("misspelt")).apply_fails("misspelt");
    tf.write(snat_on(&tf.cloud.uid("vdc")));
    tf.plan_fails("not of 22");
    tf.cloud.assert_no_writes();

    let plan = tf.write(snat_on("spare")).plan();
    assert_eq!(plan.actions(), [format!("delete,create {ADDRESS}")]);
    tf.run(&["apply", "saved.tfplan"]).ok();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge", "modify spare"]);
    assert_eq!(snat_of_both(&tf), ["no-needed", "main"]);
}

#[test]
fn an_unknown_target_is_left_alone_if_it_is_the_same_and_followed_if_not() {
    let tf = network();
    let source = "resource \"terraform_data\" \"name\" { input = \"edge\" }\n";
    tf.write(source.to_owned() + &snat_on("${terraform_data.name.output}"));
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge"]);

    let uid = format!("{:?}", tf.cloud.uid("edge"));
    tf.edit("\"edge\"", &uid).apply();
    assert_eq!(tf.cloud.take_jobs(), NO_JOBS);

    tf.edit(&uid, "\"spare\"").apply();
    assert_eq!(snat_of_both(&tf), ["no-needed", "main"]);
    assert_eq!(tf.resource(ADDRESS)["id"], tf.cloud.uid("spare"));
    tf.assert_no_changes();
}

#[test]
fn a_create_that_fails_or_times_out_leaves_nothing_for_a_taint_to_undo() {
    let tf = network();
    let live = json!({"needEnableAVI": true});
    tf.cloud.drift("edge", live).unwrap();
    let config = json!({
        "nsxt_uid": "edge", "need_enable_avi": true, "virtual_services_count": 4,
        "operation_timeout": "300ms",
    });
    tf.write(hcl::resource("nubes_vc_nsxt_alb.it", &config));

    tf.cloud.fail_job(JobFault::fail("Balancer", "no capacity"));
    tf.apply_fails("no capacity");
    assert_eq!(tf.addresses(), [""; 0]);
    let slow = JobFault::slow(std::time::Duration::from_secs(1));
    tf.cloud.fail_job(slow);
    tf.apply_fails("timed out");
    assert_eq!(tf.addresses(), [""; 0]);

    tf.edit("300ms", "1m").apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge"; 2]);
    let params = tf.cloud.params("edge");
    assert_eq!(params["needEnableAVI"], true);
    assert_eq!(params["virtualServicesCount"], 4);
}

#[test]
fn flags_and_ordering_references_change_the_state_alone() {
    let it = Driver::new();
    let mut config = json!({"organization": "acme", "vip_configure": [{"name": "a", "count": 1}]});
    let state = it.create(ALLOCATION, config.clone());
    it.cloud.clear_logs();

    config["keep_on_destroy"] = true.into();
    config["operation_timeout"] = "5m".into();
    config["nsxt_uid"] = "edge".into();
    let state = it.apply(ALLOCATION, Some(&state), config).unwrap();
    assert_eq!(at(&state, "nsxt_uid"), "edge");
    it.destroy(ALLOCATION, &state).unwrap();
    assert_eq!(it.cloud.calls(), [""; 0]);
}

#[test]
fn a_value_that_was_changed_blanked_or_reset_is_drift() {
    let it = Driver::new();
    let config = json!({"nsxt_uid": "edge", "ip_space_name": "main"});
    let mut state = it.create(SNAT, config.clone());
    for live in [json!("no-needed"), json!(""), json!(null)] {
        let params = json!({"ipSpaceName": live});
        it.cloud.drift("edge", params).unwrap();
        let read = it.read(SNAT, &state).unwrap();
        assert_eq!(at(&read, "ip_space_name"), "no-needed");
        assert!(!it.is_active(SNAT, "edge"));
        state = it.update(SNAT, &state, config.clone());
        assert!(it.is_active(SNAT, "edge"));
    }
}

#[test]
fn an_inverse_that_is_live_or_was_never_set_drafts_nothing() {
    let it = Driver::new();
    let off = json!({"nsxt_uid": "edge", "ip_space_name": "no-needed"});
    let never_set = it.create(SNAT, off);
    it.destroy(SNAT, &never_set).unwrap();
    it.cloud.assert_no_writes();

    let state = it.create(ALB, json!({"nsxt_uid": "edge", "need_enable_avi": true}));
    let undone = json!({"needEnableAVI": "false"});
    it.cloud.drift("edge", undone).unwrap();
    it.cloud.clear_logs();
    it.destroy(ALB, &state).unwrap();
    it.cloud.assert_no_writes();
}

#[test]
fn a_deleted_target_leaves_the_state_and_needs_no_inverse() {
    let it = Driver::new();
    let config = json!({"nsxt_uid": it.cloud.uid("edge"), "ip_space_name": "main"});
    let state = it.create(SNAT, config.clone());
    it.cloud.delete("edge").unwrap();
    it.cloud.clear_logs();

    assert_eq!(it.read(SNAT, &state), None);
    it.destroy(SNAT, &state).unwrap();
    let error = it.apply(SNAT, None, config).unwrap_err().error;
    assert_eq!(error.kind(), ErrorKind::NotFound);
    it.cloud.assert_no_writes();
}

#[test]
fn a_suspended_target_keeps_its_modifier_and_refuses_a_job() {
    let it = Driver::new();
    let config = json!({"organization": "acme", "vip_configure": [{"name": "main", "count": 9}]});
    it.cloud.set_status("acme", "suspended").unwrap();
    let state = it.create(ALLOCATION, config.clone());
    assert!(it.is_settled(ALLOCATION, &state, config));

    let error = it.destroy(ALLOCATION, &state).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Conflict);
    assert!(error.message().contains("is suspended"), "{error}");
    it.cloud.assert_no_writes();
}

#[test]
fn the_routed_network_changes_its_resolvers_but_never_its_pool() {
    let it = Driver::new();
    it.cloud
        .configure(|it| it.quirks.extend([nubes_sandbox::Quirk::Strict]));
    let config = |net| json!({"nsxt_uid": "edge", "routed_net_configuration": net});
    let mut expected = it.cloud.params("edge");
    let state = it.create(ROUTED_NET, config(json!({"main_dns": "192.0.2.9"})));
    expected["routedNetConfiguration"]["mainDns"] = "192.0.2.9".into();
    it.cloud.clear_logs();

    for prior in [None, Some(&state)] {
        let moved = config(json!({"ip_addr_pool": "10.9.9.0/24"}));
        let error = it.apply(ROUTED_NET, prior, moved).unwrap_err().error;
        assert!(error.message().contains("fixed at create"), "{error}");
    }
    it.destroy(ROUTED_NET, &state).unwrap();
    it.cloud.assert_no_writes();
    assert_eq!(it.cloud.params("edge"), expected);
}
