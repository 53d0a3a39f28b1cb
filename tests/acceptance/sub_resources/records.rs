//! No record of a zone takes its siblings with it.

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Cloud, Terraform, fixtures, hcl, json, parts};

fn record(cloud: &Cloud, label: &str, kind: &str, value: &str) -> String {
    let patch = json!({"record_type": kind, "record_input": [{"record": value}]});
    parts::of("zones_v2_record").block(cloud, label, patch)
}

#[test]
fn two_types_on_one_name_are_refused_at_plan_or_before_the_write() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::RecordsMerge]));
    let (four, six) = (
        record(&tf.cloud, "four", "A", "192.0.2.1"),
        record(&tf.cloud, "six", "AAAA", "2001:db8::1"),
    );
    tf.write(four.clone() + &six).plan_fails("by name alone");
    tf.write(four).apply();
    tf.cloud.clear_logs();

    let other = Terraform::on(&tf.cloud);
    other.write(six.replacen('\n', "\nadopt_existing_on_create = true\n", 1));
    other.apply_fails("shares its name with A");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_sibling_made_elsewhere_blocks_the_change_the_delete_and_the_import() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::RecordsMerge]));
    tf.write(record(&tf.cloud, "it", "A", "192.0.2.1")).apply();
    let six = json!({"recordType": "AAAA", "recordName": "API", "recordInput": [{"record": "2001:db8::1"}]});
    parts::of("zones_v2_record").seed(&tf.cloud, six);
    tf.cloud.clear_logs();

    tf.assert_no_changes();
    tf.destroy_fails("shares its name with AAAA");
    tf.edit("192.0.2.1", "192.0.2.2")
        .apply_fails("shares its name with AAAA");
    let other = Terraform::on(&tf.cloud);
    other.write(record(&tf.cloud, "it", "A", "192.0.2.1"));
    other
        .run(&["import", "nubes_zones_v2_record.it", "zones-v2/api"])
        .fails_with("AAAA");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_record_changes_its_type_in_place_and_drift_in_its_values_is_put_back() {
    let tf = Terraform::new();
    let part = parts::of("zones_v2_record");
    part.seed(&tf.cloud, json!({"recordName": "other"}));
    tf.write(record(&tf.cloud, "it", "A", "192.0.2.1")).apply();
    tf.write(record(&tf.cloud, "it", "TXT", "Token")).apply();
    let wanted = part.live(&tf.cloud);
    assert_eq!(wanted.len(), 3);

    let edit = json!({"recordName": "api", "recordType": "TXT", "recordTTL": 60, "recordInput": [{"record": "token"}]});
    tf.cloud.run("zones-v2", "modify_record", edit).unwrap();
    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify_record zones-v2"]);
    assert_eq!(part.live(&tf.cloud), wanted);
}

#[test]
fn a_change_that_fails_after_its_effect_is_seen_and_put_back() {
    let (tf, part) = (Terraform::new(), parts::of("zones_v2_record"));
    let write = |value| tf.write(record(&tf.cloud, "it", "A", value));
    write("192.0.2.1").apply();
    tf.cloud
        .fail_job(JobFault::fail_after_effect("Apply", "lost"));
    write("192.0.2.3").apply_fails("lost");
    write("192.0.2.1").apply();
    assert_eq!(part.live(&tf.cloud)[0]["recordInput"], "192.0.2.1");
}

#[test]
fn a_record_instance_of_the_same_name_blocks_a_change_and_a_delete_whether_or_not_the_zone_lists_it()
 {
    for quirk in [None, Some(Quirk::ZoneListsInstances)] {
        let (tf, instance) = (Terraform::new(), fixtures::of("dnsrecord"));
        tf.cloud.configure(|it| it.quirks.extend(quirk));
        let zone = json!({"zoneName": "other.test"});
        let zone = fixtures::of("zones_v2").seed_as(&tf.cloud, "other", zone);
        let elsewhere = json!({"zoneUid": zone, "recordName": "api"});
        instance.seed_as(&tf.cloud, "elsewhere", elsewhere);
        instance.seed(&tf.cloud);
        tf.write(record(&tf.cloud, "it", "A", "192.0.2.1")).apply();

        // Of the same type, so that not even a list that shows it tells it from ours.
        instance.seed_as(&tf.cloud, "twin", json!({"recordName": "API"}));
        tf.cloud.clear_logs();
        let refusal = "shares its name with dnsrecord \"twin\"";
        tf.destroy_fails(refusal);
        tf.edit("192.0.2.1", "192.0.2.2").apply_fails(refusal);
        tf.cloud.assert_no_writes();

        tf.cloud.set_status("twin", "deleted").unwrap();
        tf.destroy();
        assert_eq!(tf.cloud.take_jobs(), ["delete_record zones-v2"]);
    }
}

