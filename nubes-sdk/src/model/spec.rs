//! A resource described by attribute names.

use std::collections::BTreeSet;
use std::fmt;

use crate::resource::own::{ID, NAME};
use crate::value::{Lookup, Object, Value};

/// A resource of any type, described by attribute names. `Debug` shows no values but its name.
#[derive(Clone)]
pub struct Spec {
    type_name: String,
    attributes: Object,
    /// The attributes that were given with `set`, and so are no mere copy of what a verb gave.
    assigned: BTreeSet<String>,
}

impl PartialEq for Spec {
    fn eq(&self, other: &Self) -> bool {
        self.type_name == other.type_name && self.attributes == other.attributes
    }
}

impl Spec {
    /// A resource of the type `type_name`, such as `dnsrecord`, with nothing set.
    ///
    /// For a service that the catalog lacks, give its id: the platform is asked to describe it.
    pub fn new(type_name: impl Into<String>) -> Self {
        Self::with_attributes(type_name, Object::new())
    }

    /// A resource with these attributes.
    pub fn with_attributes(type_name: impl Into<String>, attributes: Object) -> Self {
        Self {
            type_name: type_name.into(),
            attributes,
            assigned: BTreeSet::new(),
        }
    }

    /// Something that exists: an instance by UUID or name, a sub-resource as `<parent>/<name>`.
    pub fn existing(type_name: impl Into<String>, id: impl Into<String>) -> Self {
        Self::new(type_name).set(ID, id.into())
    }

    /// The same with one more attribute.
    #[must_use]
    pub fn set(mut self, attribute: &str, value: impl Into<Value>) -> Self {
        self.attributes.insert(attribute.to_owned(), value.into());
        self.assigned.insert(attribute.to_owned());
        self
    }

    /// The resource type's name.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// The attributes, secrets included.
    pub fn attributes(&self) -> &Object {
        &self.attributes
    }

    /// One attribute; null if it is not set.
    pub fn attribute(&self, name: &str) -> &Value {
        self.attributes.at(name)
    }

    /// Whether `name` was given with [`Spec::set`].
    pub(crate) fn is_assigned(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }

    /// The instance's name, or else the id.
    pub(crate) fn name(&self) -> Option<&str> {
        let [name, id] = [NAME, ID].map(|name| self.attribute(name).as_str());
        name.or(id)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.type_name)?;
        self.name().map_or(Ok(()), |name| write!(f, " {name:?}"))
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ")?;
        f.debug_set().entries(self.attributes.keys()).finish()
    }
}

/// A description of a resource: a [`Spec`], or a generated struct.
pub trait Model: Sized + Send + Sync {
    /// From attributes by name.
    fn from_spec(spec: &Spec) -> Self;
}

/// A struct that stands for one resource type.
pub trait Typed: Model {
    /// The resource type's name.
    const TYPE_NAME: &'static str;
}

impl Model for Spec {
    fn from_spec(spec: &Spec) -> Self {
        spec.clone()
    }
}

/// What a verb takes: a [`Spec`], a generated struct, a row, or a [`Resource`](crate::Resource) that a verb gave.
pub trait AsSpec: Send {
    /// The model that the answer comes in.
    type Model: Model;

    /// As attributes by name.
    fn as_spec(&self) -> Spec;
}

impl AsSpec for Spec {
    type Model = Self;

    fn as_spec(&self) -> Spec {
        self.clone()
    }
}

impl<S: AsSpec + Sync> AsSpec for &S {
    type Model = S::Model;

    fn as_spec(&self) -> Spec {
        (*self).as_spec()
    }
}
