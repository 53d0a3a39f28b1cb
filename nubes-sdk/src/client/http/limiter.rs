//! How many requests are under way at once.
//!
//! A host runs each resource in a task of its own, so the number of tasks that are making calls is
//! the parallelism that the user asked for. Calls that one task overlaps do not add to it.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::task;

use super::call::Server;
use super::limits::Limits;
use crate::client::queue_time::QueueTime;

pub struct Limiter(Mutex<State>);

struct State {
    limits: Limits,
    /// How many calls each task is making.
    tasks: HashMap<Option<task::Id>, usize>,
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

/// One call, through all of its attempts.
pub struct Ticket<'a> {
    limiter: &'a Limiter,
    task: Option<task::Id>,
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
            tasks: HashMap::new(),
            calls_made: 0,
            under_way: 0,
            under_way_to_vault: 0,
            queue: BTreeMap::new(),
            bearable: limits.max_width as f64,
            cuts: 0,
        }))
    }

    pub fn ticket(&self, server: Server) -> Ticket<'_> {
        let (mut state, task) = (self.0.lock(), task::try_id());
        *state.tasks.entry(task).or_default() += 1;
        state.calls_made += 1;
        Ticket {
            limiter: self,
            task,
            position: (server, state.calls_made),
        }
    }
}

impl State {
    fn width(&self) -> usize {
        let asked = self.tasks.len().max(self.limits.width);
        asked.min(self.bearable as usize)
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

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut state = self.limiter.0.lock();
        let calls = state.tasks.entry(self.task).or_insert(1);
        *calls -= 1;
        if *calls == 0 {
            state.tasks.remove(&self.task);
        }
    }
}
