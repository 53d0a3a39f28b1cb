//! Nothing gets an external address without a written allow-list.

use nubes_tests::{Terraform, Value, fixtures, json};

#[test]
fn an_external_address_needs_a_written_allow_list_in_every_frontend() {
    let tf = Terraform::new();
    let (cloud, space) = (&tf.cloud, "internet-ipv4-v1");
    let server = |list: Value| {
        let access = json!({"master_ip_space": space, "master_access_list": list});
        fixtures::of("postgres").block(cloud, "db", json!({"access_configuration": access}))
    };
    for list in [Value::Null, json!([])] {
        tf.write(server(list))
            .plan_fails("access_configuration.master_access_list");
    }
    let cluster = json!({"access_configuration": null});
    tf.write(fixtures::of("k8s_sthutrval_cluster").block(cloud, "apps", cluster))
        .plan_fails("access_ip_list_api");
    cloud.assert_no_writes();
    tf.write(server(json!(["0.0.0.0/0"]))).apply();
    tf.write(server(json!([])))
        .plan_fails("everyone could connect");

    fixtures::of("redis").seed(cloud);
    cloud.clear_logs();
    let mut nubes = cloud.command(&nubes_tests::binaries().join("nubes"), tf.path());
    nubes.args([
        "run",
        "redis",
        "modify",
        "--yes",
        &format!("access_configuration.master_ip_space={space}"),
    ]);
    nubes_tests::Run::of(&mut nubes).fails_with("master_access_list");
    let open =
        json!({"resource_name": "redis", "access_configuration": {"master_ip_space": space}});
    let client = cloud.client();
    let updated = client.update(nubes_tests::spec("redis", &open));
    let error = tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(updated)
        .unwrap_err();
    assert_eq!(
        error.attribute().to_string(),
        "access_configuration.master_access_list"
    );
    cloud.assert_no_writes();
}

#[test]
fn an_address_is_not_opened_on_a_blank_entry_or_on_a_list_that_was_emptied_since_the_plan() {
    let tf = Terraform::new();
    let cache = |space: &str, list| {
        let access = json!({"master_ip_space": space, "master_access_list": list});
        fixtures::of("redis").block(&tf.cloud, "cache", json!({"access_configuration": access}))
    };
    tf.write(cache("internet-ipv4-v1", json!([""])))
        .plan_fails("master_access_list");
    tf.write(cache("no-needed", json!(["192.0.2.0/24"])))
        .apply();
    tf.write(cache("internet-ipv4-v1", json!(["192.0.2.0/24"])));
    tf.run(&["plan", "-out=saved"]).ok();
    let emptied = json!({"accessConfiguration": {"masterAccessList": []}});
    tf.cloud.drift("cache", emptied).unwrap();
    tf.cloud.clear_logs();
    tf.run(&["apply", "saved"])
        .fails_with("everyone could connect");
    tf.cloud.assert_no_writes();
}
