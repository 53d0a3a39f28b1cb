//! Zones and records. A zone keeps its records in `state.params.records`, one entry a value.

use std::collections::HashSet;
use std::net::{Ipv4Addr, Ipv6Addr};

use super::names::ZONE;
use super::verb::{Verb, split};
use crate::model::params::{Params, entries, text_at};
use crate::model::record::Record;
use crate::model::store::{Key, Store};
use crate::model::zone::{Edit, is_named, name_of};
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

/// The name that `edit` brings into `zone`, or takes out of it.
pub fn trace(edit: &Edit, store: &Store, zone: &Record) -> Trace {
    let mut trace = Trace::default();
    match (edit.added.first().map(name_of), &edit.removed) {
        (Some(name), _) if !store.has_record(zone, &name) => {
            trace.made.push(Thing::part(zone, "record", &name));
        }
        (None, Some(name)) => trace.erased.push(Thing::part(zone, "record", name)),
        _ => {}
    }
    trace
}
