//! `/instances`.

use std::time::Duration;

use nubes_sdk::ServiceId;
use nubes_sdk::unstable::contract::OperationSpec;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::Call;
use super::reply::{Answer, Reply, page, timestamp};
use super::{catalog, state};
use crate::Quirk;
use crate::model::record::{Operation, Record, Status};
use crate::model::store::Key;
use crate::model::uid::Uid;
use crate::platform::{Platform, Refusal};

/// How long an abandoned draft holds its instance under [`Quirk::DraftsBlock`].
const DRAFT_HOLD: Duration = Duration::from_secs(2);

pub fn find<'a>(platform: &'a Platform, uid: &str) -> Result<&'a Record, Refusal> {
    let uid = Uid::parse(uid).filter(|_| !platform.settings.has(Quirk::NoPermission));
    let record = uid.and_then(|uid| platform.store.record(uid));
    record.ok_or_else(|| Refusal::new(404, "Instance not found or no permission to view"))
}

pub fn list(platform: &Platform, call: &Call) -> Answer {
    let service = call.number("serviceId")?.map(|id| {
        platform
            .catalog
            .service_by_id(ServiceId(id))
            .map_or("", |service| service.name.as_str())
    });
    let mut rows = match (call.item("search"), service) {
        (Some(text), _) => platform.store.search(text),
        (None, Some(service)) => platform
            .store
            .find(&Key::Service(service.to_owned()))
            .collect(),
        (None, None) => platform.store.records().iter().collect(),
    };
    let deleted = call.item("isDeleted").map(|text| text == "true");
    let has = |quirk| platform.settings.has(quirk);
    let hides_addresses =
        has(Quirk::AuxiliaryAddresses) && call.item("isAuxiliary") == Some("false");
    let auxiliary = call.item("isAuxiliary").map(|text| text == "true");
    rows.retain(|record| {
        service.is_none_or(|service| record.service == service)
            && auxiliary.is_none_or(|auxiliary| auxiliary == record.auxiliary)
            && deleted.is_none_or(|deleted| deleted == (record.status == Status::Deleted))
            && !(hides_addresses && record.service == "vcexternalip")
    });
    page(&rows, call, &platform.settings, |record| {
        let mut row = call.pick(row(platform, record));
        if has(Quirk::RowsLackCreationTime) && call.item("fields").is_none() {
            row.remove("instanceConfigDtCreated");
        }
        row
    })
}

/// The fields that a list is known to have. `descr` and `state` are not among them.
fn row(platform: &Platform, record: &Record) -> Value {
    let service = platform.service_of(record);
    let last = match platform.settings.has(Quirk::LastOperationLags) {
        true => last_success(platform, record),
        false => record
            .last_job
            .and_then(|uid| platform.store.operation(uid)),
    };
    let busy = platform
        .store
        .busy_with(record)
        .filter(|_| platform.settings.has(Quirk::TransitionalStatuses));
    let status = match busy.map(|job| job.name.as_str()) {
        None => record.status.clone().into(),
        Some(name @ ("create" | "delete" | "suspend" | "resume")) => {
            format!("{}ing", name.trim_end_matches('e'))
        }
        Some(_) => "modifying".to_owned(),
    };
    json!({
        "instanceUid": record.uid,
        "displayName": record.name,
        "serviceId": service.service_id,
        "svc": service.service_display_name,
        "explainedStatus": status,
        "isDeleted": record.status == Status::Deleted,
        "lastOperation": last.map(|job| &job.name),
        "lastOperationUid": last.map(|job| job.uid),
        "instanceConfigDtCreated": timestamp(Some(record.created), &platform.settings),
    })
}

fn last_success<'a>(platform: &'a Platform, record: &Record) -> Option<&'a Operation> {
    let own = platform
        .store
        .operations()
        .filter(|job| job.instance == record.uid);
    let succeeded = own.filter_map(|job| {
        let run = job.run.as_ref().filter(|run| run.result == Some(Ok(())))?;
        Some(((run.queued, run.log_entry), job))
    });
    succeeded
        .max_by_key(|(order, _)| *order)
        .map(|(_, job)| job)
}

pub fn read(platform: &Platform, call: &Call, uid: &str) -> Answer {
    let record = find(platform, uid)?;
    let (settings, now) = (&platform.settings, platform.clock.now());
    let run = platform
        .store
        .busy_with(record)
        .and_then(|job| job.run.as_ref());
    let started = run.map(|run| run.span.is_some_and(|(start, _)| start <= now));
    let draft = record
        .last_draft
        .and_then(|uid| platform.store.operation(uid));
    let held = settings.has(Quirk::DraftsBlock)
        && draft.is_some_and(|draft| draft.run.is_none() && now.since(draft.created) < DRAFT_HOLD);
    let service = platform.service_of(record);
    let offered = |operation: &&OperationSpec| platform.offers(record, &operation.name);

    let mut instance = row(platform, record);
    instance["descr"] = record.descr.clone().into();
    instance["operationIsPending"] = (held || started == Some(false)).into();
    instance["operationIsInProgress"] = (started == Some(true)).into();
    instance["availableOperations"] = service
        .operations
        .iter()
        .filter(offered)
        .map(|operation| catalog::heading(operation, settings))
        .collect();
    instance["state"] = state::of(platform, record);
    if !settings.has(Quirk::NoIsCreated) {
        instance["isCreated"] = (record.status != Status::NotCreated).into();
    }
    Ok(Reply::json(&json!({"instance": call.pick(instance)})))
}

pub fn create(platform: &mut Platform, call: &Call) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct New {
        service_id: ServiceId,
        display_name: String,
        descr: String,
    }
    let new: New = call.json()?;
    let Some(service) = platform.catalog.service_by_id(new.service_id).cloned() else {
        return Err(Refusal::new(
            400,
            format!("Unknown serviceId {}", new.service_id),
        ));
    };
    if new.display_name.trim().is_empty() {
        return Err(Refusal::new(400, "displayName is empty"));
    }
    let uid = platform.register(&service.name, &new.display_name, &new.descr)?;
    Ok(Reply::created(uid, &platform.settings))
}

pub fn delete(platform: &mut Platform, uid: &str) -> Answer {
    let mut record = find(platform, uid)?.clone();
    if record.status != Status::NotCreated {
        return Err(Refusal::new(
            422,
            "Instance deletion disabled when having state",
        ));
    }
    if !platform.settings.has(Quirk::DeleteClearsRecord)
        || platform.store.busy_with(&record).is_some()
    {
        return Err(Refusal::new(
            422,
            "The record can be cleared only in the portal",
        ));
    }
    record.set_status(Status::Deleted, platform.clock.now());
    platform.store.put(record);
    Ok(Reply::empty(204))
}

pub fn secret(platform: &Platform, uid: &str, name: &str) -> Answer {
    let secret = find(platform, uid)?
        .vault
        .get(name)
        .ok_or_else(|| Refusal::new(404, "Secret not found"))?;
    if platform.settings.has(Quirk::VaultUnreadable) {
        Err(Refusal::new(500, "The vault did not answer"))
    } else if platform.settings.has(Quirk::BareSecrets) {
        Ok(Reply::text(200, "text/plain", secret.clone()))
    } else {
        Ok(Reply::json(&json!({"value": secret})))
    }
}
