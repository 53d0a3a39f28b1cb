//! Secrets that the platform echoes.

use std::time::Duration;

use nubes_sandbox::{Body, Effect, JobFault, RequestFault};
use nubes_sdk::LogLevel;
use nubes_tests::{Cloud, Terraform, Value, fixtures, hcl, json};

use super::simulation::{Program, platform, simulate, user};

/// The passwords in a server's vault.
fn passwords(cloud: &Cloud, server: &str) -> Vec<String> {
    let users: Value = cloud.instance(server).unwrap().vault["users"]
        .parse()
        .unwrap();
    let users = users.as_object().unwrap().values();
    users
        .map(|user| user["password"].as_str().unwrap().to_owned())
        .collect()
}

fn closed_vault() -> RequestFault {
    RequestFault::new(Effect::status(403))
        .path("/instances/*/vault/*")
        .always()
}

fn seed_server_with_a_user(cloud: &Cloud) {
    cloud.seed("postgres", "db", json!({})).unwrap();
    cloud
        .run(
            "db",
            "create_user",
            json!({"username": "theirs", "role": "app_user"}),
        )
        .unwrap();
}

#[test]
fn no_echo_reaches_a_diagnostic_the_trace_log_or_the_terminal() {
    let tf = Terraform::new()
        .env("TF_LOG", "trace")
        .env("TF_LOG_PATH", "trace.log")
        .env("NUBES_LOG_LEVEL", "debug");
    let cloud = &tf.cloud;
    seed_server_with_a_user(cloud);
    let user = json!({"postgres_id": "db", "username": "ours", "role": "app_user"});
    let admin = |name: &str, password: &str| {
        fixtures::of("pgadmin").block(cloud, name, json!({"domain": name, "password": password}))
    };
    tf.write(
        admin("logged", r#"<"hunter2one"> & \пароль"#)
            + &admin("quoted", r#"hunter2two "a\b""#)
            + &fixtures::of("nodejs").block(
                cloud,
                "app",
                json!({"json_env": {"KEY": "hunter2three\nhunter2four"}}),
            )
            + &hcl::resource("nubes_postgres_user.ours", &user),
    );
    cloud.fail_job(JobFault::echo_secrets().times(3));
    cloud.inject(RequestFault::new(Effect::reply(400, Body::Echo)).containing("hunter2two"));

    let run = tf
        .run_in_terminal(&["apply", "-auto-approve"])
        .says("Its environment")
        .says("Cannot handle the call");
    let log = std::fs::read_to_string(tf.path().join("trace.log")).unwrap();
    assert!(log.contains("API call") && log.contains("[redacted]"));
    let mut secrets = passwords(cloud, "db");
    secrets.extend([cloud.token(), "hunter2".to_owned()]);
    for secret in secrets {
        for line in log.lines().chain(run.stdout.lines()) {
            assert!(!line.contains(&secret), "{line}");
        }
    }
}

/// All that a program shows when its create of a user fails with a job that echoes secrets.
async fn failed_create(it: &Program) -> String {
    it.cloud
        .configure(|settings| settings.job_length = Duration::ZERO);
    it.cloud.fail_job(JobFault::echo_secrets());
    let error = it.client.create(user("ours")).await.unwrap_err();
    format!("{}{error}\n{error:?}", it.shown())
}

#[test]
fn a_vault_secret_that_is_in_no_state_is_struck_from_a_jobs_log() {
    for level in [LogLevel::Info, LogLevel::Debug] {
        simulate(async {
            let it = Program::logging(&platform(&[]), level);
            seed_server_with_a_user(&it.cloud);

            let shown = failed_create(&it).await;
            assert!(shown.contains("theirs"), "{shown}");
            assert!(!shown.contains(&passwords(&it.cloud, "db")[0]), "{shown}");
        });
    }
}

#[test]
fn a_secret_in_the_state_is_struck_although_the_vault_is_down() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let user =
        json!({"postgres_id": "${nubes_postgres.db.id}", "username": "ours", "role": "app_user"});
    let configuration = |cpu: u32| {
        fixtures::of("postgres").block(cloud, "db", json!({"cluster_configuration": {"cpu": cpu}}))
            + &hcl::resource("nubes_postgres_user.ours", &user)
    };
    tf.write(configuration(600)).apply();
    // The server's state learns of the user's password at a refresh.
    tf.apply();
    cloud.inject(closed_vault());
    cloud.fail_job(JobFault::echo_secrets());

    tf.write(configuration(700))
        .apply_fails("[redacted]")
        .omits(&passwords(cloud, "db")[0]);
}

#[test]
fn a_secret_that_can_be_read_nowhere_is_struck_by_its_name() {
    simulate(async {
        let it = Program::new(&[]);
        seed_server_with_a_user(&it.cloud);
        it.cloud.inject(closed_vault());

        let shown = failed_create(&it).await;
        assert!(shown.contains("users=[redacted]"), "{shown}");
        assert!(!shown.contains(&passwords(&it.cloud, "db")[0]), "{shown}");
    });
}
