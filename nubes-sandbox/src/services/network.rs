//! The order in which Cloud Director wants things made, and its quotas of vCPU and external addresses.

use std::collections::{BTreeMap, BTreeSet};

use super::address::ip_space;
use super::containment::{container, containers, contents};
use super::names::{CLUSTER, EDGE, ORGANIZATION, VAPP, VDC, VDC_GROUP, VM};
use crate::model::params::{entries, number, text_at};
use crate::model::record::{Record, Status};
use crate::model::store::Store;

/// Addresses by IP space.
type Counts = BTreeMap<String, i64>;

/// Stands for the space of an address that may come from any.
const ANY_SPACE: &str = "";

pub fn check_change(
    store: &Store,
    before: &Record,
    after: &Record,
    operation: &str,
) -> Result<(), String> {
    match (after.service.as_str(), operation) {
        (ORGANIZATION, "modify") => return check_quota(store, before, after),
        (VDC, "modify") => return check_cores_stay(store, before, after),
        (EDGE, "create") if container(store, after).is_none() => {
            return Err("An Edge needs the vDC or the vDC group that vdcType names".into());
        }
        (VAPP, "create") => check_edge_serves_vdc(store, after)?,
        (CLUSTER, "create") => check_cluster(store, after)?,
        _ => {}
    }
    check_addresses_are_free(store, before, after)?;
    check_processors(store, before, after)
}

/// The vCPU that it takes when it runs. The sizing policies are not known, so a node has the smallest.
fn processors(record: &Record) -> i64 {
    const NODE: i64 = 4;
    match record.service.as_str() {
        VM => record.params.get("vmCpu").and_then(number).unwrap_or(0),
        CLUSTER => {
            let workers =
                entries(record.params.get("workerConfiguration")).filter_map(
                    |group| match text_at(group, "autoscale").as_str() {
                        "true" => group.get("autoscaleMin"),
                        _ => group.get("count"),
                    },
                );
            let groups = workers.chain([record.member("controlPlaneConfiguration", "count")]);
            groups
                .filter_map(number)
                .fold(0, i64::saturating_add)
                .saturating_mul(NODE)
        }
        _ => 0,
    }
}

/// Whether the vDC has the vCPU to run `after`.
pub fn check_processors(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    let in_use = |it: &Record| {
        if it.status == Status::Running {
            processors(it)
        } else {
            0
        }
    };
    let vdc = containers(store, after).find(|outer| outer.service == VDC);
    let Some(vdc) = vdc.filter(|_| processors(after) > in_use(before)) else {
        return Ok(());
    };
    let others = contents(store, vdc)
        .into_iter()
        .filter(|it| it.uid != after.uid);
    let needed = others
        .map(in_use)
        .fold(processors(after), i64::saturating_add);
    match vdc.params.get("cpuAllocated").and_then(number) {
        Some(quota) if needed > quota => {
            Err("[400:VALIDATION] Unable to perform this action".into())
        }
        _ => Ok(()),
    }
}

/// A vDC's quota must cover what runs in it.
fn check_cores_stay(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    let [old, new] = [before, after].map(|it| it.params.get("cpuAllocated").and_then(number));
    let running = contents(store, before).into_iter();
    let running = running.filter(|it| it.status == Status::Running);
    let used = running.map(processors).fold(0, i64::saturating_add);
    if new < old && new < Some(used) {
        return Err("[400:VALIDATION] Unable to perform this action".into());
    }
    Ok(())
}

/// The addresses that `holders` have. Suspended ones keep theirs.
fn held<'a>(holders: impl IntoIterator<Item = &'a Record>) -> Counts {
    let mut counts = Counts::new();
    for holder in holders {
        match (holder.service.as_str(), ip_space(holder, "ipSpaceName")) {
            (EDGE | VM, Some(space)) => *counts.entry(space.to_owned()).or_default() += 1,
            // One for its API and one for its ingress.
            (CLUSTER, _) => *counts.entry(ANY_SPACE.to_owned()).or_default() += 2,
            _ => {}
        }
    }
    counts
}

