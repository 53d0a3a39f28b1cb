//! Drift, import and claims.

use nubes_tests::{Pulumi, fixtures, json, python};

use super::UP;

#[test]
fn a_refresh_shows_drift_in_the_next_preview_and_invents_no_input() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let program = |cpu: u32| {
        stack.instance(
            "redis",
            "cache",
            json!({"cluster_configuration": {"cpu": cpu}}),
        ) + &stack.instance("dnsrecord", "www", json!({"zone_uid": "zones-v2"}))
            + &stack.instance("s3bucket", "bucket", json!({}))
    };
    stack.write(program(500)).ok(&UP);
    let inputs = |name| stack.resource(name)["inputs"].take();
    let record = json!({
        "resourceName": "www",
        "zoneUid": "zones-v2",
        "recordType": "A",
        "recordName": "www",
        "recordInput": "192.0.2.1",
    });
    assert_eq!(inputs("www"), record);

    let drift = json!({"clusterConfiguration": {"cpu": 700, "memory": 4096}});
    cloud.drift("cache", drift).unwrap();
    cloud.drift("www", json!({"recordTTL": 77})).unwrap();
    // Drift in what is fixed at create must not fail the refresh.
    cloud.drift("bucket", json!({"readAll": true})).unwrap();
    stack.refresh(true);
    assert_eq!(inputs("www"), record);
    assert_eq!(stack.resource("www")["outputs"]["recordTtl"], 77);
    assert_eq!(inputs("cache")["clusterConfiguration"], json!({"cpu": 700}));
    stack.fails(&["preview"], "read_all is fixed at create");
    cloud.drift("bucket", json!({"readAll": false})).unwrap();
    stack.refresh(true);
    assert_eq!(stack.preview(), ["update cache clusterConfiguration.cpu"]);

    // One process sees the old inputs in its refresh and the new ones in its update.
    cloud.clear_logs();
    cloud.delete("www").unwrap();
    stack.write(program(900)).ok(&["up", "--yes", "--refresh"]);
    assert_eq!(cloud.take_sorted_jobs(), ["create www", "modify cache"]);
    let live = &cloud.params("cache")["clusterConfiguration"];
    assert_eq!([&live["cpu"], &live["memory"]], [900, 4096]);
}

#[test]
fn the_import_option_get_and_functions_read_what_exists() {
    let Some(stack) = Pulumi::new() else { return };
    let uid = fixtures::of("redis").seed_as(&stack.cloud, "cache", json!({}));
    let import = json!({"opts": python::options("import_='cache'")});
    let reads = r#"
found = nubes.get_redis(resource_name="cache")
pulumi.export("cpu", found.cluster_configuration.cpu)
pulumi.export("id", nubes.get_redis_output(id=cache.id).id)
pulumi.export("listed", nubes.get_instances(service="redis").instances[0]["resource_name"])
assert nubes.get_allowed_values(service="redis", parameter="startup_configuration.resource_realm").values
pulumi.export("got", nubes.Redis.get("seen", "cache").resource_name)
"#;
    stack.write(stack.instance("redis", "cache", import) + reads);
    stack.up();
    let outputs = json!({"cpu": 1000, "id": uid, "listed": "cache", "got": "cache"});
    assert_eq!(stack.outputs(false), outputs);
    assert_eq!(stack.resource("cache")["id"], uid);
    stack.assert_no_changes();
    stack.cloud.assert_no_writes();
}

#[test]
fn rival_modifiers_clash_at_preview_and_a_renamed_one_stays_in_effect() {
    let Some(stack) = Pulumi::new() else { return };
    let edge = fixtures::of("vc_nsxt").seed(&stack.cloud);
    let balancer = |label: &str, count: u32| {
        let inputs =
            json!({"nsxt_uid": edge, "need_enable_avi": true, "virtual_services_count": count});
        python::resource("vc_nsxt_alb", label, &inputs)
    };
    stack.write(balancer("one", 4) + &balancer("two", 2));
    stack.fails(&["preview"], "clash");

    stack.write(balancer("one", 4)).ok(&UP);
    stack.write(balancer("two", 4)).up().says("Taken over");
    assert_eq!(stack.cloud.take_jobs(), ["modify vc-nsxt"]);
}
