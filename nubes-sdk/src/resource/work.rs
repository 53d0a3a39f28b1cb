//! One resource on its way through the pipeline.

use std::sync::Arc;

use super::context::Context;
use super::model::{History, Missing, Phase, Request};
use super::observe::EarlierJob;
use super::param_index::AsOf;
use super::schema::Params;
use crate::client::Instance;
use crate::operation::{self, LastLook, Lock, Reached, Share};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// A request, and all that has been found and done for it.
pub struct Work<'a> {
    /// The call, with the resource's own timeout and log level.
    pub cx: Context,
    /// What is asked for. Its references are resolved before the first decision.
    pub request: Request<'a>,
    /// Whether the decision is shown or carried out.
    pub phase: Phase,
    /// The values by which it is looked for.
    pub name: Params,
    /// All values that it is known to have.
    pub known: Params,
    /// The references that match nothing.
    pub missing: Vec<Missing>,

    /// Its anchor, once that is known.
    pub anchor: Option<InstanceUid>,
    /// Whether the anchor was found by a search for the resource's own name.
    pub is_name_found: bool,
    /// The anchor as it was read with no lock.
    pub seen: Option<Arc<Instance>>,
    /// The lock on the anchor.
    pub lock: Option<Lock>,
    /// Its part in the waking of the anchor, should there be one.
    pub waking: Option<Share>,
    /// The instances of its name that are deleted, or on which the platform runs no create.
    pub passed_over: Vec<InstanceUid>,
    /// How recent a scan of other instances must be.
    pub as_of: AsOf,

    /// What became of the job of an earlier, unfinished create.
    pub earlier: Option<EarlierJob>,
    /// Whether a job has said that it exists, although the anchor may not show it.
    pub is_attested: bool,
    /// Whether this call has left something behind that the state must hold, even after a failure.
    pub is_begun: bool,
    /// Whether this call's create is known to have made it.
    pub is_made: bool,
    /// The job of this call that made it, or may have.
    pub job: Option<OperationUid>,
    /// Whether the step under way has turned out to have nothing to do.
    pub is_needless: bool,
    /// The steps that have been tried.
    pub history: History,
    /// What the next job must pass after each wait, and before it runs.
    pub last_look: Option<Arc<dyn LastLook + 'a>>,
}

impl<'a> Work<'a> {
    /// Work on a resource that is looked for by `name`, on `anchor` if that is known.
    pub fn new(
        cx: &Context,
        request: Request<'a>,
        phase: Phase,
        anchor: Option<InstanceUid>,
        name: Params,
    ) -> Self {
        Self {
            cx: cx.for_resource(request.attributes),
            request,
            phase,
            known: name.clone(),
            name,
            missing: Vec::new(),
            anchor,
            is_name_found: false,
            seen: None,
            lock: None,
            waking: None,
            passed_over: Vec::new(),
            as_of: AsOf::at(cx.run().reads.since),
            earlier: None,
            is_attested: false,
            is_begun: false,
            is_made: false,
            job: None,
            is_needless: false,
            history: History::default(),
            last_look: None,
        }
    }

    /// The same work with no lock, to decide again while a job holds that.
    pub fn without_lock(&self) -> Self {
        Self {
            cx: self.cx.clone(),
            request: self.request.clone(),
            name: self.name.clone(),
            known: self.known.clone(),
            missing: self.missing.clone(),
            seen: self.live().cloned(),
            lock: None,
            waking: None,
            passed_over: self.passed_over.clone(),
            history: self.history.clone(),
            last_look: None,
            ..*self
        }
    }

    /// The anchor as it was last read.
    pub fn live(&self) -> Option<&Arc<Instance>> {
        self.lock.as_ref().map(Lock::shared).or(self.seen.as_ref())
    }

    /// The lock, which is held before any step writes.
    pub fn locked(&mut self) -> Result<&mut Lock> {
        let unlocked = || Error::new(ErrorKind::NotFound, "there is no instance to work on");
        self.lock.as_mut().ok_or_else(unlocked)
    }

    /// Gives up the anchor `uid`, so that it is looked for anew.
    pub fn pass_over(&mut self, uid: InstanceUid) {
        self.passed_over.push(uid);
        self.anchor = None;
        self.seen = None;
        self.lock = None;
        self.waking = None;
    }

    /// Runs `job` on the anchor to its end, unless the last look objects. `None` if it was not needed.
    pub async fn run(&mut self, job: &dyn operation::Request) -> Result<Option<OperationUid>> {
        let last_look = self.last_look.take();
        let lock = self.locked()?;
        let started = lock.start_checked(job, last_look.as_deref()).await?;
        if let Some(uid) = started {
            lock.finish(job.operation(), uid).await?;
        }
        self.is_needless = started.is_none();
        Ok(started)
    }

    /// The job behind `error`, if it may have run or may still run to success.
    pub fn job_in_doubt(&self, error: &Error) -> Option<OperationUid> {
        let lock = self.lock.as_ref()?;
        let is_in_doubt = match error.kind() {
            ErrorKind::Rejected | ErrorKind::InvalidInput => false,
            // A job may report failure and do its work, which only a read shows.
            ErrorKind::JobFailed => lock.is_stale(),
            _ => lock.reached() == Reached::Job,
        };
        if is_in_doubt { error.operation() } else { None }
    }

    /// The job that made it, in this call or in the one that it finishes.
    pub fn create_job(&self) -> Option<OperationUid> {
        match self.earlier {
            Some(EarlierJob::Succeeded(job)) => self.job.or(job),
            _ => self.job,
        }
    }
}
