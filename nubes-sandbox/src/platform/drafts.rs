//! Everything before a job: the empty record, the draft, its values and their check as a whole.

use std::collections::BTreeMap;

use nubes_sdk::unstable::contract::{DataType, OperationSpec, ParamSpec, ServiceSpec};
use serde_json::Value;

use super::{Platform, Refusal, values};
use crate::model::record::{Operation, Record, Status, Submitted};
use crate::model::store::{Change, Key};
use crate::model::uid::Uid;
use crate::{Quirk, services};

impl Platform {
    /// Makes a `not created` record.
    pub fn register(&mut self, service: &str, name: &str, descr: &str) -> Result<Uid, Refusal> {
        let holds_name = |other: &Record| {
            other.status != Status::Deleted || self.settings.has(Quirk::DeletedKeepNames)
        };
        if !self.settings.has(Quirk::DuplicateNames)
            && self
                .store
                .find(&Key::Name(name.to_lowercase()))
                .any(holds_name)
        {
            return Err(Refusal::new(
                400,
                format!("displayName '{name}' is not unique"),
            ));
        }
        let mut record = Record::new(service, name, self.clock.now());
        record.descr = descr.to_owned();
        let uid = record.uid;
        self.store.put(record);
        Ok(uid)
    }

    /// Whether the operation `name` is offered in the instance's present state.
    pub fn offers(&self, record: &Record, name: &str) -> bool {
        let has = |quirk| self.settings.has(quirk);
        let when_suspended = name == "resume" || services::needs_suspension(&record.service, name);
        match (&record.status, name) {
            (Status::NotCreated, "create") => record.last_job.is_none() || !has(Quirk::CreateOnce),
            (Status::NotCreated | Status::Deleted, _) | (_, "create") => false,
            (Status::Suspended, "delete") if has(Quirk::DeleteOnlyRunning) => false,
            (_, "delete") if has(Quirk::EarlyDeleteNotOffered) => {
                services::check_deletion_wait(record, &self.settings, self.clock.now()).is_ok()
            }
            (_, "delete") | (Status::Other(_), _) => true,
            (Status::Suspended, _) => when_suspended,
            (Status::Running, _) => !when_suspended,
        }
    }

    /// What is added to the catalog's parameter ids in a form made now.
    pub fn param_id_shift(&self) -> u32 {
        let drift = if self.settings.has(Quirk::IdsDrift) {
            self.jobs.total() as u32
        } else {
            0
        };
        self.settings
            .id_shift
            .wrapping_add(drift.wrapping_mul(1000))
    }

    pub fn draft(&mut self, instance: Uid, name: &str) -> Result<Operation, Refusal> {
        let record = self.store.record(instance).expect("the caller found it");
        spec_of(&self.service_of(record), name)?;
        // A second delete is taken, and its job then says that the instance is gone.
        let repeats_delete = record.status == Status::Deleted && name == "delete";
        if !self.offers(record, name) && !repeats_delete {
            return Err(Refusal::new(422, not_offered(record, name)));
        }
        let operation = Operation {
            uid: Uid::random(),
            instance,
            name: name.to_owned(),
            created: self.clock.now(),
            id_shift: self.param_id_shift(),
            values: BTreeMap::new(),
            run: None,
        };
        self.store.commit(Change::LastDraft {
            instance,
            operation: operation.uid,
        });
        self.store.put_operation(operation.clone());
        Ok(operation)
    }

    pub fn submit(
        &mut self,
        mut draft: Operation,
        param_id: u32,
        text: String,
    ) -> Result<(), Refusal> {
        if draft.run.is_some() {
            return Err(Refusal::new(422, "The operation has been submitted"));
        }
        let service = self.service_of(self.store.instance_of(&draft));
        let mut params = spec_of(&service, &draft.name)?.params.iter();
        let Some(spec) = params.find(|spec| spec.id.wrapping_add(draft.id_shift) == param_id)
        else {
            return Err(Refusal::new(
                400,
                format!("The operation has no parameter {param_id}"),
            ));
        };
        if let Some(fault) = self.quirky_fault(&draft, spec, &text) {
            return Err(Refusal::new(400, format!("{}: {fault}", spec.code)));
        }
        let meaning = values::read(spec, &text).map_err(|fault| Refusal::new(400, fault))?;
        draft
            .values
            .insert(spec.code.clone(), Submitted { text, meaning });
        self.store.put_operation(draft);
        Ok(())
    }

