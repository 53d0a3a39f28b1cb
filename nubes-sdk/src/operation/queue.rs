//! A first-come queue per instance.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Mutex as FairLock, OwnedMutexGuard};

use crate::InstanceUid;

/// The lines of the instances that are held or waited for.
#[derive(Clone, Default)]
pub(super) struct Queue(Arc<Mutex<HashMap<InstanceUid, Line>>>);

#[derive(Default)]
struct Line {
    lock: Arc<FairLock<()>>,
    places: usize,
}

/// A place in an instance's line. Dropping it, also while it waits, gives the place up.
pub(super) struct Place {
    queue: Queue,
    uid: InstanceUid,
    held: Option<OwnedMutexGuard<()>>,
}

impl Queue {
    /// Waits for the head of the instance's line.
    pub async fn enter(&self, uid: InstanceUid) -> Place {
        let lock = {
            let mut lines = self.lines();
            let line = lines.entry(uid).or_default();
            line.places += 1;
            line.lock.clone()
        };
        let mut place = Place {
            queue: self.clone(),
            uid,
            held: None,
        };
        place.held = Some(lock.lock_owned().await);
        place
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.lines().is_empty()
    }

    fn lines(&self) -> MutexGuard<'_, HashMap<InstanceUid, Line>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut lines = self.queue.lines();
        if let Some(line) = lines.get_mut(&self.uid) {
            line.places -= 1;
            if line.places == 0 {
                lines.remove(&self.uid);
            }
        }
    }
}
