//! A schema's attributes, as lists.

use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::contract::patterns::form_of;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind, Rules, Value};

use super::notes;
use super::page::{Page, Role};
use super::text::{code, prose, sentence};

/// The sections Required, Optional and Read-Only.
pub fn sections(page: &Page) -> String {
    let group = |attribute: &Attribute| match attribute.presence {
        Presence::Computed => "Read-Only",
        _ if page.needs(attribute) => "Required",
        _ => "Optional",
    };
    let mut text = String::new();
    for title in ["Required", "Optional", "Read-Only"] {
        let attributes = page.schema.attributes.iter();
        let items: String = attributes
            .filter(|attribute| group(attribute) == title && !attribute.is_typed_output)
            .map(|attribute| item(page, attribute))
            .collect();
        if !items.is_empty() {
            text.push_str(&format!("\n### {title}\n\n{items}"));
        }
    }
    text
}

/// How users write a member of `parent`: JSON keeps the API's keys.
pub fn member_name<'a>(parent: &Field, member: &'a Field) -> &'a str {
    if parent.is_nested() {
        &member.attribute
    } else {
        &member.code
    }
}

/// An attribute and its members.
pub fn item(page: &Page, attribute: &Attribute) -> String {
    let mut tags = vec![match (&attribute.field, &attribute.ty) {
        (Some(field), _) => type_of(field),
        (_, AttributeType::String) => "String",
        (_, AttributeType::Integer) => "Number",
        (_, AttributeType::Boolean) => "Boolean",
        (_, AttributeType::StringList) => "List of String",
        (_, AttributeType::StringMap) => "Map of String",
        (_, AttributeType::Json) => "JSON",
        (_, AttributeType::Object(_)) => "Object",
    }];
    tags.extend(attribute.sensitive.then_some("Sensitive"));
    tags.extend(attribute.write_only.then_some("Write-only"));
    let mut facts = vec![sentence(&attribute.description)];
    if !attribute.default.is_null() && attribute.presence != Presence::Computed {
        facts.push(format!("Default: {}.", show(&attribute.default)));
    }
    let Some(field) = attribute.field.as_ref().filter(|_| !attribute.write_only) else {
        return line(0, &attribute.name, &tags, facts);
    };
    let style = Style::of(page, attribute);
    facts = style.words(None, field);
    facts.extend(style.facts(field));
    line(0, &attribute.name, &tags, facts) + &style.members(field, 1)
}

/// What there is to say about a platform parameter depends on where it stands.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    service: &'a str,
    is_input: bool,
    /// Whether one operation creates it and another changes it.
    is_created: bool,
    is_secret: bool,
}

impl<'a> Style<'a> {
    pub fn of(page: &Page<'a>, attribute: &Attribute) -> Self {
        Self {
            service: page.service.map_or("", |it| &it.name),
            is_input: attribute.presence != Presence::Computed,
            is_created: matches!(page.role, Role::Instance | Role::Child(..)),
            is_secret: false,
        }
    }

    /// That of the members of `parent`. What holds for the whole is not repeated for each.
    pub fn inside(mut self, parent: &Field) -> Self {
        self.is_secret |= parent.secret;
        self.is_created &= parent.create.is_some() && parent.is_modifiable();
        self
    }

    /// What it means, and sample values.
    pub fn words(self, parent: Option<&Field>, field: &Field) -> Vec<String> {
        let mut words = vec![sentence(&field.description)];
        if let Some(note) = notes::on(self.service, parent, field) {
            words.extend(field.description.is_empty().then(|| sentence(&note.says)));
            words.push(sentence(&note.adds));
            let seen = Vec::from_iter(note.seen.iter().map(|it| code(it))).join(", ");
            words.extend((!seen.is_empty()).then(|| format!("Sample values: {seen}.")));
        }
        words
    }

