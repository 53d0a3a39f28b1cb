//! An instance's `state` as a client sees it.

use nubes_sdk::unstable::contract::{DataType, ParamSpec};
use serde_json::{Value, json};

use crate::Quirk;
use crate::model::params::Params;
use crate::model::record::{Record, Status};
use crate::model::uid::Uid;
use crate::platform::Platform;
use crate::platform::values::MASK;
use crate::services::{dns, outputs};

pub fn of(platform: &Platform, record: &Record) -> Value {
    if record.status == Status::NotCreated {
        return Value::Null;
    }
    let reshaped = platform.settings.has(Quirk::ReshapedValues);
    let mut params = dns::reported_params(&platform.store, record, &platform.settings);
    for operation in &platform.service_of(record).operations {
        if matches!(operation.name.as_str(), "create" | "modify" | "redeploy") {
            disguise(&operation.params, &mut params, reshaped);
            if platform.settings.has(Quirk::SecretMembersOmitted) {
                omit_secret_members(&operation.params, &mut params);
            }
        }
    }
    if reshaped {
        params.insert("platformRevision".into(), 1.into());
    }
    if reshaped || platform.settings.scalars_as_strings {
        params.values_mut().for_each(stringify);
    }
    let vault = json!({
        "url": "https://vault.sandbox.example",
        "userPath": format!("{}/{}", record.service, record.uid),
        "fields": record.vault.keys().collect::<Vec<_>>(),
    });
    let mut state = json!({
        "vault": if record.vault.is_empty() { Value::Null } else { vault },
        "isSuspended": record.status == Status::Suspended,
        "isDeleted": record.status == Status::Deleted,
    });
    // `json!` would copy them, and a zone's are large.
    state["params"] = params.into();
    state["out"] = outputs::of(&platform.store, &platform.settings, record).into();
    state
}

/// Masks secrets and, if `reshaped`, respells values without changing their meaning.
fn disguise(specs: &[ParamSpec], params: &mut Params, reshaped: bool) {
    for spec in specs {
        let Some(value) = params.get_mut(&spec.code) else {
            continue;
        };
        match value {
            _ if spec.is_sensitive && *value != "" => *value = MASK.into(),
            Value::Object(members) => disguise(&spec.sub_params, members, reshaped),
            Value::Array(items)
                if items.is_empty()
                    && reshaped
                    && spec.parsed_type() == Some(DataType::ArrayMapFixed) =>
            {
                items.push(json!({}));
            }
            Value::Array(items) => {
                for entry in items.iter_mut().filter_map(Value::as_object_mut) {
                    disguise(&spec.sub_params, entry, reshaped);
                }
            }
            Value::String(text)
                if reshaped && spec.code.ends_with("Uid") && Uid::parse(text).is_some() =>
            {
                text.make_ascii_uppercase();
            }
            _ => {}
        }
    }
}

fn omit_secret_members(specs: &[ParamSpec], params: &mut Params) {
    for spec in specs {
        let structures = match params.get_mut(&spec.code) {
            Some(Value::Array(entries)) => entries.as_mut_slice(),
            Some(other) => std::slice::from_mut(other),
            None => continue,
        };
        for members in structures.iter_mut().filter_map(Value::as_object_mut) {
            for secret in spec.sub_params.iter().filter(|it| it.is_sensitive) {
                members.remove(&secret.code);
            }
        }
    }
}

fn stringify(value: &mut Value) {
    match value {
        Value::Bool(_) | Value::Number(_) => *value = value.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(stringify),
        Value::Object(members) => members.values_mut().for_each(stringify),
        Value::Null | Value::String(_) => {}
    }
}
