//! Progress, for each frontend to show in its own way.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::client::{Instance, LogLevel};
use crate::{Error, InstanceUid, OperationUid};

/// Receives progress. It is called on the waiting task, so it must not block.
pub type Observer = Arc<dyn Fn(&Event) + Send + Sync>;

/// One piece of progress, free of secrets. `Display` gives one line that names the instance.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// The instance and operation concerned.
    pub subject: Subject,
    /// What happened.
    pub kind: EventKind,
}

/// The instance and operation that an event is about, as far as they are known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Subject {
    /// The instance's display name; empty if it is not known.
    pub instance_name: String,
    /// The instance's id.
    pub instance: Option<InstanceUid>,
    /// `create`, `modify` and so on; empty during the wait for a lock.
    pub operation_name: String,
    /// The operation's id, once it is drafted.
    pub operation: Option<OperationUid>,
}

/// What happened.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// Another operation holds the instance.
    Waiting,
    /// Other instances are being read, to find those that depend on this one.
    Scanning {
        /// Their service's name.
        service: String,
        /// How many have been read.
        read: usize,
        /// How many are to be read; 0 until they are listed.
        total: usize,
    },
    /// The job was submitted.
    Started,
    /// A stage began.
    StageStarted {
        /// The stage's title.
        stage: String,
    },
    /// A stage reported something. Shown at [`LogLevel::Debug`] only.
    StageMessage {
        /// The stage's title.
        stage: String,
        /// The report.
        text: String,
    },
    /// A stage ended.
    StageFinished {
        /// The stage's title.
        stage: String,
        /// False if the stage reported a failure.
        successful: bool,
        /// How long it ran.
        duration: Option<Duration>,
    },
    /// The job ended.
    Finished {
        /// Whether it succeeded.
        successful: bool,
        /// How long it ran.
        duration: Option<Duration>,
    },
}

impl EventKind {
    /// The lowest level at which this is shown.
    #[doc(hidden)]
    pub fn level(&self) -> LogLevel {
        match self {
            Self::StageMessage { .. } => LogLevel::Debug,
            _ => LogLevel::Info,
        }
    }
}

impl Event {
    /// Rewrites all text that came from the user or the platform.
    pub(super) fn map_text(mut self, rewrite: impl Fn(&str) -> String) -> Self {
        let mut texts = vec![
            &mut self.subject.instance_name,
            &mut self.subject.operation_name,
        ];
        match &mut self.kind {
            EventKind::StageStarted { stage } | EventKind::StageFinished { stage, .. } => {
                texts.push(stage)
            }
            EventKind::StageMessage { stage, text } => texts.extend([stage, text]),
            EventKind::Scanning { service, .. } => texts.push(service),
            EventKind::Waiting | EventKind::Started | EventKind::Finished { .. } => {}
        }
        for text in texts {
            *text = rewrite(text);
        }
        self
    }
}

impl Subject {
    pub(crate) fn new(instance: &Instance, operation_name: &str) -> Self {
        Self {
            instance_name: instance.name.clone(),
            instance: Some(instance.uid),
            operation_name: operation_name.to_owned(),
            operation: None,
        }
    }

    /// Puts the names and ids on `error`, and at the start of its text.
    pub(super) fn label(&self, mut error: Error) -> Error {
        let name = Some(&self.instance_name).filter(|name| !name.is_empty());
        let instance = match (name, self.instance) {
            (Some(name), Some(uid)) => Some(format!("instance \"{name}\" ({uid})")),
            (Some(name), None) => Some(format!("instance \"{name}\"")),
            (None, uid) => uid.map(|uid| format!("instance {uid}")),
        };
        let operation = match (self.operation_name.as_str(), self.operation) {
            ("", uid) => uid.map(|uid| format!("operation {uid}")),
            (name, Some(uid)) => Some(format!("{name} (operation {uid})")),
            (name, None) => Some(name.to_owned()),
        };
        if let Some(uid) = self.instance {
            error = error.with_instance(uid);
        }
        if let Some(uid) = self.operation {
            error = error.with_operation(uid);
        }
        let parts: Vec<_> = operation.into_iter().chain(instance).collect();
        error.map_message(|message| format!("{}: {message}", parts.join(" of ")))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Subject {
            instance_name,
            instance,
            operation_name,
            operation,
        } = &self.subject;
        match (instance_name.as_str(), instance) {
            ("", Some(uid)) => write!(f, "{uid}: ")?,
            ("", None) => {}
            (name, _) => write!(f, "{name}: ")?,
        }
        let job = if operation_name.is_empty() {
            "operation"
        } else {
            operation_name
        };
        match &self.kind {
            EventKind::Waiting => f.write_str("waiting for another operation to end"),
            EventKind::Scanning {
                service, total: 0, ..
            } => {
                write!(f, "looking for what depends on it: listing {service}")
            }
            EventKind::Scanning {
                service,
                read,
                total,
            } => {
                write!(
                    f,
                    "looking for what depends on it: {read} of {total} {service} read"
                )
            }
            EventKind::Started => {
                write!(f, "{job} started")?;
                operation.map_or(Ok(()), |uid| write!(f, " (operation {uid})"))
            }
            EventKind::StageStarted { stage } => write!(f, "{job}: {stage} started"),
            EventKind::StageMessage { stage, text } => write!(f, "{job}: {stage}: {text}"),
            EventKind::StageFinished {
                stage,
                successful,
                duration,
            } => {
                write!(f, "{job}: {stage} {}", ending(*successful, *duration))
            }
            EventKind::Finished {
                successful,
                duration,
            } => {
                write!(f, "{job} {}", ending(*successful, *duration))
            }
        }
    }
}

fn ending(successful: bool, duration: Option<Duration>) -> String {
    let verdict = if successful { "finished" } else { "failed" };
    match duration {
        Some(duration) => format!("{verdict} after {:.1}s", duration.as_secs_f64()),
        None => verdict.to_owned(),
    }
}
