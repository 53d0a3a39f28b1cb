//! What a portal user or the platform's staff can do behind a client's back.

use std::collections::{BTreeMap, BTreeSet};

use nubes_sdk::unstable::contract::{DataType, ParamSpec};
use serde::Serialize;
use serde_json::{Map, Value};

use super::drafts::spec_of;
use super::{Platform, values};
use crate::model::params::{self, Params};
use crate::model::record::{Operation, Record, Status, Submitted};
use crate::model::store::Key;
use crate::model::uid::Uid;
use crate::services::{self, outputs, parts};
use crate::{Error, JobFault, Result};

/// An instance as it truly is, with nothing masked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Instance {
    /// Its UUID, in lower case.
    pub uid: String,
    /// Its display name.
    pub name: String,
    /// Its description.
    pub descr: String,
    /// Its service's name in the catalog.
    pub service: String,
    /// `not created`, `running`, `suspended`, `deleted`, or what a fault left.
    pub status: String,
    /// Whether it has been deleted.
    pub deleted: bool,
    /// Whether it was erased with the instance that it lay in. Its record may still read as running.
    pub erased: bool,
    /// Whether its backups, images or database went with the instance that held them.
    pub lost_data: bool,
    /// Whether the platform made it, for another instance's external address.
    pub auxiliary: bool,
    /// `state.params`, with numbers and booleans as such.
    pub params: Map<String, Value>,
    /// `state.out`.
    pub out: Map<String, Value>,
    /// Its secrets, by name.
    pub vault: BTreeMap<String, String>,
    /// The parameters of each sub-resource, by noun, also where the API shows none.
    pub sub_resources: BTreeMap<String, Vec<Map<String, Value>>>,
}

impl Platform {
    /// The instance with that UUID, or the newest of that name, one that is not deleted first.
    pub fn named(&self, instance: &str) -> Result<&Record> {
        let by_name = || {
            let namesakes = self.store.find(&Key::Name(instance.to_lowercase()));
            namesakes
                .max_by_key(|record| (record.name == instance, record.status != Status::Deleted))
        };
        let found = Uid::parse(instance)
            .and_then(|uid| self.store.record(uid))
            .or_else(by_name);
        found.ok_or_else(|| Error::UnknownInstance(instance.to_owned()))
    }

    pub fn snapshot(&self, record: &Record) -> Instance {
        Instance {
            uid: record.uid.to_string(),
            name: record.name.clone(),
            descr: record.descr.clone(),
            service: record.service.clone(),
            status: record.status.clone().into(),
            deleted: record.status == Status::Deleted,
            erased: record.erased,
            lost_data: record.lost_data,
            auxiliary: record.auxiliary,
            params: record.params.clone(),
            out: outputs::of(&self.store, &self.settings, record),
            vault: record.vault.clone(),
            sub_resources: parts::all(&self.service_of(record), record),
        }
    }

    pub fn snapshots(&self) -> Vec<Instance> {
        self.store
            .records()
            .iter()
            .map(|record| self.snapshot(record))
            .collect()
    }

    pub fn seed(&mut self, service: &str, name: &str, params: &Value) -> Result<Uid> {
        let spec = self
            .catalog
            .service(service)
            .ok_or_else(|| Error::UnknownService(service.to_owned()))?;
        let mut record = Record::new(service, name, self.clock.now());
        if let Some(create) = spec.operation("create") {
            record.params = untouched_form(&create.params, name);
        }
        self.check_keys(&record, object(params)?)?;
        params::merge(&mut record.params, object(params)?);
        services::complete(&mut record);
        record.status = Status::Running;
        record.reconciled = true;
        let uid = record.uid;
        self.store.put(record);
        Ok(uid)
    }

    pub fn drift(&mut self, instance: &str, patch: &Value) -> Result<()> {
        self.check_keys(self.named(instance)?, object(patch)?)?;
        self.drift_unchecked(instance, patch)
    }

    pub fn drift_unchecked(&mut self, instance: &str, patch: &Value) -> Result<()> {
        let mut record = self.named(instance)?.clone();
        params::merge(&mut record.params, object(patch)?);
        self.store.put(record);
        Ok(())
    }

    /// Refuses a key that the instance cannot have, since a misspelt one would have no effect.
    fn check_keys(&self, record: &Record, given: &Params) -> Result<()> {
        let service = self.service_of(record);
        let operations = ["create", "modify", "redeploy"].map(|name| service.operation(name));
        let specs = Vec::from_iter(operations.into_iter().flatten().flat_map(|it| &it.params));
        let mut blank = Record::new(&record.service, "", record.created);
        services::complete(&mut blank);
        let added = Vec::from_iter(blank.params.keys().map(String::as_str));
        check_keys(&record.service, &specs, &added, given)
    }

    pub fn set_status(&mut self, instance: &str, status: Status) -> Result<()> {
        let mut record = self.named(instance)?.clone();
        let now = self.clock.now();
        if let Some(operation) = self.hung_job_due_now(&record) {
            self.report(
                operation,
                Err("Stopped by the platform's staff".into()),
                now,
            );
        }
        record.set_status(status, now);
        self.store.put(record);
        Ok(())
    }

    pub fn release(&mut self, instance: &str) -> Result<()> {
        if let Some(operation) = self.hung_job_due_now(self.named(instance)?) {
            self.store.put_operation(operation);
            self.catch_up();
        }
        Ok(())
    }