    fn members(mut self, parent: &Field, depth: usize) -> String {
        self = self.inside(parent);
        let is_needed = |member: &Field| self.is_input && member.is_needed(OperationKind::Create);
        let item = |member: &Field| {
            let mut tags = vec![type_of(member)];
            tags.extend(is_needed(member).then_some("Required"));
            tags.extend(member.secret.then_some("Sensitive"));
            let mut facts = self.words(Some(parent), member);
            facts.extend(self.facts(member));
            line(depth, member_name(parent, member), &tags, facts)
                + &self.members(member, depth + 1)
        };
        parent.members().iter().map(item).collect()
    }

    pub fn facts(self, field: &Field) -> Vec<String> {
        let rules = field.create.as_ref().or(field.modify.as_ref());
        let Some(rules) = rules.filter(|_| self.is_input) else {
            return Vec::new();
        };
        let mut facts = limits(rules);
        let is_plain = field.members().is_empty() && !matches!(field.kind, Kind::Reference(_));
        let is_shown = is_plain && !self.is_secret && !field.has_secret();
        if let Some(default) = rules.default.as_ref().filter(|_| is_shown) {
            facts.push(format!("Catalog default: {}.", show(default)));
        }
        let notes = [
            (
                matches!(field.kind, Kind::Reference(Some(_))),
                "A UUID or a name.",
            ),
            (field.follows(Convention::OnlyGrows), "It can only grow."),
            (
                self.is_created && !field.is_modifiable(),
                "Fixed at create.",
            ),
            (
                self.is_created && field.create.is_none(),
                "Set by a change after create.",
            ),
        ];
        let notes = notes.into_iter().filter(|(holds, _)| *holds);
        facts.extend(notes.map(|(_, note)| note.to_owned()));
        facts
    }
}

fn limits(rules: &Rules) -> Vec<String> {
    let mut facts = Vec::new();
    let allowed = Vec::from_iter(rules.allowed.iter().map(|value| code(value))).join(", ");
    if rules.allowed_is_local {
        facts.push("The allowed values depend on the installation.".to_owned());
    } else if !allowed.is_empty() && allowed != "`false`, `true`" && allowed != "`true`, `false`" {
        facts.push(format!("One of {allowed}."));
    }
    if rules.allowed.is_empty() {
        facts.extend(range(rules.least, rules.most, ""));
    }
    facts.extend(range(rules.shortest, rules.longest, " characters"));
    let pattern = rules.pattern.as_deref();
    facts.extend(pattern.map(|pattern| match form_of(pattern) {
        Some(form) => format!(
            "Must be {}, such as {}.",
            prose(form.words),
            code(form.example)
        ),
        None => format!("Must match {}.", code(pattern)),
    }));
    facts
}

fn range<T: std::fmt::Display>(least: Option<T>, most: Option<T>, unit: &str) -> Option<String> {
    match (least, most) {
        (Some(least), Some(most)) => Some(format!("From {least} to {most}{unit}.")),
        (Some(least), None) => Some(format!("At least {least}{unit}.")),
        (None, Some(most)) => Some(format!("At most {most}{unit}.")),
        (None, None) => None,
    }
}

fn type_of(field: &Field) -> &'static str {
    match field.kind {
        Kind::Text | Kind::Reference(_) => "String",
        Kind::Integer => "Number",
        Kind::Boolean => "Boolean",
        Kind::Json => "JSON",
        Kind::Object(_) if field.is_nested() => "Object",
        Kind::Object(_) | Kind::Map => "JSON object",
        Kind::Array => "JSON list",
        Kind::Entries(_) => "JSON list of objects",
    }
}

fn show(value: &Value) -> String {
    code(&value.to_text())
}

fn line(depth: usize, name: &str, tags: &[&str], facts: Vec<String>) -> String {
    let mut words = vec![code(name), format!("({})", tags.join(", "))];
    words.extend(facts.into_iter().filter(|fact| !fact.is_empty()));
    format!("{}- {}\n", "    ".repeat(depth), words.join(" "))
}
