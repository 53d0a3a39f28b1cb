//! What one operation allows for one field, cleaned of the catalog's placeholders.

use std::sync::{Arc, OnceLock};

use fancy_regex::Regex;
use html_escape::decode_html_entities;

use super::{Field, Kind, Value};
use crate::contract::conventions::Convention;
use crate::contract::patterns::{Form, form_of};
use crate::contract::{DataType, ParamSpec};

/// Limits and default of a field in one operation.
#[derive(Debug, Clone)]
pub struct Rules {
    /// Whether the operation needs a value, be it the default.
    pub required: bool,
    /// The default in normal form, unless it is a placeholder or a sample.
    pub default: Option<Value>,
    /// Whether there is any text in the default's place, be it a placeholder or a sample.
    pub declares_default: bool,
    /// The allowed values; empty if any value will do.
    pub allowed: Vec<String>,
    /// Whether `allowed` holds only for the installation that it came from.
    pub allowed_is_local: bool,
    /// The least number allowed.
    pub least: Option<i64>,
    /// The greatest number allowed.
    pub most: Option<i64>,
    /// The least length allowed.
    pub shortest: Option<usize>,
    /// The greatest length allowed.
    pub longest: Option<usize>,
    /// The pattern that a value must hold.
    pub pattern: Option<String>,
    compiled: Arc<OnceLock<Option<Regex>>>,
}

impl Rules {
    /// The rules that `spec`, from the catalog or a live form, sets for `field`.
    pub fn new(field: &Field, spec: &ParamSpec) -> Self {
        let default = decode_html_entities(spec.default.as_deref().unwrap_or_default());
        let least_of_type = match spec.parsed_type() {
            Some(DataType::Integer { least }) => least,
            _ => None,
        };
        let pattern = spec.regex.as_deref().filter(|pattern| !pattern.is_empty());
        Self {
            required: spec.required,
            default: real_default(field, &default),
            declares_default: !default.trim().is_empty(),
            allowed: allowed_values(&spec.value_list),
            allowed_is_local: spec.func.is_some() || field.follows(Convention::PerInstallation),
            least: spec.minvalue.max(least_of_type),
            most: spec.maxvalue,
            shortest: spec.minlength,
            longest: spec.maxlength,
            pattern: pattern.map(|pattern| decode_html_entities(pattern).into_owned()),
            compiled: Arc::default(),
        }
    }

    /// Why `value`, a known one in normal form, breaks a range, length or pattern.
    pub(super) fn breach(&self, value: &Value) -> Option<String> {
        if let Some(number) = value.as_i64() {
            match (self.least, self.most) {
                (Some(least), Some(most)) if !(least..=most).contains(&number) => {
                    return Some(format!("must be between {least} and {most}"));
                }
                (Some(least), None) if number < least => {
                    return Some(format!("must be at least {least}"));
                }
                (None, Some(most)) if number > most => {
                    return Some(format!("must be at most {most}"));
                }
                _ => {}
            }
        }
        let text = value.to_text();
        if text.is_empty() && !self.required {
            return None;
        }
        let length = text.chars().count();
        if let Some(shortest) = self.shortest.filter(|shortest| length < *shortest) {
            return Some(format!("must have at least {shortest} characters"));
        }
        if let Some(longest) = self.longest.filter(|longest| length > *longest) {
            return Some(format!("must have at most {longest} characters"));
        }
        // A pattern that we cannot compile or finish is left for the platform to judge.
        let pattern = self.pattern.as_ref()?;
        let regex = self
            .compiled
            .get_or_init(|| Regex::new(pattern).ok())
            .as_ref()?;
        (!regex.is_match(&text).unwrap_or(true)).then(|| match form_of(pattern) {
            _ if value.is_blank() => "must not be empty".to_owned(),
            Some(Form { words, example }) => format!("must be {words}, such as `{example}`"),
            None => match self.default.as_ref().map(Value::to_text) {
                Some(default) if regex.is_match(&default).unwrap_or(false) => {
                    format!("must match {pattern}, as `{default}` does")
                }
                _ => format!("must match {pattern}"),
            },
        })
    }
}

fn real_default(field: &Field, text: &str) -> Option<Value> {
    if field.follows(Convention::Sample)
        || matches!(text.trim(), "" | "{}" | "[{}]" | "null" | "\"\"")
    {
        return None;
    }
    let value = field.normalize(&text.into());
    // A list of choices, such as `false,true`, stands in some defaults' place.
    let fits = match field.kind {
        Kind::Integer => matches!(value, Value::Number(_)),
        Kind::Boolean => matches!(value, Value::Bool(_)),
        Kind::Text | Kind::Reference(_) => text.trim() != "[]",
        _ => true,
    };
    fits.then_some(value)
}

fn allowed_values(list: &[String]) -> Vec<String> {
    let items: Vec<String> = list
        .iter()
        .map(|item| decode_html_entities(item).trim().to_owned())
        .collect();
    // Some lists are a JSON array that was split at its commas.
    let items = match serde_json::from_str::<Vec<serde_json::Value>>(&items.join(",")) {
        Ok(parsed) => parsed
            .iter()
            .map(|item| Value::from(item).to_text())
            .collect(),
        Err(_) => items,
    };
    items
        .into_iter()
        .filter(|item| !matches!(item.as_str(), "" | "{}"))
        .collect()
}
