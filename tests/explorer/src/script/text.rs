//! A script as text: the host, and then a line of YAML for each line.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_yaml::Value;

use super::{Line, Script};
use crate::model::Kind;

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "host: {}", one_line(&self.host))?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = one_line(self);
        f.write_str(&text[1..text.len() - 1])
    }
}

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbered = (1..).zip(text.lines().map(str::trim));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let host = lines.next().and_then(|(_, it)| it.strip_prefix("host:"));
        let host = parse(host.context("a script starts with `host:`")?)?;
        let line = |(number, text)| parse_line(text).with_context(|| format!("line {number}"));
        let lines = lines.map(line).collect::<Result<_>>()?;
        Ok(Self { host, lines })
    }
}

fn parse_line(text: &str) -> Result<Line> {
    let line = parse(text)?;
    if let Line::Add { kind, .. } = &line {
        ensure!(Kind::named(kind).is_some(), "kinds.yaml has no {kind}");
    }
    Ok(line)
}

/// By way of JSON, where a variant is a key and not a YAML tag.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let json: serde_json::Value = serde_yaml::from_str(text)?;
    Ok(serde_json::from_str(&json.to_string())?)
}

/// `value` in YAML's flow style, without the fields that are at their defaults.
pub fn one_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("every key is text");
    flow(&serde_yaml::from_str(&json).expect("JSON is YAML"), false)
}

/// In a block's `values`, false and null mean something.
fn flow(value: &Value, is_in_values: bool) -> String {
    match value {
        Value::Mapping(entries) => {
            let shown = entries
                .iter()
                .filter(|(key, it)| is_in_values || !is_default(key, it));
            let entry = |(key, value): (&Value, &Value)| {
                let value = flow(value, is_in_values || key == "values");
                format!("{}: {value}", flow(key, false))
            };
            format!("{{{}}}", Vec::from_iter(shown.map(entry)).join(", "))
        }
        Value::Sequence(items) => {
            let items = items.iter().map(|it| flow(it, is_in_values));
            format!("[{}]", Vec::from_iter(items).join(", "))
        }
        Value::String(text) if is_plain(text) => text.clone(),
        scalar => serde_json::to_string(scalar).expect("a scalar is JSON"),
    }
}

fn is_default(key: &Value, value: &Value) -> bool {
    let is_zero_meant = key == "from_state";
    value.is_null() || *value == false || (*value == 0 && !is_zero_meant)
}

fn is_plain(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it))
        && !["true", "false", "null"].contains(&text)
}
