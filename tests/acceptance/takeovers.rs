//! What a plan sees badly is still neither taken nor erased: unlisted, unknown and tainted things.

use std::time::Duration;

use nubes_sandbox::{JobFault, Outcome};
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Terraform, fixtures, hcl, json, parts, wait_until};

#[test]
fn a_rename_points_to_moved_where_nothing_is_listed_or_the_parameters_are_unknown() {
    let tf = Terraform::new();
    let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
    let configuration = |label: &str| {
        let params = r#"${jsonencode({resourceRealm = "s3.msk-1.ngcloud.ru", displayName = terraform_data.it.output})}"#;
        let mut generic = json!({"service_id": 12, "resource_name": "files", "params": params});
        fixtures::merge(&mut generic, &flags);
        hcl::resource(
            "terraform_data.it",
            &json!({"input": "files", "triggers_replace": label}),
        ) + &hcl::resource(&format!("nubes_instance.{label}"), &generic).replace("\\\"", "\"")
            + &parts::of("mariadb_database").block(&tf.cloud, label, flags.clone())
    };
    tf.write(configuration("old")).apply();
    tf.cloud.clear_logs();
    let errors = tf.write(configuration("new")).errors(&["plan"]);
    let to_moved = errors.iter().filter(|it| it.text.contains("`moved` block"));
    assert_eq!(to_moved.count(), 2, "{errors:#?}");
}

#[test]
fn a_create_that_timed_out_and_then_found_the_name_taken_adopts_nothing() {
    let (tf, part) = (Terraform::new(), parts::of("mariadb_database"));
    part.seed(&tf.cloud, json!({}));
    tf.cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
    let patch = json!({"operation_timeout": "2s", "delete_on_destroy": true});
    tf.write(part.block(&tf.cloud, "it", patch))
        .apply_fails("timed out");
    let has_ended = || {
        tf.cloud
            .jobs()
            .iter()
            .all(|it| it.outcome != Outcome::Running)
    };
    wait_until("the job ends", has_ended);

    tf.apply_fails("The name is taken");
    tf.destroy();
    assert_eq!(part.live(&tf.cloud).len(), 1);
}

#[test]
fn two_new_resources_cannot_both_get_one_name() {
    let tf = Terraform::new();
    let patch = json!({"resource_name": "cache", "adopt_existing_on_create": true});
    let block = |label| fixtures::of("redis").block(&tf.cloud, label, patch.clone());
    tf.write(block("one") + &block("two"));
    tf.apply_fails("another resource here manages it");
    assert_eq!(tf.addresses().len(), 1);
}

#[test]
fn what_is_imported_twice_is_not_replaced_by_either_entry() {
    let tf = Terraform::new();
    fixtures::of("redis").seed_as(&tf.cloud, "cache", json!({}));
    let patch = json!({"resource_name": "cache", "delete_on_destroy": true});
    let block = |label: &str| {
        fixtures::of("redis").block(&tf.cloud, label, patch.clone())
            + &hcl::import(&format!("nubes_redis.{label}"), "cache")
    };
    // Whichever is planned first, the other is the one that leaves.
    let second = block("two").replacen("{\n", "{\ndepends_on = [nubes_redis.one]\n", 1);
    tf.write(block("one") + &second).apply();
    for replace in ["-replace=nubes_redis.one", "-replace=nubes_redis.two"] {
        assert!(!tf.apply_with(&[replace]).status.success());
    }
    tf.cloud.assert_no_writes();
}

#[test]
fn the_providers_adoption_takes_nothing_for_a_replacement() {
    let tf = Terraform::new();
    let database = parts::of("mariadb_database");
    database.seed(&tf.cloud, json!({"dbName": "theirs"}));
    fixtures::of("redis").seed_as(&tf.cloud, "theirs", json!({}));
    let configuration = |cache: &str, name: &str| {
        let patch = json!({"resource_name": cache, "delete_on_destroy": true});
        let cache = fixtures::of("redis").block(&tf.cloud, "it", patch);
        "provider \"nubes\" { adopt_existing_on_create = true }\n".to_owned()
            + &with_lifecycle(&cache, "create_before_destroy = true")
            + &database.block(
                &tf.cloud,
                "it",
                json!({"db_name": name, "delete_on_destroy": true}),
            )
    };
    tf.write(configuration("ours", "ours")).apply();
    tf.write(configuration("theirs", "ours"))
        .plan_fails("The name is taken");
    tf.write(configuration("ours", "theirs"))
        .apply_fails("The name is taken");
}

#[test]
fn a_tainted_server_is_not_replaced_around_an_unlisted_database() {
    let tf = Terraform::new();
    let server = fixtures::of("mariadb").block(&tf.cloud, "db", json!({"delete_on_destroy": true}));
    let database =
        json!({"mariadb_id": "${nubes_mariadb.db.id}", "db_name": "shop", "keep_on_destroy": true});
    tf.write(&server).apply();
    tf.run(&["taint", "nubes_mariadb.db"]).ok();
    tf.apply().says("is deleted for good");

    tf.write(server + &hcl::resource("nubes_mariadb_database.it", &database))
        .apply();
    tf.run(&["taint", "nubes_mariadb.db"]).ok();
    tf.plan_fails("would also erase mariadb_database \"shop\"");
}

#[test]
fn a_tainted_store_is_not_replaced_around_the_secrets_in_it() {
    let tf = Terraform::new();
    let store = parts::of("k8s_openbao_kv").hcl(&tf.cloud, json!({"delete_on_destroy": true}));
    tf.write(store + &parts::of("k8s_openbao_secrets").hcl(&tf.cloud, json!({})))
        .apply();
    tf.run(&["taint", "nubes_k8s_openbao_kv.it"]).ok();
    tf.plan_fails("would also erase k8s_openbao_secrets")
        .omits("delete_contents");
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
