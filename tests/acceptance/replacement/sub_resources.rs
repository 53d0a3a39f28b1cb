//! Users and databases that are replaced, alone or with their server.

use nubes_tests::estate::{server, shop};
use nubes_tests::{Terraform, json, parts};

#[test]
fn a_user_is_replaced_for_a_new_role_unless_it_is_kept() {
    let tf = Terraform::new();
    let write = |patch| tf.write(parts::of("postgres_user").hcl(&tf.cloud, patch));
    write(json!({})).apply();
    tf.cloud.clear_logs();
    write(json!({"role": "app_user"})).apply();
    assert_eq!(
        tf.cloud.take_jobs(),
        ["delete_user postgres", "create_user postgres"]
    );

    write(json!({"role": "app_user", "keep_on_destroy": true})).apply();
    write(json!({"keep_on_destroy": true})).plan_fails("role is fixed at create");
    tf.cloud.assert_no_writes();
}

#[test]
fn the_owner_of_a_database_that_stays_is_not_replaced() {
    let tf = Terraform::new();
    tf.write(server(&tf, [json!({}), json!({}), json!({})]))
        .apply();
    tf.write(server(
        &tf,
        [json!({}), json!({"role": "app_user"}), json!({})],
    ));
    tf.plan_fails(
        "postgres_user \"owner\" cannot be deleted while it is used by postgres_database \"shop\"",
    );
}

#[test]
fn a_database_outlives_a_new_owner_and_a_taint_until_the_flag_is_applied() {
    let tf = Terraform::new();
    for name in ["owner", "heir"] {
        parts::of("postgres_user").seed(&tf.cloud, json!({"username": name}));
    }
    let write = |patch| tf.write(parts::of("postgres_database").block(&tf.cloud, "it", patch));
    write(json!({})).apply();
    tf.cloud.clear_logs();

    write(json!({"db_owner": "heir"})).plan_fails("db_owner is fixed at create");
    let both = json!({"db_owner": "heir", "delete_on_destroy": true});
    write(both.clone()).plan_fails("apply the flag alone first");
    write(json!({}))
        .run(&["taint", "nubes_postgres_database.it"])
        .ok();
    tf.apply_fails("holds data");
    tf.run(&["untaint", "nubes_postgres_database.it"]).ok();
    write(json!({"delete_on_destroy": true})).apply();
    tf.cloud.assert_no_writes();

    write(both).apply();
    assert_eq!(
        tf.cloud.take_jobs(),
        ["delete_database postgres", "create_database postgres"]
    );
}

#[test]
fn a_server_that_may_be_deleted_is_rebuilt_with_its_user_and_database() {
    let tf = Terraform::new();
    let delete = json!({"delete_on_destroy": true});
    let erase = json!({"delete_on_destroy": true, "delete_contents": true});
    tf.write(shop(&tf.cloud, erase.clone(), delete)).apply();
    let first = tf.cloud.uid("shop");
    tf.apply_with(&["-replace=nubes_postgres.shop"]).ok();
    let rebuilt = tf.cloud.instance("shop").unwrap();
    assert_ne!(rebuilt.uid, first);
    assert_eq!(rebuilt.sub_resources["database"].len(), 1);

    let keep = json!({"keep_on_destroy": true});
    tf.write(shop(&tf.cloud, erase, keep)).apply();
    tf.cloud.clear_logs();
    tf.apply_with(&["-replace=nubes_postgres.shop"]).ok();
    let jobs = ["delete", "create", "create_user", "create_database"];
    assert_eq!(tf.cloud.take_jobs(), jobs.map(|job| format!("{job} shop")));
    assert_eq!(
        tf.cloud.instance("shop").unwrap().sub_resources["database"].len(),
        1
    );
    tf.assert_no_changes();
}
