//! What a configuration, a plan and a job have in common: the name of the thing that they are about.

use std::fmt;

use nubes_sandbox::{Job, Thing};

use super::values::{self, Values, squash};
use super::{Kind, Role};

/// A thing on the platform, or a modifier or an operation on an instance.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// The resource type without `nubes_`.
    pub type_name: String,
    /// The name of the instance, which is unique in the account.
    pub instance: String,
    /// A sub-resource's own name. Empty for all else.
    pub own: String,
}

impl Name {
    /// `values` must have the instance's name, not its UUID, in the anchor.
    pub fn of(kind: &Kind, values: &Values) -> Self {
        let own = match &kind.role {
            Role::SubResource { name, .. } => values::text(values::get(values, name)),
            _ => String::new(),
        };
        Self {
            type_name: kind.type_name().to_owned(),
            instance: values::text(values::get(values, &kind.anchor)),
            own,
        }
    }

    pub fn of_instance(service: &str, name: &str) -> Self {
        Self {
            type_name: service.to_owned(),
            instance: name.to_owned(),
            own: String::new(),
        }
    }

    pub fn of_thing(thing: &Thing) -> Self {
        let instance = Self::of_instance(&thing.service, &thing.instance);
        match &thing.sub_resource {
            Some((noun, name)) => instance.sub_resource(noun, name),
            None => instance,
        }
    }

    /// The sub-resource that `job` is about, or else its instance.
    pub fn of_job(job: &Job) -> Self {
        let instance = Self::of_instance(&job.service, &job.instance);
        let noun = job.operation.split_once('_').map_or("", |(_, noun)| noun);
        let kind = Kind::of_type(&format!("{}_{noun}", job.service));
        let Some(Role::SubResource { name, .. }) = kind.map(|it| &it.role) else {
            return instance;
        };
        let mut params = job.params.iter();
        let own = params.find(|(code, _)| squash(code) == squash(name));
        instance.sub_resource(noun, own.map_or("", |(_, value)| value))
    }

    fn sub_resource(self, noun: &str, name: &str) -> Self {
        Self {
            type_name: format!("{}_{noun}", self.type_name),
            own: name.to_owned(),
            ..self
        }
    }

    pub fn kind(&self) -> Option<&'static Kind> {
        Kind::of_type(&self.type_name)
    }

    /// Whether to erase it is to lose data. So it is with a type that we do not know.
    pub fn is_data(&self) -> bool {
        self.kind().is_none_or(Kind::is_data)
    }

    pub fn is_unlisted(&self) -> bool {
        self.kind().is_some_and(Kind::is_unlisted)
    }

    pub fn class(&self) -> &'static str {
        self.kind().map_or("thing", Kind::class)
    }

    /// The word by which a message would name it.
    pub fn word(&self) -> &str {
        if self.own.is_empty() {
            &self.instance
        } else {
            &self.own
        }
    }

    /// `NAME` or `PARENT/NAME`, as an import and `nubes create` take it.
    pub fn path(&self) -> String {
        match self.own.as_str() {
            "" => self.instance.clone(),
            own => format!("{}/{own}", self.instance),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.type_name, self.path())
    }
}
