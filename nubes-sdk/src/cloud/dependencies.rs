//! Which instances of a batch need which.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::try_join_all;

use super::batch::Bulk;
use super::order;
use crate::client::Instance;
use crate::contract::Catalog;
use crate::resource::Context;
use crate::resource::links::{mentioned_in, reported, to_instances};
use crate::resource::observe::visible;
use crate::{InstanceUid, Result};

/// The order of `live` for `verb`, and for each place in it the earlier places that it waits for.
pub async fn dependencies(
    catalog: &Catalog,
    cx: &Context,
    verb: Bulk,
    live: &[Arc<Instance>],
) -> Result<(Vec<usize>, Vec<Vec<usize>>)> {
    let indices = HashMap::<_, _>::from_iter(live.iter().map(|it| it.uid).zip(0..));
    let used = try_join_all(live.iter().map(|it| needed(catalog, cx, it, &indices))).await?;
    let mut needs = vec![Vec::new(); live.len()];
    for (user, used) in used
        .iter()
        .enumerate()
        .filter(|(at, _)| !live[*at].is_deleted)
    {
        for used in used.iter().filter_map(|uid| indices.get(uid)) {
            match verb {
                Bulk::Resume => needs[user].push(*used),
                _ => needs[*used].push(user),
            }
        }
    }
    let (sequence, mut places) = (order::sorted(&needs), vec![None; live.len()]);
    let waits_for = sequence.iter().enumerate().map(|(place, index)| {
        let earlier = Vec::from_iter(needs[*index].iter().filter_map(|other| places[*other]));
        places[*index] = Some(place);
        earlier
    });
    let waits_for = waits_for.collect();
    Ok((sequence, waits_for))
}

/// What `live` mentions, and what it lies in or uses by way of instances outside the `batch`.
async fn needed(
    catalog: &Catalog,
    cx: &Context,
    live: &Arc<Instance>,
    batch: &HashMap<InstanceUid, usize>,
) -> Result<HashSet<InstanceUid>> {
    let mut open = vec![live.clone()];
    let mut found = HashSet::new();
    while batch.len() > 1
        && let Some(live) = open.pop()
    {
        let Some(service) = catalog.service_by_id(live.service) else {
            continue;
        };
        for link in to_instances(&service.overlay, &reported(&live)) {
            let uid = link.target;
            if found.insert(uid) && !batch.contains_key(&uid) {
                open.extend(visible(cx, Some(uid)).await?);
            }
        }
    }
    found.extend(mentioned_in(live));
    Ok(found)
}
