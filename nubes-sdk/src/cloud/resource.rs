//! What the verbs give.

use std::fmt;
use std::sync::Arc;

use crate::model::{AsSpec, Model, Spec};
use crate::resource::own::ID;
use crate::resource::{Attribute, AttributeType, Presence, ResourceType};
use crate::value::{Lookup, Object, Value};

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
            model: T::from_spec(&state),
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

    /// The attributes that are secret or have a member that is, and the outputs that are secret.
    #[doc(hidden)]
    pub fn secret_attributes(&self) -> [Vec<&str>; 2] {
        let all = self.ty.schema().attributes.iter();
        let secret = all.filter(|it| it.holds_secret());
        [false, true].map(|is_output| {
            let own =
                (secret.clone()).filter(|it| (it.presence == Presence::Computed) == is_output);
            own.map(|it| it.name.as_str()).collect()
        })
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
            (_, value) => value.mask_url_credentials(),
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
