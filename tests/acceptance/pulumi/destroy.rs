//! The destroy table, on destroy and in replacements.

use nubes_sandbox::JobFault;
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
    stack
        .write(server("new", false))
        .fails(&UP, "with delete_s3_bucket on");
    assert_eq!(stack.cloud.take_jobs(), ["create old"]);
}

#[test]
fn a_server_that_is_rebuilt_gets_its_user_and_database_again() {
    let Some(stack) = Pulumi::new() else { return };
    let server = stack.instance("postgres", "server", json!({}));
    let first = python::options("delete_before_replace=True");
    let flags = json!({"delete_on_destroy": true, "delete_contents": true, "opts": first});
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

/// A server, its user and a modifier, which adopt and which a destroy erases. `suffix` ends each label.
fn adopters(stack: &Pulumi, suffix: &str, options: &str) -> String {
    let opts = python::options(options);
    let server = json!({"resource_name": "server", "adopt_existing_on_create": true, "delete_on_destroy": true, "opts": opts});
    let user = json!({
        "postgres_id": format!("${{server{suffix}.id}}"), "username": "owner", "role": "ddl_user",
        "adopt_existing_on_create": true, "opts": opts,
    });
    let balancer = json!({"nsxt_uid": "edge", "need_enable_avi": true, "virtual_services_count": 3, "opts": opts});
    stack.instance("postgres", &format!("server{suffix}"), server)
        + &python::resource("postgres_user", &format!("owner{suffix}"), &user)
        + &python::resource("vc_nsxt_alb", &format!("balancer{suffix}"), &balancer)
}

fn with_adopters() -> Option<Pulumi> {
    let stack = Pulumi::new()?;
    stack.cloud.seed("vc_nsxt", "edge", json!({})).unwrap();
    stack.write(adopters(&stack, "", "")).ok(&UP);
    stack.cloud.clear_logs();
    Some(stack)
}

#[test]
fn a_move_to_another_provider_changes_nothing_and_a_later_destroy_is_real() {
    let Some(stack) = with_adopters() else { return };
    let moved = adopters(&stack, "", "provider=own");
    stack.write(format!("own = nubes.Provider('own')\n{moved}"));
    stack.ok(&UP).says("Taken over");
    stack.cloud.assert_no_writes();

    stack.destroy();
    let mut jobs = stack.cloud.take_jobs();
    jobs.sort();
    assert_eq!(jobs, ["delete server", "delete_user server", "modify edge"]);
}

#[test]
fn entries_that_a_failed_run_left_do_not_take_along_what_their_successors_adopted() {
    // Under new names, and under the old ones in another process.
    for (suffix, options) in [("2", ""), ("", "provider=own")] {
        let Some(stack) = with_adopters() else { return };
        let last = python::options(&format!("depends_on=[owner{suffix}, balancer{suffix}]"));
        let failing = stack.instance("redis", "cache", json!({"opts": last}));
        let successors = adopters(&stack, suffix, options);
        stack.write(format!(
            "own = nubes.Provider('own')\n{successors}{failing}"
        ));
        stack
            .cloud
            .fail_job(JobFault::fail("Deploy", "no capacity").service("redis"));
        stack.fails(&UP, "no capacity");
        assert_eq!(stack.resources().len(), 7);

        stack.ok(&UP).says("Taken over");
        assert_eq!(stack.cloud.take_jobs(), ["create cache"; 2]);
        assert_eq!(stack.resources().len(), 4);
    }
}

#[test]
fn a_replacement_that_only_the_program_asks_for_still_deletes() {
    let Some(stack) = Pulumi::new() else { return };
    let opts =
        python::options("delete_before_replace=True, replace_on_changes=['operationTimeout']");
    for timeout in ["10m", "20m"] {
        let patch = json!({"delete_on_destroy": true, "operation_timeout": timeout, "opts": opts});
        stack.write(stack.instance("redis", "cache", patch)).ok(&UP);
    }
    let jobs = ["create cache", "delete cache", "create cache"];
    assert_eq!(stack.cloud.take_jobs(), jobs);
}
