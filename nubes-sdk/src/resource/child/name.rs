//! A sub-resource's name: the values of its identifying parameters, joined by `/`.

use super::ChildType;
use crate::resource::Context;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// The field that gives the delete parameter `code` its value: itself, or `xUid` for `xName`.
pub(super) fn source_of<'a>(fields: &'a [Field], code: &str) -> Option<&'a Field> {
    let reference = || Field::find(fields, &format!("{}Uid", code.strip_suffix("Name")?));
    Field::find(fields, code)
        .or_else(reference)
        .filter(|field| field.create.is_some())
}

impl ChildType {
    /// The name in `values`, which are in normal form, if every part of it is known.
    pub fn name_in(&self, values: &Object) -> Option<String> {
        let parts = self.identity.iter().map(|field| {
            let value = values.at(&field.code);
            (value.is_known() && !value.is_blank()).then(|| value.scalars().join(","))
        });
        Some(parts.collect::<Option<Vec<_>>>()?.join("/")).filter(|name| !name.is_empty())
    }

    /// Whether the parameter `code` is a part of the name.
    pub(super) fn is_name(&self, code: &str) -> bool {
        self.identity.iter().any(|field| field.code == code)
    }

    /// Those of `values` that are its name.
    pub(super) fn name_parts(&self, values: &Object) -> Object {
        self.params
            .only(values, |slot| self.is_name(&slot.field.code))
    }

    /// The values that a name stands for. The last part may hold a `/` of its own.
    pub(super) fn values_of(&self, name: &str) -> Result<Object> {
        let parts: Vec<&str> = name.splitn(self.identity.len(), '/').collect();
        if parts.len() < self.identity.len() || parts.iter().any(|part| part.is_empty()) {
            return Err(self.bad_id());
        }
        let values = self.identity.iter().zip(parts).map(|(field, part)| {
            let value = match &field.kind {
                Kind::Entries(_) => {
                    let items = Value::from(part).items();
                    Value::List(items.iter().map(|item| as_entry(field, item)).collect())
                }
                _ => part.into(),
            };
            (field.code.clone(), field.normalize(&value))
        });
        Ok(values.collect())
    }

    pub(super) fn bad_id(&self) -> Error {
        let parts = self
            .identity
            .iter()
            .map(|field| format!("<{}>", field.attribute));
        let name = parts
            .reduce(|all, next| format!("{all}/{next}"))
            .unwrap_or("<any label>".into());
        let cause = format!(
            "the id of a {} is <parent's UUID or name>/{name}",
            self.name
        );
        Error::new(ErrorKind::InvalidInput, cause)
    }

    /// What tells a sub-resource from every other in the account.
    pub(super) fn key(&self, parent: InstanceUid, values: &Object) -> Option<String> {
        Some(format!("{parent}/{}/{}", self.noun, self.name_in(values)?))
    }

    /// The parent and the name as `attributes` spell them, to pair a delete with its create.
    pub(super) fn successor_name(&self, cx: &Context, attributes: &Object) -> Option<String> {
        let parent = attributes.at(&self.parent.attribute).as_str()?;
        let values = self.params.wanted(cx, attributes);
        let known = self
            .identity
            .iter()
            .all(|field| values.at(&field.code).is_known());
        known.then(|| format!("{parent}/{}", self.name_in(&values).unwrap_or_default()))
    }

    /// The resource as a message names it.
    pub(super) fn label(&self, values: &Object) -> String {
        match self.name_in(values) {
            Some(name) => format!("{} {name:?}", self.name),
            None => self.name.clone(),
        }
    }
}

/// A bare value as an entry of `field`, under its first member.
pub(super) fn as_entry(field: &Field, value: &Value) -> Value {
    match (value, field.members().first()) {
        (Value::Object(_), _) | (_, None) => value.clone(),
        (_, Some(member)) => Value::Object(Object::from([(member.code.clone(), value.clone())])),
    }
}
