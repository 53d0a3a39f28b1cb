//! The kinds of resource in `kinds.yaml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::own;
use super::values::{self, Values};

static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../kinds.yaml")).expect("kinds.yaml is valid")
});

/// A type of resource, what the manuals say of it, and values to write for it.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// Its name in scripts.
    pub kind: String,
    /// The resource type without `nubes_`, if that is another name.
    #[serde(rename = "type")]
    type_name: Option<String>,
    /// The sequences that it takes part in. Others get it only through a reference.
    pub themes: Vec<String>,
    #[serde(default, with = "serde_yaml::with::singleton_map")]
    pub role: Role,
    /// The attribute that names the instance on which its jobs run.
    #[serde(default = "own_name")]
    pub anchor: String,
    #[serde(default)]
    holds: Holds,
    #[serde(default)]
    pub suspends: bool,
    /// Whether the platform makes its credentials.
    #[serde(default)]
    pub rotates: bool,
    /// A valid block.
    pub values: Values,
    /// Valid changes that the platform makes in place.
    #[serde(default)]
    pub changes: Vec<Values>,
    /// Valid changes of what is fixed at create.
    #[serde(default)]
    pub fixed: Vec<Values>,
    /// Changes that break a rule of the manuals.
    #[serde(default)]
    pub breaks: Vec<Values>,
    /// Attributes, besides its name, whose value no other may have.
    #[serde(default)]
    pub unique: Vec<String>,
    /// The sub-resource that this operation erases.
    pub erases: Option<Victim>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Role {
    #[default]
    Instance,
    SubResource {
        noun: String,
        /// The attribute that holds its name.
        name: String,
        /// Whether the platform shows it.
        listed: bool,
    },
    Modifier {
        /// The values that its destroy sets.
        off: Values,
    },
    Operation,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Holds {
    #[default]
    Nothing,
    Data,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victim {
    pub kind: String,
    pub values: Values,
}

fn own_name() -> String {
    own::NAME.to_owned()
}

impl Kind {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn named(kind: &str) -> Option<&'static Self> {
        ALL.iter().find(|it| it.kind == kind)
    }

    /// The first kind of a resource type, in any spelling of that.
    pub fn of_type(name: &str) -> Option<&'static Self> {
        let name = values::squash(name);
        ALL.iter().find(|it| values::squash(it.type_name()) == name)
    }

    pub fn type_name(&self) -> &str {
        self.type_name.as_deref().unwrap_or(&self.kind)
    }

    /// The service of the instance on which its jobs run.
    pub fn service(&self) -> &str {
        let anchor = self.values[&self.anchor].as_str();
        let parent = anchor.and_then(values::reference);
        parent.map_or(self.type_name(), |(service, _)| service)
    }

    pub fn is_instance(&self) -> bool {
        self.role == Role::Instance
    }

    /// Whether any kind lies in it, or uses it.
    pub fn is_container(&self) -> bool {
        ALL.iter()
            .any(|it| values::references(&it.values).contains(&self.kind))
    }

    pub fn is_data(&self) -> bool {
        self.holds == Holds::Data
    }

    pub fn is_unlisted(&self) -> bool {
        matches!(self.role, Role::SubResource { listed: false, .. })
    }

    /// The attribute that holds the name of an instance or a sub-resource. No other kind has one.
    pub fn name_attribute(&self) -> Option<&str> {
        match &self.role {
            Role::Instance => Some(own::NAME),
            Role::SubResource { name, .. } => Some(name),
            Role::Modifier { .. } | Role::Operation => None,
        }
    }

    /// The platform's operation that does `verb` (`create`, `modify` or `delete`) to one of these.
    pub fn operation(&self, verb: &str, values: &Values) -> String {
        match &self.role {
            Role::Instance => verb.to_owned(),
            Role::SubResource { noun, .. } => format!("{verb}_{noun}"),
            Role::Modifier { .. } => "modify".to_owned(),
            Role::Operation => match values::get(values, "operation").as_str() {
                Some(operation) => operation.to_owned(),
                None => self
                    .type_name()
                    .replace(&format!("{}_", self.service()), ""),
            },
        }
    }

    /// Its role, as a violation's cause names it.
    pub fn class(&self) -> &'static str {
        match self.role {
            Role::Instance => "instance",
            Role::SubResource { listed: true, .. } => "listed sub-resource",
            Role::SubResource { listed: false, .. } => "unlisted sub-resource",
            Role::Modifier { .. } => "modifier",
            Role::Operation => "operation",
        }
    }
}
