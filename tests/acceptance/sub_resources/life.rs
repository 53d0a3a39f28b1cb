//! Passwords, changes, imports, and creates that go wrong.

use std::time::Duration;

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Terraform, Value, fixtures, hcl, json, parts};

fn vault_users(tf: &Terraform, parent: &str) -> Value {
    serde_json::from_str(&tf.cloud.instance(parent).unwrap().vault["users"]).unwrap()
}

#[test]
fn each_user_gets_its_own_password_and_follows_a_new_one() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::LowerCaseUserNames]));
    let (user, names) = (parts::of("postgres_user"), ["Alice", "password", "value"]);
    let block = |name: &&str| user.block(&tf.cloud, name, json!({"username": name}));
    let run = tf.write(String::from_iter(names.iter().map(block))).apply();
    let assert_passwords = || {
        for name in names {
            let stored = &tf.resource(&format!("nubes_postgres_user.{name}"))["password"];
            assert_eq!(
                stored,
                &vault_users(&tf, "postgres")[name.to_lowercase()]["password"]
            );
            assert!(!run.stdout.contains(stored.as_str().unwrap()));
        }
    };
    assert_passwords();

    tf.cloud
        .run("postgres", "delete_user", json!({"username": "alice"}))
        .unwrap();
    user.seed(&tf.cloud, json!({"username": "alice"}));
    tf.apply().says("0 added, 0 changed");
    assert_passwords();

    tf.destroy();
    assert!(user.live(&tf.cloud).is_empty());
}

#[test]
fn a_password_is_never_another_users_and_outlasts_an_unreadable_vault() {
    let tf = Terraform::new();
    let user = parts::of("mongodb_user");
    let absent = user.block(&tf.cloud, "absent", json!({"username": "absent"}));
    let import = hcl::import("nubes_mongodb_user.absent", "mongodb/absent");
    tf.write(user.hcl(&tf.cloud, json!({}))).apply();
    let password = vault_users(&tf, "mongodb")["reader"]["password"].clone();
    tf.write_file("absent.tf", absent + &import);
    assert!(tf.plan().change("nubes_mongodb_user.absent")["after"]["password"].is_null());
    tf.write_file("absent.tf", "");

    let refusal = nubes_sandbox::RequestFault::new(nubes_sandbox::Effect::status(403));
    tf.cloud
        .inject(refusal.path("/instances/*/vault/*").always());
    let plan = tf.edit("\"read\"", "\"dbAdmin\"").plan();
    assert_eq!(
        plan.change("nubes_mongodb_user.it")["after"]["password"],
        password
    );
    plan.run.says("keeps its last known value");
}

