//! Zones and records. A zone keeps its records in `state.params.records`, one entry a value.

use std::net::{Ipv4Addr, Ipv6Addr};

use serde_json::Value;

use super::ZONE;
use super::parts::Verb;
use crate::platform::Params;
use crate::platform::store::{Key, Record, Store};
use crate::platform::values::{entries, text_at};
use crate::{Quirk, Settings};

pub fn records(zone: &Record) -> Vec<Params> {
    entries(zone.params.get("records")).cloned().collect()
}

/// Where a zone keeps the copy that it reports under [`Quirk::RecordsLag`].
const COPY: &str = "reported_record";

fn lags(record: &Record, settings: &Settings) -> bool {
    record.service == ZONE && settings.has(Quirk::RecordsLag)
}

pub fn copy_records(record: &mut Record, settings: &Settings) {
    if lags(record, settings) {
        record.parts.insert(COPY.into(), records(record));
    }
}

/// Any instance's parameters, with a zone's records as it reports them.
pub fn reported_params(record: &Record, settings: &Settings) -> Params {
    let mut params = record.params.clone();
    if lags(record, settings) {
        params.insert("records".into(), record.parts(COPY).to_vec().into());
    }
    params
}

pub fn check_change(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    match after.service.as_str() {
        "dnsrecord" => check_value(&after.params),
        ZONE if before.exists() => records(after).iter().try_for_each(check_value),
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

/// Runs a record verb. The name alone picks what is replaced or removed, whatever the types.
pub fn apply(
    zone: &mut Record,
    verb: Verb,
    given: &Params,
    settings: &Settings,
) -> Result<(), String> {
    let name = text_at(given, "recordName");
    let named = |record: &Params| text_at(record, "recordName").eq_ignore_ascii_case(&name);
    let mut all = records(zone);
    match (verb, all.iter().any(named)) {
        (Verb::Create, true) if !settings.has(Quirk::RecordsMerge) => {
            return Err(format!("Запись '{name}' уже существует"));
        }
        (Verb::Create, _) => {}
        (_, true) => all.retain(|record| !named(record)),
        (_, false) => return Err(format!("Запись '{name}' не найдена")),
    }
    if verb != Verb::Delete && entries(given.get("recordInput")).next().is_none() {
        return Err("recordInput has no values".into());
    }
    for input in entries(given.get("recordInput")) {
        let mut record = given.clone();
        record.insert("recordInput".into(), text_at(input, "record").into());
        check_value(&record)?;
        if !all.contains(&record) {
            all.push(record);
        }
    }
    zone.params
        .insert("records".into(), all.into_iter().map(Value::from).collect());
    Ok(())
}
