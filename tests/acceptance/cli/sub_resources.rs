//! `show`, `secret` and `delete` take `PARENT/NAME`, as `ls` prints it.

use nubes_tests::{Value, fixtures, json, parts};

use super::Nubes;

fn with_a_server() -> Nubes {
    let nubes = Nubes::new();
    fixtures::of("postgres").seed_as(&nubes.cloud, "db", json!({}));
    for line in [
        "postgres_user db/app role=ddl_user",
        "postgres_database db/app db_owner=app",
        "postgres_user db/owner role=ddl_user",
        "postgres_database db/shop db_owner=owner",
    ] {
        nubes.run(&format!("create {line}")).ok();
    }
    nubes.cloud.clear_logs();
    nubes
}

#[test]
fn show_and_secret_take_a_sub_resource() {
    let nubes = with_a_server();
    let users = &nubes.cloud.instance("db").unwrap().vault["users"];
    let password = users.parse::<Value>().unwrap()["app"]["password"].take();
    let password = password.as_str().unwrap();
    nubes.run("show DB/shop").ok().says("db_owner owner");
    nubes.run("show db/app").fails_with("say which with --type");
    let run = nubes.run("show db/app --type postgres_user").ok();
    run.says("password *******").omits(password);
    nubes.run("show db/nope").fails_with("holds nothing called");
    nubes
        .run("show nope/app")
        .fails_with("no instance is called");

    nubes.run("secret db/app").says("password").omits(password);
    let secret = nubes.run("secret db/app password").ok().stdout;
    assert_eq!(secret, format!("{password}\n"));
    nubes.run("secret db/shop password").fails_with("has none");

    fixtures::of("redis").seed_as(&nubes.cloud, "db/shop", json!({}));
    nubes.run("show db/shop").ok().says("redis (91)");
}

#[test]
fn delete_asks_and_takes_a_database_before_its_owner() {
    let nubes = with_a_server();
    nubes.run("delete db/shop").fails_with("add --yes");
    let plan = nubes.run("delete db/shop --dry-run").ok();
    plan.says("db/shop postgres_database delete");
    for (line, error) in [
        ("db/app", "--type"),
        ("db/shop db", "separate commands"),
        ("db/shop --exclude db/shop", "only to instances"),
        ("db --type postgres_user", "is named PARENT/NAME"),
        ("db/shop --type kafka_topic", "holds no kafka_topic"),
    ] {
        nubes.run(&format!("delete --yes {line}")).fails_with(error);
    }
    nubes.cloud.assert_no_writes();

    nubes.run("delete db/owner db/shop --yes").ok();
    let jobs = ["delete_database db", "delete_user db"];
    assert_eq!(nubes.cloud.take_jobs(), jobs);
    nubes.run("delete db/app --type postgres_database -y").ok();
    let left = nubes.run("ls db --json").json()[0]["sub_resources"].take();
    assert_eq!(left, json!([{"type": "postgres_user", "name": "app"}]));
}

#[test]
fn what_a_parent_does_not_list_needs_its_type() {
    let nubes = Nubes::new();
    parts::of("kafka_topic").seed(&nubes.cloud, json!({"nameTopic": "orders"}));
    nubes.cloud.clear_logs();
    nubes.run("delete kafka/orders -y").fails_with("--type");
    let run = nubes.run("delete kafka/orders -y --type kafka_topic").ok();
    run.says("if it exists");
    assert_eq!(nubes.cloud.take_jobs(), ["delete_topic kafka"]);
}

#[test]
fn the_plan_of_a_delete_refuses_an_owner_and_tells_of_a_waking() {
    let nubes = with_a_server();
    for flag in ["--dry-run", "--yes"] {
        let run = nubes.run(&format!("delete db/owner {flag}"));
        run.fails_with("still needed by postgres_database \"shop\"")
            .says("db/owner postgres_user refused");
    }
    nubes.cloud.assert_no_writes();

    nubes.cloud.set_status("db", "suspended").unwrap();
    let plan = nubes.run("delete db/owner db/shop --dry-run").ok();
    plan.says("db/owner postgres_user delete: db is resumed for that, and suspended again");
    nubes.run("delete db/owner db/shop --yes").ok();
    assert_eq!(nubes.cloud.status("db"), "suspended");
}
