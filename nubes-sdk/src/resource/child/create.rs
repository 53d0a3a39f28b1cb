//! Creating a sub-resource, and finishing a create that was cut short.

use std::time::Duration;

use futures_util::FutureExt;

use super::creation::{Creation, Sent};
use super::{ChildType, JOB, LISTED, job_says};
use crate::operation::Lock;
use crate::resource::controls::{self, ADOPT, ID, UNFINISHED};
use crate::resource::{Applied, Context, Failure, unfinished};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// The pauses before the parent is read again, while it does not list what was just made.
const LAG: [Duration; 3] = [
    Duration::from_millis(200),
    Duration::from_millis(600),
    Duration::from_millis(1500),
];

impl ChildType {
    /// Brings the configured sub-resource about. `earlier` is the state of an unfinished try.
    pub(super) async fn provision(
        &self,
        cx: &Context,
        earlier: Option<&Object>,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let fail = |error, state: Option<Object>| Failure {
            error,
            state: state.or_else(|| earlier.cloned()),
        };
        let attempt = Attempt::new(self, cx, config).await;
        let mut attempt = attempt.map_err(|error| fail(error, None))?;
        match attempt.run(earlier).await {
            Ok(turn) => Ok(attempt.finished(planned, &turn).await),
            Err(error) => Err(fail(error, attempt.unfinished(planned, earlier))),
        }
    }
}

/// One try at a create, and how far it got.
struct Attempt<'a> {
    child: &'a ChildType,
    cx: &'a Context,
    config: &'a Object,
    parent: InstanceUid,
    /// What is configured, in normal form.
    wanted: Object,
    /// That and all else that is known of it, such as the defaults that the draft gave.
    values: Object,
    /// The job that made it, or may have.
    job: Option<OperationUid>,
}

/// What a create found.
enum Outcome {
    Made,
    /// It was there before, with these values as far as they are known.
    Existed(Object),
}

impl<'a> Attempt<'a> {
    async fn new(child: &'a ChildType, cx: &'a Context, config: &'a Object) -> Result<Self> {
        let parent = child.parent.resolve(cx, config).await?;
        let wanted = child.params.wanted(cx, config);
        let wanted = child.params.resolve(cx, &wanted).await?;
        Ok(Self {
            child,
            cx,
            config,
            parent,
            values: wanted.clone(),
            wanted,
            job: None,
        })
    }

    async fn run(&mut self, earlier: Option<&Object>) -> Result<Lock> {
        let (child, cx) = (self.child, self.cx);
        let earlier = earlier.filter(|state| self.continues(state));
        let made_earlier = match earlier {
            Some(state) => self.take_up(state).await?,
            None => None,
        };
        let may_take = self.config.at(ADOPT).is_true() || earlier.is_some() || self.is_noted();
        let mut turn = child.parent.lock(cx, self.parent, self.config).await?;
        let outcome = match made_earlier {
            // Someone may have deleted it since.
            Some(sent) if !child.sight(turn.instance(), &sent).is_absent() => {
                Outcome::Existed(sent)
            }
            _ => self.create(&mut turn).await?,
        };
        if let Outcome::Existed(mut actual) = outcome {
            if !may_take {
                return Err(child.taken(turn.instance(), &self.values));
            }
            actual.extend(child.shown(turn.instance(), &self.values));
            actual.extend(child.name_parts(&self.values));
            child.adopt(cx, &mut turn, &self.wanted, &actual).await?;
            actual.extend(self.wanted.clone());
            self.values = actual;
        }
        // Still inside the turn, so that a delete that waits for it sees the hold.
        self.key().inspect(|key| cx.run().handover.hold(key));
        Ok(turn)
    }

    /// Whether `state` is of a try at this very sub-resource.
    fn continues(&self, state: &Object) -> bool {
        let sent = self.child.params.wanted(self.cx, state);
        let mut name = self.child.identity.iter();
        self.child.parent.stored(state).ok() == Some(self.parent)
            && name.all(|part| part.matches(self.wanted.at(&part.code), sent.at(&part.code)))
    }

    /// Takes the name of an earlier try, which may be a default, and waits for its job.
    /// Gives what that sent, if it succeeded.
    async fn take_up(&mut self, state: &Object) -> Result<Option<Object>> {
        let sent = self.child.params.wanted(self.cx, state);
        for (code, part) in self.child.name_parts(&sent) {
            self.values.entry(code).or_insert(part);
        }
        if !unfinished::succeeded(self.cx, state, JOB, self.config).await? {
            return Ok(None);
        }
        self.job = OperationUid::parse(&state.at(JOB).to_text());
        Ok(Some(sent))
    }

