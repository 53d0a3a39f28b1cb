//! What one call to a resource type works with.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Run;
use super::controls::LONGEST_TIMEOUT;
use super::run::lock;
use crate::Path;
use crate::operation::{Observer, WaitOptions};

/// Something that the user should know, although the call succeeded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// A heading.
    pub title: String,
    /// The explanation.
    pub message: String,
    /// The attribute concerned; empty if there is none.
    pub attribute: Path,
}

/// One call's link to its run, its cancellation, its progress and its warnings.
pub struct Context {
    run: Arc<Run>,
    watch: WaitOptions,
    warnings: Mutex<Vec<Warning>>,
    pub(super) makes_claims: bool,
}

impl Context {
    /// A context for one call.
    pub fn new(run: Arc<Run>, cancel: CancellationToken, observer: Observer) -> Self {
        let watch = WaitOptions {
            cancel,
            observer,
            log_level: run.options.log_level,
            ..WaitOptions::default()
        };
        Self {
            run,
            watch,
            warnings: Mutex::default(),
            makes_claims: true,
        }
    }

    /// The same call, for a plan that repeats an earlier one or is only a question.
    ///
    /// It claims nothing, and its warnings are its own.
    pub fn aside(&self) -> Self {
        Self {
            run: self.run.clone(),
            watch: self.watch.clone(),
            warnings: Mutex::default(),
            makes_claims: false,
        }
    }

    /// The same with another limit for each job, unless the resource sets its own.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.watch.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// The run that this call is part of.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// How this call waits and reports, before a resource's own settings.
    pub fn watch(&self) -> &WaitOptions {
        &self.watch
    }

    /// Adds a warning.
    pub fn warn(&self, title: &str, message: impl AsRef<str>) {
        self.warn_at(Path::default(), title, message);
    }

    /// Adds a warning on an attribute.
    pub fn warn_at(&self, attribute: impl Into<Path>, title: &str, message: impl AsRef<str>) {
        lock(&self.warnings).push(Warning {
            title: title.to_owned(),
            message: self.watch.secrets.redact(message.as_ref()),
            attribute: attribute.into(),
        });
    }

    /// The warnings so far, which a frontend shows whether or not the call failed.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut lock(&self.warnings))
    }
}
