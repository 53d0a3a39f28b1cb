//! Terraform's states.

use nubes_tests::{Terraform, Value};

use super::{Fixture, OWED, assert_kept, ids, without_reports};

/// Each resource's attributes, by address.
fn attributes(tf: &Terraform) -> Value {
    let all = tf.addresses().into_iter();
    Value::from_iter(all.map(|address| (address.clone(), tf.resource(&address))))
}

#[test]
fn a_terraform_state_keeps_every_value_and_plans_no_change() {
    for fixture in Fixture::of_each_release("terraform/settled") {
        let tf = fixture.terraform();
        let old = attributes(&tf);
        let managed = tf
            .addresses()
            .into_iter()
            .filter(|it| !it.starts_with("data."));
        assert_eq!(managed.count(), 17);

        assert_eq!(
            tf.run(&["plan", "-detailed-exitcode"]).status.code(),
            Some(0)
        );
        // Without a refresh Terraform shows an update, with no value, to mark the new secret outputs.
        let run = tf.apply_with(&["-refresh=false"]).ok();
        run.says("0 added").says("0 destroyed").omits(" -> ");
        assert_kept(&old, &attributes(&tf), "unrefreshed");
        let server = tf
            .addresses()
            .into_iter()
            .find(|it| it.starts_with("nubes_postgres."));
        let server = tf.resource(&server.unwrap());
        assert!(
            server["host"].is_string() && server["host"] == server["state_out"]["internalMaster"]
        );
        tf.apply().says("0 added, 0 changed, 0 destroyed");
        assert_kept(&without_reports(old), &attributes(&tf), "refreshed");

        tf.cloud.assert_no_writes();
        fixture.assert_same_instances();
    }
}

#[test]
fn terraform_goes_on_with_unfinished_entries_and_repeats_no_job() {
    for fixture in Fixture::of_each_release("terraform/unfinished") {
        let tf = fixture.terraform();
        let old = ids(&attributes(&tf));
        assert!(tf.is_tainted("nubes_s3.marked"));
        tf.run(&["untaint", "nubes_s3.marked"]).ok();

        tf.apply();
        assert_eq!(tf.cloud.take_jobs(), OWED);
        assert_eq!(ids(&attributes(&tf)), old);
        tf.assert_no_changes();
        fixture.assert_same_instances();
    }
}

#[test]
fn a_deposed_object_leaves_its_successors_instance_alone() {
    for fixture in Fixture::of_each_release("terraform/deposed") {
        let tf = fixture.terraform();
        assert_eq!(tf.addresses(), ["nubes_s3.files"; 2]);

        tf.apply();
        tf.cloud.assert_no_writes();
        assert_eq!(tf.addresses(), ["nubes_s3.files"]);
        assert_eq!(tf.resource("nubes_s3.files")["id"], tf.cloud.uid("files"));
        tf.assert_no_changes();
        fixture.assert_same_instances();
    }
}

#[test]
fn the_state_of_every_service_and_sub_resource_keeps_its_values_and_plans_no_change() {
    for (name, count) in [("terraform/services", 36), ("terraform/sub_resources", 22)] {
        let fixture = Fixture::open("0.2.0", name);
        let tf = fixture.terraform();
        let old = attributes(&tf);
        assert_eq!(tf.addresses().len(), count);

        tf.apply().says("0 added, 0 changed, 0 destroyed");
        assert_kept(&without_reports(old), &attributes(&tf), name);
        tf.cloud.assert_no_writes();
        fixture.assert_same_instances();
    }
}

#[test]
fn a_deposed_object_of_another_instance_gets_the_delete_that_it_awaits() {
    let fixture = Fixture::open("0.2.0", "terraform/replaced");
    let tf = fixture.terraform();
    assert_eq!(tf.addresses(), ["nubes_s3.files"; 2]);

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["delete old"]);
    assert_eq!(tf.resource("nubes_s3.files")["id"], tf.cloud.uid("files"));
    tf.assert_no_changes();
}

#[test]
fn a_users_overlay_still_gives_its_outputs_its_facts_and_its_modifier() {
    let fixture = Fixture::open("0.2.0", "terraform/overlay");
    let overlay = fixture.folder.join("overlay");
    let tf = fixture.terraform().env("NUBES_OVERLAY_DIR", overlay);
    let old = attributes(&tf);
    assert_eq!(old["nubes_redis.cache"]["team"], "storage");

    tf.apply().says("0 added, 0 changed, 0 destroyed");
    assert_kept(&without_reports(old), &attributes(&tf), "refreshed");
    tf.cloud.assert_no_writes();

    tf.destroy();
    let jobs = ["delete charts", "modify edge", "suspend cache"];
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs);
}

#[test]
fn a_copy_of_the_overlays_that_were_bundled_serves_as_a_users_own() {
    let fixture = Fixture::open("0.2.0", "terraform/settled");
    let overlays = super::folder("0.2.0", "overlays");
    let tf = fixture.terraform().env("NUBES_OVERLAY_DIR", overlays);
    tf.assert_no_changes();
}