    async fn create(&mut self, turn: &mut Lock) -> Result<Outcome> {
        let request = Creation::new(self.child, self.cx, &self.values);
        let result = turn.run(&request).await;
        let sent = request.sent();
        match result {
            Ok(None) => Ok(Outcome::Existed(Object::new())),
            Ok(Some(job)) => {
                self.values = sent.values;
                self.await_listing(turn).await;
                if self.was_merged(turn) {
                    let what = self.child.label(&self.values);
                    let message = format!(
                        "The platform added the values to a {what} that its list had not shown."
                    );
                    self.cx.warn("Merged", message);
                    return Ok(Outcome::Existed(Object::new()));
                }
                self.job = Some(job);
                Ok(Outcome::Made)
            }
            Err(error) if job_says(&error, crate::ReasonKind::AlreadyExists) => {
                self.values.extend(self.child.name_parts(&sent.values));
                if self.child.sight(turn.instance(), &self.values).is_absent() {
                    self.child.reconcile_after(self.cx, turn).await;
                }
                Ok(Outcome::Existed(Object::new()))
            }
            Err(error) => self.judge(turn, sent, error),
        }
    }

    /// Whether it has more values than were sent, which are then somebody else's.
    fn was_merged(&self, turn: &Lock) -> bool {
        let shown = self.child.shown(turn.instance(), &self.values);
        let count = |value: &Value| value.as_list().map(<[_]>::len);
        let mut values = self.values.iter();
        self.child.variant().is_some()
            && values.any(|(code, sent)| count(shown.at(code)) > count(sent))
    }

    /// A job that reports failure may have done its work, which only a list can tell.
    fn judge(&mut self, turn: &Lock, sent: Sent, error: Error) -> Result<Outcome> {
        self.values.extend(sent.values);
        let sighting = self.child.sight(turn.instance(), &self.values);
        let failed = error.kind() == ErrorKind::JobFailed;
        if failed && sent.was_absent && sighting.values.is_some() {
            let what = self.child.label(&self.values);
            let message = format!("{what} exists, although {error}");
            self.cx.warn("Created despite an error", message);
            self.job = error.operation();
            return Ok(Outcome::Made);
        }
        self.job = if failed && !sighting.has_list && self.key().is_some() {
            error.operation()
        } else {
            unfinished::job_in_doubt(&error)
        };
        Err(error)
    }

    /// Gives the parent a moment to list it. The job succeeded, so nothing here is an error.
    async fn await_listing(&self, turn: &mut Lock) {
        for pause in LAG {
            let wait = self.cx.watch().guard(tokio::time::sleep(pause).map(Ok));
            if !self.child.sight(turn.instance(), &self.values).is_absent()
                || wait.await.is_err()
                || turn.refresh().await.is_err()
            {
                return;
            }
        }
        if self.child.sight(turn.instance(), &self.values).is_absent() {
            self.child.reconcile_after(self.cx, turn).await;
        }
    }

    async fn finished(&self, planned: &Object, turn: &Lock) -> Object {
        let handover = &self.cx.run().handover;
        self.key().inspect(|key| handover.forget(key));
        let (child, parent) = (self.child, turn.instance());
        let (state, sighting) = (self.state(planned), child.sight(parent, &self.values));
        let actual = child.observe(self.cx, &state, parent, &sighting).await;
        controls::settle(planned, &actual)
    }

    /// The state to store after a failure, if a job may have made the sub-resource.
    fn unfinished(&self, planned: &Object, earlier: Option<&Object>) -> Option<Object> {
        // What only a note made ours is still in the state, under the object that we replace.
        if self.job.is_none() || (earlier.is_none() && self.is_noted()) {
            return None;
        }
        self.key().inspect(|key| self.cx.run().handover.note(key));
        let mut state = self.state(planned);
        state.insert(UNFINISHED.to_owned(), true.into());
        Some(state)
    }

    fn state(&self, planned: &Object) -> Object {
        let job = self.job.map(String::from);
        let name = self.child.name_in(&self.values).or(job.clone());
        let id = format!("{}/{}", self.parent, name.unwrap_or_default());
        let (mut state, params) = (
            controls::settle(planned, &Object::new()),
            &self.child.params,
        );
        params.refresh(&mut state, &self.values, &Object::new());
        state.extend([
            (ID.to_owned(), id.into()),
            (JOB.to_owned(), job.into()),
            (LISTED.to_owned(), false.into()),
        ]);
        state
    }

    fn key(&self) -> Option<String> {
        self.child.key(self.parent, &self.values)
    }

    fn is_noted(&self) -> bool {
        let handover = &self.cx.run().handover;
        self.key().is_some_and(|key| handover.is_noted(key))
    }
}
