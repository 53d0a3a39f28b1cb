//! Faults in calls.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::{once, passes};
use crate::Request;
use crate::settings::duration_text;

/// What befalls the calls that match. With no filter, any call of the API does.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RequestFault {
    pub(crate) effect: Effect,
    #[serde(default)]
    pub(crate) after_effect: bool,
    method: Option<String>,
    path: Option<String>,
    containing: Option<String>,
    #[serde(default = "once")]
    nth: u32,
    #[serde(default = "once")]
    times: u32,
}

/// What a faulted call gets.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// A reply of our choosing.
    Reply {
        /// Its status, from 200 to 599.
        #[serde(deserialize_with = "status_code")]
        status: u16,
        /// Its body.
        #[serde(default)]
        body: Body,
        /// Its `Retry-After`, in seconds.
        retry_after: Option<u64>,
    },
    /// The connection closes with no reply.
    Drop,
    /// A 307 to this URL.
    Redirect(String),
    /// The true reply, this much later.
    Stall(#[serde(with = "duration_text")] Duration),
    /// This call and all others answer 503 for so long.
    Outage(#[serde(with = "duration_text")] Duration),
    /// This call and all later ones answer 401, until the faults are cleared.
    ExpireToken,
}

/// The shapes of body that the platform and its gateway are known to send.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Body {
    /// The shape that goes with the status.
    #[default]
    Usual,
    /// `{"TYPE", "TITLE", "DETAIL"}`.
    Problem,
    /// `{"ERROR", "DETAIL", "TAGCONTEXT"}`.
    Exception,
    /// `{"error": {"code", "message"}, "requestId"}`.
    Gateway,
    /// A bare JSON string.
    String,
    /// An HTML page.
    Html,
    /// No bytes.
    Empty,
    /// `{}`.
    EmptyObject,
    /// An exception that quotes the call's token and body.
    Echo,
    /// Exactly this text.
    Text(String),
}

impl Effect {
    /// A reply with this status and the body that goes with it.
    pub fn status(status: u16) -> Self {
        Self::reply(status, Body::Usual)
    }

    /// A reply with this status and body.
    pub fn reply(status: u16, body: Body) -> Self {
        Self::Reply {
            status,
            body,
            retry_after: None,
        }
    }

    /// A reply with this status and a `Retry-After`.
    pub fn retry_after(status: u16, seconds: u64) -> Self {
        Self::Reply {
            status,
            body: Body::Usual,
            retry_after: Some(seconds),
        }
    }
}

impl RequestFault {
    /// Hits the next call, once, before the platform sees it.
    pub fn new(effect: Effect) -> Self {
        Self {
            effect,
            after_effect: false,
            method: None,
            path: None,
            containing: None,
            nth: 1,
            times: 1,
        }
    }

    /// Only calls with this method.
    pub fn method(mut self, method: impl Into<String>) -> Self {
        self.method = Some(method.into());
        self
    }

    /// Only calls of this path, in which `*` stands for any one segment.
    pub fn path(mut self, pattern: impl Into<String>) -> Self {
        self.path = Some(pattern.into());
        self
    }

    /// Only calls with this text in the body or in a query item, written `name=value`.
    pub fn containing(mut self, text: impl Into<String>) -> Self {
        self.containing = Some(text.into());
        self
    }

    /// Starts at the `nth` matching call from now; the next is 1.
    pub fn nth(mut self, nth: u32) -> Self {
        self.nth = nth;
        self
    }

    /// Hits this many matching calls in a row instead of one.
    pub fn times(mut self, times: u32) -> Self {
        self.times = times;
        self
    }

    /// Hits every matching call until the faults are cleared.
    pub fn always(self) -> Self {
        self.times(u32::MAX)
    }

    /// Lets the call take effect first, so that only its reply is lost.
    pub fn after_effect(mut self) -> Self {
        self.after_effect = true;
        self
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.times == 0
    }

    /// Counts `request` if it matches, and says whether its turn has come.
    pub(crate) fn is_due_at(&mut self, request: &Request) -> bool {
        if self.is_spent() || !self.matches(request) {
            return false;
        }
        self.nth = self.nth.saturating_sub(1);
        self.nth == 0
    }

    /// Uses up one hit.
    pub(crate) fn spend(&mut self) -> Self {
        self.times -= 1;
        self.clone()
    }

    fn matches(&self, request: &Request) -> bool {
        let fits_path = |pattern: &str| {
            let (wanted, actual) = (pattern.split('/'), request.path.split('/'));
            wanted.clone().count() == actual.clone().count()
                && wanted
                    .zip(actual)
                    .all(|(wanted, actual)| wanted == "*" || wanted.eq_ignore_ascii_case(actual))
        };
        let holds = |text: &str| {
            request.body.contains(text)
                || request
                    .query
                    .iter()
                    .any(|(name, value)| format!("{name}={value}").contains(text))
        };
        passes(self.method.as_deref(), &request.method)
            && self.path.as_deref().is_none_or(fits_path)
            && self.containing.as_deref().is_none_or(holds)
    }
}

/// Reads the JSON form, such as `{"method": "POST", "effect": "drop", "after_effect": true}`.
impl FromStr for RequestFault {
    type Err = serde_json::Error;

    fn from_str(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }
}

fn status_code<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    match u16::deserialize(from)? {
        status @ 200..=599 => Ok(status),
        status => Err(de::Error::custom(format!(
            "the status {status} is not between 200 and 599"
        ))),
    }
}
