//! The `suspended` attribute, thawing, and instances in a bad state.

use nubes_tests::{Terraform, fixtures, json};

#[test]
fn suspended_sets_the_power_state_and_a_change_fits_around_it() {
    let tf = Terraform::new();
    let write = |suspended: Option<bool>, cpu: u32| {
        let patch = json!({"suspended": suspended, "cluster_configuration": {"cpu": cpu}});
        tf.write(fixtures::of("redis").block(&tf.cloud, "it", patch))
    };
    for (suspended, cpu, jobs) in [
        (Some(true), 1000, &["create it", "suspend it"][..]),
        (Some(false), 2000, &["resume it", "modify it"]),
        (Some(true), 3000, &["modify it", "suspend it"]),
        (None, 3000, &[]),
    ] {
        write(suspended, cpu).apply();
        assert_eq!(tf.cloud.take_jobs(), jobs);
    }
    tf.assert_no_changes().says("Set suspended = false");
    write(None, 1000).apply_fails("is suspended and cannot be modified");
    tf.cloud.assert_no_writes();

    write(Some(false), 3000).apply();
    tf.cloud.set_status("it", "suspended").unwrap();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["resume it"; 2]);
}

#[test]
fn neither_a_grown_disk_nor_a_masked_secret_stands_in_the_way_of_a_thaw() {
    let tf = Terraform::new();
    let grown = json!({"clusterConfiguration": {"disk": 40}});
    fixtures::of("postgres").seed_as(&tf.cloud, "postgres", grown);
    fixtures::of("pgadmin").seed(&tf.cloud);
    let block = |service, mut patch: nubes_tests::Value| {
        tf.cloud.set_status(service, "suspended").unwrap();
        patch["adopt_existing_on_create"] = true.into();
        fixtures::of(service).block(&tf.cloud, service, patch)
    };
    let small = json!({"cluster_configuration": {"disk": 20}});
    tf.write(block("postgres", small) + &block("pgadmin", json!({})));
    tf.apply().says("Left at its size");
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["resume pgadmin", "resume postgres"]
    );
}

#[test]
fn a_broken_instance_is_warned_of_and_can_be_deleted() {
    let tf = Terraform::new();
    let flag = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("redis").block(&tf.cloud, "it", flag))
        .apply();
    tf.cloud.set_status("it", "error").unwrap();
    tf.assert_no_changes().says("has the status \"error\"");
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["create it", "delete it"]);
}
