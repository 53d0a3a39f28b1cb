//! The instances that lie in a resource, need it or share its name.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::try_join_all;

use super::candidates::{Doubt, Scan};
use crate::client::{Instance, InstanceRow};
use crate::contract::{Condition, Dependant, Hop, Link};
use crate::resource::decide::{applies, is_met};
use crate::resource::ledger::{Thing, Undo};
use crate::resource::links::{reported, text_at};
use crate::resource::model::Neighbour;
use crate::resource::schema::{Definition, Params};
use crate::value::{Lookup, Value, dns_name};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// An instance from which a chain of references leads to the target.
struct Referrer {
    row: InstanceRow,
    params: Arc<Value>,
    /// The instances in between.
    within: Vec<InstanceUid>,
}

/// The instances of `dependant`'s service that lead to `target`, and those that may.
///
/// It walks back from the target, so no machine is read for an Edge that no vApp uses.
async fn referrers<'a>(
    scan: Scan<'_>,
    dependant: &'a Dependant,
    target: InstanceUid,
) -> Result<(Vec<Referrer>, Vec<(&'a Hop, InstanceRow, Doubt)>)> {
    let mut reached = HashMap::from([(target, Vec::new())]);
    let mut sure = Vec::new();
    let mut doubtful = Vec::new();
    for hop in dependant.hops.iter().rev() {
        let targets = Vec::from_iter(reached.keys().copied());
        if targets.is_empty() {
            break;
        }
        let found = scan.referring(hop, &targets).await?;
        doubtful.extend(found.doubtful.into_iter().map(|(row, why)| (hop, row, why)));
        sure = Vec::from_iter(found.matching.into_iter().map(|(row, holder, params)| {
            let within = reached[&holder].clone();
            Referrer {
                row,
                params,
                within,
            }
        }));
        let onwards = |it: &Referrer| (it.row.uid, [&it.within[..], &[it.row.uid]].concat());
        reached = sure.iter().map(onwards).collect();
    }
    Ok((sure, doubtful))
}

/// What lies inside `target` or uses it, as each of `dependants` says. `undo` is what a destroy sets back on it.
pub async fn neighbours(
    scan: Scan<'_>,
    dependants: &[Dependant],
    target: InstanceUid,
    undo: Option<&Undo>,
) -> Result<Vec<Neighbour>> {
    let searches = dependants.iter().map(|it| search(scan, it, target, undo));
    let mut all = try_join_all(Vec::from_iter(searches)).await?.concat();
    // The order must not depend on which read came first.
    all.sort_by_cached_key(|it| (it.is_doubtful, it.label.clone()));
    let mut named = HashSet::new();
    all.retain(|it| named.insert(it.thing.clone()));
    Ok(all)
}

async fn search(
    scan: Scan<'_>,
    dependant: &Dependant,
    target: InstanceUid,
    undo: Option<&Undo>,
) -> Result<Vec<Neighbour>> {
    if let (Link::Requires(condition), Some(undo)) = (&dependant.link, undo) {
        let code = condition.param.split('.').next().unwrap_or_default();
        if undo.before.at(code) == undo.after.at(code) {
            return Ok(Vec::new());
        }
    }
    let (sure, doubtful) = referrers(scan, dependant, target).await?;
    let mut found = Vec::new();
    for Referrer {
        row,
        params,
        within,
    } in sure
    {
        let name = label(&dependant.hops[0], &row);
        let label = match (&dependant.link, undo) {
            (Link::StoresIn, _) => format!("what {name} keeps there"),
            (Link::Requires(condition), Some(undo)) => {
                if !is_deprived(scan, condition, &row, &params, undo).await? {
                    continue;
                }
                format!("{name}. {}", condition.says)
            }
            _ => name,
        };
        found.push(Neighbour {
            within,
            has_a_share: matches!(&dependant.link, Link::Requires(it) if it.entry.is_some()),
            ..Neighbour::new(Thing::instance(row.uid), label)
        });
    }
    for (hop, row, doubt) in doubtful {
        let label = format!("perhaps {}, which {}", label(hop, &row), doubt.words());
        found.push(Neighbour {
            is_doubtful: true,
            ..Neighbour::new(Thing::instance(row.uid), label)
        });
    }
    Ok(found)
}

/// Whether `undo` takes away what the instance in `row` needs.
async fn is_deprived(
    scan: Scan<'_>,
    condition: &Condition,
    row: &InstanceRow,
    remembered: &Value,
    undo: &Undo,
) -> Result<bool> {
    // What it needs may have changed since its references were read.
    let live: Instance = scan.cx.instance_now(row.uid).await?;
    if live.is_deleted || (condition.while_running && live.is_suspended()) {
        return Ok(false);
    }
    let reported = reported(&live);
    let own = match live.params.is_empty() {
        true => remembered,
        false => &reported,
    };
    Ok(applies(condition, own)
        && is_met(condition, own, &undo.before)
        && !is_met(condition, own, &undo.after))
}

/// The instances inside `parent` that have the same name as its sub-resource `name`.
///
/// # Errors
/// A candidate whose name cannot be seen, which is named.
pub async fn namesakes(
    scan: Scan<'_>,
    def: &Definition,
    parent: InstanceUid,
    name: &Params,
) -> Result<Vec<Neighbour>> {
    let has_the_name = |params: &Value| {
        def.identity.iter().all(|part| {
            let own = name.get(part).to_text();
            dns_name(&text_at(params, &part.code)) == dns_name(own.trim())
        })
    };
    let mut found = Vec::new();
    for dependant in &def.dependants.namesakes {
        let (sure, doubtful) = referrers(scan, dependant, parent).await?;
        if let Some((hop, row, doubt)) = doubtful.first() {
            let cause = format!("{} {}.", label(hop, row), doubt.words());
            return Err(Error::new(ErrorKind::Protected, cause));
        }
        for Referrer { row, params, .. } in sure {
            if has_the_name(&params) {
                let label = label(&dependant.hops[0], &row);
                found.push(Neighbour::new(Thing::instance(row.uid), label));
            }
        }
    }
    Ok(found)
}

fn label(hop: &Hop, row: &InstanceRow) -> String {
    let InstanceRow {
        name, uid, status, ..
    } = row;
    format!("{} {name:?} ({uid}, {status})", hop.service_name)
}
