//! The destroy table, and what a modifier leaves alone.

use nubes_sdk::modifier::VcOrgIpAllocation;
use nubes_sdk::modifier::vc_org_ip_allocation::VipConfigureEntry;
use nubes_sdk::services::{PostgresDatabase, PostgresUser, Redis};
use nubes_sdk::{AsSpec, Destroy, ErrorKind, Spec};
use nubes_tests::{Cloud, fixtures, json, parts, spec};

use super::{NO_JOBS, fixture, kind_of, record, with_zone};

#[tokio::test]
async fn an_instance_is_suspended_with_a_warning_until_its_deletion_is_asked_for() {
    let cloud = Cloud::default();
    fixtures::of("redis").seed(&cloud);
    let ((client, warnings), redis) = (cloud.watched_client(), Redis::existing("redis"));
    let redis = redis.build();

    client.destroy(&redis, Destroy::Keep).await.unwrap();
    let forget = Redis::existing("redis").suspend_on_destroy(false).build();
    client.destroy(forget, Destroy::Default).await.unwrap();
    assert_eq!(cloud.take_jobs(), NO_JOBS);
    client.destroy(&redis, Destroy::Default).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["suspend redis"]);
    let left = "Left on the platform";
    assert_eq!(
        *warnings.lock().unwrap(),
        [left, left, "Suspended, not deleted"]
    );

    for _ in 0..2 {
        client.destroy(&redis, Destroy::Delete).await.unwrap();
    }
    assert_eq!(cloud.take_jobs(), ["delete redis"]);
}

#[tokio::test]
async fn data_is_refused_and_what_is_disposable_is_deleted() {
    let cloud = with_zone();
    fixtures::of("postgres").seed(&cloud);
    let client = cloud.client();
    let user = PostgresUser::builder()
        .postgres_id("postgres")
        .username("clerk")
        .role("ddl_user");
    let user = client.ensure(user.build()).await.unwrap();
    let shop = PostgresDatabase::builder()
        .postgres_id("postgres")
        .db_name("shop")
        .db_owner("clerk");
    let shop = client.ensure(shop.build()).await.unwrap();
    let bucket = client.ensure(fixture(&cloud, "s3bucket")).await.unwrap();
    let www = client.ensure(record("www").build()).await.unwrap();
    cloud.clear_logs();

    assert_eq!(
        kind_of(client.destroy(&shop, Destroy::Default).await),
        ErrorKind::Protected
    );
    assert_eq!(
        kind_of(client.destroy(&bucket, Destroy::Default).await),
        ErrorKind::Protected
    );
    cloud.assert_no_writes();

    client.destroy(&shop, Destroy::Delete).await.unwrap();
    client.destroy(&user, Destroy::Default).await.unwrap();
    client.destroy(&www, Destroy::Default).await.unwrap();
    assert_eq!(
        cloud.take_jobs(),
        [
            "delete_database postgres",
            "delete_user postgres",
            "delete www"
        ]
    );
}

