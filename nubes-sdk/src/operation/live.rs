//! The instance under a lock, and waiting for it to be idle.

use std::sync::Arc;
use std::time::Duration;

use super::backend::Backend;
use super::clock::{Deadline, Poller};
use super::{EventKind, Subject, WaitOptions};
use crate::Result;
use crate::client::Instance;

/// How long an instance that is pending, with nothing running, is waited for.
///
/// An abandoned draft may raise that flag for ever. After this long the platform is asked to run
/// the job, and refuses if the instance really is busy.
pub(super) const PENDING_LIMIT: Duration = Duration::from_secs(60);

/// The instance as last read, and whether a payload may be built from that.
pub(super) struct Live {
    pub instance: Arc<Instance>,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Settled,
    Busy,
    /// A job may have run since the read.
    Expired,
}

impl Live {
    pub fn new(instance: impl Into<Arc<Instance>>) -> Self {
        let instance = instance.into();
        // Nothing will run on a deleted instance, whatever its flags say.
        let busy = instance.busy && !instance.is_deleted;
        Self {
            instance,
            standing: if busy {
                Standing::Busy
            } else {
                Standing::Settled
            },
        }
    }

    pub fn is_settled(&self) -> bool {
        self.standing == Standing::Settled
    }

    pub fn is_expired(&self) -> bool {
        self.standing == Standing::Expired
    }

    pub fn expire(&mut self) {
        self.standing = Standing::Expired;
    }

    /// Reads the instance until it is idle, or has been merely pending for `pending_limit`.
    pub async fn settle(
        &mut self,
        backend: &Backend,
        options: &WaitOptions,
        deadline: &Deadline<'_>,
        pending_limit: Duration,
    ) -> Result<()> {
        let uid = self.instance.uid;
        let read = || backend.api().instance(uid);
        if self.standing == Standing::Expired {
            *self = Self::new(Poller::new(deadline).next(read).await?);
            backend.count_write();
        }
        if self.standing == Standing::Settled {
            return Ok(());
        }

        options.emit(&Subject::new(&self.instance, ""), EventKind::Waiting);
        let _other_job = backend.writing();
        let mut poller = Poller::after_read(deadline);
        let mut last_running = Duration::ZERO;
        while self.standing == Standing::Busy {
            *self = Self::new(poller.next(read).await.map_err(|error| {
                error.map_message(|why| format!("{why} while another operation held the instance"))
            })?);
            if self.instance.in_progress {
                last_running = poller.elapsed();
            } else if poller.elapsed() - last_running >= pending_limit {
                self.standing = Standing::Settled;
            }
        }
        Ok(())
    }
}
