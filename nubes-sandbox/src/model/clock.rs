//! Time that survives a restart and never runs backwards within one.

use std::ops::Add;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::{TimeZone, offset};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

/// Longer spans are cut to this, which keeps every sum a valid date.
const CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);

/// Microseconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(i64);

impl Moment {
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// Moscow time in a `strftime` format.
    pub fn format(self, format: &str) -> String {
        let timestamp = Timestamp::from_microsecond(self.0).unwrap_or_default();
        timestamp
            .to_zoned(TimeZone::fixed(offset(3)))
            .strftime(format)
            .to_string()
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span.min(CENTURY).as_micros() as i64))
    }
}

pub struct Clock {
    instant: Instant,
    moment: Moment,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            instant: Instant::now(),
            moment: Moment(Timestamp::now().as_microsecond()),
        }
    }

    pub fn now(&self) -> Moment {
        self.moment + self.instant.elapsed()
    }

    pub fn instant(&self, moment: Moment) -> std::time::Instant {
        (self.instant + moment.since(self.moment)).into_std()
    }
}
