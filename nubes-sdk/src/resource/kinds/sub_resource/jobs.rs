//! The jobs that create, change and delete a sub-resource.
//!
//! A job's verdict is not always right, so the parent's list has the last word where there is one.

use std::sync::Arc;

use super::SubResourceType;
use super::list::variant;
use super::schema::{SKIP_MISSING, source_of};
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::contract::conventions::{self, Convention};
use crate::operation::Payload;
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, Refusal};
use crate::resource::execute::{Rebuilt, job_in_doubt};
use crate::resource::kind::{Outcome, Work};
use crate::resource::observe::{namesakes_inside, see_stored};
use crate::resource::schema::Params;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Reason, ReasonKind, Remedy, Result};

impl SubResourceType {
    /// The parent under its lock, unless a write would hit an instance that has the same name.
    /// The parent's list may not show those.
    async fn parent(&self, work: &mut Work<'_>) -> Result<Arc<Instance>> {
        let parent = work.locked()?.shared().clone();
        if variant(&self.def).is_some() {
            let namesakes = namesakes_inside(&self.def, &work.cx, parent.uid, &work.name).await?;
            self.check_alone(namesakes, &work.name)?;
        }
        Ok(parent)
    }

    /// What `live` shows, unless a write would also hit a namesake. `decided` is the read that the
    /// decision was made on, which `live` is too unless another job has come first.
    fn sight_alone(
        &self,
        cx: &Context,
        decided: &Arc<Instance>,
        live: &Instance,
        name: &Params,
    ) -> Result<Facts> {
        let facts = match std::ptr::eq(&**decided, live) {
            true => self.sight(cx, decided, name),
            false => self.sight(cx, &Arc::new(live.clone()), name),
        };
        self.check_alone(facts.namesakes.clone(), name)?;
        Ok(facts)
    }

    fn check_alone(&self, namesakes: Vec<String>, name: &Params) -> Result<()> {
        if namesakes.is_empty() {
            return Ok(());
        }
        Err(Refusal::Namesakes(namesakes).explain(&self.def.label(&Object::new(), name)))
    }

    pub(super) async fn run_create(&self, work: &mut Work<'_>, values: &Params) -> Result<Outcome> {
        let (def, cx, name) = (&self.def, work.cx.clone(), work.name.clone());
        let operation = def.operation(def.create.as_deref().unwrap_or_default())?;
        let before = self.parent(work).await?;
        let job = Rebuilt::new(
            Payload::new(operation, def.fields.all(), &cx.options().secrets),
            |blank, live| {
                let existence = self.sight_alone(&cx, &before, live, &name)?.existence;
                let values = values.clone().into_payload();
                Ok((existence != Existence::Present).then_some(Payload { values, ..blank }))
            },
        );
        let result = work.locked()?.run(&job).await;
        // Even the name may be a random default of the draft.
        let sent = job.sent().into_iter().map(|it| (it.code, it.text.into()));
        let sent = def.fields.by_code(&Value::Object(sent.collect()));
        work.name = work.name.overlaid(&def.name_parts(&sent));
        let is_taken = result.as_ref().map_or_else(
            |error| reason(error, ReasonKind::AlreadyExists).is_some(),
            Option::is_none,
        );
        if is_taken {
            (work.is_attested, work.known) = (true, work.known.overlaid(&def.name_parts(&sent)));
            return Ok(Outcome::LookAgain);
        }
        work.known = work.known.overlaid(&sent);
        let error = match result {
            Ok(job) => {
                (work.job, work.is_begun) = (job, true);
                return Ok(Outcome::Done);
            }
            Err(error) => error,
        };

        let after = work.locked()?.shared().clone();
        let [was, is] = [before, after].map(|it| self.sight(&cx, &it, &work.name).existence);
        let has_failed = error.kind() == ErrorKind::JobFailed;
        let worked = has_failed && (was, is) == (Existence::Absent, Existence::Present);
        let is_unread = has_failed && work.locked()?.is_stale();
        let is_unseen = is == Existence::Unseen || is_unread;
        let may_exist = has_failed && is_unseen && def.name_in(&work.name).is_some();
        work.job = match worked || may_exist {
            true => error.operation(),
            false => job_in_doubt(&error),
        };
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
        Ok(Outcome::Done)
    }

    /// Sends `changes`, with what the parent shows, or else what is known, for all the rest.
    pub(super) async fn run_modify(&self, work: &mut Work<'_>, changes: &Params) -> Result<()> {
        let (def, cx) = (&self.def, work.cx.clone());
        let (name, known) = (work.name.clone(), work.known.clone());
        let operation = def.operation(def.modify.as_deref().unwrap_or_default())?;
        let before = self.parent(work).await?;
        let job = Rebuilt::new(
            Payload::new(operation, def.fields.all(), &cx.options().secrets),
            |blank, live| {
                let shown = self.sight_alone(&cx, &before, live, &name)?.values;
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
        work.locked()?.run(&job).await.map(drop)
    }

    pub(super) async fn run_delete(
        &self,
        work: &mut Work<'_>,
        operation: &OperationSpec,
    ) -> Result<()> {
        let (cx, name, prior) = (work.cx.clone(), work.name.clone(), work.attributes);
        let (before, fields) = (
            self.parent(work).await?,
            Field::union(&operation.params, &[]),
        );
        let listed = self.sight(&cx, &before, &name);
        let naming = self
            .naming(&cx, &fields, &name.overlaid(&listed.values))
            .await?;
        let job = Rebuilt::new(
            Payload::new(operation, &fields, &cx.options().secrets),
            |blank, live| {
                let existence = self.sight_alone(&cx, &before, live, &name)?.existence;
                let is_gone = see_stored(existence, prior, live) == Existence::Absent;
                let values = naming.clone().into_payload();
                Ok((!is_gone && !live.is_deleted).then_some(Payload { values, ..blank }))
            },
        );
        let lock = work.locked()?;
        let Err(error) = lock.run(&job).await else {
            return Ok(());
        };

        let now = self.sight(&cx, lock.shared(), &name).existence;
        let worked = error.kind() == ErrorKind::JobFailed
            && (listed.existence, now) == (Existence::Present, Existence::Absent);
        // With no list to bear it out, the reason must be about this very thing.
        let nouns =
            [&self.noun, self.noun.rsplit('_').next().unwrap_or_default()].map(str::to_owned);
        let names = fields.iter().flat_map(|it| naming.get(it).scalars());
        let subjects = Vec::from_iter(names.chain(nouns));
        let is_missing = reason(&error, ReasonKind::Missing).is_some_and(|it| {
            now == Existence::Absent || (now == Existence::Unseen && it.misses(&subjects))
        });
        if !(worked || (is_missing && *prior.at(SKIP_MISSING) != false.into())) {
            return Err(error);
        }
        let what = self.def.label(prior, &name);
        let message = format!("{what} is taken to be gone: {error}");
        cx.warn("Gone despite an error", message);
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
