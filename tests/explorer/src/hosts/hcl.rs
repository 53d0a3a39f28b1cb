//! A configuration as `main.tf`.

use serde_json::Value;
use xtask::terraform::PROVIDER_ADDRESS;

use super::Goal;
use crate::model::{Block, Configuration, Kind, Renaming, option, own, values};
use crate::script::{Run, one_line};

/// `has_alias` says whether the state needs the second provider.
pub fn main_tf(goal: &Goal, has_alias: bool) -> String {
    let configuration = &goal.configuration;
    let source = format!("nubes = {{ source = \"{PROVIDER_ADDRESS}\" }}");
    let mut text = format!("terraform {{\n  required_providers {{\n    {source}\n  }}\n}}\n");
    text += &provider(&goal.run, None);
    if has_alias {
        text += &provider(&goal.run, Some("second"));
    }
    for block in configuration.in_state(goal.run.state) {
        text += &resource(configuration, block);
        text += &renames(configuration, block);
    }
    text
}

pub fn address(kind: &Kind, name: &str) -> String {
    format!("nubes_{}.{name}", kind.type_name())
}

fn section(header: &str, lines: &[String]) -> String {
    let body = String::from_iter(lines.iter().map(|line| format!("  {line}\n")));
    format!("{header} {{\n{body}}}\n")
}

fn provider(run: &Run, alias: Option<&str>) -> String {
    let mut lines = Vec::from_iter(alias.map(|alias| format!("alias = \"{alias}\"")));
    lines.extend(
        run.mode
            .map(|it| format!("on_destroy = \"{}\"", one_line(&it))),
    );
    if run.adopt {
        lines.push(format!("{} = true", own::ADOPT));
    }
    section("provider \"nubes\"", &lines)
}

fn resource(configuration: &Configuration, block: &Block) -> String {
    let is_elsewhere = |other: &Block| other.state != block.state;
    let mut attributes = configuration.resolve(&block.attributes(), is_elsewhere);
    let mut text = String::new();
    let mut lines = Vec::new();

    if let (Some((key, names)), Some(name)) = (block.repetition(), block.kind.name_attribute()) {
        let list = Value::from(names.clone());
        attributes.remove(name);
        if key == option::COUNT {
            lines.push(format!("count = {}", names.len()));
            lines.push(format!("{name} = {list}[count.index]"));
        } else {
            lines.push(format!("for_each = toset({list})"));
            lines.push(format!("{name} = each.key"));
        }
    }
    if block.is_on(option::ALIAS) {
        lines.push("provider = nubes.second".to_owned());
    }
    for (name, value) in &attributes {
        let mut value = expression(configuration, value);
        if *values::get(&block.values, option::UNKNOWN) == **name {
            let header = format!("resource \"terraform_data\" \"{}\"", block.name);
            text += &section(&header, &[format!("input = {value}")]);
            value = format!("terraform_data.{}.output", block.name);
        }
        lines.push(format!("{name} = {value}"));
    }
    let earlier = block.dependencies(configuration);
    if !earlier.is_empty() {
        let addresses = Vec::from_iter(earlier.iter().map(|it| address(it.kind, &it.name)));
        lines.push(format!("depends_on = [{}]", addresses.join(", ")));
    }
    let mut lifecycle = Vec::new();
    for name in [option::CREATE_FIRST, option::PREVENT_DESTROY] {
        if block.is_on(name) {
            lifecycle.push(format!("{name} = true"));
        }
    }
    if !block.ignored().is_empty() {
        lifecycle.push(format!("ignore_changes = [{}]", block.ignored().join(", ")));
    }
    if !lifecycle.is_empty() {
        lines.extend(section("lifecycle", &lifecycle).lines().map(String::from));
    }
    let type_name = block.kind.type_name();
    text + &section(
        &format!("resource \"nubes_{type_name}\" \"{}\"", block.name),
        &lines,
    )
}

fn renames(configuration: &Configuration, block: &Block) -> String {
    let mut text = String::new();
    for rename in configuration.renames_of(&block.label) {
        let from = format!("from = {}", address(block.kind, &rename.from));
        let to = format!("to = {}", address(block.kind, &rename.to));
        let forget = "lifecycle { destroy = false }".to_owned();
        match rename.how {
            Renaming::Untold => {}
            Renaming::Moved => text += &section("moved", &[from, to]),
            Renaming::Removed => text += &section("removed", &[from, forget]),
        }
    }
    text
}

fn expression(configuration: &Configuration, value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items = items.iter().map(|it| expression(configuration, it));
            format!("[{}]", Vec::from_iter(items).join(", "))
        }
        Value::Object(members) => {
            let member = |(key, it)| format!("{key} = {}", expression(configuration, it));
            let members = Vec::from_iter(members.iter().map(member));
            format!("{{ {} }}", members.join(", "))
        }
        _ => match configuration.follow(value) {
            Some((target, attribute)) => {
                format!("{}.{attribute}", address(target.kind, &target.name))
            }
            None => value.to_string(),
        },
    }
}
