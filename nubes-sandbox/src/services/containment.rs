//! What lies inside what, and what a delete takes with it.

use super::address;
use super::names::{CLUSTER, EDGE, EXTERNAL_ADDRESS, ORGANIZATION, VAPP, VDC, VDC_GROUP, VM, ZONE};
use crate::model::clock::Moment;
use crate::model::params::Params;
use crate::model::record::{Record, Status};
use crate::model::store::Store;

/// Who keeps data in another instance, and the parameter that names it.
const KEEPERS: [(&str, &str); 8] = [
    ("postgres", "s3Uid"),
    ("mariadb", "s3Uid"),
    ("mongodb", "s3Uid"),
    ("clickhouse", "s3Uid"),
    ("harbor", "s3Uid"),
    ("k8s_velero", "s3BucketUid"),
    ("gitea", "psqlUid"),
    ("nextcloud", "psqlUid"),
];

/// The instance that `record` lies in.
pub fn container<'a>(store: &'a Store, record: &Record) -> Option<&'a Record> {
    let (code, service) = match record.service.as_str() {
        VM => ("vappUid", VAPP),
        EDGE if record.text("vdcType") == "vdcGroup" => ("vdcGroupUid", VDC_GROUP),
        EDGE | VAPP | CLUSTER => ("vdcUid", VDC),
        VDC => ("organizationUid", ORGANIZATION),
        // A group's `vdcUid` names a member, whose organization is the group's too.
        VDC_GROUP => {
            let member = store.follow(record, "vdcUid");
            return container(store, member.filter(|it| it.service == VDC)?);
        }
        "dnsrecord" => ("zoneUid", ZONE),
        "s3bucket" => ("s3UserUid", "s3"),
        _ => return None,
    };
    store
        .follow(record, code)
        .filter(|found| found.service == service)
}

/// The instances around `record`, the nearest first.
pub fn containers<'a>(
    store: &'a Store,
    record: &Record,
) -> impl Iterator<Item = &'a Record> + use<'a> {
    std::iter::successors(container(store, record), |inner| container(store, inner))
}

/// Everything that exists inside `outer`, at any depth.
pub fn contents<'a>(store: &'a Store, outer: &Record) -> Vec<&'a Record> {
    let mut near = Vec::from_iter(store.dependants(outer));
    if outer.service == ORGANIZATION {
        let beside = near.iter().flat_map(|vdc| store.dependants(vdc));
        near.extend(Vec::from_iter(beside.filter(|it| it.service == VDC_GROUP)));
    }
    near.retain(|inner| container(store, inner).is_some_and(|found| found.uid == outer.uid));
    let with_contents = |inner| std::iter::once(inner).chain(contents(store, inner));
    near.into_iter().flat_map(with_contents).collect()
}

/// Whether `operation` can run on `record`, which may have been erased with its container.
pub fn check_present(store: &Store, record: &Record, operation: &str) -> Result<(), String> {
    if !record.erased {
        return Ok(());
    }
    let is_gone =
        |outer: &Record| !outer.exists() && [ORGANIZATION, VDC].contains(&&*outer.service);
    match operation {
        _ if containers(store, record).any(is_gone) => {
            Err("It was erased with its container. Only support can remove its record".into())
        }
        "delete" => Ok(()),
        _ => Err("It was erased with its container".into()),
    }
}

/// The other instances as the delete of `outer` leaves them, or why it fails.
pub fn delete(store: &Store, outer: &Record, now: Moment) -> Result<Vec<Record>, String> {
    let uses_network = |user: &&Record| [VAPP, CLUSTER].contains(&user.service.as_str());
    if outer.service == EDGE
        && let Some(user) = store.dependants(outer).find(uses_network)
    {
        return Err(format!("The Edge's network is in use by '{}'", user.name));
    }
    let mut changed = Vec::new();
    let inside = contents(store, outer);
    for gone in inside.iter().copied().chain([outer]) {
        for user in store.dependants(gone) {
            let keeps_data = |(service, code): &(&str, &str)| {
                user.service == *service
                    && store
                        .follow(user, code)
                        .is_some_and(|it| it.uid == gone.uid)
            };
            if user.auxiliary {
                changed.push(deleted(user, now));
            } else if KEEPERS.iter().any(keeps_data) {
                let mut keeper = user.clone();
                keeper.lost_data = true;
                keeper.parts.remove("backup");
                changed.push(keeper);
            }
        }
    }
    for inner in inside {
        // Only a vApp's delete takes the records with it. All others stay listed as they were.
        let inner = match outer.service.as_str() {
            VAPP => deleted(inner, now),
            _ => inner.clone(),
        };
        changed.push(Record {
            erased: true,
            ..inner
        });
    }
    Ok(changed)
}

/// The helper instance that the platform makes, or removes, as `owner` gains or loses an external address.
pub fn helper(store: &Store, owner: &Record, now: Moment) -> Option<Record> {
    let existing = store.dependants(owner).find(|it| it.auxiliary);
    match (existing, address::is_exposed(owner)) {
        (Some(helper), false) => Some(deleted(helper, now)),
        (None, true) => Some(Record {
            params: Params::from_iter([("serviceUid".into(), owner.uid.to_string().into())]),
            status: Status::Running,
            auxiliary: true,
            ..Record::new(EXTERNAL_ADDRESS, &format!("address-{}", owner.uid), now)
        }),
        _ => None,
    }
}

fn deleted(record: &Record, now: Moment) -> Record {
    let mut record = record.clone();
    record.set_status(Status::Deleted, now);
    record
}
