//! Writing Pulumi programs in Python.

use heck::ToUpperCamelCase;
use serde_json::Value;

/// The line that declares a resource of `kind`, such as `vc_vdc`, in a variable called `label`.
///
/// `attributes` have the engine's names, and `"${CODE}"` stands for that code.
pub fn resource(kind: &str, label: &str, attributes: &Value) -> String {
    let mut line = format!("{label} = nubes.{}({label:?}", kind.to_upper_camel_case());
    for (name, value) in attributes.as_object().unwrap() {
        let suffix = if name == "resource_name" { "_" } else { "" };
        line += &format!(", {name}{suffix}={}", literal(value));
    }
    line + ")\n"
}

/// The value of `opts` that has these arguments.
pub fn options(arguments: &str) -> Value {
    format!("${{pulumi.ResourceOptions({arguments})}}").into()
}

fn literal(value: &Value) -> String {
    let code = |text: &str| Some(text.strip_prefix("${")?.strip_suffix('}')?.to_owned());
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => code(text).unwrap_or_else(|| value.to_string()),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", "))
        }
        Value::Object(members) => {
            let member =
                |(key, it): (&String, _)| format!("{}: {}", Value::from(&**key), literal(it));
            format!(
                "{{{}}}",
                Vec::from_iter(members.iter().map(member)).join(", ")
            )
        }
    }
}
