//! The one error type. Callers match on its kind, never on its text.

use std::fmt;
use std::sync::Arc;

use crate::ids::{InstanceUid, OperationUid};
use crate::path::Path;
use crate::reason::Reason;
use crate::remedy::Remedy;

/// The result of every fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in terms that a caller can act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting, a catalog file or an overlay file is wrong.
    Configuration,
    /// An attribute's value is wrong. Nothing was written.
    InvalidInput,
    /// The platform refused the token.
    Unauthorized,
    /// Nothing has this id or name, or the token may not see it. Never proof of deletion.
    NotFound,
    /// The name belongs to something that is not ours to take.
    NameTaken,
    /// Two resources want different values for one parameter, or a name matches several instances.
    Conflict,
    /// The request would lose data, and no flag allows that.
    Protected,
    /// Another operation holds the instance.
    Busy,
    /// The platform understood the request and declined it.
    Rejected,
    /// No usable answer came: the network, the gateway or the server failed.
    Unavailable,
    /// The answer is not what the API sends, or is past a limit.
    Protocol,
    /// The job ran and failed.
    JobFailed,
    /// We stopped waiting at the deadline. The job may still finish.
    Timeout,
    /// We stopped waiting on request. The job may still finish.
    Cancelled,
}

impl ErrorKind {
    /// A heading for errors of this kind.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Self::Configuration => "Invalid settings",
            Self::InvalidInput => "Invalid value",
            Self::Unauthorized => "The platform refused the token",
            Self::NotFound => "Not found",
            Self::NameTaken => "The name is taken",
            Self::Conflict => "Conflict",
            Self::Protected => "Refused to protect data",
            Self::Busy => "The instance is busy",
            Self::Rejected => "The platform refused the request",
            Self::Unavailable => "The platform is unavailable",
            Self::Protocol => "Unexpected answer from the platform",
            Self::JobFailed => "The job failed",
            Self::Timeout => "Stopped waiting: timed out",
            Self::Cancelled => "Stopped waiting: cancelled",
        }
    }
}

/// An error, with the attribute, instance and operation that it concerns.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    attribute: Path,
    instance: Option<InstanceUid>,
    operation: Option<OperationUid>,
    status: Option<u16>,
    reason: Option<Reason>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
    remedies: Vec<Remedy>,
    others: Vec<Error>,
}

impl Error {
    /// An error of `kind`. The message must hold no secret.
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            attribute: Path::default(),
            instance: None,
            operation: None,
            status: None,
            reason: None,
            source: None,
            remedies: Vec::new(),
            others: Vec::new(),
        }))
    }

    /// An [`ErrorKind::InvalidInput`] error on an attribute.
    #[doc(hidden)]
    pub fn invalid(attribute: impl Into<Path>, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message).at(attribute)
    }

    /// Fails with all of `errors` at once, if there are any. [`Error::each`] gives them back.
    #[doc(hidden)]
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut flat = errors.into_iter().flat_map(Self::split);
        let Some(mut first) = flat.next() else {
            return Ok(());
        };
        first.0.others = flat.collect();
        Err(first)
    }

    /// This error and those that were found together with it, each by itself.
    pub(crate) fn split(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.0.others);
        std::iter::once(self).chain(others).collect()
    }

    /// Names the attribute that is at fault.
    #[doc(hidden)]
    pub fn at(mut self, attribute: impl Into<Path>) -> Self {
        self.0.attribute = attribute.into();
        self
    }

    /// Moves this error, and those found with it, to one attribute.
    #[doc(hidden)]
    pub fn all_at(mut self, attribute: &str) -> Self {
        for other in &mut self.0.others {
            other.0.attribute = attribute.into();
        }
        self.at(attribute)
    }

    /// Names the instance.
    #[doc(hidden)]
    pub fn with_instance(mut self, instance: InstanceUid) -> Self {
        self.0.instance = Some(instance);
        self
    }

    /// Names the operation.
    #[doc(hidden)]
    pub fn with_operation(mut self, operation: OperationUid) -> Self {
        self.0.operation = Some(operation);
        self
    }

    /// Records the HTTP status.
    #[doc(hidden)]
    pub fn with_status(mut self, status: u16) -> Self {
        self.0.status = Some(status);
        self
    }

    /// Records what the platform said, and what is known to help with that.
    pub(crate) fn with_reason(mut self, reason: Reason) -> Self {
        self.0.remedies.extend(reason.remedy.clone());
        self.0.reason = Some(reason);
        self
    }

    /// Records the error that caused this one. Its text must hold no secret.
    pub(crate) fn with_source(
        mut self,
        source: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// Adds the ways out, the best first.
    #[doc(hidden)]
    pub fn with_remedies(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.0.remedies.extend(remedies);
        self
    }

    /// Changes the kind and keeps the rest.
    #[doc(hidden)]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Rewrites the message, to add context or advice or to strike out secrets.
    #[doc(hidden)]
    pub fn map_message(mut self, rewrite: impl FnOnce(&str) -> String) -> Self {
        self.0.message = rewrite(&self.0.message);
        self
    }

    /// Rewrites every text of this error and of those found with it, to strike out secrets.
    pub(crate) fn redact(mut self, strike: &dyn Fn(&str) -> String) -> Self {
        let others = std::mem::take(&mut self.0.others).into_iter();
        self.0.others = others.map(|other| other.redact(strike)).collect();
        if let Some(reason) = &mut self.0.reason {
            reason.text = strike(&reason.text);
        }
        self.map_message(strike)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The explanation.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The attribute at fault; empty if there is none.
    pub fn attribute(&self) -> &Path {
        &self.0.attribute
    }

    /// The instance concerned.
    pub fn instance(&self) -> Option<InstanceUid> {
        self.0.instance
    }

    /// The operation concerned.
    pub fn operation(&self) -> Option<OperationUid> {
        self.0.operation
    }

    /// The HTTP status, if the platform answered.
    pub fn status(&self) -> Option<u16> {
        self.0.status
    }

    /// What the platform said, if it gave a reason.
    pub fn reason(&self) -> Option<&Reason> {
        self.0.reason.as_ref()
    }

    /// The ways out, the best first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// Whether the platform said no, as opposed to failing in a way that may pass.
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self.kind(), ErrorKind::NotFound | ErrorKind::Rejected)
            || matches!(self.status(), Some(403 | 404 | 501))
    }

    /// Whether a call that an installation may lack is not served: it is refused, or something
    /// other than the API answers it.
    pub(crate) fn is_unserved(&self) -> bool {
        self.is_refusal() || self.kind() == ErrorKind::Protocol
    }

    /// The whole text, with a frontend's `words` for the remedies.
    #[doc(hidden)]
    pub fn in_words(&self, words: fn(&Remedy) -> String) -> String {
        let texts = self.each().map(|error| {
            let attribute = error.attribute().to_string();
            let advised = Remedy::append(error.message(), error.remedies(), words);
            match advised.starts_with(&attribute) {
                true => advised,
                false => format!("{attribute}: {advised}"),
            }
        });
        Vec::from_iter(texts).join("\n")
    }

    /// This error and those that were found together with it.
    pub fn each(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.others)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Remedy::to_string))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}