    fn quirky_fault(
        &self,
        draft: &Operation,
        spec: &ParamSpec,
        text: &str,
    ) -> Option<&'static str> {
        let has = |quirk| self.settings.has(quirk);
        let array = spec.parsed_type() == Some(DataType::Array) && !text.is_empty();
        if (has(Quirk::SecondValueRefused) || has(Quirk::Strict))
            && draft.values.contains_key(&spec.code)
        {
            Some("the parameter already has a value")
        } else if has(Quirk::MaskRefused) && text.contains(values::MASK) {
            Some("the mask is not a value")
        } else if has(Quirk::ArraysAsJson) && array && !text.starts_with('[') {
            Some("Invalid format array: expected JSON")
        } else if has(Quirk::ArraysAsCommas)
            && array
            && text.starts_with('[')
            && spec.regex.is_none()
        {
            Some("Invalid format array: expected a comma list")
        } else {
            None
        }
    }

    /// The check of `validate-cfs`, which a job repeats because that call is optional.
    pub fn validate(&self, draft: &Operation) -> Result<(), String> {
        let record = self.store.instance_of(draft);
        let service = self.service_of(record);
        for spec in &spec_of(&service, &draft.name)
            .map_err(|refusal| refusal.text)?
            .params
        {
            let posted = draft.values.get(&spec.code);
            // Clients post a create's required values even at their defaults, so nothing shows
            // that the platform would fill them in.
            let filled_in = posted.is_none()
                && !draft.name.starts_with("create")
                && values::default_of(spec).is_some();
            let blank = posted.is_none_or(|value| value.text.is_empty());
            if (spec.required && blank && !filled_in)
                || (posted.is_none() && self.settings.has(Quirk::EveryParamRequired))
            {
                return Err(format!("Required parameter {} has no value", spec.code));
            }
            if let (Some(value), "create" | "modify") = (posted, draft.name.as_str()) {
                self.check_unique(record, draft, spec, &value.text)?;
            }
        }
        Ok(())
    }

    fn check_unique(
        &self,
        record: &Record,
        draft: &Operation,
        spec: &ParamSpec,
        text: &str,
    ) -> Result<(), String> {
        let Some(scope) = spec.unique_scope.as_deref() else {
            return Ok(());
        };
        let parent = draft
            .values
            .iter()
            .find(|(_, value)| Uid::parse(&value.text).is_some());
        let in_scope = |other: &Record| match (scope, parent) {
            ("parent", Some((code, uid))) => other.text(code).eq_ignore_ascii_case(&uid.text),
            _ => true,
        };
        let text = text.to_lowercase();
        let taken = self.store.find(&Key::Text(text.clone())).any(|other| {
            let value = other.params.get(&spec.code).and_then(Value::as_str);
            other.uid != record.uid
                && other.exists()
                && value.is_some_and(|value| value.to_lowercase() == text)
                && in_scope(other)
        });
        if taken {
            Err(format!("{} '{text}' уже существует", spec.code))
        } else {
            Ok(())
        }
    }
}

pub fn spec_of<'a>(service: &'a ServiceSpec, name: &str) -> Result<&'a OperationSpec, Refusal> {
    let missing = || {
        Refusal::new(
            400,
            format!("The service {} has no operation '{name}'", service.name),
        )
    };
    service.operation(name).ok_or_else(missing)
}

pub fn not_offered(record: &Record, name: &str) -> String {
    format!(
        "Operation '{name}' is not available in status '{}'",
        String::from(record.status.clone())
    )
}
