//! `nubes catalog diff`, `check` and `show`.

use nubes_tests::{Cloud, Settings, json, root};

use super::{Nubes, bundled, serving};

#[test]
fn another_installation_with_the_same_services_is_no_difference() {
    let nubes = Nubes::on(&Cloud::with(Settings {
        id_shift: 7000,
        ..Settings::default()
    }));
    nubes
        .run("catalog diff --strict")
        .ok()
        .says("0 differences");
}

#[test]
fn a_diff_marks_what_breaks_users_or_the_overlay_and_sets_the_exit_status() {
    let edge = bundled("22_vc_nsxt.yaml").replace("code: ipSpaceName", "code: natSpace");
    let nubes = Nubes::on(&serving(&[&edge]));
    let run = nubes.run("catalog diff --service 22");
    assert_eq!(run.status.code(), Some(3), "{run}");
    run.says("breaking vc_nsxt.modify.ipSpaceName: removed [breaks the overlay: vc_nsxt_snat]")
        .says("compatible vc_nsxt.modify.natSpace: added")
        .omits("vc_nsxt_alb");

    let wider = bundled("111_dnsrecord.yaml").replace("604800", "999999");
    nubes.write("new/111_dnsrecord.yaml", wider);
    let found = nubes.run("catalog diff new --partial --json").ok().json();
    let expected = json!([{
        "place": ["dnsrecord", "create", "recordTTL"], "field": "maxvalue", "edit": "changed",
        "old": 604800, "new": 999999, "breaking": false, "breaks_modifiers": [],
    }]);
    assert_eq!(found, expected);
    let status = |line| nubes.run(line).status.code();
    assert_eq!(status("catalog diff new --partial --strict"), Some(3));
    assert_eq!(status("catalog diff absent"), Some(1));
    nubes
        .run("catalog diff new")
        .says("breaking postgres: removed");
}

#[test]
fn the_projects_own_files_pass_the_check() {
    let folders = ["resources_yaml", "overlays"].map(|name| root().join(name));
    let mut command = Nubes::new().command(&["catalog", "check"]);
    let run = nubes_tests::Run::of(command.current_dir(root()).args(folders));
    run.ok().says("36 services, 2 overlay files, 0 problems");
}

#[test]
fn a_check_names_every_wrong_file() {
    let nubes = Nubes::new();
    nubes.write("in/a.yaml", "name: a\nservice_id: many\noperations: []\n");
    nubes.write("in/b.yaml", "{name: b, service_id: 901, operations: []}");
    nubes.write("in/c.yaml", "{name: c, service_id: 901, operations: []}");
    nubes.write("in/d.yaml", "modifiers: [{name: lost, service: nowhere}]");
    let edge = bundled("22_vc_nsxt.yaml").replace("code: ipSpaceName", "code: natSpace");
    nubes.write("in/e.yaml", edge);

    nubes
        .run("catalog check in")
        .fails_with("in/a.yaml: service_id: invalid type")
        .says("at line 2")
        .says("in/c.yaml: in/b.yaml has the same name or service_id")
        .says("in/d.yaml: modifier \"lost\"");
    let run = nubes.run("catalog check in/e.yaml");
    run.fails_with("\"vc_nsxt_snat\": it does not fit the catalog");
}

#[test]
fn a_waiting_period_past_the_limit_is_refused() {
    let nubes = Nubes::new();
    let overlay = "services:\n  - name: vapp\n    waiting_days: 3650000\n";
    nubes.write("overlay/long.yaml", overlay);
    let run = nubes.shell("export NUBES_OVERLAY_DIR=overlay; nubes delete '*' --dry-run");
    run.fails_with("waiting_days: the limit is 365")
        .says("long.yaml");
}

#[test]
fn marks_in_a_generators_file_are_answered_with_an_overlay_entry_that_passes() {
    let plain = "name: gate
service_id: 901
service_man: 'Text<br/>'
lifecycle:
    suspend_on_destroy_default: true
outputs:
    params:
        - {code: state_params, type: map}
operations:
    - {name: create, id: 1, kind: instance, action: create, man: text, params: []}
    - name: modify
      id: 2
      params:
        - {id: 1, code: enabled, data_type: boolean, default: false}
        - {id: 2, code: pool, data_type: string, depends_on: [enabled]}
        - {id: 3, code: size, data_type: integer &gt; 0, default: 3, minvalue: '1'}
";
    let marks = "      kind: modifier
      delete_strategy: inverse
      idempotency: check_before_run
      delete_params: [{code: enabled, value: 'false'}, {code: pool, value: none}]
";
    let nubes = Nubes::new();
    nubes.write("gate.yaml", format!("{plain}{marks}"));
    let run = nubes.run("catalog check gate.yaml");
    let run = run.fails_with("modify is marked as a modifier");
    let (_, entry) = run.stderr.split_once("NUBES_OVERLAY_DIR:\n").unwrap();
    let parsed: nubes_tests::Value = serde_yaml::from_str(entry).unwrap();
    let params = json!([
        {"code": "enabled"},
        {"code": "pool", "delete_rule": {"off_value": "none"}},
        {"code": "size", "delete_rule": "keep"},
    ]);
    assert_eq!(parsed["modifiers"][0]["params"], params);

    nubes.write("gate.yaml", plain);
    nubes.write("overlay.yaml", entry);
    nubes.run("catalog check gate.yaml overlay.yaml").ok();
}

#[test]
fn show_gives_attributes_limits_and_defaults_with_no_call() {
    let nubes = Nubes::new();
    let run = nubes.run("catalog show postgres").ok();
    run.says("cluster_configuration.replicas (integer, default 1)")
        .says("one of 1, 3, 5, 7")
        .says("create_user");
    let shown = nubes.run("catalog show nubes_dnsrecord --json").ok().json();
    let mut attributes = shown["attributes"].as_array().unwrap().iter();
    let ttl = attributes.find(|it| it["name"] == "record_ttl").unwrap();
    assert_eq!(ttl["default"], 3600);
    assert_eq!(ttl["limits"], json!(["30 to 604800"]));
    assert_eq!(ttl["modifiable"], false);
    nubes.run("catalog show").ok().says("vc_nsxt_snat");
    nubes
        .run("catalog show postgress")
        .fails_with("lists the types");
    assert_eq!(nubes.cloud.calls(), [""; 0]);
}
