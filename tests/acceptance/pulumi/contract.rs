//! An `up` does nothing that its preview did not show, and takes nothing that another holds.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, json, parts, python};

use super::UP;

#[test]
fn renaming_a_server_whose_database_may_not_be_erased_fails_the_preview() {
    let Some(stack) = Pulumi::new() else { return };
    let program = |name: &str| {
        let user = json!({"postgres_id": "${server.id}", "username": "owner", "role": "ddl_user"});
        let database = json!({"postgres_id": "${server.id}", "db_name": "shop", "db_owner": "${owner.username}"});
        stack.instance(
            "postgres",
            "server",
            json!({"resource_name": name, "delete_on_destroy": true}),
        ) + &python::resource("postgres_user", "owner", &user)
            + &python::resource("postgres_database", "shop", &database)
    };
    stack.write(program("old")).ok(&UP);
    stack.cloud.clear_logs();
    let refused = stack
        .write(program("new"))
        .fails(&["up", "--yes"], "would also erase postgres_database");
    refused.omits("-replace").omits("taint");
    stack.cloud.assert_no_writes();
}

#[test]
fn an_old_entry_that_is_targeted_alone_leaves_what_its_successor_adopted() {
    let Some(stack) = Pulumi::new() else { return };
    let server = |label: &str| {
        let patch = json!({"resource_name": "db", "adopt_existing_on_create": true, "delete_on_destroy": true});
        stack.instance("postgres", label, patch)
    };
    stack.write(server("old")).ok(&UP);
    let urn = stack.resource("old")["urn"].take();
    let failing = stack.instance(
        "redis",
        "cache",
        json!({"opts": python::options("depends_on=[new]")}),
    );
    stack
        .cloud
        .fail_job(JobFault::fail("Deploy", "no capacity").service("redis"));
    stack
        .write(server("new") + &failing)
        .fails(&UP, "no capacity");

    stack.cloud.clear_logs();
    stack
        .ok(&[&UP[..], &["--target", urn.as_str().unwrap()]].concat())
        .says("Taken over");
    stack.cloud.assert_no_writes();
    stack.destroy();
    assert_eq!(stack.cloud.take_jobs(), ["delete db"]);
}

#[test]
fn a_disk_that_grew_by_itself_is_no_change() {
    let Some(stack) = Pulumi::new() else { return };
    let patch = json!({"cluster_configuration": {"disk": 20}});
    stack.write(stack.instance("postgres", "db", patch)).ok(&UP);
    stack
        .cloud
        .drift("db", json!({"clusterConfiguration": {"disk": 22}}))
        .unwrap();
    stack.cloud.clear_logs();
    stack.ok(&["up", "--yes", "--refresh"]);
    stack.cloud.assert_no_writes();
}

#[test]
fn what_ignore_changes_names_stays_live_with_no_refresh_and_after_a_failed_update() {
    let Some(stack) = Pulumi::new() else { return };
    let app = |mode: &str| {
        let ignored = python::options("ignore_changes=['jsonEnv.TAG', 'resourceInstances']");
        let patch = json!({"json_env": {"TAG": "1", "MODE": mode}, "resource_instances": 1, "opts": ignored});
        stack.write(stack.instance("http", "app", patch))
    };
    app("first").ok(&UP);
    let drift = json!({"resourceInstances": 3, "jsonEnv": {"TAG": "2"}});
    stack.cloud.drift("app", drift).unwrap();
    app("second").ok(&UP);
    stack
        .cloud
        .fail_job(JobFault::fail("Deploy", "no capacity"));
    app("third").fails(&UP, "no capacity");
    stack.ok(&UP);
    let live = stack.cloud.params("app");
    assert_eq!(live["jsonEnv"], json!({"TAG": "2", "MODE": "third"}));
    assert_eq!(live["resourceInstances"], 3);
}

#[test]
fn a_server_is_not_deleted_around_an_unlisted_database_that_was_kept() {
    let Some(stack) = Pulumi::new() else { return };
    let database = json!({"mariadb_id": "${db.id}", "db_name": "shop", "keep_on_destroy": true});
    let server = stack.instance("mariadb", "db", json!({"delete_on_destroy": true}));
    stack
        .write(server + &python::resource("mariadb_database", "shop", &database))
        .ok(&UP);
    stack.cloud.clear_logs();
    // By the second destroy the database has left the stack.
    for _ in 0..2 {
        stack.fails(
            &["destroy", "--yes", "--skip-preview"],
            "any mariadb_database",
        );
    }
    stack.cloud.assert_no_writes();
}

#[test]
fn a_store_is_not_deleted_around_secrets_that_the_program_keeps() {
    let Some(stack) = Pulumi::new() else { return };
    let declare = |kind, label, flag: &str| {
        let mut attributes = parts::of(kind).attributes(&stack.cloud);
        attributes[flag] = true.into();
        python::resource(kind, label, &attributes)
    };
    let store = declare("k8s_openbao_kv", "store", "delete_on_destroy");
    let secrets = declare("k8s_openbao_secrets", "secrets", "keep_on_destroy");
    stack.write(&store).ok(&UP);
    stack.write(store + &secrets).ok(&UP);
    stack.cloud.clear_logs();

    stack
        .write(secrets)
        .fails(&UP, "would also erase k8s_openbao_secrets");
    stack.cloud.assert_no_writes();
}
