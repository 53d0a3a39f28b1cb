//! No DNS record is lost to a value or a name that the platform would refuse.

use nubes_tests::fixtures::{self, merge};
use nubes_tests::{Cloud, Pulumi, Terraform, Value, hcl, json, parts, spec};

const UP: [&str; 3] = ["up", "--yes", "--skip-preview"];

/// The instance `label`, which is an A record for `www` unless `patch` says otherwise.
fn record(tf: &Terraform, label: &str, patch: Value) -> String {
    fixtures::of("dnsrecord").block(&tf.cloud, label, patch)
}

fn cname(target: &str) -> Value {
    json!({"record_type": "CNAME", "record_input": target})
}

fn at_apex() -> [(&'static str, Value); 3] {
    let record =
        |kind, value| json!({"record_name": "@", "record_type": kind, "record_input": value});
    [
        ("a", record("A", "192.0.2.1")),
        ("mx", record("MX", "10 mail.example.test.")),
        ("txt", record("TXT", "v=spf1 -all")),
    ]
}

fn assert_none_is_empty(cloud: &Cloud) {
    for instance in cloud.instances() {
        assert_ne!(instance.status, "not created", "{}", instance.name);
    }
}

#[test]
fn a_record_is_not_deleted_for_a_value_that_does_not_fit_its_type() {
    let tf = Terraform::new();
    tf.write(record(&tf, "www", json!({}))).apply();
    tf.cloud.clear_logs();
    tf.write(record(&tf, "www", cname("example.test")))
        .plan_fails("its final dot");
    let patch = json!({"record_input": "192.0.2.300", "record_ttl": 600});
    tf.write(record(&tf, "www", patch))
        .plan_fails("one IPv4 address");

    // Terraform would delete before it tells this value, so the plan warns, and its advice works.
    let late = record(&tf, "www", cname("${terraform_data.target.output}"));
    tf.write(late + r#"resource "terraform_data" "target" { input = "example.test" }"#);
    tf.plan().run.says("The replacement may fail");
    tf.apply_with(&["-target=terraform_data.target"]).ok();
    tf.plan_fails("its final dot");
    tf.cloud.assert_no_writes();
}

#[test]
fn several_types_under_one_name_are_refused_with_the_way_that_works() {
    let tf = Terraform::new();
    let blocks = at_apex().map(|(label, patch)| record(&tf, label, patch));
    tf.write(blocks.concat())
        .plan_fails("put them all in the zone's `records`");
    tf.cloud.assert_no_writes();

    let entry = |(_, it): (&str, Value)| json!({"recordName": "@", "recordType": it["record_type"], "recordInput": it["record_input"], "recordTTL": 600});
    let patch = json!({"records": at_apex().map(entry), "adopt_existing_on_create": true});
    let zone = fixtures::of("zones_v2").block(&tf.cloud, "zones-v2", patch);
    tf.write(zone).apply();
    assert_eq!(
        tf.cloud.params("zones-v2")["records"][2]["recordType"],
        "TXT"
    );
}

#[test]
fn in_a_zone_that_is_new_too_the_second_of_one_name_is_stopped_before_its_first_write() {
    let tf = Terraform::new();
    let blocks = at_apex().map(|(label, patch)| {
        let mut attributes = json!({"resource_name": label, "zone_uid": "${nubes_zones_v2.it.id}"});
        merge(&mut attributes, &patch);
        hcl::resource(&format!("nubes_dnsrecord.{label}"), &attributes)
    });
    let zone = fixtures::of("zones_v2").hcl(json!({}));
    tf.write(zone + &blocks.concat())
        .apply_fails("the same record_name");
    assert_eq!(tf.cloud.instances().len(), 2);
    assert_none_is_empty(&tf.cloud);
}

#[tokio::test]
async fn the_library_stops_the_second_of_one_name_too() {
    let cloud = Cloud::default();
    let zone = fixtures::of("zones_v2").seed(&cloud);
    let specs = at_apex().map(|(label, mut attributes)| {
        merge(
            &mut attributes,
            &json!({"resource_name": label, "zone_uid": zone}),
        );
        spec("dnsrecord", &attributes)
    });
    let results = cloud.client().ensure_all(&specs).await;
    assert_eq!(results.iter().filter(|it| it.is_ok()).count(), 1);
    assert_none_is_empty(&cloud);
}

#[test]
fn a_name_that_moves_to_a_new_block_is_refused_with_the_way_that_works() {
    let tf = Terraform::new();
    let in_the_zone =
        parts::of("zones_v2_record").block(&tf.cloud, "it", json!({"record_name": "www"}));
    tf.write(record(&tf, "first", json!({}))).apply();
    for next in [
        record(&tf, "second", cname("example.test.")),
        in_the_zone,
        record(&tf, "third", json!({})),
    ] {
        tf.cloud.clear_logs();
        tf.write(&next)
            .plan_fails("remove the old block alone, and add the new one in the next apply");
        tf.cloud.assert_no_writes();
        tf.write("").apply();
        tf.write(&next).apply();
    }
    assert_none_is_empty(&tf.cloud);
}

#[test]
fn a_name_that_ends_in_its_zone_is_warned_of() {
    let tf = Terraform::new();
    let patch = json!({"record_name": "api.example.test"});
    let in_the_zone = parts::of("zones_v2_record").block(&tf.cloud, "it", patch.clone());
    for block in [record(&tf, "api", patch), in_the_zone] {
        tf.write(block).plan().run.says("in the full name twice");
    }
    tf.write(record(
        &tf,
        "api",
        json!({"record_name": "api.myexample.test"}),
    ));
    tf.plan().run.omits("twice");
}

#[test]
fn pulumi_refuses_the_same_and_its_advice_moves_a_name() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let record = |label, patch| stack.instance("dnsrecord", label, patch);
    let apex = at_apex().map(|(label, patch)| record(label, patch));
    stack
        .write(apex.concat())
        .fails(&["preview"], "the same record_name");
    stack.write(record("www", json!({}))).ok(&UP);
    cloud.clear_logs();
    stack
        .write(record("www", cname("example.test")))
        .fails(&UP, "its final dot");
    cloud.assert_no_writes();

    // Under a new resource_name it still needs the old one's place, so that goes first.
    let mut renamed = cname("example.test.");
    renamed["resource_name"] = "alias".into();
    stack.write(record("www", renamed)).ok(&UP);
    assert_eq!(cloud.take_jobs(), ["delete www", "create alias"]);

    // Pulumi tells a provider nothing of a removed resource until all else is done.
    let moved = record("moved", json!({}));
    stack
        .write(&moved)
        .fails(&UP, "once without the new resource");
    stack.write("").ok(&UP);
    stack.write(&moved).ok(&UP);
    assert_eq!(cloud.status("moved"), "running");
}
