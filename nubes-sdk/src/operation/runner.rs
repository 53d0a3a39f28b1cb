//! The entry point: locks, new instances and waits.

use std::fmt;
use std::sync::Arc;

use super::backend::Backend;
use super::clock::stopped;
use super::queue::Queues;
use super::wakings::Wakings;
use super::{Lock, Subject, WaitOptions, empty, waiter};
use crate::client::Api;
use crate::{Error, InstanceUid, OperationUid, Result, ServiceId};

/// Runs operations, one at a time on each instance. Clones share the queues.
#[derive(Clone)]
pub struct Runner {
    backend: Backend,
    pub(super) queues: Queues,
    wakings: Wakings,
}

impl Runner {
    /// A runner on `api`.
    pub fn new(api: Arc<dyn Api>) -> Self {
        Self {
            backend: Backend::new(api),
            queues: Queues::default(),
            wakings: Wakings::default(),
        }
    }

    /// The platform's API.
    pub fn api(&self) -> &dyn Api {
        self.backend.api()
    }

    /// The instances that are woken for a job.
    pub fn wakings(&self) -> &Wakings {
        &self.wakings
    }

    /// A count that grows when an instance is made and when a job starts or is seen to end.
    ///
    /// What was read under another count may be stale.
    pub fn writes(&self) -> u64 {
        self.backend.writes()
    }

    /// Makes an empty instance, on which `create` has yet to run, and locks it.
    ///
    /// When the call is cancelled, a request in flight gets another second. If the id arrives by
    /// then, the lock is returned all the same, so that the caller can keep the id.
    ///
    /// # Errors
    /// `NameTaken` if the name is held, unless by what our own lost request made.
    pub async fn create_record(
        &self,
        service: ServiceId,
        name: &str,
        descr: &str,
        options: &WaitOptions,
    ) -> Result<Lock> {
        empty::create(&self.backend, &self.queues, service, name, descr, options).await
    }

    /// Waits for those who asked before, and then for the instance to be idle. The timeout starts
    /// again whenever one of them gets ahead.
    ///
    /// An instance that is pending for a minute with nothing running is handed over as it is, since
    /// an abandoned draft may be the cause. If a job really is queued, [`Lock::start`] waits for it.
    ///
    /// # Errors
    /// `Timeout`, `Cancelled`, or the failure of the first read of the instance.
    pub async fn lock(&self, uid: InstanceUid, options: &WaitOptions) -> Result<Lock> {
        let take = async {
            let (ticket, deadline) = self.queues.enter(uid, options).await?;
            let instance = deadline.bound(self.api().instance(uid)).await?;
            Ok((
                Lock::new(&self.backend, ticket, instance, options),
                deadline,
            ))
        };
        let (lock, deadline) = take.await.map_err(|mut error: Error| {
            if stopped(&error) {
                error = error.map_message(|why| format!("{why} while waiting for the instance"));
            }
            let subject = Subject {
                instance: Some(uid),
                ..Subject::default()
            };
            options.report(&subject, error)
        })?;
        lock.when_idle(&deadline).await
    }

    /// Waits for the end of a job, whoever started it.
    ///
    /// # Errors
    /// `JobFailed` if it failed, `Rejected` if it was never submitted. After `Timeout`, `Cancelled`
    /// or `Unauthorized` it may still finish.
    pub async fn wait(&self, operation: OperationUid, options: &WaitOptions) -> Result<()> {
        waiter::join(&self.backend, operation, options).await
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("writes", &self.writes())
            .finish_non_exhaustive()
    }
}
