//! An instance of a service.

mod contents;
mod create;
mod schema;

pub use contents::contents;

use std::sync::Arc;

use async_trait::async_trait;

use super::sub_resource::SubResourceType;
use crate::client::Instance;
use crate::contract::ServiceSpec;
use crate::operation::{Lock, Payload, When};
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, Step};
use crate::resource::execute::{check_health, payload, set_power};
use crate::resource::kind::{Kind, Outcome, Work};
use crate::resource::observe::{real_name, refresh, same_name};
use crate::resource::outputs;
use crate::resource::ownership::{Claim, Thing};
use crate::resource::schema::own::{ID, NAME, STATE_PARAMS, STATUS, SUSPENDED, UNFINISHED};
use crate::resource::schema::{Definition, Params};
use crate::value::{Field, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Remedy, Result};

/// The resource type of one service's instances.
pub struct InstanceType {
    def: Definition,
    service: Arc<ServiceSpec>,
    /// The booleans that `delete` takes. Each is a flag of ours, so no default erases anything.
    delete_flags: Vec<Field>,
}

impl InstanceType {
    /// The type for `service`, which must have a `create` operation.
    pub fn new(service: Arc<ServiceSpec>) -> Self {
        let (def, delete_flags) = schema::define(&service);
        Self {
            def,
            service,
            delete_flags,
        }
    }

    /// The service.
    pub fn service(&self) -> &Arc<ServiceSpec> {
        &self.service
    }

    fn modify(&self, cx: &Context, values: &Params, known: &Params) -> Result<Payload<'_>> {
        Ok(Payload {
            values: values.clone().into_payload(),
            configured: known.clone().into_payload(),
            when: When::Differs,
            ..payload(&self.def, cx, "modify")?
        })
    }

    pub(super) fn into_definition(self) -> Definition {
        self.def
    }
}

#[async_trait]
impl Kind for InstanceType {
    fn definition(&self) -> &Definition {
        &self.def
    }

    fn see(&self, _: &Context, live: &Arc<Instance>, _: &Params, _: &Params) -> Facts {
        let existence = match (live.is_created, live.is_suspended()) {
            (false, _) => Existence::Empty,
            (true, false) => Existence::Present,
            (true, true) => Existence::Suspended,
        };
        Facts {
            existence,
            values: self.def.fields.live(live),
            ..Facts::default()
        }
    }

    async fn describe(&self, cx: &Context, prior: &Object, live: &Arc<Instance>) -> Object {
        let (fields, mut state) = (&self.def.fields, self.def.schema.complete(prior));
        let seen = fields.by_code(state.at(STATE_PARAMS));
        refresh(fields, &mut state, &fields.live(live), &seen);
        outputs::withhold(cx, fields, prior, &mut state);
        let (name, stored) = (real_name(live), state.at(NAME).to_text());
        if !same_name(&stored, &name) && !same_name(&stored, &live.name) {
            state.insert(NAME.to_owned(), name.into());
        }
        if !state.at(SUSPENDED).is_null() && live.is_created {
            state.insert(SUSPENDED.to_owned(), live.is_suspended().into());
        }
        state.entry(ID.to_owned()).and_modify(|id| {
            if id.is_null() {
                *id = live.uid.to_string().into();
            }
        });
        let outputs = outputs::read(cx, &self.service, live, fields.all(), &state).await;
        state.extend(outputs);
        state
    }

    fn note_made(&self, work: &Work<'_>, state: &mut Object) {
        state.insert(ID.to_owned(), work.anchor.map(String::from).into());
    }

    fn note_imported(&self, live: &Instance, state: &mut Object) {
        state.insert(UNFINISHED.to_owned(), (!live.is_created).into());
    }

    fn derive(&self, state: &mut Object) {
        outputs::fill_in(&self.service, state);
    }

