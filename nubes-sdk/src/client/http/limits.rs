//! The limits of calls, which come from two settings.

use std::time::Duration;

use crate::client::Settings;
use crate::{Error, ErrorKind, Result};

/// What the Go provider allows for a reply's headers.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(60 * 60);

/// Terraform's default parallelism, and so the most that the Go provider usually sends at once.
const USUAL_WIDTH: usize = 10;
const DEFAULT_MAX_WIDTH: usize = 64;
const LARGEST_WIDTH: usize = 1000;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// How many requests may be under way at once, however few callers there are.
    pub width: usize,
    /// How many may be, if there are as many callers.
    pub max_width: usize,
    /// The time for a read's answer to begin. It doubles after each attempt that runs out of it.
    pub answer: Duration,
    /// The first pause between attempts. Each next one is twice as long.
    pub pause: Duration,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        width: USUAL_WIDTH,
        max_width: DEFAULT_MAX_WIDTH,
        answer: DEFAULT_TIMEOUT,
        pause: Duration::from_millis(125),
    };

    pub fn new(settings: &Settings) -> Result<Self> {
        let bad = |message: String| Err(Error::new(ErrorKind::Configuration, message));
        let answer = settings.request_timeout.unwrap_or(DEFAULT_TIMEOUT);
        if answer.is_zero() || answer > LONGEST_TIMEOUT {
            let setting = "request_timeout (NUBES_REQUEST_TIMEOUT)";
            return bad(format!("{setting} must be above zero and within an hour"));
        }
        let most = settings.max_requests;
        if most.is_some_and(|most| !(1..=LARGEST_WIDTH).contains(&most)) {
            let setting = "max_requests (NUBES_MAX_REQUESTS)";
            return bad(format!("{setting} must be from 1 to {LARGEST_WIDTH}"));
        }
        Ok(Self {
            width: most.unwrap_or(USUAL_WIDTH),
            max_width: most.unwrap_or(DEFAULT_MAX_WIDTH),
            answer,
            ..Self::DEFAULT
        })
    }

    /// The time to connect, the TLS handshake included.
    pub fn connect(&self) -> Duration {
        self.answer / 4
    }

    /// Giving up on a write leaves its outcome unknown, so it gets longer than a read.
    pub fn write_answer(&self) -> Duration {
        self.answer * 2
    }

    /// The time for all attempts and pauses of one call.
    pub fn call(&self) -> Duration {
        self.answer * 5
    }
}
