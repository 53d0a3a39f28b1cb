//! `nubes catalog show`.

use anyhow::{Context, Result};
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::contract::ServiceSpec;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Engine, Presence};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind, Rules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::{self, BOLD, Format, PLAIN, Page};

#[derive(clap::Args)]
pub struct Args {
    /// A service or another resource type, such as postgres or postgres_user
    name: Option<String>,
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
    description: String,
}

pub fn run(Args { name, format }: Args) -> Result<()> {
    let engine = load_engine()?;
    let Some(name) = name else {
        return list(&engine, &format);
    };
    let name = name.to_lowercase();
    let ty = engine.get(name.strip_prefix("nubes_").unwrap_or(&name));
    let ty = ty.context("`nubes catalog show` lists the types")?;
    let mut rows = Vec::new();
    for attribute in &ty.schema().attributes {
        add(&mut rows, "", attribute);
    }
    let service = engine.catalog().service(ty.name());
    let operations = service
        .map(|service| operations(service))
        .unwrap_or_default();
    let description = &ty.schema().description;
    let whole = json!({
        "name": ty.name(),
        "description": description,
        "attributes": rows,
        "operations": Value::from_iter(operations.clone()),
    });
    format.print(&whole, |page| {
        page.heading(format_args!("{}: {description}", ty.name()));
        page.gap();
        table(page, &rows);
        if !operations.is_empty() {
            page.gap();
            page.row(BOLD, ["OPERATION", "PARAMETERS"]);
        }
        for (name, codes) in &operations {
            page.row(PLAIN, [name, &codes.join(", ")]);
        }
    })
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

fn table(page: &mut Page, rows: &[Row]) {
    let headings = ["ATTRIBUTE", "TYPE", "USE", "DEFAULT", "LIMITS; MEANING"];
    let mut lines = vec![headings.map(str::to_owned).to_vec()];
    for row in rows {
        let mut usage = vec![row.presence];
        usage.extend((row.modifiable == Some(false)).then_some("fixed"));
        usage.extend(row.sensitive.then_some("secret"));
        let default = match &row.default {
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let description = Some(&row.description).filter(|text| !text.is_empty());
        let rest = Vec::from_iter(row.limits.iter().chain(description).cloned()).join("; ");
        lines.push(vec![
            row.name.clone(),
            row.ty.into(),
            usage.join(", "),
            default,
            rest,
        ]);
    }
    let is_narrow = !output::fits(lines.iter().map(|cells| &cells[..4]));
    for (number, mut cells) in lines.into_iter().enumerate() {
        if is_narrow {
            match cells.remove(3) {
                default if number == 0 || default.is_empty() => {}
                default => cells[3] = format!("default {default}; {}", cells[3]),
            }
        }
        page.row(if number == 0 { BOLD } else { PLAIN }, cells);
    }
}

fn add(rows: &mut Vec<Row>, prefix: &str, attribute: &Attribute) {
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
        description: attribute.description.clone(),
    };
    let Some(field) = attribute.field.as_ref().filter(|_| !attribute.write_only) else {
        return rows.push(own);
    };
    rows.push(Row {
        description: attribute.description.clone(),
        ..of_field(name.clone(), field, own.ty)
    });
    if let AttributeType::Object(members) = &attribute.ty {
        for member in members {
            add(rows, &format!("{name}."), member);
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
        rows.push(of_field(format!("{name}[].{}", member.code), member, ty));
    }
}

fn of_field(name: String, field: &Field, ty: &'static str) -> Row {
    let rules = field.create.as_ref().or(field.modify.as_ref());
    let default = rules.and_then(|rules| rules.default.as_ref());
    let needed = field.is_needed(OperationKind::Create);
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
        limits: rules.map(|it| limits(field, it)).unwrap_or_default(),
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
    let limits = [
        choices,
        range(least, most),
        range(short, long).map(|range| format!("{range} characters")),
        rules.pattern.as_ref().map(|it| format!("matches {it}")),
    ];
    limits.into_iter().flatten().collect()
}
