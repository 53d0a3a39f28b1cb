//! Finding instances by a reference in their parameters. A list shows none, so each candidate is read.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};

use super::names::is_bare;
use crate::client::{Instance, InstanceQuery, InstanceRow, list_all};
use crate::contract::Hop;
use crate::operation::{EventKind, Subject};
use crate::resource::context::Context;
use crate::resource::links::reported;
use crate::resource::param_index::{AsOf, Reading, ServiceIndex};
use crate::value::Value;
use crate::{Error, ErrorKind, InstanceUid, Result};

/// When a scan first reports its progress, and how often from then on.
const FIRST_REPORT: Duration = Duration::from_millis(500);
const NEXT_REPORT: Duration = Duration::from_secs(2);

/// A scan of so many instances reports at once.
const LONG_SCAN: usize = 100;

/// One scan: on whose behalf it is made, and how recent its answer must be.
#[derive(Clone, Copy)]
pub struct Scan<'a> {
    pub cx: &'a Context,
    pub subject: &'a Subject,
    pub as_of: AsOf,
}

/// What a scan has found.
#[derive(Default)]
pub struct Found {
    /// The instances that refer to one of the targets: each with that target and its parameters.
    pub matching: Vec<(InstanceRow, InstanceUid, Arc<Value>)>,
    /// Those that may, each with the reason for the doubt.
    pub doubtful: Vec<(InstanceRow, Doubt)>,
}

/// Why it is not known what an instance refers to.
pub enum Doubt {
    BeingCreated,
    Silent,
    Unreadable(Error),
}

impl Doubt {
    /// The end of a sentence that starts with the instance.
    pub fn words(&self) -> String {
        match self {
            Self::BeingCreated => "is being created".to_owned(),
            Self::Silent => "does not report where it is".to_owned(),
            Self::Unreadable(error) => format!("could not be read ({})", error.message()),
        }
    }
}

#[derive(Default)]
struct Progress {
    read: AtomicUsize,
    total: AtomicUsize,
}

impl Scan<'_> {
    /// The instances whose reference `hop` names one of `targets`.
    pub async fn referring(self, hop: &Hop, targets: &[InstanceUid]) -> Result<Found> {
        let index = self.cx.run().reads.index.service(hop.service);
        let find = async {
            let mut index = index.lock().await;
            let progress = Progress::default();
            tokio::select! {
                biased;
                updated = self.update(&mut index, hop, &progress) => updated?,
                never = self.report_often(hop, &progress) => never,
            }
            Ok(answer(&mut index, hop, targets))
        };
        self.cx.options().guard(find).await
    }

    async fn update(self, index: &mut ServiceIndex, hop: &Hop, progress: &Progress) -> Result<()> {
        if index.listed.is_none_or(|at| at < self.as_of.listed) {
            let query = InstanceQuery {
                service: Some(hop.service),
                skip_auxiliary: true,
                ..InstanceQuery::default()
            };
            let started = Instant::now();
            index.set_rows(started, list_all(self.cx.run().api()?, &query).await?);
        }

        let unread = index.unread(hop.is_fixed, self.as_of.read);
        progress.total.store(unread.len(), Relaxed);
        if unread.len() >= LONG_SCAN {
            self.report(hop, progress);
        }
        let reads = Vec::from_iter(unread.into_iter().map(|row| self.read(row)));
        let mut reads = stream::iter(reads).buffer_unordered(self.cx.run().api()?.width());
        while let Some(read) = reads.next().await {
            let (started, row, reading) = read?;
            index.set_reading(started, row, reading);
            progress.read.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    async fn read(self, row: InstanceRow) -> Result<(Instant, InstanceRow, Reading)> {
        let reads = &self.cx.run().reads;
        // A plan takes what its refresh has read.
        let refreshed = self.cx.peek(row.uid);
        if let Some(live) = refreshed
            && self.as_of.read <= reads.since
        {
            return Ok((reads.since, row, self.reading(&live)));
        }
        let started = Instant::now();
        let reading = match self.cx.instance_now(row.uid).await {
            Ok(live) => self.reading(&live),
            Err(error) if !is_about_one_instance(&error) => return Err(error),
            // An empty instance may have been removed since it was listed.
            Err(error) if error.status() == Some(404) && is_bare(&row) => Reading::Nowhere,
            Err(error) => Reading::Unreadable(error),
        };
        Ok((started, row, reading))
    }

    fn reading(self, live: &Instance) -> Reading {
        if live.is_deleted {
            return Reading::Nowhere;
        }
        if live.is_created {
            return match live.params.is_empty() {
                true => Reading::Silent,
                false if live.busy => Reading::Changing(Arc::new(reported(live))),
                false => Reading::Params(Arc::new(reported(live))),
            };
        }
        match self.cx.run().reads.index.sent_to(live.uid) {
            Some(params) => Reading::Expected(params),
            None if live.busy => Reading::BeingCreated,
            None => Reading::Nowhere,
        }
    }

    async fn report_often(self, hop: &Hop, progress: &Progress) {
        tokio::time::sleep(FIRST_REPORT).await;
        loop {
            self.report(hop, progress);
            tokio::time::sleep(NEXT_REPORT).await;
        }
    }

    fn report(self, hop: &Hop, progress: &Progress) {
        let event = EventKind::Scanning {
            service: hop.service_name.clone(),
            read: progress.read.load(Relaxed),
            total: progress.total.load(Relaxed),
        };
        self.cx.options().emit(self.subject, event);
    }
}

/// Whether the other candidates are still worth reading. In an outage they are not.
fn is_about_one_instance(error: &Error) -> bool {
    error.may_refuse_request() || error.kind() == ErrorKind::Protocol
}

fn answer(index: &mut ServiceIndex, hop: &Hop, targets: &[InstanceUid]) -> Found {
    let mut found = Found::default();
    for target in targets {
        let matching = index.having(&hop.path, &target.to_string()).into_iter();
        found
            .matching
            .extend(matching.map(|(row, params)| (row, *target, params)));
    }
    for (row, reading) in index.doubtful() {
        let doubt = match reading {
            Reading::Unreadable(error) => Doubt::Unreadable(error),
            Reading::BeingCreated => Doubt::BeingCreated,
            _ => Doubt::Silent,
        };
        found.doubtful.push((row, doubt));
    }
    found
}
