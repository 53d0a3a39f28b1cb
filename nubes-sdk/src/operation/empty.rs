//! The first step of a create: an empty instance, made exactly once.

use std::pin::pin;
use std::time::Duration;

use tokio::time::timeout;

use super::backend::Backend;
use super::clock::{Deadline, doubtful, resend_pauses, stopped};
use super::queue::Queues;
use super::{Lock, Subject, WaitOptions};
use crate::client::{Instance, InstanceQuery, list_all};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

/// How long a cancelled call still waits for the id of an instance that is being made.
const CANCEL_GRACE: Duration = Duration::from_secs(1);

pub(super) async fn create(
    backend: &Backend,
    queues: &Queues,
    service: ServiceId,
    name: &str,
    descr: &str,
    options: &WaitOptions,
) -> Result<Lock> {
    let deadline = Deadline::start(options);
    let mut creation = Creation {
        backend,
        queues,
        options,
        deadline,
        service,
        name,
        descr,
        unsure: false,
    };
    creation.make().await.map_err(|mut error| {
        if creation.unsure {
            error = error.map_message(|why| {
                format!("{why}; an empty instance of that name may have been made")
            });
        }
        options.report(
            &Subject {
                instance_name: name.to_owned(),
                ..Subject::default()
            },
            error,
        )
    })
}

struct Creation<'a> {
    backend: &'a Backend,
    queues: &'a Queues,
    options: &'a WaitOptions,
    deadline: Deadline<'a>,
    service: ServiceId,
    name: &'a str,
    descr: &'a str,
    /// Whether a request of ours may have taken effect unseen.
    unsure: bool,
}

impl Creation<'_> {
    async fn make(&mut self) -> Result<Lock> {
        let _writing = self.backend.writing();
        let mut pauses = resend_pauses();
        loop {
            // Nothing is sent once the call is cancelled.
            self.options.guard(async { Ok(()) }).await?;
            let error = match self.send().await {
                Ok(uid) => return self.first_lock(uid).await,
                Err(error) => error,
            };
            self.unsure |= doubtful(&error) || stopped(&error);
            let pause = pauses.next().filter(|_| doubtful(&error));
            if let Some(pause) = pause {
                self.deadline.pause(pause).await?;
            }
            let taken = error.kind() == ErrorKind::NameTaken;
            if doubtful(&error) || (taken && self.unsure) {
                if let Some(lock) = self.deadline.bound(self.find()).await? {
                    return Ok(lock);
                }
                self.unsure &= !taken;
            }
            if pause.is_none() {
                return Err(error);
            }
        }
    }

    async fn send(&self) -> Result<InstanceUid> {
        let request = self
            .backend
            .api()
            .create_instance(self.service, self.name, self.descr);
        let mut request = pin!(self.deadline.limit(request));
        match self.options.guard(&mut request).await {
            Err(error) if error.kind() == ErrorKind::Cancelled => timeout(CANCEL_GRACE, request)
                .await
                .ok()
                .and_then(Result::ok)
                .ok_or(error),
            result => result,
        }
    }

    /// The lock on an instance that was just made, whose state needs no reading.
    async fn first_lock(&self, uid: InstanceUid) -> Result<Lock> {
        let take = async {
            let (ticket, deadline) = self.queues.enter(uid, self.options).await?;
            // Another task may have found it by its name first.
            let instance = match ticket.waited {
                true => deadline.bound(self.backend.api().instance(uid)).await?,
                false => self.blank(uid),
            };
            Ok(Lock::new(self.backend, ticket, instance, self.options))
        };
        take.await.map_err(|error: Error| error.with_instance(uid))
    }

    /// The lock on the instance that a lost request made: an idle, empty one of exactly this name.
    ///
    /// Nobody had the id of ours, so one with an operation or another description is someone else's.
    async fn find(&self) -> Result<Option<Lock>> {
        let api = self.backend.api();
        let query = InstanceQuery {
            service: Some(self.service),
            search: Some(self.name.to_owned()),
            ..InstanceQuery::default()
        };
        let is_empty = |instance: &Instance| {
            let descr = html_escape::decode_html_entities(&instance.descr);
            !(instance.is_created || instance.is_deleted || instance.busy)
                && (instance.descr == self.descr || descr == self.descr)
        };
        for row in list_all(api, &query).await? {
            if row.name == self.name && row.last_operation_uid.is_none() {
                let (ticket, _) = self.queues.enter(row.uid, self.options).await?;
                let instance = api.instance(row.uid).await?;
                if is_empty(&instance) {
                    return Ok(Some(Lock::new(
                        self.backend,
                        ticket,
                        instance,
                        self.options,
                    )));
                }
            }
        }
        Ok(None)
    }

    fn blank(&self, uid: InstanceUid) -> Instance {
        Instance {
            uid,
            name: self.name.to_owned(),
            descr: self.descr.to_owned(),
            service: self.service,
            status: "not created".to_owned(),
            is_created: false,
            is_deleted: false,
            busy: false,
            in_progress: false,
            operations: Default::default(),
            params: Default::default(),
            out: Default::default(),
            vault: Default::default(),
        }
    }
}
