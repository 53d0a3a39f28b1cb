//! Destroying a sub-resource, as the destroy table says.

use super::name::source_of;
use super::read::is_gone;
use super::{ChildType, JOB, SKIP_MISSING, job_says};
use crate::contract::OperationSpec;
use crate::operation::{Lock, Payload, When};
use crate::resource::controls::{self, KEEP, UNFINISHED};
use crate::resource::disposal::{self, Disposal};
use crate::resource::{Context, Intent, check_service, unfinished};
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

impl ChildType {
    /// Refuses a destroy that would erase data. No flag can be applied to an unfinished create, so
    /// that is forgotten instead.
    pub(super) fn check_destroy(&self, cx: &Context, prior: &Object) -> Result<()> {
        if self.policy.disposal(prior) == Disposal::Refuse && !prior.at(UNFINISHED).is_true() {
            return Err(disposal::refusal(
                &self.label(&self.params.wanted(cx, prior)),
            ));
        }
        Ok(())
    }

    pub(super) async fn destroy(
        &self,
        cx: &Context,
        prior: &Object,
        intent: &Intent,
    ) -> Result<()> {
        let (parent, values) = (self.parent.stored(prior)?, self.params.wanted(cx, prior));
        let (handover, key, what) = (
            &cx.run().handover,
            self.key(parent, &values),
            self.label(&values),
        );
        let is_held = || key.iter().any(|key| handover.is_in_use(key));
        let unfinished = prior.at(UNFINISHED).is_true();
        if let Intent::Replace {
            name: Some(successor),
            adopts,
            ..
        } = intent
        {
            let own = self.successor_name(cx, prior).unwrap_or_default();
            // A successor with no name of its own takes the one that the draft gave us.
            let same = successor.eq_ignore_ascii_case(&own);
            if unfinished
                && (same || (successor.ends_with('/') && own.starts_with(successor)))
                && !is_held()
            {
                handover.give(&self.name, successor, prior.clone());
                return Ok(());
            }
            if same && !adopts && key.is_some() && !is_held() {
                self.policy.check_name_gets_free(prior, &what)?;
            }
        }
        if is_held() {
            disposal::warn_taken_over(cx, &what);
            return Ok(());
        }
        if unfinished && key.iter().any(|key| handover.may_have_passed_on(key)) {
            disposal::warn_passed_on(cx, &what);
            return Ok(());
        }
        if let Err(refusal) = self.check_destroy(cx, prior) {
            return self
                .is_orphan(cx, prior)
                .await?
                .then_some(())
                .ok_or(refusal);
        }
        if let Intent::Replace {
            name,
            adopts,
            terms,
        } = intent
        {
            terms.check(cx, self.policy, prior, &what).await?;
            if let Some(successor) = name.as_ref().filter(|_| !adopts) {
                self.check_successor_name(cx, prior, successor).await?;
            }
        }
        key.iter().for_each(|key| handover.forget(key));
        let (Disposal::Delete, Some(operation)) = (self.policy.disposal(prior), &self.delete)
        else {
            self.policy.warn_forgotten(cx, &what);
            return Ok(());
        };
        let made = !unfinished || unfinished::succeeded(cx, prior, JOB, prior).await?;
        let mut turn = cx
            .run()
            .runner()?
            .lock(parent, &controls::watch(cx, prior))
            .await?;
        check_service(turn.instance(), self.service.service_id)?;
        let sighting = self.sight(turn.instance(), &values);
        if turn.instance().is_deleted || (!made && sighting.is_absent()) {
            Ok(())
        } else if is_held() {
            disposal::warn_taken_over(cx, &what);
            Ok(())
        } else if !made && !sighting.has_list {
            let message = format!("The create of {what} failed. If it exists even so, it is left.");
            cx.warn("Left on the platform", message);
            Ok(())
        } else {
            self.erase(cx, &mut turn, operation, prior).await
        }
    }

