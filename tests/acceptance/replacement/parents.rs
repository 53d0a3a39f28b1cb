//! A sub-resource whose parent is unknown at plan, mistaken, or replaced.

use std::time::Duration;

use nubes_sandbox::{Effect, RequestFault};
use nubes_tests::{Terraform, fixtures, hcl, json, parts};

/// A user and its database, which may be erased, in the parent that `parent` gives.
fn shop(parent: &str) -> String {
    let user = json!({"postgres_id": parent, "username": "owner", "role": "ddl_user"});
    let database = json!({"postgres_id": parent, "db_name": "shop", "delete_on_destroy": true,
        "db_owner": "${nubes_postgres_user.it.username}"});
    hcl::resource("nubes_postgres_user.it", &user)
        + &hcl::resource("nubes_postgres_database.it", &database)
}

/// The same in a parent that is read only at apply whenever `release` or `name` changes.
fn deferred(release: u32, name: &str) -> String {
    let input = json!({"input": {"release": release, "name": name}});
    hcl::resource("terraform_data.it", &input)
        + "data \"nubes_postgres\" \"it\" { resource_name = terraform_data.it.output.name }\n"
        + &shop("${data.nubes_postgres.it.id}")
}

fn seed(tf: &Terraform, name: &str) -> String {
    fixtures::of("postgres").seed_as(&tf.cloud, name, json!({}))
}

#[test]
fn a_parent_that_is_read_late_replaces_nothing_until_a_plan_shows_another() {
    for tf in Terraform::each_cli() {
        seed(&tf, "old");
        seed(&tf, "new");
        tf.write(deferred(1, "old")).apply();
        let user = tf.resource("nubes_postgres_user.it");
        tf.cloud.clear_logs();

        tf.write(deferred(2, "old")).apply();
        assert_eq!(tf.resource("nubes_postgres_user.it"), user);
        tf.write(deferred(2, "new"))
            .apply_fails("Error")
            .says("Plan again");
        tf.cloud.assert_no_writes();

        tf.apply();
        let moved = [
            "delete_database old",
            "delete_user old",
            "create_user new",
            "create_database new",
        ];
        assert_eq!(tf.cloud.take_jobs(), moved);
    }
}

#[test]
fn a_parent_is_not_replaced_by_itself() {
    let tf = Terraform::new();
    let adopt = json!({"adopt_existing_on_create": true});
    let server = fixtures::of("postgres").block(&tf.cloud, "db", adopt);
    tf.write(server + &shop("${nubes_postgres.db.id}")).apply();
    tf.cloud.clear_logs();
    tf.apply_with(&["-replace=nubes_postgres.db"])
        .fails_with("would only suspend it");
    tf.cloud.assert_no_writes();
    tf.assert_no_changes();
}

#[test]
fn nothing_is_erased_for_a_mistaken_parent_or_a_name_that_is_taken() {
    let tf = Terraform::new();
    let parent = parts::of("postgres_database").seed_parent(&tf.cloud);
    tf.write(shop(&parent)).apply();
    parts::of("postgres_database").seed(&tf.cloud, json!({"dbName": "theirs"}));
    let (stranger, gone) = (fixtures::of("s3").seed(&tf.cloud), seed(&tf, "gone"));
    tf.cloud.delete("gone").unwrap();
    tf.cloud.clear_logs();

    tf.write(shop("typo")).apply_fails("was not deleted");
    tf.write(shop(&stranger)).plan_fails("not of 90");
    tf.write(shop(&gone)).plan_fails("is deleted");
    tf.write(shop(&parent).replace("\"shop\"", "\"theirs\""))
        .plan_fails("exists already");
    tf.cloud.assert_no_writes();

    tf.write(shop(&parent).replace("\"shop\"", "\"late\""))
        .plan();
    parts::of("postgres_database").seed(&tf.cloud, json!({"dbName": "late"}));
    tf.cloud.clear_logs();
    tf.apply_with(&["saved.tfplan"])
        .fails_with("exists already");
    tf.cloud.assert_no_writes();
}

#[test]
fn what_a_replacement_leaves_in_a_zone_stops_that_zones_delete_though_it_is_planned_first() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let record = |name: &str, zone: &str| {
        let patch = json!({"resource_name": name, "zone_uid": zone, "keep_on_destroy": true});
        fixtures::of("dnsrecord").block(cloud, "it", patch)
    };
    let patch = json!({"delete_on_destroy": true, "zone_name": "second.test"});
    let zone = fixtures::of("zones_v2").block(cloud, "zone", patch);
    tf.write(&zone).apply();
    let id = cloud.uid("zone");
    tf.write(zone + &record("old", &id)).apply();

    let slow = RequestFault::new(Effect::Stall(Duration::from_secs(1)));
    cloud.inject(slow.path(format!("/instances/{id}")));
    tf.write(record("new", "zones-v2"))
        .plan_fails("would also erase dnsrecord \"old\", which is to stay");
}
