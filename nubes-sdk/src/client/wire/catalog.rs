//! Services, forms and realms. Text stays HTML-escaped, as the contract keeps it.

use serde_json::Value;

use super::record::{Record, items_of, missing};
use super::{json, operation, unexpected};
use crate::client::ServiceInfo;
use crate::contract::{OperationSpec, ParamSpec};
use crate::{OperationUid, Result, ServiceId};

/// The fields that [`draft_form`] reads.
pub const DRAFT_FIELDS: &str = "instanceOperationUid,operation,svcOperationId,cfsParams";

/// The fields that make a default form.
pub const DEFAULT_FIELDS: &str = "operation,svcOperationId,cfsParams";

// What is read, with the contract's own field names, which `extra` must not repeat.
const SERVICE_KEYS: &[&str] = &["svcId", "svcShort", "svc", "operations", "name"];
#[rustfmt::skip]
const OPERATION_KEYS: &[&str] = &[
    "svcOperationId", "operation", "cfsParams", "instanceOperationUid", "id", "name", "params",
];
#[rustfmt::skip]
const PARAM_KEYS: &[&str] = &[
    "svcOperationCfsParamId", "svcOperationCfsParam", "svcOperationCfsSubparamId",
    "svcOperationCfsSubparam", "instanceOperationCfsParamUid", "paramValue", "dataType",
    "isRequired", "defaultValue", "valueList", "refSvcId", "minvalue", "maxvalue", "minlength",
    "maxlength", "regex", "isModifiable", "isSensitive", "sort", "func", "dependsOn", "uniqueScope",
    "descr", "dataDescriptor", "id", "code", "required", "default",
];

/// The same document with its keys in the order sent, which `serde_json` does not keep.
type Ordered = serde_yaml::Value;

/// The form of the draft `asked` for.
pub fn draft_form(body: &str, asked: OperationUid) -> Result<OperationSpec> {
    let value = json(body)?;
    form(
        operation::envelope(&value, asked)?,
        body,
        "instanceOperation",
    )
}

/// The definition of the service operation `asked` for.
pub fn service_operation(body: &str, asked: u32) -> Result<OperationSpec> {
    let value = json(body)?;
    let record = Record::new(&value)?.record("svcOperation")?;
    if record
        .number::<u32>("svcOperationId")
        .is_some_and(|id| id != asked)
    {
        return Err(unexpected("the answer is about another operation"));
    }
    Ok(OperationSpec {
        id: asked,
        ..form(record, body, "svcOperation")?
    })
}

fn form(record: Record, body: &str, envelope: &str) -> Result<OperationSpec> {
    let mut spec = heading(record);
    // A form taken for empty would make a modify reset every parameter.
    let may_be_bare = !matches!(spec.name.as_str(), "" | "create" | "modify");
    if may_be_bare && record.get("cfsParams").is_none() {
        return Ok(spec);
    }
    let ordered: Ordered = serde_json::from_str(body).unwrap_or_default();
    for (index, item) in record.list("cfsParams")?.iter().enumerate() {
        let item = Record::new(item)?;
        let code = item
            .filled("svcOperationCfsParam")
            .or_else(|| item.filled("code"));
        spec.params.push(param(
            item,
            item.required_number("svcOperationCfsParamId")?,
            code.ok_or_else(|| missing("svcOperationCfsParam"))?,
            &ordered[envelope]["cfsParams"][index],
        ));
    }
    Ok(spec)
}

fn heading(record: Record) -> OperationSpec {
    OperationSpec {
        name: record
            .filled("operation")
            .unwrap_or_default()
            .to_lowercase(),
        id: record.number("svcOperationId").unwrap_or_default(),
        params: Vec::new(),
        extra: record.rest(OPERATION_KEYS),
    }
}

fn param(record: Record, id: u32, code: String, ordered: &Ordered) -> ParamSpec {
    let drafted = record
        .text("paramValue")
        .filter(|text| !text.trim().is_empty());
    let depends_on = record
        .get("dependsOn")
        .map(|codes| items_of(codes).join(","));
    ParamSpec {
        id,
        code,
        data_type: record.filled("dataType"),
        required: record.is_set("isRequired"),
        default: drafted.or_else(|| record.text("defaultValue")),
        value_list: record.get("valueList").map(items_of).unwrap_or_default(),
        ref_svc_id: record
            .number("refSvcId")
            .filter(|id| *id != 0)
            .map(ServiceId),
        minvalue: record.number("minvalue"),
        maxvalue: record.number("maxvalue"),
        minlength: record.number("minlength"),
        maxlength: record.number("maxlength"),
        regex: record.filled("regex"),
        is_modifiable: record.is_set("isModifiable"),
        is_sensitive: record.is_set("isSensitive"),
        sort: record.number("sort"),
        func: record.filled("func"),
        depends_on: depends_on.filter(|codes| !codes.is_empty()),
        unique_scope: record.filled("uniqueScope"),
        descr: record.filled("descr"),
        sub_params: sub_params(record, &ordered["dataDescriptor"]),
        extra: record.rest(PARAM_KEYS),
    }
}

fn sub_params(parent: Record, ordered: &Ordered) -> Vec<ParamSpec> {
    let Some(Value::Object(members)) = parent.get("dataDescriptor") else {
        return Vec::new();
    };
    let codes: Vec<&str> = match ordered.as_mapping() {
        Some(sent) => sent.keys().filter_map(Ordered::as_str).collect(),
        None => members.keys().map(String::as_str).collect(),
    };
    let read = |key: &str| {
        let record = Record::new(members.get(key)?).ok()?;
        let id = record
            .number("svcOperationCfsSubparamId")
            .unwrap_or_default();
        let code = record.filled("svcOperationCfsSubparam");
        Some(param(
            record,
            id,
            code.unwrap_or_else(|| key.to_owned()),
            &ordered[key],
        ))
    };
    codes.into_iter().filter_map(read).collect()
}

/// The service `asked` for.
pub fn service(body: &str, asked: ServiceId) -> Result<ServiceInfo> {
    let value = json(body)?;
    let record = Record::new(&value)?.record("svc")?;
    record.list("operations")?;
    let service = service_info(record)?;
    if service.id != asked {
        return Err(unexpected("the answer is about another service"));
    }
    Ok(service)
}

/// All services. The call is not attested, so its envelope is taken to be that of other lists.
pub fn services(body: &str) -> Result<Vec<ServiceInfo>> {
    let value = json(body)?;
    let items = match &value {
        Value::Array(items) => items,
        other => Record::new(other)?.list("results")?,
    };
    items
        .iter()
        .map(|item| service_info(Record::new(item)?))
        .collect()
}

fn service_info(record: Record) -> Result<ServiceInfo> {
    let read = |operation: Record| {
        operation.required_number::<u32>("svcOperationId")?;
        Ok(heading(operation))
    };
    Ok(ServiceInfo {
        id: ServiceId(record.required_number("svcId")?),
        short_name: record.filled("svcShort").unwrap_or_default(),
        title: record.filled("svc").unwrap_or_default(),
        operations: record
            .records("operations")
            .map(read)
            .collect::<Result<_>>()?,
        extra: record.rest(SERVICE_KEYS),
    })
}

/// The names of realms, or the items of another list of values.
pub fn realms(body: &str) -> Result<Vec<String>> {
    let value = json(body)?;
    match Record::new(&value)?.get("results") {
        Some(names @ (Value::String(_) | Value::Array(_))) => Ok(items_of(names)),
        _ => Err(missing("results")),
    }
}
