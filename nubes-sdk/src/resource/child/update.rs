//! Changing a sub-resource in place.

use super::ChildType;
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::contract::conventions::{self, Convention};
use crate::operation::{Lock, Payload, Posting, Request};
use crate::resource::{Applied, Context, Diff, Effect, controls, disposal};
use crate::value::{Field, Lookup, Object, Place, Value};
use crate::{Error, Path, Result};

impl ChildType {
    pub(super) async fn change(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let mut scratch = planned.clone();
        let stays = self.parent.stays(cx, prior, config, &mut scratch).await?;
        if !stays && self.is_orphan(cx, prior).await? {
            return self.provision(cx, None, config, planned).await;
        }
        let diff = self
            .params
            .diff(cx, prior, &Object::new(), config, &mut scratch)
            .await?;
        let mut fixed = diff.paths(Effect::Recreate);
        fixed.extend((!stays).then(|| self.parent.attribute.as_str().into()));
        disposal::check_unchanged(&fixed)?;
        if self.needs_job(cx, prior, &diff)? {
            let stored = self
                .params
                .resolve(cx, &self.stored(cx, prior, &diff))
                .await?;
            let changes = self.params.resolve(cx, &diff.modified()).await?;
            let mut turn = self
                .parent
                .lock(cx, self.parent.stored(prior)?, config)
                .await?;
            self.run_modify(cx, &mut turn, &stored, &changes).await?;
        }
        Ok(controls::settle(planned, prior))
    }

    /// Whether `diff` takes a modifying job.
    ///
    /// After an import that saw nothing, a job would reset what is not configured. Then first values
    /// are only stored, and a real change is refused.
    pub(super) fn needs_job(&self, cx: &Context, prior: &Object, diff: &Diff<'_>) -> Result<bool> {
        let at_risk = self.reset_by_modify(&self.stored(cx, prior, diff));
        if at_risk.is_empty() {
            return Ok(diff.has(Effect::Modify));
        }
        if diff.changes.iter().any(|change| {
            change.effect == Effect::Modify
                && (!change.was.is_null() || change.slot.field.has_secret())
        }) {
            let cause = "is not known, and the platform resets what a change leaves out. Set it";
            Error::all(at_risk.iter().map(|field| Place::of(field).error(cause)))?;
        }
        Ok(false)
    }

    /// The fields that a modifying job needs or resets, and that `values` lack.
    pub(super) fn reset_by_modify(&self, values: &Object) -> Vec<&Field> {
        let lacking = self.params.fields().iter().filter(|field| {
            let mut rules = field.modify.iter();
            values.at(&field.code).is_null()
                && rules.any(|rules| rules.required || rules.default.is_some())
        });
        lacking.collect()
    }

    /// The values before the change. What the state lacks, such as a secret, is as configured.
    pub(super) fn stored(&self, cx: &Context, prior: &Object, diff: &Diff<'_>) -> Object {
        let mut stored = diff.wanted.clone();
        stored.extend(self.params.wanted(cx, prior));
        stored
    }

    /// Sends `changes`, with what the parent shows, or else `stored`, for all the rest.
    pub(super) async fn run_modify(
        &self,
        cx: &Context,
        turn: &mut Lock,
        stored: &Object,
        changes: &Object,
    ) -> Result<()> {
        let Some(operation) = &self.modify else {
            return Ok(());
        };
        let payload = Payload::new(operation, self.params.fields(), &cx.watch().secrets);
        let job = Modification {
            child: self,
            payload,
            stored,
            changes,
        };
        self.reconcile_before(cx, turn, &job).await?;
        self.run_listed(cx, turn, &job).await?;
        let mut values = stored.clone();
        values.extend(changes.clone());
        let sighting = self.sight(turn.instance(), &values);
        let shown = sighting.values.unwrap_or_default();
        let mut changed = self
            .params
            .fields()
            .iter()
            .filter(|it| !self.is_name(&it.code));
        if sighting.has_list
            && !changed.all(|it| it.matches(changes.at(&it.code), shown.at(&it.code)))
        {
            self.reconcile_after(cx, turn).await;
        }
        Ok(())
    }
}

struct Modification<'a> {
    child: &'a ChildType,
    payload: Payload<'a>,
    stored: &'a Object,
    changes: &'a Object,
}

impl Modification<'_> {
    fn payload(&self, live: &Instance) -> Result<Payload<'_>> {
        let mut values = self.changes.clone();
        values.extend(self.stored.clone());
        let sighting = self.child.sight(live, &values);
        let way_out = "Remove the others, or manage them together in the parent's own list.";
        sighting.check_alone(&self.child.label(&values), way_out)?;
        let listed = sighting.values.unwrap_or_default();
        values.extend(
            self.child
                .params
                .only(&listed, |slot| !slot.of(&listed).any(&Value::is_mask)),
        );
        values.extend(
            self.child
                .params
                .only(self.changes, |slot| !self.child.is_name(&slot.field.code)),
        );
        let operation = self.payload.operation;
        values.retain(|code, _| operation.param(code).is_some());
        for spec in &operation.params {
            if conventions::of(&spec.code).contains(&Convention::ReplacesWhole) {
                values.insert(spec.code.clone(), true.into());
            }
        }
        Ok(Payload {
            values,
            ..self.payload.clone()
        })
    }
}

impl Request for Modification<'_> {
    fn operation(&self) -> &str {
        self.payload.operation()
    }

    fn catalog_form(&self) -> &OperationSpec {
        self.payload.catalog_form()
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        self.payload(live)?.needed(live)
    }

    fn attribute(&self, code: &str, reason: &str) -> Path {
        self.payload.attribute(code, reason)
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        self.payload(live)?.postings(form, live)
    }
}
