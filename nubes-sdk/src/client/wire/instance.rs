//! Instances and lists of them.

use jiff::Timestamp;
use serde_json::Value;

use super::body::json;
use super::members::{Members, items_of, missing, take_object, unexpected};
use crate::client::{Instance, InstanceRow, Page, Vault};
use crate::{InstanceUid, OperationUid, Result, ServiceId};

/// The fields of the Go provider's search.
pub const SEARCH_FIELDS: &str = "instanceUid,displayName,serviceId";

/// The fields with which the DNS webhooks learn the age of instances.
pub const CREATION_FIELDS: &str = "instanceUid,displayName,instanceConfigDtCreated";

/// The statuses that are known to follow a successful create.
const CREATED: [&str; 3] = ["running", "suspended", "deleted"];

/// The instance `asked` for.
pub fn instance(body: &str, asked: InstanceUid) -> Result<Instance> {
    let mut value = json(body)?;
    let [params, out] =
        ["params", "out"].map(|key| take_object(&mut value, &["instance", "state", key]));
    let object = Members::new(&value)?.object("instance")?;
    let row = row(object, None)?;
    if row.uid != asked {
        let cause = format!("the answer is about another instance, {}", row.uid);
        return Err(unexpected(cause));
    }
    let state = object.optional_object("state");
    let is_created = match (object.flag("isCreated")?, row.status.to_lowercase()) {
        (Some(is_created), _) => is_created,
        (None, status) if status.is_empty() => return Err(missing("explainedStatus")),
        (None, status) if status.contains("not created") || status.contains("creating") => false,
        (None, status) if CREATED.contains(&status.as_str()) => true,
        // Any other status may be that of a create which is queued or has failed.
        (None, _) => !(params.is_empty() && out.is_empty()),
    };
    let operations = object.objects("availableOperations").filter_map(|offer| {
        let name = offer.filled("operation")?.to_lowercase();
        Some((name, offer.number("svcOperationId")?))
    });
    let in_progress = object.flag("operationIsInProgress")? == Some(true);
    Ok(Instance {
        uid: row.uid,
        name: row.name,
        descr: object.text("descr").unwrap_or_default(),
        service: row.service,
        status: row.status,
        is_created,
        is_deleted: row.is_deleted,
        busy: in_progress || object.flag("operationIsPending")? == Some(true),
        in_progress,
        operations: operations.collect(),
        params,
        out,
        vault: state
            .and_then(|state| state.optional_object("vault"))
            .map(vault)
            .unwrap_or_default(),
    })
}

fn vault(object: Members) -> Vault {
    Vault {
        url: object.filled("url"),
        user_path: object.filled("userPath"),
        fields: object.get("fields").map(items_of).unwrap_or_default(),
    }
}

/// One page. An unreadable row fails it, since leaving the row out would look like absence.
pub fn page(body: &str, filter: Option<ServiceId>) -> Result<Page> {
    let value = json(body)?;
    let object = Members::new(&value)?;
    let read = |item: &Value| row(Members::new(item)?, filter);
    let rows = object.list("results")?.iter().map(read);
    Ok(Page {
        total: object.number("total"),
        rows: rows.collect::<Result<_>>()?,
    })
}

fn row(object: Members, filter: Option<ServiceId>) -> Result<InstanceRow> {
    let uid = object.text("instanceUid");
    let uid = uid.as_deref().and_then(InstanceUid::parse);
    let service = object.number("serviceId").map(ServiceId).or(filter);
    let status = object.filled("explainedStatus").unwrap_or_default();
    let status = status.trim();
    let last_operation_uid = object.text("lastOperationUid");
    let created = object.filled("instanceConfigDtCreated");
    Ok(InstanceRow {
        uid: uid.ok_or_else(|| missing("instanceUid"))?,
        name: object.text("displayName").unwrap_or_default(),
        service: service.ok_or_else(|| missing("serviceId"))?,
        service_name: None,
        status: status.to_owned(),
        is_deleted: object
            .flag("isDeleted")?
            .unwrap_or(status.eq_ignore_ascii_case("deleted")),
        created: created.and_then(|text| Some(text.trim().parse::<Timestamp>().ok()?.into())),
        last_operation: object.filled("lastOperation"),
        last_operation_uid: last_operation_uid.as_deref().and_then(OperationUid::parse),
        is_picked_by_status: false,
    })
}
