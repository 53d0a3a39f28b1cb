//! `ensure`, `update`, `plan` and the reads, which all work without a state file.

use std::time::Duration;

use futures_util::TryStreamExt;
use nubes_sandbox::{Effect, JobFault, RequestFault};
use nubes_sdk::services::{Dnsrecord, Pgadmin};
use nubes_sdk::unstable::cloud::Action;
use nubes_sdk::{AsSpec, Client, ErrorKind, Spec};
use nubes_tests::{Cloud, Settings, fixtures, json, parts, spec};

use super::{NO_JOBS, fixture, kind_of, record, with_zone};

async fn assert_settled(cloud: &Cloud, client: &Client, spec: &Spec) {
    cloud.clear_logs();
    let plan = client.plan(spec).await.unwrap();
    assert!(plan.is_empty(), "{plan}");
    client.ensure(spec).await.unwrap();
    assert_eq!(cloud.take_jobs(), NO_JOBS, "{spec}");
}

#[tokio::test]
async fn every_service_is_created_and_changed_and_a_second_ensure_runs_no_job() {
    for made in fixtures::all().iter().filter(|it| !it.spare) {
        let cloud = Cloud::default();
        let (client, spec) = (cloud.client(), fixture(&cloud, &made.service));
        let created = client.ensure(&spec).await.unwrap();
        assert_eq!(created.id(), cloud.uid(&made.name()));
        assert_settled(&cloud, &client, &spec).await;
        client.ensure(&created).await.unwrap();
        assert_eq!(cloud.take_jobs(), NO_JOBS, "{spec}, passed back");

        // An organization takes no modify before it has an Edge, which another test gives it.
        if made.change.is_some() && !["vc_org", "vc_nsxt"].contains(&made.service.as_str()) {
            let changed = made.changed().attributes(&|target| target.seed(&cloud));
            let changed = nubes_tests::spec(&made.service, &changed);
            client.update(&changed).await.unwrap();
            assert_eq!(cloud.take_jobs(), [format!("modify {}", made.name())]);
            assert_settled(&cloud, &client, &changed).await;
        }
    }
}

#[tokio::test]
async fn every_sub_resource_is_created_once() {
    let cloud = Cloud::default();
    let client = cloud.client();
    for part in parts::all().iter().filter(|part| !part.suspended) {
        let spec = spec(&part.kind(), &part.attributes(&cloud));
        if part.noun == "backup" && !part.listed {
            // It has no name, so each `ensure` would make another.
            assert_eq!(kind_of(client.ensure(&spec).await), ErrorKind::InvalidInput);
            client.create(&spec).await.unwrap();
            continue;
        }
        let created = client.ensure(&spec).await.unwrap();
        let entries = part.live(&cloud).len();
        assert_ne!(entries, 0, "{spec}");
        if part.listed {
            assert_settled(&cloud, &client, &spec).await;
        } else {
            // Only a refused create shows that something unlisted exists.
            assert_eq!(client.ensure(&spec).await.unwrap().id(), created.id());
        }
        assert_eq!(part.live(&cloud).len(), entries, "{spec}");
    }
}

#[tokio::test]
async fn ensure_mends_drift_and_leaves_what_is_not_set() {
    let cloud = with_zone();
    let (client, www) = (cloud.client(), record("www").build());
    assert_eq!(client.plan(&www).await.unwrap().action, Action::Create);
    cloud.assert_no_writes();
    client.ensure(&www).await.unwrap();
    cloud
        .drift("www", json!({"recordInput": "192.0.2.9", "recordTTL": 77}))
        .unwrap();
    cloud.clear_logs();

    let plan = client.plan(&www).await.unwrap().to_string();
    let diff =
        "~ dnsrecord \"www\" will be updated\n  ~ record_input: \"192.0.2.9\" -> \"192.0.2.1\"";
    assert_eq!(plan, diff);
    cloud.assert_no_writes();

    let live = client.ensure(&www).await.unwrap();
    assert_eq!(
        (live.record_input(), live.record_ttl()),
        (Some("192.0.2.1"), Some(77))
    );
    assert_eq!(cloud.take_jobs(), ["modify www"]);
}

#[tokio::test]
async fn ensure_resumes_unless_the_description_says_suspended() {
    let cloud = Cloud::default();
    let (client, redis) = (cloud.client(), fixture(&cloud, "redis"));
    let created = client.ensure(&redis).await.unwrap();
    assert_eq!(
        client.suspend(&created).await.unwrap().status(),
        Some("suspended")
    );
    client.suspend(&created).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["create redis", "suspend redis"]);
    assert_settled(&cloud, &client, &redis.clone().set("suspended", true)).await;

    let plan = client.plan(&redis).await.unwrap().to_string();
    assert!(plan.ends_with("~ suspended: true -> false"), "{plan}");
    assert_eq!(
        client.ensure(&redis).await.unwrap().status(),
        Some("running")
    );
    client.resume(&redis).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["resume redis"]);
}

