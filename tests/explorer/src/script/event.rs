//! What happens to a run.

use serde::{Deserialize, Serialize};

use super::Errand;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Event {
    /// The job fails and changes nothing.
    JobFails(JobFilter),
    /// The job does its work and reports failure.
    JobReportsFailure(JobFilter),
    /// The job goes on until the run has been stopped.
    JobHangs {
        job: JobFilter,
        until: Stop,
        /// Whether it is still under way when the next run starts.
        #[serde(default)]
        outlasts: bool,
    },
    /// The call works, and its reply never arrives.
    LostReply(At),
    CtrlC(At),
    Kill(At),
    /// Every call for the list of instances answers 403, in the plan too.
    ListForbidden,
    Colleague {
        at: At,
        does: Errand,
        /// How many of our reads of that instance the job lasts for. At 0 it ends at once.
        #[serde(default)]
        lasts: usize,
    },
}

/// The first job of this operation and service.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobFilter {
    pub service: String,
    pub operation: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    CtrlC,
    Kill,
    Timeout,
}

/// Just before an apply's call of one sort is handled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct At {
    pub call: Call,
    /// How many calls of that sort pass first.
    #[serde(default)]
    pub skip: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    /// No call: the time between the plan and its apply.
    Start,
    Any,
    /// The call that adds an empty instance.
    Register,
    Draft,
    DraftOfDelete,
    /// A parameter's value.
    Value,
    Run,
    /// A read of one of the strangers, which only a scan makes.
    Scan,
}

impl Event {
    /// Its name in the table of what was covered.
    pub fn name(&self) -> &'static str {
        match self {
            Self::JobFails(_) => "fails",
            Self::JobReportsFailure(_) => "reports",
            Self::JobHangs { .. } => "hangs",
            Self::LostReply(_) => "lost",
            Self::CtrlC(_) => "ctrl-c",
            Self::Kill(_) => "kill",
            Self::ListForbidden => "403",
            Self::Colleague { .. } => "colleague",
        }
    }

    pub fn kills(&self) -> bool {
        matches!(
            self,
            Self::Kill(_)
                | Self::JobHangs {
                    until: Stop::Kill,
                    ..
                }
        )
    }

    /// Whether the host is to be given a short time limit.
    pub fn needs_timeout(&self) -> bool {
        matches!(self, Self::JobHangs { until, .. } if *until == Stop::Timeout)
    }
}
