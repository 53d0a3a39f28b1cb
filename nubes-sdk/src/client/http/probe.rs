//! Raw views of requests, for finding out how an installation behaves.

use std::time::Duration;

use serde_json::Value;

/// How a probe differs from the client's usual request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// In nothing.
    Usual,
    /// A `User-Agent` that is no browser's.
    PlainAgent,
    /// With no `Referer`.
    NoReferer,
    /// With `Connection: close`.
    Closing,
}

/// The answer to a read that is neither repeated nor interpreted. It may hold secrets.
pub struct Probe {
    /// The HTTP status.
    pub status: u16,
    /// The body, if it is JSON.
    pub json: Option<Value>,
}

/// Is shown each request that the client makes for its own work.
pub type Tap = Box<dyn Fn(&Exchange) + Send + Sync>;

/// One request and what came of it. It may hold secrets.
pub struct Exchange<'a> {
    /// `GET`, `POST` and so on.
    pub method: &'a str,
    /// The path below the endpoint.
    pub path: &'a str,
    /// The HTTP status, if an answer came.
    pub status: Option<u16>,
    /// How long it took.
    pub elapsed: Duration,
    /// The `Location` of a success.
    pub location: Option<&'a str>,
    /// The body of a success.
    pub body: Option<&'a str>,
}
