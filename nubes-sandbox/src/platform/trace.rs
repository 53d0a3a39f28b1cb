//! What a job did, worked out from its instances before and after.

use std::collections::{BTreeMap, BTreeSet};

use nubes_sdk::unstable::contract::ServiceSpec;
use serde_json::Value;

use super::Platform;
use crate::model::params::Params;
use crate::model::record::Record;
use crate::services::parts;
use crate::{Changed, Thing, Trace};

impl Platform {
    /// Adds to `trace` what storing `after` would make, erase and change.
    pub(super) fn trace(&self, after: &Record, trace: &mut Trace) {
        // A helper instance is new to the store, and is the platform's own.
        let Some(before) = self.store.record(after.uid) else {
            return;
        };
        match (before.exists(), after.exists()) {
            _ if after.auxiliary => return,
            (false, true) => trace.made.push(Thing::instance(after)),
            (true, false) => trace.erased.push(Thing::instance(after)),
            (true, true) => note_changes(&before.params, &after.params, trace),
            (false, false) => {}
        }
        if after.lost_data && !before.lost_data {
            trace.lost_data.push(Thing::instance(after));
        }

        let service = self.service_of(after);
        let old = parts_of(&service, before);
        let new = parts_of(&service, after);
        for (key @ (noun, name), values) in &new {
            match old.get(key) {
                Some(old_values) => note_changes(old_values, values, trace),
                None => trace.made.push(Thing::part(after, noun, name)),
            }
        }
        let gone = old.keys().filter(|key| !new.contains_key(key));
        (trace.erased).extend(gone.map(|(noun, name)| Thing::part(after, noun, name)));
    }
}

/// The sub-resources by noun and name. One that the platform names by itself gets its number.
fn parts_of(service: &ServiceSpec, record: &Record) -> BTreeMap<(String, String), Params> {
    let mut named = BTreeMap::new();
    if !record.exists() {
        return named;
    }
    for (noun, all) in parts::all(service, record) {
        let identity = parts::identity(service, &noun);
        for (part, number) in all.into_iter().zip(1..) {
            let name = match identity.is_empty() {
                true => number.to_string(),
                false => parts::name_of(&identity, &part),
            };
            named.insert((noun.clone(), name), part);
        }
    }
    named
}

fn note_changes(before: &Params, after: &Params, trace: &mut Trace) {
    for code in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        if before.get(code) != after.get(code) {
            let value = |params: &Params| params.get(code).cloned().unwrap_or(Value::Null);
            let changed = Changed {
                before: value(before),
                after: value(after),
            };
            trace.changed.insert(code.clone(), changed);
        }
    }
}
