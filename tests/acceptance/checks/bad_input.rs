//! Bad input stops the plan, on the attribute, with nothing written.

use nubes_tests::{Terraform, Value, fixtures, json};

/// Plans all of `cases` in one run. Each is a service, a patch of one attribute, and words that
/// an error on that attribute's line must hold.
#[track_caller]
fn assert_refused(tf: &Terraform, cases: &[(&str, Value, &str)]) {
    let block = |(index, (service, patch, _)): (usize, &(&str, Value, &str))| {
        fixtures::of(service).block(&tf.cloud, &format!("case{index}"), patch.clone())
    };
    tf.write(String::from_iter(cases.iter().enumerate().map(block)));
    let errors = tf.errors(&["plan"]);

    let mut missed = Vec::new();
    for (index, (service, patch, words)) in cases.iter().enumerate() {
        let (name, value) = patch.as_object().unwrap().iter().next().unwrap();
        let mut names = vec![name];
        names.extend(value.as_object().into_iter().flat_map(|it| it.keys()));
        let address = format!("nubes_{service}.case{index}");
        let own = Vec::from_iter(errors.iter().filter(|it| it.address == address));
        let on_attribute = |code: &str| names.iter().any(|name| code.contains(*name));
        if !own
            .iter()
            .any(|it| on_attribute(&it.code) && it.text.contains(words))
        {
            missed.push(format!("{service} {patch}: expected {words:?} in {own:?}"));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    tf.cloud.assert_no_writes();
}

#[test]
#[rustfmt::skip]
fn types_limits_patterns_and_shapes_are_checked_with_no_request() {
    let uuid = "11111111-2222-4333-8444-555555555555";
    let tf = Terraform::new();
    assert_refused(&tf, &[
        ("vc_vm_v3", json!({"vm_cpu": 1.5}), "whole number"),
        ("vc_vm_v3", json!({"vm_cpu": 0}), "between 1 and 64"),
        ("vc_vm_v3", json!({"vm_cpu": 65}), "64"),
        ("vc_vm_v3", json!({"vm_disk": 4000}), "such as"),
        ("vc_vm_v3", json!({"vm_name": "Web_01"}), "such as"),
        ("vc_vm_v3", json!({"access_ip_list": r#"["192.0.2.1""#}), "JSON"),
        ("vc_vm_v3", json!({"access_ip_list": r#"["192.0.2.1", ""]"#}), "empty"),
        ("vc_vm_v3", json!({"access_ip_list": ["192.0.2.1", ""]}), "empty"),
        ("vc_vm_v3", json!({"access_ip_list": ["office"]}), "such as"),
        ("vc_vm_v3", json!({"access_port_list": r#"[{"port": "22"},]"#}), "JSON"),
        ("vc_vm_v3", json!({"access_port_list": r#"[{"port": "22", "type": "tcp"}, {}]"#}), "empty"),
        ("vc_vm_v3", json!({"access_port_list": [{"port": "", "type": "tcp"}]}), "empty"),
        ("vc_vm_v3", json!({"access_port_list": [{"port": "22", "protocol": "tcp"}]}), "protocol"),
        ("vc_vm_v3", json!({"vapp_uid": format!(r#"["{uuid}"]"#)}), "list"),
        ("postgres", json!({"backup_configuration": {"s3_uid": format!(r#"["{uuid}"]"#)}}), "list"),
        ("postgres", json!({"cluster_configuration": {"memory": -1}}), "at least 1"),
        ("vc_vdc", json!({"suffix_name": "seventeen-letters"}), "16"),
        ("vc_vdc", json!({"storage_config": [{"name": "SSD", "size": "big"}]}), "whole number"),
        ("valo_tenant", json!({"domain": "ab"}), "at least 3"),
        ("vc_mgmt_sthutrval_cluster", json!({"startup_configuration": {"cluster_name": "a".repeat(17)}}), "such as"),
        ("nodejs", json!({"json_env": "{broken"}), "JSON"),
        ("redis", json!({"operation_timeout": "soon"}), "duration"),
        ("redis", json!({"log_level": "loud"}), "debug"),
        ("redis", json!({"resource_name": " "}), ""),
    ]);
    assert_eq!(tf.cloud.calls(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_value_outside_its_list_is_refused_with_the_allowed_ones() {
    assert_refused(&Terraform::new(), &[
        ("dnsrecord", json!({"record_type": "B"}), "CNAME"),
        ("vc_vdc", json!({"cpu_guaranteed": 30}), "80"),
        ("postgres", json!({"postgres_configuration": {"version": "9"}}), "17"),
        ("vc_vm_v3", json!({"access_port_list": [{"port": "22", "type": "icmp"}]}), "udp"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_limit_that_only_create_has_is_checked_when_a_create_is_planned() {
    assert_refused(&Terraform::new(), &[
        ("template", json!({"access_configuration": {"domain": "a".repeat(64)}}), "such as"),
    ]);
}

#[test]
fn a_create_without_a_needed_value_names_it() {
    let tf = Terraform::new();
    let admin = fixtures::of("pgadmin").block(&tf.cloud, "admin", json!({"password": null}));
    let vapp = fixtures::of("vapp").block(&tf.cloud, "apps", json!({"vdc_uid": null}));
    tf.write(admin).plan_fails("password");
    tf.write(vapp).plan_fails("vdc_uid");
    tf.cloud.assert_no_writes();
}

#[test]
fn keeping_and_deleting_at_once_is_refused() {
    let tf = Terraform::new();
    let flags = json!({"keep_on_destroy": true, "delete_on_destroy": true});
    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", flags));
    let errors = tf.errors(&["plan"]);
    let names_both = |text: &str| text.contains("keep_on_") && text.contains("delete_on_");
    assert!(errors.iter().any(|it| names_both(&it.text)), "{errors:#?}");
}

#[test]
fn a_disk_cannot_shrink() {
    let tf = Terraform::new();
    let cases = |disk: u32| {
        [
            (
                "postgres",
                json!({"cluster_configuration": {"disk": disk}}),
                "shrink",
            ),
            ("pgadmin", json!({"resource_disk": disk}), "shrink"),
        ]
    };
    let blocks = cases(20)
        .into_iter()
        .enumerate()
        .map(|(index, (service, patch, _))| {
            fixtures::of(service).block(&tf.cloud, &format!("case{index}"), patch)
        });
    tf.write(String::from_iter(blocks)).apply();
    tf.cloud.clear_logs();

    assert_refused(&tf, &cases(19));
}

#[test]
fn an_unknown_value_passes_the_plan_and_is_checked_once_known() {
    let tf = Terraform::new();
    let patch = json!({
        "vm_cpu": "${terraform_data.late.output.cpu}",
        "access_ip_list": ["192.0.2.1", "${terraform_data.late.output.address}"],
    });
    let late =
        r#"resource "terraform_data" "late" { input = { cpu = 65, address = "192.0.2.2" } }"#;
    tf.write(fixtures::of("vc_vm_v3").block(&tf.cloud, "web", patch) + late);

    assert_eq!(
        tf.plan().change("nubes_vc_vm_v3.web")["after_unknown"]["vm_cpu"],
        true
    );
    tf.apply_fails("64").says("vm_cpu");
    tf.cloud.assert_no_writes();

    tf.cloud
        .drift("vc-vdc", json!({"cpuAllocated": 64}))
        .unwrap();
    tf.edit("cpu = 65", "cpu = 64").apply();
    let live = tf.cloud.params("web");
    assert_eq!(live["vmCpu"], 64);
    assert_eq!(live["accessIpList"], json!(["192.0.2.1", "192.0.2.2"]));
    tf.assert_no_changes();
}

#[test]
fn a_reference_to_a_name_that_nothing_has_is_refused_before_any_write() {
    let tf = Terraform::new();
    let patch = json!({"zone_uid": "no-such-zone"});
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "www", patch));
    tf.apply_fails("no-such-zone").says("zone_uid");
    tf.cloud.assert_no_writes();
}
