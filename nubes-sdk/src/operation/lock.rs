//! The right to run operations on one instance.

use std::fmt;
use std::time::Duration;

use super::clock::{Deadline, Poller};
use super::queue::Place;
use super::submit::Submission;
use super::{EventKind, Reached, Request, Runner, Subject, WaitOptions, refusal, secrets, waiter};
use crate::client::Instance;
use crate::{Error, ErrorKind, OperationUid, Result};

/// How long an instance that is pending, with nothing running, is waited for.
///
/// An abandoned draft may raise that flag for ever. After this long the platform is asked to run
/// the job, and refuses if the instance really is busy.
pub(super) const PENDING_PATIENCE: Duration = Duration::from_secs(60);

/// The head of one instance's queue. Dropping it lets the next caller in.
pub struct Lock {
    runner: Runner,
    watch: WaitOptions,
    live: Live,
    step: Reached,
    _place: Place,
}

impl Lock {
    pub(super) fn new(
        runner: &Runner,
        place: Place,
        instance: Instance,
        watch: &WaitOptions,
    ) -> Self {
        Self {
            runner: runner.clone(),
            watch: watch.clone(),
            live: Live::new(instance),
            step: Reached::Wait,
            _place: place,
        }
    }

    pub(super) async fn when_idle(mut self, deadline: Deadline<'_>) -> Result<Self> {
        self.settle(deadline, PENDING_PATIENCE).await?;
        Ok(self)
    }

    /// Goes on waiting if the instance was handed over while pending.
    ///
    /// It is for a caller that runs no job, and so would never hear that one is queued.
    pub(crate) async fn outwait_pending(&mut self) -> Result<()> {
        if self.live.standing != Standing::Settled {
            return Ok(());
        }
        self.live = Live::new(self.live.instance.clone());
        let watch = self.watch.clone();
        self.settle(Deadline::start(&watch), Duration::MAX).await
    }

    async fn settle(&mut self, deadline: Deadline<'_>, patience: Duration) -> Result<()> {
        let settled = self
            .live
            .settle(&self.runner, &self.watch, deadline, patience)
            .await;
        settled.map_err(|error| self.watch.report(&self.subject("", None), error))
    }

    /// The instance as it was last read in this turn.
    pub fn instance(&self) -> &Instance {
        &self.live.instance
    }

    /// How far the latest request of this turn got.
    pub fn reached(&self) -> Reached {
        self.step
    }

    /// Whether the `refusal` that `request` got at [`Reached::Check`] has nothing to do with its values.
    ///
    /// A second draft is checked, with the values of the operation `earlier` or with none.
    pub(crate) async fn refuses_regardless(
        &self,
        request: &dyn Request,
        earlier: Option<OperationUid>,
        refusal: &Error,
    ) -> Result<bool> {
        let control = refusal::recurs(
            self.runner.api(),
            request,
            self.instance(),
            earlier,
            refusal,
        );
        let outcome = self.watch.guard(control).await;
        outcome.map_err(|error| {
            self.watch
                .report(&self.subject(request.operation(), None), error)
        })
    }

    /// Reads the instance again.
    ///
    /// # Errors
    /// The read's. [`Lock::instance`] is then left as it was.
    pub async fn refresh(&mut self) -> Result<&Instance> {
        let read = self
            .watch
            .guard(self.runner.api().instance(self.live.instance.uid))
            .await;
        self.live =
            Live::new(read.map_err(|error| self.watch.report(&self.subject("", None), error))?);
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
        let (result, step) = Submission::new(&self.runner, &self.watch, &mut self.live, request)
            .submit()
            .await;
        self.step = step;
        if !matches!(result, Ok(None)) {
            self.live.expire();
        }
        if let Ok(Some(uid)) = result {
            self.runner.count_write();
            self.watch.emit(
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
        if let Err(error) = waiter::wait(&self.runner, uid, &subject, &self.watch).await {
            if error.kind() == ErrorKind::JobFailed {
                // The job's failure is what the caller must hear of, not this read's.
                self.refresh().await.ok();
                secrets::learn(self.runner.api(), self.instance(), &self.watch).await;
            }
            return Err(self.watch.secrets.redact_error(error));
        }
        let read = || self.runner.api().instance(self.live.instance.uid);
        let instance = Poller::new(Deadline::start(&self.watch))
            .next(read)
            .await
            .map_err(|error| {
                let error = error.map_message(|why| {
                    format!("the job succeeded, but its result was not read: {why}")
                });
                self.watch.report(&subject, error)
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

/// The instance as last read, and whether a payload may be built from that.
pub(super) struct Live {
    pub instance: Instance,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Settled,
    Busy,
    /// A job may have run since the read.
    Expired,
}

impl Live {
    fn new(instance: Instance) -> Self {
        // Nothing will run on a deleted instance, whatever its flags say.
        let busy = instance.busy && !instance.is_deleted;
        Self {
            instance,
            standing: if busy {
                Standing::Busy
            } else {
                Standing::Settled
            },
        }
    }

    pub fn expire(&mut self) {
        self.standing = Standing::Expired;
    }

    /// Reads the instance until it is idle, or has been merely pending for `patience`.
    pub async fn settle(
        &mut self,
        runner: &Runner,
        watch: &WaitOptions,
        deadline: Deadline<'_>,
        patience: Duration,
    ) -> Result<()> {
        let uid = self.instance.uid;
        let read = || runner.api().instance(uid);
        if self.standing == Standing::Expired {
            *self = Self::new(Poller::new(deadline).next(read).await?);
            runner.count_write();
        }
        if self.standing == Standing::Settled {
            return Ok(());
        }

        watch.emit(&Subject::new(&self.instance, ""), EventKind::Waiting);
        let _other_job = runner.writing();
        let mut poller = Poller::after_read(deadline);
        let mut last_running = Duration::ZERO;
        while self.standing == Standing::Busy {
            *self = Self::new(poller.next(read).await.map_err(|error| {
                error.map_message(|why| format!("{why} while another operation held the instance"))
            })?);
            if self.instance.in_progress {
                last_running = poller.elapsed();
            } else if poller.elapsed() - last_running >= patience {
                self.standing = Standing::Settled;
            }
        }
        Ok(())
    }
}
