//! The jobs that create, change and delete a sub-resource.
//!
//! A job's verdict is not always right, so the parent's list has the last word where there is one.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::SubResourceType;
use super::list::variant;
use super::schema::{SKIP_MISSING, source_of};
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::contract::conventions::{self, Convention};
use crate::operation::{Lock, Payload, Reached, Rest};
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, Refusal};
use crate::resource::execute::{Rebuilt, job_in_doubt};
use crate::resource::kind::{Outcome, Work};
use crate::resource::observe::see_stored;
use crate::resource::run::unpoisoned;
use crate::resource::schema::Params;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Reason, ReasonKind, Remedy, Result};

const RECONCILE: &str = "reconcile";

/// The pauses, in milliseconds, before the parent is read again while it does not list what was just made.
const LAG: [u64; 3] = [200, 600, 1500];

impl SubResourceType {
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
        if facts.namesakes.is_empty() {
            return Ok(facts);
        }
        Err(Refusal::Namesakes(facts.namesakes).explain(&self.def.label(&Object::new(), name)))
    }

    fn existence(&self, cx: &Context, lock: &Lock, name: &Params) -> Existence {
        self.sight(cx, lock.shared(), name).existence
    }

    pub(super) async fn run_create(&self, work: &mut Work<'_>, values: &Params) -> Result<Outcome> {
        let (def, cx, name) = (&self.def, work.cx.clone(), work.name.clone());
        let operation = def.operation(def.create.as_deref().unwrap_or_default())?;
        let before = work.locked()?.shared().clone();
        let job = Rebuilt::new(
            Payload::new(operation, def.fields.all(), &cx.options().secrets),
            |blank, live| {
                let is_there =
                    self.sight_alone(&cx, &before, live, &name)?.existence == Existence::Present;
                let values = values.clone().into_payload();
                Ok((!is_there).then_some(Payload { values, ..blank }))
            },
        );
        let result = work.locked()?.run(&job).await;
        // Even the name may be a random default of the draft.
        let sent = job.sent().into_iter().map(|it| (it.code, it.text.into()));
        let sent = def.fields.by_code(&Value::Object(sent.collect()));
        work.name = work.name.overlaid(&def.name_parts(&sent));
        let (name, lock) = (work.name.clone(), work.locked()?);
        let what = def.label(&Object::new(), &name);
        let started = match result {
            Ok(None) => None,
            Ok(started) => {
                self.await_listing(&cx, lock, &name).await;
                let shown = self.sight(&cx, lock.shared(), &name).values;
                let count = |values: &Params, field| values.get(field).as_list().map(<[_]>::len);
                let mut lists = def
                    .fields
                    .all()
                    .iter()
                    .filter(|it| count(&sent, it).is_some());
                // More values than were sent are somebody else's.
                let is_merged =
                    variant(def).is_some() && lists.any(|it| count(&shown, it) > count(&sent, it));
                if is_merged {
                    cx.warn(
                        "Merged",
                        format!(
                            "The platform added the values to a {what} that its list had not shown."
                        ),
                    );
                }
                started.filter(|_| !is_merged)
            }
            Err(error) if reason(&error, ReasonKind::AlreadyExists).is_some() => {
                if self.existence(&cx, lock, &name) == Existence::Absent {
                    self.reconcile_after(&cx, lock).await;
                }
                None
            }
            Err(error) => {
                let (is_failure, now) = (
                    error.kind() == ErrorKind::JobFailed,
                    self.existence(&cx, lock, &name),
                );
                if !(is_failure
                    && now == Existence::Present
                    && self.sight(&cx, &before, &name).existence == Existence::Absent)
                {
                    let may_exist =
                        is_failure && now == Existence::Unseen && def.name_in(&name).is_some();
                    work.job = if may_exist {
                        error.operation()
                    } else {
                        job_in_doubt(&error)
                    };
                    (work.is_begun, work.known) = (work.job.is_some(), work.known.overlaid(&sent));
                    return Err(error);
                }
                cx.warn(
                    "Created despite an error",
                    format!("{what} exists, although {error}"),
                );
                error.operation()
            }
        };
        if started.is_none() {
            (work.is_attested, work.known) = (true, work.known.overlaid(&def.name_parts(&sent)));
            return Ok(Outcome::LookAgain);
        }
        (work.job, work.is_begun, work.known) = (started, true, work.known.overlaid(&sent));
        Ok(Outcome::Done)
    }

    /// Gives the parent a moment to list it. The job succeeded, so nothing here is an error.
    async fn await_listing(&self, cx: &Context, lock: &mut Lock, name: &Params) {
        for pause in LAG.map(Duration::from_millis) {
            let wait = cx.options().guard(tokio::time::sleep(pause).map(Ok));
            if self.existence(cx, lock, name) != Existence::Absent
                || wait.await.is_err()
                || lock.refresh().await.is_err()
            {
                return;
            }
        }
        if self.existence(cx, lock, name) == Existence::Absent {
            self.reconcile_after(cx, lock).await;
        }
    }

    /// Sends `changes`, with what the parent shows, or else what is known, for all the rest.
    pub(super) async fn run_modify(&self, work: &mut Work<'_>, changes: &Params) -> Result<()> {
        let (def, cx, name, known) = (
            &self.def,
            work.cx.clone(),
            work.name.clone(),
            work.known.clone(),
        );
        let operation = def.operation(def.modify.as_deref().unwrap_or_default())?;
        let lock = work.locked()?;
        self.reconcile_before(&cx, lock).await?;
        let before = lock.shared().clone();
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
        let outcome = lock.run(&job).await;
        let shown = self
            .sight(&cx, lock.shared(), &name.overlaid(changes))
            .values;
        let is_shown = def
            .fields
            .all()
            .iter()
            .all(|it| shown.beside(it, changes.get(it), shown.get(it)));
        self.renew_list(&cx, lock, &outcome, is_shown).await;
        outcome.map(drop)
    }

    pub(super) async fn run_delete(
        &self,
        work: &mut Work<'_>,
        operation: &OperationSpec,
    ) -> Result<()> {
        let (cx, name, prior) = (work.cx.clone(), work.name.clone(), work.attributes);
        let (lock, fields) = (work.locked()?, Field::union(&operation.params, &[]));
        self.reconcile_before(&cx, lock).await?;
        let before = lock.shared().clone();
        let listed = self.sight(&cx, &before, &name);
        let naming = self
            .naming(&cx, &fields, &name.overlaid(&listed.values))
            .await?;
        let job = Rebuilt::new(
            Payload::new(operation, &fields, &cx.options().secrets),
            |blank, live| {
                let existence = see_stored(
                    self.sight_alone(&cx, &before, live, &name)?.existence,
                    prior,
                    live,
                );
                let values = naming.clone().into_payload();
                Ok((existence != Existence::Absent && !live.is_deleted)
                    .then_some(Payload { values, ..blank }))
            },
        );
        let outcome = lock.run(&job).await;
        let is_shown = self.existence(&cx, lock, &name) != Existence::Present;
        self.renew_list(&cx, lock, &outcome, is_shown).await;
        let (Err(error), now) = (outcome, self.existence(&cx, lock, &name)) else {
            return Ok(());
        };
        let worked = error.kind() == ErrorKind::JobFailed
            && listed.existence == Existence::Present
            && now == Existence::Absent;
        // With no list to bear it out, the reason must be about this very thing.
        let nouns =
            [&self.noun, self.noun.rsplit('_').next().unwrap_or_default()].map(str::to_owned);
        let subjects = Vec::from_iter(
            fields
                .iter()
                .flat_map(|it| naming.get(it).scalars())
                .chain(nouns),
        );
        let is_missing = reason(&error, ReasonKind::Missing).is_some_and(|it| {
            now == Existence::Absent || (now == Existence::Unseen && it.misses(&subjects))
        });
        if !(worked || (is_missing && *prior.at(SKIP_MISSING) != false.into())) {
            return Err(error);
        }
        let what = self.def.label(prior, &name);
        cx.warn(
            "Gone despite an error",
            format!("{what} is taken to be gone: {error}"),
        );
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

    /// Has the list show the namesakes that a write would take with it. Once a run is enough.
    async fn reconcile_before(&self, cx: &Context, lock: &mut Lock) -> Result<()> {
        if unpoisoned(&cx.run().reconciled).contains(&lock.instance().uid) {
            return Ok(());
        }
        self.reconcile(cx, lock).await.map_err(|error| {
            error.map_message(|why| {
                format!("{why}\nWhat else has the name is not known, so nothing was changed.")
            })
        })
    }

    /// Renews a list that does not show a write, or may not show what a failed one has done.
    async fn renew_list<T>(
        &self,
        cx: &Context,
        lock: &mut Lock,
        outcome: &Result<T>,
        is_shown: bool,
    ) {
        match outcome {
            Ok(_) if is_shown => {}
            Err(error) if error.kind() != ErrorKind::JobFailed => {
                if lock.reached() == Reached::Job && variant(&self.def).is_some() {
                    warn_of_lag(cx, lock, "a job may still change it");
                }
            }
            _ => self.reconcile_after(cx, lock).await,
        }
    }

    /// The write before it stands, whatever happens here.
    async fn reconcile_after(&self, cx: &Context, lock: &mut Lock) {
        if let Err(cause) = self.reconcile(cx, lock).await {
            warn_of_lag(cx, lock, &cause.to_string());
        }
    }

    /// A zone's list is a copy of its records, which `reconcile` renews.
    async fn reconcile(&self, cx: &Context, lock: &mut Lock) -> Result<()> {
        if let Some(operation) = variant(&self.def).and(self.service.operation(RECONCILE)) {
            let job = Payload {
                rest: Rest::Live,
                ..Payload::new(operation, &[], &cx.options().secrets)
            };
            lock.run(&job).await?;
            unpoisoned(&cx.run().reconciled).insert(lock.instance().uid);
        }
        Ok(())
    }
}

/// The platform's reason for `error`, if it is of this kind. The wording is not attested, so this
/// only ever widens what a flag of the user's already allows, or picks the more careful of two ways.
fn reason(error: &Error, kind: ReasonKind) -> Option<&Reason> {
    let is_verdict = matches!(error.kind(), ErrorKind::JobFailed | ErrorKind::Rejected);
    error.reason().filter(|it| is_verdict && it.kind == kind)
}

fn warn_of_lag(cx: &Context, lock: &Lock, cause: &str) {
    let message = format!(
        "Run {RECONCILE} on {}, or a plan may be wrong: {cause}",
        lock.instance().name
    );
    cx.warn("The list may be out of date", message);
}
