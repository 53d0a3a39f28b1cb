//! A tainted resource is not replaced around what lies in it.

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
