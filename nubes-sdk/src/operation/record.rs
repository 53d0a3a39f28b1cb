//! The first step of a create: the instance's record, made exactly once.

use std::pin::pin;
use std::time::Duration;

use tokio::time::timeout;

use super::clock::{Deadline, doubtful, resend_pauses, stopped};
use super::{Lock, Runner, Subject, WaitOptions};
use crate::client::{Instance, InstanceQuery, list_all};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

/// How long a cancelled call still waits for the id of a record that is being made.
const CANCEL_GRACE: Duration = Duration::from_secs(1);

pub(super) async fn create(
    runner: &Runner,
    service: ServiceId,
    name: &str,
    descr: &str,
    watch: &WaitOptions,
) -> Result<Lock> {
    let deadline = Deadline::start(watch);
    let mut record = Record {
        runner,
        watch,
        deadline,
        service,
        name,
        descr,
        unsure: false,
    };
    record.make().await.map_err(|mut error| {
        if record.unsure {
            error = error.map_message(|why| {
                format!("{why}; an empty record of that name may have been made")
            });
        }
        watch.report(
            &Subject {
                instance_name: name.to_owned(),
                ..Subject::default()
            },
            error,
        )
    })
}

struct Record<'a> {
    runner: &'a Runner,
    watch: &'a WaitOptions,
    deadline: Deadline<'a>,
    service: ServiceId,
    name: &'a str,
    descr: &'a str,
    /// Whether a request of ours may have taken effect unseen.
    unsure: bool,
}

impl Record<'_> {
    async fn make(&mut self) -> Result<Lock> {
        let _writing = self.runner.writing();
        let mut pauses = resend_pauses();
        loop {
            // Nothing is sent once the call is cancelled.
            self.watch.guard(async { Ok(()) }).await?;
            let error = match self.send().await {
                Ok(uid) => return self.first_turn(uid).await,
                Err(error) => error,
            };
            self.unsure |= doubtful(&error) || stopped(&error);
            let pause = pauses.next().filter(|_| doubtful(&error));
            if let Some(pause) = pause {
                self.deadline.pause(pause).await?;
            }
            let taken = error.kind() == ErrorKind::NameTaken;
            if doubtful(&error) || (taken && self.unsure) {
                if let Some(turn) = self.deadline.bound(self.find()).await? {
                    return Ok(turn);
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
            .runner
            .api()
            .create_instance(self.service, self.name, self.descr);
        let mut request = pin!(self.deadline.limit(request));
        match self.watch.guard(&mut request).await {
            Err(error) if error.kind() == ErrorKind::Cancelled => timeout(CANCEL_GRACE, request)
                .await
                .ok()
                .and_then(Result::ok)
                .ok_or(error),
            result => result,
        }
    }

    /// The turn on a record that was just made, whose state needs no reading.
    async fn first_turn(&self, uid: InstanceUid) -> Result<Lock> {
        let mut entry = pin!(self.runner.queue.enter(uid));
        let (place, instance) = match futures_util::poll!(&mut entry) {
            std::task::Poll::Ready(place) => (place, self.blank(uid)),
            // Another task found the record by its name first.
            std::task::Poll::Pending => {
                let wait = async { Ok((entry.await, self.runner.api().instance(uid).await?)) };
                let waited = self.deadline.bound(wait).await;
                waited.map_err(|error: Error| error.with_instance(uid))?
            }
        };
        Ok(Lock::new(self.runner, place, instance, self.watch))
    }

    /// The turn on the record that a lost request made: an idle, empty one of exactly this name.
    ///
    /// Nobody had the id of ours, so one with an operation or another description is someone else's.
    async fn find(&self) -> Result<Option<Lock>> {
        let api = self.runner.api();
        let query = InstanceQuery {
            service: Some(self.service),
            search: Some(self.name.to_owned()),
            include_deleted: false,
        };
        let is_empty = |instance: &Instance| {
            let descr = html_escape::decode_html_entities(&instance.descr);
            !(instance.is_created || instance.is_deleted || instance.busy)
                && (instance.descr == self.descr || descr == self.descr)
        };
        for row in list_all(api, &query).await? {
            if row.name == self.name && row.last_operation_uid.is_none() {
                let place = self.runner.queue.enter(row.uid).await;
                let instance = api.instance(row.uid).await?;
                if is_empty(&instance) {
                    return Ok(Some(Lock::new(self.runner, place, instance, self.watch)));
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
