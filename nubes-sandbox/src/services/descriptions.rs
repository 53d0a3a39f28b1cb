//! What the descriptions of single parameters demand. Only a job checks it.

use std::collections::HashSet;

use serde_json::Value;

use super::containment::{container, containers, contents};
use super::names::{CLUSTER, LLM, ORGANIZATION, VAPP, VM};
use crate::model::params::{Params, entries, number, text_at, text_of};
use crate::model::record::Record;
use crate::model::store::{Key, Store};

/// Whether a create, modify or redeploy may leave the instance as `after`.
pub fn check_change(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    let amount = |group, code| number(after.member(group, code));
    match after.service.as_str() {
        "mariadb" => {
            let grows = text_of(after.member("autoscaleConfiguration", "enabled")) == "true";
            let quota = amount("autoscaleConfiguration", "quota");
            if grows && quota < amount("clusterConfiguration", "disk") {
                return Err("The autoscale quota is below the disk's size".into());
            }
            Ok(())
        }
        "postgres" => {
            let is_automatic = after.member("mtlsConfiguration", "type") == "auto";
            let authority = amount("mtlsConfiguration", "durationCA");
            if is_automatic && authority < amount("mtlsConfiguration", "durationServer") {
                return Err("The server's certificate would outlive its CA".into());
            }
            Ok(())
        }
        CLUSTER | "vc_mgmt_sthutrval_cluster" => check_worker_groups(after),
        _ if before.exists() => Ok(()),
        "harbor" if after.text("pvType") == "s3" && after.text("s3Uid").is_empty() => {
            Err("pvType s3 needs s3Uid".into())
        }
        "akhq" => {
            let all = store.find(&Key::Service(after.service.clone()));
            let realm = after.text("resourceRealm");
            let beside = all.filter(|it| it.exists() && it.text("resourceRealm") == realm);
            check_unique(beside, after, "domain")
        }
        VM => {
            let beside = container(store, after).map(|vapp| contents(store, vapp));
            check_unique(beside.into_iter().flatten(), after, "vmName")
        }
        VAPP => {
            let organization = containers(store, after).find(|it| it.service == ORGANIZATION);
            let beside = organization.map(|it| contents(store, it));
            check_unique(beside.into_iter().flatten(), after, "vappName")
        }
        _ => Ok(()),
    }
}

/// Whether any other operation may run with these values.
pub fn check_operation(record: &Record, operation: &str, given: &Params) -> Result<(), String> {
    match (record.service.as_str(), operation) {
        ("kafka", "create_topic" | "modify_topic") => {
            let brokers = number(record.member("clusterConfiguration", "replicas"));
            if given.get("replicas").and_then(number) > brokers {
                return Err("The replication factor is larger than the number of brokers".into());
            }
        }
        ("k8s_openbao", "create_secrets" | "update_secrets") => {
            let data = given.get("secretData").and_then(Value::as_object);
            if data.is_none_or(Params::is_empty) {
                return Err("secretData needs at least one entry".into());
            }
        }
        (LLM, "create_secrets") => {
            let name = text_at(given, "keyName");
            let is_in_another_team = |key: &Params| {
                text_at(key, "keyName") == name
                    && text_at(key, "teamName") != text_at(given, "teamName")
            };
            if record.parts("secrets").iter().any(is_in_another_team) {
                return Err(format!("Another team has a key called '{name}'"));
            }
        }
        _ => {}
    }
    Ok(())
}

fn check_unique<'a>(
    mut others: impl Iterator<Item = &'a Record>,
    record: &Record,
    code: &str,
) -> Result<(), String> {
    let value = record.text(code);
    let has_it = |other: &Record| {
        other.uid != record.uid && other.service == record.service && other.text(code) == value
    };
    match others.any(has_it) {
        true => Err(format!("{code} '{value}' уже существует")),
        false => Ok(()),
    }
}

fn check_worker_groups(cluster: &Record) -> Result<(), String> {
    let mut names = HashSet::new();
    for group in entries(cluster.params.get("workerConfiguration")) {
        let name = text_at(group, "groupName");
        let [least, most] = ["autoscaleMin", "autoscaleMax"].map(|it| number(group.get(it)?));
        if text_at(group, "autoscale") == "true" && most < least {
            return Err(format!(
                "autoscaleMax of '{name}' is below its autoscaleMin"
            ));
        }
        if !names.insert(name.clone()) {
            return Err(format!("Two worker groups are called '{name}'"));
        }
    }
    Ok(())
}
