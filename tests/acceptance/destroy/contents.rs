//! A delete takes nothing with it unasked.

use nubes_sandbox::{Body, Effect, RequestFault};
use nubes_tests::estate::server;
use nubes_tests::{Terraform, binaries, fixtures, json};

#[test]
fn a_container_is_not_deleted_around_what_is_kept() {
    let tf = Terraform::new();
    let (delete, keep) = (
        json!({"delete_on_destroy": true}),
        json!({"keep_on_destroy": true}),
    );
    let machine = json!({"keep_on_destroy": true, "vapp_uid": "${nubes_vapp.apps.id}"});
    let vapp = fixtures::of("vapp").block(
        &tf.cloud,
        "apps",
        json!({"delete_on_destroy": true, "vapp_name": "my-apps"}),
    );
    tf.write(
        vapp + &fixtures::of("vc_vm_v3").block(&tf.cloud, "web", machine)
            + &server(&tf, [delete, keep.clone(), keep]),
    );
    tf.apply();
    tf.cloud.clear_logs();

    tf.destroy_fails("would also erase vc_vm_v3 \"web\"")
        .says("postgres_database \"shop\"")
        .says("delete_contents");
    tf.apply_with(&["-replace=nubes_postgres.db"])
        .fails_with("would also erase");
    tf.cloud.assert_no_writes();
}

#[test]
fn what_the_platform_shows_inside_stops_a_delete_until_its_contents_are_asked_for() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let both = |contents: bool| {
        let flags = json!({"delete_on_destroy": true, "delete_contents": contents});
        fixtures::of("postgres").block(cloud, "db", flags.clone())
            + &fixtures::of("zones_v2").block(cloud, "zone", flags)
    };
    tf.write(both(false)).apply();
    cloud
        .run(
            "db",
            "create_user",
            json!({"username": "owner", "role": "ddl_user"}),
        )
        .unwrap();
    cloud
        .run(
            "db",
            "create_database",
            json!({"dbName": "shop", "dbOwner": "owner"}),
        )
        .unwrap();
    let record = json!({"zoneUid": cloud.uid("zone"), "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
    cloud.seed("dnsrecord", "theirs", record).unwrap();
    cloud.clear_logs();

    let run = tf.destroy_fails("would also erase postgres_database \"shop\"");
    run.says("would also erase dnsrecord \"theirs\"")
        .says("Something must be gone first");
    cloud.assert_no_writes();

    tf.write(both(true)).apply();
    let told = tf.errors(&["plan", "-destroy"]);
    assert!(told.is_empty(), "{told:?}");
    tf.destroy()
        .says("even what is marked to keep. Now that is:");
    assert_eq!([cloud.status("db"), cloud.status("zone")], ["deleted"; 2]);
}

#[test]
fn an_instance_that_does_not_report_where_it_is_may_be_inside() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("zones_v2").block(cloud, "zone", flags))
        .apply();
    let record = json!({"zoneUid": cloud.uid("zone"), "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
    let uid = cloud.seed("dnsrecord", "theirs", record).unwrap();
    let silent = json!({"instance": {
        "instanceUid": uid, "displayName": "theirs", "serviceId": 111, "explainedStatus": "running",
        "isCreated": true, "state": null,
    }});
    let reply = Effect::reply(200, Body::Text(silent.to_string()));
    let path = format!("/instances/{uid}");
    cloud.inject(RequestFault::new(reply).path(path).always());
    cloud.clear_logs();

    tf.destroy_fails("perhaps dnsrecord \"theirs\"");
    cloud.assert_no_writes();
}

#[test]
fn what_is_moved_inside_during_a_run_stops_its_delete_however_long_the_list() {
    let tf = Terraform::new().env("NUBES", binaries().join("nubes"));
    let cloud = &tf.cloud;
    for at in 0..110 {
        fixtures::of("postgres").seed_as(cloud, &format!("db-{at}"), json!({}));
    }
    let storage = |name: &str, more: &str| {
        let patch = json!({"display_name": name, "delete_on_destroy": true});
        let block = fixtures::of("s3").block(cloud, name, patch);
        block.replacen("{\n", &format!("{{\n{more}\n"), 1)
    };
    // The order of the destroy: first, second, a colleague's move, third.
    let colleague = r#"resource "terraform_data" "colleague" {
        depends_on = [nubes_s3.third]
        provisioner "local-exec" {
            when    = destroy
            command = "\"$NUBES\" run db-7 modify backup_configuration.s3_uid=third --yes"
        }
    }
    "#;
    tf.write(
        storage("first", "depends_on = [nubes_s3.second]")
            + &storage("second", "depends_on = [terraform_data.colleague]")
            + colleague
            + &storage("third", ""),
    );
    tf.apply();
    cloud.clear_logs();

    tf.destroy_fails("would also erase").says("db-7");
    let jobs = ["delete first", "delete second", "modify db-7"];
    assert_eq!(cloud.take_jobs(), jobs);
}
