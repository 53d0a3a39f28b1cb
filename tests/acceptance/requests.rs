//! Exactly which requests each step costs.

use std::collections::{BTreeMap, BTreeSet};

use nubes_tests::{Cloud, Terraform, estate, fixtures, json, parts, spec};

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
        // The name is looked for by the plan and by the create.
        "GET /instances",
        "GET /instances",
        "POST /instances",
        "POST /instanceOperations",
        "GET /instanceOperations/*",
        parameter,
        parameter,
        parameter,
        parameter,
        parameter,
        "GET /instanceOperationCfsParams",
        "GET /instanceOperations/*/validate-cfs",
        "POST /instanceOperations/*/run",
        "GET /instanceOperations/*",
        "GET /instances/*",
    ];
    assert_eq!(tf.cloud.calls(), expected);
    let search = &tf.cloud.requests()[1].query;
    assert_eq!((&*search["search"], &*search["serviceId"]), ("www", "111"));
}

/// How often each kind of request came, with all secrets as one kind.
fn tally(cloud: &Cloud) -> BTreeMap<String, usize> {
    let mut tally = BTreeMap::new();
    for call in cloud.calls() {
        let kind = call.split_inclusive("/vault").next().unwrap();
        *tally.entry(kind.to_owned()).or_default() += 1;
    }
    tally
}

#[test]
fn a_plan_of_a_mixed_estate_reads_each_instance_secret_and_name_once() {
    let tf = estate::applied(2);
    tf.cloud.clear_logs();
    tf.assert_no_changes();

    let requests = tf.cloud.requests();
    let distinct = BTreeSet::from_iter(requests.iter().map(|it| (&it.path, &it.query)));
    assert_eq!(distinct.len(), requests.len(), "{:#?}", tf.cloud.calls());
    let instances = tf.cloud.instances();
    let secrets: usize = instances.iter().map(|it| it.vault.len()).sum();
    let expected = json!({
        "GET /instances/*": instances.len(),
        "GET /instances/*/vault": secrets,
        // The S3 account, which a modify can change. A record's zone cannot, so it is not looked up.
        "GET /instances": 1,
    });
    assert_eq!(json!(tally(&tf.cloud)), expected);
}

#[test]
fn an_update_and_a_delete_take_these_calls_and_no_others() {
    let tf = Terraform::new();
    tf.write(fixtures::of("dnsrecord").block(&tf.cloud, "www", json!({})));
    tf.apply();
    let calls_of_apply = || {
        tf.plan();
        tf.cloud.clear_logs();
        tf.apply_with(&["saved.tfplan"]).ok();
        tf.cloud.calls()
    };
    let (read, draft) = ("GET /instances/*", "POST /instanceOperations");
    let (run, poll) = (
        "POST /instanceOperations/*/run",
        "GET /instanceOperations/*",
    );

    tf.edit("192.0.2.1", "192.0.2.2");
    let form = poll;
    let parameter = "POST /instanceOperationCfsParams";
    let readback = "GET /instanceOperationCfsParams";
    let validation = "GET /instanceOperations/*/validate-cfs";
    // The second read makes sure that nobody changed what the payload was built from.
    let expected = [
        read, draft, form, parameter, readback, validation, read, run, poll, read,
    ];
    assert_eq!(calls_of_apply(), expected);

    tf.write("");
    assert_eq!(calls_of_apply(), [read, draft, run, poll, read]);
}

#[test]
fn a_secret_that_only_the_state_lists_is_dropped_with_no_warning() {
    let tf = Terraform::new();
    tf.write(fixtures::of("rabbitmq").block(&tf.cloud, "it", json!({})));
    tf.apply();
    let before = tf.resource("nubes_rabbitmq.it");
    let stale = tf.state().to_string().replace("adminPass", "formerPass");
    tf.write_file("terraform.tfstate", stale);

    let refresh = tf.run(&["apply", "-refresh-only", "-auto-approve"]);
    refresh.ok().omits("could not be read");
    assert_eq!(tf.resource("nubes_rabbitmq.it"), before);
}

#[test]
fn the_examples_chain_takes_these_calls() {
    let tf = Terraform::new();
    tf.write(estate::network()).apply();
    let expected = json!({
        // Five names are looked for by the plan and by the create, and the first by the apply's own plan.
        "GET /instances": 11,
        "GET /instanceOperations/default/132": 2,
        "GET /instanceOperations/default/136": 2,
        "POST /instances": 5,
        "POST /instanceOperations": 8,
        "POST /instanceOperationCfsParams": 42,
        "GET /instanceOperationCfsParams": 8,
        "GET /instanceOperations/*/validate-cfs": 8,
        "POST /instanceOperations/*/run": 8,
        // A form and a poll for each job.
        "GET /instanceOperations/*": 16,
        // One after each job, and two before each modify.
        "GET /instances/*": 14,
    });
    assert_eq!(json!(tally(&tf.cloud)), expected);
}

#[test]
fn data_sources_share_one_listing() {
    let tf = Terraform::new();
    fixtures::of("dnsrecord").seed(&tf.cloud);
    let source = "count = 5\nname_contains = \"host${count.index}\"";
    tf.write(format!("data \"nubes_instances\" \"all\" {{\n{source}\n}}"));
    tf.plan();
    assert_eq!(tf.cloud.calls(), ["GET /instances"]);
}

#[tokio::test]
async fn sub_resources_share_the_search_for_their_parent_until_one_is_written() {
    let cloud = Cloud::default();
    let attributes = parts::of("zones_v2_record").attributes(&cloud);
    let record = |name| {
        let record = spec("zones_v2_record", &attributes).set("record_name", name);
        record.set("zones_v2_id", "zones-v2")
    };
    let (client, records) = (cloud.client(), ["a", "b", "c"].map(record));
    let calls_of = async |records| {
        cloud.clear_logs();
        let results = client.ensure_all(records).await;
        assert!(results.iter().all(Result::is_ok), "{results:?}");
        json!(tally(&cloud))
    };
    let created = json!({
        // The parent is read for the lock and after the job.
        "GET /instances": 1,
        "GET /instances/*": 2,
        "GET /instanceOperations/default/260": 1,
        "POST /instanceOperations": 1,
        "POST /instanceOperationCfsParams": 4,
        "GET /instanceOperationCfsParams": 1,
        "GET /instanceOperations/*/validate-cfs": 1,
        "POST /instanceOperations/*/run": 1,
        "GET /instanceOperations/*": 2,
    });
    assert_eq!(calls_of(&records[..1]).await, created);
    calls_of(&records).await;
    let unchanged = json!({"GET /instances": 1, "GET /instances/*": 1});
    assert_eq!(calls_of(&records).await, unchanged);
}
