//! How a call waits and reports.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::{Event, EventKind, Observer, Redactor, Subject};
use crate::client::LogLevel;
use crate::terminal::one_line;
use crate::{Error, ErrorKind, Result};

/// How long a job, or a lock, is waited for unless [`WaitOptions::timeout`] says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60 * 60);

/// How long a call waits, what stops it, and whom it tells.
#[derive(Clone)]
pub struct WaitOptions {
    /// The limit for each job, and for each wait for a lock while its queue stands still.
    pub timeout: Duration,
    /// Stops the waiting. A job that was submitted goes on, since the platform cannot cancel one.
    pub cancel: CancellationToken,
    /// Receives the events that `log_level` lets through.
    pub observer: Observer,
    /// How much progress is reported.
    pub log_level: LogLevel,
    /// What must not appear in an event or an error.
    pub secrets: Redactor,
}

impl WaitOptions {
    /// Runs `future` until it ends or the call is cancelled. A cancelled call does not start it.
    ///
    /// # Errors
    /// The future's own, or [`ErrorKind::Cancelled`].
    pub async fn guard<T>(&self, future: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::select! {
            biased;
            () = self.cancel.cancelled() => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
            result = future => result,
        }
    }

    pub(crate) fn emit(&self, subject: &Subject, kind: EventKind) {
        if self.log_level >= kind.level() {
            let event = Event {
                subject: subject.clone(),
                kind,
            };
            (self.observer)(&event.map_text(|text| one_line(&self.secrets.redact(text))));
        }
    }

    /// Makes `error` fit to leave this module: it names its subject and holds no secret.
    pub(super) fn report(&self, subject: &Subject, error: Error) -> Error {
        self.secrets.redact_error(subject.label(error))
    }
}

impl Default for WaitOptions {
    fn default() -> Self {
        Self {
            timeout: DEFAULT_TIMEOUT,
            cancel: CancellationToken::new(),
            observer: Arc::new(|_| {}),
            log_level: LogLevel::default(),
            secrets: Redactor::default(),
        }
    }
}

impl fmt::Debug for WaitOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WaitOptions")
            .field("timeout", &self.timeout)
            .field("log_level", &self.log_level)
            .finish_non_exhaustive()
    }
}
