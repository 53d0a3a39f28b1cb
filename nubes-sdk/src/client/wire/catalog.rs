//! Services, forms and realms. Text stays HTML-escaped, as the contract keeps it.

use serde_json::Value;

use super::body::json;
use super::members::{Members, items_of, missing, unexpected};
use super::operation;
use crate::client::api::ServiceInfo;
use crate::contract::{OperationSpec, ParamSpec};
use crate::{OperationUid, Result, ServiceId};

/// The fields of a draft's form, as the Go provider asks for them.
pub const DRAFT_FIELDS: &str = "cfsParams";

/// The fields of a default form, as the DNS webhooks ask for them.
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
    let object = Members::new(&value)?.object("svcOperation")?;
    if object
        .number::<u32>("svcOperationId")
        .is_some_and(|id| id != asked)
    {
        return Err(unexpected("the answer is about another operation"));
    }
    Ok(OperationSpec {
        id: asked,
        ..form(object, body, "svcOperation")?
    })
}

fn form(object: Members, body: &str, envelope: &str) -> Result<OperationSpec> {
    let mut spec = heading(object);
    // A form taken for empty would make a modify reset every parameter.
    let may_be_bare = !matches!(spec.name.as_str(), "" | "create" | "modify");
    if may_be_bare && object.get("cfsParams").is_none() {
        return Ok(spec);
    }
    let ordered: Ordered = serde_json::from_str(body).unwrap_or_default();
    for (index, item) in object.list("cfsParams")?.iter().enumerate() {
        let item = Members::new(item)?;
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

fn heading(object: Members) -> OperationSpec {
    OperationSpec {
        name: object
            .filled("operation")
            .unwrap_or_default()
            .to_lowercase(),
        id: object.number("svcOperationId").unwrap_or_default(),
        params: Vec::new(),
        extra: object.rest(OPERATION_KEYS),
    }
}

fn param(object: Members, id: u32, code: String, ordered: &Ordered) -> ParamSpec {
    let drafted = object
        .text("paramValue")
        .filter(|text| !text.trim().is_empty());
    let depends_on = object
        .get("dependsOn")
        .map(|codes| items_of(codes).join(","));
    ParamSpec {
        id,
        code,
        data_type: object.filled("dataType"),
        required: object.is_set("isRequired"),
        default: drafted.or_else(|| object.text("defaultValue")),
        value_list: object.get("valueList").map(items_of).unwrap_or_default(),
        ref_svc_id: object
            .number("refSvcId")
            .filter(|id| *id != 0)
            .map(ServiceId),
        minvalue: object.number("minvalue"),
        maxvalue: object.number("maxvalue"),
        minlength: object.number("minlength"),
        maxlength: object.number("maxlength"),
        regex: object.filled("regex"),
        is_modifiable: object.is_set("isModifiable"),
        is_sensitive: object.is_set("isSensitive"),
        sort: object.number("sort"),
        func: object.filled("func"),
        depends_on: depends_on.filter(|codes| !codes.is_empty()),
        unique_scope: object.filled("uniqueScope"),
        descr: object.filled("descr"),
        sub_params: sub_params(object, &ordered["dataDescriptor"]),
        extra: object.rest(PARAM_KEYS),
    }
}

fn sub_params(parent: Members, ordered: &Ordered) -> Vec<ParamSpec> {
    let Some(Value::Object(members)) = parent.get("dataDescriptor") else {
        return Vec::new();
    };
    let codes: Vec<&str> = match ordered.as_mapping() {
        Some(sent) => sent.keys().filter_map(Ordered::as_str).collect(),
        None => members.keys().map(String::as_str).collect(),
    };
    let read = |key: &str| {
        let object = Members::new(members.get(key)?).ok()?;
        let id = object
            .number("svcOperationCfsSubparamId")
            .unwrap_or_default();
        let code = object.filled("svcOperationCfsSubparam");
        Some(param(
            object,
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
    let object = Members::new(&value)?.object("svc")?;
    object.list("operations")?;
    let service = service_info(object)?;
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
        other => Members::new(other)?.list("results")?,
    };
    items
        .iter()
        .map(|item| service_info(Members::new(item)?))
        .collect()
}

fn service_info(object: Members) -> Result<ServiceInfo> {
    let read = |operation: Members| {
        operation.required_number::<u32>("svcOperationId")?;
        Ok(heading(operation))
    };
    Ok(ServiceInfo {
        id: ServiceId(object.required_number("svcId")?),
        short_name: object.filled("svcShort").unwrap_or_default(),
        title: object.filled("svc").unwrap_or_default(),
        operations: object
            .objects("operations")
            .map(read)
            .collect::<Result<_>>()?,
        extra: object.rest(SERVICE_KEYS),
    })
}

/// The names of realms, or the items of another list of values.
pub fn realms(body: &str) -> Result<Vec<String>> {
    let value = json(body)?;
    match Members::new(&value)?.get("results") {
        Some(names @ (Value::String(_) | Value::Array(_))) => Ok(items_of(names)),
        _ => Err(missing("results")),
    }
}
