//! `nubes catalog show`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::contract::ServiceSpec;
use nubes_sdk::unstable::contract::conventions::NO_ADDRESS;
use nubes_sdk::unstable::contract::patterns::form_of;
use nubes_sdk::unstable::resource::{
    Attribute, AttributeType, Definition, Engine, Presence, ResourceType, Role,
};
use nubes_sdk::unstable::tools::account;
use nubes_sdk::unstable::value::{Field, Kind, Rules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::create::type_name;
use crate::output::{BOLD, Format, PLAIN, Page};

#[derive(clap::Args)]
pub struct Args {
    /// A service or another resource type, such as postgres or postgres_user
    name: Option<String>,
    /// Also list the attributes that only Terraform and Pulumi take
    #[arg(long, short, requires = "name")]
    all: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Row {
    name: String,
    code: Option<String>,
    #[serde(rename = "type")]
    ty: &'static str,
    /// `required`, `optional` or `output`.
    presence: &'static str,
    /// Whether it can change after create; null for an attribute that is no platform parameter.
    modifiable: Option<bool>,
    sensitive: bool,
    default: Value,
    limits: Vec<String>,
    /// A value that is known from some installation.
    example: Option<&'static str>,
    description: String,
}

pub fn run(Args { name, all, format }: Args) -> Result<()> {
    let engine = load_engine()?;
    let Some(name) = name else {
        return list(&engine, &format);
    };
    let ty = engine.get(&type_name(&engine, &name)?)?;
    let def = ty.def();
    // `create` does not take a type that needs a state, so there all is of use.
    let all = all || ty.kind().is_none();
    let mut rows = Vec::new();
    for attribute in &ty.schema().attributes {
        if all || attribute.presence == Presence::Computed || account::takes(def, attribute) {
            add(&mut rows, ty.as_ref(), "", attribute);
        }
    }
    let service = engine.catalog().service(ty.name());
    let operations = service.map(|it| operations(it)).unwrap_or_default();
    let first = account::created_first(engine.catalog(), def);
    let conditions = service.iter().flat_map(|it| &it.overlay.requires);
    let conditions = Vec::from_iter(conditions.map(|it| it.says.as_str()));
    let mut rules = Vec::from_iter(def.conditions().map(|it| it.says.as_str()));
    rules.retain(|it| !conditions.contains(it));
    rules.dedup();
    let description = &ty.schema().description;
    let whole = json!({
        "name": ty.name(),
        "description": description,
        "created_first": first,
        "prerequisites": conditions,
        "rules": rules,
        "attributes": rows,
        "operations": Value::from_iter(operations.clone()),
    });
    format.print(&whole, |page| {
        page.heading(format_args!("{}: {description}", ty.name()));
        if ty.kind().is_some() {
            page.gap();
            page.text(PLAIN, 2, usage(def));
        }
        if !first.is_empty() || !conditions.is_empty() {
            page.heading("What must exist first");
            page.text(PLAIN, 2, first.join(", then "));
            conditions.iter().for_each(|it| page.text(PLAIN, 2, it));
        }
        write_inputs(page, "Required", &rows, "required");
        write_inputs(page, "Optional", &rows, "optional");
        if !rules.is_empty() {
            page.heading("Rules");
            rules.iter().for_each(|it| page.text(PLAIN, 2, it));
        }
        write_outputs(page, &rows, all);
        if !operations.is_empty() {
            page.heading("Operations, for `nubes run`");
        }
        for (name, codes) in &operations {
            page.row(PLAIN, [format!("  {name}"), codes.join(", ")]);
        }
    })
}

fn usage(def: &Definition) -> String {
    let parts = def.identity.iter().map(|it| it.attribute.to_uppercase());
    let name = match def.role {
        Role::Instance => "NAME".to_owned(),
        _ if def.identity.is_empty() => "INSTANCE".to_owned(),
        _ => format!("PARENT/{}", Vec::from_iter(parts).join("/")),
    };
    format!("nubes create {} {name} KEY=VALUE...", def.name)
}

fn list(engine: &Engine, format: &Format) -> Result<()> {
    let types = || {
        engine
            .types()
            .map(|ty| (ty.name(), &ty.schema().description))
    };
    let all = types().map(|(name, description)| json!({"name": name, "description": description}));
    format.print(&Value::from_iter(all), |page| {
        page.row(BOLD, ["TYPE", "DESCRIPTION"]);
        types().for_each(|(name, description)| page.row(PLAIN, [name, description]));
    })
}

fn operations(service: &ServiceSpec) -> Vec<(String, Vec<String>)> {
    let operations = service.operations.iter().map(|operation| {
        let codes = operation.params.iter().map(|param| param.code.clone());
        (operation.name.clone(), codes.collect())
    });
    operations.collect()
}

/// Each attribute on a line, with what it can be below it. No table of these fits 80 columns.
fn write_inputs(page: &mut Page, heading: &str, rows: &[Row], presence: &str) {
    let is_entry_member = |row: &Row| row.name.contains("[].");
    let mut chosen = Vec::new();
    let mut is_chosen = false;
    for row in rows {
        // The members of a list's entries stay with the list. Those of an object stand for it.
        if !is_entry_member(row) {
            is_chosen = row.presence == presence && row.ty != "object";
        }
        if is_chosen {
            chosen.push(row);
        }
    }
    if !chosen.is_empty() {
        page.heading(heading);
    }
    for row in chosen {
        let mut traits = vec![row.ty.to_owned()];
        if is_entry_member(row) {
            traits.push(row.presence.to_owned());
        }
        traits.extend((row.modifiable == Some(false)).then(|| "fixed".to_owned()));
        traits.extend(row.sensitive.then(|| "secret".to_owned()));
        if !row.default.is_null() {
            traits.push(format!("default {}", row.default));
        }
        page.text(
            PLAIN,
            2,
            format_args!("{} ({})", row.name, traits.join(", ")),
        );
        let mut notes = Vec::new();
        if !row.description.is_empty() {
            notes.push(row.description.clone());
        }
        notes.extend(row.limits.iter().cloned());
        page.text(PLAIN, 6, notes.join("; "));
        if let Some(example) = row.example.filter(|it| !row.description.contains(it)) {
            page.text(PLAIN, 6, format_args!("for example: {example}"));
        }
    }
}

fn write_outputs(page: &mut Page, rows: &[Row], in_full: bool) {
    if in_full {
        return write_inputs(page, "Outputs", rows, "output");
    }
    let outputs = rows.iter().filter(|row| row.presence == "output");
    let names = Vec::from_iter(outputs.map(|row| row.name.as_str()));
    page.heading("Outputs");
    page.text(PLAIN, 2, names.join(", "));
}

fn add(rows: &mut Vec<Row>, owner: &dyn ResourceType, prefix: &str, attribute: &Attribute) {
    let name = format!("{prefix}{}", attribute.name);
    let own = Row {
        name: name.clone(),
        code: None,
        ty: match attribute.ty {
            AttributeType::String => "string",
            AttributeType::Integer => "integer",
            AttributeType::Boolean => "boolean",
            AttributeType::StringList => "list",
            AttributeType::StringMap => "map",
            AttributeType::Json => "json",
            AttributeType::Object(_) => "object",
        },
        presence: match attribute.presence {
            Presence::Required => "required",
            Presence::Computed => "output",
            Presence::Optional | Presence::OptionalComputed => "optional",
        },
        modifiable: None,
        sensitive: attribute.sensitive,
        default: attribute.default.to_json(),
        limits: Vec::new(),
        example: None,
        description: attribute.description.clone(),
    };
    let Some(field) = attribute.field.as_ref().filter(|_| !attribute.write_only) else {
        return rows.push(own);
    };
    rows.push(Row {
        description: attribute.description.clone(),
        ..of_field(owner, name.clone(), field, own.ty)
    });
    if let AttributeType::Object(members) = &attribute.ty {
        for member in members {
            add(rows, owner, &format!("{name}."), member);
        }
        return;
    }
    for member in field.members() {
        let ty = match member.kind {
            Kind::Integer => "integer",
            Kind::Boolean => "boolean",
            _ if member.json => "json",
            _ => "string",
        };
        rows.push(of_field(
            owner,
            format!("{name}[].{}", member.code),
            member,
            ty,
        ));
    }
}

fn of_field(owner: &dyn ResourceType, name: String, field: &Field, ty: &'static str) -> Row {
    let rules = field.create.as_ref().or(field.modify.as_ref());
    let default = rules.and_then(|rules| rules.default.as_ref());
    let needed = account::is_required(owner, field);
    let mut limits = rules.map(|it| limits(field, it)).unwrap_or_default();
    if account::takes_no_address(owner.def(), field) && !field.description.contains(NO_ADDRESS) {
        limits.push(format!("{NO_ADDRESS} for none"));
    }
    Row {
        name,
        code: Some(field.code.clone()),
        ty: match field.kind {
            Kind::Reference(_) => "reference",
            _ => ty,
        },
        presence: if needed { "required" } else { "optional" },
        modifiable: Some(field.is_modifiable()),
        sensitive: field.secret,
        default: default.map(|value| value.to_json()).unwrap_or_default(),
        limits,
        example: account::example_of(field),
        description: field.description.clone(),
    }
}

fn limits(field: &Field, rules: &Rules) -> Vec<String> {
    let range = |least: Option<String>, most: Option<String>| match (least, most) {
        (Some(least), Some(most)) => Some(format!("{least} to {most}")),
        (Some(least), None) => Some(format!("at least {least}")),
        (None, most) => most.map(|most| format!("at most {most}")),
    };
    let [least, most] = [rules.least, rules.most].map(|it| it.map(|it| it.to_string()));
    let [short, long] = [rules.shortest, rules.longest].map(|it| it.map(|it| it.to_string()));
    let choices = match rules.allowed.join(", ") {
        list if list.is_empty() || matches!(field.kind, Kind::Boolean) => None,
        list if rules.allowed_is_local => Some(format!("by installation, such as {list}")),
        list => Some(format!("one of {list}")),
    };
    // A list of values says all that a range would.
    let bounds = if choices.is_some() {
        None
    } else {
        range(least, most)
    };
    let pattern = rules.pattern.as_ref().map(|it| match form_of(it) {
        Some(form) => form.words.to_owned(),
        None => format!("matches {it}"),
    });
    let limits = [
        choices,
        bounds,
        range(short, long).map(|range| format!("{range} characters")),
        pattern,
    ];
    limits.into_iter().flatten().collect()
}
