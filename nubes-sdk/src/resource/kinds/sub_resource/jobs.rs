//! The jobs that create, change and delete a sub-resource.
//!
//! A job's verdict is not always right, so the parent's list has the last word where there is one.

use std::sync::Arc;

use super::SubResourceType;
use super::schema::{SKIP_MISSING, source_of};
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::contract::conventions::{self, Convention};
use crate::operation::{Payload, Posting, Reached};
use crate::resource::context::Context;
use crate::resource::decide::may_finish_rotation;
use crate::resource::execute::Rebuilt;
use crate::resource::kind::{Next, Work};
use crate::resource::model::{Existence, Prior, Refusal, Sight, Subject};
use crate::resource::observe::see_stored;
use crate::resource::schema::Params;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Reason, ReasonKind, Remedy, Result};

impl SubResourceType {
    /// What `live` shows. That is the read `decided`, which the decision was made on and whose list
    /// is parsed already, unless the parent has been read again.
    fn sight_on(
        &self,
        cx: &Context,
        decided: &Arc<Instance>,
        live: &Instance,
        name: &Params,
    ) -> Sight {
        match std::ptr::eq(&**decided, live) {
            true => self.sight(cx, decided, name),
            false => self.sight(cx, &Arc::new(live.clone()), name),
        }
    }

    /// The values that a job has posted, the draft's defaults among them.
    fn posted(&self, postings: Vec<Posting>) -> Params {
        let posted = postings.into_iter().map(|it| (it.code, it.text.into()));
        self.def.fields.by_code(&Value::Object(posted.collect()))
    }

    pub(super) async fn run_create(&self, work: &mut Work<'_>, values: &Params) -> Result<Next> {
        let def = &self.def;
        let cx = work.cx.clone();
        let name = work.name.clone();
        let operation = def.operation(def.create.as_deref().unwrap_or_default())?;
        let before = work.locked()?.shared().clone();
        let job = Rebuilt::new(
            Payload::new(operation, def.fields.all(), &cx.options().secrets),
            |blank, live| {
                let existence = self.sight_on(&cx, &before, live, &name).existence;
                let values = values.clone().into_payload();
                Ok((existence != Existence::Present).then_some(Payload { values, ..blank }))
            },
        );
        let result = work.run(&job).await;
        // Even the name may be a random default of the draft.
        let sent = self.posted(job.sent());
        work.name = work.name.overlaid(&def.name_parts(&sent));
        let is_taken = result.as_ref().map_or_else(
            |error| reason(error, ReasonKind::AlreadyExists).is_some(),
            Option::is_none,
        );
        if is_taken {
            work.is_attested = true;
            work.known = work.known.overlaid(&def.name_parts(&sent));
            return Ok(Next::LookAgain);
        }
        // A draft that never ran has given it no value.
        if result.is_ok() || work.locked()?.reached() == Reached::Job {
            work.known = work.known.overlaid(&sent);
        }
        let error = match result {
            Ok(job) => {
                work.job = job;
                work.is_begun = true;
                work.is_made = true;
                return Ok(Next::GoOn);
            }
            Err(error) => error,
        };

        let after = work.locked()?.shared().clone();
        let [was, is] = [before, after].map(|it| self.sight(&cx, &it, &work.name).existence);
        let has_failed = error.kind() == ErrorKind::JobFailed;
        let worked = has_failed && (was, is) == (Existence::Absent, Existence::Present);
        let is_unread = has_failed && work.locked()?.is_stale();
        let is_unseen = is == Existence::Unlisted || is_unread;
        let may_exist = has_failed && is_unseen && def.name_in(&work.name).is_some();
        work.job = match worked || may_exist {
            true => error.operation(),
            false => work.job_in_doubt(&error),
        };
        work.is_made = worked;
        work.is_begun = work.job.is_some();
        if is_unread {
            return Err(error.map_message(|why| format!("{why}; what it left was not read")));
        }
        if !worked {
            return Err(error);
        }
        let what = def.label(&Object::new(), &work.name);
        let message = format!("{what} exists, although {error}");
        cx.warn("Created despite an error", message);
        Ok(Next::GoOn)
    }

