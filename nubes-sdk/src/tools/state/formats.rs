//! The JSON in which Terraform, OpenTofu and Pulumi keep a state.
//!
//! An instance is told by its `resource_name`, which no other kind of resource has. So the types
//! that a user's own catalog or overlay adds need not be known here.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::InstanceUid;
use crate::resource::own::{ID, NAME};

type Instances = BTreeMap<InstanceUid, String>;

/// The error says why the text is no state.
type Result<T> = std::result::Result<T, String>;

const WAYS: &str = "Give the output of `terraform state pull` or `pulumi stack export`";

pub fn instances(text: &str) -> Result<Instances> {
    if text.trim().is_empty() {
        return Err(format!(
            "it is empty, as from a command that failed. {WAYS}"
        ));
    }
    let json: Json =
        serde_json::from_str(text).map_err(|cause| format!("it is not JSON ({cause}). {WAYS}"))?;
    let has = |key: &str| json.get(key).is_some();
    let mut found = Instances::new();
    if has("encrypted_data") {
        return Err("it is encrypted. Give the output of `tofu state pull`".to_owned());
    } else if has("planned_values") || has("resource_changes") {
        return Err(format!("it is a plan, not a state. {WAYS}"));
    } else if has("backend") {
        return Err(format!("it only says where the state is kept. {WAYS}"));
    } else if has("format_version") {
        let Some(root) = json.pointer("/values/root_module") else {
            return Err(format!("it shows no state. {WAYS}"));
        };
        add_shown_module(root, &mut found)?;
    } else if has("lineage") {
        add_terraform_state(&json, &mut found)?;
    } else if has("deployment") {
        add_pulumi_deployment(&json["deployment"], &mut found)?;
    } else if has("checkpoint") {
        add_pulumi_deployment(&json["checkpoint"]["latest"], &mut found)?;
    } else {
        return Err(format!("it is no state of Terraform or Pulumi. {WAYS}"));
    }
    Ok(found)
}

/// A state file. An entry's `instances` are its keys and its deposed objects.
fn add_terraform_state(state: &Json, found: &mut Instances) -> Result<()> {
    if state["version"] != 4 {
        return Err("only version 4 of Terraform's state can be read".to_owned());
    }
    let resources = required_list(state, "resources")?;
    if resources.is_empty() && (state["serial"] == 0 || state["lineage"] == "") {
        return Err(
            "nothing was ever applied to it. Check the folder and the workspace".to_owned(),
        );
    }
    for resource in resources {
        if !is_ours_and_managed(resource)? {
            continue;
        }
        let parts = ["module", "type", "name"].map(|key| resource[key].as_str());
        let address = Vec::from_iter(parts.into_iter().flatten()).join(".");
        for entry in required_list(resource, "instances")? {
            let address = match &entry["index_key"] {
                Json::Null => address.clone(),
                key => format!("{address}[{key}]"),
            };
            add_terraform_entry(&entry["attributes"], address, found)?;
        }
    }
    Ok(())
}

/// A module as `terraform show -json` prints it. A deposed object is a resource of its own.
fn add_shown_module(module: &Json, found: &mut Instances) -> Result<()> {
    if !module.is_object() {
        return Err(damaged("a module is no object"));
    }
    for resource in list(module, "resources")? {
        if is_ours_and_managed(resource)? {
            let address = required_text(resource, "address")?.to_owned();
            add_terraform_entry(&resource["values"], address, found)?;
        }
    }
    for child in list(module, "child_modules")? {
        add_shown_module(child, found)?;
    }
    Ok(())
}

fn is_ours_and_managed(resource: &Json) -> Result<bool> {
    if !required_text(resource, "type")?.starts_with("nubes_") {
        return Ok(false);
    }
    match required_text(resource, "mode")? {
        "managed" => Ok(true),
        "data" | "ephemeral" => Ok(false),
        _ => Err(damaged("a resource's mode is neither managed nor data")),
    }
}

fn add_terraform_entry(attributes: &Json, address: String, found: &mut Instances) -> Result<()> {
    if !attributes.is_object() {
        return Err(damaged(&format!("{address} has no attributes")));
    }
    match attributes.get(NAME) {
        Some(_) => add(&attributes[ID], address, found),
        None => Ok(()),
    }
}

fn add_pulumi_deployment(deployment: &Json, found: &mut Instances) -> Result<()> {
    if !deployment["manifest"].is_object() {
        return Err("nothing was ever deployed to it. Check the stack".to_owned());
    }
    for resource in list(deployment, "resources")? {
        let is_ours = required_text(resource, "type")?.starts_with("nubes:");
        // Pulumi only reads an external resource, as Terraform does a data source.
        let is_managed = resource["external"] != true;
        let has_name = |side: &str| resource[side].get("resourceName").is_some();
        if is_ours && is_managed && (has_name("inputs") || has_name("outputs")) {
            let urn = required_text(resource, "urn")?.to_owned();
            add(&resource[ID], urn, found)?;
        }
    }
    Ok(())
}

fn add(id: &Json, address: String, found: &mut Instances) -> Result<()> {
    let Some(uid) = id.as_str().and_then(InstanceUid::parse) else {
        return Err(damaged(&format!("the id of {address} is no UUID")));
    };
    found.entry(uid).or_insert(address);
    Ok(())
}

/// A list that is left out where it is empty.
fn list<'a>(object: &'a Json, key: &str) -> Result<&'a [Json]> {
    match &object[key] {
        Json::Null => Ok(&[]),
        _ => required_list(object, key),
    }
}

fn required_list<'a>(object: &'a Json, key: &str) -> Result<&'a [Json]> {
    let items = object[key].as_array().map(Vec::as_slice);
    items.ok_or_else(|| damaged(&format!("{key:?} is no list")))
}

fn required_text<'a>(object: &'a Json, key: &str) -> Result<&'a str> {
    let text = object[key].as_str();
    text.ok_or_else(|| damaged(&format!("a resource has no {key:?}")))
}

fn damaged(cause: &str) -> String {
    format!("the state is damaged: {cause}")
}
