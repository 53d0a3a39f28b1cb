//! A module's options and return values.

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::task::{UPDATE_SECRETS, is_input, is_reported};
use nubes_sdk::unstable::resource::own::{DELETE, KEEP, SUSPEND, SUSPENDED};
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Definition, Presence};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind};
use serde_json::{Map, Value, json};

use super::super::page::Page;
use super::super::schema::{Style, member_name};
use super::super::text::sentence;
use super::{markup, notes};

/// What every module takes besides its attributes. The settings are in `module_utils/package.py`.
const TAKEN_OPTIONS: &str = "state on_destroy update_secrets profile api_endpoint api_token \
    api_token_file ca_file insecure user_agent log_level request_timeout max_requests";

/// The keys of a result that are ours, or that Ansible acts on.
const TAKEN_RESULTS: &str = "action changed diff failed msg rc results skipped warnings \
    deprecations exception invocation add_host add_group instance_id operation_id exists";

/// The flags whose usual description speaks of a state or a replacement.
const REWORDED: [(&str, &str); 4] = [
    (KEEP, "Have `state: absent` leave it as it is."),
    (
        DELETE,
        "Have `state: absent` delete it for good, with its data.",
    ),
    (SUSPEND, "If false, `state: absent` leaves it running."),
    (
        SUSPENDED,
        "Whether it is to be suspended. If this is left out, it is resumed.",
    ),
];

pub struct ModuleOption {
    pub name: String,
    /// What Ansible checks.
    pub spec: Value,
    /// What `ansible-doc` shows.
    pub doc: Value,
}

pub fn all(page: &Page, def: &Definition) -> Result<Vec<ModuleOption>> {
    let mut options = Vec::new();
    for attribute in page.schema.attributes.iter().filter(|it| is_input(it)) {
        check_free(page, attribute, TAKEN_OPTIONS)?;
        options.push(of_attribute(page, def, attribute));
    }

    let states = match notes::can_be_absent(def) {
        true => json!(["present", "absent"]),
        false => json!(["present"]),
    };
    options.push(plain(
        "state",
        json!({"type": "str", "choices": states, "default": "present"}),
        "Whether it is to exist.",
    ));
    options.push(plain(
        "on_destroy",
        json!({"type": "str", "choices": ["freeze", "rollback", "delete"]}),
        "A mode for O(state=absent), meant for a whole play. V(freeze) suspends what can be \
         suspended, and leaves the rest. V(rollback) also undoes modifiers. Neither deletes, \
         whatever a flag says. V(delete) deletes, data too.",
    ));
    let mut slots = def.fields.slots();
    if slots.any(|it| it.field.has_secret() && it.field.is_modifiable()) {
        options.push(plain(
            UPDATE_SECRETS,
            json!({"type": "bool"}),
            "A secret that the platform hides cannot be compared. If true it is sent on each run, \
             and if false only with another change. Left out, it is as false, with a warning.",
        ));
    }
    Ok(options)
}

fn plain(name: &str, spec: Value, description: &str) -> ModuleOption {
    let mut doc = spec.clone();
    doc["description"] = description.into();
    let name = name.to_owned();
    ModuleOption { name, spec, doc }
}

/// The engine checks each value, so Ansible passes it on raw. Only our flags take its `yes` and `"true"`.
fn of_attribute(page: &Page, def: &Definition, attribute: &Attribute) -> ModuleOption {
    let is_flag = attribute.field.is_none() && matches!(attribute.ty, AttributeType::Boolean);
    let mut spec = json!({"type": if is_flag { "bool" } else { "raw" }});

    let mut doc = match &attribute.field {
        Some(field) => parameter(Style::of(page, attribute), None, field),
        None => {
            let reworded = REWORDED.iter().find(|(name, _)| *name == attribute.name);
            let words = reworded.map_or(attribute.description.as_str(), |it| it.1);
            json!({"type": type_of(attribute), "description": [markup::of(&sentence(words))]})
        }
    };
    if !attribute.default.is_null() {
        doc["default"] = attribute.default.to_json();
    }
    let is_name = attribute.field.as_ref().is_some_and(|it| def.is_name(it));
    if attribute.name == def.anchor.attribute {
        spec["required"] = true.into();
        doc["required"] = true.into();
    } else if is_name {
        doc["required"] = true.into();
    } else if page.needs(attribute) {
        add_line(&mut doc, "Required for O(state=present).");
    }
    let name = attribute.name.clone();
    ModuleOption { name, spec, doc }
}