    /// Sends `changes`, with what the parent shows, or else what is known, for all the rest.
    pub(super) async fn run_modify(&self, work: &mut Work<'_>, changes: &Params) -> Result<()> {
        let def = &self.def;
        let cx = work.cx.clone();
        let name = work.name.clone();
        let known = work.known.clone();
        let operation = def.operation(def.modify.as_deref().unwrap_or_default())?;
        let before = work.locked()?.shared().clone();
        let job = Rebuilt::new(
            Payload::new(operation, def.fields.all(), &cx.options().secrets),
            |blank, live| {
                let shown = self.sight_on(&cx, &before, live, &name).values;
                let shown = def
                    .fields
                    .only(&shown, |slot| !shown.at(slot).any(&Value::is_mask));
                let mut values = known.overlaid(&shown).overlaid(changes).into_payload();
                values.retain(|code, _| operation.param(code).is_some());
                let whole = operation
                    .params
                    .iter()
                    .filter(|it| conventions::of(&it.code).contains(&Convention::ReplacesWhole));
                values.extend(whole.map(|it| (it.code.clone(), true.into())));
                Ok(Some(Payload { values, ..blank }))
            },
        );
        work.run(&job).await?;
        // What it has reset is known from now on, so that a later change can send it again.
        work.known = self.posted(job.sent()).overlaid(&work.known);
        Ok(())
    }

    pub(super) async fn run_delete(
        &self,
        work: &mut Work<'_>,
        operation: &OperationSpec,
    ) -> Result<()> {
        let cx = work.cx.clone();
        let name = work.name.clone();
        let attributes = work.request.attributes;
        let stored = match work.request.prior {
            Prior::Stored(state) => Some(state),
            _ => None,
        };
        let before = work.locked()?.shared().clone();
        let fields = Field::union(&operation.params, &[]);
        let listed = self.sight(&cx, &before, &name);
        let naming = self
            .naming(&cx, &fields, &name.overlaid(&listed.values))
            .await?;
        let job = Rebuilt::new(
            Payload::new(operation, &fields, &cx.options().secrets),
            |blank, live| {
                let mut existence = self.sight_on(&cx, &before, live, &name).existence;
                if let Some(stored) = stored {
                    existence = see_stored(existence, stored, live);
                }
                let is_gone = existence == Existence::Absent;
                let values = naming.clone().into_payload();
                Ok((!is_gone && !live.is_deleted).then_some(Payload { values, ..blank }))
            },
        );
        let Err(error) = work.run(&job).await else {
            return Ok(());
        };

        let now = self.sight(&cx, work.locked()?.shared(), &name).existence;
        let worked = error.kind() == ErrorKind::JobFailed
            && (listed.existence, now) == (Existence::Present, Existence::Absent);
        // With no list to bear it out, the reason must be about this very thing.
        let nouns =
            [&self.noun, self.noun.rsplit('_').next().unwrap_or_default()].map(str::to_owned);
        let names = fields.iter().flat_map(|it| naming.get(it).scalars());
        let subjects = Vec::from_iter(names.chain(nouns));
        let is_missing = reason(&error, ReasonKind::Missing).is_some_and(|it| {
            now == Existence::Absent || (now == Existence::Unlisted && it.misses(&subjects))
        });
        let what = self.def.label(attributes, &name);
        let may_be_missing = match work.request.wanted() {
            Some(_) => may_finish_rotation(&self.def, &work.request),
            None => *attributes.at(SKIP_MISSING) != false.into(),
        };
        if is_missing && !may_be_missing && work.request.wanted().is_some() {
            return Err(Refusal::Gone.explain(Subject::labelled(&what)));
        }
        if !(worked || (is_missing && may_be_missing)) {
            return Err(error);
        }
        let message = format!("{what} is taken to be gone: {error}");
        cx.warn("Gone despite an error", message);
        work.is_needless = !worked;
        Ok(())
    }

    /// The values of the deleting operation's `fields`. None may fall to a default, which could
    /// name something else.
    async fn naming(&self, cx: &Context, fields: &[Field], values: &Params) -> Result<Params> {
        let mut naming = Vec::new();
        for field in fields {
            let Some(source) = source_of(&self.def.identity, &field.code) else {
                naming.extend(matches!(field.kind, Kind::Boolean).then(|| (field, false.into())));
                continue;
            };
            let value = match (&source.kind, values.get(source)) {
                (_, blank) if blank.is_blank() => {
                    let name = source.attribute.as_str();
                    let error = Error::invalid(
                        name,
                        format!("{name} is not stored, so it cannot be deleted."),
                    );
                    return Err(error.with_remedies([Remedy::Keep, Remedy::StoreFlagsFirst]));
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
            naming.push((field, value));
        }
        Ok(naming.into_iter().collect())
    }
}

/// The platform's reason for `error`, if it is of this kind. The wording is not attested, so this
/// only ever widens what a flag of the user's already allows, or picks the more careful of two ways.
fn reason(error: &Error, kind: ReasonKind) -> Option<&Reason> {
    let is_verdict = matches!(error.kind(), ErrorKind::JobFailed | ErrorKind::Rejected);
    error.reason().filter(|it| is_verdict && it.kind == kind)
}
