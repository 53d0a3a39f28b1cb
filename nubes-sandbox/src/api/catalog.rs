//! The endpoints that describe services and their operations.

use std::collections::BTreeSet;

use fastrand::Rng;
use nubes_sdk::ServiceId;
use nubes_sdk::unstable::contract::{OperationSpec, ServiceSpec};
use serde_json::{Value, json};

use super::call::Call;
use super::form::{self, Form};
use super::reply::{Answer, Reply, no_such_endpoint, page};
use crate::platform::{Platform, Refusal, values};
use crate::{Quirk, Settings};

pub fn id_of(operation: &OperationSpec, settings: &Settings) -> u32 {
    operation.id.wrapping_add(settings.id_shift)
}

pub fn heading(operation: &OperationSpec, settings: &Settings) -> Value {
    json!({"svcOperationId": id_of(operation, settings), "operation": operation.name})
}

fn summary(service: &ServiceSpec) -> Value {
    let short = if service.service_short_name.is_empty() {
        &service.name
    } else {
        &service.service_short_name
    };
    json!({"svcId": service.service_id, "svc": service.service_display_name, "svcShort": short})
}

fn find(platform: &Platform, id: Option<u32>) -> Result<&ServiceSpec, Refusal> {
    let service = id.and_then(|id| platform.catalog.service_by_id(ServiceId(id)));
    service
        .map(AsRef::as_ref)
        .ok_or_else(|| Refusal::new(404, "Service not found"))
}

pub fn services(platform: &Platform, call: &Call) -> Answer {
    if platform.settings.has(Quirk::AttestedCatalogOnly) {
        return Err(no_such_endpoint());
    }
    let mut services: Vec<_> = platform.catalog.services().collect();
    services.sort_by_key(|service| service.service_id);
    page(&services, call, &platform.settings, |service| {
        call.pick(summary(service))
    })
}

pub fn service(platform: &Platform, id: &str) -> Answer {
    let service = find(platform, id.parse().ok())?;
    let mut svc = summary(service);
    svc["operations"] = service
        .operations
        .iter()
        .map(|operation| heading(operation, &platform.settings))
        .collect();
    Ok(Reply::json(&json!({"svc": svc})))
}

/// The definition, whose defaults are the catalog's own.
pub fn operation(platform: &Platform, call: &Call, id: &str) -> Answer {
    describe(platform, call, id, None)
}

/// The form that a draft would have, with fresh random defaults.
pub fn default_form(platform: &Platform, call: &Call, id: &str) -> Answer {
    describe(platform, call, id, Some(Rng::new()))
}

fn describe(platform: &Platform, call: &Call, id: &str, rng: Option<Rng>) -> Answer {
    let settings = &platform.settings;
    let mut all = platform
        .catalog
        .services()
        .flat_map(|service| &service.operations);
    let found = id
        .parse()
        .ok()
        .and_then(|id: u32| all.find(|operation| id_of(operation, settings) == id));
    let operation = found.ok_or_else(|| Refusal::new(404, "Service operation not found"))?;
    let form = Form {
        settings,
        id_shift: platform.param_id_shift(),
        rng,
        draft: None,
    };
    let fields = call
        .wants("cfsParams")
        .then(|| form.fields(&operation.params));
    Ok(form::reply(
        "svcOperation",
        call.pick(heading(operation, settings)),
        fields,
    ))
}

pub fn realms(platform: &Platform, call: &Call) -> Answer {
    let service = find(platform, call.number("svcId")?)?;
    let params = service
        .operations
        .iter()
        .flat_map(|operation| &operation.params);
    let with_members = params.flat_map(|param| param.sub_params.iter().chain([param]));
    let realms: BTreeSet<_> = with_members
        .filter(|param| param.code == "resourceRealm")
        .flat_map(values::allowed)
        .collect();
    let realms = Vec::from_iter(realms);
    let as_array = platform.settings.has(Quirk::RealmsAsArray);
    Ok(Reply::json(
        &json!({"results": if as_array { json!(realms) } else { json!(realms.join(",")) }}),
    ))
}
