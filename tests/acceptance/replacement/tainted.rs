//! A tainted resource is not replaced around what lies in it, and an unfinished one is not lost.

use nubes_sandbox::JobFault;
use nubes_tests::{Terraform, fixtures, hcl, json, parts};

#[test]
fn a_tainted_server_is_not_replaced_around_an_unlisted_database() {
    let tf = Terraform::new();
    let flags = json!({"delete_on_destroy": true, "delete_contents": true});
    let server = fixtures::of("mariadb").block(&tf.cloud, "db", flags);
    let database =
        json!({"mariadb_id": "${nubes_mariadb.db.id}", "db_name": "shop", "keep_on_destroy": true});
    tf.write(&server).apply();
    tf.run(&["taint", "nubes_mariadb.db"]).ok();
    tf.apply()
        .says("destroy_action = \"erase\" -> (known after apply)");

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

/// `cache`, whose create works and reports failure, after `terraform_data.first` with these lines.
fn unfinished_after(tf: &Terraform, name: &str, lines: &str) -> String {
    let block = fixtures::of("redis").block(&tf.cloud, "it", json!({"resource_name": name}));
    let block = block.replacen("{\n", "{\ndepends_on = [terraform_data.first]\n", 1);
    let first = "resource \"terraform_data\" \"first\"";
    tf.cloud
        .fail_job(JobFault::fail_after_effect("Report", "no answer"));
    tf.write(format!("{first} {{ input = \"cache\" }}\n{block}"))
        .apply_fails("no answer");
    format!("{first} {{\n{lines}\n}}\n{block}")
}

#[test]
fn an_instance_that_is_dropped_between_the_halves_of_its_replacement_can_be_got_back() {
    let tf = Terraform::new();
    let failing = "triggers_replace = 1\nprovisioner \"local-exec\" { command = \"false\" }";
    tf.write(unfinished_after(&tf, "cache", failing))
        .apply_fails("local-exec");

    let id = tf.cloud.uid("cache");
    tf.edit("\"false\"", "\"true\"")
        .apply_fails(&format!("import it as {id}"));
    tf.import("nubes_redis.it", &id);
    tf.assert_no_changes();
    assert_eq!(tf.cloud.take_jobs(), ["create cache"]);
}

#[test]
fn an_unfinished_create_whose_successors_name_is_unknown_is_continued_or_named() {
    for (name, jobs) in [("cache", &[][..]), ("other", &["create other"])] {
        let tf = Terraform::new();
        let lines = format!("input = {name:?}\ntriggers_replace = 1");
        tf.write(unfinished_after(
            &tf,
            "${terraform_data.first.output}",
            &lines,
        ));
        tf.cloud.clear_logs();

        let id = tf.cloud.uid("cache");
        tf.apply().says(&format!(
            "redis \"cache\" ({id}) is left to the resource that replaces it"
        ));
        assert_eq!(tf.cloud.take_jobs(), jobs);
    }
}
