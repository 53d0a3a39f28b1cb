//! From a request to exactly one submitted job, through lost replies and other people's jobs.

use std::sync::Arc;
use std::time::Duration;

use super::backend::Backend;
use super::clock::{Deadline, Poller, doubtful, failed_dependency, resend_pauses, stopped};
use super::draft::{Draft, Filled};
use super::live::{Live, PENDING_LIMIT};
use super::{LastLook, Request, Subject, WaitOptions};
use crate::client::{Instance, Phase};
use crate::{Error, ErrorKind, OperationUid, Result};

/// How long a `run` with no clear answer gets to show up before it is sent again. The Go provider
/// looks for 4 s.
const LATE_RUN: Duration = Duration::from_secs(8);

/// The same after a 424, which says that the job queue was not reached.
const UNQUEUED_RUN: Duration = Duration::from_secs(1);

/// How long the pending flag holds up a filled draft, which may itself have raised that flag.
const OWN_DRAFT_LIMIT: Duration = Duration::from_secs(1);

/// The first and the longest pause before a new draft, for an instance that is busy but looks idle.
const REDRAFT_PAUSES: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(60));

/// How far a request got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reached {
    /// Waiting for the instance, or deciding whether the request is needed.
    Wait,
    /// Making the draft, which holds no value yet.
    Draft,
    /// Reading the form and posting the values.
    Values,
    /// Having the draft checked as a whole.
    Check,
    /// Asking to run the draft. No job has started.
    Run,
    /// A job has started, or may have.
    Job,
}

/// One request on its way to the job queue.
pub(super) struct Submission<'a> {
    backend: &'a Backend,
    options: &'a WaitOptions,
    deadline: Deadline<'a>,
    request: &'a dyn Request,
    last_look: Option<&'a dyn LastLook>,
    live: &'a mut Live,
    reached: Reached,
    subject: Subject,
    /// Whether the latest draft was sent to run with no clear answer.
    unsure: bool,
    /// How many drafts the platform has refused to run because the instance was busy.
    refused_drafts: u32,
}

/// What came of one draft.
enum Attempt {
    Submitted(OperationUid),
    /// Another job came first.
    Overtaken,
    /// A passing fault made the draft useless. No job ran.
    Spoilt(Error),
}

impl<'a> Submission<'a> {
    pub fn new(
        backend: &'a Backend,
        options: &'a WaitOptions,
        live: &'a mut Live,
        request: &'a dyn Request,
    ) -> Self {
        let subject = Subject::new(&live.instance, request.operation());
        Self {
            backend,
            options,
            deadline: Deadline::start(options),
            request,
            last_look: None,
            live,
            reached: Reached::Wait,
            subject,
            unsure: false,
            refused_drafts: 0,
        }
    }

    pub fn with_last_look(self, last_look: Option<&'a dyn LastLook>) -> Self {
        Self { last_look, ..self }
    }

    /// The submitted operation, or `None` if the request is not needed, and how far it got.
    pub async fn submit(mut self) -> (Result<Option<OperationUid>>, Reached) {
        let result = self.draft_until_submitted().await;
        if self.unsure || matches!(result, Ok(Some(_))) {
            self.reached = Reached::Job;
        }
        let result = result.map_err(|mut error| {
            if self.unsure {
                error = error.map_message(|why| {
                    format!("{why}; the job may have started and may still finish")
                });
            } else if stopped(&error) {
                error = error.map_message(|why| format!("{why}; the job was not started"));
            }
            self.options.report(&self.subject, error)
        });
        (result, self.reached)
    }

    async fn draft_until_submitted(&mut self) -> Result<Option<OperationUid>> {
        let mut pauses = resend_pauses();
        let mut redraft_pause = REDRAFT_PAUSES.0;
        let mut pending_limit = PENDING_LIMIT;
        loop {
            let has_waited = !self.live.is_settled();
            self.live
                .settle(self.backend, self.options, &self.deadline, pending_limit)
                .await?;
            // The job that we have just waited for may have been our own.
            if let Some(uid) = self.subject.operation.filter(|_| self.unsure)
                && !matches!(self.phase(uid).await?, Phase::Draft | Phase::Refused)
            {
                return Ok(Some(uid));
            }
            (self.subject.operation, self.unsure) = (None, false);
            if has_waited {
                self.look(&self.live.instance, true).await?;
            }
            if !self.request.needed(&self.live.instance)? {
                return Ok(None);
            }
            let pause = match self.attempt().await? {
                Attempt::Submitted(uid) => return Ok(Some(uid)),
                Attempt::Spoilt(error) => pauses.next().ok_or(error)?,
                Attempt::Overtaken => {
                    pending_limit = pending_limit.saturating_mul(2);
                    let pause = redraft_pause;
                    redraft_pause = (pause * 2).min(REDRAFT_PAUSES.1);
                    pause
                }
            };
            self.reached = Reached::Wait;
            self.live.expire();
            self.deadline.pause(pause).await?;
        }
    }

