//! What one call learns of the platform that the others should heed.

use std::time::Duration;

use tokio::time::Instant;

use super::call::Server;
use super::limits::Limits;
use crate::{Error, ErrorKind, Result};

/// The longest that one `Retry-After` keeps the client silent.
const MAX_HOLD: Duration = Duration::from_secs(600);

/// The least time that a read gets during an outage.
const QUICK_READ: Duration = Duration::from_secs(1);

/// An outage is forgotten when no read has failed for this long.
const OUTAGE_MEMORY: Duration = Duration::from_secs(3);

pub struct Health {
    limits: Limits,
    /// Whether any call has succeeded, which proves the address, the token and the headers.
    pub succeeded: bool,
    /// The vault can be down while the rest of the API is up.
    servers: [ServerHealth; 2],
    /// The end of a `Retry-After`, which holds back every call, and the status that came with it.
    hold: Option<(Instant, u16)>,
}

#[derive(Default)]
struct ServerHealth {
    last_answer: Option<Instant>,
    latency: Duration,
    outage: Option<Outage>,
}

#[derive(Clone, Copy)]
struct Outage {
    found: Instant,
    last_failure: Instant,
}

impl Health {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            succeeded: false,
            servers: Default::default(),
            hold: None,
        }
    }

    pub fn answered(&mut self, server: Server, latency: Duration) {
        self.servers[server as usize] = ServerHealth {
            last_answer: Some(Instant::now()),
            latency,
            outage: None,
        };
    }

    /// For how long after `start` answers kept coming.
    pub fn moved_since(&self, start: Instant) -> Duration {
        let answers = self.servers.iter().filter_map(|server| server.last_answer);
        answers.max().unwrap_or(start).duration_since(start)
    }

    /// Notes that a read which began at `began` got no usable answer.
    pub fn gave_up(&mut self, server: Server, began: Instant) {
        let (now, known) = (Instant::now(), self.outage(server));
        let health = &mut self.servers[server as usize];
        // One instance that cannot be read, while others can, is no outage.
        let silence = health.last_answer.unwrap_or(began).max(began).elapsed();
        if known.is_some() || silence >= OUTAGE_MEMORY.max(began.elapsed() / 2) {
            health.outage = Some(Outage {
                found: known.map_or(now, |outage| outage.found),
                last_failure: now,
            });
        }
    }

    /// The time for a read during an outage, so that a large state sits the outage out only once.
    pub fn outage_limit(&self, server: Server) -> Option<Duration> {
        let latency = self.servers[server as usize].latency;
        self.outage(server).map(|_| QUICK_READ.max(latency * 3))
    }

    /// It also lapses by age, since a platform that comes back slow would fail every quick read.
    fn outage(&self, server: Server) -> Option<Outage> {
        self.servers[server as usize].outage.filter(|outage| {
            outage.last_failure.elapsed() < OUTAGE_MEMORY
                && outage.found.elapsed() < self.limits.call()
        })
    }

    pub fn hold(&mut self, status: u16, pause: Duration) {
        let until = Instant::now() + pause.min(MAX_HOLD);
        self.hold = self.hold.max(Some((until, status)));
    }

    /// When a request may be sent, if not now. It fails if that is past `deadline`.
    pub fn held_until(&self, deadline: Instant) -> Result<Option<Instant>> {
        let now = Instant::now();
        match self.hold.filter(|(until, _)| *until > now) {
            Some((until, status)) if until >= deadline => {
                let seconds = (until - now).as_secs() + 1;
                let who = match status {
                    429 => "the platform's rate limit",
                    _ => "the platform is unavailable and",
                };
                let cause = format!("{who} allows no request for {seconds} s");
                Err(Error::new(ErrorKind::Unavailable, cause).with_status(status))
            }
            hold => Ok(hold.map(|(until, _)| until)),
        }
    }
}
