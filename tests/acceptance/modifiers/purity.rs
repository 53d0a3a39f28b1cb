//! The overlay only adds, and a modifier touches only what it owns.

use std::collections::BTreeSet;

use nubes_sdk::unstable::cloud::{bundled_catalog, bundled_overlay};
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::{Client, Destroy};
use nubes_tests::{Cloud, Settings, Value, fixtures, json, spec};

use super::{ALB, ALLOCATION, ROUTED_NET, SNAT, counts, network_cloud, seed_network};

/// Every request of the life of an Edge and of its organization, with the UUIDs struck out.
async fn base_requests(engine: Engine) -> Vec<String> {
    let cloud = network_cloud();
    let client = Client::builder()
        .endpoint(cloud.endpoint())
        .token(cloud.token())
        .engine(engine)
        .build()
        .unwrap();
    let organization =
        json!({"resource_name": "acme", "v_ip_configure": [{"name": "main", "count": 4}]});
    client.update(spec("vc_org", &organization)).await.unwrap();

    let attributes = fixtures::of("vc_nsxt").attributes(&|_| "vdc".to_owned());
    let edge = spec("vc_nsxt", &attributes).set("resource_name", "own");
    client.create(&edge).await.unwrap();
    let edge = edge.set("ip_space_name", "main");
    client.update(&edge).await.unwrap();
    client.destroy(&edge, Destroy::Default).await.unwrap();
    assert_eq!(cloud.jobs().len(), 4);

    let is_uuid = |part: &&str| part.len() == 36 && part.split('-').count() == 5;
    let lines = cloud.requests().into_iter().map(|request| {
        let (method, path) = (request.method, request.path);
        let line = format!("{method} {path} {:?} {}", request.query, request.body);
        let parts = line.split(['/', '"', ' ']).filter(|part| !is_uuid(part));
        Vec::from_iter(parts).join(" ")
    });
    // Reads that are made side by side arrive in no fixed order.
    let mut lines = Vec::from_iter(lines);
    let are_reads = |one: &String, next: &String| one.starts_with("GET") && next.starts_with("GET");
    lines.chunk_by_mut(are_reads).for_each(<[_]>::sort);
    lines
}

#[tokio::test]
async fn base_schemas_and_requests_are_the_same_with_and_without_the_overlay() {
    let without = Engine::new(bundled_catalog().unwrap()).unwrap();
    let mut with = without.clone();
    bundled_overlay().unwrap().install(&mut with).unwrap();

    let mut added = BTreeSet::from_iter(with.types().map(|ty| ty.name()));
    for base in without.types() {
        let [one, other] = [base.schema(), with.get(base.name()).unwrap().schema()];
        assert!(
            format!("{one:?}") == format!("{other:?}"),
            "{}",
            base.name()
        );
        added.remove(base.name());
    }
    assert_eq!(added, BTreeSet::from([ALLOCATION, SNAT, ALB, ROUTED_NET]));
    assert_eq!(base_requests(with).await, base_requests(without).await);
}

/// A modifier, and the instance as it must be while that is applied and once it is removed.
struct Case {
    name: &'static str,
    config: Value,
    applied: Value,
    removed: Value,
}

fn random_cases(rng: &mut fastrand::Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for edge in ["edge", "spare"] {
        let (count, dns) = (rng.u32(1..=4), format!("192.0.2.{}", rng.u8(1..200)));
        let net = json!({edge: {"routedNetConfiguration": {"secondDns": dns}}});
        let balancer = |on| json!({edge: {"needEnableAVI": on, "virtualServicesCount": count}});
        cases.push(Case {
            name: SNAT,
            config: json!({"nsxt_uid": edge, "ip_space_name": "main"}),
            applied: json!({edge: {"ipSpaceName": "main"}}),
            removed: json!({edge: {"ipSpaceName": "no-needed"}}),
        });
        cases.push(Case {
            name: ALB,
            config: json!({
                "nsxt_uid": edge, "need_enable_avi": true, "virtual_services_count": count,
            }),
            applied: balancer(true),
            removed: balancer(false),
        });
        cases.push(Case {
            name: ROUTED_NET,
            config: json!({"nsxt_uid": edge, "routed_net_configuration": {"second_dns": dns}}),
            applied: net.clone(),
            removed: net,
        });
    }
    for space in ["a", "b", "c"] {
        let count = rng.u32(1..20);
        let entries = json!([{"name": space, "count": count}]);
        cases.push(Case {
            name: ALLOCATION,
            config: json!({"organization": "acme", "vip_configure": entries}),
            applied: json!({"acme": {space: count}}),
            removed: json!({"acme": {space: 0}}),
        });
    }
    cases.retain(|_| rng.u8(..4) > 0);
    cases
}

#[tokio::test]
async fn random_modifiers_in_random_order_change_only_what_they_own_and_end_at_their_inverse() {
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let settings = Settings {
            scalars_as_strings: rng.bool(),
            id_shift: rng.u32(..5000),
            ..Settings::default()
        };
        let cloud = Cloud::with(settings);
        let client = cloud.client();
        seed_network(&cloud);
        let unowned = json!({"qosProfile": "gold"});
        cloud.drift("edge", unowned).unwrap();
        let live = || {
            let [edge, spare] = ["edge", "spare"].map(|name| cloud.params(name));
            json!({"edge": edge, "spare": spare, "acme": counts(&cloud, "acme")})
        };

        let cases = random_cases(&mut rng);
        // Each case comes up twice: first to be applied, then to be removed.
        let mut order = Vec::from_iter((0..cases.len()).chain(0..cases.len()));
        rng.shuffle(&mut order);
        let mut expected = live();
        let mut applied = BTreeSet::new();
        for index in order {
            let case = &cases[index];
            let modifier = spec(case.name, &case.config);
            if applied.insert(index) {
                client.create(&modifier).await.unwrap();
                fixtures::merge(&mut expected, &case.applied);
            } else {
                assert!(client.plan(&modifier).await.unwrap().is_empty());
                client.destroy(&modifier, Destroy::Default).await.unwrap();
                fixtures::merge(&mut expected, &case.removed);
            }
            assert_eq!(live(), expected, "seed {seed}, after {}", case.config);
        }
    }
}
