//! The platform's own words for a refusal or a failed job.

use crate::remedy::Remedy;

/// Why the platform refused a request, or why a job failed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The platform's text, with secrets struck out.
    pub text: String,
    /// What the text is taken to mean.
    pub kind: ReasonKind,
    /// What is known to help with this text.
    pub(crate) remedy: Option<Remedy>,
}

/// What a [`Reason`] is taken to mean. The platform has no error codes, so this goes by its words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// Something exists already.
    AlreadyExists,
    /// Something was not found, though perhaps not what the request was about.
    Missing,
    /// Anything else.
    Other,
}
