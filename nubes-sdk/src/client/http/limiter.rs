//! How many requests are under way at once.
//!
//! The usual width is what the Go provider sends by default. Only the user's own parallelism raises
//! it: each [`Caller`] is good for one request. Reads that we ourselves overlap, as in a scan, share
//! that width and do not add to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::call::Server;
use super::limits::Limits;
use crate::client::queue_time::QueueTime;

pub struct Limiter(Mutex<State>);

struct State {
    limits: Limits,
    callers: usize,
    calls_made: u64,
    under_way: usize,
    under_way_to_vault: usize,
    /// The vault's calls come last, and the oldest first, so a retry keeps its position.
    queue: BTreeMap<(Server, u64), oneshot::Sender<()>>,
    /// What the platform is thought to bear. It halves at a push back, and grows by one a round.
    bearable: f64,
    /// How often it has halved.
    cuts: u64,
}

/// One of the things that the user has going at once: a call of a host, or of the library.
/// It counts towards the width until it is dropped.
#[derive(Default)]
#[must_use]
pub struct Caller(Option<Arc<Limiter>>);

/// One call, through all of its attempts.
pub struct Ticket<'a> {
    limiter: &'a Limiter,
    position: (Server, u64),
}

/// The right to have one request under way.
pub struct Permit<'a> {
    ticket: &'a Ticket<'a>,
    cuts: u64,
}

impl Limiter {
    pub fn new(limits: Limits) -> Self {
        Self(Mutex::new(State {
            limits,
            callers: 0,
            calls_made: 0,
            under_way: 0,
            under_way_to_vault: 0,
            queue: BTreeMap::new(),
            bearable: limits.max_width as f64,
            cuts: 0,
        }))
    }

    pub fn caller(self: &Arc<Self>) -> Caller {
        let mut state = self.0.lock();
        state.callers += 1;
        state.admit();
        Caller(Some(self.clone()))
    }

    /// How many requests may be under way at once, unless the platform pushes back.
    pub fn width(&self) -> usize {
        self.0.lock().asked_width()
    }

    pub fn ticket(&self, server: Server) -> Ticket<'_> {
        let mut state = self.0.lock();
        state.calls_made += 1;
        Ticket {
            limiter: self,
            position: (server, state.calls_made),
        }
    }
}

impl State {
    fn asked_width(&self) -> usize {
        self.callers.clamp(self.limits.width, self.limits.max_width)
    }

    fn width(&self) -> usize {
        self.asked_width().min(self.bearable as usize)
    }

    fn admit(&mut self) {
        let width = self.width();
        while self.under_way < width
            && let Some(next) = self.queue.first_entry()
        {
            let to_vault = next.key().0 == Server::Vault;
            // A vault that does not answer must leave room for the other calls.
            if to_vault && self.under_way_to_vault >= (width - 1).max(1) {
                return;
            }
            self.under_way += 1;
            self.under_way_to_vault += usize::from(to_vault);
            // If the call has just been dropped, its permit gives the room back.
            next.remove().send(()).ok();
        }
    }
}

impl Ticket<'_> {
    pub async fn permit(&self) -> Permit<'_> {
        let (sender, admitted) = oneshot::channel();
        let mut permit = {
            let mut state = self.limiter.0.lock();
            state.queue.insert(self.position, sender);
            state.admit();
            Permit {
                ticket: self,
                cuts: 0,
            }
        };
        let _queued = QueueTime::start();
        admitted.await.ok();
        permit.cuts = self.limiter.0.lock().cuts;
        permit
    }
}

impl Permit<'_> {
    pub fn answered(&self) {
        let mut state = self.ticket.limiter.0.lock();
        let most = state.limits.max_width as f64;
        state.bearable = most.min(state.bearable + 1.0 / state.bearable);
    }

    /// Requests that were under way together are refused together, and count as one push back.
    pub fn pushed_back(&self) {
        let mut state = self.ticket.limiter.0.lock();
        if state.cuts == self.cuts {
            state.cuts += 1;
            state.bearable = (state.width() / 2).max(1) as f64;
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let (mut state, position) = (self.ticket.limiter.0.lock(), self.ticket.position);
        if state.queue.remove(&position).is_none() {
            state.under_way -= 1;
            state.under_way_to_vault -= usize::from(position.0 == Server::Vault);
            state.admit();
        }
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        if let Some(limiter) = &self.0 {
            limiter.0.lock().callers -= 1;
        }
    }
}
