//! The right to run operations on one instance.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::backend::Backend;
use super::clock::{Deadline, Poller};
use super::live::{Live, PENDING_LIMIT};
use super::queue::Ticket;
use super::submit::Submission;
use super::{EventKind, LastLook, Reached, Request, Subject, WaitOptions, secrets, waiter};
use crate::client::Instance;
use crate::{ErrorKind, OperationUid, Result};

/// The head of one instance's queue. Dropping it lets the next caller in.
pub struct Lock {
    backend: Backend,
    options: WaitOptions,
    live: Live,
    reached: Reached,
    ticket: Ticket,
}

impl Lock {
    pub(super) fn new(
        backend: &Backend,
        ticket: Ticket,
        instance: Instance,
        options: &WaitOptions,
    ) -> Self {
        Self {
            backend: backend.clone(),
            options: options.clone(),
            live: Live::new(instance),
            reached: Reached::Wait,
            ticket,
        }
    }

    pub(super) async fn when_idle(mut self, deadline: &Deadline<'_>) -> Result<Self> {
        self.settle(deadline, PENDING_LIMIT).await?;
        self.ticket.note_progress();
        Ok(self)
    }

    /// Reads the instance again if a job may have run since, and waits until it is idle.
    pub(crate) async fn catch_up(&mut self) -> Result<()> {
        let options = self.options.clone();
        self.settle(&Deadline::start(&options), PENDING_LIMIT).await
    }

    /// Goes on waiting if the instance was handed over while pending.
    ///
    /// It is for a caller that runs no job, and so would never hear that one is queued.
    pub(crate) async fn outwait_pending(&mut self) -> Result<()> {
        if !self.live.is_settled() {
            return Ok(());
        }
        self.live = Live::new(self.live.instance.clone());
        let options = self.options.clone();
        self.settle(&Deadline::start(&options), Duration::MAX).await
    }

    async fn settle(&mut self, deadline: &Deadline<'_>, pending_limit: Duration) -> Result<()> {
        let settled = self
            .live
            .settle(&self.backend, &self.options, deadline, pending_limit)
            .await;
        settled.map_err(|error| self.options.report(&self.subject("", None), error))
    }

    /// The instance as it was last read under this lock.
    pub fn instance(&self) -> &Instance {
        &self.live.instance
    }

    /// [`Lock::instance`], to keep without a copy.
    pub fn shared(&self) -> &Arc<Instance> {
        &self.live.instance
    }

    /// Whether a job has started since [`Lock::instance`] was read, so that its effect does not show.
    pub fn is_stale(&self) -> bool {
        self.live.is_expired()
    }

    /// How far the latest request under this lock got.
    pub fn reached(&self) -> Reached {
        self.reached
    }

    /// Reads the instance again.
    ///
    /// # Errors
    /// The read's. [`Lock::instance`] is then left as it was.
    pub async fn refresh(&mut self) -> Result<&Instance> {
        let read = self
            .options
            .guard(self.backend.api().instance(self.live.instance.uid))
            .await;
        self.live =
            Live::new(read.map_err(|error| self.options.report(&self.subject("", None), error))?);
        Ok(self.instance())
    }

    /// Runs `request` to its end and reads the instance again. `None` if it was not needed.
    ///
    /// # Errors
    /// Those of [`Lock::start`] and [`Lock::finish`].
    pub async fn run(&mut self, request: &dyn Request) -> Result<Option<OperationUid>> {
        let started = self.start(request).await?;
        if let Some(uid) = started {
            self.finish(request.operation(), uid).await?;
        }
        Ok(started)
    }

    /// Submits `request` and returns without waiting for its job. `None` if it was not needed.
    ///
    /// If another job comes first, that is waited for and the request is built anew.
    ///
    /// # Errors
    /// The request's own, or the platform's refusal. The text says so if the job may have started.
    pub async fn start(&mut self, request: &dyn Request) -> Result<Option<OperationUid>> {
        self.start_checked(request, None).await
    }

    /// [`Lock::start`], with a look at the facts after each wait and before the job is run.
    ///
    /// # Errors
    /// Those of [`Lock::start`], and that of `last_look`.
    pub async fn start_checked(
        &mut self,
        request: &dyn Request,
        last_look: Option<&dyn LastLook>,
    ) -> Result<Option<OperationUid>> {
        let submission = Submission::new(&self.backend, &self.options, &mut self.live, request);
        let (result, reached) = submission.with_last_look(last_look).submit().await;
        self.reached = reached;
        if !matches!(result, Ok(None)) {
            self.live.expire();
        }
        if let Ok(Some(uid)) = result {
            self.backend.count_write();
            self.ticket.note_progress();
            self.options.emit(
                &self.subject(request.operation(), Some(uid)),
                EventKind::Started,
            );
        }
        result
    }

    /// Waits for the job that [`Lock::start`] submitted, and reads the instance again.
    ///
    /// # Errors
    /// `JobFailed` if it failed; the instance is then read again if it can be. After `Timeout`,
    /// `Cancelled` or `Unauthorized` the job may still finish.
    pub async fn finish(&mut self, operation: &str, uid: OperationUid) -> Result<()> {
        let subject = self.subject(operation, Some(uid));
        if let Err(error) = waiter::wait(&self.backend, uid, &subject, &self.options).await {
            if error.kind() == ErrorKind::JobFailed {
                self.ticket.note_progress();
                // The job's failure is what the caller must hear of, not this read's.
                self.refresh().await.ok();
                secrets::learn(self.backend.api(), self.instance(), &self.options).await;
            }
            return Err(self.options.secrets.redact_error(error));
        }
        self.ticket.note_progress();
        let read = || self.backend.api().instance(self.live.instance.uid);
        let instance = Poller::new(&Deadline::start(&self.options))
            .next(read)
            .await
            .map_err(|error| {
                let error = error.map_message(|why| {
                    format!("the job succeeded, but its result was not read: {why}")
                });
                self.options.report(&subject, error)
            })?;
        self.live = Live::new(instance);
        Ok(())
    }

    fn subject(&self, operation_name: &str, operation: Option<OperationUid>) -> Subject {
        Subject {
            operation,
            ..Subject::new(self.instance(), operation_name)
        }
    }
}

impl fmt::Debug for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lock")
            .field("instance", self.instance())
            .finish_non_exhaustive()
    }
}
