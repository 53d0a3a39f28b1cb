//! What `ignore_changes` names, and what a change leaves alone, stays as the platform has it.

use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Terraform, Value, fixtures, hcl, json, parts};

#[test]
fn one_key_of_a_drifted_collection_can_be_ignored() {
    let tf = Terraform::new();
    let configuration = |mode: &str| {
        let environment = json!({"json_env": {"TAG": "1", "MODE": mode}, "domain": "object"});
        let object = fixtures::of("http").block(&tf.cloud, "object", environment);
        let map = format!(r#"${{tomap({{TAG = "1", MODE = "{mode}"}})}}"#);
        let map = fixtures::of("http").block(
            &tf.cloud,
            "map",
            json!({"json_env": map, "domain": "tomap"}),
        );
        let mut params = fixtures::of("http").inputs.clone();
        params["jsonEnv"] = json!({"TAG": "1", "MODE": mode});
        let generic = json!({"service_id": 98, "resource_name": "generic", "params": params});
        let generic = hcl::resource("nubes_instance.it", &generic);
        with_lifecycle(&object, "ignore_changes = [json_env.TAG]")
            + &with_lifecycle(
                &map.replace("\\\"", "\""),
                r#"ignore_changes = [json_env["TAG"]]"#,
            )
            + &with_lifecycle(&generic, "ignore_changes = [params.jsonEnv.TAG]")
    };
    tf.write(configuration("old")).apply();
    let names = ["object", "map", "generic"];
    for name in names {
        tf.cloud
            .drift(name, json!({"jsonEnv": {"TAG": "2"}}))
            .unwrap();
    }
    tf.write(configuration("new")).apply();
    for name in names {
        let live = &tf.cloud.params(name)["jsonEnv"];
        assert_eq!(*live, json!({"TAG": "2", "MODE": "new"}), "{name}");
    }
}

#[test]
fn a_saved_plan_changes_only_its_own_keys_and_entries() {
    let tf = Terraform::new();
    let record = |name: &str, address: &str| json!({"recordType": "A", "recordName": name, "recordInput": address, "recordTTL": 600});
    let configuration = |environment, records, disk: u32| {
        let size = json!({"cluster_configuration": {"disk": disk}});
        fixtures::of("http").block(&tf.cloud, "app", json!({"json_env": environment}))
            + &fixtures::of("zones_v2").block(&tf.cloud, "zone", json!({"records": records}))
            + &fixtures::of("redis").block(&tf.cloud, "cache", size)
    };
    let (www, old) = (record("www", "192.0.2.1"), record("old", "192.0.2.2"));
    tf.write(configuration(
        json!({"TAG": "1", "OLD": "1"}),
        json!([www, old]),
        20,
    ))
    .apply();
    tf.write(configuration(
        json!({"TAG": "1", "NEW": "1"}),
        json!([www]),
        21,
    ));
    tf.run(&["plan", "-out=saved"]).ok();

    let theirs = [record("www", "192.0.2.9"), old, record("mail", "192.0.2.3")];
    for (name, drift) in [
        ("app", json!({"jsonEnv": {"TAG": "2", "THEIRS": "1"}})),
        ("zone", json!({"records": theirs})),
        ("cache", json!({"clusterConfiguration": {"disk": 25}})),
    ] {
        tf.cloud.drift(name, drift).unwrap();
    }
    tf.run(&["apply", "saved"]).ok();
    let environment = json!({"TAG": "2", "NEW": "1", "THEIRS": "1"});
    assert_eq!(tf.cloud.params("app")["jsonEnv"], environment);
    assert_eq!(
        tf.cloud.params("zone")["records"],
        json!([theirs[0], theirs[2]])
    );
    assert_eq!(tf.cloud.params("cache")["clusterConfiguration"]["disk"], 25);
}

#[test]
fn what_is_ignored_need_not_pass_the_checks() {
    let tf = Terraform::new();
    let configuration = |cpu: u32| {
        let secret =
            json!({"json_env_wo": {"TAG": "1"}, "json_env_wo_version": 1, "resource_cpu": cpu});
        let secret = fixtures::of("http").block(&tf.cloud, "secret", secret);
        let sizes = json!({"cluster_configuration": {"cpu": cpu, "memory": 1024}});
        let cache = fixtures::of("redis").block(&tf.cloud, "cache", sizes);
        with_lifecycle(&secret, "ignore_changes = all")
            + &with_lifecycle(&cache, "ignore_changes = [cluster_configuration.memory]")
    };
    tf.write(configuration(500)).apply();
    let none = json!({"clusterConfiguration": {"memory": 0}});
    tf.cloud.drift("cache", none).unwrap();
    tf.assert_no_changes();
    assert_eq!(
        tf.write(configuration(600)).plan().actions(),
        ["update nubes_redis.cache"]
    );
}

#[test]
fn a_saved_plan_leaves_the_values_that_others_have_added_to_a_record() {
    let (tf, part) = (Terraform::new(), parts::of("zones_v2_record"));
    let values = |ends: &[u8]| {
        Value::from_iter(
            ends.iter()
                .map(|it| json!({"record": format!("192.0.2.{it}")})),
        )
    };
    let record = |ends| part.block(&tf.cloud, "it", json!({"record_input": values(ends)}));
    tf.write(record(&[1, 2])).apply();
    tf.write(record(&[1, 3])).run(&["plan", "-out=saved"]).ok();
    let theirs = json!({"recordName": "api", "recordType": "A", "recordTTL": 600, "recordInput": values(&[1, 2, 9])});
    tf.cloud.run("zones-v2", "modify_record", theirs).unwrap();

    tf.run(&["apply", "saved"]).ok();
    let live = tf.cloud.params("zones-v2")["records"].to_string();
    let ends = [1, 2, 3, 9].map(|it| live.contains(&format!("192.0.2.{it}")));
    assert_eq!(ends, [true, false, true, true], "{live}");
}

#[test]
fn a_saved_plan_leaves_what_others_have_added_to_an_allow_list() {
    let tf = Terraform::new();
    let list = |ends: &[u8]| Value::from_iter(ends.iter().map(|it| format!("192.0.2.{it}/32")));
    let server = |ends| {
        let access = json!({"access_configuration": {"master_access_list": list(ends)}});
        fixtures::of("postgres").block(&tf.cloud, "db", access)
    };
    tf.write(server(&[1])).apply();
    tf.write(server(&[2])).run(&["plan", "-out=saved"]).ok();
    let theirs = json!({"accessConfiguration": {"masterAccessList": list(&[1, 9])}});
    tf.cloud.drift("db", theirs).unwrap();
    let live = || tf.cloud.params("db")["accessConfiguration"]["masterAccessList"].clone();

    tf.run(&["apply", "saved"]).ok();
    assert_eq!(live(), list(&[2, 9]));
    tf.apply();
    assert_eq!(live(), list(&[2]));
}
