use nubes_sdk::unstable::contract::ParamSpec;
use serde_json::{Value, json};

use crate::support::{Api, CATALOG};

/// The catalog's entry that a form's field stands for, with its members in the order of their codes.
fn dumped(field: &Value) -> ParamSpec {
    let either = |param: &str, member: &str| field.get(param).unwrap_or(&field[member]);
    let value_list = match &field["valueList"] {
        Value::String(text) => text.split(',').collect(),
        Value::Null => json!([]),
        list => list.clone(),
    };
    let members = field["dataDescriptor"]
        .as_object()
        .into_iter()
        .flat_map(|members| members.values());
    let mut spec: ParamSpec = serde_json::from_value(json!({
        "id": either("svcOperationCfsParamId", "svcOperationCfsSubparamId"),
        "code": either("svcOperationCfsParam", "svcOperationCfsSubparam"),
        "data_type": field["dataType"], "required": field["isRequired"], "default": field["defaultValue"],
        "value_list": value_list, "ref_svc_id": field["refSvcId"], "regex": field["regex"],
        "minvalue": field["minvalue"], "maxvalue": field["maxvalue"],
        "minlength": field["minlength"], "maxlength": field["maxlength"],
        "is_modifiable": field["isModifiable"], "is_sensitive": field["isSensitive"],
        "sort": field["sort"], "func": field["func"], "depends_on": field["dependsOn"],
        "unique_scope": field["uniqueScope"], "descr": field["descr"],
        "sub_params": members.map(dumped).collect::<Vec<_>>(),
    }))
    .unwrap();
    let label = field.get("label").filter(|label| **label != spec.code);
    spec.extra
        .extend(label.map(|label| ("label".to_owned(), label.clone())));
    spec
}

#[test]
fn the_endpoints_carry_the_whole_catalog() {
    let api = Api::start();
    assert_eq!(
        api.get("/services").json()["results"]
            .as_array()
            .unwrap()
            .len(),
        CATALOG.services().count()
    );
    for service in CATALOG.services() {
        let svc = &api.get(&format!("/services/{}", service.service_id)).json()["svc"];
        assert_eq!(
            (&svc["svc"], &svc["svcShort"]),
            (
                &json!(service.service_display_name),
                &json!(service.service_short_name)
            )
        );
        for (place, operation) in service.operations.iter().enumerate() {
            assert_eq!(
                svc["operations"][place],
                json!({"svcOperationId": operation.id, "operation": operation.name})
            );
            let form = api
                .get(&format!("/serviceOperation/{}", operation.id))
                .json();
            let served: Vec<_> = form["svcOperation"]["cfsParams"]
                .as_array()
                .unwrap()
                .iter()
                .map(dumped)
                .collect();
            let mut expected = operation.params.clone();
            expected
                .iter_mut()
                .for_each(|param| param.sub_params.sort_by_key(|member| member.code.clone()));
            assert_eq!(served, expected, "{} {}", service.name, operation.name);
        }
    }
}

#[test]
fn members_keep_the_catalogs_order() {
    let id = CATALOG
        .service("redis")
        .unwrap()
        .operation("create")
        .unwrap()
        .id;
    let form = Api::start()
        .get(&format!("/instanceOperations/default/{id}"))
        .body;
    assert!(
        ["cpu", "memory", "replicas", "disk"]
            .map(|code| form.find(&format!("\"{code}\":{{")).unwrap())
            .is_sorted()
    );
}
