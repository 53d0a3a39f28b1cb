//! A block that is renamed with no `moved` is refused at plan, and so loses nothing.

use nubes_sandbox::{Effect, RequestFault};
use nubes_tests::{Terraform, Value, fixtures, hcl, json, parts};

#[test]
fn a_rename_with_no_adoption_points_to_moved_before_anything_is_destroyed() {
    let tf = Terraform::new();
    let both = |label: &str| {
        fixtures::of("redis").block(&tf.cloud, label, json!({"resource_name": "cache"}))
            + &parts::of("zones_v2_record").block(&tf.cloud, label, json!({}))
    };
    tf.write(both("old")).apply();
    tf.cloud.clear_logs();

    let run = tf.write(both("new")).apply_fails("`moved` block");
    run.says("redis \"cache\" would be destroyed by one resource and created by another")
        .says("zones_v2_record \"api\"");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_rename_erases_nothing_that_is_marked_to_be_deleted() {
    let tf = Terraform::new();
    let server = |label| {
        let patch = json!({"resource_name": "db", "delete_on_destroy": true});
        fixtures::of("postgres").block(&tf.cloud, label, patch)
    };
    tf.write(server("old")).apply();
    tf.cloud.clear_logs();

    // Terraform plans the two entries in either order.
    for _ in 0..10 {
        tf.write(server("new")).apply_fails("`moved` block");
    }
    tf.cloud.assert_no_writes();
}

fn server(tf: &Terraform, label: &str, name: &str, mut patch: Value) -> String {
    patch["resource_name"] = name.into();
    fixtures::of("mariadb").block(&tf.cloud, label, patch)
}

fn database(label: &str, server: &str, name: &str) -> String {
    let body =
        json!({"mariadb_id": format!("${{{server}}}"), "db_name": name, "delete_on_destroy": true});
    hcl::resource(&format!("nubes_mariadb_database.{label}"), &body)
}

#[test]
fn a_kept_server_does_not_lose_its_databases_to_a_rename() {
    for adopts in [false, true] {
        let tf = Terraform::new();
        let flags = json!({"keep_on_destroy": true, "adopt_existing_on_create": adopts});
        let both = |label: &str| {
            server(&tf, label, "db", flags.clone())
                + &database(label, &format!("nubes_mariadb.{label}.id"), "shop")
        };
        tf.write(both("old")).apply();
        tf.cloud.clear_logs();

        tf.write(both("new")).apply_fails("`moved` block");
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn under_a_parent_that_is_not_known_yet_a_rename_is_a_destroy_and_a_create() {
    let tf = Terraform::new();
    let first = server(&tf, "first", "first", json!({}));
    tf.write(first.clone() + &database("old", "nubes_mariadb.first.id", "shop"));
    tf.apply();
    tf.cloud.clear_logs();

    let late = json!({"input": "${nubes_mariadb.first.id}"});
    let late = hcl::resource("terraform_data.late", &late);
    tf.write(first.clone() + &late + &database("new", "terraform_data.late.output", "shop"));
    tf.run(&["plan"])
        .ok()
        .says("Deleted for good: mariadb_database \"shop\"");

    let second = server(&tf, "second", "second", json!({}));
    tf.write(first + &second + &database("new", "nubes_mariadb.second.id", "shop"));
    tf.apply();
    tf.assert_no_changes();
}

#[test]
fn a_list_that_shifts_is_refused_before_its_last_item_is_deleted() {
    let record = |tf: &Terraform, at: usize, name: &str| {
        let patch = json!({"resource_name": name, "record_name": name});
        fixtures::of("dnsrecord").block(&tf.cloud, &format!("at{at}"), patch)
    };
    let data = |tf: &Terraform, at: usize, name: &str| {
        let patch = json!({"db_name": name, "delete_on_destroy": true});
        parts::of("mariadb_database").block(&tf.cloud, &format!("at{at}"), patch)
    };
    let cases: [(fn(&_, _, &_) -> _, _); 2] = [(record, "exists already"), (data, "`moved` block")];
    for (item, refusal) in cases {
        let tf = Terraform::new();
        let list = |names: &[&str]| {
            String::from_iter(names.iter().enumerate().map(|(at, it)| item(&tf, at, it)))
        };
        tf.write(list(&["one", "two", "three"])).apply();
        tf.cloud.clear_logs();

        tf.write(list(&["two", "three"])).apply_fails(refusal);
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn a_rename_is_refused_although_the_list_cannot_be_read() {
    let tf = Terraform::new();
    let block = |label| {
        let patch = json!({"resource_name": "cache", "delete_on_destroy": true});
        fixtures::of("redis").block(&tf.cloud, label, patch)
    };
    tf.write(block("old")).apply();
    let forbidden = RequestFault::new(Effect::status(403)).path("/instances");
    tf.cloud.inject(forbidden.method("GET").always());
    tf.cloud.clear_logs();

    tf.write(block("new")).apply_fails("`moved` block");
    tf.cloud.assert_no_writes();
}
