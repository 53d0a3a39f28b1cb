//! Running operations: the queue per instance, the seven steps and the waiter.
//!
//! A [`Runner`] hands out one [`Lock`] per instance at a time, and a lock runs [`Request`]s. A write
//! whose reply was lost is looked at before it is repeated, so a request runs at most one job.

mod backend;
mod clock;
mod draft;
mod empty;
mod event;
mod live;
mod lock;
mod options;
mod payload;
mod policy;
mod queue;
mod redact;
mod request;
mod runner;
mod secrets;
mod submit;
#[cfg(test)]
mod tests;
mod waiter;
mod wakings;

pub use event::{Event, EventKind, Observer, Subject};
pub use lock::Lock;
pub use options::{DEFAULT_TIMEOUT, WaitOptions};
pub use payload::{Payload, Rest, When, live_value};
pub use redact::Redactor;
pub use request::{LastLook, Posting, Request};
pub use runner::Runner;
pub use submit::Reached;
#[cfg(feature = "tools")]
pub(crate) use waiter::failure as job_failure;
pub use wakings::{Share, Wakings};
