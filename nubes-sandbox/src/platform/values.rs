//! The check that a value gets on arrival, and its meaning afterwards.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fancy_regex::Regex;
use fastrand::Rng;
use html_escape::decode_html_entities;
use nubes_sdk::unstable::contract::{DataType, ParamSpec};
use serde_json::Value;

use super::defaults;
use crate::model::params::{Params, text_of};
use crate::model::uid::Uid;

/// What a secret reads back as.
pub const MASK: &str = "*******";

/// The values that `spec` allows; none when it has no list or a placeholder for one.
pub fn allowed(spec: &ParamSpec) -> Vec<String> {
    let plain = |item: &String| {
        decode_html_entities(item)
            .trim_matches(['[', ']', '"', ' '])
            .to_owned()
    };
    let items = spec.value_list.iter().map(plain);
    items
        .filter(|item| !item.is_empty() && item != "{}")
        .collect()
}

/// Checks the text posted for `spec` and gives its meaning.
pub fn read(spec: &ParamSpec, text: &str) -> Result<Value, String> {
    let needs_json = matches!(
        spec.parsed_type(),
        Some(DataType::Json | DataType::Map | DataType::MapFixed)
    );
    match (text.is_empty(), needs_json) {
        (true, true) => Err(invalid(spec)),
        (true, false) => Ok(blank(spec)),
        (false, _) => read_filled(spec, text, false),
    }
}

/// The meaning of the default, unless there is none or it is a placeholder.
pub fn default_of(spec: &ParamSpec) -> Option<Value> {
    let text = defaults::shown(spec, &mut Rng::new())?;
    let value = read(spec, &decode_html_entities(&text)).ok()?;
    Some(value).filter(|value| !value.is_null())
}

fn blank(spec: &ParamSpec) -> Value {
    match spec.parsed_type() {
        None | Some(DataType::String | DataType::Uuid) => "".into(),
        _ => Value::Null,
    }
}

fn invalid(spec: &ParamSpec) -> String {
    let type_name = decode_html_entities(spec.data_type.as_deref().unwrap_or("string"));
    format!("Invalid format {type_name} {}:", spec.code)
}

fn read_filled(spec: &ParamSpec, text: &str, in_entry: bool) -> Result<Value, String> {
    let json = || serde_json::from_str::<Value>(text).map_err(|_| invalid(spec));
    let value = match spec.parsed_type().unwrap_or(DataType::String) {
        DataType::Uuid if Uid::parse(text).is_none() => return Err(invalid(spec)),
        DataType::String | DataType::Uuid => text.into(),
        DataType::Boolean => text.parse::<bool>().map_err(|_| invalid(spec))?.into(),
        DataType::Integer { least } => {
            let number: i64 = text.parse().map_err(|_| invalid(spec))?;
            // An entry is released with a count of 0, whatever its type says.
            if least.is_some_and(|least| number < least) && !(in_entry && number == 0) {
                return Err(invalid(spec));
            }
            check_range(spec, "value", number, spec.minvalue, spec.maxvalue)?;
            number.into()
        }
        DataType::Json => json()?,
        DataType::Map => Some(json()?)
            .filter(Value::is_object)
            .ok_or_else(|| invalid(spec))?,
        DataType::MapFixed => read_members(spec, &json()?, false)?,
        DataType::Array if !text.starts_with('[') => text.split(',').map(str::trim).collect(),
        DataType::Array => json()?,
        DataType::ArrayMapFixed => {
            let Value::Array(items) = json()? else {
                return Err(invalid(spec));
            };
            items
                .iter()
                .map(|item| read_members(spec, item, true))
                .collect::<Result<_, _>>()?
        }
    };
    check_range(
        spec,
        "length",
        text.chars().count(),
        spec.minlength,
        spec.maxlength,
    )?;
    check_list(spec, &value)?;
    check_pattern(spec, text)?;
    Ok(value)
}

fn read_members(spec: &ParamSpec, object: &Value, in_entry: bool) -> Result<Value, String> {
    let given = object.as_object().ok_or_else(|| invalid(spec))?;
    if spec.sub_params.is_empty() || (in_entry && given.is_empty()) {
        return Ok(object.clone());
    }
    let known = |key: &String| spec.sub_params.iter().any(|member| member.code == *key);
    if let Some(key) = given.keys().find(|key| !known(key)) {
        return Err(format!("Unknown sub-parameter {}.{key}", spec.code));
    }
    let mut members = Params::new();
    for member in &spec.sub_params {
        let free_text = matches!(member.parsed_type(), None | Some(DataType::String))
            && allowed(member).is_empty();
        let value = match given.get(&member.code).map(text_of) {
            Some(text) if !text.is_empty() => read_filled(member, &text, in_entry)?,
            Some(_) if free_text || !member.required => blank(member),
            None if !member.required => default_of(member).unwrap_or_default(),
            _ => {
                return Err(format!(
                    "Required sub-parameter {}.{} has no value",
                    spec.code, member.code
                ));
            }
        };
        if !value.is_null() {
            members.insert(member.code.clone(), value);
        }
    }
    Ok(members.into())
}

fn check_range<N: PartialOrd + std::fmt::Display>(
    spec: &ParamSpec,
    what: &str,
    actual: N,
    least: Option<N>,
    most: Option<N>,
) -> Result<(), String> {
    match (least, most) {
        (Some(least), _) if actual < least => {
            Err(format!("The {what} of {} is < {least}", spec.code))
        }
        (_, Some(most)) if actual > most => Err(format!("The {what} of {} is > {most}", spec.code)),
        _ => Ok(()),
    }
}

fn check_list(spec: &ParamSpec, value: &Value) -> Result<(), String> {
    let allowed = allowed(spec);
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice);
    if allowed.is_empty() || items.iter().all(|item| allowed.contains(&text_of(item))) {
        return Ok(());
    }
    Err(format!(
        "Значение отсутствует в списке '{}' ({})",
        allowed.join(","),
        spec.code
    ))
}

fn check_pattern(spec: &ParamSpec, text: &str) -> Result<(), String> {
    type Compiled = HashMap<String, Option<Arc<Regex>>>;
    static COMPILED: LazyLock<Mutex<Compiled>> = LazyLock::new(Mutex::default);

    let Some(pattern) = &spec.regex else {
        return Ok(());
    };
    // A pattern in a dialect that we cannot read lets everything through.
    let compile = || {
        Regex::new(&decode_html_entities(pattern))
            .ok()
            .map(Arc::new)
    };
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let regex = compiled
        .entry(pattern.clone())
        .or_insert_with(compile)
        .clone();
    drop(compiled);
    match regex {
        Some(regex) if !regex.is_match(text).unwrap_or(false) => Err(format!(
            "The value of {} does not match {pattern}",
            spec.code
        )),
        _ => Ok(()),
    }
}
