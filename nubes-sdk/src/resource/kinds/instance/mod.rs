//! An instance of a service.

mod create;
mod schema;

use std::sync::Arc;

use async_trait::async_trait;

use super::sub_resource::SubResourceType;
use crate::client::Instance;
use crate::contract::ServiceSpec;
use crate::operation::{Payload, When};
use crate::resource::context::Context;
use crate::resource::decide::Diff;
use crate::resource::execute::{check_deleted, check_health, payload};
use crate::resource::kind::{Kind, Next, Work};
use crate::resource::ledger::{Claim, Thing};
use crate::resource::model::{Contents, Existence, Goal, Phase, Sight, Step};
use crate::resource::observe::{find_anchor, real_name, refresh, same_name, search};
use crate::resource::outputs;
use crate::resource::schema::own::{ID, NAME, SUSPENDED, UNFINISHED};
use crate::resource::schema::{Definition, Params};
use crate::value::{Field, Lookup, Object};
use crate::{InstanceUid, ReasonKind, Remedy, Result};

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

    /// It is its own anchor, and is searched for by name.
    async fn find_anchor(&self, work: &mut Work<'_>) -> Result<Option<InstanceUid>> {
        let attributes = work.request.attributes;
        let holder = match work.phase {
            Phase::Plan | Phase::Replan => find_anchor(&self.def, &work.cx, attributes).await?,
            Phase::Apply => {
                let name = attributes.at(NAME).to_text();
                let searching = search(work.cx.run().api()?, self.service.service_id, &name);
                work.cx.options().guard(searching).await?.holder
            }
        };
        work.is_name_found = true;
        Ok(holder.filter(|uid| !work.passed_over.contains(uid)))
    }

    /// Another name is another instance. A state that has no name takes any.
    async fn has_moved(&self, _: &Context, prior: &Object, _: &Object) -> Result<Option<bool>> {
        Ok(Some(prior.at(NAME).as_str().is_some()))
    }

    /// Its anchor is its own name, so one that is unknown is like any other create-only value.
    fn compare(&self, _: &Object, _: &Object, diff: &mut Diff) {
        if diff.wanted.may_move {
            diff.wanted.may_move = false;
            diff.wanted.undecided.push(NAME.into());
        }
    }

    fn see(&self, _: &Context, live: &Arc<Instance>, _: &Params, _: &Params) -> Sight {
        let existence = match (live.is_created, live.is_suspended()) {
            (false, _) => Existence::Empty,
            (true, false) => Existence::Present,
            (true, true) => Existence::Suspended,
        };
        Sight {
            status: live.status.clone(),
            ..Sight::new(existence, self.def.fields.live(live))
        }
    }

    async fn describe(&self, cx: &Context, prior: &Object, live: &Arc<Instance>) -> Object {
        let fields = &self.def.fields;
        let mut state = self.def.schema.complete(prior);
        let seen = outputs::last_reported(fields, &state);
        let actual = fields.live(live);
        refresh(fields, &mut state, &actual, &seen);
        outputs::note_reported(fields, &actual, &mut state);
        outputs::withhold(cx, fields, prior, &mut state);
        let name = real_name(live);
        let stored = state.at(NAME).to_text();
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

    fn note_imported(&self, _: &str, live: &Instance, state: &mut Object) {
        state.insert(UNFINISHED.to_owned(), (!live.is_created).into());
    }

    fn derive(&self, state: &mut Object) {
        outputs::fill_in(&self.service, state);
    }

    fn claims(&self, instance: InstanceUid, values: &Params) -> Vec<Claim<'_>> {
        let mut claims = vec![Claim::itself(Thing::instance(instance), NAME)];
        for field in self.def.fields.all() {
            let value = values.get(field);
            if field.is_modifiable() && !value.is_null() {
                claims.push(Claim::on(instance, field, None, value.clone()));
            }
        }
        claims
    }

    fn parts_in(&self, live: &Instance) -> Contents {
        let mut contents = Contents::default();
        for part in SubResourceType::all_of(&self.service) {
            let def = part.definition();
            match part.listed_in(live) {
                // What no operation deletes, such as a backup, is kept elsewhere.
                _ if !def.can_delete() => {}
                Some(listed) if !def.is_disposable() => contents.shown.extend(listed),
                None if !def.is_disposable() => contents.unlisted.push(def.name.clone()),
                Some(listed) if !listed.is_empty() => {
                    contents.disposable.push((def.name.clone(), listed.len()));
                }
                Some(_) | None => {}
            }
        }
        contents
    }

    fn predict(&self, cx: &Context, prior: Option<&Object>, steps: &[Step], planned: &mut Object) {
        if prior.is_some() && !steps.is_empty() {
            let stores = cx.run().options.store_vault_secrets;
            outputs::forecast(&self.service, &self.def.fields, steps, stores, planned);
        }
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

    async fn create_job(&self, work: &mut Work<'_>, values: &Params) -> Result<Next> {
        let created = create::create(&self.def, self.service.service_id, work, values).await;
        created.map_err(|error| {
            let is_taken = error.reason().map(|it| it.kind) == Some(ReasonKind::AlreadyExists);
            let has_unique_value = self.def.conditions().any(|it| it.unique.is_some());
            error.with_remedies((is_taken && has_unique_value).then_some(Remedy::FreeTheValue))
        })
    }

    async fn modify_job(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        let job = self.modify(&work.cx, values, &work.known)?;
        match work.run(&job).await? {
            Some(_) => check_health(work.locked()?.instance()),
            None => Ok(()),
        }
    }

    async fn delete_job(&self, work: &mut Work<'_>) -> Result<()> {
        let flags = work.request.attributes;
        let sent = self.delete_flags.iter();
        let sent = sent.map(|flag| (flag, flags.at(&flag.attribute).is_true().into()));
        let operation = self.def.operation("delete")?;
        let job = Payload {
            values: Params::from_iter(sent).into_payload(),
            when: When::If(&|live| Ok(!live.is_deleted)),
            ..Payload::new(operation, &self.delete_flags, &work.cx.options().secrets)
        };
        work.run(&job).await?;
        check_deleted(work.locked()?.instance())
    }

    /// What is adopted, or whose create is finished, may be broken with no job of ours to say so.
    fn check_result(&self, work: &Work<'_>) -> Result<()> {
        match (work.request.wanted().map(|it| it.goal), work.live()) {
            (Some(Goal::Create | Goal::Adopt), Some(live)) => check_health(live),
            _ => Ok(()),
        }
    }
}
