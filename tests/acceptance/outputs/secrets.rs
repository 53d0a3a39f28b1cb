//! Secrets stay where they were promised to.

use nubes_sandbox::Quirk;
use nubes_tests::{Pulumi, Terraform, Value, fixtures, hcl, json, parts};

use super::shapes::cloud_with;

const NO_STORE: &str = "provider \"nubes\" { store_vault_secrets = false }\n";
const TOKEN_URL: &str = "https://deploy:t0ken-9f3@git.example.com/app.git";

/// The entries of the secret `users`.
fn users(tf: &Terraform, parent: &str) -> Value {
    tf.cloud.instance(parent).unwrap().vault["users"]
        .parse()
        .unwrap()
}

#[test]
fn each_kind_of_user_has_its_own_credentials_after_the_first_apply() {
    let tf = Terraform::new();
    let mut all = Vec::from_iter(parts::all());
    all.retain(|it| ["user", "sub_user", "database", "topic"].contains(&it.noun.as_str()));
    tf.write(String::from_iter(
        all.iter().map(|it| it.hcl(&tf.cloud, json!({}))),
    ))
    .apply();
    all.retain(|it| it.noun.ends_with("user"));
    assert_eq!(all.len(), 8);
    for part in all {
        let state = tf.resource(&part.address());
        // An administrator signs in elsewhere, and has no entry.
        let entry = match state["username"]
            .as_str()
            .or(state["sub_user_name"].as_str())
        {
            Some(name) => Some(users(&tf, &part.parent().name())[name].clone())
                .filter(Value::is_object)
                .unwrap(),
            None => Value::Null,
        };
        assert_eq!(state.get("credentials"), Some(&entry), "{}", part.kind());
    }
    tf.assert_no_changes();
}

#[test]
fn an_application_gets_the_new_key_in_the_apply_that_rotates_it() {
    let tf = Terraform::new();
    let key = parts::of("s3_sub_user");
    let app = json!({"json_env": format!("${{{}.credentials}}", key.address())});
    tf.write(key.hcl(&tf.cloud, json!({})) + &fixtures::of("flask").block(&tf.cloud, "app", app));
    tf.apply();
    let first = tf.cloud.params("app")["jsonEnv"].clone();
    tf.apply_with(&["-replace", &key.address()]).ok();
    let name = tf.resource(&key.address())["sub_user_name"].clone();
    let second = &users(&tf, "s3")[name.as_str().unwrap()];
    assert!(first.is_object() && first != *second);
    assert_eq!(tf.cloud.params("app")["jsonEnv"], *second);
}

#[test]
fn a_secret_in_state_out_is_masked_and_only_its_sensitive_output_has_it() {
    let tf = Terraform::on(&cloud_with(Some(Quirk::OtherOutputs)));
    let server = fixtures::of("postgres").block(&tf.cloud, "db", json!({}))
        + "output \"all\" { value = [nubes_postgres.db.state_out, nubes_postgres.db.state_out_flat] }\n";
    let run = tf.write(&server).apply();
    let out = tf.cloud.instance("db").unwrap().out;
    let [admin, standby] = ["adminPass", "standbyPass"].map(|it| out[it].as_str().unwrap());
    run.omits(admin).omits(standby);
    tf.run(&["show"]).ok().omits(admin);
    assert_eq!(tf.output("all")[0]["adminPass"], "*******");
    assert_eq!(tf.resource("nubes_postgres.db")["admin_password"], admin);

    tf.write(server + NO_STORE).apply();
    assert!(!tf.state().to_string().contains(admin));
}

#[test]
fn with_no_stored_secrets_an_application_still_gets_a_new_users_password() {
    for tf in Terraform::each_cli() {
        let app = json!({"json_env_wo_version": 1,
            "json_env_wo": {"PASSWORD": "${ephemeral.nubes_vault_secrets.own.password}"}});
        let user =
            |name| parts::of("postgres_user").block(&tf.cloud, name, json!({"username": name}));
        tf.write(format!(
            r#"{NO_STORE}{}{}{}{}
            ephemeral "nubes_vault_secrets" "own" {{ user_id = nubes_postgres_user.shop.id }}
            data "nubes_flask" "app" {{ id = nubes_flask.app.id }}"#,
            user("shop"),
            user("other"),
            fixtures::of("redis").block(&tf.cloud, "cache", json!({})),
            fixtures::of("flask").block(&tf.cloud, "app", app),
        ));
        let run = tf.apply();
        let password = users(&tf, "postgres")["shop"]["password"].clone();
        assert_eq!(
            tf.cloud.params("app")["jsonEnv"],
            json!({"PASSWORD": password})
        );
        run.omits(password.as_str().unwrap());
        tf.assert_no_changes();

        tf.run(&["state", "rm", "nubes_flask.app"]).ok();
        tf.import("nubes_flask.app", "app");
        let admin = &tf.cloud.instance("cache").unwrap().vault["adminPass"];
        for secret in [password.as_str().unwrap(), admin] {
            assert!(!tf.state().to_string().contains(secret));
        }
        assert!(tf.resource("nubes_redis.cache")["host"].is_string());
    }
}

