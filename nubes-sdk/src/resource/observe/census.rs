//! Finding instances by their parameters, which no list shows.
//!
//! Each instance of a service is read once a run and filed under a key. It is read again if it is
//! found, or may have changed. So a thousand questions cost little more than one.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::surroundings::reported;
use crate::client::{Instance, InstanceQuery, InstanceRow, list_all};
use crate::resource::context::Context;
use crate::resource::run::unpoisoned;
use crate::value::Value;
use crate::{InstanceUid, Result, ServiceId};

/// A list of up to so many rows takes one call.
pub(super) const PAGE: usize = 100;

/// Whose instances a question must find, besides those that this run has made or changed.
#[derive(Clone, Copy, PartialEq)]
pub enum AsOf {
    /// Those that there were when the run first asked.
    Run,
    /// All that there are now.
    Now,
}

/// What a census is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    /// Whose instances it holds.
    pub service: ServiceId,
    /// What its keys mean.
    pub meaning: String,
    /// Whether no job can change an instance's key, so that only new instances matter.
    pub is_fixed: bool,
}

/// A run's censuses.
#[derive(Default)]
pub struct Censuses {
    all: Mutex<HashMap<Question, Arc<tokio::sync::Mutex<Census>>>>,
    /// The instances that this run has made or changed, in order.
    written: Mutex<HashMap<ServiceId, Vec<InstanceUid>>>,
}

impl Censuses {
    /// Has `live` read again before the next answer about its service.
    pub fn note_write(&self, live: &Instance) {
        // An empty instance may be discarded, and could then not be read.
        let uid = live.is_created.then_some(live.uid);
        let mut written = unpoisoned(&self.written);
        written.entry(live.service).or_default().extend(uid);
    }

    fn written_after(&self, service: ServiceId, count: usize) -> Vec<InstanceUid> {
        let written = unpoisoned(&self.written);
        written
            .get(&service)
            .map_or(Vec::new(), |all| all[count..].to_vec())
    }
}

#[derive(Default)]
struct Census {
    /// When the list was last asked for, and its rows.
    listed: Option<Instant>,
    rows: HashMap<InstanceUid, InstanceRow>,
    /// How many instances the service had ever had by then, if that was asked.
    total: Option<usize>,
    /// How many of the run's writes are taken into account.
    writes: usize,
    unread: BTreeSet<InstanceUid>,
    /// Those whose create has not succeeded. They show no parameters yet.
    empty: BTreeSet<InstanceUid>,
    /// It may hold instances whose key has changed since.
    by_key: HashMap<String, BTreeSet<InstanceUid>>,
}

impl Census {
    /// Marks as unread what is new or has changed.
    async fn list(&mut self, cx: &Context, question: &Question) -> Result<()> {
        let (api, started) = (cx.run().api()?, Instant::now());
        let query = |include_deleted: bool| InstanceQuery {
            service: Some(question.service),
            include_deleted,
            skip_auxiliary: !include_deleted,
            ..InstanceQuery::default()
        };
        // Deleted instances stay in the list, so one call tells whether a long list has gained any.
        let total = match question.is_fixed && self.rows.len() > PAGE {
            true => api.list_instances(&query(true), 1).await.ok(),
            false => None,
        };
        let total = total.and_then(|page| page.total);
        if total.is_none() || total != self.total {
            let rows = list_all(api, &query(false)).await?;
            let changed = rows.iter().filter(|it| self.rows.get(&it.uid) != Some(it));
            self.unread.extend(changed.map(|it| it.uid));
            self.rows = rows.into_iter().map(|it| (it.uid, it)).collect();
            self.empty.retain(|uid| self.rows.contains_key(uid));
        } else {
            self.unread.append(&mut self.empty);
        }
        (self.listed, self.total) = (Some(started), total);
        Ok(())
    }
}

/// The instances for whose parameters `key_of` gives `key`. The platform's helpers are left out.
///
/// Equal questions share one census, so they must have the same `key_of`.
pub async fn find<F: Future<Output = Result<String>> + Send>(
    cx: &Context,
    question: Question,
    key_of: impl Fn(Value) -> F + Sync,
    key: &str,
    as_of: AsOf,
) -> Result<Vec<Arc<Instance>>> {
    let (asked, censuses) = (Instant::now(), &cx.run().reads.censuses);
    let census = unpoisoned(&censuses.all)
        .entry(question.clone())
        .or_default()
        .clone();
    let read = async |uids: Vec<InstanceUid>| {
        let keyed = async |uid| -> Result<_> {
            let live = match as_of {
                AsOf::Run => cx.instance(uid).await?,
                AsOf::Now => Arc::new(cx.instance_now(uid).await?),
            };
            Ok((key_of(reported(&live)).await?, live))
        };
        let reads = Vec::from_iter(uids.into_iter().map(keyed));
        let reads = stream::iter(reads).buffered(cx.run().api()?.width());
        reads.try_collect::<Vec<_>>().await
    };
    let candidates = cx.options().guard(async {
        let mut census = census.lock().await;
        if census
            .listed
            .is_none_or(|at| as_of == AsOf::Now && at <= asked)
        {
            census.list(cx, &question).await?;
        }
        let written = censuses.written_after(question.service, census.writes);
        census.writes += written.len();
        census.unread.extend(written);
        let mut fresh = HashMap::new();
        for (key, live) in read(Vec::from_iter(census.unread.clone())).await? {
            census.empty.extend((!live.is_created).then_some(live.uid));
            census
                .by_key
                .entry(key.clone())
                .or_default()
                .insert(live.uid);
            fresh.insert(live.uid, (key, live));
        }
        census.unread.clear();
        let filed = census.by_key.get(key).cloned().unwrap_or_default();
        let (known, unknown): (Vec<_>, _) =
            filed.into_iter().partition(|it| fresh.contains_key(it));
        let known = Vec::from_iter(known.iter().filter_map(|it| fresh.remove(it)));
        Ok((known, unknown))
    });
    let (mut found, unknown) = candidates.await?;
    found.extend(read(unknown).await?);
    found.retain(|(actual, live)| actual == key && live.is_created && !live.is_deleted);
    found.sort_by(|(_, one), (_, other)| one.name.cmp(&other.name));
    Ok(found.into_iter().map(|(_, live)| live).collect())
}
