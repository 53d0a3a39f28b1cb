//! What one call to a resource type works with.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::ownership::{Claim, Claimant, Stance};
use super::run::{Run, unpoisoned};
use super::schema::own::{self, LONGEST_TIMEOUT};
use crate::client::Caller;
use crate::operation::{Observer, WaitOptions};
use crate::value::{Lookup, Object};
use crate::{Path, Remedy, Result};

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
#[derive(Clone)]
pub struct Context {
    run: Arc<Run>,
    options: WaitOptions,
    warnings: Arc<Mutex<Vec<Warning>>>,
    entry: Option<String>,
    is_quiet: bool,
    is_replacing: bool,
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
            is_quiet: false,
            is_replacing: false,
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

    /// The same call, for a plan that only repeats an earlier one: its warnings are dropped.
    pub fn quiet(&self) -> Self {
        let warnings = Arc::default();
        Self {
            warnings,
            is_quiet: true,
            ..self.clone()
        }
    }

    /// Whether nobody will see its warnings, so that no read is worth making for one.
    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    /// The same call, about the create that is half of a replacement.
    pub fn replacing(&self) -> Self {
        Self {
            is_replacing: true,
            ..self.clone()
        }
    }

    /// How a planned create claims what it makes.
    pub(super) fn creating(&self) -> Stance {
        match self.is_quiet || self.is_replacing {
            true => Stance::Wants,
            false => Stance::Creates,
        }
    }

    /// Whether the provider's own setting lets a create with `config` adopt.
    pub fn adopts_by_default(&self, config: &Object) -> bool {
        self.run.options.adopts && !self.is_replacing && config.at(own::ADOPT).is_null()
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

    /// Writes this entry's claims in the ledger, and fails if one clashes.
    pub fn claim(&self, label: &str, stance: Stance, claims: Vec<Claim<'_>>) -> Result<()> {
        let by = self.claimant(label, stance);
        by.map_or(Ok(()), |by| self.run.ledger.record(&by, claims))
    }

    /// This entry as the ledger names it.
    pub(super) fn claimant(&self, label: &str, stance: Stance) -> Option<Arc<Claimant>> {
        let (entry, label) = (self.entry.clone()?, label.to_owned());
        Some(Arc::new(Claimant {
            entry,
            label,
            stance,
        }))
    }

    /// Adds a warning.
    pub fn warn(&self, title: &str, message: impl AsRef<str>) {
        self.warn_at(Path::default(), title, message);
    }

    /// Adds a warning on an attribute.
    pub fn warn_at(&self, attribute: impl Into<Path>, title: &str, message: impl AsRef<str>) {
        unpoisoned(&self.warnings).push(Warning {
            title: title.to_owned(),
            message: self.options.secrets.redact(message.as_ref()),
            attribute: attribute.into(),
        });
    }

    /// Adds a warning that ends with what can be done.
    pub fn advise(&self, title: &str, message: impl AsRef<str>, remedies: &[Remedy]) {
        let words = self.run.options.words;
        self.warn(title, Remedy::append(message.as_ref(), remedies, words));
    }

    /// The warnings so far, which a frontend shows whether or not the call failed.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut unpoisoned(&self.warnings))
    }
}
