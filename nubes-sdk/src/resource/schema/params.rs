//! Parameter values, and the slots that tie each one to its attribute.

use std::fmt;

use crate::value::{Field, Kind, Lookup, Object, Place, Value};

/// Parameter values in normal form, by the API's codes. `Debug` shows only the codes.
#[derive(Clone, Default, PartialEq)]
pub struct Params(Object);

impl Params {
    /// The value of a top-level parameter, or null.
    pub fn get(&self, field: &Field) -> &Value {
        self.0.at(&field.code)
    }

    /// The value in a slot, or null.
    pub fn at(&self, slot: Slot<'_>) -> &Value {
        slot.read(&self.0, |field| &field.code)
    }

    /// Sets the value in a slot.
    pub fn put(&mut self, slot: Slot<'_>, value: Value) {
        slot.write(&mut self.0, value, |field| &field.code);
    }

    /// These values, with each parameter that `newer` has taken from there.
    pub fn overlaid(&self, newer: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(newer.0.clone()).collect())
    }

    /// These values, with each of `slots` that `newer` has taken from there.
    pub fn patched<'a>(&self, slots: impl Iterator<Item = Slot<'a>>, newer: &Self) -> Self {
        let mut patched = self.clone();
        for slot in slots.filter(|slot| !newer.at(*slot).is_null()) {
            patched.put(slot, newer.at(slot).clone());
        }
        patched
    }

    /// [`Field::matches`] for a parameter beside these, of which a record's type bears on the meaning.
    pub fn beside(&self, field: &Field, wanted: &Value, actual: &Value) -> bool {
        field.matches_beside(wanted, actual, &self.0)
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As a payload takes them.
    pub fn into_payload(self) -> Object {
        self.0
    }
}

impl<'a> FromIterator<(&'a Field, Value)> for Params {
    fn from_iter<I: IntoIterator<Item = (&'a Field, Value)>>(values: I) -> Self {
        let set = values.into_iter().filter(|(_, value)| !value.is_null());
        Self(set.map(|(it, value)| (it.code.clone(), value)).collect())
    }
}

impl fmt::Debug for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// What holds one value: a top-level attribute, or a member of a nested one.
#[derive(Debug, Clone, Copy)]
pub struct Slot<'a> {
    /// The nested attribute that it is a member of.
    pub parent: Option<&'a Field>,
    /// Its own field.
    pub field: &'a Field,
}

impl<'a> From<&'a Field> for Slot<'a> {
    fn from(field: &'a Field) -> Self {
        let parent = None;
        Self { parent, field }
    }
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

    /// The version of its write-only variant among `attributes`; null unless that is in use.
    pub fn version(self, attributes: &Object) -> &Value {
        const UNUSED: &Value = &Value::Null;
        let names = write_only_names(self.field).filter(|_| self.parent.is_none());
        names.map_or(UNUSED, |(_, version)| attributes.at(&version))
    }

    /// Whether it is a list that only `modify` takes. Other resources may fill such a list, so it
    /// stays null until it is configured.
    pub fn is_shared_list(self) -> bool {
        self.top().create.is_none() && matches!(self.field.kind, Kind::Entries(_) | Kind::Array)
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

/// The names of the write-only variant of a top-level secret and of its version.
pub(super) fn write_only_names(field: &Field) -> Option<(String, String)> {
    let name = &field.attribute;
    (field.has_secret() && !field.is_nested())
        .then(|| (format!("{name}_wo"), format!("{name}_wo_version")))
}
