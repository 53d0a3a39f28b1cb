//! `Client::task`, on which the Ansible collection rests. It needs no Ansible, so it covers every type.

use nubes_sandbox::JobFault;
use nubes_sdk::unstable::cloud::task::{Report, Want};
use nubes_sdk::unstable::resource::OnDestroy;
use nubes_sdk::unstable::value::{Lookup, Object, Value as Held};
use nubes_sdk::{Client, ErrorKind, Spec};
use nubes_tests::{Cloud, fixtures, json, parts, spec};

fn present() -> Want {
    let update_secrets = Some(false);
    Want::Present { update_secrets }
}

fn delete() -> Want {
    Want::Absent(OnDestroy::Delete)
}

/// Plans a task and carries it out. The plan must write nothing, and tell the same.
async fn both(cloud: &Cloud, client: &Client, spec: &Spec, want: fn() -> Want) -> Report {
    cloud.clear_logs();
    let planned = client.task(spec, want(), true).await.unwrap();
    cloud.assert_no_writes();
    let done = client.task(spec, want(), false).await.unwrap();
    assert_eq!(planned.action, done.action, "{spec}");
    assert_eq!(done.action.is_none(), cloud.jobs().is_empty(), "{spec}");

    let after = done.state.clone().unwrap_or_default();
    for (name, value) in planned.state.iter().flatten() {
        let is_output = spec.attribute(name).is_null() && value.is_known();
        // A modify also sends the defaults of what the instance has lacked so far, such as members
        // that a create does not take. The flat map shows those apart.
        if name == "state_params" {
            continue;
        }
        let mut actual = after.at(name).clone();
        if let ("state_params_flat", Held::Object(actual)) = (name.as_str(), &mut actual) {
            actual.retain(|code, _| !value.at(code).is_null());
        }
        assert!(
            !is_output || actual == *value,
            "{name} of {spec}: {value:?}, {actual:?}"
        );
    }
    let shown = format!("{:?} {:?} {done:?}", planned.changes, planned.state);
    assert!(
        !shown.contains("sample-pass") && !shown.contains("sample-token"),
        "{shown}"
    );
    done
}

#[tokio::test]
async fn every_instance_is_planned_as_it_is_then_created_changed_and_left_alone() {
    for fixture in fixtures::all() {
        let cloud = Cloud::default();
        let client = cloud.client();
        let described = |it: &fixtures::Fixture| {
            spec(&it.service, &it.attributes(&|target| target.seed(&cloud)))
        };
        let mut stages = vec![(described(fixture), "create")];
        // The platform gives an organization addresses only once it has an Edge, and an Edge SNAT after that.
        if fixture.change.is_some() && !["vc_org", "vc_nsxt"].contains(&&*fixture.service) {
            stages.push((described(&fixture.changed()), "update"));
        }
        for (spec, action) in stages {
            let done = both(&cloud, &client, &spec, present).await;
            assert_eq!(done.action, Some(action), "{spec}");
            assert!(!done.changes.is_empty(), "{spec}");
            let again = both(&cloud, &client, &spec, present).await;
            assert_eq!(again.action, None, "{spec}");
        }
    }
}

#[tokio::test]
async fn a_sub_resource_reports_a_change_only_if_a_job_has_made_one() {
    for part in parts::all() {
        let cloud = Cloud::default();
        let client = cloud.client();
        for noun in &part.after {
            parts::of(&format!("{}_{noun}", part.service)).seed(&cloud, json!({}));
        }
        let spec = spec(&part.kind(), &part.attributes(&cloud));
        let made = both(&cloud, &client, &spec, present).await;
        assert_eq!(made.action, Some("create"), "{spec}");

        let has_name = client
            .engine()
            .unwrap()
            .get(&part.kind())
            .unwrap()
            .def()
            .has_name();
        let can_delete = part.operation(["delete", "remove"]).is_some();
        let again = client.task(&spec, present(), false).await.unwrap();
        let expected = match (has_name, part.listed, part.change.is_some()) {
            (false, ..) => Some("create"),
            // What the platform does not list is sent its values.
            (_, false, true) => Some("update"),
            _ => None,
        };
        assert_eq!(again.action, expected, "{spec}");
        if has_name && can_delete {
            let gone = both(&cloud, &client, &spec, delete).await;
            assert_eq!(gone.action, Some("delete"), "{spec}");
            let again = client.task(&spec, delete(), false).await.unwrap();
            assert_eq!(again.action, None, "{spec}");
        }
    }
}