#[test]
fn flags_another_spelling_and_the_parents_name_run_no_job() {
    let tf = Terraform::new();
    let write = |rows: [(&str, Value); 4]| {
        let block = |(kind, patch)| parts::of(kind).block(&tf.cloud, "it", patch);
        tf.write(rows.map(block).concat()).apply();
    };
    let kinds = [
        "kafka_topic",
        "kafka_user",
        "zones_v2_record",
        "k8s_sthutrval_cluster_user",
    ];
    write(kinds.map(|kind| (kind, json!({}))));
    tf.cloud.clear_logs();
    write([
        (
            kinds[0],
            json!({"kafka_id": "kafka", "keep_on_destroy": true}),
        ),
        (
            kinds[1],
            json!({"operations": "Describe, Read", "log_level": "debug"}),
        ),
        (
            kinds[2],
            json!({"record_input": r#"[{"record":"192.0.2.8"},{"record":"192.0.2.7"}]"#}),
        ),
        (
            kinds[3],
            json!({"admins": [{"email": "ops@example.test"}, {"email": "dev@example.test"}]}),
        ),
    ]);
    tf.cloud.assert_no_writes();
}

#[test]
fn a_change_keeps_what_is_unset_and_a_secret_is_replaced_whole() {
    let tf = Terraform::new();
    let (team, secrets) = (parts::of("llm_ai_team"), parts::of("k8s_openbao_secrets"));
    parts::of("k8s_openbao_kv").seed(&tf.cloud, json!({}));
    let write = |one, other| {
        tf.write(team.block(&tf.cloud, "it", one) + &secrets.block(&tf.cloud, "it", other))
            .apply()
    };
    write(json!({}), json!({"secret_data": {"spare": "sample-spare"}}));
    write(json!({"rpm_limit": 7, "tpm_limit": null}), json!({})).omits("sample-");
    assert_eq!(team.live(&tf.cloud)[0]["rpmLimit"], 7);
    assert_eq!(team.live(&tf.cloud)[0]["tpmLimit"], 5000);
    assert_eq!(
        secrets.live(&tf.cloud)[0]["secretData"],
        json!({"token": "sample-token-1"})
    );
}

#[test]
fn what_was_imported_unseen_is_never_reset_to_a_default() {
    let tf = Terraform::new();
    let user = parts::of("kafka_user");
    user.seed(&tf.cloud, json!({}));
    tf.cloud.clear_logs();
    let write = |patch| {
        let import = hcl::import(&user.address(), "kafka/packer");
        tf.write(user.block(&tf.cloud, "it", patch) + &import)
    };
    write(json!({"access_hosts": null}))
        .apply()
        .says("Stored without a job");
    tf.assert_no_changes();
    write(json!({"access_hosts": null, "operations": "Read"}))
        .plan_fails("access_hosts is not known");
    tf.cloud.assert_no_writes();

    write(json!({"operations": "Read"})).apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify_user kafka"]);
    assert_eq!(user.live(&tf.cloud)[0]["accessHosts"], "192.0.2.0/24");
}

#[test]
fn a_create_that_outlasts_its_timeout_is_taken_up_and_not_run_again() {
    let tf = Terraform::new();
    let kinds = [
        "kafka_topic",
        "clickhouse_database",
        "postgres_backup",
        "k8s_openbao_kv",
    ];
    let write = |timeout: &str| {
        let block = |kind| {
            // The last takes a random name from its draft.
            let patch = json!({"operation_timeout": timeout, "kv_name": null});
            parts::of(kind).block(&tf.cloud, "it", patch)
        };
        tf.write(kinds.map(block).concat())
    };
    tf.cloud
        .fail_job(JobFault::slow(Duration::from_secs(4)).times(4));
    write("2s").apply_fails("timed out");
    assert_eq!(tf.cloud.take_jobs().len(), 4);
    tf.run(&["untaint", "nubes_clickhouse_database.it"]).ok();

    write("1m").apply();
    assert_eq!(tf.cloud.take_jobs(), [""; 0]);
    let store = &parts::of("k8s_openbao_kv").live(&tf.cloud)[0];
    assert_eq!(
        tf.resource("nubes_k8s_openbao_kv.it")["kv_name"],
        store["kvName"]
    );
    tf.assert_no_changes();
}

#[test]
fn a_failed_create_is_run_again_and_its_destroy_deletes_nothing() {
    let tf = Terraform::new();
    let block = |kind| parts::of(kind).block(&tf.cloud, "it", json!({}));
    tf.write(
        ["kafka_topic", "postgres_user", "s3_sub_user"]
            .map(block)
            .concat(),
    );
    tf.cloud
        .fail_job(JobFault::fail("Apply", "no room").times(6));
    tf.apply_fails("no room");
    tf.destroy().says("it is left");
    tf.apply_fails("no room");
    tf.apply();
    let jobs = tf.cloud.take_jobs();
    assert!(
        jobs.len() == 9 && jobs.iter().all(|job| job.starts_with("create_")),
        "{jobs:?}"
    );
    tf.assert_no_changes();
}

#[test]
fn a_wrong_parent_or_import_id_is_refused_before_any_write() {
    let tf = Terraform::new();
    let (user, topic) = (parts::of("postgres_user"), parts::of("kafka_topic"));
    let kafka = topic.seed_parent(&tf.cloud);
    tf.write(user.hcl(&tf.cloud, json!({"postgres_id": kafka})));
    tf.apply_fails("not of 90");
    for (id, words) in [
        ("postgres", "<parent's UUID or name>/<username>"),
        ("postgres/", "<username>"),
        ("postgres/nobody", "has no postgres_user \"nobody\""),
        (&format!("{kafka}/owner"), "not of 90"),
    ] {
        tf.run(&["import", &user.address(), id]).fails_with(words);
    }
    tf.cloud.assert_no_writes();
}

#[test]
fn a_generated_configuration_imports_every_kind_with_no_job() {
    let tf = Terraform::new();
    let mut text = String::new();
    for part in parts::all() {
        if part.listed {
            part.seed(&tf.cloud, json!({}));
        } else {
            part.attributes(&tf.cloud);
        }
        text += &hcl::import(
            &part.address(),
            &format!("{}/{}", part.parent().name(), part.name),
        );
    }
    tf.cloud.clear_logs();
    tf.write(text)
        .run(&["plan", "-generate-config-out=generated.tf"])
        .ok();
    tf.apply().says("22 imported, 0 added, 0 changed");
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();

    let unsized_topic = parts::of("kafka_topic").hcl(&tf.cloud, json!({"partitions": null}));
    Terraform::on(&tf.cloud)
        .write(unsized_topic)
        .plan_fails("partitions is required");
}

#[test]
fn a_list_of_bare_names_is_understood_and_one_that_lags_loses_nothing() {
    let tf = Terraform::new();
    let (user, topic) = (parts::of("s3_sub_user"), parts::of("kafka_topic"));
    user.seed(&tf.cloud, json!({}));
    topic.seed_parent(&tf.cloud);
    tf.cloud
        .drift_unchecked("s3", json!({"subUsers": ["uploader"]}))
        .unwrap();
    tf.cloud
        .drift_unchecked("kafka", json!({"topics": []}))
        .unwrap();
    tf.cloud.clear_logs();
    let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
    tf.write(user.hcl(&tf.cloud, flags.clone()) + &topic.hcl(&tf.cloud, flags))
        .apply();
    assert_eq!(tf.cloud.take_jobs(), ["create_topic kafka"]);
    tf.assert_no_changes();
    tf.destroy();
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["delete_sub_user s3", "delete_topic kafka"]
    );
}

#[test]
fn a_failure_that_only_mentions_existence_adopts_nothing() {
    let tf = Terraform::new();
    tf.cloud
        .fail_job(JobFault::fail("Apply", "the broker does not exist"));
    tf.write(parts::of("kafka_topic").hcl(&tf.cloud, json!({"adopt_existing_on_create": true})));
    tf.apply_fails("the broker does not exist");
}

#[test]
fn adoption_refuses_a_database_of_another_owner() {
    let tf = Terraform::new();
    parts::of("postgres_user").seed(&tf.cloud, json!({}));
    let database = parts::of("postgres_database");
    database.seed(&tf.cloud, json!({}));
    tf.cloud.clear_logs();
    let patch = json!({"db_owner": "heir", "adopt_existing_on_create": true});
    tf.write(database.block(&tf.cloud, "it", patch));
    tf.apply_fails("db_owner is \"owner\" on the platform")
        .says("will be adopted");
    tf.cloud.assert_no_writes();
    assert_eq!(tf.addresses(), [""; 0]);
}

#[test]
fn a_parents_name_does_not_change_what_a_jobs_reason_means() {
    let tf = Terraform::new();
    fixtures::of("mariadb").seed_as(&tf.cloud, "orchestrator-db", json!({}));
    let made = tf.cloud.run(
        "orchestrator-db",
        "create_database",
        json!({"dbName": "orchestrator"}),
    );
    made.unwrap();
    let database = json!({"mariadb_id": "orchestrator-db", "db_name": "orchestrator", "adopt_existing_on_create": true});
    tf.write(hcl::resource("nubes_mariadb_database.it", &database))
        .apply();
    tf.assert_no_changes();
}
