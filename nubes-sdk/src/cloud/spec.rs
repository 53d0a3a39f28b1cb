//! What the verbs take and give.

use std::fmt;
use std::sync::Arc;

use crate::resource::controls::ID;
use crate::resource::{Attribute, AttributeType, ResourceType};
use crate::value::{Lookup, Object, Value};

pub(super) const NAME: &str = "resource_name";

/// A resource of any type, described by attribute names. `Debug` shows no values but its name.
#[derive(Clone, PartialEq)]
pub struct Spec {
    type_name: String,
    attributes: Object,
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

    /// The instance's name, or else the id.
    pub(super) fn name(&self) -> Option<&str> {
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
    /// As attributes by name.
    fn to_spec(&self) -> Spec;

    /// From attributes by name.
    fn from_spec(spec: Spec) -> Self;
}

/// A struct that stands for one resource type.
pub trait Typed: Model {
    /// The resource type's name.
    const TYPE_NAME: &'static str;
}

impl Model for Spec {
    fn to_spec(&self) -> Spec {
        self.clone()
    }

    fn from_spec(spec: Spec) -> Self {
        spec
    }
}

/// What a verb takes: a [`Model`] or a reference to one, or a [`Resource`] that a verb gave.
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

impl<T: Model> AsSpec for Resource<T> {
    type Model = T;

    fn as_spec(&self) -> Spec {
        self.state.clone()
    }
}

/// A resource as it was last seen. It dereferences to its model, and `Debug` masks its secrets.
#[derive(Clone)]
pub struct Resource<T = Spec> {
    model: T,
    state: Spec,
    ty: Arc<dyn ResourceType>,
}

impl<T: Model> Resource<T> {
    pub(super) fn new(ty: Arc<dyn ResourceType>, state: Spec) -> Self {
        Self {
            model: T::from_spec(state.clone()),
            state,
            ty,
        }
    }

    pub(super) fn cast<U: Model>(self) -> Resource<U> {
        Resource::new(self.ty, self.state)
    }
}

impl<T> Resource<T> {
    /// An instance's UUID, or `<parent UUID>/<name>` for a sub-resource.
    pub fn id(&self) -> &str {
        self.state.attribute(ID).as_str().unwrap_or_default()
    }

    /// An instance's status, such as `running`.
    pub fn status(&self) -> Option<&str> {
        self.state.attribute("status").as_str()
    }

    /// One leaf of what an instance reports, by a key such as `internalConnect.master`.
    pub fn output(&self, key: &str) -> Option<&str> {
        self.state.attribute("state_out_flat").at(key).as_str()
    }

    /// One of an instance's vault secrets.
    pub fn secret(&self, name: &str) -> Option<&str> {
        self.state.attribute("vault_secrets").at(name).as_str()
    }

    /// Every attribute and output, secrets included.
    pub fn state(&self) -> &Object {
        self.state.attributes()
    }

    /// Every attribute and output that has a value, fit to be shown: secrets are masked.
    pub fn masked(&self) -> Object {
        mask(&self.ty.schema().attributes, self.state())
    }
}

fn mask(attributes: &[Attribute], values: &Object) -> Object {
    let shown = |attribute: &Attribute| {
        let value = match (&attribute.ty, values.at(&attribute.name)) {
            (_, Value::Null) => return None,
            (_, value) if attribute.sensitive => value.masked(),
            (AttributeType::Object(members), Value::Object(values)) => {
                Value::Object(mask(members, values))
            }
            (_, value) => value.clone(),
        };
        Some((attribute.name.clone(), value))
    };
    attributes.iter().filter_map(shown).collect()
}

impl<T> std::ops::Deref for Resource<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.model
    }
}

impl<T> fmt::Debug for Resource<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Value::Object(self.masked()).to_json();
        write!(f, "{} {shown}", self.state)
    }
}