    fn claims(&self, instance: InstanceUid, values: &Params) -> Vec<Claim<'_>> {
        let itself = Claim {
            thing: Thing::instance(instance),
            is_itself: true,
            is_unfinished: false,
            field: None,
            value: Value::Null,
            attribute: NAME.into(),
            remedy: None,
        };
        let set = self
            .def
            .fields
            .all()
            .iter()
            .filter(|it| it.is_modifiable() && !values.get(it).is_null());
        let set = set.map(|field| Claim::on(instance, field, None, values.get(field).clone()));
        [itself].into_iter().chain(set).collect()
    }

    fn parts_in(&self, live: &Instance) -> Vec<(Thing, String)> {
        let kinds = SubResourceType::all_of(&self.service);
        let data = kinds.iter().filter(|it| !it.definition().is_disposable);
        data.flat_map(|it| it.listed_in(live)).collect()
    }

    fn predict(&self, cx: &Context, prior: Option<&Object>, steps: &[Step], planned: &mut Object) {
        let Some(prior) = prior else {
            return;
        };
        if !steps.is_empty() {
            let stores = cx.run().options.store_vault_secrets;
            outputs::forecast(&self.service, &self.def.fields, steps, stores, planned);
        }
        let (what, status) = (
            self.def.label(prior, &Params::default()),
            prior.at(STATUS).to_text(),
        );
        let modifies = steps.iter().any(|it| matches!(it, Step::Modify { .. }));
        let (title, message) = match planned.at(SUSPENDED) {
            _ if Instance::names_a_failure(&status) => (
                "The instance is not running",
                format!("{what} has the status {status:?}."),
            ),
            _ if !status.eq_ignore_ascii_case("suspended") => return,
            Value::Null => (
                "The instance is suspended",
                format!(
                    "{what} is suspended. Set {SUSPENDED} = false to resume it, or true to keep it so."
                ),
            ),
            Value::Bool(true) if modifies => (
                "The change will fail",
                format!(
                    "{what} is suspended and cannot be modified. Make the change with {SUSPENDED} = false."
                ),
            ),
            _ => return,
        };
        cx.warn(title, message);
    }

    fn check_modify(
        &self,
        cx: &Context,
        live: &Instance,
        values: &Params,
        known: &Params,
    ) -> Result<()> {
        self.modify(cx, values, known)?.check(live).map(drop)
    }

    async fn create_job(&self, work: &mut Work<'_>, values: &Params) -> Result<Outcome> {
        create::create(&self.def, self.service.service_id, work, values).await
    }

    async fn modify_job(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        let job = self.modify(&work.cx, values, &work.known)?;
        let lock = work.locked()?;
        lock.run(&job)
            .await?
            .map_or(Ok(()), |_| check_health(lock.instance()))
    }

    async fn delete_job(&self, work: &mut Work<'_>) -> Result<()> {
        let (cx, flags) = (work.cx.clone(), self.delete_flags.iter());
        let flags = flags.map(|flag| (flag, work.attributes.at(&flag.attribute).is_true().into()));
        let job = Payload {
            values: Params::from_iter(flags).into_payload(),
            when: When::If(&|live| Ok(!live.is_deleted)),
            ..Payload::new(
                self.def.operation("delete")?,
                &self.delete_flags,
                &cx.options().secrets,
            )
        };
        let is_declined = |error: &Error| {
            self.def.can_suspend()
                && matches!(error.kind(), ErrorKind::Rejected | ErrorKind::JobFailed)
        };
        let is_offered = |lock: &Lock| lock.instance().operations.contains_key("delete");
        let (def, manual, lock) = (&self.def, &self.service.manual, work.locked()?);
        let is_running = !lock.instance().is_suspended();
        // A delete that is not on offer is refused with no job, so trying it costs nothing.
        let suspends_first = (manual.suspend_first || manual.waiting_days > 0)
            && def.can_suspend()
            && is_running
            && is_offered(lock);
        // The manuals may be wrong: another source says that only what runs can be deleted.
        if suspends_first {
            match set_power(def, &cx, lock, true).await {
                Ok(_) if !is_offered(lock) => drop(set_power(def, &cx, lock, false).await?),
                Err(error) if !is_declined(&error) => return Err(error),
                _ => {}
            }
        }
        let error = match lock.run(&job).await {
            Ok(_) => return Ok(()),
            // It may want a suspend first, and how the platform says so is not known.
            Err(first) if is_declined(&first) && !lock.instance().is_suspended() => {
                set_power(def, &cx, lock, true).await?;
                let Err(second) = lock.run(&job).await else {
                    return Ok(());
                };
                let first = first.message();
                second
                    .map_message(|cause| format!("{first}\nSo it was suspended, and then: {cause}"))
            }
            Err(error) => error,
        };
        if !is_declined(&error) {
            return Err(error);
        }
        Err(error.with_remedies([Remedy::DeleteLater]).map_message(|cause| {
            format!(
                "{cause}\n{} is suspended, not deleted. Some services can be deleted only 14 days \
                 after they were suspended: destroy it again then. If the platform deletes only \
                 running instances, resume it first.",
                lock.instance().name
            )
        }))
    }
}
