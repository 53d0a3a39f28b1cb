//! Options of a resource or a run that change which calls Pulumi makes.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, json, python};

use super::UP;

const PAST_ERRORS: [&str; 4] = ["up", "--yes", "--skip-preview", "--continue-on-error"];

#[test]
fn a_run_that_continues_on_error_keeps_what_a_failed_create_was_to_replace() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let cache = |name: &str| {
        let patch = json!({"resource_name": name, "delete_on_destroy": true});
        stack.instance("redis", "cache", patch)
    };
    stack.write(cache("old")).ok(&UP);
    cloud.clear_logs();

    cloud.fail_job(JobFault::fail("Deploy", "no capacity").times(2));
    stack.write(cache("new"));
    for _ in 0..2 {
        stack.fails(&PAST_ERRORS, "no capacity");
        assert_eq!(cloud.take_jobs(), ["create new"]);
    }
    stack.ok(&PAST_ERRORS);
    assert_eq!(cloud.take_jobs(), ["create new", "delete old"]);
}

#[test]
fn a_run_that_continues_on_error_keeps_what_was_only_given_another_logical_name() {
    let Some(stack) = Pulumi::new() else { return };
    let cache = |label: &str| {
        let patch = json!({"resource_name": "cache", "delete_on_destroy": true});
        stack.instance("redis", label, patch)
    };
    stack.write(cache("one")).ok(&UP);
    stack.cloud.clear_logs();

    stack
        .write(cache("two"))
        .fails(&PAST_ERRORS, "exists already");
    assert_eq!(stack.cloud.take_jobs(), [""; 0]);
}

#[test]
fn an_entry_does_not_take_along_what_its_successor_has_imported() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    // The option import_ of the oldest release takes no flag along.
    let cache = |label: &str, options: &str| {
        let patch = json!({"resource_name": "cache", "opts": python::options(options)});
        stack.instance("redis", label, patch)
    };
    stack.write(cache("one", "")).ok(&UP);
    cloud.clear_logs();

    // Pulumi takes a name for another id, and so replaces the entry with an import.
    stack.write(cache("one", "import_='cache'")).up();
    assert_eq!(cloud.take_jobs(), [""; 0]);
    stack.write(cache("two", "import_='cache'")).up();
    assert_eq!(cloud.take_jobs(), [""; 0]);
    assert_eq!(stack.resources().len(), 1);

    // An import that was only previewed has taken nothing over.
    stack.write(cache("three", "import_='cache'"));
    stack.ok(&["preview"]);
    stack.destroy();
    assert_eq!(cloud.take_jobs(), ["suspend cache"]);
}

#[test]
fn a_retained_resource_is_left_alone_whatever_its_flags_say() {
    let Some(stack) = Pulumi::new() else { return };
    let cache = |name: &str| {
        let opts = python::options("retain_on_delete=True");
        let patch = json!({"resource_name": name, "delete_on_destroy": true, "opts": opts});
        stack.instance("redis", "cache", patch)
    };
    stack.write(cache("old")).ok(&UP);
    stack.write(cache("new")).ok(&UP);
    stack.destroy();
    assert_eq!(stack.cloud.take_jobs(), ["create old", "create new"]);
}

#[test]
fn deleted_with_is_no_leave_to_erase_a_database() {
    let Some(stack) = Pulumi::new() else { return };
    let opts = python::options("deleted_with=server");
    let user = json!({"postgres_id": "${server.id}", "username": "owner", "role": "ddl_user", "opts": opts});
    let database = json!({"postgres_id": "${server.id}", "db_name": "shop", "db_owner": "${owner.username}", "opts": opts});
    stack.write(
        stack.instance("postgres", "server", json!({"delete_on_destroy": true}))
            + &python::resource("postgres_user", "owner", &user)
            + &python::resource("postgres_database", "shop", &database),
    );
    stack.ok(&UP);
    stack.cloud.clear_logs();

    stack.fails(&["destroy", "--yes", "--skip-preview"], "delete_contents");
    stack.cloud.assert_no_writes();
}