#[test]
fn with_no_stored_secrets_a_drifted_one_is_put_back_and_never_stored() {
    let tf = Terraform::new();
    let app = fixtures::of("flask").block(&tf.cloud, "app", json!({"json_env": {"KEY": "ours"}}));
    tf.write(app + NO_STORE).apply();
    tf.cloud
        .drift("app", json!({"jsonEnv": {"KEY": "from-the-portal"}}))
        .unwrap();
    tf.apply_with(&["-refresh-only"]).ok();
    assert!(!tf.state().to_string().contains("from-the-portal"));
    tf.apply();
    assert_eq!(tf.cloud.params("app")["jsonEnv"], json!({"KEY": "ours"}));
    tf.assert_no_changes();
}

#[test]
fn a_write_only_password_does_not_come_back_as_credentials() {
    let tf = Terraform::new();
    let patch =
        json!({"password": null, "password_wo": "never-Stored-1", "password_wo_version": 1});
    tf.write(
        parts::of("mariadb_database").hcl(&tf.cloud, json!({}))
            + &parts::of("mariadb_user").hcl(&tf.cloud, patch),
    )
    .apply();
    tf.apply();
    assert!(users(&tf, "mariadb").to_string().contains("never-Stored-1"));
    assert!(!tf.state().to_string().contains("never-Stored-1"));
}

#[test]
fn a_secret_that_is_asked_for_and_missing_is_an_error() {
    let tf = Terraform::new();
    let empty = fixtures::of("postgres").seed_as(&tf.cloud, "empty", json!({}));
    parts::of("postgres_user").seed(&tf.cloud, json!({"username": "shop"}));
    let server = tf.cloud.uid("postgres");
    let cases = [
        (json!({"instance_id": empty}), "empty has no secret"),
        (
            json!({"user_id": format!("{server}/nobody")}),
            "\"nobody\" of postgres has no secret",
        ),
        (
            json!({"user_id": format!("{server}/shop"), "fields": ["key"]}),
            "no secret \"key\"",
        ),
    ];
    let blocks = cases.iter().enumerate().map(|(nth, (arguments, _))| {
        let block = hcl::resource(&format!("nubes_vault_secrets.case{nth}"), arguments);
        block.replacen("resource", "ephemeral", 1)
    });
    let run = tf.write(String::from_iter(blocks)).plan_fails("user_id");
    cases.iter().fold(run, |run, (_, cause)| run.says(cause));
    tf.write(r#"ephemeral "nubes_vault_secrets" "it" { user_id = "shop" }"#)
        .plan_fails("must be a user's id");
}

#[test]
fn terraform_warns_once_of_credentials_in_a_url_and_does_not_quote_them() {
    let tf = Terraform::new();
    let app = json!({"app_configuration": {"git_path": "${sensitive(local.url)}"}});
    tf.write(
        format!("locals {{ url = {TOKEN_URL:?} }}\n")
            + &fixtures::of("flask").block(&tf.cloud, "app", app),
    );
    tf.apply()
        .says("app_configuration.git_path holds")
        .says("sensitive()")
        .omits("t0ken");
    assert_eq!(
        tf.cloud.params("app")["appConfiguration"]["gitPath"],
        TOKEN_URL
    );
    tf.assert_no_changes().omits("sensitive()");

    let importing = Terraform::on(&tf.cloud);
    importing.write(hcl::import("nubes_flask.app", "app"));
    importing
        .run(&["plan", "-generate-config-out=generated.tf"])
        .ok()
        .says("sensitive()");
}

#[test]
fn pulumi_keeps_credentials_in_a_url_secret_unasked() {
    let Some(stack) = Pulumi::new() else { return };
    let app = json!({"app_configuration": {"git_path": TOKEN_URL}});
    stack.write(stack.instance("flask", "app", app));
    stack.ok(&["up", "--yes", "--diff"]).omits("t0ken");
    assert_eq!(
        stack.cloud.params("app")["appConfiguration"]["gitPath"],
        TOKEN_URL
    );
    assert!(!stack.stored().contains("t0ken"));
    stack.assert_no_changes();
}