    async fn attempt(&mut self) -> Result<Attempt> {
        match self.deadline.clone().bound(self.prepare()).await {
            Ok(Filled::Draft(draft)) => self.run(&draft).await,
            Ok(Filled::Spoilt(error)) => Ok(Attempt::Spoilt(error)),
            Err(error) if error.kind() == ErrorKind::Busy => Ok(Attempt::Overtaken),
            Err(error) => Err(error),
        }
    }

    async fn prepare(&mut self) -> Result<Filled> {
        let (api, live) = (self.backend.api(), &self.live.instance);
        self.reached = Reached::Draft;
        let uid = Draft::open(api, self.request, live).await?;
        (self.subject.operation, self.reached) = (Some(uid), Reached::Values);
        let filled = Draft::fill(api, uid, self.request, live, &self.options.secrets).await?;
        if let Filled::Draft(draft) = &filled {
            self.reached = Reached::Check;
            draft.check(api, self.request).await?;
            self.reached = Reached::Run;
        }
        Ok(filled)
    }

    /// Only this one draft is ever sent again, and only after it was seen to be unsubmitted.
    async fn run(&mut self, draft: &Draft) -> Result<Attempt> {
        let mut pauses = resend_pauses();
        let mut insists = false;
        let mut is_resend = false;
        loop {
            match self.is_still_right(draft, insists, is_resend).await {
                Ok(true) => is_resend = true,
                Ok(false) => return Ok(Attempt::Overtaken),
                // What the last look objects to may be the effect of our own job.
                Err(error) if self.unsure && !stopped(&error) && self.last_look.is_some() => {
                    return Ok(Attempt::Spoilt(error));
                }
                Err(error) => return Err(error),
            }
            self.options.guard(async { Ok(()) }).await?;
            let _writing = self.backend.writing();
            let was_unsure = std::mem::replace(&mut self.unsure, true);
            let error = match self.deadline.bound(self.backend.api().run(draft.uid)).await {
                Ok(()) => return Ok(Attempt::Submitted(draft.uid)),
                // The operation may read as a draft for a while yet, so looking would mislead.
                Err(error) if error.is_queued_anyway() => return Ok(Attempt::Submitted(draft.uid)),
                Err(error) if stopped(&error) => return Err(error),
                Err(error) => error,
            };
            self.unsure = was_unsure || doubtful(&error);
            let busy = error.kind() == ErrorKind::Busy;
            if !(self.unsure || busy) {
                return Err(error);
            }

            let mut phase = self.phase(draft.uid).await?;
            let pause = pauses.next().filter(|_| doubtful(&error));
            if let (Phase::Draft, Some(pause)) = (phase, pause) {
                let least = if failed_dependency(&error) {
                    UNQUEUED_RUN
                } else {
                    LATE_RUN
                };
                self.deadline.pause(pause.max(least)).await?;
                phase = self.phase(draft.uid).await?;
            }
            match phase {
                // A new draft did not help, so drafting itself may be what makes the instance busy.
                Phase::Draft if busy && !insists && self.refused_drafts > 0 => {
                    insists = true;
                    self.deadline.pause(OWN_DRAFT_LIMIT).await?;
                }
                Phase::Draft | Phase::Refused if busy => {
                    self.refused_drafts += 1;
                    return Ok(Attempt::Overtaken);
                }
                Phase::Draft if pause.is_some() => {}
                Phase::Draft => return Err(error),
                Phase::Refused if failed_dependency(&error) => {
                    self.unsure = false;
                    return Ok(Attempt::Spoilt(error));
                }
                _ => return Ok(Attempt::Submitted(draft.uid)),
            }
        }
    }

    /// Whether the filled `draft` may be run. The instance itself is read last.
    async fn is_still_right(&self, draft: &Draft, insists: bool, is_resend: bool) -> Result<bool> {
        let always_looks = self.last_look.is_some_and(LastLook::is_always_taken);
        if always_looks {
            self.look(&self.live.instance, is_resend).await?;
        }
        if always_looks || insists || draft.can_go_stale(self.request, &self.live.instance) {
            return self.is_current(draft).await;
        }
        Ok(true)
    }

    async fn look(&self, live: &Arc<Instance>, has_waited: bool) -> Result<()> {
        match self.last_look {
            Some(last_look) => last_look.check(live, has_waited).await,
            None => Ok(()),
        }
    }

    /// Whether no other job is running, or has changed what the draft was built from.
    async fn is_current(&self, draft: &Draft) -> Result<bool> {
        let read = || self.backend.api().instance(self.live.instance.uid);
        let mut now = self.deadline.bound(read()).await?;
        let mut poller = Poller::after_read(&self.deadline);
        while now.busy && !now.in_progress && poller.elapsed() < OWN_DRAFT_LIMIT {
            now = poller.next(read).await?;
        }
        if now.in_progress {
            return Ok(false);
        }
        let now = Arc::new(now);
        if !now.has_same_state(&self.live.instance) {
            self.look(&now, false).await?;
        }
        draft.still_fits(self.request, &now)
    }

    async fn phase(&self, uid: OperationUid) -> Result<Phase> {
        let read = || self.backend.api().operation(uid);
        Ok(Poller::new(&self.deadline).next(read).await?.phase)
    }
}
