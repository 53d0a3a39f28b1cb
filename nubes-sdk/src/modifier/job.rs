//! The operation that a modifier runs, built from live state each time that it is asked for.

use super::Modifier;
use super::definition::Idempotency;
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::operation::{Payload, Posting, Redactor, Request, Rest, live_value};
use crate::resource::check_alive;
use crate::value::{Lookup, Object, Place};
use crate::{Error, ErrorKind, Path, Result};

pub(super) struct Job<'a> {
    pub modifier: &'a Modifier,
    /// What to set, in normal form, by code. Of a keyed parameter it holds only our entries.
    pub values: Object,
    /// Stands in where a live value is masked.
    pub configured: Object,
    pub secrets: &'a Redactor,
}

impl Job<'_> {
    fn payload(&self, live: &Instance) -> Payload<'_> {
        let Modifier {
            operation,
            payload_fields,
            settings,
            ..
        } = self.modifier;
        let merged = settings.iter().map(|setting| {
            let (code, actual) = (&setting.field.code, live_value(&setting.field, live));
            (code.clone(), setting.merge(self.values.at(code), &actual))
        });
        Payload {
            values: merged.collect(),
            configured: self.configured.clone(),
            rest: Rest::Live,
            ..Payload::new(operation, payload_fields, self.secrets)
        }
    }

    /// Without live parameters, "never set" cannot be told from "not reported".
    fn check_reported(&self, live: &Instance) -> Result<()> {
        let mut fields = self.modifier.payload_fields.iter();
        if !live.params.is_empty() || fields.all(|field| field.create.is_none()) {
            return Ok(());
        }
        let cause = format!(
            "the platform reports no parameters of {} ({}), so nothing was sent",
            live.name, live.status
        );
        Err(Error::new(ErrorKind::Protocol, cause).with_instance(live.uid))
    }

    /// Refuses to change what is fixed at create, to shrink what only grows, and to guess an entry.
    fn check_possible(&self, live: &Object) -> Result<()> {
        let params = &self.modifier.params;
        let fixed = params.slots().filter_map(|slot| {
            let (wanted, actual, place) = (slot.of(&self.values), slot.of(live), slot.place());
            let differs = !actual.is_blank() && !slot.field.matches(wanted, actual);
            (differs && !slot.field.is_modifiable())
                .then(|| place.error(format!("is fixed at create, as {}", place.show(actual))))
        });
        let shrunk = params.fields().iter().flat_map(|field| {
            let code = &field.code;
            field.check_growth(self.values.at(code), live.at(code), &Place::of(field))
        });
        let shared = self.modifier.settings.iter().flat_map(|setting| {
            let code = &setting.field.code;
            setting.check_distinct(self.values.at(code), live.at(code))
        });
        Error::all(fixed.chain(shrunk).chain(shared))
    }

    /// An error about a parameter that is not ours has no attribute here to point at.
    fn explain(&self, error: Error) -> Error {
        let Modifier { name, schema, .. } = self.modifier;
        match error.attribute().names().first() {
            Some(attribute) if schema.attribute(attribute).is_none() => {
                error.at(Path::default()).map_message(|cause| {
                    format!(
                        "{cause}\nThat is an attribute of the instance. {name} can set it only \
                         if its overlay entry lists it, with delete_rule: keep."
                    )
                })
            }
            _ => error,
        }
    }
}

impl Request for Job<'_> {
    fn operation(&self) -> &str {
        &self.modifier.operation.name
    }

    fn catalog_form(&self) -> &OperationSpec {
        &self.modifier.operation
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        check_alive(live)?;
        self.check_reported(live)?;
        let actual = self.modifier.params.live(live);
        self.check_possible(&actual)?;
        let is_live = self.modifier.settings.iter().all(|setting| {
            let code = &setting.field.code;
            setting.holds(self.values.at(code), actual.at(code))
        });
        if is_live && self.modifier.idempotency == Idempotency::CheckBeforeRun {
            return Ok(false);
        }
        let needed = self.payload(live).needed(live);
        needed.map_err(|error| self.explain(error))
    }

    fn attribute(&self, code: &str, reason: &str) -> Path {
        let Modifier {
            operation, params, ..
        } = self.modifier;
        Payload::new(operation, params.fields(), self.secrets).attribute(code, reason)
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        let postings = self.payload(live).postings(form, live);
        postings.map_err(|error| self.explain(error))
    }
}
