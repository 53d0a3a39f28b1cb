//! Readings of the platform under which the public clients work, in simulated time.

use std::time::{Duration, SystemTime};

use nubes_sandbox::{Body, Effect, Quirk, RequestFault};
use nubes_sdk::ErrorKind;
use nubes_sdk::unstable::client::{InstanceQuery, list_all};
use nubes_tests::{fixtures, json, spec};

use super::simulation::{CATALOG, Program, server, simulate};

fn count(it: &Program, call: &str) -> usize {
    it.cloud.calls().iter().filter(|it| *it == call).count()
}

#[test]
fn a_slow_check_is_waited_for() {
    simulate(async {
        let it = Program::new(&[]);
        let stall = RequestFault::new(Effect::Stall(Duration::from_secs(55)));
        let path = "/instanceOperations/*/validate-cfs";
        it.cloud.inject(stall.path(path).always());
        it.client.ensure(server(600)).await.unwrap();
        assert_eq!(count(&it, &format!("GET {path}")), 1);
    });
}

#[test]
fn a_run_that_answers_500_and_shows_late_is_sent_once() {
    simulate(async {
        let it = Program::new(&[Quirk::RunShowsLate]);
        it.client.ensure(server(600)).await.unwrap();
        assert_eq!(count(&it, "POST /instanceOperations/*/run"), 1);
    });
}

const PARAMETERS: &str = "/instanceOperationCfsParams";

/// What a draft may answer when it is read back, which no public client does.
fn read_backs() -> [RequestFault; 3] {
    let list = |rows| Effect::reply(200, Body::Text(json!({"results": rows}).to_string()));
    let params = &CATALOG
        .service("pgadmin")
        .unwrap()
        .operation("create")
        .unwrap()
        .params;
    let nulls = params.iter().map(|param| {
        json!({"svcOperationCfsParamId": param.id, "svcOperationCfsParam": param.code, "paramValue": null})
    });
    [Effect::status(500), list(Vec::new()), list(nulls.collect())].map(|effect| {
        RequestFault::new(effect)
            .method("GET")
            .path(PARAMETERS)
            .always()
    })
}

#[test]
fn jobs_run_whatever_a_draft_shows_when_it_is_read_back() {
    for read_back in read_backs() {
        for loses_a_reply in [false, true] {
            simulate(async {
                let it = Program::new(&[Quirk::SecondValueRefused]);
                it.cloud.inject(read_back.clone());
                if loses_a_reply {
                    let lost = RequestFault::new(Effect::Drop).after_effect();
                    it.cloud.inject(lost.method("POST").containing("hunter22"));
                }
                let attributes = fixtures::of("pgadmin").attributes(&|it| it.name());
                let console = spec("pgadmin", &attributes).set("password", "hunter22");
                it.client.create(&console).await.unwrap();
                it.client
                    .update(console.set("resource_cpu", 700))
                    .await
                    .unwrap();

                assert_eq!(count(&it, &format!("GET {PARAMETERS}")) > 0, loses_a_reply);
                assert_eq!(it.cloud.take_jobs(), ["create pgadmin", "modify pgadmin"]);
                assert_eq!(it.cloud.params("pgadmin")["password"], "hunter22");
            });
        }
    }
}

#[test]
fn a_value_that_only_gets_a_web_page_fails_the_modify_and_resets_nothing() {
    simulate(async {
        let it = Program::new(&[]);
        it.client.ensure(server(600)).await.unwrap();
        let unmanaged = json!({"postgresConf": {"max_connections": 7}});
        it.cloud.drift("db", unmanaged).unwrap();
        let before = it.cloud.params("db");
        let page = RequestFault::new(Effect::reply(200, Body::Html));
        it.cloud.inject(page.containing("max_connections").always());

        let error = it.client.ensure(server(700)).await.unwrap_err();
        assert!(error.message().contains("postgresConf"), "{error}");
        assert_eq!(it.cloud.params("db"), before);
        assert_eq!(it.cloud.take_jobs(), ["create db"]);
    });
}

#[test]
fn a_poll_that_is_refused_for_good_ends_the_wait_within_a_minute() {
    simulate(async {
        let it = Program::new(&[]);
        let refusal = RequestFault::new(Effect::status(400)).path("/instanceOperations/*");
        // The first such read is that of the form.
        it.cloud.inject(refusal.nth(2).always());
        let began = tokio::time::Instant::now();
        let error = it.client.ensure(server(600)).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rejected);
        assert!(error.message().contains("may still finish"), "{error}");
        assert!(began.elapsed().as_secs() < 60);
    });
}

#[test]
fn a_list_has_the_same_rows_and_ages_if_only_the_public_clients_requests_are_served() {
    use Quirk::{AuxiliaryAddresses, RowsLackCreationTime, ShortPages, Strict};
    let strict = [AuxiliaryAddresses, RowsLackCreationTime, ShortPages, Strict];
    for quirks in [&strict[..1], &strict[..]] {
        simulate(async {
            let it = Program::new(quirks);
            for name in ["db-a", "other", "DB-b", "db-gone", "db-c"] {
                it.cloud.seed("redis", name, json!({})).unwrap();
            }
            it.cloud.seed("vcexternalip", "db-ip", json!({})).unwrap();
            it.cloud.delete("db-gone").unwrap();
            for (skip_auxiliary, names) in
                [(true, "db-a DB-b db-c"), (false, "db-a DB-b db-c db-ip")]
            {
                let query = InstanceQuery {
                    search: Some("db-".to_owned()),
                    skip_auxiliary,
                    with_created: true,
                    ..InstanceQuery::default()
                };
                let rows = list_all(it.client.api(), &query).await.unwrap();
                assert_eq!(
                    Vec::from_iter(rows.iter().map(|row| &*row.name)).join(" "),
                    names
                );
                for row in rows {
                    let later = SystemTime::now() + Duration::from_secs(60);
                    let age = later.duration_since(row.created.unwrap()).unwrap();
                    assert!(age.as_secs() < 600, "{age:?}");
                }
            }
        });
    }
}
