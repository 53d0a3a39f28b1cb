//! The entry point: turns, new records and waits.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::clock::{Deadline, stopped};
use super::queue::Queue;
use super::{Lock, Subject, WaitOptions, record, waiter};
use crate::client::Api;
use crate::{InstanceUid, OperationUid, Result, ServiceId};

/// Runs operations, one at a time on each instance. Clones share the queues.
#[derive(Clone)]
pub struct Runner {
    api: Arc<dyn Api>,
    writes: Arc<AtomicU64>,
    pub(super) queue: Queue,
}

impl Runner {
    /// A runner on `api`.
    pub fn new(api: Arc<dyn Api>) -> Self {
        Self {
            api,
            writes: Arc::default(),
            queue: Queue::default(),
        }
    }

    /// The platform's API.
    pub fn api(&self) -> &dyn Api {
        &*self.api
    }

    /// A count that grows when a record is made and when a job starts or is seen to end.
    ///
    /// What was read under another count may be stale.
    pub fn writes(&self) -> u64 {
        self.writes.load(Ordering::SeqCst)
    }

    /// Makes the `not created` record of a new instance, and takes its first turn.
    ///
    /// When the call is cancelled, a request in flight gets another second. If the id arrives by
    /// then, the turn is returned all the same, so that the caller can keep the id.
    ///
    /// # Errors
    /// `NameTaken` if the name is held, unless by the record of our own lost request.
    pub async fn create_record(
        &self,
        service: ServiceId,
        name: &str,
        descr: &str,
        watch: &WaitOptions,
    ) -> Result<Lock> {
        record::create(self, service, name, descr, watch).await
    }

    /// Waits for those who asked before, and then for the instance to be idle.
    ///
    /// An instance that is pending for a minute with nothing running is handed over as it is, since
    /// an abandoned draft may be the cause. If a job really is queued, [`Lock::start`] waits for it.
    ///
    /// # Errors
    /// `Timeout`, `Cancelled`, or the failure of the first read of the instance.
    pub async fn lock(&self, uid: InstanceUid, watch: &WaitOptions) -> Result<Lock> {
        let deadline = Deadline::start(watch);
        let (place, instance) = deadline
            .bound(async { Ok((self.queue.enter(uid).await, self.api.instance(uid).await?)) })
            .await
            .map_err(|mut error| {
                if stopped(&error) {
                    error = error.map_message(|why| format!("{why} while waiting for a turn"));
                }
                watch.report(
                    &Subject {
                        instance: Some(uid),
                        ..Subject::default()
                    },
                    error,
                )
            })?;
        Lock::new(self, place, instance, watch)
            .when_idle(deadline)
            .await
    }

    /// Waits for the end of a job, whoever started it.
    ///
    /// # Errors
    /// `JobFailed` if it failed, `Rejected` if it was never submitted. After `Timeout`, `Cancelled`
    /// or `Unauthorized` it may still finish.
    pub async fn wait(&self, operation: OperationUid, watch: &WaitOptions) -> Result<()> {
        waiter::join(self, operation, watch).await
    }

    pub(crate) fn count_write(&self) {
        self.writes.fetch_add(1, Ordering::SeqCst);
    }

    /// Counts a write now and again when it is over, in whichever way, since it lands in between.
    pub(super) fn writing(&self) -> Writing<'_> {
        self.count_write();
        Writing(self)
    }
}

pub(super) struct Writing<'a>(&'a Runner);

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        self.0.count_write();
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("writes", &self.writes())
            .finish_non_exhaustive()
    }
}
