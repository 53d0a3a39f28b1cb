//! Instances and lists of them.

use serde_json::Value;

use super::record::{Record, items_of, missing};
use super::{json, unexpected};
use crate::client::{Instance, InstanceRow, Page, Vault};
use crate::{InstanceUid, OperationUid, Result, ServiceId};

/// The fields that [`page`] reads.
pub const ROW_FIELDS: &str =
    "instanceUid,displayName,serviceId,explainedStatus,isDeleted,lastOperation,lastOperationUid";

/// The statuses that are known to follow a successful create.
const CREATED: [&str; 3] = ["running", "suspended", "deleted"];

/// The instance `asked` for.
pub fn instance(body: &str, asked: InstanceUid) -> Result<Instance> {
    let value = json(body)?;
    let record = Record::new(&value)?.record("instance")?;
    let row = row(record, None)?;
    if row.uid != asked {
        let cause = format!("the answer is about another instance, {}", row.uid);
        return Err(unexpected(cause));
    }
    let state = record.optional_record("state");
    let part = |key| state.map(|state| state.map(key)).unwrap_or_default();
    let (params, out) = (part("params"), part("out"));
    let is_created = match (record.flag("isCreated")?, row.status.to_lowercase()) {
        (Some(is_created), _) => is_created,
        (None, status) if status.is_empty() => return Err(missing("explainedStatus")),
        (None, status) if status.contains("not created") || status.contains("creating") => false,
        (None, status) if CREATED.contains(&status.as_str()) => true,
        // Any other status may be that of a create which is queued or has failed.
        (None, _) => !(params.is_empty() && out.is_empty()),
    };
    let operations = record.records("availableOperations").filter_map(|offer| {
        let name = offer.filled("operation")?.to_lowercase();
        Some((name, offer.number("svcOperationId")?))
    });
    let in_progress = record.flag("operationIsInProgress")? == Some(true);
    Ok(Instance {
        uid: row.uid,
        name: row.name,
        descr: record.text("descr").unwrap_or_default(),
        service: row.service,
        status: row.status,
        is_created,
        is_deleted: row.is_deleted,
        busy: in_progress || record.flag("operationIsPending")? == Some(true),
        in_progress,
        operations: operations.collect(),
        params,
        out,
        vault: state
            .and_then(|state| state.optional_record("vault"))
            .map(vault)
            .unwrap_or_default(),
    })
}

fn vault(record: Record) -> Vault {
    Vault {
        url: record.filled("url"),
        user_path: record.filled("userPath"),
        fields: record.get("fields").map(items_of).unwrap_or_default(),
    }
}

/// One page. An unreadable row fails it, since leaving the row out would look like absence.
pub fn page(body: &str, filter: Option<ServiceId>) -> Result<Page> {
    let value = json(body)?;
    let record = Record::new(&value)?;
    let read = |item: &Value| row(Record::new(item)?, filter);
    let rows = record.list("results")?.iter().map(read);
    Ok(Page {
        total: record.number("total"),
        rows: rows.collect::<Result<_>>()?,
    })
}

fn row(record: Record, filter: Option<ServiceId>) -> Result<InstanceRow> {
    let uid = record.text("instanceUid");
    let uid = uid.as_deref().and_then(InstanceUid::parse);
    let service = record.number("serviceId").map(ServiceId).or(filter);
    let status = record.filled("explainedStatus").unwrap_or_default();
    let status = status.trim();
    let last_operation_uid = record.text("lastOperationUid");
    Ok(InstanceRow {
        uid: uid.ok_or_else(|| missing("instanceUid"))?,
        name: record.text("displayName").unwrap_or_default(),
        service: service.ok_or_else(|| missing("serviceId"))?,
        status: status.to_owned(),
        is_deleted: record
            .flag("isDeleted")?
            .unwrap_or(status.eq_ignore_ascii_case("deleted")),
        last_operation: record.filled("lastOperation"),
        last_operation_uid: last_operation_uid.as_deref().and_then(OperationUid::parse),
    })
}
