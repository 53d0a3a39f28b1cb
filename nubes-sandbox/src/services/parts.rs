//! Sub-resources: what `create_user`, `modify_topic`, `remove_vdc` and their like act on.
//!
//! The parameters of a noun's delete operation are what tells one of them from another.

use std::collections::BTreeMap;

use nubes_sdk::unstable::contract::ServiceSpec;
use serde_json::{Value, json};

use super::containment::container;
use super::names::{LLM, VDC_GROUP, ZONE};
use super::verb::{Verb, split};
use super::{dns, vault};
use crate::model::params::{Params, entries, text_at, text_of};
use crate::model::record::Record;
use crate::model::store::Store;
use crate::model::uid::Uid;
use crate::{Quirk, Settings};

pub fn creates(operation: &str) -> bool {
    matches!(split(operation), Some((Verb::Create, _)))
}

/// Every sub-resource of `record`, with an entry for each noun that its service has.
pub fn all(service: &ServiceSpec, record: &Record) -> BTreeMap<String, Vec<Params>> {
    let nouns = service
        .operations
        .iter()
        .filter_map(|operation| split(&operation.name));
    let of = |noun| match (service.name.as_str(), noun) {
        (ZONE, "record") => dns::records(record),
        _ => record.parts(noun).to_vec(),
    };
    nouns.map(|(_, noun)| (noun.to_owned(), of(noun))).collect()
}

/// Runs a sub-resource verb. Any other operation, such as `rollback`, changes nothing that we model.
pub fn apply(
    store: &Store,
    settings: &Settings,
    service: &ServiceSpec,
    record: &mut Record,
    operation: &str,
    mut given: Params,
) -> Result<(), String> {
    let Some((verb, noun)) = split(operation) else {
        return Ok(());
    };
    if (service.name.as_str(), noun) == (VDC_GROUP, "vdc") {
        name_member(store, record, &mut given)?;
    }
    if let (Some(Value::String(name)), true) = (
        given.get_mut("username"),
        settings.has(Quirk::LowerCaseUserNames),
    ) {
        *name = name.to_lowercase();
    }
    let identity = identity(service, noun);
    for part in one_by_one(&identity, given) {
        let name = name_of(&identity, &part);
        let same = |other: &Params| !identity.is_empty() && name_of(&identity, other) == name;
        let place = record.parts(noun).iter().position(same);
        check(record, verb, noun, &name, &part)?;
        if noun.ends_with("user") {
            vault::keep_user(record, verb, &name, &part);
        }
        let parts = record.parts.entry(noun.to_owned()).or_default();
        match (verb, place) {
            (Verb::Create, None) => parts.push(part),
            (Verb::Create, Some(_)) => return Err(format!("{noun} '{name}' уже существует")),
            (_, None) => return Err(format!("{noun} '{name}' не найден")),
            (Verb::Modify, Some(place)) => update(&mut parts[place], part),
            (Verb::Delete, Some(place)) => {
                parts.remove(place);
                if let ("kv" | "team", Some(secrets)) = (noun, record.parts.get_mut("secrets")) {
                    secrets.retain(|secret| !same(secret));
                }
            }
        }
    }
    Ok(())
}

/// The codes of the parameters that name one `noun`.
pub fn identity<'a>(service: &'a ServiceSpec, noun: &str) -> Vec<&'a str> {
    let removal = service
        .operations
        .iter()
        .find(|other| split(&other.name) == Some((Verb::Delete, noun)));
    removal
        .iter()
        .flat_map(|removal| &removal.params)
        .map(|param| param.code.as_str())
        .collect()
}

/// Some verbs take a list of names, and act on each.
fn one_by_one(identity: &[&str], given: Params) -> Vec<Params> {
    let ([code], Some(Value::Array(names))) =
        (identity, identity.first().and_then(|code| given.get(*code)))
    else {
        return vec![given];
    };
    let alone = |name: &Value| {
        let mut part = given.clone();
        part.insert(
            (*code).to_owned(),
            if name.is_object() {
                json!([name])
            } else {
                name.clone()
            },
        );
        part
    };
    names
        .iter()
        .filter(|name| **name != json!({}))
        .map(alone)
        .collect()
}

