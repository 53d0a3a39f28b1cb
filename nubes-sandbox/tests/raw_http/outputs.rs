use std::collections::BTreeSet;

use nubes_sandbox::Quirk;
use serde_json::{Value, json};

use crate::rules::chain;
use crate::sub_resources::user;
use crate::support::{Api, CATALOG};

fn out(api: &Api, instance: &str) -> Value {
    api.read(&api.instance(instance).unwrap().uid)["state"]["out"].take()
}

/// Each case is a service, a JSON pointer into its `state.out`, and how the text there starts.
#[track_caller]
fn assert_outputs(api: &Api, cases: &[(&str, &str, &str)]) {
    for (service, pointer, start) in cases {
        if api.instance(service).is_err() {
            api.seeded(service);
        }
        let out = out(api, service);
        let text = out.pointer(pointer).and_then(Value::as_str);
        assert!(
            text.is_some_and(|it| it.starts_with(start)),
            "{service} {pointer}: {out}"
        );
    }
}

#[test]
fn outputs_have_the_shapes_that_live_instances_showed() {
    #[rustfmt::skip]
    assert_outputs(&Api::start(), &[
        ("postgres", "/internalMaster", "postgresqlk8s-master."),
        ("postgres", "/monitoring/resourceMetrics", "https://"),
        ("mariadb", "/internalConnect/master", "mariak8s-mariadb-cluster."),
        ("mongodb", "/internalConnect", "mongok8s-psmdb-db-master."),
        ("clickhouse", "/localConnectionUrlHttp", "http://clickhouse-clickhousek8s."),
        ("redis", "/internalConnect/master", "redis"),
        ("rabbitmq", "/internalConnect", "rabbitmqk8s."),
        ("rabbitmq", "/externalConnect/admin", "admin."),
        ("kafka", "/internalConnect/brokers/broker-1/fqdn", "broker-1."),
        ("s3", "/isTrial", "true"),
        ("valo_tenant", "/isDemo", "true"),
        ("k8s_sthutrval_cluster", "/ingressAddress", "203.0.113."),
        ("pgadmin", "/connectionUrl", "https://pgadmin-1.pgadmink8s."),
        ("flask", "/connectionUrl", "https://flask-"),
        ("llm_ai", "/connectionUrl", "https://llm.sandbox.example/v1/chat/completions"),
        ("zones_v2", "/dnsServers/0", "192.0.2."),
    ]);
}

#[test]
fn a_switch_gives_the_shapes_of_the_manuals_and_of_older_instances() {
    let api = Api::start();
    api.only(Quirk::OtherOutputs);
    let exposed = json!({"accessConfiguration": {"masterIpSpace": "public"}});
    for service in ["postgres", "mariadb", "rabbitmq"] {
        api.seed(service, service, exposed.clone()).unwrap();
    }
    #[rustfmt::skip]
    assert_outputs(&api, &[
        ("postgres", "/internalConnect/slave", "postgresqlk8s-slave."),
        ("postgres", "/externalConnect/master/ip", "203.0.113."),
        ("postgres", "/monitoring/allDashboards", "https://"),
        ("mariadb", "/internalConnect/master/dns", "mariak8s-"),
        ("mariadb", "/externalConnect/master/dns", "write."),
        ("rabbitmq", "/inernalConnect/master", "rabbitmqk8s."),
        ("rabbitmq", "/externalConnect/master/fqdn", "write."),
        ("akhq", "/connectionUrl", "akhq."),
    ]);
    let postgres = out(&api, "postgres");
    assert_ne!(postgres["adminPass"], postgres["standbyPass"]);
    assert_eq!(postgres, out(&api, "postgres"));
}

#[test]
fn a_change_of_size_changes_no_output_and_no_secret() {
    let api = Api::start();
    let mut resized = 0;
    for service in CATALOG.services() {
        let size = service
            .operation("modify")
            .and_then(|it| it.param("clusterConfiguration"));
        if size.is_some_and(|it| it.sub_params.iter().any(|member| member.code == "memory")) {
            let uid = api.seeded(&service.name);
            let before = api.instance(&uid).unwrap();
            let size = json!({"clusterConfiguration": {"memory": 1024}});
            api.run(&uid, "modify", size)
                .unwrap_or_else(|it| panic!("{}: {it}", service.name));
            let after = api.instance(&uid).unwrap();
            assert_eq!((before.out, before.vault), (after.out, after.vault));
            resized += 1;
        }
    }
    assert!(resized >= 10);
}

#[test]
fn a_machine_has_an_address_in_its_edges_pool_and_perhaps_an_external_one() {
    let (api, _) = chain();
    api.drift(
        "vc_nsxt",
        json!({"routedNetConfiguration": {"ipAddrPool": "10.20.30.0/24"}}),
    )
    .unwrap();
    let vapp = api.instance("vapp").unwrap().uid;
    for (name, space) in [("one", "no-needed"), ("two", "public")] {
        api.seed(
            "vc_vm_v3",
            name,
            json!({"vappUid": vapp, "ipSpaceName": space}),
        )
        .unwrap();
    }
    assert_outputs(
        &api,
        &[
            ("one", "/internalIp", "10.20.30."),
            ("two", "/externalIp", "203.0.113."),
        ],
    );
    assert_ne!(
        out(&api, "one")["internalIp"],
        out(&api, "two")["internalIp"]
    );
    assert_eq!(out(&api, "one")["externalIp"], "");
}

#[test]
fn each_kind_of_user_has_its_credentials_in_the_parents_vault() {
    let api = Api::start();
    #[rustfmt::skip]
    let cases = [
        ("postgres", "create_user", user("alice"), "password"),
        ("mongodb", "create_user", json!({"username": "alice", "dbName": "shop", "role": "read"}), "password"),
        ("s3", "create_sub_user", json!({"subUserName": "alice", "subUserAccess": "write"}), "accessKey secretKey"),
        ("kafka", "create_user", json!({"username": "alice", "operations": ["Read"], "nameTopic": "t", "group": "g"}),
            "ca.crt ca.p12 ca.password user.crt user.key user.p12 user.password"),
    ];
    for (service, operation, params, names) in cases {
        let uid = api.seeded(service);
        api.run(&uid, operation, params).unwrap();
        let users = api.get(&format!("/instances/{uid}/vault/users")).json()["value"].take();
        let users: Value = users.as_str().unwrap().parse().unwrap();
        let found = users["alice"]
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str);
        assert_eq!(BTreeSet::from_iter(found), names.split(' ').collect());
    }
    let tls = json!({"mongoConfiguration": {"tls": true}});
    for (service, params, field) in [("mariadb", json!({}), "adminPass"), ("mongodb", tls, "cer")] {
        let uid = api.seed(service, field, params).unwrap();
        assert!(api.instance(&uid).unwrap().vault.contains_key(field));
    }
}