    /// Refuses to erase data for a successor whose name the parent already lists.
    async fn check_successor_name(&self, cx: &Context, prior: &Object, next: &str) -> Result<()> {
        let (parent, own) = (self.parent.stored(prior)?, self.params.wanted(cx, prior));
        let next = next
            .strip_prefix(&format!("{}/", prior.at(&self.parent.attribute).to_text()))
            .filter(|next| self.policy.is_data && self.name_in(&own).as_deref() != Some(next));
        let Some(Ok(values)) = next.map(|next| self.values_of(next)) else {
            return Ok(());
        };
        // With create_before_destroy the successor holds it by now.
        let key = self.key(parent, &values);
        if key.is_some_and(|key| cx.run().handover.is_held(key)) {
            return Ok(());
        }
        let live = cx.instance_now(parent).await?;
        if self.sight(&live, &values).values.is_none() {
            return Ok(());
        }
        let what = self.label(&own);
        Err(self
            .taken(&live, &values)
            .map_message(|cause| format!("{what} was not deleted: {cause}")))
    }

    async fn erase(
        &self,
        cx: &Context,
        turn: &mut Lock,
        operation: &OperationSpec,
        prior: &Object,
    ) -> Result<()> {
        let stored = self.params.wanted(cx, prior);
        let what = self.label(&stored);
        let mut values = stored.clone();
        values.extend(self.shown(turn.instance(), &stored));
        let fields = Field::union(&operation.params, &[]);
        let job = Payload {
            values: self.naming(cx, &fields, &values).await?,
            when: When::If(&|live| {
                let sighting = self.sight(live, &stored);
                if live.is_deleted || (is_gone(prior, &sighting) && !live.is_suspended()) {
                    return Ok(false);
                }
                let way_out = format!("Remove the others first, or set {KEEP} = true.");
                sighting.check_alone(&what, &way_out).map(|()| true)
            }),
            ..Payload::new(operation, &fields, &cx.watch().secrets)
        };
        self.reconcile_before(cx, turn, &job).await?;
        let was_listed = self.sight(turn.instance(), &stored).values.is_some();
        let Err(error) = self.run_listed(cx, turn, &job).await else {
            if self.sight(turn.instance(), &stored).values.is_some() {
                self.reconcile_after(cx, turn).await;
            }
            return Ok(());
        };
        let sighting = self.sight(turn.instance(), &stored);
        let worked = error.kind() == ErrorKind::JobFailed && was_listed && sighting.is_absent();
        // With no list to bear it out, the text must be about this very thing.
        let missing = job_says(&error, crate::ReasonKind::Missing)
            && (sighting.is_absent()
                || (!sighting.has_list && self.is_called_missing(&error, &job.values)));
        if worked || (missing && prior.at(SKIP_MISSING).is_true()) {
            cx.warn(
                "Gone despite an error",
                format!("{what} is taken to be gone: {error}"),
            );
            return Ok(());
        }
        Err(error)
    }

    /// Whether `error` says it of the thing that `naming` names, and not of a pod or a command.
    fn is_called_missing(&self, error: &Error, naming: &Object) -> bool {
        let names = naming.values().flat_map(Value::scalars);
        let last_word = self.noun.rsplit('_').next().unwrap_or_default();
        let nouns = [self.noun.as_str(), last_word].map(str::to_owned);
        let subjects = Vec::from_iter(names.chain(nouns).map(|text| text.to_lowercase()));
        error.reason().is_some_and(|it| it.misses(&subjects))
    }

    /// The values of the deleting operation's `fields`. None may fall to a default, which could
    /// name something else.
    async fn naming(&self, cx: &Context, fields: &[Field], values: &Object) -> Result<Object> {
        let mut naming = Object::new();
        for field in fields {
            let Some(source) = source_of(&self.identity, &field.code) else {
                if matches!(field.kind, Kind::Boolean) {
                    naming.insert(field.code.clone(), false.into());
                }
                continue;
            };
            let value = match (&source.kind, values.at(&source.code)) {
                (_, blank) if blank.is_blank() => {
                    let name = source.attribute.as_str();
                    let cause =
                        format!("{name} is not in the state. Apply it, or set {KEEP} = true.");
                    return Err(Error::invalid(name, cause));
                }
                (Kind::Reference(Some(service)), target) if source.code != field.code => {
                    let target = cx
                        .instance(cx.resolve(*service, &target.to_text()).await?)
                        .await?;
                    let reported = target.out.get(&field.code).map(Value::from);
                    reported.unwrap_or_else(|| target.name.as_str().into())
                }
                // One name with a comma in it must not be read as two.
                (Kind::Text, Value::String(name))
                    if matches!(field.kind, Kind::Array) && name.contains([',', '[']) =>
                {
                    Value::List(vec![name.as_str().into()])
                }
                (_, value) => value.clone(),
            };
            naming.insert(field.code.clone(), value);
        }
        Ok(naming)
    }
}
