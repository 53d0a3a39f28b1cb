//! Each page's example: the sample values, all else that is needed, and what it refers to.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::resource::{Attribute, Presence};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind};
use serde::Deserialize;
use serde_json::json;
use serde_yaml::{Mapping, Value as Yaml};

use super::hcl::{self, Expression, Members};
use super::page::{Block, Page};

const LABEL: &str = "example";

/// `samples.yaml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Samples {
    needed: Mapping,
    blocks: BTreeMap<String, Mapping>,
}

pub struct Examples<'a> {
    catalog: &'a Catalog,
    pages: &'a [Page<'a>],
    samples: Samples,
}

impl<'a> Examples<'a> {
    pub fn new(catalog: &'a Catalog, pages: &'a [Page<'a>]) -> Result<Self> {
        let samples = serde_yaml::from_str(include_str!("samples.yaml"))?;
        Ok(Self {
            catalog,
            pages,
            samples,
        })
    }

    /// The page's own block, then every resource that it refers to.
    pub fn of(&self, page: &Page) -> Result<String> {
        let mut wanted = vec![(page, LABEL.to_owned())];
        let mut blocks = Vec::new();
        while let Some((page, label)) = wanted.get(blocks.len()) {
            let members = self.members(page, label)?;
            blocks.push(page.block.render(page.name, label, &members));
            for path in members.iter().flat_map(|(_, value)| value.references()) {
                let mut steps = path.split('.');
                let target = steps.next().and_then(|name| self.resource(name));
                let Some((target, label)) = target.zip(steps.next()) else {
                    continue;
                };
                let is_it = |(other, known): &(&Page, String)| {
                    std::ptr::eq(*other, target) && known == label
                };
                if !wanted.iter().any(is_it) {
                    wanted.push((target, label.to_owned()));
                }
            }
        }
        if let Some(first_needed) = blocks.get_mut(1) {
            let comment = page.language.say("What it needs:");
            first_needed.insert_str(0, &format!("# {comment}\n\n"));
        }
        Ok(blocks.join("\n"))
    }

    /// The attributes of the page's own block.
    pub fn attributes(&self, page: &Page) -> Result<Members> {
        let mut members = self.members(page, LABEL)?;
        members.retain(|(name, _)| name != "depends_on");
        Ok(members)
    }

    fn resource(&self, name: &str) -> Option<&'a Page<'a>> {
        let mut pages = self.pages.iter();
        pages.find(|page| page.block == Block::Resource && page.name == name)
    }

    fn members(&self, page: &Page, label: &str) -> Result<Members> {
        let key = match page.block {
            Block::Resource => page.name.to_owned(),
            other => format!("{} {}", other.keyword(), page.name),
        };
        let samples = [format!("{key}.{label}"), key].map(|key| self.samples.blocks.get(&key));
        let sample = |name: &str| samples.iter().flatten().find_map(|sample| sample.get(name));

        let mut members = Members::new();
        for attribute in &page.schema.attributes {
            let name = &attribute.name;
            let value = match (&attribute.field, sample(name)) {
                (Some(field), given) if given.is_some() || page.shows(attribute) => {
                    Some(self.parameter(field, given)?)
                }
                (_, Some(given)) => Some(expression(given)?),
                _ => own(page, attribute, label),
            };
            members.extend(value.map(|value| (name.clone(), value)));
        }
        if let Some(given) = sample("depends_on") {
            members.push(("depends_on".to_owned(), expression(given)?));
        }
        Ok(members)
    }

    /// The given value, completed with what the platform needs, or else one that its rules allow.
    fn parameter(&self, field: &Field, given: Option<&Yaml>) -> Result<Expression> {
        let given = given.or_else(|| self.samples.needed.get(&field.code));
        if let Some(given) = given.filter(|_| !field.is_nested()) {
            return expression(given);
        }
        let rules = field.create.as_ref().or(field.modify.as_ref());
        let allowed = rules.and_then(|rules| rules.allowed.first());
        Ok(match &field.kind {
            Kind::Object(_) => self.object(field, given)?,
            Kind::Entries(_) => Expression::List(vec![self.object(field, None)?]),
            Kind::Reference(id) => match id.and_then(|id| self.catalog.service_by_id(id)) {
                Some(service) => id_of(&service.name),
                None => Expression::text("00000000-0000-4000-8000-000000000000"),
            },
            Kind::Integer => {
                let least = rules.and_then(|rules| rules.least).unwrap_or(1);
                let number = allowed.and_then(|text| text.parse().ok()).unwrap_or(least);
                Expression::Scalar(json!(number))
            }
            Kind::Boolean => Expression::Scalar(json!(false)),
            Kind::Json | Kind::Map => Expression::Object(Members::new()),
            Kind::Array => Expression::List(vec![Expression::text(allowed.map_or(LABEL, |v| v))]),
            Kind::Text => Expression::text(allowed.map_or(LABEL, |text| text)),
        })
    }

    fn object(&self, field: &Field, given: Option<&Yaml>) -> Result<Expression> {
        let mut members = Members::new();
        for member in field.members() {
            let name = super::schema::member_name(field, member);
            let given = given.and_then(|given| given.get(name));
            if given.is_some() || member.is_needed(OperationKind::Create) {
                members.push((name.to_owned(), self.parameter(member, given)?));
            }
        }
        Ok(Expression::Object(members))
    }
}

/// The value of an attribute that is no platform parameter, if the example needs one.
fn own(page: &Page, attribute: &Attribute, label: &str) -> Option<Expression> {
    let name = attribute.name.as_str();
    let is_required = attribute.presence == Presence::Required;
    let service = page.service.map(|service| &service.name);
    match service {
        Some(service) if page.parent() == Some(name) => Some(id_of(service)),
        _ if name == "resource_name" && (is_required || service.is_some()) => Some(
            Expression::text(format!("{label}-{}", page.name).replace('_', "-")),
        ),
        _ if page.block == Block::List && name == "status" => Some(Expression::text("running")),
        _ => is_required.then(|| Expression::text("1")),
    }
}

fn id_of(service: &str) -> Expression {
    Expression::Reference(format!("{service}.{LABEL}.id"))
}

fn expression(sample: &Yaml) -> Result<Expression> {
    Ok(match sample {
        Yaml::String(text) if text.starts_with('@') => Expression::Reference(text[1..].to_owned()),
        Yaml::Sequence(items) => {
            Expression::List(items.iter().map(expression).collect::<Result<_>>()?)
        }
        Yaml::Mapping(members) => {
            let member = |(key, value): (&Yaml, &Yaml)| match key.as_str() {
                Some(key) => Ok((key.to_owned(), expression(value)?)),
                None => bail!("the key {key:?} in samples.yaml is not text"),
            };
            Expression::Object(members.iter().map(member).collect::<Result<_>>()?)
        }
        scalar => Expression::Scalar(serde_json::to_value(scalar)?),
    })
}

impl Block {
    fn render(self, name: &str, label: &str, members: &Members) -> String {
        let config = || format!("  config {{\n{}  }}\n", hcl::body(members, 2));
        let body = match self {
            Self::List => format!("  provider = nubes\n{}", config()),
            Self::Action => config(),
            _ => hcl::body(members, 1),
        };
        let keyword = self.keyword();
        format!("{keyword} \"nubes_{name}\" \"{label}\" {{\n{body}}}\n")
    }
}
