//! The services overlay: reading its files, judging them, and joining them to a catalog.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value as Json};

use super::dependant::{Services, dependants, param, walk};
use super::overlay_entry::OverlayEntry;
use super::spec::ServiceSpec;
use super::{rules, yaml};
use crate::{Error, Result};

/// The platform's own waiting period is 14 days.
const MAX_WAITING_DAYS: u32 = 365;

/// Entries by service, each with its file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ServicesOverlay(BTreeMap<String, (PathBuf, Map<String, Json>)>);

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "the key modifiers or services"
)]
struct Document {
    services: Vec<Map<String, Json>>,
    modifiers: IgnoredAny,
}

impl ServicesOverlay {
    /// Reads these files.
    pub fn read(files: &[PathBuf]) -> Result<Self> {
        let mut overlay = Self::default();
        files
            .iter()
            .try_for_each(|file| overlay.add(file, yaml::read(file)?))?;
        Ok(overlay)
    }

    /// Reads the text of one file. `file` is what errors call it.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        let mut overlay = Self::default();
        overlay.add(file, yaml::parse(file, text)?)?;
        Ok(overlay)
    }

    /// Adds the entries of `other`. Each key that one has replaces ours, and a map is added to.
    pub fn merge(&mut self, other: Self) {
        for (name, (file, entry)) in other.0 {
            let ours = self.0.entry(name).or_default();
            ours.0 = file;
            for (key, value) in entry {
                match (ours.1.get_mut(&key), value) {
                    (Some(Json::Object(ours)), Json::Object(more)) => ours.extend(more),
                    (_, value) => drop(ours.1.insert(key, value)),
                }
            }
        }
    }

    fn add(&mut self, file: &Path, document: Option<Document>) -> Result<()> {
        for (entry, number) in document.unwrap_or_default().services.into_iter().zip(1..) {
            let Some(name) = entry.get("name").and_then(Json::as_str) else {
                let cause = format!("service number {number} has no key \"name\"");
                return Err(yaml::file_error(file, cause));
            };
            let name = name.trim().to_lowercase();
            OverlayEntry::deserialize(&entry).map_err(|cause| fault(file, &name, cause))?;
            if let Some((twin, _)) = self.0.insert(name.clone(), (file.to_owned(), entry)) {
                let cause = format!("{} has an entry of the same name", twin.display());
                return Err(fault(file, &name, cause));
            }
        }
        Ok(())
    }

    fn parsed(&self) -> impl Iterator<Item = (&String, &PathBuf, OverlayEntry)> {
        let read = |entry| OverlayEntry::deserialize(entry).unwrap_or_default();
        self.0
            .iter()
            .map(move |(name, (file, entry))| (name, file, read(entry)))
    }

    /// Fails with the file, the entry and the cause of each entry that does not fit `services`.
    pub(super) fn check(&self, services: &Services) -> Result<()> {
        Error::all(self.parsed().filter_map(|(name, file, overlay)| {
            let service = services
                .get(name)
                .ok_or("the catalog has no such service".to_owned());
            let judged = service.and_then(|it| judge(services, it, &overlay));
            judged.err().map(|cause| fault(file, name, cause))
        }))
    }

    /// Fails with each name under `off` that no rule of `merged`, which holds these entries too, has.
    pub(super) fn check_off(&self, merged: &Self, services: &Services) -> Result<()> {
        let mut errors = Vec::new();
        for (name, (file, written)) in &self.0 {
            if !written.contains_key("off") {
                continue;
            }
            let mut entry = OverlayEntry::deserialize(&merged.0[name].1).unwrap_or_default();
            rules::complete(&mut entry, &services[name]);
            let conditions = entry.conditions().chain(&entry.holds);
            let mut names = Vec::from_iter(conditions.map(|it| it.name.as_str()));
            names.retain(|it| !it.is_empty());
            for stray in entry.off.iter().filter(|it| !names.contains(&it.as_str())) {
                let cause = format!("off: it has no rule {stray:?}, only [{}]", names.join(", "));
                errors.push(fault(file, name, cause));
            }
        }
        Error::all(errors)
    }

    /// Gives each service its entry. What does not fit the catalog has no effect.
    pub(super) fn annotate(&self, services: &mut Services) {
        let mut entries =
            BTreeMap::from_iter(self.parsed().map(|(name, _, it)| (name.clone(), it)));
        for (name, service) in &*services {
            let entry = entries.entry(name.clone()).or_default();
            rules::complete(entry, service);
            rules::settle(entry, services, service);
        }
        for (name, code) in rules::limits(services, &entries) {
            entries.entry(name).or_default().limits.insert(code);
        }
        for (name, dependants) in dependants(services, &entries) {
            entries.entry(name).or_default().dependants = dependants;
        }
        for (name, service) in services {
            Arc::make_mut(service).overlay = Arc::new(entries.remove(name).unwrap_or_default());
        }
    }
}

fn fault(file: &Path, name: &str, cause: impl std::fmt::Display) -> Error {
    yaml::file_error(file, format!("service {name:?}: {cause}"))
}

fn judge(services: &Services, service: &ServiceSpec, overlay: &OverlayEntry) -> Result<(), String> {
    for (reference, _) in overlay.links() {
        walk(services, service, std::slice::from_ref(reference))?;
    }
    for (key, operations) in [
        ("erasing", &overlay.erasing),
        ("harmless", &overlay.harmless),
    ] {
        if let Some(stray) = operations.iter().find(|it| service.operation(it).is_none()) {
            return Err(format!("{key}: it has no operation {stray:?}"));
        }
    }
    if overlay.waiting_days > MAX_WAITING_DAYS {
        return Err(format!("waiting_days: the limit is {MAX_WAITING_DAYS}"));
    }
    if overlay.disposable && service.operation("delete").is_none() {
        return Err("disposable: it has no operation \"delete\"".to_owned());
    }
    for path in &overlay.reports_change_with {
        param(service, path).map_err(|cause| format!("reports_change_with: {cause}"))?;
    }
    for (name, output) in &overlay.outputs {
        let at = |cause: &str| format!("the output {name:?}: {cause}");
        output.check(service, name).map_err(at)?;
        let causes = output.changes_with.iter().flatten();
        for path in causes.filter(|it| *it != "redeploy").chain(&output.needs) {
            param(service, path).map_err(|cause| at(&cause))?;
        }
    }
    let mut conditions = overlay.conditions().chain(&overlay.holds);
    conditions.try_for_each(|it| rules::check(services, service, it))
}
