//! New credentials for a user: by `rotation_trigger`, and by the library's verb.

use nubes_sandbox::JobFault;
use nubes_sdk::{ErrorKind, Spec};
use nubes_tests::parts::Part;
use nubes_tests::{Cloud, Pulumi, Terraform, Value, fixtures, hcl, json, parts, python};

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
    tf.write(configuration(&tf, None)).apply();
    tf.write(configuration(&tf, Some("2")))
        .apply()
        .says("The credentials stay the same");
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

/// Every type that has the trigger. Administrators sign in elsewhere, and MariaDB takes a password.
fn rotating(cloud: &Cloud) -> Vec<&'static Part> {
    let client = cloud.client();
    let engine = client.engine().unwrap();
    let has_trigger = |part: &&Part| {
        let schema = engine.get(&part.kind()).unwrap().schema();
        schema.attribute("rotation_trigger").is_some()
    };
    let all = Vec::from_iter(parts::all().iter().filter(has_trigger));
    let expected = [
        "postgres_user",
        "clickhouse_user",
        "mongodb_user",
        "kafka_user",
        "s3_sub_user",
        "llm_ai_secrets",
    ];
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.kind())), expected);
    all
}

/// Seeds the parent of each of `all`, and what must be in that first.
fn seed_around(cloud: &Cloud, all: &[&Part]) {
    for part in all {
        part.seed_parent(cloud);
        for noun in &part.after {
            parts::of(&format!("{}_{noun}", part.service)).seed(cloud, json!({}));
        }
    }
}

/// The values of each of `all` on the platform, and its credentials.
fn live(cloud: &Cloud, all: &[&Part]) -> Vec<(Vec<Value>, Value)> {
    let of = |it: &&Part| {
        (
            it.live(cloud),
            cloud.credentials(&it.parent().name(), &it.name),
        )
    };
    all.iter().map(of).collect()
}

/// Suspends each parent that can be, runs `rotate`, and checks what that has done to each of `all`.
fn assert_each_is_rotated(cloud: &Cloud, all: &[&Part], rotate: impl FnOnce()) {
    let can_sleep = |part: &Part| part.parent().spec().operation("suspend").is_some();
    for part in all.iter().filter(|it| can_sleep(it)) {
        cloud
            .set_status(&part.parent().name(), "suspended")
            .unwrap();
    }
    let before = live(cloud, all);
    cloud.clear_logs();
    rotate();

    let jobs = cloud.jobs();
    for ((part, was), is) in all.iter().zip(before).zip(live(cloud, all)) {
        let mut expected = vec![
            format!("delete_{}", part.noun),
            format!("create_{}", part.noun),
        ];
        if can_sleep(part) {
            expected.insert(0, "resume".to_owned());
            expected.push("suspend".to_owned());
        }
        let own = jobs.iter().filter(|it| it.instance == part.parent().name());
        assert_eq!(Vec::from_iter(own.map(|it| it.operation.clone())), expected);
        assert_eq!(is.0, was.0, "the values of {}", part.kind());
        // Nobody knows where the platform puts an LLM key, so the sandbox makes none.
        assert!(is.1 != was.1 || part.service == "llm_ai", "{}", part.kind());
    }
}

#[test]
fn every_type_with_a_trigger_keeps_its_values_and_lets_its_parent_sleep_on() {
    let tf = Terraform::new();
    let all = rotating(&tf.cloud);
    seed_around(&tf.cloud, &all);
    let write = |trigger: &str| {
        let block = |it: &&Part| it.block(&tf.cloud, "it", json!({"rotation_trigger": trigger}));
        tf.write(String::from_iter(all.iter().map(block)))
    };
    write("1").apply();
    assert_each_is_rotated(&tf.cloud, &all, || drop(write("2").apply()));
    for (part, (_, credentials)) in all.iter().zip(live(&tf.cloud, &all)) {
        assert_eq!(tf.resource(&part.address())["credentials"], credentials);
    }
    tf.assert_no_changes();
}

