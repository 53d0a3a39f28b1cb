//! `nubes export`.

use std::collections::BTreeSet;

use nubes_sandbox::{Effect, Quirk, RequestFault};
use nubes_tests::{Cli, Cloud, Terraform, fixtures, json, parts};

use super::{Nubes, serving, turn_on};

const AWKWARD: [&str; 12] = [
    "${file(\"x\")}",
    "$${a} $$${b} %{ if } %%{c} $",
    "say \"hi\" \\ \\n",
    "База данных",
    "база-данных",
    "1st",
    "two\nlines\t\u{1b}[0m\u{9b}",
    "twin",
    "twin",
    "twin_2",
    "*/ # //",
    "🙂",
];

/// Every service and every sub-resource, with the network chain in effect.
pub fn fill(cloud: &Cloud) {
    turn_on(cloud, Quirk::DuplicateNames);
    for fixture in fixtures::all() {
        fixture.changed().seed(cloud);
    }
    let addresses = json!({"vIPConfigure": [
        {"name": "released", "count": 0},
        {"name": "internet-ipv4-v1", "count": 6},
    ]});
    cloud.drift("vc-org", addresses).unwrap();
    cloud
        .drift("vc-nsxt", json!({"ipSpaceName": "internet-ipv4-v1"}))
        .unwrap();
    for part in parts::all() {
        part.seed(cloud, json!({}));
    }
    for name in AWKWARD {
        let json = json!({"jsonExample": {name: [name, 1.5, null], "for": {}, "null": true}});
        fixtures::of("dummy").seed_as(cloud, name, json);
    }
}

/// Imports all that `nubes export` prints, checks that nothing changes, and gives the text.
#[track_caller]
fn round_trip(tf: &Terraform, flags: &str) -> String {
    let run = Nubes::on(&tf.cloud)
        .run(format!("export {flags}").trim())
        .ok();
    std::fs::remove_file(tf.path().join("provider.tf")).unwrap();
    tf.cloud.clear_logs();
    tf.write(&run.stdout);
    assert_eq!(tf.plan().actions(), [""; 0], "{run}");
    tf.run(&["apply", "saved.tfplan"]).ok();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
    run.stdout
}

#[track_caller]
fn block<'a>(hcl: &'a str, address: &str) -> &'a str {
    let heading = format!("resource \"{}\"", address.replace('.', "\" \""));
    let (_, rest) = hcl.split_once(&heading).unwrap();
    rest.split_once("\n}").unwrap().0
}

