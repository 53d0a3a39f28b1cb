//! Writing configuration from JSON values.

use serde_json::Value;

/// A `resource` block at `address`, such as `nubes_s3.it`, with an attribute a line.
/// Strings are HCL templates, so `"${nubes_s3.it.id}"` is a reference.
pub fn resource(address: &str, attributes: &Value) -> String {
    let (kind, label) = address.split_once('.').expect("TYPE.LABEL");
    let body = members(attributes, |name| name.to_owned());
    format!("resource \"{kind}\" \"{label}\" {{\n{body}}}\n")
}

/// `block` with these lines in its `lifecycle`.
pub fn with_lifecycle(block: &str, lines: &str) -> String {
    block.replacen("{\n", &format!("{{\nlifecycle {{\n{lines}\n}}\n"), 1)
}

/// An `import` block.
pub fn import(address: &str, id: &str) -> String {
    format!(
        "import {{\n to = {address}\n id = {}\n}}\n",
        Value::from(id)
    )
}

fn members(object: &Value, key: fn(&str) -> String) -> String {
    let line = |(name, value): (&String, &Value)| match value {
        Value::Object(_) => {
            let inner = members(value, |name| Value::from(name).to_string());
            format!("{} = {{\n{inner}}}\n", key(name))
        }
        _ => format!("{} = {value}\n", key(name)),
    };
    object
        .as_object()
        .expect("an object")
        .iter()
        .map(line)
        .collect()
}
