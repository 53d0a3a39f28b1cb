//! The one retry policy.

use std::time::Duration;

use tokio::time::Instant;

use super::call::Call;
use super::failure::{Cause, Failure};
use super::limits::Limits;

/// The pauses before so many retries come to 16 s. The Go provider's come to 14 s.
const FULL: usize = 7;

/// The retries of one call.
pub struct Retries {
    limits: Limits,
    began: Instant,
    causes: Vec<Cause>,
}

impl Retries {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            began: Instant::now(),
            causes: Vec::new(),
        }
    }

    /// How long to pause before trying again; `None` to give up.
    ///
    /// Until the client has `succeeded` once, a wrong token or address is the likelier cause of a
    /// failure, and the user should hear of it soon.
    pub fn after(&mut self, call: &Call, failure: &Failure, succeeded: bool) -> Option<Duration> {
        let is_unreachable = !succeeded && self.began.elapsed() >= self.limits.connect() * 2;
        let allowed = match failure.cause {
            // These three surely had no effect. A 401 can be the gateway's passing mistake.
            Cause::Status(429) => usize::MAX,
            Cause::Status(401) if succeeded => FULL,
            Cause::Status(401) => 3,
            Cause::Unsent if is_unreachable => 0,
            Cause::Unsent if succeeded => FULL,
            Cause::Unsent => 6,
            _ if !call.is_read() => 0,
            Cause::Status(500) if call.expects_500 => 2,
            Cause::Status(500) => 6,
            Cause::Broken | Cause::Stalled | Cause::Status(408 | 424 | 501..) => FULL,
            Cause::Status(_) | Cause::Lasting => 0,
        };
        // A 401 or a 429 in the middle of an outage has an allowance of its own.
        let group = |cause| matches!(cause, Cause::Status(401 | 429)).then_some(cause);
        let alike = |cause: &&Cause| group(**cause) == group(failure.cause);
        let earlier = self.causes.iter().filter(alike).count();
        if earlier >= allowed {
            return None;
        }
        self.causes.push(failure.cause);
        let pause = self.limits.pause * (1 << earlier.min(FULL - 1));
        // At random, so that calls which failed together do not come back together.
        let pause = pause.mul_f64(1.0 + fastrand::f64() / 4.0);
        Some(pause).max(failure.retry_after)
    }
}
