//! Creating a sub-resource, adopting one, and finishing a create that was cut short.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::FutureExt;

use super::{ChildType, JOB, LISTED, job_says};
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::operation::{Payload, Posting, Request, Turn};
use crate::resource::controls::{self, ADOPT, ID, UNFINISHED};
use crate::resource::run::lock;
use crate::resource::{Applied, Context, Failure, unfinished};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

const DUPLICATE: [&str; 2] = ["already exists", "уже существует"];

/// The pauses before the parent is read again, while it does not list what was just made.
const LAG: [Duration; 3] = [
    Duration::from_millis(200),
    Duration::from_millis(600),
    Duration::from_millis(1500),
];

/// How far a create got.
struct Progress {
    parent: InstanceUid,
    /// The values in normal form, with the defaults that the draft gave.
    values: Object,
    /// The job that made it, or may have.
    job: Option<OperationUid>,
}

impl ChildType {
    /// Brings the configured sub-resource about. `earlier` is the state of an unfinished try.
    pub(super) async fn provision(
        &self,
        cx: &Context,
        earlier: Option<&Object>,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let keep = |error| Failure {
            error,
            state: earlier.cloned(),
        };
        let parent = self.parent.resolve(cx, config).await.map_err(keep)?;
        let values = self
            .params
            .resolve(cx, &self.params.wanted(cx, config))
            .await
            .map_err(keep)?;
        let mut progress = Progress {
            parent,
            values,
            job: None,
        };
        let outcome = self.bring_about(cx, earlier, config, &mut progress).await;
        let Progress { values, job, .. } = progress;
        let name = self
            .name_in(&values)
            .or(job.map(String::from))
            .unwrap_or_default();
        let mut actual = controls::settle(planned, &Object::new());
        self.params.refresh(&mut actual, &values, &Object::new());
        actual.extend([
            (ID.to_owned(), format!("{parent}/{name}").into()),
            (JOB.to_owned(), job.map(String::from).into()),
            (LISTED.to_owned(), false.into()),
        ]);
        let (handover, key) = (&cx.run().handover, self.key(parent, &values));
        match outcome {
            Ok(turn) => {
                key.iter().for_each(|key| handover.forget(key));
                let sighting = self.sight(turn.instance(), &values);
                let actual = self.observe(cx, &actual, turn.instance(), &sighting).await;
                Ok(controls::settle(planned, &actual))
            }
            // What only a note made ours is still in the state under the object that we replace.
            Err(error)
                if job.is_none()
                    || (earlier.is_none() && key.iter().any(|key| handover.is_noted(key))) =>
            {
                Err(keep(error))
            }
            Err(error) => {
                key.iter().for_each(|key| handover.note(key));
                actual.insert(UNFINISHED.to_owned(), true.into());
                Err(Failure {
                    error,
                    state: Some(actual),
                })
            }
        }
    }

    async fn bring_about(
        &self,
        cx: &Context,
        earlier: Option<&Object>,
        config: &Object,
        progress: &mut Progress,
    ) -> Result<Turn> {
        let (parent, wanted) = (progress.parent, progress.values.clone());
        // What an earlier try sent, if it was for this very sub-resource. Its name may be a default.
        let earlier = earlier
            .map(|state| (state, self.params.wanted(cx, state)))
            .filter(|(state, sent)| {
                self.parent.stored(state).ok() == Some(parent)
                    && self
                        .identity
                        .iter()
                        .all(|f| f.matches(wanted.at(&f.code), sent.at(&f.code)))
            });
        let mut made = None;
        if let Some((state, sent)) = &earlier {
            progress.values.extend(self.params.only(sent, |slot| {
                self.is_name(&slot.field.code) && slot.of(&wanted).is_null()
            }));
            if unfinished::succeeded(cx, state, JOB, config).await? {
                progress.job = OperationUid::parse(&state.at(JOB).to_text());
                made = Some(sent.clone());
            }
        }
        let handover = &cx.run().handover;
        let key = self.key(parent, &progress.values);
        let may_take = config.at(ADOPT).is_true()
            || earlier.is_some()
            || key.iter().any(|key| handover.is_noted(key));

        let mut turn = self.parent.turn(cx, parent, config).await?;
        let existing = match made {
            Some(sent) => Some(sent),
            None => self.run_create(cx, &mut turn, progress).await?,
        };
        if let Some(mut actual) = existing {
            if !may_take {
                return Err(self.taken(turn.instance(), &progress.values));
            }
            actual.extend(
                self.sight(turn.instance(), &progress.values)
                    .values
                    .unwrap_or_default(),
            );
            self.adopt(cx, &mut turn, &wanted, &actual).await?;
            actual.extend(std::mem::take(&mut progress.values));
            progress.values = actual;
        }
        self.key(parent, &progress.values)
            .inspect(|key| handover.hold(key));
        Ok(turn)
    }

