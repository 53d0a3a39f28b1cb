//! Modifier marks inside a catalog file. They have no effect there, and a sync would erase them.

use serde::Serialize;
use serde_json::Value as Json;

use crate::contract::{DataType, OperationSpec, ParamSpec, ServiceSpec};
use crate::value::Value;

const MARKS: [&str; 3] = ["delete_strategy", "delete_params", "idempotency"];

#[derive(Serialize)]
struct Document<'a> {
    modifiers: [Entry<'a>; 1],
}

#[derive(Serialize)]
struct Entry<'a> {
    name: String,
    service: &'a str,
    operation: &'a str,
    target: String,
    delete_strategy: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    idempotency: Option<&'a str>,
    params: Vec<Param<'a>>,
}

#[derive(Serialize)]
struct Param<'a> {
    code: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    delete_rule: Option<Json>,
}

/// For each marked operation, the overlay entry to write instead.
pub(super) fn advice(service: &ServiceSpec) -> Vec<String> {
    let marked = service.operations.iter().filter(|operation| {
        text(operation, "kind") == Some("modifier")
            || MARKS.iter().any(|mark| operation.extra.contains_key(*mark))
    });
    let advise = |operation: &OperationSpec| {
        let modifiers = [entry(service, operation)];
        format!(
            "the operation {} is marked as a modifier, which has no effect in a catalog file. \
             Remove the marks, and put this in a file in NUBES_OVERLAY_DIR:\n{}",
            operation.name,
            serde_yaml::to_string(&Document { modifiers }).unwrap_or_default()
        )
    };
    marked.map(advise).collect()
}

fn text<'a>(operation: &'a OperationSpec, key: &str) -> Option<&'a str> {
    operation
        .extra
        .get(key)?
        .as_str()
        .filter(|it| !it.is_empty())
}

fn entry<'a>(service: &'a ServiceSpec, operation: &'a OperationSpec) -> Entry<'a> {
    // With no strategy named, the one that changes nothing.
    let strategy = text(operation, "delete_strategy").unwrap_or("noop_warn");
    let param = |param: &'a ParamSpec| Param {
        code: &param.code,
        delete_rule: delete_rule(operation, param).filter(|_| strategy == "inverse"),
    };
    let noun = text(operation, "modifier").unwrap_or(&operation.name);
    Entry {
        name: format!("{}_{noun}", service.name),
        service: &service.name,
        operation: &operation.name,
        target: format!("{}_id", service.name),
        delete_strategy: strategy,
        idempotency: text(operation, "idempotency").map(|word| match word {
            "none" => "always_run",
            other => other,
        }),
        params: operation.params.iter().map(param).collect(),
    }
}

/// `delete_params` holds the values that a destroy sends, by code or as `{code, value}` items.
fn delete_rule(operation: &OperationSpec, param: &ParamSpec) -> Option<Json> {
    let off = match operation.extra.get("delete_params") {
        Some(Json::Object(by_code)) => by_code.get(&param.code),
        Some(Json::Array(items)) => items
            .iter()
            .find(|item| item["code"] == param.code.as_str())
            .map(|item| &item["value"]),
        _ => None,
    };
    let by_type = matches!(
        param.parsed_type(),
        Some(DataType::Boolean | DataType::ArrayMapFixed)
    );
    match off.map(|off| Value::from(off).to_text()) {
        Some(off) if !(off.is_empty() || by_type && off != "true") => {
            Some(serde_json::json!({"off_value": off}))
        }
        Some(_) if by_type => None,
        None if by_type && !operation.extra.contains_key("delete_params") => None,
        _ => Some("keep".into()),
    }
}
