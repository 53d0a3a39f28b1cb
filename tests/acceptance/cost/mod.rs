//! Exactly which requests and jobs each step costs.

mod large_account;
mod scans;
mod width;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use nubes_sandbox::{JobFault, Request};
use nubes_tests::{Cloud, Terraform, changes, estate, fixtures, json, parts, spec, wait_until};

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
        // The machine's vApp is in no state here, and tells which Edge must keep its SNAT.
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
        // The first plans of an apply cannot be told from the plan's own. So they look for the
        // zone and the name, and read the allowed values: once a service, however many records.
        "GET /instances/*",
        "GET /instances",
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
    let validation = "GET /instanceOperations/*/validate-cfs";
    // The first read is the repeated plan's. The third makes sure that nobody changed what the
    // payload was built from.
    let expected = [
        read, read, draft, form, parameter, validation, read, run, poll, read,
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
        "GET /instanceOperations/*/validate-cfs": 8,
        "POST /instanceOperations/*/run": 8,
        // A form and a poll for each job.
        "GET /instanceOperations/*": 16,
        // One after each job, and two before each modify. Eight more are of the instances that the
        // manuals' rules are about, such as the vDC whose cores a machine takes.
        "GET /instances/*": 22,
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
        "GET /instanceOperations/*/validate-cfs": 1,
        "POST /instanceOperations/*/run": 1,
        "GET /instanceOperations/*": 2,
    });
    assert_eq!(calls_of(&records[..1]).await, created);
    calls_of(&records).await;
    let unchanged = json!({"GET /instances": 1, "GET /instances/*": 1});
    assert_eq!(calls_of(&records).await, unchanged);
}

#[test]
fn each_common_change_takes_these_jobs() {
    let all = changes::all().into_iter();
    let all = Vec::from_iter(all.map(|it| format!("{}: {}", it.what, it.ours.join(" "))));
    let expected = [
        "Create: create",
        "Resize: modify",
        "Change two attributes: modify",
        "Change a flag: ",
        "Adopt: ",
        "Suspend: suspend",
        "Resume: resume",
        "Resume with a change: resume modify",
        "Delete what wants a suspend first: suspend delete",
        "Add a user: create_user",
        "Change a user: modify_user",
        "Delete a user: delete_user",
        "Add a database: create_database",
        "Change a database: delete_database create_database",
        "Delete a database: delete_database",
        "Add a zone record: create_record",
        "Change a zone record: modify_record",
        "Delete a zone record: delete_record",
        "Build the modifier chain: create create create modify modify modify create create",
        "Roll the chain back: suspend suspend modify modify modify suspend suspend",
    ];
    assert_eq!(all, expected);
}

#[test]
fn only_the_change_or_delete_of_a_record_looks_for_a_namesake() {
    let (tf, part) = (Terraform::new(), parts::of("zones_v2_record"));
    let records = |ttl: u32| {
        let patch = json!({"count": 4, "record_name": "host${count.index}", "record_ttl": ttl});
        part.block(&tf.cloud, "it", patch)
    };
    // A look lists twice: before the draft, and just before the job runs.
    for (hcl, lists) in [
        (records(600), 0),
        (records(60), 2 * 4),
        (String::new(), 2 * 4),
    ] {
        tf.write(hcl).run(&["plan", "-out=saved"]).ok();
        tf.cloud.clear_logs();
        tf.apply_with(&["saved"]).ok();
        let tally = tally(&tf.cloud);
        assert_eq!(tally.get("GET /instances").copied().unwrap_or(0), lists);
        assert!(tally["GET /instances/*"] <= 3 * 4 + 1, "{tally:?}");
    }
}

#[test]
fn a_plan_of_many_creates_takes_one_search_for_each_name() {
    let (tf, record) = (Terraform::new(), fixtures::of("dnsrecord"));
    record.seed_as(&tf.cloud, "Last", json!({"recordName": "last"}));
    let name = "host-${count.index}";
    let many = json!({"count": 60, "resource_name": name, "record_name": name});
    let last = record.block(&tf.cloud, "last", json!({}));
    let last = last.replacen('\n', "\ndepends_on = [nubes_dnsrecord.many]\n", 1);
    tf.write(record.block(&tf.cloud, "many", many) + &last);
    tf.run(&["plan"]).ok().says("The name is in use");
    assert_eq!(tally(&tf.cloud)["GET /instances"], 61);
}

#[test]
fn deletes_of_many_containers_share_a_long_list_and_still_see_what_is_new() {
    let (tf, bucket) = (Terraform::new(), fixtures::of("s3bucket"));
    let seed = |name: &str, account: String| {
        bucket.seed_as(
            &tf.cloud,
            name,
            json!({"bucketName": name, "s3UserUid": account}),
        )
    };
    let elsewhere = fixtures::of("s3").seed(&tf.cloud);
    (0..250).for_each(|at| drop(seed(&format!("other-{at}"), elsewhere.clone())));
    let accounts = (0..5).map(|at| {
        let name = format!("files{at}");
        let patch = json!({"display_name": name, "delete_on_destroy": true});
        let block = fixtures::of("s3").block(&tf.cloud, &name, patch);
        let next = format!("\ndepends_on = [nubes_s3.files{}]\n", at + 1);
        block.replacen('\n', if at < 4 { &next } else { "\n" }, 1)
    });
    tf.write(String::from_iter(accounts)).apply();
    tf.write("").run(&["plan", "-out=saved"]).ok();
    let slow = JobFault::slow(Duration::from_secs(2));
    tf.cloud.fail_job(slow.instance("files3"));
    tf.cloud.clear_logs();

    let apply = tf.spawn(&["apply", "saved"]);
    wait_until("the fourth delete", || tf.cloud.jobs().len() == 4);
    seed("late", tf.cloud.uid("files4"));
    apply
        .wait()
        .fails_with("would also erase s3bucket \"late\"");
    let requests = tf.cloud.requests();
    let of_buckets = |it: &&Request| it.query.get("serviceId").is_some_and(|id| id == "13");
    // A listing is three pages and the count of deleted rows. Each delete lists before its draft
    // and before its job, and the last one stops at the first.
    assert_eq!(requests.iter().filter(of_buckets).count(), 4 * (2 * 4 + 1));
    // Each bucket once, and each account for its lock, before its job and after it.
    assert_eq!(tally(&tf.cloud)["GET /instances/*"], 251 + 5 + 4 + 4);
}