    /// Runs the create. If the sub-resource turns out to exist, gives what is known of its values.
    async fn run_create(
        &self,
        cx: &Context,
        turn: &mut Turn,
        progress: &mut Progress,
    ) -> Result<Option<Object>> {
        let asked = progress.values.clone();
        let job = Creation {
            child: self,
            payload: Payload {
                values: self.params.for_create(&asked),
                ..Payload::new(&self.create, self.params.fields(), &cx.watch().secrets)
            },
            sent: Mutex::default(),
        };
        let outcome = turn.run(&job).await;
        let (sent, was_absent) = lock(&job.sent).clone();
        let error = match outcome {
            Ok(None) => return Ok(Some(Object::new())),
            Ok(Some(uid)) => {
                (progress.values, progress.job) = (sent, Some(uid));
                for pause in LAG {
                    if !self.sight(turn.instance(), &progress.values).is_absent() {
                        break;
                    }
                    let wait = tokio::time::sleep(pause).map(Ok);
                    // The job succeeded; a read that fails only leaves `listed` false.
                    if cx.watch().guard(wait).await.is_err() || turn.refresh().await.is_err() {
                        break;
                    }
                }
                return Ok(None);
            }
            Err(error) => error,
        };
        if job_says(&error, &DUPLICATE) {
            progress.values.extend(
                self.params
                    .only(&sent, |slot| self.is_name(&slot.field.code)),
            );
            return Ok(Some(Object::new()));
        }
        let sighting = self.sight(turn.instance(), &sent);
        let failed = error.kind() == ErrorKind::JobFailed;
        progress.values.extend(sent);
        if failed && was_absent && sighting.values.is_some() {
            let what = self.label(&progress.values);
            cx.warn(
                "Created despite an error",
                format!("{what} exists, although {error}"),
            );
            progress.job = error.operation();
            return Ok(None);
        }
        // A job that reports failure may have done its work, which only a list can rule out.
        let unseen = failed && !sighting.has_list && !self.identity.is_empty();
        progress.job = if unseen {
            error.operation()
        } else {
            unfinished::job_in_doubt(&error)
        };
        Err(error)
    }

    /// Takes over what exists with the values `actual`. A differing create-only one is an error.
    async fn adopt(
        &self,
        cx: &Context,
        turn: &mut Turn,
        wanted: &Object,
        actual: &Object,
    ) -> Result<()> {
        let (mut errors, mut unseen, mut differs) = (Vec::new(), Vec::new(), false);
        for slot in self
            .params
            .slots()
            .filter(|slot| !self.is_name(&slot.field.code))
        {
            let (field, wanted) = (slot.field, slot.of(wanted));
            let actual = field.unmask_or_drop(slot.of(actual), &Value::Null);
            if field.matches(wanted, &actual) {
            } else if actual.is_null() {
                unseen.push(field);
            } else if field.is_modifiable() {
                differs = true;
            } else {
                errors.push(slot.fixed_difference(wanted, &actual));
            }
        }
        Error::all(errors)?;
        let mut values = actual.clone();
        values.extend(wanted.clone());
        // The platform resets what a modify leaves out, so none is sent on a mere suspicion then.
        let modifiable = || {
            self.params
                .fields()
                .iter()
                .filter(|field| field.is_modifiable())
        };
        let whole = modifiable().all(|field| values.contains_key(&field.code));
        if differs || (whole && unseen.iter().any(|field| field.is_modifiable())) {
            self.run_modify(cx, turn, actual, wanted).await?;
            unseen.retain(|field| !field.is_modifiable());
        }
        if !unseen.is_empty() {
            let names: Vec<&str> = unseen
                .iter()
                .map(|field| field.attribute.as_str())
                .collect();
            let message = format!(
                "{} was adopted. The platform does not show its {}, so what is configured was \
                 stored unchecked.",
                self.label(&values),
                names.join(", ")
            );
            cx.warn("Adopted unseen", message);
        }
        Ok(())
    }

    fn taken(&self, parent: &Instance, values: &Object) -> Error {
        let cause = format!(
            "{} exists already in {}. To manage it, set {ADOPT} = true, or import it as {}/{}.",
            self.label(values),
            parent.name,
            parent.uid,
            self.name_in(values).unwrap_or_default(),
        );
        Error::new(ErrorKind::NameTaken, cause).with_instance(parent.uid)
    }
}

/// The creating operation. It remembers what it sent, since even the name may be a random default.
struct Creation<'a> {
    child: &'a ChildType,
    payload: Payload<'a>,
    /// The values last posted, and whether the parent's list lacked them just before.
    sent: Mutex<(Object, bool)>,
}

impl Request for Creation<'_> {
    fn operation(&self) -> &str {
        self.payload.operation()
    }

    fn catalog_form(&self) -> &OperationSpec {
        self.payload.catalog_form()
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        let mut values = self.payload.values.clone();
        for field in self
            .child
            .params
            .fields()
            .iter()
            .filter(|f| !self.child.is_name(&f.code))
        {
            let default = field
                .create
                .as_ref()
                .and_then(|rules| rules.default.clone());
            values
                .entry(field.code.clone())
                .or_insert(default.unwrap_or_default());
        }
        values.retain(|_, value| !value.is_null());
        let sighting = self.child.sight(live, &values);
        let way_out = "Choose another name, or manage them together in the parent's own list.";
        sighting.check_alone(&self.child.label(&values), way_out)?;
        Ok(sighting.values.is_none() && self.payload.needed(live)?)
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        let postings = self.payload.postings(form, live)?;
        let texts = postings
            .iter()
            .map(|posting| (posting.code.clone(), posting.text.as_str().into()));
        let sent = self.child.params.normalize(&Value::Object(texts.collect()));
        let was_absent = self.child.sight(live, &sent).is_absent();
        *lock(&self.sent) = (sent, was_absent);
        Ok(postings)
    }
}
