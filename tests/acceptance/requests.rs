//! Exactly which requests each step costs.

use nubes_tests::{Terraform, fixtures, json};

#[test]
fn a_refresh_costs_one_call_an_instance_and_one_a_secret() {
    let tf = Terraform::new();
    let block = |service| {
        fixtures::of(service).block(
            &tf.cloud,
            "it",
            json!({"resource_name": format!("my-{service}")}),
        )
    };
    tf.write(String::from_iter(
        ["dnsrecord", "rabbitmq", "vc_vm_v3"].map(block),
    ));
    tf.apply();
    tf.cloud.clear_logs();

    tf.assert_no_changes();
    let mut calls = tf.cloud.calls();
    calls.sort();
    let expected = [
        "GET /instances/*",
        "GET /instances/*",
        "GET /instances/*",
        "GET /instances/*/vault/adminPass",
        "GET /instances/*/vault/adminUser",
    ];
    assert_eq!(calls, expected);
}

#[test]
fn a_create_takes_the_same_calls_in_a_large_account_and_never_scans_it() {
    let tf = Terraform::new();
    let record = fixtures::of("dnsrecord");
    for index in 0..250 {
        let name = format!("host-{index}");
        record.seed_as(&tf.cloud, &name, json!({"recordName": name}));
    }
    tf.write(record.block(&tf.cloud, "www", json!({}))).plan();
    tf.cloud.clear_logs();

    tf.apply_with(&["saved.tfplan"]).ok();
    let parameter = "POST /instanceOperationCfsParams";
    let expected = [
        // The allowed values: once a service, however many records there are.
        "GET /instanceOperations/default/45",
        "GET /instances",
        "POST /instances",
        "POST /instanceOperations",
        "GET /instanceOperations/*",
        parameter,
        parameter,
        parameter,
        parameter,
        parameter,
        "GET /instanceOperations/*/validate-cfs",
        "POST /instanceOperations/*/run",
        "GET /instanceOperations/*",
        "GET /instances/*",
    ];
    assert_eq!(tf.cloud.calls(), expected);
    let search = &tf.cloud.requests()[1].query;
    assert_eq!((&*search["search"], &*search["serviceId"]), ("www", "111"));
}
