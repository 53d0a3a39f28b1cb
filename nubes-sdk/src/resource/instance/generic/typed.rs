//! Between the generic attributes and those of a service's own type.

use super::{PARAMS, SERVICE};
use crate::resource::InstanceType;
use crate::resource::disposal::SUSPEND;
use crate::value::{Field, Kind, Lookup, Object, Place, Value};
use crate::{Error, Result};

/// A service's own type, and the way between its attributes and ours.
pub(super) struct Typed {
    pub inner: InstanceType,
    /// `params` as one JSON field, whose members are the service's parameters.
    pub whole: Field,
}

impl Typed {
    pub fn new(inner: InstanceType) -> Self {
        let as_json = |field: &Field| Field {
            json: field.json || field.is_nested(),
            ..field.clone()
        };
        let members = inner.params.fields().iter().map(as_json).collect();
        let blank = Field::unlisted(PARAMS);
        Self {
            whole: Field {
                kind: Kind::Object(members),
                json: true,
                ..blank
            },
            inner,
        }
    }

    pub fn config(&self, config: &Object) -> Result<Object> {
        Error::all(self.whole.check(config.at(PARAMS), &Place::of(&self.whole)))?;
        let mut own = config.clone();
        own.retain(|name, value| !value.is_null() && ![SERVICE, PARAMS].contains(&name.as_str()));
        // A generated configuration spells out the default. `false` would be a promise to keep it.
        if !self.inner.policy.can_suspend && own.at(SUSPEND).is_true() {
            own.remove(SUSPEND);
        }
        let lacking = own
            .keys()
            .filter(|name| self.inner.schema.attribute(name).is_none());
        Error::all(lacking.map(|name| {
            let cause = format!("{name} cannot be set: the service has no operation for it");
            Error::invalid(name.as_str(), cause)
        }))?;
        self.spread(config, &mut own);
        Ok(own)
    }

    pub fn state(&self, state: &Object) -> Object {
        let mut own = self.inner.schema.complete(state);
        self.inner
            .params
            .refresh(&mut own, &self.inner.seen(state), &Object::new());
        self.spread(state, &mut own);
        own
    }

    fn spread(&self, outer: &Object, own: &mut Object) {
        let values = self.whole.normalize(outer.at(PARAMS));
        let Some(values) = values.as_object() else {
            return;
        };
        for slot in self.inner.params.slots() {
            match slot.of(values) {
                Value::Null => {}
                text @ Value::String(_) if slot.field.json => {
                    slot.set(own, slot.field.to_attribute(text))
                }
                value => slot.set(own, value.clone()),
            }
        }
    }

    /// Moves errors on the service's parameters to `params`.
    pub fn place(&self, error: Error) -> Error {
        let first = error.attribute().names().first();
        let attribute = first.and_then(|name| self.inner.schema.attribute(name));
        if attribute.is_some_and(|attribute| attribute.field.is_some()) {
            error.all_at(PARAMS)
        } else {
            error
        }
    }
}