fn quota(organization: &Record) -> Counts {
    let count = |entry| {
        (
            text_at(entry, "name"),
            entry.get("count").and_then(number).unwrap_or(0),
        )
    };
    entries(organization.params.get("vIPConfigure"))
        .map(count)
        .collect()
}

/// The count in one space, or in all of them together.
fn count(counts: &Counts, space: &str) -> i64 {
    let within = counts
        .iter()
        .filter(|(name, _)| space == ANY_SPACE || *name == space);
    within.fold(0, |sum, (_, count)| sum.saturating_add(*count))
}

/// The spaces named in `counts`, and the one that stands for their total.
fn spaces(counts: &Counts) -> BTreeSet<&str> {
    counts
        .keys()
        .map(String::as_str)
        .chain([ANY_SPACE])
        .collect()
}

fn check_quota(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    let inside = contents(store, before);
    if !inside.iter().any(|inner| inner.service == EDGE) {
        return Err("External addresses need a vDC and an Edge in the organization first".into());
    }
    let (used, old, new) = (held(inside), quota(before), quota(after));
    let short = |space: &&str| count(&new, space) < count(&used, space).min(count(&old, space));
    match spaces(&used).into_iter().rfind(short) {
        Some(space) => Err(format!(
            "Кол-во занятых Ip в '{space}': {}. Невозможно выставить параметр count ниже этого параметра",
            count(&used, space)
        )),
        None => Ok(()),
    }
}

fn check_addresses_are_free(store: &Store, before: &Record, after: &Record) -> Result<(), String> {
    let wanted = held([after]);
    if wanted.is_empty() || (before.exists() && wanted == held([before])) {
        return Ok(());
    }
    // A seeded instance may stand in no organization, and then has no quota to meet.
    let Some(organization) = containers(store, after).find(|it| it.service == ORGANIZATION) else {
        return Ok(());
    };
    let others = contents(store, organization)
        .into_iter()
        .filter(|other| other.uid != after.uid);
    let (used, quota) = (held(others.chain([after])), quota(organization));
    match spaces(&wanted)
        .into_iter()
        .rfind(|space| count(&used, space) > count(&quota, space))
    {
        Some(ANY_SPACE) => Err(format!(
            "The organization '{}' has too few free external addresses",
            organization.name
        )),
        Some(space) => Err(format!(
            "The organization '{}' has no free external address in '{space}'",
            organization.name
        )),
        None => Ok(()),
    }
}

fn check_edge_serves_vdc(store: &Store, user: &Record) -> Result<(), String> {
    let home = store
        .follow(user, "nsxtUid")
        .and_then(|edge| container(store, edge));
    let (Some(home), Some(vdc)) = (home, container(store, user)) else {
        return Ok(());
    };
    let in_group = home.service == VDC_GROUP
        && (home.text("vdcUid") == vdc.uid.to_string()
            || home
                .parts("vdc")
                .iter()
                .any(|member| text_at(member, "vdcUid") == vdc.uid.to_string()));
    if home.uid == vdc.uid || in_group {
        Ok(())
    } else {
        Err("Edge не развёрнут в указанном vDC".into())
    }
}

fn check_cluster(store: &Store, cluster: &Record) -> Result<(), String> {
    check_edge_serves_vdc(store, cluster)?;
    if container(store, cluster)
        .is_some_and(|vdc| store.dependants(vdc).any(|other| other.service == CLUSTER))
    {
        return Err("Кластер в этом vDC уже существует: a vDC holds only one".into());
    }
    let Some(edge) = store.follow(cluster, "nsxtUid") else {
        return Ok(());
    };
    let services = edge.params.get("virtualServicesCount").and_then(number);
    if text_at(&edge.params, "needEnableAVI") != "true" || services < Some(3) {
        Err("A cluster needs an Edge with needEnableAVI on and virtualServicesCount >= 3".into())
    } else if ip_space(edge, "ipSpaceName").is_none() {
        Err("A cluster needs an Edge with SNAT (ipSpaceName)".into())
    } else {
        Ok(())
    }
}
