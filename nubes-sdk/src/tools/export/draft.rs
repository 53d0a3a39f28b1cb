//! A resource on its way into an export: what to write, before it is tied to others.

use std::sync::Arc;

use crate::modifier::Modifier;
use crate::resource::links::named_in;
use crate::resource::observe::refresh;
use crate::resource::{AttributeType, Fields, Params, Presence, ResourceType, Slot};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result, ServiceId};

pub struct Draft {
    pub ty: Arc<dyn ResourceType>,
    pub role: Role,
    /// The instance that it is, or acts on.
    pub instance: InstanceUid,
    /// What its label is made from.
    pub name: String,
    pub import_id: String,
    /// Its attributes. An unknown value stands for a variable.
    pub config: Object,
    /// The paths of the attributes that are secret only for the credentials in their URLs.
    pub with_credentials: Vec<String>,
}

pub enum Role {
    Instance(ServiceId),
    /// A sub-resource, with the attribute that names its parent.
    Child(String),
    /// A modifier, with its imported state.
    Modifier(Arc<Modifier>, Object),
}

impl Draft {
    /// Sets the parameters in `config` from `live`, as an import would.
    /// Gives the attributes whose live value the schema refuses, which stay unmanaged.
    pub fn fill(&mut self, fields: &Fields, live: &Params) -> Vec<String> {
        let mut state = Object::new();
        refresh(fields, &mut state, live, &Params::default());
        self.take(fields, &state, live)
    }

    /// [`Draft::fill`] for a state that is there already.
    pub fn take(&mut self, fields: &Fields, state: &Object, live: &Params) -> Vec<String> {
        let mut refused = Vec::new();
        for slot in fields.slots() {
            let value = slot.get(state);
            let place = slot.place();
            let has_credentials = !value.url_credentials().is_empty();
            if has_credentials {
                self.with_credentials.push(place.path.to_string());
            }
            let hidden =
                has_credentials || slot.field.has_secret() || live.at(slot).any(&Value::is_mask);
            let written = if hidden && !live.at(slot).is_blank() {
                Value::Unknown
            } else if !hidden && !value.is_null() && slot.field.check(value, &place).is_empty() {
                value.clone()
            } else if self.is_required(slot) {
                Value::Unknown
            } else {
                refused.extend((!hidden && !value.is_null()).then(|| place.path.to_string()));
                continue;
            };
            slot.set(&mut self.config, written);
        }
        refused
    }

    /// Whether the schema demands a value here.
    pub fn is_required(&self, slot: Slot<'_>) -> bool {
        let Some(top) = self.ty.schema().attribute(&slot.top().attribute) else {
            return false;
        };
        let own = match (&top.ty, slot.parent) {
            (AttributeType::Object(members), Some(_)) => {
                members.iter().find(|it| it.name == slot.field.attribute)
            }
            _ => Some(top),
        };
        own.is_some_and(|own| own.presence == Presence::Required)
    }

    pub fn validate(&self) -> Result<()> {
        self.ty.validate(&self.config)
    }

    /// The other instances that its parameters refer to.
    pub fn references(&self) -> Vec<InstanceUid> {
        let named = named_in(self.ty.def(), &self.config);
        let uids = named.iter().filter_map(|it| InstanceUid::parse(it));
        uids.filter(|uid| *uid != self.instance).collect()
    }

    /// The text of an attribute, if it is text.
    pub fn text(&self, attribute: &str) -> Option<&str> {
        self.config.at(attribute).as_str()
    }
}
