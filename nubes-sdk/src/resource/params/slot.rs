//! A place that holds one value, among attributes and among parameters alike.

use super::write_only_names;
use crate::Error;
use crate::value::{Field, Lookup, Object, Place, Value};

/// A top-level attribute, or a member of a nested one.
#[derive(Debug, Clone, Copy)]
pub struct Slot<'a> {
    /// The nested attribute that it is a member of.
    pub parent: Option<&'a Field>,
    /// Its own field.
    pub field: &'a Field,
}

impl<'a> Slot<'a> {
    /// The top-level field that it is, or is a member of.
    pub fn top(self) -> &'a Field {
        self.parent.unwrap_or(self.field)
    }

    /// Its place, for an error.
    pub fn place(self) -> Place {
        let top = Place::of(self.top());
        self.parent
            .map_or(top.clone(), |parent| top.member(parent, self.field))
    }

    /// Its value among `attributes`.
    pub fn get(self, attributes: &Object) -> &Value {
        self.read(attributes, |field| &field.attribute)
    }

    /// Sets its value among `attributes`.
    pub fn set(self, attributes: &mut Object, value: Value) {
        if let Some(parent) = self.parent
            && attributes.at(&parent.attribute).as_object().is_none()
        {
            attributes.insert(parent.attribute.clone(), parent.to_attribute(&Value::Null));
        }
        self.write(attributes, value, |field| &field.attribute);
    }

    /// Its value among parameters in normal form.
    pub fn of(self, params: &Object) -> &Value {
        self.read(params, |field| &field.code)
    }

    /// Sets its value among parameters in normal form.
    pub fn put(self, params: &mut Object, value: Value) {
        self.write(params, value, |field| &field.code);
    }

    /// The error for an adoption that finds `actual` here, where nothing can change it.
    pub fn fixed_difference(self, wanted: &Value, actual: &Value) -> Error {
        let place = self.place();
        let [wanted, actual] = [wanted, actual].map(|value| place.show(&self.field.mask(value)));
        place.error(format!(
            "is {actual} on the platform and {wanted} in the configuration, and is fixed at \
             create. Nothing was changed. Configure the value that it has, or destroy \
             what is there first."
        ))
    }

    /// The version of its write-only variant among `attributes`; null unless that is in use.
    pub(in crate::resource) fn version(self, attributes: &Object) -> &Value {
        const UNUSED: &Value = &Value::Null;
        let names = write_only_names(self.field).filter(|_| self.parent.is_none());
        names.map_or(UNUSED, |(_, version)| attributes.at(&version))
    }

    fn read(self, values: &Object, key: fn(&Field) -> &String) -> &Value {
        match (self.parent, values.at(key(self.top()))) {
            (None, value) | (_, value @ Value::Unknown) => value,
            (Some(_), object) => object.at(key(self.field)),
        }
    }

    fn write(self, values: &mut Object, value: Value, key: fn(&Field) -> &String) {
        let empty = || Value::Object(Object::new());
        let holder = match self.parent {
            None => values,
            Some(parent) => match values.entry(key(parent).clone()).or_insert_with(empty) {
                Value::Object(members) => members,
                _ => return,
            },
        };
        holder.insert(key(self.field).clone(), value);
    }
}
