//! Creating under a name that is taken.

use nubes_sandbox::{Body, Effect, RequestFault};
use nubes_tests::{Terraform, fixtures, json, parts};

#[test]
fn a_taken_name_is_an_error_that_names_the_flag_and_writes_nothing() {
    let tf = Terraform::new();
    let redis = fixtures::of("redis");
    let uid = redis.seed_as(&tf.cloud, "cache", json!({}));

    tf.write(redis.block(&tf.cloud, "cache", json!({})));
    tf.apply_fails("adopt_existing_on_create").says(&uid);
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), [""; 0]);
}

#[test]
fn destroy_freezes_and_an_adopting_apply_thaws_the_same_instance() {
    let tf = Terraform::new();
    let adopt = json!({"adopt_existing_on_create": true});
    tf.write(fixtures::of("postgres").block(&tf.cloud, "db", adopt));
    tf.apply();
    let id = tf.resource("nubes_postgres.db")["id"].clone();
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["create db", "suspend db"]);

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["resume db"]);
    assert_eq!(tf.resource("nubes_postgres.db")["id"], id);
    assert_eq!(tf.resource("nubes_postgres.db")["status"], "running");
    tf.assert_no_changes();
}

#[test]
fn adoption_is_announced_at_plan_and_changes_only_what_is_configured() {
    let tf = Terraform::new();
    let redis = fixtures::of("redis");
    let sizes = json!({"clusterConfiguration": {"cpu": 700, "memory": 4096}});
    let differing = redis.seed_as(&tf.cloud, "differing", sizes);
    redis.seed_as(&tf.cloud, "equal", json!({}));
    let block = |name| redis.block(&tf.cloud, name, json!({"adopt_existing_on_create": true}));
    tf.write(block("differing") + &block("equal"));

    tf.plan()
        .run
        .says(&differing)
        .says("cluster_configuration.cpu");
    tf.cloud.assert_no_writes();

    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify differing"]);
    let live = &tf.cloud.params("differing")["clusterConfiguration"];
    assert_eq!(
        (&live["cpu"], &live["memory"]),
        (&json!(1000), &json!(4096))
    );
    tf.assert_no_changes();
}

#[test]
fn adoption_refuses_a_differing_create_only_value_before_it_resumes() {
    let tf = Terraform::new();
    let tenant = fixtures::of("valo_tenant");
    tenant.seed_as(&tf.cloud, "files", json!({"domain": "someone-else"}));
    tf.cloud.set_status("files", "suspended").unwrap();

    tf.write(tenant.block(
        &tf.cloud,
        "files",
        json!({"adopt_existing_on_create": true}),
    ));
    tf.apply_fails("someone-else").says("domain");
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), [""; 0]);
}

#[test]
fn a_name_that_a_search_misses_is_still_found_and_gets_no_successor() {
    let tf = Terraform::new();
    let uid = fixtures::of("redis").seed_as(&tf.cloud, "cache", json!({}));
    let nothing = Effect::reply(200, Body::Text(r#"{"results": []}"#.to_owned()));
    tf.cloud
        .inject(RequestFault::new(nothing).containing("search=").always());
    fixtures::of("zones_v2").seed(&tf.cloud);

    let cache = |adopts: bool| {
        fixtures::of("redis").block(
            &tf.cloud,
            "cache",
            json!({"adopt_existing_on_create": adopts}),
        )
    };
    tf.write(cache(false)).apply_fails("The name is taken");
    let record = fixtures::of("dnsrecord").block(&tf.cloud, "www", json!({"zone_uid": "zones-v2"}));
    tf.write(cache(true) + &record).apply();
    assert_eq!(tf.resource("nubes_redis.cache")["id"], uid);
    assert_eq!(tf.cloud.take_jobs(), ["create www"]);
}

#[test]
fn rights_that_were_narrowed_during_a_freeze_reach_the_platform_and_can_change_again() {
    let tf = Terraform::new();
    let user = parts::of("kafka_user");
    parts::of("kafka_topic").seed(&tf.cloud, json!({}));
    let write = |hosts: &str, setting: &str| {
        let block = user.block(
            &tf.cloud,
            "it",
            json!({"access_hosts": hosts, "group": null}),
        );
        tf.write(format!("provider \"nubes\" {{ {setting} }}\n{block}"))
    };
    let live_hosts = || user.live(&tf.cloud)[0]["accessHosts"].to_string();
    write("192.0.2.0/24", "on_destroy = \"freeze\"").apply();
    tf.destroy();

    write("192.0.2.0/28", "adopt_existing_on_create = true")
        .apply()
        .says("An adoption resets what is not set");
    assert!(live_hosts().contains("/28"));
    write("192.0.2.0/30", "").apply();
    assert!(live_hosts().contains("/30"));
}
