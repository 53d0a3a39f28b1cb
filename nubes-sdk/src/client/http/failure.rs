//! Why one attempt failed: the error to report, and the cause on which a retry is decided.

use std::error::Error as StdError;
use std::fmt::Display;
use std::io;
use std::time::{Duration, SystemTime};

use reqwest::header::{HeaderMap, RETRY_AFTER};

use super::call::Call;
use crate::client::reason::classify;
use crate::client::wire::text;
use crate::{Error, ErrorKind};

const SLOW: &str = "if it is only slow, raise request_timeout (NUBES_REQUEST_TIMEOUT)";

pub struct Failure {
    pub error: Error,
    pub cause: Cause,
    pub retry_after: Option<Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// No connection was made, so the request never left.
    Unsent,
    /// The connection broke; the request may have arrived.
    Broken,
    /// No answer came in time; the request may have arrived.
    Stalled,
    /// The answer had this status.
    Status(u16),
    /// Trying again would change nothing.
    Lasting,
}

impl Failure {
    pub fn new(cause: Cause, kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::of(cause, Error::new(kind, message))
    }

    pub fn of(cause: Cause, error: Error) -> Self {
        Self {
            error,
            cause,
            retry_after: None,
        }
    }

    pub fn because(mut self, source: impl StdError + Send + Sync + 'static) -> Self {
        self.error = self.error.with_source(source);
        self
    }

    pub fn stalled(origin: &str) -> Self {
        let message = format!("{origin} did not answer in time; {SLOW}");
        Self::new(Cause::Stalled, ErrorKind::Unavailable, message)
    }

    pub fn broken(origin: &str, cause: impl Display) -> Self {
        let message = format!("the connection to {origin} broke: {cause}");
        Self::new(Cause::Broken, ErrorKind::Unavailable, message)
    }

    pub fn network(origin: &str, error: reqwest::Error) -> Self {
        let error = error.without_url();
        Self::explain(origin, &error).because(error)
    }

    fn explain(origin: &str, error: &reqwest::Error) -> Self {
        let chain = || std::iter::successors(Some(error as &dyn StdError), |error| inner(*error));
        let root = chain().last().map(ToString::to_string).unwrap_or_default();
        let bad_tls = chain()
            .filter_map(|error| error.downcast_ref::<io::Error>())
            .any(|error| error.kind() == io::ErrorKind::InvalidData);
        if !error.is_connect() {
            Self::broken(origin, root)
        } else if bad_tls && root.contains("certificate") {
            let message = format!(
                "{origin} is not trusted: {root}; for a private authority set ca_file (NUBES_CA_FILE)"
            );
            Self::new(Cause::Lasting, ErrorKind::Configuration, message)
        } else if error.is_timeout() {
            let message = format!("cannot connect to {origin} in time; {SLOW}");
            Self::new(Cause::Unsent, ErrorKind::Unavailable, message)
        } else {
            let message = format!("cannot connect to {origin}: {root}");
            Self::new(Cause::Unsent, ErrorKind::Unavailable, message)
        }
    }

    /// An answer whose status is not 2xx. `strike` takes the token out of the platform's text.
    pub fn answer(
        call: &Call,
        status: u16,
        headers: &HeaderMap,
        body: &str,
        strike: impl Fn(&str) -> String,
    ) -> Self {
        let mut message = format!("HTTP {status}");
        let reason = strike(&text::reason(body));
        if !reason.is_empty() {
            message += &format!(": {reason}");
        }
        if let Some(advice) = advice(status, body) {
            message += &format!(" ({advice})");
        }
        Self {
            error: Error::new(kind(call, status, body), message)
                .with_status(status)
                .with_reason(classify(&reason)),
            cause: Cause::Status(status),
            retry_after: retry_after(headers),
        }
    }
}

/// `io::Error::source` skips the error that it wraps.
fn inner<'a>(error: &'a (dyn StdError + 'static)) -> Option<&'a (dyn StdError + 'static)> {
    match error.downcast_ref::<io::Error>() {
        Some(error) => error.get_ref().map(|inner| inner as _),
        None => error.source(),
    }
}

/// The shape of two refusals is unknown, so their words are looked for in the whole body.
fn kind(call: &Call, status: u16, body: &str) -> ErrorKind {
    let says = |words| body.to_lowercase().contains(words);
    match status {
        401 | 403 => ErrorKind::Unauthorized,
        404 => ErrorKind::NotFound,
        408 | 424 | 429 | 500.. => ErrorKind::Unavailable,
        409 | 422 if says("concurrent operation") => ErrorKind::Busy,
        400 | 409 | 422 if call.claims_name && says("not unique") => ErrorKind::NameTaken,
        400.. => ErrorKind::Rejected,
        _ => ErrorKind::Protocol,
    }
}

fn advice(status: u16, body: &str) -> Option<&'static str> {
    Some(match status {
        300..=399 => "this redirect is not followed; set api_endpoint to the API's own address",
        401 => {
            "the token may have expired or belong to another installation; check api_token or \
             NUBES_API_TOKEN"
        }
        403 if text::is_page(body) || body.trim().is_empty() => {
            "the filter in front of the API may have refused the request; see user_agent"
        }
        404 if text::is_page(body) => "check api_endpoint",
        _ => return None,
    })
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(text)
            .ok()?
            .duration_since(SystemTime::now())
            .ok(),
    }
}