#[tokio::test]
async fn no_flag_makes_ensure_replace_and_create_takes_nothing_over() {
    let cloud = with_zone();
    let client = cloud.client();
    client.create(record("www").build()).await.unwrap();
    cloud.clear_logs();

    for delete in [false, true] {
        let moved = record("www")
            .record_type("TXT")
            .delete_on_destroy(delete)
            .build();
        let error = client.ensure(moved).await.unwrap_err();
        assert_eq!(error.attribute().to_string(), "record_type");
        assert!(
            error.message().contains("destroy it and create it anew"),
            "{error}"
        );
    }
    let error = client
        .update(Dnsrecord::existing("www").record_ttl(60).build())
        .await
        .unwrap_err();
    assert!(
        error.message().contains("destroy it and create it anew"),
        "{error}"
    );
    assert_eq!(
        kind_of(client.create(record("www").build()).await),
        ErrorKind::NameTaken
    );
    assert_eq!(
        kind_of(client.update(record("other").build()).await),
        ErrorKind::NotFound
    );
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_create_that_is_dropped_after_any_request_is_finished_by_the_next_ensure() {
    let cloud = with_zone();
    cloud.configure(|it| it.latency = Duration::from_millis(2));
    for requests in 1..=14 {
        let (client, name) = (cloud.client(), format!("host{requests}"));
        let spec = record(&name).build();
        cloud.clear_logs();
        let cut = async {
            while cloud.requests().len() < requests {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        tokio::select! { _ = client.ensure(&spec) => {}, () = cut => {} }

        assert_eq!(
            client.ensure(&spec).await.unwrap().status(),
            Some("running")
        );
        assert_eq!(cloud.take_jobs(), [format!("create {name}")]);
        assert_eq!(cloud.instances().len(), requests + 1);
    }
}

#[tokio::test]
async fn a_create_that_timed_out_or_failed_is_finished_by_the_next_ensure() {
    let cloud = with_zone();
    let (client, www) = (cloud.client(), record("www").build());
    cloud.fail_job(JobFault::fail("Deploy", "no room"));
    let failed = client.ensure(&www).await.unwrap_err();
    assert_eq!(failed.kind(), ErrorKind::JobFailed);

    cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
    let hasty = client.clone().with_timeout(Duration::from_secs(1));
    assert_eq!(kind_of(hasty.ensure(&www).await), ErrorKind::Timeout);

    let live = client.ensure(&www).await.unwrap();
    assert_eq!(live.id(), failed.instance().unwrap().to_string());
    assert_eq!(cloud.take_jobs(), ["create www", "create www"]);
}

#[tokio::test]
async fn ensure_judges_by_what_a_running_job_leaves() {
    let cloud = with_zone();
    let (client, www) = (cloud.client(), record("www").build());
    client.ensure(&www).await.unwrap();
    cloud.fail_job(JobFault::slow(Duration::from_millis(300)));
    cloud
        .run("www", "modify", json!({"recordInput": "192.0.2.9"}))
        .unwrap();

    client.ensure(&www).await.unwrap();
    assert_eq!(
        cloud.take_jobs(),
        ["create www", "modify www", "modify www"]
    );
    assert_eq!(cloud.params("www")["recordInput"], "192.0.2.1");
}

#[tokio::test]
async fn a_secret_goes_with_every_modify_and_update_changes_it() {
    let cloud = Cloud::default();
    let (client, pgadmin) = (cloud.client(), fixture(&cloud, "pgadmin"));
    client.ensure(&pgadmin).await.unwrap();
    client
        .ensure(pgadmin.set("resource_cpu", 2000))
        .await
        .unwrap();
    assert_eq!(cloud.params("pgadmin")["password"], "sample-pass-1");

    let dummy = fixture(&cloud, "dummy");
    client.ensure(&dummy).await.unwrap();
    client
        .update(dummy.set("bodymessage", "rotated"))
        .await
        .unwrap();
    assert_eq!(cloud.params("dummy")["bodymessage"], "rotated");
    assert!(client.find::<Pgadmin>("pgadmin").await.unwrap().is_some());
}

#[tokio::test]
async fn ensure_changes_a_secret_that_the_platform_shows() {
    let cloud = Cloud::default();
    let client = cloud.client();
    let bare = fixture(&cloud, "nodejs").set("json_env", json!(null));
    client.ensure(&bare).await.unwrap();
    for mode in ["first", "second"] {
        let spec = bare.clone().set("json_env", json!({"MODE": mode}));
        let plan = client.plan(&spec).await.unwrap().to_string();
        assert!(plan.contains("json_env") && !plan.contains(mode), "{plan}");
        client.ensure(&spec).await.unwrap();
        assert_eq!(cloud.params("nodejs")["jsonEnv"]["MODE"], mode);
    }
}

#[tokio::test]
async fn find_gives_none_for_absence_alone() {
    let cloud = with_zone();
    let client = cloud.client();
    let uid = fixtures::of("dnsrecord").seed_as(&cloud, "old", json!({}));
    cloud.delete("old").unwrap();
    for id in ["never", "old", &uid] {
        assert!(
            client.find::<Dnsrecord>(id).await.unwrap().is_none(),
            "{id}"
        );
    }
    for status in [403, 404] {
        cloud.inject(RequestFault::new(Effect::status(status)).always());
        let error = client.find::<Dnsrecord>("never").await.unwrap_err();
        assert_eq!(error.status(), Some(status));
        assert!(client.ensure(record("www").build()).await.is_err());
        cloud.clear_faults();
    }
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_list_reads_a_page_when_it_needs_one() {
    let cloud = with_zone();
    for at in 0..250 {
        cloud
            .seed("dnsrecord", &format!("host{at}"), json!({}))
            .unwrap();
    }
    let client = cloud.client();
    let mut rows = client.list::<Dnsrecord>();
    rows.try_next().await.unwrap().unwrap();
    assert_eq!(cloud.calls().len(), 1);
    assert_eq!(rows.try_collect::<Vec<_>>().await.unwrap().len(), 249);
    assert_eq!(
        client
            .list_dynamic(None)
            .try_collect::<Vec<_>>()
            .await
            .unwrap()
            .len(),
        251
    );
}

#[tokio::test]
async fn a_bulk_ensure_overlaps_strangers_and_skips_only_what_waits_for_a_failure() {
    let cloud = Cloud::with(Settings {
        job_length: Duration::from_millis(1000),
        ..Settings::default()
    });
    cloud.fail_job(JobFault::fail("Deploy", "no room").service("s3"));
    let by_name = |service| spec(service, &fixtures::of(service).attributes(&|it| it.name()));
    let [a, b] = ["a", "b"].map(|name| record(name).build().as_spec());
    let specs = [
        a,
        b,
        by_name("s3bucket"),
        by_name("zones_v2"),
        by_name("s3"),
    ];

    let results = cloud.client().ensure_all(&specs).await;
    let succeeded = Vec::from_iter(results.iter().map(Result::is_ok));
    assert_eq!(succeeded, [true, true, false, true, false], "{results:?}");
    assert!(
        results[2]
            .as_ref()
            .unwrap_err()
            .message()
            .contains("was not tried")
    );
    let jobs = cloud.jobs();
    assert_eq!(jobs.len(), 4);
    assert!(
        jobs[3].started < jobs[2].ended.unwrap(),
        "the records ran in turn"
    );
}

#[tokio::test]
async fn a_bulk_ensure_follows_the_references_of_a_type_that_is_given_by_its_id() {
    let cloud = Cloud::default();
    let by_id = |service| {
        let fixture = fixtures::of(service);
        let id = fixture.spec().service_id.to_string();
        spec(&id, &fixture.attributes(&|it| it.name()))
    };
    let specs = ["s3bucket", "s3"].map(by_id);
    for result in cloud.client().ensure_all(&specs).await {
        result.unwrap();
    }
    assert_eq!(cloud.take_jobs().last().unwrap(), "create s3bucket");
}

#[tokio::test]
async fn a_service_that_the_catalog_lacks_is_managed_by_its_id() {
    let mut novel = fixtures::of("redis").spec().clone();
    (novel.name, novel.service_id) = ("novel".into(), nubes_sdk::ServiceId(9000));
    let cloud = Cloud::serving([novel].into_iter().collect(), Settings::default());
    let client = cloud.client();
    let spec = spec("9000", &fixtures::of("redis").attributes(&|it| it.name()));

    let created = client.ensure(&spec).await.unwrap();
    assert_settled(&cloud, &client, &spec).await;
    client.run(&created, "suspend", &[]).await.unwrap();
    assert_eq!(
        client.get_dynamic("9000", "redis").await.unwrap().status(),
        Some("suspended")
    );
}

#[tokio::test]
async fn bad_input_names_its_attribute_and_writes_nothing() {
    let cloud = with_zone();
    let (client, www) = (cloud.client(), record("www").build().as_spec());
    for (attribute, spec) in [
        ("record_tll", www.clone().set("record_tll", 60)),
        ("record_ttl", www.clone().set("record_ttl", "soon")),
        ("record_type", www.clone().set("record_type", "B")),
        ("status", www.clone().set("status", "running")),
        ("zone_uid", www.clone().set("zone_uid", "no-such-zone")),
        ("resource_name", www.set("resource_name", " ")),
        (
            "git_revision",
            fixture(&cloud, "nodejs").set("git_revision", "v2"),
        ),
    ] {
        let error = client.ensure(spec).await.unwrap_err();
        assert_eq!(error.attribute().to_string(), attribute, "{error}");
    }
    cloud.assert_no_writes();
}
