//! A schema's attributes, as lists.

use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::contract::patterns::form_of;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind, Rules, Value};

use super::language::Language;
use super::notes;
use super::page::{Page, Role};
use super::text::{code, prose};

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
            let heading = page.language.heading(&format!("### {title}"));
            text.push_str(&format!("\n{heading}\n\n{items}"));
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
    let language = page.language;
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
    let Some(field) = attribute.field.as_ref().filter(|_| !attribute.write_only) else {
        let mut facts = vec![language.sentence(&attribute.description)];
        if !attribute.default.is_null() && attribute.presence != Presence::Computed {
            let value = show(&attribute.default);
            facts.push(language.fill("Default: {value}.", &[("value", &value)]));
        }
        return line(language, 0, &attribute.name, &tags, facts);
    };
    let style = Style::of(page, attribute);
    let mut facts = style.words(None, field);
    facts.extend(style.facts(field));
    line(language, 0, &attribute.name, &tags, facts) + &style.members(field, 1)
}

/// What there is to say about a platform parameter depends on where it stands.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    language: Language<'a>,
    service: &'a str,
    is_input: bool,
    /// Whether one operation creates it and another changes it.
    is_created: bool,
    is_secret: bool,
}

impl<'a> Style<'a> {
    pub fn of(page: &Page<'a>, attribute: &Attribute) -> Self {
        Self {
            language: page.language,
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
        let language = self.language;
        let mut words = vec![language.sentence(&field.description)];
        if let Some(note) = notes::on(self.service, parent, field) {
            if field.description.is_empty() {
                words.push(language.sentence(&note.says));
            }
            words.push(language.sentence(&note.adds));
            let seen = Vec::from_iter(note.seen.iter().map(|it| code(it))).join(", ");
            if !seen.is_empty() {
                words.push(language.fill("Sample values: {values}.", &[("values", &seen)]));
            }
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
            let name = member_name(parent, member);
            line(self.language, depth, name, &tags, facts) + &self.members(member, depth + 1)
        };
        parent.members().iter().map(item).collect()
    }

    pub fn facts(self, field: &Field) -> Vec<String> {
        let rules = field.create.as_ref().or(field.modify.as_ref());
        let Some(rules) = rules.filter(|_| self.is_input) else {
            return Vec::new();
        };
        let language = self.language;
        let mut facts = limits(language, rules);
        let is_plain = field.members().is_empty() && !matches!(field.kind, Kind::Reference(_));
        let is_shown = is_plain && !self.is_secret && !field.has_secret();
        if let Some(default) = rules.default.as_ref().filter(|_| is_shown) {
            facts.push(language.fill("Catalog default: {value}.", &[("value", &show(default))]));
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
        facts.extend(notes.map(|(_, note)| language.say(note)));
        facts
    }
}

fn limits(language: Language, rules: &Rules) -> Vec<String> {
    let mut facts = Vec::new();
    let allowed = Vec::from_iter(rules.allowed.iter().map(|value| code(value))).join(", ");
    if rules.allowed_is_local {
        facts.push(language.say("The allowed values depend on the installation."));
    } else if !allowed.is_empty() && allowed != "`false`, `true`" && allowed != "`true`, `false`" {
        facts.push(language.fill("One of {values}.", &[("values", &allowed)]));
    }
    if rules.allowed.is_empty() {
        facts.extend(range(language, rules.least, rules.most, ""));
    }
    facts.extend(range(
        language,
        rules.shortest,
        rules.longest,
        " characters",
    ));
    facts.extend(rules.pattern.as_deref().map(|it| pattern(language, it)));
    facts
}

fn pattern(language: Language, pattern: &str) -> String {
    let Some(form) = form_of(pattern) else {
        return language.fill("Must match {pattern}.", &[("pattern", &code(pattern))]);
    };
    let words = prose(&language.say(form.words));
    language.fill(
        "Must be {form}, such as {example}.",
        &[("form", &words), ("example", &code(form.example))],
    )
}

fn range<T: ToString>(
    language: Language,
    least: Option<T>,
    most: Option<T>,
    unit: &str,
) -> Option<String> {
    let words = match (&least, &most) {
        (Some(_), Some(_)) => "From {least} to {most}",
        (Some(_), None) => "At least {least}",
        (None, Some(_)) => "At most {most}",
        (None, None) => return None,
    };
    let [least, most] = [least, most].map(|it| it.as_ref().map_or_else(String::new, T::to_string));
    let values = [("least", least.as_str()), ("most", most.as_str())];
    Some(language.fill(&format!("{words}{unit}."), &values))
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

fn line(language: Language, depth: usize, name: &str, tags: &[&str], facts: Vec<String>) -> String {
    let tags = Vec::from_iter(tags.iter().map(|tag| language.say(tag)));
    let mut words = vec![code(name), format!("({})", tags.join(", "))];
    words.extend(facts.into_iter().filter(|fact| !fact.is_empty()));
    format!("{}- {}\n", "    ".repeat(depth), words.join(" "))
}