    /// A copy of the job that hangs on `record`, set to end now.
    fn hung_job_due_now(&self, record: &Record) -> Option<Operation> {
        let mut operation = self.store.busy_with(record)?.clone();
        let run = operation.run.as_mut().filter(|run| run.span.is_none())?;
        let now = self.clock.now();
        run.span = Some((now, now));
        Some(operation)
    }

    pub fn hold_as_user(&mut self, instance: &str, name: &str, given: &Value) -> Result<Uid> {
        let armed = std::mem::replace(&mut self.job_faults, vec![JobFault::hang()]);
        let started = self.run_as_user(instance, name, given);
        self.job_faults = armed;
        started
    }

    pub fn run_as_user(&mut self, instance: &str, name: &str, given: &Value) -> Result<Uid> {
        let record = self.named(instance)?;
        let service = self.service_of(record);
        let spec = spec_of(&service, name)?;
        let given = object(given)?;
        if let Some(code) = given
            .keys()
            .find(|code| spec.params.iter().all(|param| param.code != **code))
        {
            return Err(Error::Refused(format!("{name} has no parameter {code:?}")));
        }
        let mut form = untouched_form(&spec.params, "");
        if matches!(name, "modify" | "redeploy") {
            params::merge(&mut form, &known_to(&spec.params, &record.params));
        }
        params::merge(&mut form, given);
        let mut submitted = BTreeMap::new();
        for param in &spec.params {
            let Some(value) = form.remove(&param.code) else {
                continue;
            };
            let text = params::text_of(&value);
            // What was seeded or drifted went unchecked, and is carried over as it is.
            let meaning = match values::read(param, &text) {
                Err(fault) if given.contains_key(&param.code) => return Err(Error::Refused(fault)),
                read => read.unwrap_or(value),
            };
            submitted.insert(param.code.clone(), Submitted { text, meaning });
        }
        let mut draft = self.draft(record.uid, name)?;
        let uid = draft.uid;
        draft.values = submitted;
        self.run(draft, true)?;
        match self
            .store
            .operation(uid)
            .and_then(|job| job.run.as_ref()?.result.clone())
        {
            Some(Err(reason)) => Err(Error::JobFailed(reason)),
            _ => Ok(uid),
        }
    }
}

fn object(params: &Value) -> Result<&Params> {
    params
        .as_object()
        .ok_or_else(|| Error::Refused("parameters must be a JSON object".into()))
}

/// Checks the keys of `given`, and of its structures, against `specs` and what the platform has `added`.
fn check_keys(owner: &str, specs: &[&ParamSpec], added: &[&str], given: &Params) -> Result<()> {
    for (key, value) in given {
        let own = || specs.iter().filter(|spec| spec.code == *key);
        if own().next().is_none() && !added.contains(&key.as_str()) {
            let codes = specs.iter().map(|spec| spec.code.as_str());
            let known =
                Vec::from_iter(BTreeSet::from_iter(codes.chain(added.iter().copied()))).join(", ");
            return Err(Error::Refused(format!(
                "{owner} has no parameter {key:?}; it has {known}"
            )));
        }
        // A `map` may hold keys beyond its members.
        let fixed = own().filter(|spec| spec.parsed_type() != Some(DataType::Map));
        let members = Vec::from_iter(fixed.flat_map(|spec| &spec.sub_params));
        if !members.is_empty() {
            for structure in value
                .as_object()
                .into_iter()
                .chain(params::entries(Some(value)))
            {
                check_keys(key, &members, &[], structure)?;
            }
        }
    }
    Ok(())
}

/// The part of `live` that the form `specs` has fields for.
fn known_to(specs: &[ParamSpec], live: &Params) -> Params {
    let known = |spec: &ParamSpec| {
        let value = match (live.get(&spec.code)?, spec.parsed_type()) {
            (Value::Object(members), Some(DataType::MapFixed)) => {
                known_to(&spec.sub_params, members).into()
            }
            (value, _) => value.clone(),
        };
        Some((spec.code.clone(), value))
    };
    specs.iter().filter_map(known).collect()
}

/// What a portal user who changes nothing on the form of `specs` would submit.
/// A required text with no default gets `filler`.
fn untouched_form(specs: &[ParamSpec], filler: &str) -> Params {
    let filled = |spec: &ParamSpec| Some((spec.code.clone(), believable(spec, filler)?));
    specs.iter().filter_map(filled).collect()
}

fn believable(spec: &ParamSpec, filler: &str) -> Option<Value> {
    if let Some(default) = values::default_of(spec).filter(|default| *default != "") {
        return Some(default);
    }
    if !spec.required {
        return None;
    }
    if let Some(first) = values::allowed(spec).first() {
        return values::read(spec, first).ok();
    }
    Some(match spec.parsed_type().unwrap_or(DataType::String) {
        DataType::String if spec.code.to_lowercase().contains("ipspace") => "no-needed".into(),
        DataType::String => filler.into(),
        DataType::Uuid => Uid::NIL.to_string().into(),
        DataType::Integer { .. } => spec.minvalue.unwrap_or(1).into(),
        DataType::Boolean => false.into(),
        DataType::Json | DataType::Map => Params::new().into(),
        DataType::MapFixed => untouched_form(&spec.sub_params, "").into(),
        DataType::Array | DataType::ArrayMapFixed => Value::Array(Vec::new()),
    })
}
