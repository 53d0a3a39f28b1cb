//! What the manuals demand of databases and applications. Only a job checks it, so a create that
//! breaks it leaves a `not created` record.

use serde_json::Value;

use super::names::{EDGE, EXTERNAL_ADDRESS, LLM, ORGANIZATION, VAPP, VDC};
use crate::model::params::{Params, number, text_at, text_of};
use crate::model::record::Record;
use crate::model::store::{Key, Store};
use crate::model::uid::Uid;

fn ensure(holds: bool, fault: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Whether a create, modify or redeploy may turn `before` into `after`.
pub fn check_change(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    check_grows(before, after, "disk")?;
    let has = |service: &str| {
        store
            .find(&Key::Service(service.into()))
            .any(Record::exists)
    };
    match after.service.as_str() {
        "rabbitmq" => check_grows(before, after, "replicas"),
        "mariadb" | "nextcloud" if before.exists() => ensure(
            version(after) >= version(before),
            "The version can only go up",
        ),
        "postgres" => {
            let mode = after.member("mtlsConfiguration", "type").as_str();
            let needs_ssl = mode.is_some_and(|mode| !matches!(mode, "" | "off"));
            ensure(
                !needs_ssl || requires_ssl(after),
                "mTLS needs sslRequired true",
            )
        }
        _ if before.exists() => Ok(()),
        "nextcloud" => check_nextcloud(store, after),
        LLM => ensure(!has(LLM), "Организация LLM уже привязана к контрагенту"),
        EXTERNAL_ADDRESS => ensure(
            [ORGANIZATION, VDC, EDGE, VAPP].into_iter().all(has),
            "A public address needs an organization, a vDC, an Edge and a vApp first",
        ),
        _ => Ok(()),
    }
}

/// Whether any other operation may run with these values.
pub fn check_operation(
    store: &Store,
    record: &Record,
    operation: &str,
    given: &Params,
) -> Result<(), String> {
    let find = |noun, codes: &[&str]| {
        let is_named = |part: &&Params| {
            codes
                .iter()
                .all(|code| text_at(part, code) == text_at(given, code))
        };
        record.parts(noun).iter().find(is_named)
    };
    let amount = |params: &Params, code| params.get(code).and_then(number);
    match (record.service.as_str(), operation) {
        ("nextcloud", "create_backup") => check_velero(store, record, given),
        ("nextcloud", "recovery") => ensure(
            member(given, "accessConfiguration", "domain") != record.text("domain"),
            "The new instance needs a different domain",
        ),
        ("mongodb", "rollback") => ensure(
            find("backup", &["backupName"]).is_some(),
            format!("backup '{}' не найден", text_at(given, "backupName")),
        ),
        ("k8s_openbao", "recovery_secrets") => ensure(
            find("secrets", &["kvName", "secretPath"]).is_some(),
            format!("secret '{}' не найден", text_at(given, "secretPath")),
        ),
        ("kafka", "modify_topic") => {
            let brokers = number(record.member("clusterConfiguration", "replicas"));
            let topic = find("topic", &["nameTopic"]);
            let copies = amount(given, "replicas").or_else(|| amount(topic?, "replicas"));
            let most = [brokers, copies]
                .iter()
                .flatten()
                .fold(100, |all: i64, it| all.saturating_mul(*it));
            ensure(
                amount(given, "partitions") <= Some(most),
                format!("The cluster takes at most {most} partitions"),
            )
        }
        (LLM, "create_secrets" | "update_secrets") => {
            let team = find("team", &["teamName"]);
            let exceeds = |code| {
                let most = team.and_then(|team| amount(team, code));
                most.is_some() && amount(given, code) > most
            };
            ensure(
                !exceeds("rpmLimit") && !exceeds("tpmLimit"),
                "Лимиты API-ключа не могут превышать лимиты команды",
            )
        }
        _ => Ok(()),
    }
}

fn member(params: &Params, code: &str, member: &str) -> String {
    params
        .get(code)
        .map(|it| text_of(&it[member]))
        .unwrap_or_default()
}

fn check_grows(before: &Record, after: &Record, code: &str) -> Result<(), String> {
    match [before, after].map(|record| number(record.member("clusterConfiguration", code))) {
        [Some(old), Some(new)] if new < old => {
            Err(format!("The {code} cannot shrink from {old} to {new}"))
        }
        _ => Ok(()),
    }
}

fn version(record: &Record) -> Vec<u32> {
    record
        .text("version")
        .split('.')
        .flat_map(str::parse)
        .collect()
}

fn requires_ssl(postgres: &Record) -> bool {
    let setting: &Value = postgres.member("postgresConfiguration", "sslRequired");
    text_of(setting) == "true"
}

fn check_same_realm(record: &Record, other: &Record) -> Result<(), String> {
    let realm = record.text("resourceRealm");
    ensure(
        other.text("resourceRealm") == realm,
        format!("'{}' is not in the realm '{realm}'", other.name),
    )
}

fn check_nextcloud(store: &Store, nextcloud: &Record) -> Result<(), String> {
    let [postgres, redis] = ["psqlUid", "redisUid"].map(|code| store.follow(nextcloud, code));
    for other in postgres.iter().chain(&redis) {
        check_same_realm(nextcloud, other)?;
    }
    let Some(postgres) = postgres else {
        return Ok(());
    };
    ensure(
        !requires_ssl(postgres),
        "Nextcloud's PostgreSQL needs sslRequired false",
    )?;
    let has = |noun, code| {
        postgres
            .parts(noun)
            .iter()
            .any(|it| text_at(it, code) == "nextcloud")
    };
    ensure(
        !has("database", "dbName") && !has("user", "username"),
        "Nextcloud's PostgreSQL must have no database or user named nextcloud",
    )
}

fn check_velero(store: &Store, nextcloud: &Record, given: &Params) -> Result<(), String> {
    let velero_of =
        |backup: &Params| Uid::parse(&member(backup, "startupConfiguration", "veleroUid"));
    let velero = velero_of(given);
    if let Some(velero) = velero.and_then(|uid| store.record(uid)) {
        check_same_realm(nextcloud, velero)?;
    }
    ensure(
        nextcloud
            .parts("backup")
            .iter()
            .all(|earlier| velero_of(earlier) == velero),
        "Every backup must go to the same Velero",
    )
}
