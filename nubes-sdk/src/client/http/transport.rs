//! Sending a call: its wait in the queue, its attempts and its deadline.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use super::call::{Call, Reply};
use super::failure::{Cause, Failure};
use super::health::Health;
use super::limiter::{Limiter, Permit};
use super::limits::Limits;
use super::retry::Retries;
use super::sender::Sender;
use crate::{ErrorKind, Result};

pub struct Transport {
    pub sender: Sender,
    limits: Limits,
    pub limiter: Arc<Limiter>,
    health: Mutex<Health>,
}

impl Transport {
    pub fn new(sender: Sender, limits: Limits) -> Self {
        Self {
            sender,
            limits,
            limiter: Arc::new(Limiter::new(limits)),
            health: Mutex::new(Health::new(limits)),
        }
    }

    pub async fn send(&self, call: &Call) -> Result<Reply> {
        let began = Instant::now();
        self.attempts(call).await.inspect_err(|error| {
            let is_regular = call.expects_500 && error.status() == Some(500);
            if call.is_read() && error.kind() == ErrorKind::Unavailable && !is_regular {
                self.health.lock().gave_up(call.server, began);
            }
        })
    }

    async fn attempts(&self, call: &Call) -> Result<Reply> {
        let ticket = self.limiter.ticket(call.server);
        let mut retries = Retries::new(self.limits);
        let mut answer_limit = match call.is_read() {
            true => self.limits.answer,
            false => self.limits.write_answer(),
        };
        let mut usual_end = Instant::now() + self.limits.call();
        let mut early_end = None;
        loop {
            let queued = Instant::now();
            let permit = ticket.permit().await;
            // Time in the queue counts only while nothing is getting through.
            usual_end += self.health.lock().moved_since(queued);
            let outage_limit = self.health.lock().outage_limit(call.server);
            early_end = outage_limit
                .filter(|_| call.is_read())
                .map(|limit| early_end.unwrap_or(Instant::now() + limit));
            let deadline = early_end.unwrap_or(usual_end);

            self.wait_out_hold(deadline).await?;
            let started = Instant::now();
            let answer_by = deadline.min(started + answer_limit);
            let outcome = self.sender.attempt(call, answer_by, deadline).await;
            self.learn(call, permit, &outcome, started.elapsed());
            let failure = match outcome {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            if failure.cause == Cause::Stalled {
                answer_limit *= 2;
            }
            if failure.cause == Cause::Status(401) {
                self.sender.token.reload();
            }
            let succeeded = self.health.lock().succeeded;
            match retries.after(call, &failure, succeeded) {
                Some(pause) if pause < deadline.duration_since(Instant::now()) => {
                    sleep(pause).await;
                }
                _ => return Err(failure.error),
            }
        }
    }

    fn learn(&self, call: &Call, permit: Permit, outcome: &Result<Reply, Failure>, took: Duration) {
        let mut health = self.health.lock();
        health.succeeded |= outcome.is_ok();
        match outcome {
            Err(Failure {
                cause: Cause::Status(status @ (429 | 503)),
                retry_after,
                ..
            }) => {
                permit.pushed_back();
                health.hold(*status, retry_after.unwrap_or_default());
            }
            Err(failure) if failure.error.kind() == ErrorKind::Unavailable => {}
            _ => {
                permit.answered();
                health.answered(call.server, took);
            }
        }
    }

    /// Returns when a request may be sent, or fails at once if that would be past the deadline.
    async fn wait_out_hold(&self, deadline: Instant) -> Result<()> {
        loop {
            let held_until = self.health.lock().held_until(deadline)?;
            match held_until {
                Some(until) => sleep_until(until).await,
                None if Instant::now() < deadline => return Ok(()),
                None => return Err(self.sender.stalled().error),
            }
        }
    }
}