fn parameter(style: Style, parent: Option<&Field>, field: &Field) -> Value {
    let mut lines = style.words(parent, field);
    lines.extend(style.facts(field));
    lines.extend(field.secret.then(|| "It is never shown.".to_owned()));
    lines.retain(|it| !it.is_empty());
    let text = markup::of(&lines.join(" "));
    let mut doc = json!({"type": type_of_field(field), "description": []});
    if !text.is_empty() {
        add_line(&mut doc, &text);
    }
    if let Kind::Array | Kind::Entries(_) = field.kind {
        doc["elements"] = json!(if field.members().is_empty() {
            "raw"
        } else {
            "dict"
        });
    }
    for member in field.members() {
        let mut inner = parameter(style.inside(field), Some(field), member);
        if member.is_needed(OperationKind::Create) {
            add_line(&mut inner, "Required for O(state=present).");
        }
        doc["suboptions"][member_name(field, member)] = inner;
    }
    doc
}

fn add_line(doc: &mut Value, line: &str) {
    if let Some(lines) = doc["description"].as_array_mut() {
        lines.push(line.into());
    }
}

/// The outputs, and one entry for the options that come back with their live values.
pub fn returned(page: &Page) -> Result<Value> {
    let action = "What was done, or in check mode would be: V(create), V(update), V(suspend), \
                  V(resume), V(delete), V(undo) or V(nothing).";
    let mut returned = Map::new();
    let entry = json!({"description": action, "type": "str", "returned": "success"});
    returned.insert("action".to_owned(), entry);
    for attribute in page.schema.attributes.iter().filter(|it| is_reported(it)) {
        check_free(page, attribute, TAKEN_RESULTS)?;
        let description = match attribute.presence {
            Presence::Computed => markup::of(&sentence(&attribute.description)),
            _ => format!("The value of O({}).", attribute.name),
        };
        let entry = json!({
            "description": description,
            "type": type_of(attribute),
            "returned": "with O(state=present)",
        });
        returned.insert(attribute.name.clone(), entry);
    }
    Ok(returned.into())
}

fn check_free(page: &Page, attribute: &Attribute, taken: &str) -> Result<()> {
    let name = &attribute.name;
    let is_free = !name.starts_with("ansible_") && taken.split(' ').all(|it| it != name);
    ensure!(
        is_free,
        "{name} of {} means something else in Ansible",
        page.name
    );
    Ok(())
}

fn type_of(attribute: &Attribute) -> &'static str {
    match (&attribute.field, &attribute.ty) {
        (Some(field), _) => type_of_field(field),
        (_, AttributeType::String) => "str",
        (_, AttributeType::Integer) => "int",
        (_, AttributeType::Boolean) => "bool",
        (_, AttributeType::StringList) => "list",
        (_, AttributeType::StringMap | AttributeType::Object(_)) => "dict",
        (_, AttributeType::Json) => "raw",
    }
}

fn type_of_field(field: &Field) -> &'static str {
    match field.kind {
        Kind::Text | Kind::Reference(_) => "str",
        Kind::Integer => "int",
        Kind::Boolean => "bool",
        Kind::Json => "raw",
        Kind::Object(_) | Kind::Map => "dict",
        Kind::Array | Kind::Entries(_) => "list",
    }
}
