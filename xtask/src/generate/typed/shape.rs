//! What a typed description of a resource holds, in no language's terms.

use nubes_sdk::unstable::cloud::works_without_state;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence, ResourceType};
use nubes_sdk::unstable::value::{Field, Kind, OperationKind, Rules};

/// Outputs that the handwritten base of each language offers.
const COMMON_OUTPUTS: [&str; 13] = [
    "id",
    "status",
    "state_params",
    "state_params_flat",
    "state_out",
    "state_out_flat",
    "vault_url",
    "vault_user_path",
    "vault_fields",
    "vault_secrets",
    "create_unfinished",
    "create_operation",
    "entries_imported",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Instance,
    SubResource,
    Modifier,
}

/// A resource type.
pub struct Class {
    pub name: String,
    pub role: Role,
    pub record: Record,
}

/// A resource's attributes, or the members of one of them.
pub struct Record {
    pub about: String,
    pub members: Vec<Member>,
    /// The keys whose values must not be shown.
    pub secrets: Vec<String>,
}

pub struct Member {
    /// The name in snake case.
    pub name: String,
    /// What the engine calls it: the name or, inside a JSON value, the API's code.
    pub key: String,
    pub about: String,
    pub ty: Type,
    pub usage: Usage,
    /// Whether every instance has a value for it, though a description may leave it out.
    pub is_always_set: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Required,
    Optional,
    /// A setting of ours, which the platform does not report.
    Control,
    Output,
    /// An output that the platform may not report.
    TypedOutput,
}

pub enum Type {
    Text,
    Integer,
    Boolean,
    TextList,
    TextMap,
    Json,
    Choice(Vec<String>),
    Object(Record),
    Entries(Record),
}

impl Class {
    pub fn of(ty: &dyn ResourceType, role: Role) -> Self {
        let all = &ty.schema().attributes;
        let offered = all.iter().filter(|attribute| {
            let common = attribute.presence == Presence::Computed
                && COMMON_OUTPUTS.contains(&attribute.name.as_str());
            works_without_state(attribute) && !common
        });
        let secret = all
            .iter()
            .filter(|it| works_without_state(it) && it.holds_secret());
        Self {
            name: ty.name().to_owned(),
            role,
            record: Record {
                about: ty.schema().description.clone(),
                members: offered.map(|attribute| top(attribute, role)).collect(),
                secrets: secret.map(|attribute| attribute.name.clone()).collect(),
            },
        }
    }
}

fn top(attribute: &Attribute, role: Role) -> Member {
    // The schema lets a reference or a secret be missing, for Terraform's imports. A create does not.
    let needed = |field: &Field| role != Role::Modifier && field.is_needed(OperationKind::Create);
    let usage = match (attribute.presence, &attribute.field) {
        _ if attribute.is_typed_output => Usage::TypedOutput,
        (Presence::Computed, _) => Usage::Output,
        (Presence::Required, _) => Usage::Required,
        (_, Some(field)) if needed(field) => Usage::Required,
        (_, Some(_)) => Usage::Optional,
        (_, None) => Usage::Control,
    };
    let ty = match (&attribute.field, &attribute.ty) {
        (Some(field), _) => type_of(field, role, false, false),
        (_, AttributeType::String) => Type::Text,
        (_, AttributeType::Integer) => Type::Integer,
        (_, AttributeType::Boolean) => Type::Boolean,
        (_, AttributeType::StringList) => Type::TextList,
        (_, AttributeType::StringMap) => Type::TextMap,
        _ => Type::Json,
    };
    Member {
        name: attribute.name.clone(),
        key: attribute.name.clone(),
        about: attribute.description.clone(),
        ty,
        usage,
        is_always_set: (attribute.field.iter()).any(|it| is_always_set(it, role)),
    }
}

/// A create must send it, and what it sends unasked is not blank.
fn is_always_set(field: &Field, role: Role) -> bool {
    let is_sent =
        |rules: &Rules| rules.required && rules.default.as_ref().is_some_and(|it| !it.is_blank());
    role == Role::Instance
        && !field.secret
        && (field.is_nested() || field.create.as_ref().is_some_and(is_sent))
}

fn type_of(field: &Field, role: Role, in_json: bool, in_secret: bool) -> Type {
    let (in_json, in_secret) = (in_json || field.json, in_secret || field.secret);
    let record = |members: &[Field], stage: Option<OperationKind>| {
        let key = |member: &Field| {
            if in_json {
                member.code.clone()
            } else {
                member.attribute.clone()
            }
        };
        let member = |member: &Field| Member {
            name: member.attribute.clone(),
            key: key(member),
            about: member.description.clone(),
            ty: type_of(member, role, in_json, in_secret),
            usage: match stage {
                Some(stage) if member.is_needed(stage) => Usage::Required,
                _ => Usage::Optional,
            },
            is_always_set: field.is_nested() && is_always_set(member, role),
        };
        let secret = members
            .iter()
            .filter(|member| in_secret || member.has_secret());
        Record {
            about: field.description.clone(),
            members: members.iter().map(member).collect(),
            secrets: secret.map(key).collect(),
        }
    };
    let creates =
        (role != Role::Modifier && field.create.is_some()).then_some(OperationKind::Create);
    match &field.kind {
        Kind::Integer => Type::Integer,
        Kind::Boolean => Type::Boolean,
        Kind::Json | Kind::Map | Kind::Array => Type::Json,
        Kind::Object(members) => Type::Object(record(members, creates)),
        // An entry is always given whole, also to a modify.
        Kind::Entries(members) => {
            Type::Entries(record(members, creates.or(Some(OperationKind::Modify))))
        }
        Kind::Reference(_) => Type::Text,
        Kind::Text => {
            let mut choices = Vec::new();
            for choice in [OperationKind::Create, OperationKind::Modify]
                .map(|stage| field.choices(stage, None))
                .concat()
            {
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            if choices.is_empty() || in_secret {
                Type::Text
            } else {
                Type::Choice(choices)
            }
        }
    }
}