#[test]
fn an_account_with_everything_imports_with_no_job_and_plans_empty() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    fill(cloud);
    for name in ["left-gone", "left-bare", "frozen"] {
        fixtures::of("redis").seed_as(cloud, name, json!({}));
    }
    cloud.delete("left-gone").unwrap();
    cloud.set_status("left-bare", "not created").unwrap();
    cloud.set_status("frozen", "suspended").unwrap();
    cloud
        .drift("nodejs", json!({"jsonEnv": {"KEY": "hunter2"}}))
        .unwrap();

    let hcl = round_trip(&tf, "");
    assert!(!hcl.contains("left-") && !hcl.contains("hunter2"));
    let addresses = tf.addresses();
    let types = BTreeSet::from_iter(addresses.iter().map(|it| it.split('.').next().unwrap()));
    let services = fixtures::all().iter().map(|it| it.service.clone());
    let listed = parts::all()
        .iter()
        .filter(|it| it.listed)
        .map(|it| it.kind());
    for name in services.chain(listed) {
        assert!(types.contains(&*format!("nubes_{name}")), "{name}");
    }
    let dummies = addresses.iter().filter(|it| it.starts_with("nubes_dummy."));
    let names = dummies.map(|it| {
        tf.resource(it)["resource_name"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    let (mut names, mut expected) = (Vec::from_iter(names), [&AWKWARD[..], &["dummy"]].concat());
    names.sort();
    expected.sort();
    assert_eq!(names, expected);

    // An id stands only in import blocks.
    let mut lines = hcl.lines().filter(|line| !line.starts_with("  id = "));
    let uids = Vec::from_iter(cloud.instances().into_iter().map(|it| it.uid));
    assert_eq!(
        lines.find(|line| uids.iter().any(|uid| line.contains(uid))),
        None
    );
    let holds = [
        (
            "nubes_nodejs.nodejs",
            "json_env = var.nodejs_nodejs_json_env",
        ),
        (
            "nubes_pgadmin.pgadmin",
            "password = var.pgadmin_pgadmin_password",
        ),
        (
            "nubes_postgres_user.postgres_owner",
            "postgres_id = nubes_postgres.postgres.id",
        ),
        (
            "nubes_postgres_database.postgres_shop",
            "db_owner = nubes_postgres_user.postgres_owner.username",
        ),
        (
            "nubes_vc_org_ip_allocation.vc_org",
            "nsxt_uid = nubes_vc_nsxt.vc_nsxt.id",
        ),
        (
            "nubes_vc_nsxt_snat.vc_nsxt",
            "nubes_vc_org_ip_allocation.vc_org.ip_space_names[0]",
        ),
        (
            "nubes_vc_nsxt_snat.vc_nsxt",
            "nsxt_uid = nubes_vc_nsxt_alb.vc_nsxt.nsxt_uid",
        ),
        (
            "nubes_vapp.vapp",
            "nsxt_uid = nubes_vc_nsxt_snat.vc_nsxt.nsxt_uid",
        ),
    ];
    for (address, text) in holds {
        assert!(
            block(&hcl, address).contains(text),
            "{}",
            block(&hcl, address)
        );
    }
    let edge = block(&hcl, "nubes_vc_nsxt.vc_nsxt");
    for moved in ["ip_space_name", "need_enable_avi", "virtual_services_count"] {
        assert!(!edge.contains(moved), "{edge}");
    }
    assert!(edge.contains("routed_net_configuration"));
}

#[test]
fn respelled_values_and_lists_as_arrays_plan_empty_too() {
    let cloud = Cloud::default();
    fill(&cloud);
    turn_on(&cloud, Quirk::ReshapedValues);
    turn_on(&cloud, Quirk::ListsAsArrays);
    let tofu = Terraform::on(&cloud).using(Cli::OpenTofu1_11);
    round_trip(&tofu.unwrap_or_else(|| Terraform::on(&cloud)), "");
}

#[test]
fn a_part_of_an_account_keeps_the_ids_of_the_rest() {
    let tf = Terraform::new();
    fixtures::of("s3bucket").seed(&tf.cloud);
    let hcl = round_trip(&tf, "--service s3bucket");
    assert_eq!(tf.addresses(), ["nubes_s3bucket.s3bucket"]);
    assert!(hcl.contains(&format!("s3_user_uid = \"{}\"", tf.cloud.uid("s3"))));
}

#[test]
fn cycles_refused_values_and_shared_record_names_do_not_spoil_an_export() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let [one, other] =
        ["one", "other"].map(|it| fixtures::of("vcexternalip").seed_as(cloud, it, json!({})));
    cloud.drift("one", json!({"serviceUid": other})).unwrap();
    cloud.drift("other", json!({"serviceUid": one})).unwrap();
    fixtures::of("dnsrecord").seed_as(cloud, "www", json!({"recordTTL": 1}));
    let record = |kind, name, input| json!({"recordType": kind, "recordName": name, "recordInput": input, "recordTTL": 600});
    let records = json!({"records": [
        record("A", "www", "192.0.2.1"),
        record("A", "both", "192.0.2.1"),
        record("TXT", "both", "text"),
        record("A", "pair", "192.0.2.1"),
        record("A", "pair", "192.0.2.2"),
    ]});
    cloud.drift("zones-v2", records).unwrap();

    round_trip(&tf, "");
    let mut records = tf.addresses();
    records.retain(|address| address.contains("record"));
    assert_eq!(
        records,
        ["nubes_dnsrecord.www", "nubes_zones_v2_record.zones_v2_pair"]
    );
    let run = Nubes::on(cloud).run("export --no-header").ok();
    run.says("refuses the live value: record_ttl")
        .says("\"zones-v2/both\" is left out")
        .omits("required_providers");
}

#[test]
fn an_instance_of_an_unknown_service_is_exported_as_a_generic_one() {
    let novel = "{name: novel, service_id: 901, operations: [{name: create, id: 1}]}";
    let tf = Terraform::on(&serving(&[novel]));
    tf.cloud.seed("novel", "new", json!({})).unwrap();
    round_trip(&tf, "");
    assert_eq!(tf.addresses(), ["nubes_instance.new"]);

    let nubes = Nubes::on(&tf.cloud);
    let fault = |effect| RequestFault::new(effect).path("/services/901");
    tf.cloud.inject(fault(Effect::status(403)));
    nubes.run("export").ok().says("\"new\" is left out");
    tf.cloud.inject(fault(Effect::status(401)).always());
    assert_eq!(nubes.run("export").fails_with("401").stdout, "");
}

#[test]
fn a_failed_read_prints_nothing() {
    let nubes = Nubes::new();
    fixtures::of("s3bucket").seed(&nubes.cloud);
    let refusal = RequestFault::new(Effect::status(403)).path("/instances/*");
    nubes.cloud.inject(refusal.nth(2));
    let run = nubes.run("export").fails_with("403");
    assert_eq!(run.says("cannot be read").says("--exclude").stdout, "");
}

#[test]
fn credentials_inside_a_url_are_neither_exported_nor_shown() {
    let tf = Terraform::new();
    let url = "https://u:hunter2@git.example.test/app.git";
    let app = json!({"appConfiguration": {"gitPath": url}});
    fixtures::of("flask").seed_as(&tf.cloud, "app", app);
    let nubes = Nubes::on(&tf.cloud);
    let shown = nubes.run("show app").ok().omits("hunter2");
    shown.says("https://*******@git.example.test/app.git");

    let export = nubes.run("export").ok().omits("hunter2");
    let variable = "flask_app_app_configuration_git_path";
    let hcl = export.says(&format!("git_path = var.{variable}")).stdout;
    let (_, declared) = hcl.split_once(&format!("variable \"{variable}\"")).unwrap();
    assert!(declared.split_once("\n}").unwrap().0.contains("sensitive"));

    std::fs::remove_file(tf.path().join("provider.tf")).unwrap();
    std::fs::write(
        tf.path().join("terraform.tfvars"),
        format!("{variable} = \"{url}\""),
    )
    .unwrap();
    tf.write(&hcl);
    tf.plan();
    tf.run(&["apply", "saved.tfplan"]).ok();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
    let state = tf.resource("nubes_flask.app");
    assert!(!state["state_params"].to_string().contains("hunter2"));
}

#[test]
fn credentials_in_a_record_do_not_make_the_zone_claim_its_records() {
    let tf = Terraform::new();
    let text = json!({"recordType": "TXT", "recordInput": [{"record": "https://u:hunter2@h/x"}]});
    parts::of("zones_v2_record").seed(&tf.cloud, text);
    let export = Nubes::on(&tf.cloud).run("export").ok();
    export
        .says("record_input = var.")
        .omits("records = ")
        .omits("hunter2");
}
