//! New credentials for a user: by `rotation_trigger`, and by the library's verb.

use nubes_sandbox::JobFault;
use nubes_sdk::{ErrorKind, Spec};
use nubes_tests::{Cloud, Terraform, fixtures, hcl, json, parts};

const USER: &str = "nubes_postgres_user.app";

/// A user, and something with `create_before_destroy` that uses its password.
fn configuration(tf: &Terraform, trigger: Option<&str>) -> String {
    let user = json!({
        "postgres_id": "${nubes_postgres.db.id}", "username": "app", "role": "ddl_user",
        "rotation_trigger": trigger,
    });
    let consumer = "resource \"terraform_data\" \"app\" {
        input = nubes_postgres_user.app.password
        lifecycle { create_before_destroy = true }
    }\n";
    fixtures::of("postgres").block(&tf.cloud, "db", json!({}))
        + &hcl::resource(USER, &user)
        + consumer
}

fn built() -> Terraform {
    let tf = Terraform::new();
    tf.write(configuration(&tf, Some("1"))).apply();
    tf.cloud.clear_logs();
    tf
}

#[test]
fn only_a_change_of_the_trigger_gives_a_new_password_which_reaches_its_user_in_the_same_apply() {
    let tf = built();
    let old = tf.resource(USER)["password"].clone();
    for trigger in [None, Some("2")] {
        tf.write(configuration(&tf, trigger)).apply();
    }
    tf.cloud.assert_no_writes();

    tf.write(configuration(&tf, Some("3")))
        .apply()
        .says("New credentials");
    assert_eq!(tf.cloud.take_jobs(), ["delete_user db", "create_user db"]);
    let new = tf.resource(USER)["password"].clone();
    assert!(new.is_string() && new != old);
    assert_eq!(tf.resource("terraform_data.app")["input"]["value"], new);
    tf.assert_no_changes();
}

#[test]
fn a_rotation_that_fails_at_either_job_is_finished_by_a_rerun() {
    for (operation, left_to_do) in [
        ("delete_user", &["delete_user db", "create_user db"][..]),
        ("create_user", &["create_user db"]),
    ] {
        let tf = built();
        let old = tf.resource(USER)["password"].clone();
        tf.cloud
            .fail_job(JobFault::fail("Deploy", "no capacity").operation(operation));
        tf.write(configuration(&tf, Some("2")))
            .apply_fails("no capacity");
        tf.cloud.clear_logs();

        tf.apply();
        assert_eq!(tf.cloud.take_jobs(), left_to_do);
        let new = tf.resource(USER)["password"].clone();
        assert!(new.is_string() && new != old);
        tf.assert_no_changes();
    }
}

#[test]
fn a_rotation_is_refused_at_plan_for_an_owner_and_under_a_freeze() {
    let tf = built();
    let freeze = "provider \"nubes\" { on_destroy = \"freeze\" }\n";
    tf.write(configuration(&tf, Some("2")) + freeze)
        .plan_fails("destroy mode");

    let database = json!({
        "postgres_id": "${nubes_postgres.db.id}", "db_name": "shop",
        "db_owner": "${nubes_postgres_user.app.username}",
    });
    let database = hcl::resource("nubes_postgres_database.shop", &database);
    tf.write(configuration(&tf, Some("1")) + &database).apply();
    tf.write(configuration(&tf, Some("2")) + &database)
        .plan_fails("it owns postgres_database \"shop\"")
        .says("a second user that owns nothing");
}

#[tokio::test]
async fn the_library_keeps_the_values_and_makes_nothing_of_a_mistyped_id() {
    let cloud = Cloud::default();
    let part = parts::of("postgres_user");
    part.seed(&cloud, json!({"username": "app", "role": "ddl_user"}));
    cloud.clear_logs();
    let client = cloud.client();
    let user = |name| Spec::existing("postgres_user", format!("postgres/{name}"));
    let before = part.live(&cloud);

    let error = client.rotate(user("apq")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    let whole = client.plan_rotate(user("app")).await.unwrap();
    cloud.assert_no_writes();

    cloud.fail_job(JobFault::fail("Deploy", "no capacity").operation("create_user"));
    client.rotate(&whole).await.unwrap_err();
    client.rotate(&whole).await.unwrap();
    let jobs = [
        "delete_user postgres",
        "create_user postgres",
        "create_user postgres",
    ];
    assert_eq!(cloud.take_jobs(), jobs);
    let roles =
        |users: &[serde_json::Value]| Vec::from_iter(users.iter().map(|it| it["role"].clone()));
    assert_eq!(roles(&part.live(&cloud)), roles(&before));
}
