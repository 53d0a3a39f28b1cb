//! The engine's errors, as Pulumi takes them.

use nubes_sdk::unstable::resource::Context;
use nubes_sdk::{Error, Remedy};
use prost::Message;
use prost_types::Any;
use tonic::{Code, Status};

use crate::proto::{CheckFailure, DetailedStatus, ErrorResourceInitFailed};
use crate::{log, names, words};

/// Why a call failed.
pub struct Fault {
    error: Error,
    /// What Pulumi is to store all the same. It then updates the resource on the next `up`.
    left: Option<Box<ErrorResourceInitFailed>>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, left: None }
    }
}

impl Fault {
    /// A failure that has left something behind.
    pub fn leaving(error: Error, left: ErrorResourceInitFailed) -> Self {
        let left = Some(Box::new(left));
        Self { error, left }
    }

    /// The reply, free of the secrets that `cx` knows.
    pub fn into_status(self, cx: &Context) -> Status {
        let reason = |error: &Error| {
            let text = format!("{}: {}", error.kind().title(), explain(cx, error));
            match names::path(error.attribute()).as_str() {
                "" => text,
                property => format!("{property}: {text}"),
            }
        };
        let reasons = Vec::from_iter(self.error.each().map(reason));
        let message = reasons.join("\n");
        let Some(mut left) = self.left else {
            return Status::unknown(message);
        };
        left.reasons = reasons;
        let detail = Any {
            type_url: "type.googleapis.com/pulumirpc.ErrorResourceInitFailed".to_owned(),
            value: left.encode_to_vec(),
        };
        let detailed = DetailedStatus {
            code: Code::Unknown.into(),
            message: message.clone(),
            details: vec![detail],
        };
        Status::with_details(Code::Unknown, message, detailed.encode_to_vec().into())
    }
}

/// One failure for each of the errors that were found together.
pub fn check_failures(cx: &Context, error: &Error) -> Vec<CheckFailure> {
    let failure = |one: &Error| CheckFailure {
        property: names::path(one.attribute()),
        reason: explain(cx, one),
    };
    error.each().map(failure).collect()
}

fn explain(cx: &Context, error: &Error) -> String {
    let advised = Remedy::append(error.message(), error.remedies(), words::remedy);
    log::plain(&cx.options().secrets.redact(&advised))
}
