use serde_json::{Value, json};

use crate::support::Api;

pub fn user(name: &str) -> Value {
    json!({"username": name, "role": "ddl_user", "mtlsAccess": false})
}

pub fn record(kind: &str, value: &str) -> Value {
    json!({"recordName": "www", "recordType": kind, "recordTTL": 60, "recordInput": [{"record": value}]})
}

#[test]
fn a_database_needs_its_owner_and_pins_it() {
    let api = Api::start();
    let uid = api.seeded("postgres");
    let database = json!({"dbName": "shop", "dbOwner": "alice"});
    api.fails(&uid, "create_database", database.clone(), "не найден");
    api.fails(&uid, "create_user", user("postgres"), "reserved");
    api.succeeds(&uid, "create_user", user("alice"));
    api.fails(&uid, "create_user", user("alice"), "уже существует");
    api.succeeds(&uid, "create_database", database.clone());

    let state = &api.read(&uid)["state"];
    assert_eq!(
        (
            &state["out"]["databases"]["shop"],
            &state["vault"]["fields"]
        ),
        (&database, &json!(["users"]))
    );
    let secret = api.get(&format!("/instances/{uid}/vault/users")).json();
    let users: Value = serde_json::from_str(secret["value"].as_str().unwrap()).unwrap();
    assert_eq!(users["alice"]["password"].as_str().unwrap().len(), 24);

    api.fails(&uid, "delete_user", json!({"username": "alice"}), "owns");
    api.succeeds(&uid, "delete_database", json!({"dbName": "shop"}));
    api.succeeds(&uid, "delete_user", json!({"username": "alice"}));
    assert_eq!(api.instance(&uid).unwrap().vault["users"], "{}");
}

#[test]
fn a_topic_exists_though_the_state_does_not_show_it() {
    let api = Api::start();
    let uid = api.seeded("kafka");
    api.succeeds(
        &uid,
        "create_topic",
        json!({"nameTopic": "orders", "partitions": 1, "replicas": 1}),
    );
    api.succeeds(
        &uid,
        "modify_topic",
        json!({"nameTopic": "orders", "partitions": 3}),
    );
    assert_eq!(
        api.instance(&uid).unwrap().sub_resources["topic"][0]["partitions"],
        "3"
    );
    assert!(!api.read(&uid).to_string().contains("orders"));
}

#[test]
fn records_are_replaced_and_deleted_by_name_alone() {
    let api = Api::start();
    let uid = api.seeded("zones_v2");
    let entry = |name, kind, value| json!({"recordName": name, "recordType": kind, "recordInput": value, "recordTTL": 60});
    let mail = entry("mail", "A", "192.0.2.2");
    let zone =
        json!({"records": [entry("www", "A", "192.0.2.1"), entry("www", "TXT", "hello"), mail]});
    let records = || api.read(&uid)["state"]["params"]["records"].take();

    api.succeeds(&uid, "modify", zone.clone());
    api.fails(
        &uid,
        "modify_record",
        record("CNAME", "example.org"),
        "not a valid value",
    );
    api.succeeds(&uid, "modify_record", record("CNAME", "example.org."));
    assert_eq!(
        records(),
        json!([mail, entry("www", "CNAME", "example.org.")])
    );
    api.succeeds(&uid, "modify", zone);
    api.succeeds(&uid, "delete_record", json!({"recordName": "www"}));
    assert_eq!(records(), json!([mail]));
}

#[test]
fn a_verb_that_takes_a_list_acts_on_each_name() {
    let api = Api::start();
    let (organization, mongodb) = (api.seeded("vc_org"), api.seeded("mongodb"));
    api.succeeds(
        &organization,
        "create_user",
        json!({"admins": [{"email": "a@example.org"}, {"email": "b@example.org"}]}),
    );
    api.succeeds(
        &organization,
        "delete_user",
        json!({"admins": [{"email": "a@example.org"}]}),
    );
    let users = &api.instance(&organization).unwrap().sub_resources["user"];
    assert_eq!(
        json!(users),
        json!([{"admins": [{"email": "b@example.org"}]}])
    );

    api.succeeds(&mongodb, "create_backup", json!({"backupName": "one"}));
    api.fails(
        &mongodb,
        "delete_backup",
        json!({"backupName": ["one", "two"]}),
        "не найден",
    );
    api.succeeds(&mongodb, "delete_backup", json!({"backupName": "one"}));
    assert_eq!(api.read(&mongodb)["state"]["out"]["backups"], json!({}));
}

#[test]
fn secrets_merge_on_update_and_go_with_their_store() {
    let api = Api::start();
    let uid = api.seeded("k8s_openbao");
    let secret = |data| json!({"kvName": "kv", "secretPath": "a/b", "secretData": data});
    let secrets = || api.instance(&uid).unwrap().sub_resources["secrets"].clone();
    api.fails(
        &uid,
        "create_secrets",
        secret(json!({"a": "1"})),
        "не найден",
    );
    api.succeeds(&uid, "create_kv", json!({"kvName": "kv"}));
    api.succeeds(&uid, "create_secrets", secret(json!({"a": "1"})));
    api.succeeds(&uid, "update_secrets", secret(json!({"b": "2"})));
    assert_eq!(secrets()[0]["secretData"], json!({"a": "1", "b": "2"}));
    api.succeeds(&uid, "delete_kv", json!({"kvName": "kv"}));
    assert!(secrets().is_empty());
}

#[test]
fn a_vdc_joins_by_uuid_and_leaves_by_name() {
    let api = Api::start();
    let group = api
        .seed(
            "vc_vdc_group",
            "group",
            json!({"vdcUid": api.seeded("vc_vdc")}),
        )
        .unwrap();
    api.succeeds(
        &group,
        "add_vdc",
        json!({"vdcUid": api.seed("vc_vdc", "second", json!({})).unwrap()}),
    );
    api.fails(
        &group,
        "remove_vdc",
        json!({"vdcName": "vc_vdc"}),
        "primary",
    );
    api.succeeds(&group, "remove_vdc", json!({"vdcName": "second"}));
}

#[test]
fn a_team_needs_a_reconcile_first() {
    let api = Api::start();
    let uid = api.register("llm_ai", "llm").uid();
    api.run(&uid, "create", json!({})).unwrap();
    let team = json!({"teamName": "a", "models": ["m"], "rpmLimit": 1, "tpmLimit": 1});
    api.fails(&uid, "create_team", team.clone(), "reconcile");
    api.succeeds(&uid, "reconcile", json!({}));
    api.succeeds(&uid, "create_team", team);
}