#[test]
fn pulumi_rotates_every_type_updates_what_uses_it_and_finishes_after_a_kill() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let all = rotating(cloud);
    seed_around(cloud, &all);
    let write = |trigger: &str| {
        let line = |part: &&Part| {
            let mut attributes = part.attributes(cloud);
            attributes["rotation_trigger"] = trigger.into();
            python::resource(&part.kind(), &part.kind(), &attributes)
        };
        let app = json!({"json_env": {"PASSWORD": "${postgres_user.password}"}});
        stack.write(String::from_iter(all.iter().map(line)) + &stack.instance("flask", "app", app))
    };
    let assert_wired = || {
        let password = &cloud.credentials("postgres", "owner")["password"];
        assert!(password.is_string());
        assert_eq!(cloud.params("app")["jsonEnv"]["PASSWORD"], *password);
    };
    let up = ["up", "--yes", "--skip-preview"];
    write("1").ok(&up);
    assert_each_is_rotated(cloud, &all, || {
        drop(write("2").up().says("New credentials"))
    });
    assert_wired();

    let before = live(cloud, &all);
    write("3");
    cloud.kill_before("create_user", || stack.spawn(&up));
    stack.ok(&["cancel", "--yes"]);
    stack.ok(&up);
    for ((part, was), is) in all.iter().zip(before).zip(live(cloud, &all)) {
        assert_eq!(is.0, was.0, "the values of {}", part.kind());
        assert!(is.1 != was.1 || part.service == "llm_ai", "{}", part.kind());
    }
    assert_wired();
    stack.assert_no_changes();
}

/// The way of the guide "Connect an application", for a user that is listed and one that is not.
#[test]
fn a_write_only_attribute_gets_the_new_password_also_after_a_kill_or_a_failure() {
    let kinds = ["postgres_user", "mongodb_user"].into_iter().cycle();
    for (tf, kind) in Terraform::each_cli().into_iter().zip(kinds) {
        let part = parts::of(kind);
        let address = part.address();
        let write = |trigger: u32| {
            let user = json!({"rotation_trigger": trigger, "skip_missing_on_delete": false});
            let app = json!({
                "json_env_wo": {"PASSWORD": "${ephemeral.nubes_vault_secrets.own.password}"},
                "json_env_wo_version": format!("${{{address}.rotation_trigger}}"),
            });
            tf.write(format!(
                r#"provider "nubes" {{ store_vault_secrets = false }}
                ephemeral "nubes_vault_secrets" "own" {{ user_id = {address}.id }}
                {}{}"#,
                part.block(&tf.cloud, "it", user),
                fixtures::of("flask").block(&tf.cloud, "app", app),
            ));
        };
        let mut last = Value::Null;
        let mut apply = || {
            tf.apply();
            let password =
                tf.cloud.credentials(&part.parent().name(), &part.name)["password"].take();
            assert_ne!(password, last);
            assert_eq!(tf.cloud.params("app")["jsonEnv"]["PASSWORD"], password);
            assert!(!tf.state().to_string().contains(password.as_str().unwrap()));
            last = password;
        };
        write(1);
        apply();

        write(2);
        let start = || tf.spawn(&["apply", "-auto-approve"]);
        tf.cloud.kill_before("create_user", start);
        assert!(part.live(&tf.cloud).is_empty());
        apply();

        write(3);
        let failure = JobFault::fail("Deploy", "no capacity").instance("app");
        tf.cloud.fail_job(failure);
        tf.apply_fails("no capacity");
        apply();
    }
}

#[test]
fn a_user_that_has_left_the_vault_gets_a_warning_and_a_rotation_brings_it_back() {
    let tf = Terraform::new();
    let all = ["s3_sub_user", "kafka_user"].map(parts::of);
    seed_around(&tf.cloud, &all);
    let write = |trigger: &str| {
        let block = |it: &&Part| it.block(&tf.cloud, "it", json!({"rotation_trigger": trigger}));
        tf.write(String::from_iter(all.iter().map(block)))
    };
    write("1").apply().omits("left the vault");

    let key = json!({"subUserName": "uploader"});
    tf.cloud.run("s3", "delete_sub_user", key).unwrap();
    let user = json!({"username": "packer"});
    tf.cloud.run("kafka", "delete_user", user).unwrap();
    // The stored credentials are kept, so the warning outlives an apply.
    tf.apply();
    let plan = tf.run(&["plan", "-json", "-detailed-exitcode"]).ok();
    plan.says("The vault of s3 held the credentials of uploader")
        .says("The vault of kafka held the credentials of packer")
        .says("rotation_trigger");

    write("2").apply();
    assert!(all.iter().all(|it| it.live(&tf.cloud).len() == 1));
    tf.assert_no_changes().omits("left the vault");
}
