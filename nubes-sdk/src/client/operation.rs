//! One run of an operation as the platform reports it.
//!
//! A job may echo secrets in its texts, so `Debug` leaves those out.

use std::fmt;
use std::time::{Duration, SystemTime};

use crate::{InstanceUid, OperationUid};

/// An operation's progress.
#[derive(Clone, PartialEq)]
pub struct Operation {
    /// Its id.
    pub uid: OperationUid,
    /// The instance that it runs on, if the platform said.
    pub instance: Option<InstanceUid>,
    /// `create`, `modify` and so on; empty if the platform did not say.
    pub name: String,
    /// How far it has come.
    pub phase: Phase,
    /// The stages begun so far.
    pub stages: Vec<Stage>,
    /// The platform's reason for a failure, unescaped. It may echo a parameter's value.
    pub error_log: Option<String>,
    /// How long it has run.
    pub duration: Option<Duration>,
    /// The login of whoever started it, if the platform said.
    pub started_by: Option<String>,
    /// When it was submitted or, if the platform does not say that, drafted.
    pub submitted: Option<SystemTime>,
    /// When it began to run.
    pub started: Option<SystemTime>,
    /// When it ended.
    pub finished: Option<SystemTime>,
}

/// How far an operation has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Not submitted.
    Draft,
    /// Submitted and waiting to start.
    Queued,
    /// Started.
    Running,
    /// Submitted, and declined by the job queue.
    Refused,
    /// Ended with no verdict yet. The verdict can trail the end, so read again.
    Ended,
    /// Ended well.
    Succeeded,
    /// Ended badly.
    Failed,
}

/// One step of a job.
#[derive(Clone, Default, PartialEq)]
pub struct Stage {
    /// Its title, unescaped.
    pub name: String,
    /// Whether it has ended.
    pub finished: bool,
    /// Its verdict, once there is one.
    pub successful: Option<bool>,
    /// How long it has run.
    pub duration: Option<Duration>,
    /// What it has reported.
    pub messages: Vec<StageMessage>,
}

/// One line of a stage's report, unescaped.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct StageMessage {
    /// The step that it is about; may be empty.
    pub name: String,
    /// The text. It may echo a parameter's value.
    pub text: String,
}

/// A value that an operation was given.
#[derive(Clone, PartialEq, Eq)]
pub struct SubmittedParam {
    /// The parameter's id in that operation.
    pub id: u32,
    /// The parameter's code.
    pub code: String,
    /// The value as it was sent.
    pub value: String,
}

impl fmt::Debug for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Operation")
            .field("uid", &self.uid)
            .field("name", &self.name)
            .field("phase", &self.phase)
            .field("stages", &self.stages)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("name", &self.name)
            .field("finished", &self.finished)
            .field("successful", &self.successful)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for StageMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StageMessage").finish_non_exhaustive()
    }
}

impl fmt::Debug for SubmittedParam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SubmittedParam")
            .field("id", &self.id)
            .field("code", &self.code)
            .finish_non_exhaustive()
    }
}
