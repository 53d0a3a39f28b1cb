//! From the JSON of a state file to values.
//!
//! A state may be older than the schema, so attributes may be missing, surplus or of another type.

use std::collections::BTreeMap;

use nubes_sdk::unstable::resource::{Attribute, AttributeType};
use nubes_sdk::unstable::value::{Object, Value};
use nubes_sdk::{Error, Path, Result};
use rmpv::Value as Packed;
use serde_json::value::RawValue;
use serde_json::{Value as Json, from_str};

use super::{Document, MAX_DEPTH, Type, malformed, too_deep};

/// Raw, because how a member is read depends on the schema.
type Members<'a> = BTreeMap<String, &'a RawValue>;

/// How a state holds a JSON-valued attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// As a string, which is what the Go provider wrote.
    Bare,
    /// As `{"value": ..., "type": ...}`.
    Typed,
}

impl Document {
    /// Reads a stored state. Attributes that the schema lacks are dropped.
    pub fn from_state(attributes: &[Attribute], json: &[u8], layout: Layout) -> Result<Self> {
        let root = Path::default();
        let stored = serde_json::from_slice(json).map_err(|_| unreadable(&root))?;
        let mut document = Self::default();
        document.object = Some(document.stored(attributes, &stored, layout, &root)?);
        Ok(document)
    }

    fn stored(
        &mut self,
        attributes: &[Attribute],
        stored: &Members,
        layout: Layout,
        parent: &Path,
    ) -> Result<Object> {
        let mut object = Object::new();
        for attribute in attributes {
            let Some(raw) = stored.get(&attribute.name) else {
                continue;
            };
            let path = parent.join(&attribute.name);
            let value = match (&attribute.ty, members(raw)) {
                (AttributeType::Object(inner), Some(members)) => {
                    Value::Object(self.stored(inner, &members, layout, &path)?)
                }
                (AttributeType::Json, Some(members))
                    if layout == Layout::Typed && members.keys().eq(["type", "value"]) =>
                {
                    let ty = Packed::Binary(members["type"].get().into());
                    let pair = vec![ty, repack(members["value"], &path, 0)?];
                    self.leaf(&Type::Dynamic, Packed::Array(pair), path)?
                }
                _ => from_str::<Json>(raw.get())
                    .map_err(|_| unreadable(&path))?
                    .into(),
            };
            object.insert(attribute.name.clone(), value);
        }
        Ok(object)
    }
}

fn members(raw: &RawValue) -> Option<Members<'_>> {
    raw.get()
        .starts_with('{')
        .then(|| from_str(raw.get()).ok())?
}

/// The msgpack that Terraform would have sent for this JSON.
fn repack(raw: &RawValue, path: &Path, depth: usize) -> Result<Packed> {
    if depth > MAX_DEPTH {
        return Err(too_deep(path));
    }
    let inner = |raw| repack(raw, path, depth + 1);
    let text = raw.get();
    Ok(match text.bytes().next() {
        Some(b'n') => Packed::Nil,
        Some(b't') => true.into(),
        Some(b'f') => false.into(),
        Some(b'"') => from_str::<String>(text)
            .map_err(|_| unreadable(path))?
            .into(),
        Some(b'[') => {
            let items: Vec<&RawValue> = from_str(text).map_err(|_| unreadable(path))?;
            Packed::Array(items.into_iter().map(inner).collect::<Result<_>>()?)
        }
        Some(b'{') => Packed::Map(
            (members(raw).ok_or_else(|| unreadable(path))?.into_iter())
                .map(|(key, member)| Ok((key.into(), inner(member)?)))
                .collect::<Result<_>>()?,
        ),
        _ => text
            .parse::<i64>()
            .map_or_else(|_| text.into(), Packed::from),
    })
}

fn unreadable(path: &Path) -> Error {
    malformed(path, "the stored state is not JSON of the expected form")
}