#[tokio::test]
async fn a_secret_that_cannot_be_compared_is_named_or_sent() {
    let cloud = Cloud::default();
    let (client, warnings) = cloud.watched_client();
    let files = |secret: &str| json!([{"path": "own.xml", "xmlConfig": secret}]);
    let server = fixtures::of("clickhouse");
    let seeded = json!({"clickhouseFilesConfiguration": files("<old/>")});
    server.seed_as(&cloud, &server.name(), seeded);
    let mut attributes = server.attributes(&|it| it.name());
    attributes["clickhouse_files_configuration"] = files("<new/>");
    let spec = spec("clickhouse", &attributes);
    for (update_secrets, action, warns) in [
        (None, None, true),
        (Some(false), None, false),
        (Some(true), Some("update"), false),
    ] {
        for is_plan in [true, false] {
            let report = client.task(&spec, Want::Present { update_secrets }, is_plan);
            assert_eq!(report.await.unwrap().action, action);
            let given = std::mem::take(&mut *warnings.lock().unwrap());
            assert_eq!(given, ["A secret cannot be compared"][..usize::from(warns)]);
        }
    }
    assert!(cloud.jobs()[0].params["clickhouseFilesConfiguration"].contains("<new/>"));
}

#[tokio::test]
async fn an_unknown_value_is_a_change_in_a_plan_and_an_error_in_a_run() {
    let cloud = Cloud::default();
    let client = cloud.client();
    let record = fixtures::of("dnsrecord");
    record.seed(&cloud);
    let known = spec("dnsrecord", &record.attributes(&|it| it.name()));
    let spec = known.set("record_input", Held::Unknown);
    let planned = client.task(&spec, present(), true).await.unwrap();
    assert_eq!(planned.action, Some("update"));

    let unknown_id = Spec::new("dnsrecord").set("id", Held::Unknown);
    for (spec, want) in [(&spec, present()), (&unknown_id, Want::Read)] {
        let error = client.task(spec, want, false).await.unwrap_err();
        assert!(error.to_string().contains("must be known"), "{error}");
    }
    cloud.assert_no_writes();
}

#[tokio::test]
async fn what_cannot_be_looked_up_yet_is_planned_to_go_as_if_it_were_there() {
    let cloud = Cloud::default();
    let client = cloud.client();
    let database = spec("postgres_database", &json!({"db_name": "shop"}));
    let armed = database.clone().set("delete_on_destroy", true);
    for (spec, unknown, action) in [
        (database, "postgres_id", None),
        (armed, "postgres_id", Some("delete")),
        (Spec::new("redis"), "resource_name", Some("suspend")),
        (Spec::new("vc_nsxt_snat"), "nsxt_uid", Some("undo")),
    ] {
        let spec = spec.set(unknown, Held::Unknown);
        let planned = client.task(&spec, Want::Absent(OnDestroy::Default), true);
        assert_eq!(planned.await.unwrap().action, action, "{spec}");
    }
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_failed_create_is_finished_by_the_same_task() {
    let cloud = Cloud::default();
    let client = cloud.client();
    let spec = spec("redis", &fixtures::of("redis").attributes(&|it| it.name()));
    cloud.fail_job(JobFault::fail("Deploy", "no room"));
    let error = client.task(&spec, present(), false).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::JobFailed);

    let done = both(&cloud, &client, &spec, present).await;
    assert_eq!(done.action, Some("create"));
    assert_eq!(cloud.instances().len(), 1);
}

#[tokio::test]
async fn the_plan_of_an_operation_checks_it_and_warns_as_terraforms_does() {
    let cloud = Cloud::default();
    let (client, warnings) = cloud.watched_client();
    fixtures::of("flask").seed(&cloud);
    let run = async |id: &str, operation: &str, params: &[&str], is_plan| {
        let operation = operation.to_owned();
        let params = Object::from_iter(params.iter().map(|it| ((*it).to_owned(), "1".into())));
        let spec = Spec::existing("flask", id);
        let report = client.task(&spec, Want::Run { operation, params }, is_plan);
        report.await.map(|it| it.action).map_err(|it| it.kind())
    };

    assert_eq!(run("flask", "delete", &[], true).await, Ok(Some("run")));
    assert_eq!(run("later", "suspend", &[], true).await, Ok(Some("run")));
    let titles = warnings.lock().unwrap().clone();
    assert!(titles[0].starts_with("Data may be erased"), "{titles:?}");
    assert_eq!(titles[1..], ["A reference matches nothing"]);
    for is_plan in [true, false] {
        let invalid = Err(ErrorKind::InvalidInput);
        assert_eq!(run("flask", "modify", &["typo"], is_plan).await, invalid);
        assert_eq!(run("flask", "typo", &[], is_plan).await, invalid);
        assert_eq!(run("flask", "resume", &[], is_plan).await, Ok(None));
    }
    cloud.assert_no_writes();
    assert_eq!(run("flask", "suspend", &[], false).await, Ok(Some("run")));
    assert_eq!(cloud.take_jobs(), ["suspend flask"]);
}
