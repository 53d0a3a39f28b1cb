//! A first-come queue per instance.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Mutex as FairMutex, OwnedMutexGuard};
use tokio::time::Instant;

use super::clock::Deadline;
use super::options::WaitOptions;
use crate::{ErrorKind, InstanceUid, Result};

/// The queues of the instances that are locked or waited for.
#[derive(Clone, Default)]
pub(super) struct Queues(Arc<Mutex<HashMap<InstanceUid, Queue>>>);

struct Queue {
    head: Arc<FairMutex<()>>,
    tickets: usize,
    /// When a holder last got the instance idle, started a job or saw one end.
    moved: Instant,
}

/// One caller in an instance's queue. Dropping it, also while it waits, takes the caller out.
pub(super) struct Ticket {
    queues: Queues,
    uid: InstanceUid,
    head: Option<OwnedMutexGuard<()>>,
    /// Whether another caller was there first.
    pub waited: bool,
}

impl Queues {
    /// Waits for the head of the instance's queue, and gives what is left of the timeout.
    ///
    /// The timeout starts again whenever the queue moves.
    pub async fn enter<'a>(
        &self,
        uid: InstanceUid,
        options: &'a WaitOptions,
    ) -> Result<(Ticket, Deadline<'a>)> {
        let (mut ticket, head) = self.ticket(uid);
        if !ticket.waited
            && let Ok(head) = head.clone().try_lock_owned()
        {
            ticket.head = Some(head);
            return Ok((ticket, Deadline::start(options)));
        }
        let (mut since, mut head) = (Instant::now(), pin!(head.lock_owned()));
        while ticket.head.is_none() {
            let deadline = Deadline::since(since, options);
            match deadline.bound(async { Ok(head.as_mut().await) }).await {
                Ok(head) => ticket.head = Some(head),
                Err(error) if error.kind() == ErrorKind::Timeout && ticket.moved() > since => {}
                Err(error) => return Err(error),
            }
            since = since.max(ticket.moved());
        }
        Ok((ticket, Deadline::since(since, options)))
    }

    fn ticket(&self, uid: InstanceUid) -> (Ticket, Arc<FairMutex<()>>) {
        let mut all = self.0.lock();
        let queue = all.entry(uid).or_insert_with(|| Queue {
            head: Arc::default(),
            tickets: 0,
            moved: Instant::now(),
        });
        queue.tickets += 1;
        let ticket = Ticket {
            queues: self.clone(),
            uid,
            head: None,
            waited: queue.tickets > 1,
        };
        (ticket, queue.head.clone())
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }
}

impl Ticket {
    /// Tells those who wait that the queue is moving.
    pub fn note_progress(&self) {
        if let Some(queue) = self.queues.0.lock().get_mut(&self.uid) {
            queue.moved = Instant::now();
        }
    }

    fn moved(&self) -> Instant {
        self.queues.0.lock()[&self.uid].moved
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut all = self.queues.0.lock();
        self.head = None;
        if let Some(queue) = all.get_mut(&self.uid) {
            queue.tickets -= 1;
            if queue.tickets == 0 {
                all.remove(&self.uid);
            }
        }
    }
}
