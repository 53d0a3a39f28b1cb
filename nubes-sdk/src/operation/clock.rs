//! Deadlines, the polling schedule, and the pauses before a write is repeated.

use std::pin::pin;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::WaitOptions;
use crate::client::QueueTime;
use crate::{Error, ErrorKind, Result};

/// Keeps a deadline within what `Instant` can hold.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

/// A gateway can refuse a good token for a moment. After this long the token has expired.
const REFUSED_TOKEN_GRACE: Duration = Duration::from_secs(10);

/// How long any other 4xx gets to pass, such as the filter's 403, or a 404 for what is brand new.
const REFUSAL_GRACE: Duration = Duration::from_secs(30);

/// The first polls of a wait, in milliseconds from its start, so that a short job is noticed soon.
const FIRST_POLLS: [u64; 7] = [0, 30, 100, 350, 1200, 2800, 5100];

/// The limit of one wait. Time that its requests spend in the client's own queue is left out.
#[derive(Clone)]
pub(super) struct Deadline<'a> {
    options: &'a WaitOptions,
    at: Instant,
    queued: QueueTime,
}

impl<'a> Deadline<'a> {
    pub fn start(options: &'a WaitOptions) -> Self {
        Self::since(Instant::now(), options)
    }

    pub fn since(start: Instant, options: &'a WaitOptions) -> Self {
        Self {
            options,
            at: start + options.timeout.min(LONGEST_TIMEOUT),
            queued: QueueTime::default(),
        }
    }

    /// Runs `future` until it ends, time runs out or the call is cancelled.
    pub async fn bound<T>(&self, future: impl Future<Output = Result<T>>) -> Result<T> {
        self.options.guard(self.limit(future)).await
    }

    /// Runs `future` until it ends or time runs out.
    pub async fn limit<T>(&self, future: impl Future<Output = Result<T>>) -> Result<T> {
        let end = || self.at + self.queued.elapsed();
        let mut future = pin!(self.queued.measure(future));
        loop {
            let planned = end();
            match timeout_at(planned, &mut future).await {
                Ok(result) => return result,
                Err(_) if end() > planned => {}
                Err(_) => {
                    let timeout = humantime::format_duration(self.options.timeout);
                    let cause = format!("timed out after {timeout}");
                    return Err(Error::new(ErrorKind::Timeout, cause));
                }
            }
        }
    }

    pub async fn pause(&self, length: Duration) -> Result<()> {
        self.bound(async {
            sleep(length).await;
            Ok(())
        })
        .await
    }
}

/// Reads one thing again and again, through outages, until a deadline.
pub(super) struct Poller<'a> {
    deadline: Deadline<'a>,
    start: Instant,
    /// When the next read is due, from `start`.
    due: Duration,
}

impl<'a> Poller<'a> {
    /// A poller whose first read is due at once.
    pub fn new(deadline: &Deadline<'a>) -> Self {
        Self {
            deadline: deadline.clone(),
            start: Instant::now(),
            due: Duration::ZERO,
        }
    }

    /// A poller for something that was read just now.
    pub fn after_read(deadline: &Deadline<'a>) -> Self {
        Self {
            due: next_poll(Duration::ZERO),
            ..Self::new(deadline)
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The next read that succeeds. An outage is waited out, and a refusal that lasts is not.
    pub async fn next<T, F>(&mut self, read: impl Fn() -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let mut failure: Option<Error> = None;
        let mut refused_since = None;
        loop {
            let due = self.start + self.due;
            let attempt = self.deadline.bound(async {
                // A timer that is already due would still cost a tick.
                if due > Instant::now() {
                    sleep_until(due).await;
                }
                read().await
            });
            let result = attempt.await;
            self.due = next_poll(self.elapsed().max(self.due));
            let error = match result {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            if stopped(&error) {
                return Err(match failure {
                    Some(last) => {
                        error.map_message(|why| format!("{why} (the last read failed: {last})"))
                    }
                    None => error,
                });
            }
            let (grace, what) = match error.kind() {
                ErrorKind::Unavailable | ErrorKind::Protocol => {
                    (refused_since, failure) = (None, Some(error));
                    continue;
                }
                ErrorKind::Unauthorized if error.status() != Some(403) => (
                    REFUSED_TOKEN_GRACE,
                    "the token stopped working during the wait and may have expired",
                ),
                _ => (REFUSAL_GRACE, "the platform keeps refusing the read"),
            };
            if refused_since.get_or_insert(due).elapsed() >= grace {
                return Err(error.map_message(|why| format!("{what} ({why})")));
            }
            failure = Some(error);
        }
    }
}

/// The first poll that is due later than `elapsed`. Those that a slow read overran are left out.
///
/// The gaps keep the mean delay under 1.25 s, and a job of a minute or more within 2.5 times the
/// polls of a 5 s ticker. The wider gap of the first minute pays for the early polls.
fn next_poll(elapsed: Duration) -> Duration {
    let mut due = Duration::ZERO;
    for millis in FIRST_POLLS {
        due = Duration::from_millis(millis);
        if due > elapsed {
            return due;
        }
    }
    while due <= elapsed {
        due += Duration::from_millis(if due.as_secs() < 65 { 2400 } else { 2100 });
    }
    due
}

/// The pauses between the sendings of one write; when they run out, so does the trying.
pub(super) fn resend_pauses() -> ExponentialBackoff {
    ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(200))
        .with_factor(3.0)
        .with_max_delay(Duration::from_secs(10))
        .with_max_times(5)
        .build()
}

/// Whether we stopped waiting, as opposed to something having failed.
pub(super) fn stopped(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Timeout | ErrorKind::Cancelled)
}

/// Whether a write that failed so may have taken effect, or may succeed if it is sent again.
pub(super) fn doubtful(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Unavailable | ErrorKind::Protocol) || failed_dependency(error)
}

/// Whether this is the 424 with which the platform reports a passing fault of its job queue.
pub(super) fn failed_dependency(error: &Error) -> bool {
    error.status() == Some(424)
}
