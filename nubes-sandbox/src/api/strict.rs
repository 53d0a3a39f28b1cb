//! The requests that public clients are known to send, for the switches that refuse all others.

use nubes_sdk::unstable::contract::{DataType, ParamSpec};
use serde_json::Value;

use super::call::Call;
use crate::model::record::Operation;
use crate::platform::drafts::spec_of;
use crate::platform::{Platform, Refusal};
use crate::{Quirk, Settings};

const SEARCH_FIELDS: &str = "instanceUid,displayName,serviceId";
const AGE_FIELDS: &str = "instanceUid,displayName,instanceConfigDtCreated";
const POLL_FIELDS: &str = "dtFinish,isSuccessful,errorLog,isInProgress,isPending,duration,stages";
const DEFAULT_FORM_FIELDS: &str = "operation,svcOperationId,cfsParams";

pub fn check(settings: &Settings, call: &Call) -> Result<(), Refusal> {
    if settings.has(Quirk::UnknownFieldsThrow) && !has_known_fields(call) {
        return Err(Refusal::new(500, "key [FIELD] doesn't exist"));
    }
    if settings.has(Quirk::Strict) && !(has_known_fields(call) && has_known_shape(call)) {
        return Err(Refusal::new(400, "No public client sends this request"));
    }
    Ok(())
}

fn has_known_fields(call: &Call) -> bool {
    let known: &[&str] = match call.route().1.as_slice() {
        ["instances"] => &[SEARCH_FIELDS, AGE_FIELDS],
        ["instanceOperations", "default", _] => &[DEFAULT_FORM_FIELDS],
        ["instanceOperations", _] => &[POLL_FIELDS, "cfsParams"],
        _ => &[],
    };
    call.item("fields")
        .is_none_or(|fields| known.contains(&fields))
}

fn has_known_shape(call: &Call) -> bool {
    let (method, path) = call.route();
    let searches = call.item("fields") == Some(SEARCH_FIELDS);
    let (items, keys): (&[&str], &[&str]) = match (method, path.as_slice()) {
        ("GET", ["instances"]) if call.item("pageSize").is_some_and(|it| it != "100") => {
            return false;
        }
        ("GET", ["instances"]) if searches => {
            let hides = |item| call.item(item) == Some("false");
            let has_text = call.item("search").is_some_and(|text| !text.is_empty());
            return has_text && hides("isAuxiliary") && hides("isDeleted");
        }
        ("GET", ["instances"]) => (&["fields", "page", "pageSize", "serviceId", "size"], &[]),
        ("GET", ["services"] | ["param-value-list"]) => return false,
        ("GET", ["instanceOperationCfsParams"]) => (&["instanceOperationUid"], &[]),
        ("GET", ["resourceRealms", _]) => (&["svcId"], &[]),
        ("GET", _) => (&["fields"], &[]),
        ("POST", ["instances"]) => (&[], &["serviceId", "displayName", "descr"]),
        ("POST", ["instanceOperations"]) => (&[], &["instanceUid", "operation", "svcOperationId"]),
        ("POST", ["instanceOperationCfsParams"]) => (
            &[],
            &[
                "instanceOperationUid",
                "svcOperationCfsParamId",
                "paramValue",
            ],
        ),
        _ => (&[], &[]),
    };
    let body: Value = serde_json::from_str(&call.body).unwrap_or_default();
    let mut sent = body.as_object().into_iter().flat_map(|body| body.keys());
    call.query.keys().all(|item| items.contains(&item.as_str()))
        && sent.all(|key| keys.contains(&key.as_str()))
}

/// Every client posts each top-level scalar of a create, be it as a blank.
pub fn check_run(platform: &Platform, draft: &Operation) -> Result<(), Refusal> {
    if !platform.settings.has(Quirk::Strict) || draft.name != "create" {
        return Ok(());
    }
    let service = platform.service_of(platform.store.instance_of(draft));
    let is_missing = |spec: &&ParamSpec| {
        use DataType::{Boolean, Integer, String, Uuid};
        matches!(
            spec.parsed_type(),
            None | Some(String | Uuid | Boolean | Integer { .. })
        ) && spec.sub_params.is_empty()
            && !draft.values.contains_key(&spec.code)
    };
    match spec_of(&service, "create")?.params.iter().find(is_missing) {
        Some(spec) => {
            let text = format!("No public client leaves out {}", spec.code);
            Err(Refusal::new(400, text))
        }
        None => Ok(()),
    }
}
