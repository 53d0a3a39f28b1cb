use serde_json::{Value, json};

use crate::rules::{assert_fails, chain, create};
use crate::sub_resources::user;
use crate::support::Api;

fn realm(name: &str) -> Value {
    json!({"startupConfiguration": {"resourceRealm": name}})
}

#[test]
fn nextcloud_needs_a_plain_postgres_of_its_realm_and_fails_only_in_its_job() {
    let api = Api::start();
    let home = "k8s-4-ext-nubes-ru";
    let startup = json!({"psqlUid": api.seeded("postgres"), "redisUid": api.seeded("redis")});
    let attempt = || {
        create(
            &api,
            "nextcloud",
            "files",
            json!({"startupConfiguration": startup}),
        )
    };
    assert_fails(attempt(), "sslRequired false");
    assert_eq!(api.instance("files").unwrap().status, "not created");
    api.drift(
        "postgres",
        json!({"postgresConfiguration": {"sslRequired": false}}),
    )
    .unwrap();

    for other in ["postgres", "redis"] {
        api.drift(other, realm("elsewhere")).unwrap();
        assert_fails(attempt(), &format!("'{other}' is not in the realm"));
        api.drift(other, realm(home)).unwrap();
    }
    api.run("postgres", "create_user", user("nextcloud"))
        .unwrap();
    assert_fails(attempt(), "named nextcloud");
    api.run("postgres", "delete_user", json!({"username": "nextcloud"}))
        .unwrap();
    attempt().unwrap();
}

#[test]
fn nextclouds_backups_all_go_to_one_velero_of_its_realm() {
    let api = Api::start();
    api.seeded("nextcloud");
    api.set_status("nextcloud", "suspended").unwrap();
    let back_up = |name, params| {
        let velero = json!({"veleroUid": api.seed("k8s_velero", name, params).unwrap()});
        api.run(
            "nextcloud",
            "create_backup",
            json!({"startupConfiguration": velero}),
        )
    };
    assert_fails(back_up("far", realm("elsewhere")), "not in the realm");
    back_up("first", json!({})).unwrap();
    assert_fails(back_up("second", json!({})), "the same Velero");
}

#[test]
fn an_application_needs_what_it_runs_on() {
    let api = Api::start();
    for (service, code) in [("gitea", "psqlUid"), ("akhq", "kafkaUid")] {
        assert_fails(
            create(&api, service, service, json!({"domain": service})),
            code,
        );
    }
    let address = json!({"serviceUid": api.seeded("redis"), "ipSpaceName": "public", "internalAddrAccess": "10.0.0.5", "fromServiceNamespace": "a"});
    assert_fails(
        create(&api, "vcexternalip", "ip", address.clone()),
        "a vApp first",
    );
    create(&chain().0, "vcexternalip", "ip", address).unwrap();
}

#[test]
fn the_machines_that_run_must_fit_in_their_vdc() {
    let (api, _) = chain();
    api.drift("vc_vdc", json!({"cpuAllocated": 8})).unwrap();
    let vapp = api.instance("vapp").unwrap().uid;
    let machine = |name| {
        let params = json!({
            "vappUid": vapp, "vmName": name, "vmCpu": 6, "imageVm": "Debian_13-20G",
            "userPublicKey": "key",
        });
        create(&api, "vc_vm_v3", name, params)
    };
    let full = "[400:VALIDATION] Unable to perform this action";
    machine("one").unwrap();
    assert_fails(machine("two"), full);
    assert_fails(api.run("one", "modify", json!({"vmCpu": 9})), full);
    api.run("one", "suspend", json!({})).unwrap();
    machine("two").unwrap();
    assert_fails(api.run("one", "resume", json!({})), full);
}

#[test]
fn a_job_refuses_what_its_manual_forbids() {
    let api = Api::start();
    for service in ["mariadb", "mongodb", "postgres", "k8s_openbao", "llm_ai"] {
        api.seeded(service);
    }
    let size = |replicas| json!({"clusterConfiguration": {"replicas": replicas}});
    api.seed("rabbitmq", "rabbitmq", size(3)).unwrap();
    api.seed("kafka", "kafka", size(1)).unwrap();
    let topic = |partitions| json!({"nameTopic": "t", "partitions": partitions, "replicas": 1});
    api.run("kafka", "create_topic", topic(1)).unwrap();
    let team = json!({"teamName": "t", "models": ["m"], "rpmLimit": 10, "tpmLimit": 10});
    api.run("llm_ai", "create_team", team).unwrap();

    #[rustfmt::skip]
    let cases = [
        ("rabbitmq", "modify", size(1), "replicas cannot shrink"),
        ("mariadb", "modify", json!({"mariadbConfiguration": {"version": "8.4.0"}}), "only go up"),
        ("postgres", "modify", json!({"mtlsConfiguration": {"type": "auto"}, "postgresConfiguration": {"sslRequired": false}}), "sslRequired true"),
        ("mongodb", "rollback", json!({"backupName": "none"}), "не найден"),
        ("k8s_openbao", "recovery_secrets", json!({"kvName": "a", "secretPath": "b", "secretVersion": "1"}), "не найден"),
        ("kafka", "modify_topic", topic(101), "at most 100 partitions"),
        ("llm_ai", "create_secrets", json!({"keyName": "k", "teamName": "t", "models": ["m"], "rpmLimit": 11, "tpmLimit": 10}), "Лимиты API-ключа"),
    ];
    for (instance, operation, params, reason) in cases {
        assert_fails(api.run(instance, operation, params), reason);
    }
}
