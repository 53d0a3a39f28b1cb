//! Reading Pulumi's steps and diagnostics.

use serde_json::Value;

use super::program::SECOND_PROVIDER;
use super::{Action, Change, Message};
use crate::model::values::{self, squash};
use crate::model::{Kind, Values};

/// What a preview has in place of a value that it does not know.
const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/// The kind and the name in the URN of one of our resources.
pub fn ours(urn: &Value) -> Option<(&'static Kind, String)> {
    let (_, rest) = urn.as_str()?.split_once("::nubes:index:")?;
    let (type_name, name) = rest.split_once("::")?;
    Some((Kind::of_type(type_name)?, name.to_owned()))
}

pub fn has_alias(state: &Value) -> bool {
    values::text(&state["provider"]).starts_with(SECOND_PROVIDER)
}

/// The provider's text is `property: Title: text`, after what Pulumi puts in front of it.
pub fn message(diagnostic: &Value) -> Message {
    let whole = values::text(&diagnostic["message"]);
    let is_title = |part: &&str| {
        let is_words = part
            .chars()
            .all(|it| it.is_alphabetic() || " ,-".contains(it));
        is_words && part.starts_with(char::is_uppercase) && *part != "Preview failed"
    };
    let title = whole.split([':', '*']).map(str::trim).find(is_title);
    let split = title.and_then(|title| Some((title, whole.split_once(&format!("{title}: "))?.1)));
    let (title, text) = split.unwrap_or(("", &whole));
    Message {
        address: ours(&diagnostic["urn"]).map(|(_, name)| name),
        title: title.to_owned(),
        text: text.trim().trim_start_matches("error: ").to_owned(),
    }
}

/// A replacement has three steps, of which `replace` stands for all.
pub fn change(step: &Value, all: &[Value]) -> Option<Change> {
    let old = &step["oldState"];
    let urn = step.get("urn").unwrap_or(&old["urn"]);
    let (kind, address) = ours(urn)?;
    let place = |op: &str| {
        all.iter()
            .position(|it| it["urn"] == *urn && it["op"] == op)
    };
    let action = match step["op"].as_str()? {
        "same" => Action::Nothing,
        "create" => Action::Create,
        "update" => Action::Update,
        "replace" => Action::Replace {
            creates_first: place("create-replacement") < place("delete-replaced"),
        },
        "delete-replaced"
            if place("replace").is_some_and(|at| all[at]["oldState"]["id"] == old["id"]) =>
        {
            return None;
        }
        "delete" | "delete-replaced" if old["retainOnDelete"] == true => Action::Forget,
        "delete" | "delete-replaced" => Action::Delete,
        _ => return None,
    };
    let mut before = values::object(old["outputs"].clone());
    before.insert("id".to_owned(), old["id"].clone());
    for (name, value) in old["inputs"].as_object().into_iter().flatten() {
        before.entry(name).or_insert_with(|| value.clone());
    }
    let after: Values = values::object(step["newState"]["inputs"].clone());
    let unknown = after
        .iter()
        .filter(|(_, it)| it.to_string().contains(UNKNOWN));
    let paths = step["detailedDiff"].as_object().into_iter().flatten();
    Some(Change {
        address,
        kind,
        action,
        before,
        changed: paths
            .map(|(path, _)| squash(path.split('[').next().unwrap_or(path)))
            .collect(),
        unknown: unknown.map(|(name, _)| squash(name)).collect(),
        after,
        is_deposed: old["delete"] == true,
        is_tainted: false,
        is_orphan: action == Action::Delete,
        had_alias: has_alias(old),
    })
}
