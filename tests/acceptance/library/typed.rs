//! The generated structs.

use nubes_sdk::AsSpec;
use nubes_sdk::services::dnsrecord::RecordType;
use nubes_sdk::services::postgres::ClusterConfiguration;
use nubes_sdk::services::{Dnsrecord, Pgadmin, Postgres, PostgresUser};
use nubes_tests::{Cloud, fixtures, json};

use super::{fixture, with_zone};

#[tokio::test]
async fn a_partial_update_changes_one_member_and_keeps_the_others() {
    let cloud = Cloud::default();
    let client = cloud.client();
    client.ensure(fixture(&cloud, "postgres")).await.unwrap();
    let mut expected = cloud.params("postgres");
    expected["clusterConfiguration"]["cpu"] = json!(3000);

    let bigger = ClusterConfiguration::partial().cpu(3000).build();
    let change = Postgres::existing("postgres")
        .cluster_configuration(bigger)
        .build();
    let live = client.update(change).await.unwrap();

    for code in [
        "clusterConfiguration",
        "accessConfiguration",
        "backupConfiguration",
    ] {
        assert_eq!(cloud.params("postgres")[code], expected[code]);
    }
    let cluster = live.cluster_configuration().unwrap();
    assert_eq!(cluster.cpu(), Some(3000));
    assert_eq!(
        json!(cluster.disk()),
        expected["clusterConfiguration"]["disk"]
    );
}

#[tokio::test]
async fn an_enum_holds_a_value_that_the_catalog_does_not_list() {
    let cloud = with_zone();
    fixtures::of("dnsrecord").seed_as(&cloud, "www", json!({"recordType": "HTTPS"}));
    let www = cloud.client().get::<Dnsrecord>("www").await.unwrap();
    assert_eq!(www.record_type(), Some(RecordType::Other("HTTPS".into())));
    assert_eq!(RecordType::from("AAAA"), RecordType::Aaaa);
}

#[tokio::test]
async fn debug_shows_no_secret() {
    let cloud = Cloud::default();
    let client = cloud.client();
    fixtures::of("postgres").seed(&cloud);
    let user = PostgresUser::builder()
        .postgres_id("postgres")
        .username("clerk")
        .role("ddl_user");
    let user = client.ensure(user.build()).await.unwrap();
    let server = client.get::<Postgres>("postgres").await.unwrap();
    let admin = Pgadmin::existing("admin").password("sample-pass-1").build();

    let shown = format!(
        "{client:?} {user:?} {:?} {server:?} {:?} {admin:?} {:?}",
        *user,
        *server,
        admin.as_spec()
    );
    assert!(shown.contains("clerk"), "{shown}");
    assert!(
        server
            .secret("users")
            .unwrap()
            .contains(user.password().unwrap())
    );
    for secret in [user.password().unwrap(), "sample-pass-1", &cloud.token()] {
        assert!(!shown.contains(secret), "{shown}");
    }
}
