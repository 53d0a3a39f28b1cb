//! A replacement takes nothing over, and deletes nothing that another entry holds.

use nubes_sandbox::JobFault;
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Terraform, Value, fixtures, hcl, json, parts};

#[test]
fn an_entry_that_a_failed_replacement_left_does_not_delete_what_its_successor_adopted() {
    // With a slow dependency the old entry is planned first. With none, either may be.
    for dependency in ["", "depends_on = [nubes_s3.files]"] {
        let tf = Terraform::new();
        let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
        let server = fixtures::of("postgres").block(&tf.cloud, "db", flags);
        let server = with_lifecycle(&server, "create_before_destroy = true").replacen(
            "{\n",
            &format!("{{\n{dependency}\n"),
            1,
        );
        let base = server + &fixtures::of("s3").block(&tf.cloud, "files", json!({}));
        tf.write(&base).apply();
        let user = json!({"postgres_id": "${nubes_postgres.db.id}", "username": "alice", "role": "app_user"});
        tf.cloud.fail_job(JobFault::fail("Grant", "no such role"));
        tf.write(base + &hcl::resource("nubes_postgres_user.it", &user));
        tf.apply_with(&["-replace=nubes_postgres.db"])
            .fails_with("no such role");
        assert_eq!(
            tf.addresses()
                .iter()
                .filter(|it| *it == "nubes_postgres.db")
                .count(),
            2
        );

        tf.cloud.clear_logs();
        tf.run(&["plan", "-out=saved"]).ok();
        tf.run(&["apply", "saved"]).ok();
        assert_eq!(tf.cloud.take_jobs(), ["create_user db"]);
        tf.assert_no_changes();
    }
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
fn the_providers_adoption_yields_to_a_resources_own_and_is_not_for_a_replacement() {
    let tf = Terraform::new();
    let provider = "provider \"nubes\" { adopt_existing_on_create = true }\n".to_owned();
    let cache = |name: &str, own: Value| {
        let patch = json!({"resource_name": name, "adopt_existing_on_create": own, "delete_on_destroy": true});
        provider.clone() + &fixtures::of("redis").block(&tf.cloud, "cache", patch)
    };
    for name in ["one", "other"] {
        fixtures::of("redis").seed_as(&tf.cloud, name, json!({}));
    }
    tf.write(cache("one", false.into()))
        .apply_fails("The name is taken")
        .says("The name is in use");
    tf.write(cache("one", Value::Null))
        .apply()
        .says("will be adopted");
    tf.write(cache("other", Value::Null))
        .plan_fails("The name is taken");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_user_that_is_replaced_successor_first_keeps_its_password_and_so_fails() {
    let tf = Terraform::new();
    let write = |adopts: bool| {
        let flag = json!({"adopt_existing_on_create": adopts});
        let application = "resource \"terraform_data\" \"app\" {
            input = nubes_postgres_user.it.password
            lifecycle { create_before_destroy = true }
        }\n";
        tf.write(parts::of("postgres_user").block(&tf.cloud, "it", flag) + application)
    };
    let replace = ["-replace=nubes_postgres_user.it"];
    write(false).apply();
    tf.cloud.clear_logs();

    tf.apply_with(&replace).fails_with("exists already");
    write(true)
        .apply_with(&replace)
        .fails_with("was not replaced")
        .says("create_before_destroy")
        .says("rotation_trigger");
    tf.apply();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}

#[test]
fn a_replacement_on_one_server_does_not_stop_an_adoption_of_that_name_on_another() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let user = |server: &str, role: &str| {
        let user = json!({"postgres_id": server, "username": "app", "role": role});
        hcl::resource(&format!("nubes_postgres_user.{server}"), &user)
    };
    for server in ["one", "other"] {
        fixtures::of("postgres").seed_as(cloud, server, json!({}));
    }
    let theirs = json!({"username": "app", "role": "app_user"});
    cloud.run("other", "create_user", theirs).unwrap();
    tf.write(user("one", "ddl_user")).apply();
    cloud.clear_logs();

    let after = "{\ndepends_on = [nubes_postgres_user.one]\n";
    let adopter = user("other", "app_user").replacen("{\n", after, 1);
    let provider = "provider \"nubes\" { adopt_existing_on_create = true }\n";
    tf.write(user("one", "app_user") + &adopter + provider)
        .apply()
        .says("will be adopted");
    assert_eq!(cloud.take_jobs(), ["delete_user one", "create_user one"]);
}
