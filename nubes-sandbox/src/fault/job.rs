//! Faults in jobs.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{once, passes};
use crate::Job;
use crate::settings::duration_text;

/// What befalls the next job that matches. With no filter, any job does.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobFault {
    pub(crate) effect: Mishap,
    service: Option<String>,
    operation: Option<String>,
    instance: Option<String>,
    #[serde(default = "once")]
    times: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Mishap {
    Fail { stage: String, reason: String },
    FailAfterEffect { stage: String, reason: String },
    EchoSecrets,
    LeaveStatus(String),
    Hang,
    RefusedByQueue(String),
    Slow(#[serde(with = "duration_text")] Duration),
}

impl JobFault {
    fn new(effect: Mishap) -> Self {
        Self {
            effect,
            service: None,
            operation: None,
            instance: None,
            times: 1,
        }
    }

    /// The job fails at `stage` and changes nothing. `reason` is HTML-escaped in `errorLog`.
    pub fn fail(stage: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::new(Mishap::Fail {
            stage: stage.into(),
            reason: reason.into(),
        })
    }

    /// The job does its work and then reports failure at `stage`.
    pub fn fail_after_effect(stage: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::new(Mishap::FailAfterEffect {
            stage: stage.into(),
            reason: reason.into(),
        })
    }

    /// The job fails, quoting the token, its values and the instance's secrets in `errorLog`.
    pub fn echo_secrets() -> Self {
        Self::new(Mishap::EchoSecrets)
    }

    /// The job succeeds, but the instance ends in `status`, such as `error` or `stopped`.
    pub fn leave_status(status: impl Into<String>) -> Self {
        Self::new(Mishap::LeaveStatus(status.into()))
    }

    /// The job stays pending until it is released, the instance's status is set or the instance is deleted.
    pub fn hang() -> Self {
        Self::new(Mishap::Hang)
    }

    /// The job queue turns the job down: `submitResult` is `500` and `dtFinish` is never set.
    pub fn refused_by_queue(reason: impl Into<String>) -> Self {
        Self::new(Mishap::RefusedByQueue(reason.into()))
    }

    /// The job takes `length`, whatever the settings say.
    pub fn slow(length: Duration) -> Self {
        Self::new(Mishap::Slow(length))
    }

    /// Only jobs of this service.
    pub fn service(mut self, name: impl Into<String>) -> Self {
        self.service = Some(name.into());
        self
    }

    /// Only jobs of this operation.
    pub fn operation(mut self, name: impl Into<String>) -> Self {
        self.operation = Some(name.into());
        self
    }

    /// Only jobs of the instance with this UUID or display name.
    pub fn instance(mut self, uid_or_name: impl Into<String>) -> Self {
        self.instance = Some(uid_or_name.into());
        self
    }

    /// Hits this many jobs instead of one.
    pub fn times(mut self, times: u32) -> Self {
        self.times = times;
        self
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.times == 0
    }

    /// Uses up one hit if `job` matches.
    pub(crate) fn hits(&mut self, job: &Job) -> bool {
        let instance = self.instance.as_deref();
        let hits = !self.is_spent()
            && passes(self.service.as_deref(), &job.service)
            && passes(self.operation.as_deref(), &job.operation)
            && (passes(instance, &job.instance) || passes(instance, &job.instance_uid));
        self.times -= u32::from(hits);
        hits
    }
}

/// Reads the JSON form, such as `{"operation": "create", "effect": "hang"}`.
impl FromStr for JobFault {
    type Err = serde_json::Error;

    fn from_str(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }
}
