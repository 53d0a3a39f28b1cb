//! A page's example as a task.

use std::collections::BTreeSet;

use serde_json::Value;

use super::super::hcl::{Expression, Members};
use super::super::page::Page;

/// The task, which registers its result under the module's name, and refers to others by theirs.
pub fn task(page: &Page, members: &Members) -> String {
    let references = members.iter().flat_map(|(_, it)| it.references());
    let needed = BTreeSet::from_iter(references.filter_map(|it| it.split('.').next()));
    let mut text = String::new();
    if !needed.is_empty() {
        let needed = Vec::from_iter(needed).join(", ");
        text += &format!("# It follows the examples of these modules: {needed}\n");
    }
    let name = page.name;
    text + &format!(
        "- name: Make sure that the {name} is as described\n  nubes.cloud.{name}:\n{}  register: {name}",
        block(members, 2)
    )
}

fn block(members: &Members, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let line = |(name, value): &(String, Expression)| match value {
        Expression::Object(inner) if !inner.is_empty() => {
            format!("{indent}{name}:\n{}", block(inner, depth + 1))
        }
        _ => format!("{indent}{name}: {}\n", inline(value)),
    };
    members.iter().map(line).collect()
}

fn inline(value: &Expression) -> String {
    match value {
        Expression::Scalar(scalar) => scalar.to_string(),
        // `TYPE.LABEL.ATTRIBUTE` loses its label.
        Expression::Reference(path) => {
            let mut steps = Vec::from_iter(path.split('.'));
            steps.remove(1);
            Value::from(format!("{{{{ {} }}}}", steps.join("."))).to_string()
        }
        Expression::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", "))
        }
        Expression::Object(members) => {
            let members = members
                .iter()
                .map(|(name, it)| format!("{name}: {}", inline(it)));
            format!("{{{}}}", Vec::from_iter(members).join(", "))
        }
    }
}
