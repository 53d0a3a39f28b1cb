//! A parameter as users see it: one type and one name across the operations that take it.

use heck::ToSnakeCase;
use html_escape::decode_html_entities;

use super::{Lookup, Rules, Value};
use crate::ServiceId;
use crate::contract::conventions::{self, Convention};
use crate::contract::{DataType, ParamSpec};

/// A parameter, or a member of one.
#[derive(Debug, Clone)]
pub struct Field {
    /// The API's code.
    pub code: String,
    /// The attribute's name.
    pub attribute: String,
    /// What it means.
    pub description: String,
    /// What values it takes.
    pub kind: Kind,
    /// Whether users write it as JSON, with the API's keys.
    pub json: bool,
    /// Whether the whole value is secret.
    pub secret: bool,
    /// What the creating operation allows, if that takes it.
    pub create: Option<Rules>,
    /// What the modifying operation allows, if that takes it.
    pub modify: Option<Rules>,
    /// What the catalog leaves unsaid about it.
    pub conventions: &'static [Convention],
}

/// What values a field takes.
#[derive(Debug, Clone)]
pub enum Kind {
    /// Text.
    Text,
    /// A whole number.
    Integer,
    /// A boolean.
    Boolean,
    /// An instance's UUID or, where the service is known, its name.
    Reference(Option<ServiceId>),
    /// Any JSON.
    Json,
    /// An object with any keys.
    Map,
    /// A list of scalars, as JSON or separated by commas.
    Array,
    /// An object with these members.
    Object(Vec<Field>),
    /// A list of objects with these members.
    Entries(Vec<Field>),
}

/// Which operation's rules apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OperationKind {
    /// The one that makes the thing.
    Create,
    /// The one that changes it.
    Modify,
}

impl Field {
    /// The union, by code, of the parameters of a creating and a modifying operation.
    pub fn union(create: &[ParamSpec], modify: &[ParamSpec]) -> Vec<Self> {
        let created = create
            .iter()
            .map(|spec| Self::merge(spec, Some(spec), ParamSpec::find(modify, &spec.code)));
        let modify_only = modify
            .iter()
            .filter(|spec| ParamSpec::find(create, &spec.code).is_none())
            .map(|spec| Self::merge(spec, None, Some(spec)));
        created.chain(modify_only).collect()
    }

    /// The field for a parameter of a single operation, whose rules stand as [`OperationKind::Create`].
    pub fn of(spec: &ParamSpec) -> Self {
        Self::merge(spec, Some(spec), None)
    }

    fn merge(first: &ParamSpec, create: Option<&ParamSpec>, modify: Option<&ParamSpec>) -> Self {
        let specs = || create.into_iter().chain(modify);
        let conventions = conventions::of(&first.code);
        let kind = kind_of(create, modify, conventions);
        let description = specs()
            .find_map(|spec| spec.descr.as_deref())
            .unwrap_or_default();
        let mut field = Self {
            code: first.code.clone(),
            attribute: attribute_name(&first.code),
            description: decode_html_entities(description).into_owned(),
            json: matches!(
                kind,
                Kind::Json | Kind::Map | Kind::Array | Kind::Entries(_)
            ),
            kind,
            secret: specs().any(|spec| spec.is_sensitive)
                || conventions.contains(&Convention::Secret),
            create: None,
            modify: None,
            conventions,
        };
        field.create = create.map(|spec| Rules::new(&field, spec));
        field.modify = modify.map(|spec| Rules::new(&field, spec));
        field
    }

    /// The field for a code that no catalog describes. Only the conventions say anything of it.
    pub(crate) fn unlisted(code: &str) -> Self {
        Self::of(&ParamSpec {
            code: code.to_owned(),
            ..ParamSpec::default()
        })
    }