#[test]
fn a_record_instance_that_another_makes_during_the_run_blocks_a_write_in_any_spelling() {
    let (tf, part) = (Terraform::new(), parts::of("zones_v2_record"));
    let first = part.block(&tf.cloud, "first", json!({"record_name": "first"}));
    let last = part.block(&tf.cloud, "last", json!({"record_name": "xn--e1afmkfd"}));
    let pause = "resource \"terraform_data\" \"pause\" {
        depends_on = [nubes_zones_v2_record.first]
        provisioner \"local-exec\" { command = \"touch paused; until [ -e go ]; do sleep 0.05; done\" }
    }\n";
    let last = last.replacen('\n', "\ndepends_on = [terraform_data.pause]\n", 1);
    tf.write(first.clone() + &last.replace("depends_on", "# depends_on"))
        .apply();
    tf.write((first + pause + &last).replace("600", "60"));
    std::thread::scope(|scope| {
        scope.spawn(|| tf.apply_fails("shares its name with dnsrecord \"twin\""));
        nubes_tests::wait_until("it has paused", || tf.path().join("paused").exists());
        fixtures::of("dnsrecord").seed_as(&tf.cloud, "twin", json!({"recordName": "пример"}));
        tf.write_file("go", "");
    });
}

#[test]
fn a_record_instance_that_this_very_run_has_made_blocks_a_write_too() {
    let tf = Terraform::new();
    let part = parts::of("zones_v2_record");
    // The first record has the run look for instances, before there is one.
    let first = part.block(&tf.cloud, "first", json!({"record_name": "first"}));
    let after = |block: String, earlier: &str| {
        block.replacen('\n', &format!("\ndepends_on = [{earlier}]\n"), 1)
    };
    let twin = fixtures::of("dnsrecord").block(&tf.cloud, "twin", json!({"record_name": "api"}));
    let twin = after(twin, "nubes_zones_v2_record.first");
    let last = part.block(&tf.cloud, "it", json!({}));
    tf.write(first.clone() + &last).apply();
    tf.cloud.clear_logs();

    let last = after(last, "nubes_dnsrecord.twin");
    // A plan that knew the name would refuse it.
    let twin = twin.replace(r#""api""#, "terraform_data.name.output");
    let name = r#"resource "terraform_data" "name" { input = "api" }"#;
    tf.write((first + &last).replace("600", "60") + &twin + name)
        .apply_fails("shares its name with dnsrecord \"twin\"");
    assert_eq!(
        tf.cloud.take_jobs(),
        ["modify_record zones-v2", "create twin"]
    );
}

#[test]
fn a_zones_records_and_a_record_resource_clash_and_an_unset_list_is_left_alone() {
    let tf = Terraform::new();
    let zone = |patch| fixtures::of("zones_v2").block(&tf.cloud, "zone", patch);
    let inputs = &parts::of("zones_v2_record").inputs;
    let attributes = json!({
        "zones_v2_id": "${nubes_zones_v2.zone.id}",
        "record_name": inputs["recordName"],
        "record_input": inputs["recordInput"],
    });
    let record = hcl::resource("nubes_zones_v2_record.it", &attributes);

    // The zone's id is unknown to the first plan, so the clash shows once the zone is made.
    tf.write(zone(json!({"records": "[]"})) + &record)
        .apply_fails("clash");
    tf.plan_fails("clash").says("records");
    tf.write(zone(json!({})) + &record).apply();
    tf.assert_no_changes();
    tf.cloud.clear_logs();
    tf.write(zone(json!({"records": "[]"})) + &record)
        .plan_fails("clash");
    assert_eq!(
        tf.cloud.params("zone")["records"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn a_plan_lists_the_entries_that_a_whole_list_drops() {
    let tf = Terraform::new();
    let zone = |patch| fixtures::of("zones_v2").block(&tf.cloud, "zone", patch);
    tf.write(zone(json!({}))).apply();
    let theirs = json!({"recordName": "mail", "recordType": "A", "recordTTL": 600, "recordInput": [{"record": "192.0.2.7"}]});
    tf.cloud.run("zone", "create_record", theirs).unwrap();

    let records = json!([{"recordType": "A", "recordName": "www", "recordInput": "192.0.2.1", "recordTTL": 600}]);
    tf.write(zone(json!({"records": records})))
        .plan()
        .run
        .says("loses: mail A 192.0.2.7");

    let instance = json!({"zoneUid": tf.cloud.uid("zone"), "recordName": "ftp"});
    fixtures::of("dnsrecord").seed_as(&tf.cloud, "unlisted", instance);
    tf.plan().run.says("may lose: dnsrecord \"unlisted\"");

    let records = json!([{"recordType": "A", "recordName": "mail", "recordInput": "192.0.2.1", "recordTTL": 600}]);
    tf.write(zone(json!({"records": records})))
        .plan()
        .run
        .says("loses: mail A 192.0.2.7");
}
