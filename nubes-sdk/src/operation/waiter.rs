//! The one waiter: it follows a job to its end and reports its stages.

use std::time::Duration;

use super::backend::Backend;
use super::clock::{Deadline, Poller, stopped};
use super::{EventKind, Subject, WaitOptions, secrets};
use crate::client::{LogLevel, Operation, Phase, Stage, classify};
use crate::{Error, ErrorKind, OperationUid, Result};

/// How long a job's verdict may trail its end. With none by then, the job counts as failed.
const VERDICT_GRACE: Duration = Duration::from_secs(10);

/// How long an operation that someone else submitted may still look like a draft.
const SUBMISSION_GRACE: Duration = Duration::from_secs(5);

/// Waits for a job that was submitted just now.
pub(super) async fn wait(
    backend: &Backend,
    uid: OperationUid,
    subject: &Subject,
    options: &WaitOptions,
) -> Result<()> {
    let mut waiter = Waiter::new(backend, uid, subject.clone(), options);
    let result = waiter.follow(Poller::new(&waiter.deadline)).await;
    result.map_err(|error| options.report(&waiter.subject, error))
}

/// Waits for a job of which only the id is known.
pub(super) async fn join(
    backend: &Backend,
    uid: OperationUid,
    options: &WaitOptions,
) -> Result<()> {
    let subject = Subject {
        operation: Some(uid),
        ..Subject::default()
    };
    let mut waiter = Waiter::new(backend, uid, subject, options);
    let result = waiter.join().await;
    result.map_err(|error| options.report(&waiter.subject, error))
}

struct Waiter<'a> {
    backend: &'a Backend,
    options: &'a WaitOptions,
    deadline: Deadline<'a>,
    uid: OperationUid,
    subject: Subject,
    /// What has been reported of each stage.
    reported: Vec<Reported>,
}

#[derive(Clone, Copy, Default)]
struct Reported {
    messages: usize,
    finished: bool,
}

impl<'a> Waiter<'a> {
    fn new(
        backend: &'a Backend,
        uid: OperationUid,
        subject: Subject,
        options: &'a WaitOptions,
    ) -> Self {
        Self {
            backend,
            options,
            deadline: Deadline::start(options),
            uid,
            subject,
            reported: Vec::new(),
        }
    }

    async fn join(&mut self) -> Result<()> {
        let (api, uid) = (self.backend.api(), self.uid);
        // The id may be mistyped, so a failure of the first read is not taken for an outage.
        let mut job = self
            .deadline
            .bound(api.operation(uid))
            .await
            .map_err(|error| {
                if stopped(&error) {
                    gave_up(error)
                } else {
                    error
                }
            })?;
        self.subject.operation_name.clone_from(&job.name);
        self.subject.instance = job.instance;
        if let Some(instance) = job.instance
            && let Ok(instance) = self.deadline.bound(api.instance(instance)).await
        {
            secrets::learn(api, &instance, self.options).await;
            self.subject.instance_name = instance.name;
        }

        let mut poller = Poller::after_read(&self.deadline);
        while job.phase == Phase::Draft {
            if poller.elapsed() >= SUBMISSION_GRACE {
                return Err(Error::new(
                    ErrorKind::Rejected,
                    "it is a draft that was never run",
                ));
            }
            job = poller.next(|| api.operation(uid)).await.map_err(gave_up)?;
        }
        match job.phase {
            Phase::Succeeded | Phase::Failed | Phase::Refused => self.conclude(&job).await,
            _ => self.follow(poller).await,
        }
    }

    async fn follow(&mut self, mut poller: Poller<'a>) -> Result<()> {
        let (api, uid) = (self.backend.api(), self.uid);
        let mut ended = false;
        loop {
            let job = poller.next(|| api.operation(uid)).await.map_err(gave_up)?;
            match job.phase {
                Phase::Draft | Phase::Queued | Phase::Running => {}
                Phase::Ended if !ended => {
                    (ended, poller) = (true, Poller::after_read(&self.deadline))
                }
                Phase::Ended if poller.elapsed() < VERDICT_GRACE => {}
                _ => return self.conclude(&job).await,
            }
            self.report_stages(&job.stages).await;
        }
    }