    /// The one of `fields` with that code, in any letter case.
    pub fn find<'a>(fields: &'a [Self], code: &str) -> Option<&'a Self> {
        fields
            .iter()
            .find(|field| field.code.eq_ignore_ascii_case(code))
    }

    /// Whether `name` is its attribute's name or, in any letter case, its code.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.attribute == name || self.code.eq_ignore_ascii_case(name)
    }

    /// The members of an object or of each entry; none for other kinds.
    pub fn members(&self) -> &[Self] {
        match &self.kind {
            Kind::Object(members) | Kind::Entries(members) => members,
            _ => &[],
        }
    }

    /// Whether its members are attributes of their own.
    pub fn is_nested(&self) -> bool {
        matches!(self.kind, Kind::Object(_)) && !self.json
    }

    /// The rules of one operation, if that takes this field.
    pub fn rules(&self, stage: OperationKind) -> Option<&Rules> {
        match stage {
            OperationKind::Create => self.create.as_ref(),
            OperationKind::Modify => self.modify.as_ref(),
        }
    }

    /// Whether a convention applies to it.
    pub fn follows(&self, convention: Convention) -> bool {
        self.conventions.contains(&convention)
    }

    /// Whether `value` makes a request that is carried out once, whatever is live.
    pub fn asks_once(&self, value: &Value) -> bool {
        (self.follows(Convention::OneTime) && value.is_true())
            || self
                .members()
                .iter()
                .any(|it| it.asks_once(value.at(&it.code)))
    }

    /// Whether it can change after create.
    pub fn is_modifiable(&self) -> bool {
        self.modify.is_some() && !self.follows(Convention::Fixed)
    }

    /// Whether the operation cannot run unless the user gives a value.
    pub fn is_needed(&self, stage: OperationKind) -> bool {
        self.rules(stage).is_some_and(|rules| {
            rules.required
                && rules.default.is_none()
                && match &self.kind {
                    Kind::Object(members) => members.iter().any(|member| member.is_needed(stage)),
                    Kind::Map => !rules.declares_default,
                    _ => true,
                }
        })
    }
}

fn kind_of(
    create: Option<&ParamSpec>,
    modify: Option<&ParamSpec>,
    conventions: &[Convention],
) -> Kind {
    let specs = || create.into_iter().chain(modify);
    let by_convention = conventions.iter().find_map(|convention| match convention {
        Convention::RefersTo(service) => Some(*service),
        _ => None,
    });
    let service = specs().find_map(|spec| spec.ref_svc_id).or(by_convention);
    let members = members_of(create, modify, conventions);
    match specs()
        .find_map(ParamSpec::parsed_type)
        .unwrap_or(DataType::String)
    {
        DataType::Uuid => Kind::Reference(service),
        DataType::String if service.is_some() || conventions.contains(&Convention::MayRefer) => {
            Kind::Reference(service)
        }
        DataType::String => Kind::Text,
        DataType::Integer { .. } => Kind::Integer,
        DataType::Boolean => Kind::Boolean,
        DataType::Json => Kind::Json,
        DataType::Array => Kind::Array,
        DataType::Map | DataType::MapFixed if members.is_empty() => Kind::Map,
        DataType::Map | DataType::MapFixed => Kind::Object(members),
        DataType::ArrayMapFixed if members.is_empty() => Kind::Json,
        DataType::ArrayMapFixed => Kind::Entries(members),
    }
}

fn members_of(
    create: Option<&ParamSpec>,
    modify: Option<&ParamSpec>,
    conventions: &[Convention],
) -> Vec<Field> {
    let [create, modify] = [create, modify].map(|spec| spec.map_or(&[][..], |s| &s.sub_params));
    let mut members = Field::union(create, modify);
    for member in &mut members {
        // Attributes nest one level deep; anything deeper is written as JSON.
        member.json |= matches!(member.kind, Kind::Object(_));
        if conventions.contains(&Convention::ZeroReleases) {
            for rules in member.create.iter_mut().chain(&mut member.modify) {
                rules.least = rules.least.min(Some(0));
            }
        }
    }
    members
}

/// `recordTTL` becomes `record_ttl`. Whatever the code holds, the result is an identifier.
fn attribute_name(code: &str) -> String {
    let name = code.to_snake_case();
    let mut plain = String::new();
    for next in name.chars() {
        if next.is_ascii_alphanumeric() || next == '_' {
            plain.push(next);
        } else {
            plain.push_str(&format!("u{:x}", u32::from(next)));
        }
    }
    if plain.starts_with(|first: char| first.is_ascii_lowercase()) {
        plain
    } else {
        format!("param_{plain}")
    }
}
