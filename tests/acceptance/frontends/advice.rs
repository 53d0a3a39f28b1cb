//! An error's advice, followed to the letter, leads to an empty plan.

use nubes_sandbox::JobFault;
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Pulumi, Run, Terraform, binaries, estate, fixtures, json, parts, python};

const UNTAINT: &str =
    "If create_before_destroy or prevent_destroy applies to the resource, run `terraform untaint`";
const UP: [&str; 3] = ["up", "--yes", "--skip-preview"];

fn nubes(tf: &Terraform, line: &str) -> Run {
    let mut command = tf.command_for(&binaries().join("nubes"));
    Run::of(command.args(line.split(' ')))
}

#[test]
fn a_create_that_stopped_under_a_lifecycle_rule_goes_on_after_an_untaint() {
    for (rule, fault) in [
        ("create_before_destroy", JobFault::hang()),
        ("prevent_destroy", JobFault::fail("Deploy", "no capacity")),
    ] {
        let tf = Terraform::new();
        let block =
            fixtures::of("redis").block(&tf.cloud, "cache", json!({"operation_timeout": "1s"}));
        tf.write(with_lifecycle(&block, &format!("{rule} = true")));
        tf.cloud.fail_job(fault);
        tf.apply_fails(UNTAINT);
        let uid = tf.cloud.uid("cache");
        tf.cloud.release("cache").ok();

        tf.run(&["untaint", "nubes_redis.cache"]).ok();
        tf.edit("\"1s\"", "\"1m\"").apply();
        tf.assert_no_changes();
        assert_eq!(tf.resource("nubes_redis.cache")["id"], uid);
        assert_eq!(tf.cloud.instances().len(), 1);
    }
}

#[test]
fn a_databases_owner_is_not_replaced_and_a_second_user_is() {
    let tf = Terraform::new();
    let with_role = |role: &str| estate::server(&tf, [json!({}), json!({"role": role}), json!({})]);
    let advice = "Give applications a second user that owns nothing";
    tf.write(with_role("ddl_user")).apply();
    tf.write(with_role("app_user"));
    tf.plan_fails(advice).omits("freeze");

    // Only the apply can refuse it for a database that is not in the state.
    tf.run(&["state", "rm", "nubes_postgres_database.it"]).ok();
    let all = with_role("app_user");
    let without = all
        .split("resource \"nubes_postgres_database\"")
        .next()
        .unwrap();
    tf.write(without).apply_fails(advice).omits("freeze");

    let second =
        json!({"postgres_id": "${nubes_postgres.db.id}", "username": "app", "role": "ddl_user"});
    let second = nubes_tests::hcl::resource("nubes_postgres_user.app", &second);
    tf.write(without.replace("app_user", "ddl_user") + &second)
        .apply();
    let password = tf.resource("nubes_postgres_user.app")["password"].clone();
    tf.apply_with(&["-replace=nubes_postgres_user.app"]).ok();
    assert_ne!(tf.resource("nubes_postgres_user.app")["password"], password);
    tf.assert_no_changes();
}

#[test]
fn pulumi_gives_the_same_advice_on_a_databases_owner() {
    let Some(stack) = Pulumi::new() else { return };
    let program = |role: &str| {
        let mut user = parts::of("postgres_user").attributes(&stack.cloud);
        user["role"] = role.into();
        let mut database = parts::of("postgres_database").attributes(&stack.cloud);
        database["opts"] = python::options("depends_on=[owner]");
        python::resource("postgres_user", "owner", &user)
            + &python::resource("postgres_database", "shop", &database)
    };
    stack.write(program("ddl_user")).ok(&UP);
    stack
        .write(program("app_user"))
        .fails(&["up", "--yes"], "a second user that owns nothing")
        .omits("freeze");
    stack.write(program("ddl_user")).assert_no_changes();
}

#[test]
fn two_users_of_one_name_are_not_sent_to_a_list_that_their_parent_lacks() {
    let tf = Terraform::new();
    parts::of("mariadb_database").seed(&tf.cloud, json!({}));
    let user =
        |label, name| parts::of("mariadb_user").block(&tf.cloud, label, json!({"username": name}));
    tf.write(user("one", "clerk") + &user("two", "clerk"))
        .plan_fails("give it another name")
        .omits("parent's list");
    tf.write(user("one", "clerk") + &user("two", "clerk2"))
        .apply();

    let line =
        r#"create mariadb_user mariadb/clerk password=sample-pass-2 db_name=[{"dbname":"shop"}]"#;
    nubes(&tf, line)
        .fails_with("add adopt_existing_on_create=true")
        .omits("nubes run");
    nubes(&tf, &format!("{line} adopt_existing_on_create=true")).ok();
}

#[test]
fn a_name_that_is_unknown_at_plan_is_replaced_in_one_apply_once_its_source_triggers_that() {
    let tf = Terraform::new();
    let mut patch = json!({"delete_on_destroy": true});
    patch["resource_name"] = "data-${terraform_data.suffix.output}".into();
    let bucket = fixtures::of("s3bucket").block(&tf.cloud, "data", patch);
    let suffix = |text| format!("resource \"terraform_data\" \"suffix\" {{ input = {text:?} }}\n");
    tf.write(suffix("one") + &bucket).apply();
    tf.cloud.clear_logs();

    tf.write(suffix("two") + &bucket);
    let plan = tf.plan().run;
    plan.says("lifecycle.replace_triggered_by")
        .omits("Deleted for good");
    let triggered = with_lifecycle(&bucket, "replace_triggered_by = [terraform_data.suffix]");
    tf.write(suffix("two") + &triggered).apply();
    assert_eq!(tf.cloud.take_jobs(), ["delete data-one", "create data-two"]);
    tf.assert_no_changes();
}

#[test]
fn a_login_beside_an_endpoint_variable_says_how_to_use_it() {
    let tf = Terraform::new();
    let nubes = |line: &str, variables: &[(&str, &str)]| {
        let mut command = tf.command_for(&binaries().join("nubes"));
        command.env_remove("NUBES_API_TOKEN");
        command.env("NUBES_CONFIG", tf.path().join("config.toml"));
        Run::of(
            command
                .args(line.split(' '))
                .envs(variables.iter().copied()),
        )
    };
    tf.write_file("token", tf.cloud.token());
    let login = format!(
        "login --token-file token --endpoint {}",
        tf.cloud.endpoint()
    );
    nubes(&login, &[]).ok().says("set NUBES_PROFILE=default");
    nubes("ls", &[]).fails_with("NUBES_PROFILE=default");
    nubes("ls", &[("NUBES_PROFILE", "default")]).ok();
}
