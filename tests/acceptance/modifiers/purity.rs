//! The overlay only adds, and a modifier touches only what it owns.

use std::collections::BTreeSet;

use nubes_sdk::unstable::cloud::bundled_overlay;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_tests::{Cloud, Settings, Value, fixtures, json};

use super::driver::Driver;
use super::{ALB, ALLOCATION, ROUTED_NET, SNAT, counts, seed_network};

/// Every request of the life of an Edge and of its organization, with the UUIDs struck out.
fn base_requests(it: &Driver) -> Vec<String> {
    seed_network(&it.cloud);
    let is_uuid = |part: &&str| part.len() == 36 && part.split('-').count() == 5;
    let organization = it.import("vc_org", "acme");
    let mut config = json!({"resource_name": "acme", "resource_realm": "ngcloud.ru"});
    config["v_ip_configure"] = json!([{"name": "main", "count": 4}]);
    it.update("vc_org", &organization, config);

    let mut config = fixtures::of("vc_nsxt").attributes(&|_| "vdc".to_owned());
    config["resource_name"] = "own".into();
    let edge = it.create("vc_nsxt", config.clone());
    config["ip_space_name"] = "main".into();
    let edge = it.update("vc_nsxt", &edge, config);
    it.destroy("vc_nsxt", &edge).unwrap();
    assert_eq!(it.cloud.jobs().len(), 4);

    let lines = it.cloud.requests().into_iter().map(|request| {
        let (method, path) = (request.method, request.path);
        let line = format!("{method} {path} {:?} {}", request.query, request.body);
        let parts = line.split(['/', '"', ' ']).filter(|part| !is_uuid(part));
        Vec::from_iter(parts).join(" ")
    });
    lines.collect()
}

#[test]
fn base_schemas_and_requests_are_the_same_with_and_without_the_overlay() {
    let [with, without] = [bundled_overlay().unwrap(), Overlay::default()]
        .map(|overlay| Driver::on(Cloud::default(), &overlay));

    let mut added = BTreeSet::from_iter(with.engine.types().map(|ty| ty.name()));
    for base in without.engine.types() {
        let [one, other] = [base.schema(), with.ty(base.name()).schema()];
        assert!(
            format!("{one:?}") == format!("{other:?}"),
            "{}",
            base.name()
        );
        added.remove(base.name());
    }
    assert_eq!(added, BTreeSet::from([ALLOCATION, SNAT, ALB, ROUTED_NET]));
    assert_eq!(base_requests(&with), base_requests(&without));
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

#[test]
fn random_modifiers_in_random_order_change_only_what_they_own_and_end_at_their_inverse() {
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let settings = Settings {
            scalars_as_strings: rng.bool(),
            id_shift: rng.u32(..5000),
            ..Settings::default()
        };
        let it = Driver::on(Cloud::with(settings), &bundled_overlay().unwrap());
        seed_network(&it.cloud);
        let unowned = json!({"qosProfile": "gold"});
        it.cloud.drift("edge", unowned).unwrap();
        let live = || {
            let [edge, spare] = ["edge", "spare"].map(|name| it.cloud.params(name));
            json!({"edge": edge, "spare": spare, "acme": counts(&it.cloud, "acme")})
        };

        let cases = random_cases(&mut rng);
        // Each case comes up twice: first to be applied, then to be removed.
        let mut order = Vec::from_iter((0..cases.len()).chain(0..cases.len()));
        rng.shuffle(&mut order);
        let (mut expected, mut states) = (live(), vec![None; cases.len()]);
        for index in order {
            let case = &cases[index];
            if let Some(state) = states[index].take() {
                assert!(it.is_settled(case.name, &state, case.config.clone()));
                it.destroy(case.name, &state).unwrap();
                fixtures::merge(&mut expected, &case.removed);
            } else {
                states[index] = Some(it.create(case.name, case.config.clone()));
                fixtures::merge(&mut expected, &case.applied);
            }
            assert_eq!(live(), expected, "seed {seed}, after {}", case.config);
        }
    }
}
