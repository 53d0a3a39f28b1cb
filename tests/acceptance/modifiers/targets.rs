//! The instance that a modifier names: spelled otherwise, another one, unknown, or out of service.

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, Value, hcl, json};

use super::{ALB, ALLOCATION, NO_JOBS, ROUTED_NET, SNAT, block, is_exported, network};

const ADDRESS: &str = "nubes_vc_nsxt_snat.it";

fn snat_on(target: &str) -> String {
    let config = json!({"nsxt_uid": target, "ip_space_name": "main"});
    hcl::resource(ADDRESS, &config)
}

fn snat_of_both(tf: &Terraform) -> [String; 2] {
    ["edge", "spare"].map(|name| {
        let params = tf.cloud.params(name);
        params["ipSpaceName"].as_str().unwrap_or("").to_owned()
    })
}

#[test]
fn an_import_by_uuid_or_name_plans_nothing_however_the_target_is_named() {
    let tf = network();
    let addresses = json!([{"name": "main", "count": 9}]);
    let net = json!({"main_dns": "192.0.2.1"});
    tf.cloud
        .drift(
            "edge",
            json!({"routedNetConfiguration": {"mainDns": "192.0.2.1"}}),
        )
        .unwrap();
    let modifiers = [
        (
            ALLOCATION,
            "organization",
            "acme",
            json!({"vip_configure": addresses}),
        ),
        (
            SNAT,
            "nsxt_uid",
            "edge",
            json!({"ip_space_name": "no-needed"}),
        ),
        (ALB, "nsxt_uid", "edge", json!({"need_enable_avi": false})),
        (
            ROUTED_NET,
            "nsxt_uid",
            "edge",
            json!({"routed_net_configuration": net}),
        ),
    ];
    let mut configuration = String::new();
    let mut count = 0;
    for (kind, target, instance, mut attributes) in modifiers {
        let uid = tf.cloud.uid(instance);
        let spellings = [
            uid.to_uppercase(),
            instance.to_uppercase(),
            uid,
            instance.into(),
        ];
        for id in &spellings {
            for spelling in &spellings {
                count += 1;
                let address = format!("nubes_{kind}.it{count}");
                attributes[target] = spelling.as_str().into();
                configuration += &hcl::resource(&address, &attributes);
                configuration += &hcl::import(&address, id);
            }
        }
    }
    let plan = tf.write(configuration).plan();
    assert_eq!(plan.actions(), [""; 0]);
    plan.run.says("64 to import");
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
fn a_create_that_times_out_is_continued_and_not_undone() {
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
    assert_eq!(tf.addresses(), ["nubes_vc_nsxt_alb.it"]);

    tf.edit("300ms", "1m").apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify edge"; 2]);
    let params = tf.cloud.params("edge");
    assert_eq!(params["needEnableAVI"], true);
    assert_eq!(params["virtualServicesCount"], 4);
}

#[test]
fn flags_and_ordering_references_change_the_state_alone() {
    let tf = network();
    let mut config = json!({"organization": "acme", "vip_configure": [{"name": "a", "count": 1}]});
    tf.write(block(ALLOCATION, &config)).apply();

    config["keep_on_destroy"] = true.into();
    config["operation_timeout"] = "5m".into();
    config["nsxt_uid"] = "edge".into();
    tf.write(block(ALLOCATION, &config));
    tf.cloud.clear_logs();
    tf.apply_with(&["-refresh=false"]).ok();
    assert_eq!(
        tf.resource("nubes_vc_org_ip_allocation.it")["nsxt_uid"],
        "edge"
    );
    tf.apply_with(&["-destroy", "-refresh=false"]).ok();
    assert_eq!(tf.cloud.calls(), [""; 0]);
}

#[test]
fn a_value_that_was_changed_blanked_or_reset_is_drift() {
    let tf = network();
    tf.write(snat_on("edge")).apply();
    assert!(is_exported(&tf, SNAT));
    for live in [json!("no-needed"), json!(""), json!(null)] {
        let params = json!({"ipSpaceName": live});
        tf.cloud.drift("edge", params).unwrap();
        assert!(!is_exported(&tf, SNAT));
        tf.apply().says(r#""no-needed" -> "main""#);
        assert_eq!(snat_of_both(&tf)[0], "main");
    }
}

#[test]
fn an_inverse_that_is_live_or_was_never_set_drafts_nothing() {
    let tf = network();
    let off = json!({"nsxt_uid": "edge", "ip_space_name": "no-needed"});
    tf.write(block(SNAT, &off)).apply();
    tf.destroy();
    tf.cloud.assert_no_writes();

    let on = json!({"nsxt_uid": "edge", "need_enable_avi": true});
    tf.write(block(ALB, &on)).apply();
    let undone = json!({"needEnableAVI": "false"});
    tf.cloud.drift("edge", undone).unwrap();
    tf.cloud.clear_logs();
    tf.apply_with(&["-destroy", "-refresh=false"]).ok();
    tf.cloud.assert_no_writes();
}

#[test]
fn a_deleted_target_leaves_the_state_and_needs_no_inverse() {
    let tf = network();
    tf.write(snat_on(&tf.cloud.uid("edge"))).apply();
    let state = tf.state().to_string();
    tf.cloud.delete("edge").unwrap();
    tf.cloud.clear_logs();

    tf.apply_with(&["-refresh-only"]).ok();
    assert_eq!(tf.addresses(), [""; 0]);
    tf.apply_fails("is deleted");
    tf.write_file("terraform.tfstate", state);
    tf.apply_with(&["-destroy", "-refresh=false"]).ok();
    tf.cloud.assert_no_writes();
}

#[test]
fn a_suspended_target_keeps_its_modifier_and_refuses_a_job() {
    let tf = network();
    let config = json!({"organization": "acme", "vip_configure": [{"name": "main", "count": 9}]});
    tf.cloud.set_status("acme", "suspended").unwrap();
    tf.write(block(ALLOCATION, &config)).apply();
    tf.assert_no_changes();

    tf.destroy_fails("is suspended");
    tf.cloud.assert_no_writes();
}

#[test]
fn the_routed_network_changes_its_resolvers_but_never_its_pool() {
    let tf = network();
    tf.cloud
        .configure(|it| it.quirks.extend([nubes_sandbox::Quirk::Strict]));
    let write = |net: Value| {
        let config = json!({"nsxt_uid": "edge", "routed_net_configuration": net});
        tf.write(block(ROUTED_NET, &config))
    };
    let moved = json!({"ip_addr_pool": "10.9.9.0/24"});
    write(moved.clone()).apply_fails("fixed at create");
    tf.cloud.assert_no_writes();

    let mut expected = tf.cloud.params("edge");
    write(json!({"main_dns": "192.0.2.9"})).apply();
    expected["routedNetConfiguration"]["mainDns"] = "192.0.2.9".into();
    tf.cloud.clear_logs();

    write(moved).apply_fails("fixed at create");
    write(json!({"main_dns": "192.0.2.9"})).destroy();
    tf.cloud.assert_no_writes();
    assert_eq!(tf.cloud.params("edge"), expected);
}
