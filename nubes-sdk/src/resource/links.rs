//! What a resource depends on, read from its own values.
//!
//! The guards, the bulk commands, `ensure_all` and the export all ask here.

use std::collections::HashSet;
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::ledger::Tie;
use super::schema::{Definition, Params};
use crate::InstanceUid;
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::contract::{Link, OverlayEntry};
use crate::value::{Kind, Lookup, Object, Value};

/// An instance that another lies in, keeps data in or uses.
pub struct ToInstance<'a> {
    /// The reference, as `code` or `code.member`.
    pub path: &'a str,
    /// The instance.
    pub target: InstanceUid,
    /// How the other depends on it.
    pub tie: Tie,
}

/// A sub-resource that another of the same parent lies in or uses.
pub struct ToSibling<'a> {
    /// The attribute whose whole value is its name. None if the name stands inside a value.
    pub attribute: Option<&'a str>,
    /// The parent's list that it is in, such as `users`.
    pub list: &'a str,
    /// Its name, in lower case.
    pub name: String,
    /// How the other depends on it.
    pub tie: Tie,
}

/// The instances that one with the parameters `params` depends on, by the services overlay.
pub fn to_instances<'a>(overlay: &'a OverlayEntry, params: &Value) -> Vec<ToInstance<'a>> {
    let links = overlay.links().filter_map(|(path, link)| {
        let tie = match link {
            Link::Inside => Tie::Inside,
            Link::StoresIn => Tie::StoresIn,
            Link::Uses | Link::Requires(_) => Tie::Uses,
        };
        let target = uid_at(params, path)?;
        Some(ToInstance { path, target, tie })
    });
    links.collect()
}

/// The sub-resources of the same parent that one with `values` depends on.
pub fn to_siblings<'a>(def: &'a Definition, values: &Params) -> Vec<ToSibling<'a>> {
    let mut links = Vec::new();
    for field in def.fields.all() {
        let is_own_name = def.identity.len() == 1 && def.is_name(field);
        let Some(name) = values.get(field).as_str() else {
            continue;
        };
        for convention in field.conventions {
            let (list, tie) = match convention {
                Convention::InsidePart(list) if !is_own_name => (list, Tie::Inside),
                Convention::UsesPart(list) if !is_own_name => (list, Tie::Uses),
                _ => continue,
            };
            links.push(ToSibling {
                attribute: Some(&field.attribute),
                list,
                name: name.to_lowercase(),
                tie,
            });
        }
    }
    let own = Value::Object(values.clone().into_payload());
    for rule in def.conditions().filter(|it| it.keeps) {
        let named = rule.has.iter().flat_map(|path| values_at(&own, path));
        links.extend(named.filter_map(Value::as_str).map(|name| ToSibling {
            attribute: None,
            list: &rule.param,
            name: name.to_lowercase(),
            tie: Tie::Uses,
        }));
    }
    links
}

/// Each instance that a description names, by name or UUID: its parent, its references, and those
/// that only give order.
pub fn named_in(def: &Definition, attributes: &Object) -> Vec<String> {
    let values = def.fields.values(attributes);
    let references = def.references(attributes, &values).into_iter();
    let mut named = Vec::from_iter(references.map(|(_, text, _)| text));
    for slot in def.fields.slots() {
        let may_name_any_service = matches!(slot.field.kind, Kind::Reference(None));
        if may_name_any_service {
            named.push(values.at(slot).to_text());
        }
    }
    for (attribute, _) in &def.after {
        named.push(attributes.at(attribute).to_text());
    }
    named.retain(|it| !it.is_empty());
    named
}

/// The instances whose UUIDs stand in the parameters of `live`. That is every reference of the
/// catalog and the services overlay, and also a server whose host name an application is given.
pub fn mentioned_in(live: &Instance) -> HashSet<InstanceUid> {
    static UUID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}").expect("it is valid")
    });
    let texts = live.params.values().map(|it| Value::from(it).to_text());
    let text = Vec::from_iter(texts).join(" ");
    let found = UUID.find_iter(&text).flatten();
    found
        .filter_map(|it| InstanceUid::parse(it.as_str()))
        .collect()
}

/// What `live` reports, parameters and outputs in one object.
pub fn reported(live: &Instance) -> Value {
    let all = live.out.iter().chain(&live.params);
    let all = all.map(|(key, json)| (key.clone(), parsed(json.into())));
    Value::Object(all.collect())
}

/// The same, with only what `paths` such as `code.member` lie in. A zone's list may be long.
pub fn reported_at(live: &Instance, paths: &[&str]) -> Value {
    let is_meant = |key: &str| {
        let mut codes = paths.iter().filter_map(|path| path.split('.').next());
        codes.any(|code| code.eq_ignore_ascii_case(key))
    };
    let all = live.out.iter().chain(&live.params);
    let meant = all.filter(|(key, _)| is_meant(key));
    let meant = meant.map(|(key, json)| (key.clone(), parsed(json.into())));
    Value::Object(meant.collect())
}

/// The parameters in a state's `state_params`.
pub fn stored_params(state_params: &Value) -> Value {
    let all = state_params.as_object().into_iter().flatten();
    Value::Object(
        all.map(|(key, it)| (key.clone(), parsed(it.clone())))
            .collect(),
    )
}

/// A structure may be reported, and is stored, as JSON text.
fn parsed(value: Value) -> Value {
    let text = value.as_str().filter(|it| it.starts_with(['{', '[']));
    let json = text.and_then(|it| it.parse::<serde_json::Value>().ok());
    json.map_or(value, Value::from)
}

/// The values at a path such as `code.member`, in any letter case. A list gives one for each entry.
pub fn values_at<'a>(params: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![params], |values, name| {
        let holders = values
            .into_iter()
            .flat_map(|it| it.as_list().unwrap_or(std::slice::from_ref(it)));
        let members = holders.filter_map(Value::as_object).flat_map(Object::iter);
        members
            .filter(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, it)| it)
            .collect()
    })
}

/// The text of the one value at a path, in lower case; empty if there is none.
pub fn text_at(params: &Value, path: &str) -> String {
    let first = values_at(params, path).into_iter().next();
    first
        .map(|it| it.to_text().trim().to_lowercase())
        .unwrap_or_default()
}

/// The instance whose UUID stands at a path.
pub fn uid_at(params: &Value, path: &str) -> Option<InstanceUid> {
    InstanceUid::parse(&text_at(params, path))
}
