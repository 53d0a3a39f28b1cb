//! The one retry policy, and the limits of a call.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};

use super::call::Call;
use super::failure::{Cause, Failure};

/// The limits of reads or of writes.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// How many calls may be under way at once.
    pub at_once: usize,
    /// The time to connect, the TLS handshake included.
    pub connect: Duration,
    /// The time for one attempt. It doubles after a stall, in case the server is merely slow.
    pub attempt: Duration,
    /// The time for all attempts and pauses.
    pub total: Duration,
    /// The first pause. Each is twice the one before, plus up to as much again at random.
    pub pause: Duration,
}

impl Limits {
    pub const READS: Self = Self {
        at_once: 16,
        connect: Duration::from_secs(5),
        attempt: Duration::from_secs(6),
        total: Duration::from_secs(19),
        pause: Duration::from_millis(100),
    };

    /// Giving up on a write leaves its outcome unknown, so it gets longer.
    pub const WRITES: Self = Self {
        at_once: 8,
        connect: Duration::from_secs(10),
        attempt: Duration::from_secs(60),
        total: Duration::from_secs(90),
        ..Self::READS
    };
}

/// The retries of one call.
pub struct Retries {
    pauses: ExponentialBackoff,
    causes: Vec<Cause>,
}

impl Retries {
    pub fn new(limits: &Limits) -> Self {
        let pauses = ExponentialBuilder::new()
            .with_min_delay(limits.pause)
            .with_max_delay(limits.pause * 32)
            .with_jitter()
            .without_max_times();
        Self {
            pauses: pauses.build(),
            causes: Vec::new(),
        }
    }

    /// How long to pause before trying again; `None` to give up.
    pub fn after(&mut self, call: &Call, failure: &Failure) -> Option<Duration> {
        let allowed = allowance(call, failure.cause);
        // Causes with one allowance share it, so a 401 in the middle of an outage has its own.
        let same = |cause: &&Cause| allowance(call, **cause) == allowed;
        if self.causes.iter().filter(same).count() >= allowed {
            return None;
        }
        self.causes.push(failure.cause);
        self.pauses.next().max(failure.retry_after)
    }
}

/// How many times a call is repeated for a cause.
fn allowance(call: &Call, cause: Cause) -> usize {
    match cause {
        // These three surely had no effect. A 401 can be the gateway's passing mistake.
        Cause::Status(429) => usize::MAX,
        Cause::Status(401) => 3,
        Cause::Unsent => 6,
        _ if !call.is_read() => 0,
        Cause::Status(500) if call.expects_500 => 2,
        Cause::Broken | Cause::Stalled | Cause::Status(408 | 424 | 500..) => 6,
        Cause::Status(_) | Cause::Lasting => 0,
    }
}
