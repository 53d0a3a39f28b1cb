//! Resources whose replacement has no destroy plan.
//!
//! Terraform plans a tainted resource as a plain create, and tells us nothing of the delete before
//! it. But it has just refreshed that resource, so a create under the same name gives it away.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nubes_sdk::unstable::resource::decide::{Fate, fate};
use nubes_sdk::unstable::resource::{Definition, OnDestroy, Role};
use nubes_sdk::unstable::value::{Lookup, Object};

/// The outlines of the refreshed resources that a replacement would delete, by name.
#[derive(Default)]
pub struct Deletable(Mutex<HashMap<String, Object>>);

impl Deletable {
    /// Notes a refreshed state.
    pub fn note(&self, def: &Definition, state: &Object) {
        if !Definition::is_unfinished(state)
            && fate(def, state, OnDestroy::Default) == Ok(Fate::Delete)
            && let Some(name) = name_of(def, state)
        {
            self.all().insert(name, def.outline(state));
        }
    }

    /// The one whose name a create with `config` needs.
    pub fn in_the_way(&self, def: &Definition, config: &Object) -> Option<Object> {
        self.all().remove(&name_of(def, config)?)
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Object>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The type, the instance and, for a sub-resource, its own name.
fn name_of(def: &Definition, attributes: &Object) -> Option<String> {
    let instance = attributes.at(&def.anchor.attribute).as_str()?;
    let own = match def.role {
        Role::Instance => String::new(),
        _ => def.name_in(&def.fields.values(attributes))?,
    };
    Some(format!("{} {} {own}", def.name, instance.to_lowercase()))
}
