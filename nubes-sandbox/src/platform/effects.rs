//! What a job does to its instance. It changes a copy, so a job that fails changes nothing.

use nubes_sdk::unstable::contract::{DataType, OperationSpec, ParamSpec, ServiceSpec};
use serde_json::Value;

use super::drafts::{not_offered, spec_of};
use super::jobs::ALREADY_DELETED;
use super::{Platform, values};
use crate::model::clock::Moment;
use crate::model::params::{self, Params};
use crate::model::record::{Operation, Record, Status};
use crate::model::store::Change;
use crate::model::uid::Uid;
use crate::services::{self, containment, parts, prerequisites};
use crate::{Quirk, Trace};

impl Platform {
    pub(super) fn apply(&mut self, operation: &Operation, now: Moment) -> Result<(), String> {
        let before = self.store.instance_of(operation);
        let name = operation.name.as_str();
        if before.status == Status::Deleted {
            return Err(ALREADY_DELETED.into());
        }
        if name != "create" && !self.offers(before, name) {
            return Err(not_offered(before, name));
        }
        containment::check_present(&self.store, before, name)?;
        self.validate(operation)?;
        let service = self.service_of(before);
        let spec = spec_of(&service, name).map_err(|refusal| refusal.text)?;
        let given = effective(&service, spec, operation);
        self.check_references(before, &spec.params, &given)?;
        prerequisites::check_operation(&self.store, before, name, &given)?;
        services::descriptions::check_operation(before, name, &given)?;
        if let Some(edit) = services::dns::edit(&self.store, before, name, &given, &self.settings)?
        {
            self.log_trace(operation, services::dns::trace(&edit, &self.store, before));
            self.store.commit(Change::Records(edit));
            return Ok(());
        }

        let mut after = before.clone();
        let mut others = Vec::new();
        match name {
            "create" | "modify" | "redeploy" => {
                self.configure(&mut after, spec, operation, given);
                services::complete(&mut after);
                services::check_change(&self.store, before, &after, name)?;
                after.modified |= name == "modify";
                after.set_status(Status::Running, now);
                others.extend(containment::helper(&self.store, &after, now));
            }
            "suspend" => after.set_status(Status::Suspended, now),
            "resume" | "restart" => {
                services::network::check_processors(&self.store, before, &after)?;
                after.set_status(Status::Running, now);
            }
            "reconcile" => after.reconciled = true,
            "delete" => {
                services::check_deletion_wait(before, &self.settings, now)?;
                after.set_status(Status::Deleted, now);
                others = containment::delete(&self.store, before, now)?;
            }
            _ => parts::apply(
                &self.store,
                &self.settings,
                &service,
                &mut after,
                name,
                given,
            )?,
        }
        let mut trace = Trace::default();
        for record in std::iter::once(after).chain(others) {
            self.trace(&record, &mut trace);
            self.store.put(record);
        }
        self.log_trace(operation, trace);
        Ok(())
    }

    fn log_trace(&mut self, operation: &Operation, trace: Trace) {
        let entry = operation.run.as_ref().and_then(|run| run.log_entry);
        if let Some(job) = entry.and_then(|entry| self.jobs.get_mut(entry)) {
            job.trace = trace;
        }
    }

    /// Replaces each parameter of the operation. Members that it does not know stay as they are.
    fn configure(
        &self,
        record: &mut Record,
        spec: &OperationSpec,
        operation: &Operation,
        mut given: Params,
    ) {
        let keeps_omitted = self.settings.has(Quirk::ModifyKeepsOmitted) && spec.name != "create";
        for param in &spec.params {
            if keeps_omitted && !operation.values.contains_key(&param.code) {
                continue;
            }
            let live = record.params.remove(&param.code);
            let Some(mut value) = given.remove(&param.code) else {
                continue;
            };
            if let (
                Some(DataType::MapFixed),
                Some(Value::Object(mut live)),
                Value::Object(members),
            ) = (param.parsed_type(), live, &mut value)
            {
                live.retain(|code, _| {
                    !param.sub_params.is_empty()
                        && ParamSpec::find(&param.sub_params, code).is_none()
                });
                members.append(&mut live);
            }
            record.params.insert(param.code.clone(), value);
        }
    }

    fn check_references(
        &self,
        record: &Record,
        specs: &[ParamSpec],
        given: &Params,
    ) -> Result<(), String> {
        for spec in specs {
            match given.get(&spec.code) {
                Some(Value::String(text)) => self.check_reference(record, spec, text)?,
                Some(Value::Object(members)) => {
                    self.check_references(record, &spec.sub_params, members)?
                }
                value => params::entries(value)
                    .try_for_each(|entry| self.check_references(record, &spec.sub_params, entry))?,
            }
        }
        Ok(())
    }

    fn check_reference(&self, record: &Record, spec: &ParamSpec, text: &str) -> Result<(), String> {
        let service = match spec.ref_svc_id {
            Some(id) => self.catalog.service_by_id(id),
            None => services::referred_by(&spec.code).and_then(|name| self.catalog.service(name)),
        };
        let uid = Uid::parse(text);
        let missing = || Err(format!("{}: экземпляр '{text}' не найден", spec.code));
        // References are compared as text with ids that are in lower case.
        let is_reference = service.is_some()
            || spec.parsed_type() == Some(DataType::Uuid)
            || spec.code.ends_with("Uid");
        if is_reference
            && uid.is_some_and(|uid| uid.to_string() != text)
            && !self.settings.has(Quirk::ReferencesIgnoreCase)
        {
            return missing();
        }
        let unset = !spec.required && (text.is_empty() || uid == Some(Uid::NIL));
        let unchanged = record.exists() && record.text(&spec.code).eq_ignore_ascii_case(text);
        let Some(service) = service.filter(|_| !unset && !unchanged) else {
            return Ok(());
        };
        match uid.and_then(|uid| self.store.record(uid)) {
            Some(target) if target.exists() && target.service == service.name => {
                services::check_usable(target)
            }
            _ => missing(),
        }
    }
}

/// The submitted values, and defaults in place of the omitted ones.
fn effective(service: &ServiceSpec, spec: &OperationSpec, operation: &Operation) -> Params {
    // A modify's form often lacks the type and the default that the create's form states.
    let create = service
        .operation("create")
        .filter(|_| matches!(spec.name.as_str(), "modify" | "redeploy"));
    let value = |param: &ParamSpec| {
        let original = create.and_then(|create| create.param(&param.code));
        match operation
            .values
            .get(&param.code)
            .filter(|value| !value.meaning.is_null())
        {
            Some(value) => {
                let retyped = original.filter(|_| param.parsed_type().is_none());
                let retyped = retyped.and_then(|original| values::read(original, &value.text).ok());
                Some(retyped.unwrap_or_else(|| value.meaning.clone()))
            }
            None => values::default_of(param).or_else(|| values::default_of(original?)),
        }
    };
    spec.params
        .iter()
        .filter_map(|param| Some((param.code.clone(), value(param)?)))
        .collect()
}
