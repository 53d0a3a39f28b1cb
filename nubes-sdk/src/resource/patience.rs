//! How long a refresh waits for a platform that does not answer.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::run::lock;
use crate::{Error, ErrorKind, Result};

/// The time for one refresh: an instance, then its secrets.
const WHOLE: Duration = Duration::from_secs(20);

/// The time that any read gets.
const LEAST: Duration = Duration::from_secs(1);

/// How long a read that gave up is taken as a sign of an outage.
const MEMORY: Duration = Duration::from_secs(3);

/// Keeps the reads of one kind from each sitting out an outage that an earlier one has found.
#[derive(Default)]
pub(super) struct Patience {
    gave_up: Mutex<Option<Instant>>,
}

impl Patience {
    /// Runs `read` for a refresh that has already `spent` some of its time.
    pub async fn bound<T>(
        &self,
        spent: Duration,
        read: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let in_outage = lock(&self.gave_up).is_some_and(|at| at.elapsed() < MEMORY);
        let limit = if in_outage {
            LEAST
        } else {
            WHOLE.saturating_sub(spent).max(LEAST)
        };
        let outcome = timeout(limit, read).await.unwrap_or_else(|_| {
            Err(Error::new(
                ErrorKind::Unavailable,
                "the platform gave no usable answer in time",
            ))
        });
        let failed = outcome
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Unavailable);
        *lock(&self.gave_up) = failed.then(Instant::now);
        outcome
    }
}