pub fn name_of(identity: &[&str], part: &Params) -> String {
    let name = |code: &&str| {
        listed(part, code)
            .pop()
            .unwrap_or_else(|| text_at(part, code))
    };
    identity.iter().map(name).collect::<Vec<_>>().join("/")
}

/// The names in a list such as `[{"dbName": "a"}]`.
fn listed(part: &Params, code: &str) -> Vec<String> {
    entries(part.get(code))
        .flat_map(Params::values)
        .map(text_of)
        .collect()
}

fn update(part: &mut Params, mut change: Params) {
    let merges = change
        .remove("needFullUpdateSecret")
        .is_some_and(|full| full == false);
    if let (true, Some(Value::Object(old)), Some(Value::Object(new))) =
        (merges, part.get("secretData"), change.get_mut("secretData"))
    {
        for (key, value) in old {
            new.entry(key).or_insert_with(|| value.clone());
        }
    }
    part.append(&mut change);
}

/// A vDC joins its group by UUID and leaves it by name.
fn name_member(store: &Store, group: &Record, given: &mut Params) -> Result<(), String> {
    if let Some(vdc) = Uid::parse(&text_at(given, "vdcUid")).and_then(|uid| store.record(uid)) {
        if let [Some(its), Some(ours)] = [vdc, group].map(|it| container(store, it))
            && its.uid != ours.uid
        {
            return Err(format!("'{}' belongs to another organization", vdc.name));
        }
        given.insert("vdcName".into(), vdc.name.clone().into());
    }
    match store.follow(group, "vdcUid") {
        Some(primary) if primary.name == text_at(given, "vdcName") => {
            Err(format!("'{}' is the group's primary vDC", primary.name))
        }
        _ => Ok(()),
    }
}

/// Reserved names, and the rules by which one sub-resource depends on another.
fn check(record: &Record, verb: Verb, noun: &str, name: &str, part: &Params) -> Result<(), String> {
    let reserved: &[&str] = match (record.service.as_str(), noun) {
        ("postgres", "user") => &["admin", "postgres", "standby"],
        ("mariadb", "user") => &["root", "healthcheck", "mariadb.sys"],
        ("mariadb", "database") => &["mysql", "sys", "information_schema", "performance_schema"],
        _ => &[],
    };
    if reserved.contains(&name) {
        return Err(format!("The name '{name}' is reserved"));
    }
    if record.service == LLM && verb != Verb::Delete && !record.reconciled {
        return Err("Не хватает нужного гранта; run reconcile and retry".into());
    }
    let needs = |noun: &str, code: &str, name: String| match record
        .parts(noun)
        .iter()
        .any(|other| text_at(other, code) == name)
    {
        true => Ok(()),
        false => Err(format!("{noun} '{name}' не найден")),
    };
    match (verb, noun) {
        (Verb::Create, "database") if part.contains_key("dbOwner") => {
            needs("user", "username", text_at(part, "dbOwner"))
        }
        (Verb::Create, "user") => listed(part, "dbName")
            .into_iter()
            .try_for_each(|name| needs("database", "dbName", name)),
        (Verb::Create, "secrets") if part.contains_key("kvName") => {
            needs("kv", "kvName", text_at(part, "kvName"))
        }
        (Verb::Create, "secrets") if part.contains_key("teamName") => {
            needs("team", "teamName", text_at(part, "teamName"))
        }
        (Verb::Delete, "user") => match record
            .parts("database")
            .iter()
            .find(|database| text_at(database, "dbOwner") == name)
        {
            Some(database) => Err(format!(
                "The user '{name}' owns the database '{}'",
                text_at(database, "dbName")
            )),
            None => Ok(()),
        },
        (Verb::Delete, "database") if record.service == "mariadb" => {
            match record
                .parts("user")
                .iter()
                .find(|user| listed(user, "dbName").iter().any(|bound| bound == name))
            {
                Some(user) => Err(format!(
                    "The user '{}' is bound to the database '{name}'",
                    text_at(user, "username")
                )),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}