    async fn conclude(&mut self, job: &Operation) -> Result<()> {
        self.backend.count_write();
        self.report_stages(&job.stages).await;
        let successful = match job.phase {
            Phase::Succeeded => true,
            Phase::Refused => false,
            _ => self.deleted_anyway().await?,
        };
        self.emit(EventKind::Finished {
            successful,
            duration: job.duration,
        });
        if successful {
            Ok(())
        } else {
            Err(failure(job))
        }
    }

    /// A delete can report a failure although it worked.
    async fn deleted_anyway(&self) -> Result<bool> {
        let Some(uid) = self
            .subject
            .instance
            .filter(|_| self.subject.operation_name == "delete")
        else {
            return Ok(false);
        };
        let read = Poller::new(&self.deadline)
            .next(|| self.backend.api().instance(uid))
            .await;
        read.map(|instance| instance.is_deleted).map_err(|error| {
            error.map_message(|why| format!("the job reported a failure, and whether the instance is gone was not read: {why}"))
        })
    }

    /// A job may print a secret that it has just made, so the vault is read before each new message.
    async fn learn_secrets(&self, stages: &[Stage]) {
        let sent: usize = stages.iter().map(|stage| stage.messages.len()).sum();
        let shown: usize = self.reported.iter().map(|stage| stage.messages).sum();
        let api = self.backend.api();
        if self.options.log_level >= LogLevel::Debug
            && sent > shown
            && let Some(uid) = self.subject.instance
            && let Ok(live) = self.deadline.bound(api.instance(uid)).await
        {
            secrets::learn(api, &live, self.options).await;
        }
    }

    async fn report_stages(&mut self, stages: &[Stage]) {
        self.learn_secrets(stages).await;
        for (index, stage) in stages.iter().enumerate() {
            let title = || stage.name.clone();
            if index == self.reported.len() {
                self.reported.push(Reported::default());
                // One line will do for a stage that is already over.
                if !stage.finished {
                    self.emit(EventKind::StageStarted { stage: title() });
                }
            }
            let before = self.reported[index];
            for message in stage.messages.iter().skip(before.messages) {
                let text = match message.name.as_str() {
                    "" => message.text.clone(),
                    name => format!("{name}: {}", message.text),
                };
                self.emit(EventKind::StageMessage {
                    stage: title(),
                    text,
                });
            }
            if stage.finished && !before.finished {
                let successful = stage.successful != Some(false);
                self.emit(EventKind::StageFinished {
                    stage: title(),
                    successful,
                    duration: stage.duration,
                });
            }
            self.reported[index] = Reported {
                messages: before.messages.max(stage.messages.len()),
                finished: before.finished || stage.finished,
            };
        }
    }

    fn emit(&self, kind: EventKind) {
        self.options.emit(&self.subject, kind);
    }
}

fn gave_up(error: Error) -> Error {
    error.map_message(|why| format!("{why}; the job may still finish"))
}

/// The error for a job that has ended badly. No secret is struck out of it yet.
pub fn failure(job: &Operation) -> Error {
    let failed = job
        .stages
        .iter()
        .find(|stage| stage.successful == Some(false));
    let stage = failed.or_else(|| job.stages.last().filter(|stage| !stage.finished));
    let what = match (job.phase, stage) {
        (Phase::Refused, _) => "the job queue refused the job".to_owned(),
        (Phase::Ended, _) => "the job ended without reporting success".to_owned(),
        (_, Some(stage)) => format!("the job failed at stage \"{}\"", stage.name),
        (_, None) => "the job failed".to_owned(),
    };
    let last_message = stage
        .and_then(|stage| stage.messages.last())
        .map(|message| &message.text);
    let mut reasons = job
        .error_log
        .iter()
        .chain(last_message)
        .map(|text| text.trim());
    let reason = reasons
        .find(|text| !text.is_empty())
        .unwrap_or("the platform gave no reason");
    Error::new(ErrorKind::JobFailed, format!("{what}: {reason}")).with_reason(classify(reason))
}
