//! Zones and records. A zone keeps its records in `state.params.records`, one entry a value.

use std::collections::HashSet;
use std::net::{Ipv4Addr, Ipv6Addr};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ZONE;
use super::parts::{Verb, split};
use crate::platform::Params;
use crate::platform::store::{Key, Record, Store};
use crate::platform::uid::Uid;
use crate::platform::values::{entries, text_at};
use crate::{Quirk, Settings, Thing, Trace};

pub fn records(zone: &Record) -> Vec<Params> {
    entries(zone.params.get("records")).cloned().collect()
}

/// Any instance's parameters, with a zone's records as it reports them.
pub fn reported_params(store: &Store, record: &Record, settings: &Settings) -> Params {
    let mut params = record.params.clone();
    if record.service == ZONE && settings.has(Quirk::ZoneListsInstances) {
        let inside = store.find(&Key::Reference(record.uid));
        let instances = inside.filter(|it| it.service == "dnsrecord" && it.exists());
        let rows = instances.map(|it| {
            let mut row = it.params.clone();
            row.remove("zoneUid");
            row
        });
        let all = records(record).into_iter().chain(rows);
        params.insert("records".into(), all.collect());
    }
    params
}

pub fn check_change(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    match after.service.as_str() {
        "dnsrecord" => check_value(&after.params),
        ZONE if before.exists() => entries(after.params.get("records")).try_for_each(check_value),
        ZONE => {
            let name = after.text("zoneName");
            let same = |other: &Record| other.exists() && other.text("zoneName") == name;
            match store.find(&Key::Text(name.to_lowercase())).any(same) {
                true => Err(format!("Зона '{name}' уже существует")),
                false => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn check_value(record: &Params) -> Result<(), String> {
    let (kind, value) = (
        text_at(record, "recordType"),
        text_at(record, "recordInput"),
    );
    let fits = match kind.as_str() {
        "A" => value.parse::<Ipv4Addr>().is_ok(),
        "AAAA" => value.parse::<Ipv6Addr>().is_ok(),
        "CNAME" => value.ends_with('.'),
        _ => !value.is_empty(),
    };
    if fits {
        Ok(())
    } else {
        Err(format!(
            "'{value}' is not a valid value for a record of type {kind}"
        ))
    }
}

/// What a record verb does to a zone's list.
#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub zone: Uid,
    /// The name whose records go, whatever their types.
    removed: Option<String>,
    added: Vec<Params>,
}

impl Edit {
    /// The name that it brings into `zone`, or takes out of it.
    pub fn trace(&self, store: &Store, zone: &Record) -> Trace {
        let mut trace = Trace::default();
        match (self.added.first().map(name_of), &self.removed) {
            (Some(name), _) if !store.has_record(zone, &name) => {
                trace.made.push(Thing::part(zone, "record", &name));
            }
            (None, Some(name)) => trace.erased.push(Thing::part(zone, "record", name)),
            _ => {}
        }
        trace
    }

    /// Changes the list of `zone`, and keeps its [`names`] in step.
    pub fn apply(self, zone: &mut Record, names: &mut HashSet<String>) {
        let list = zone.params.entry("records").or_insert(Value::Null);
        let mut all = match list.take() {
            Value::Array(all) if all != [Value::from(Params::new())] => all,
            _ => Vec::new(),
        };
        if let Some(name) = &self.removed {
            all.retain(|record| !record.as_object().is_some_and(|it| is_named(it, name)));
            names.remove(&name.to_ascii_lowercase());
        }
        names.extend(self.added.iter().map(name_of));
        all.extend(self.added.into_iter().map(Value::from));
        *list = all.into();
    }
}

/// The lower-cased names of a zone's records.
pub fn names(zone: &Record) -> HashSet<String> {
    entries(zone.params.get("records")).map(name_of).collect()
}

fn name_of(record: &Params) -> String {
    text_at(record, "recordName").to_ascii_lowercase()
}

fn is_named(record: &Params, name: &str) -> bool {
    let own = record.get("recordName").and_then(Value::as_str);
    own.is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// What `operation` does, if it is a record verb of a zone.
pub fn edit(
    store: &Store,
    zone: &Record,
    operation: &str,
    given: &Params,
    settings: &Settings,
) -> Result<Option<Edit>, String> {
    let (ZONE, Some((verb, "record"))) = (zone.service.as_str(), split(operation)) else {
        return Ok(None);
    };
    let name = text_at(given, "recordName");
    let kept = match (verb, store.has_record(zone, &name)) {
        (Verb::Create, true) if !settings.has(Quirk::RecordsMerge) => {
            return Err(format!("Запись '{name}' уже существует"));
        }
        (Verb::Create, true) => {
            Vec::from_iter(entries(zone.params.get("records")).filter(|it| is_named(it, &name)))
        }
        (Verb::Create, false) | (_, true) => Vec::new(),
        (_, false) => return Err(format!("Запись '{name}' не найдена")),
    };
    if verb != Verb::Delete && entries(given.get("recordInput")).next().is_none() {
        return Err("recordInput has no values".into());
    }
    let mut row = given.clone();
    let (mut added, mut seen) = (Vec::new(), HashSet::new());
    for input in entries(given.get("recordInput")) {
        let value = text_at(input, "record");
        row.insert("recordInput".into(), value.as_str().into());
        check_value(&row)?;
        if seen.insert(value) && !kept.contains(&&row) {
            added.push(row.clone());
        }
    }
    Ok(Some(Edit {
        zone: zone.uid,
        removed: (verb != Verb::Create).then_some(name),
        added,
    }))
}