#[tokio::test]
async fn flags_that_contradict_each_other_or_are_no_booleans_destroy_nothing() {
    let cloud = with_zone();
    let client = cloud.client();
    let www = client.ensure(fixture(&cloud, "dnsrecord")).await.unwrap();
    cloud.clear_logs();
    let www = (*www).clone();
    let both = www
        .clone()
        .set("keep_on_destroy", true)
        .set("delete_on_destroy", true);
    for spec in [
        both,
        www.clone().set("keep_on_destroy", "yes"),
        www.set("keep", true),
    ] {
        assert_eq!(
            kind_of(client.destroy(spec, Destroy::Default).await),
            ErrorKind::InvalidInput
        );
    }
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_record_of_another_type_under_the_same_name_is_neither_overwritten_nor_deleted() {
    let cloud = Cloud::default();
    let client = cloud.client();
    let address = spec(
        "zones_v2_record",
        &parts::of("zones_v2_record").attributes(&cloud),
    );
    client.ensure(&address).await.unwrap();
    cloud.clear_logs();

    let text = address.set("record_type", "TXT");
    assert_eq!(kind_of(client.ensure(&text).await), ErrorKind::Protected);
    client.destroy(&text, Destroy::Default).await.unwrap();
    let read = client.get_dynamic("zones_v2_record", "zones-v2/api").await;
    let retyped = read.unwrap().as_spec().set("record_type", "TXT");
    client.destroy(&retyped, Destroy::Default).await.unwrap();
    cloud.assert_no_writes();

    // With the id, the type is what to change.
    client.ensure(&retyped).await.unwrap();
    let live = parts::of("zones_v2_record").live(&cloud);
    assert_eq!(live[0]["recordType"], "TXT");

    // A record with no type is one of the default type.
    let mut untyped = parts::of("zones_v2_record").attributes(&cloud);
    untyped["record_type"].take();
    cloud.clear_logs();
    let ensured = client.ensure(spec("zones_v2_record", &untyped)).await;
    assert_eq!(kind_of(ensured), ErrorKind::Protected);
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_keyed_modifier_touches_only_the_entries_that_it_names() {
    let cloud = Cloud::default();
    fixtures::of("vc_nsxt").seed(&cloud);
    let foreign = json!({"name": "theirs", "count": 2});
    cloud
        .drift("vc-org", json!({"vIPConfigure": [foreign]}))
        .unwrap();
    let counts = || {
        let entries = cloud.params("vc-org")["vIPConfigure"]
            .as_array()
            .unwrap()
            .clone();
        Vec::from_iter(
            entries
                .iter()
                .map(|it| format!("{} {}", it["name"], it["count"]).replace('"', "")),
        )
    };
    let client = cloud.client();
    let entry = VipConfigureEntry::builder()
        .name("internet-ipv4-v1")
        .count(3)
        .build();
    let ours = VcOrgIpAllocation::builder()
        .organization("vc-org")
        .vip_configure([entry.clone()]);
    let ours = ours.build();

    let applied = client.ensure(&ours).await.unwrap();
    assert_eq!(applied.vip_configure().unwrap(), [entry]);
    assert!(client.plan(&ours).await.unwrap().is_empty());
    client.ensure(&ours).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["modify vc-org"]);
    assert_eq!(counts(), ["theirs 2", "internet-ipv4-v1 3"]);

    let unnamed = VcOrgIpAllocation::existing("vc-org").build();
    assert_eq!(
        kind_of(client.destroy(unnamed, Destroy::Default).await),
        ErrorKind::InvalidInput
    );
    for _ in 0..2 {
        client.destroy(&applied, Destroy::Default).await.unwrap();
    }
    assert_eq!(cloud.take_jobs(), ["modify vc-org"]);
    assert_eq!(counts(), ["theirs 2", "internet-ipv4-v1 0"]);
}

#[tokio::test]
async fn a_renamed_copy_does_not_act_on_its_original() {
    let cloud = Cloud::default();
    fixtures::of("postgres").seed(&cloud);
    let client = cloud.client();
    let user = PostgresUser::builder()
        .postgres_id("postgres")
        .username("clerk")
        .role("ddl_user");
    let user = client.ensure(user.build()).await.unwrap().as_spec();
    let server = client.get_dynamic("postgres", "postgres").await.unwrap();
    fixtures::of("postgres").seed_as(&cloud, "staging", json!({}));
    cloud.clear_logs();

    let copy = server.as_spec().set("resource_name", "staging");
    let refused = ErrorKind::InvalidInput;
    assert_eq!(kind_of(client.suspend(&copy).await), refused);
    assert_eq!(kind_of(client.run(&copy, "suspend", &[]).await), refused);
    let renamed = user.clone().set("username", "other");
    for copy in [copy, renamed, user.clone().set("postgres_id", "staging")] {
        assert_eq!(
            kind_of(client.destroy(copy, Destroy::Delete).await),
            refused
        );
    }
    cloud.assert_no_writes();

    let respelled = user.set("postgres_id", "POSTGRES");
    client.destroy(respelled, Destroy::Delete).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["delete_user postgres"]);
}

#[tokio::test]
async fn a_delete_does_not_override_keep_on_destroy() {
    let cloud = Cloud::default();
    fixtures::of("redis").seed(&cloud);
    let kept = Redis::existing("redis").keep_on_destroy(true).build();
    let destroyed = cloud.client().destroy(kept, Destroy::Delete).await;
    assert_eq!(kind_of(destroyed), ErrorKind::Protected);
    cloud.assert_no_writes();
}

#[tokio::test]
async fn what_differs_from_its_description_in_a_fixed_value_is_not_deleted() {
    let cloud = Cloud::default();
    let client = cloud.client();
    fixtures::of("s3bucket").seed_as(&cloud, "files", json!({"bucketName": "archive"}));
    fixtures::of("s3").seed_as(&cloud, "other", json!({"displayName": "other"}));
    let bucket = Spec::new("s3bucket").set("resource_name", "files");

    for (attribute, value) in [("bucket_name", "scratch"), ("s3_user_uid", "other")] {
        let mistaken = bucket.clone().set(attribute, value);
        let error = client
            .destroy(&mistaken, Destroy::Delete)
            .await
            .unwrap_err();
        assert_eq!(error.attribute().to_string(), attribute, "{error}");
    }
    cloud.assert_no_writes();

    let meant = bucket
        .set("bucket_name", "archive")
        .set("s3_user_uid", fixtures::of("s3").name());
    client.destroy(&meant, Destroy::Delete).await.unwrap();
    assert_eq!(cloud.take_jobs(), ["delete files"]);
}
