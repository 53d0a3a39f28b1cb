//! Defaults: those that a form shows, and those that fill in a seeded instance.

use fastrand::Rng;
use html_escape::decode_html_entities;
use nubes_sdk::unstable::contract::{DataType, ParamSpec};
use serde_json::Value;

use super::uid::Uid;
use super::{Params, values};

/// Names for which the platform makes up a default. The catalog holds one draw of each.
const GENERATED: [&str; 9] = [
    "clusterName",
    "dbName",
    "domain",
    "groupName",
    "kvName",
    "policyName",
    "suffixName",
    "username",
    "vappName",
];
const RANDOM_LENGTH: usize = 8;

/// The part of a made-up default that precedes its random letters.
fn fixed_part(spec: &ParamSpec) -> Option<&str> {
    let default = spec
        .default
        .as_deref()
        .filter(|_| GENERATED.contains(&spec.code.as_str()))?;
    let (stem, tail) = default.split_at_checked(default.len().checked_sub(RANDOM_LENGTH)?)?;
    let made_up = (stem.is_empty() || stem.ends_with('-') || stem == "user")
        && tail.chars().all(|letter| letter.is_ascii_alphanumeric());
    made_up.then_some(stem)
}

/// The default that a form shows, with fresh letters from `rng` if it is a random one.
pub fn shown(spec: &ParamSpec, rng: &mut Rng) -> Option<String> {
    let letters = (0..RANDOM_LENGTH).map(|_| rng.lowercase());
    match fixed_part(spec) {
        Some(stem) => Some(stem.chars().chain(letters).collect()),
        None => spec.default.clone(),
    }
}

/// The meaning of the default, unless there is none or it is a placeholder.
pub fn value(spec: &ParamSpec) -> Option<Value> {
    let text = shown(spec, &mut Rng::new())?;
    let value = values::read(spec, &decode_html_entities(&text)).ok()?;
    Some(value).filter(|value| !value.is_null())
}

/// What a portal user who changes nothing on the form of `specs` would submit.
/// A required text with no default gets `filler`.
pub fn form(specs: &[ParamSpec], filler: &str) -> Params {
    let filled = |spec: &ParamSpec| Some((spec.code.clone(), believable(spec, filler)?));
    specs.iter().filter_map(filled).collect()
}

fn believable(spec: &ParamSpec, filler: &str) -> Option<Value> {
    if let Some(default) = value(spec).filter(|default| *default != "") {
        return Some(default);
    }
    if !spec.required {
        return None;
    }
    if let Some(first) = values::allowed(spec).first() {
        return values::read(spec, first).ok();
    }
    Some(match spec.parsed_type().unwrap_or(DataType::String) {
        DataType::String if spec.code.to_lowercase().contains("ipspace") => "no-needed".into(),
        DataType::String => filler.into(),
        DataType::Uuid => Uid::NIL.to_string().into(),
        DataType::Integer { .. } => spec.minvalue.unwrap_or(1).into(),
        DataType::Boolean => false.into(),
        DataType::Json | DataType::Map => Params::new().into(),
        DataType::MapFixed => form(&spec.sub_params, "").into(),
        DataType::Array | DataType::ArrayMapFixed => Value::Array(Vec::new()),
    })
}
