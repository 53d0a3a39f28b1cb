//! What one call to a resource type works with.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::model::{Phase, Warning};
use super::run::Run;
use super::schema::own::{self, LONGEST_TIMEOUT};
use crate::client::Caller;
use crate::operation::{Observer, WaitOptions};
use crate::value::{Lookup, Object};
use crate::{Path, Remedy};

/// One call's link to its run, its cancellation, its progress and its warnings.
#[derive(Clone)]
pub struct Context {
    run: Arc<Run>,
    options: WaitOptions,
    warnings: Arc<Mutex<Vec<Warning>>>,
    entry: Option<String>,
    phase: Phase,
    _caller: Option<Arc<Caller>>,
}

impl Context {
    /// A context for one call.
    pub fn new(run: Arc<Run>, cancel: CancellationToken, observer: Observer) -> Self {
        let options = WaitOptions {
            cancel,
            observer,
            log_level: run.options.log_level,
            ..WaitOptions::default()
        };
        Self {
            run,
            options,
            warnings: Arc::default(),
            entry: None,
            phase: Phase::Plan,
            _caller: None,
        }
    }

    /// The same call, counted as one of those that the user has going at once.
    pub(crate) fn counted(mut self) -> Self {
        self._caller = self.run.api().ok().map(|api| Arc::new(api.caller()));
        self
    }

    /// The same call, about the entry of a state that the frontend calls `entry`.
    ///
    /// Only such a call makes claims.
    pub fn for_entry(&self, entry: &str) -> Self {
        let entry = Some(entry.to_owned());
        Self {
            entry,
            ..self.clone()
        }
    }

    /// The frontend's name for the entry that this call is about.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    /// The same call, about no entry, so that it makes no claims.
    pub(super) fn without_entry(&self) -> Self {
        Self {
            entry: None,
            ..self.clone()
        }
    }

    /// The same call, with its warnings dropped.
    pub fn silenced(&self) -> Self {
        Self {
            warnings: Arc::default(),
            ..self.clone()
        }
    }

    /// The same call, for a plan that only repeats an earlier one.
    pub fn replanning(&self) -> Self {
        Self {
            phase: Phase::Replan,
            ..self.silenced()
        }
    }

    /// The phase in which a plan with this context is made.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether the provider's own setting lets a create with `config` adopt.
    pub fn adopts_by_default(&self, config: &Object) -> bool {
        self.run.options.adopts && config.at(own::ADOPT).is_null()
    }

    /// The same with another limit for each job, unless the resource sets its own.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// The same call, with a resource's own timeout and log level.
    ///
    /// A value that does not parse can only come from a foreign state, and must not block a destroy.
    pub fn for_resource(&self, attributes: &Object) -> Self {
        let mut cx = self.clone();
        if let Ok(Some(timeout)) = own::timeout(attributes) {
            cx.options.timeout = timeout;
        }
        if let Ok(Some(level)) = own::log_level(attributes) {
            cx.options.log_level = level;
        }
        cx
    }

    /// The run that this call is part of.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// How this call waits and reports.
    pub fn options(&self) -> &WaitOptions {
        &self.options
    }

    /// Adds a warning.
    pub fn warn(&self, title: &str, message: impl AsRef<str>) {
        self.warn_at(Path::default(), title, message);
    }

    /// Adds a warning on an attribute.
    pub fn warn_at(&self, attribute: impl Into<Path>, title: &str, message: impl AsRef<str>) {
        self.tell(Warning {
            title: title.to_owned(),
            message: message.as_ref().to_owned(),
            attribute: attribute.into(),
        });
    }

    /// Adds a warning, unless this call has given the same one.
    pub fn tell(&self, mut warning: Warning) {
        warning.title = self.options.secrets.redact(&warning.title);
        warning.message = self.options.secrets.redact(&warning.message);
        let mut all = self.warnings.lock();
        if !all.contains(&warning) {
            all.push(warning);
        }
    }

    /// Adds a warning that ends with what can be done.
    pub fn advise(&self, title: &str, message: impl AsRef<str>, remedies: &[Remedy]) {
        let words = self.run.options.words;
        self.warn(title, Remedy::append(message.as_ref(), remedies, words));
    }

    /// The warnings so far, which a frontend shows whether or not the call failed.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings.lock())
    }
}
