//! The destroy table, on destroy and in replacements.

use nubes_tests::{Pulumi, Value, fixtures::merge, json, parts, python};

use super::UP;

/// A server with a user and a database. `patch` is for the database.
fn shop(stack: &Pulumi, role: &str, patch: Value) -> String {
    let user = json!({"postgres_id": "${server.id}", "username": "owner", "role": role});
    let mut database =
        json!({"postgres_id": "${server.id}", "db_name": "shop", "db_owner": "${owner.username}"});
    merge(&mut database, &patch);
    stack.instance("postgres", "server", json!({}))
        + &python::resource("postgres_user", "owner", &user)
        + &python::resource("postgres_database", "shop", &database)
}

fn databases(stack: &Pulumi) -> Vec<Value> {
    let mut server = stack.cloud.instance("server").unwrap();
    let all = server.sub_resources.remove("database").unwrap();
    all.iter().map(|it| it["dbName"].clone()).collect()
}

#[test]
fn no_destroy_and_no_replacement_erases_a_database_until_its_flag_is_applied() {
    let Some(stack) = Pulumi::new() else { return };
    stack.write(shop(&stack, "ddl_user", json!({}))).ok(&UP);
    stack.cloud.clear_logs();
    let urn = stack.resource("shop")["urn"].take();

    stack.fails(&["destroy", "--yes"], "no default erases data");
    stack.write(shop(&stack, "ddl_user", json!({"db_name": "store"})));
    stack.fails(&["preview"], "db_name is fixed at create");
    let both = json!({"db_name": "store", "delete_on_destroy": true});
    stack.write(shop(&stack, "ddl_user", both.clone()));
    stack.fails(&UP, "goes by the flags that were last applied");
    let first = json!({"opts": python::options("delete_before_replace=True")});
    stack.write(shop(&stack, "ddl_user", first));
    let replace = ["up", "--yes", "--replace", urn.as_str().unwrap()];
    stack.fails(&replace, "no default erases data");
    stack.cloud.assert_no_writes();
    assert_eq!(databases(&stack), ["shop"]);

    stack.write(shop(&stack, "ddl_user", json!({"delete_on_destroy": true})));
    stack.ok(&UP);
    stack.cloud.assert_no_writes();
    // Under a new name the successor comes first.
    stack.write(shop(&stack, "ddl_user", both)).ok(&UP);
    let jobs = ["create_database server", "delete_database server"];
    assert_eq!(stack.cloud.take_jobs(), jobs);
    assert_eq!(databases(&stack), ["store"]);

    stack.destroy().says("Suspended, not deleted");
    let jobs = [
        "delete_database server",
        "delete_user server",
        "suspend server",
    ];
    assert_eq!(stack.cloud.take_jobs(), jobs);
}

#[test]
fn a_replacement_that_reuses_its_name_deletes_first_and_needs_the_flag() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let program = |delete: bool| {
        let flag = json!({"delete_on_destroy": delete.then_some(true)});
        let user = json!({"postgres_id": "${server.id}", "username": "owner", "role": "ddl_user"});
        stack.instance("postgres", "server", flag)
            + &python::resource("postgres_user", "owner", &user)
    };
    let place = |realm: &str| {
        let patch = json!({"startupConfiguration": {"resourceRealm": realm}});
        cloud.drift("server", patch).unwrap();
    };
    stack.write(program(true)).ok(&UP);
    let (old, urn) = (cloud.uid("server"), stack.resource("server")["urn"].take());

    // Leaving the flag out disarms it.
    stack.write(program(false)).ok(&UP);
    cloud.clear_logs();
    let replace = [&UP[..], &["--replace", urn.as_str().unwrap()]].concat();
    stack.fails(&replace, "exists already");
    place("elsewhere");
    stack.fails(
        &["preview", "--refresh"],
        "resource_realm is fixed at create",
    );
    cloud.assert_no_writes();

    stack.write(program(true)).ok(&UP);
    stack.ok(&["up", "--yes", "--refresh"]);
    let jobs = ["delete", "create", "create_user"];
    assert_eq!(cloud.take_jobs(), jobs.map(|job| format!("{job} server")));
    assert!(cloud.instance(&old).unwrap().deleted);
    assert_eq!(stack.resource("server")["id"], cloud.uid("server"));
}

#[test]
fn a_forced_replacement_that_would_only_suspend_changes_nothing() {
    let Some(stack) = Pulumi::new() else { return };
    let first = json!({"opts": python::options("delete_before_replace=True")});
    stack.write(stack.instance("redis", "cache", first)).ok(&UP);
    stack.cloud.clear_logs();

    let urn = stack.resource("cache")["urn"].take();
    let replace = [&UP[..], &["--replace", urn.as_str().unwrap()]].concat();
    stack.fails(&replace, "would only suspend it");
    stack.cloud.assert_no_writes();
}

#[test]
fn a_new_run_id_runs_an_operation_again_under_a_new_id() {
    let Some(stack) = Pulumi::new() else { return };
    let server = parts::of("postgres_user").seed_parent(&stack.cloud);
    for run in ["one", "two", "two"] {
        let inputs = json!({"postgres_id": "postgres", "run_id": run});
        stack.write(python::resource("postgres_restart", "restart", &inputs));
        stack.ok(&UP);
        let id = format!("{server}:restart:{run}");
        assert_eq!(stack.resource("restart")["id"], id);
    }
    assert_eq!(stack.cloud.take_jobs(), ["restart postgres"; 2]);
}

#[test]
fn a_replacement_that_creates_first_does_not_erase_by_a_flag_that_it_turns_off() {
    let Some(stack) = Pulumi::new() else { return };
    let server = |name: &str, erase: bool| {
        let patch =
            json!({"resource_name": name, "delete_on_destroy": true, "delete_s3_bucket": erase});
        stack.instance("postgres", "server", patch)
    };
    stack.write(server("old", true)).ok(&UP);
    stack.write(server("new", false)).ok(&UP);

    let last = stack.cloud.jobs().pop().unwrap();
    assert_eq!(last.params["deleteS3Bucket"], "false");
    let jobs = ["create old", "create new", "delete old"];
    assert_eq!(stack.cloud.take_jobs(), jobs);
}

#[test]
fn a_server_that_is_rebuilt_gets_its_user_and_database_again() {
    let Some(stack) = Pulumi::new() else { return };
    let server = stack.instance("postgres", "server", json!({}));
    let first = python::options("delete_before_replace=True");
    let flags = json!({"delete_on_destroy": true, "opts": first});
    let erasable = stack.instance("postgres", "server", flags);
    stack.write(shop(&stack, "ddl_user", json!({})).replace(&server, &erasable));
    stack.ok(&UP);
    let (first, urn) = (
        stack.cloud.uid("server"),
        stack.resource("server")["urn"].take(),
    );
    stack.ok(&[&UP[..], &["--replace", urn.as_str().unwrap()]].concat());
    assert_ne!(stack.cloud.uid("server"), first);
    assert_eq!(databases(&stack), ["shop"]);
}
