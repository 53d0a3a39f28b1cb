//! From msgpack to values.

use nubes_sdk::unstable::resource::{Attribute, AttributeType};
use nubes_sdk::unstable::value::{Object, Value};
use nubes_sdk::{Error, Path, Result};
use rmpv::Value as Packed;
use rmpv::decode::{Error as PackError, read_value_with_max_depth};
use serde_json::Number;

use super::{Document, MAX_DEPTH, Type, malformed, too_deep};
use crate::proto::DynamicValue;

/// rmpv counts two for each collection, and an attribute lies a few levels inside its document.
const PACKED_DEPTH: usize = 2 * (MAX_DEPTH + 8);

impl Document {
    /// Reads a message's value. An absent one is null.
    pub fn decode(attributes: &[Attribute], value: Option<&DynamicValue>) -> Result<Self> {
        let mut document = Self::default();
        let Some(value) = value else {
            return Ok(document);
        };
        let root = Path::default();
        let mut rest = value.msgpack.as_slice();
        let packed = match read_value_with_max_depth(&mut rest, PACKED_DEPTH) {
            Ok(packed) if rest.is_empty() => packed,
            Err(PackError::DepthLimitExceeded) => return Err(too_deep(&root)),
            _ => return Err(malformed(&root, "it is not msgpack")),
        };
        document.object = match packed {
            Packed::Nil => None,
            Packed::Map(entries) => Some(document.members(attributes, entries, &root)?),
            _ => return Err(malformed(&root, "it is not an object")),
        };
        Ok(document)
    }

    fn members(
        &mut self,
        attributes: &[Attribute],
        entries: Vec<(Packed, Packed)>,
        parent: &Path,
    ) -> Result<Object> {
        let mut object = Object::new();
        for (key, packed) in entries {
            let attribute = (attributes.iter())
                .find(|attribute| key.as_str() == Some(&attribute.name))
                .ok_or_else(|| malformed(parent, "it has an attribute that the schema lacks"))?;
            let path = parent.join(&attribute.name);
            let value = match (&attribute.ty, packed) {
                (AttributeType::Object(members), Packed::Map(entries)) => {
                    Value::Object(self.members(members, entries, &path)?)
                }
                (ty, packed) => self.leaf(&ty.into(), packed, path)?,
            };
            object.insert(attribute.name.clone(), value);
        }
        Ok(object)
    }

    /// Reads one attribute, and keeps its encoding if the value alone could not give that back.
    pub(super) fn leaf(&mut self, ty: &Type, packed: Packed, path: Path) -> Result<Value> {
        let value = unpack(ty, &packed, &path, 0)?;
        if *ty == Type::Dynamic || !value.is_known() {
            self.originals.insert(path, (value.clone(), packed));
        }
        Ok(value)
    }
}

fn unpack(ty: &Type, packed: &Packed, path: &Path, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(too_deep(path));
    }
    let mismatch = || malformed(path, "it does not fit its type");
    let inner = |ty, packed| unpack(ty, packed, path, depth + 1);
    Ok(match (ty, packed) {
        (_, Packed::Nil) => Value::Null,
        (_, Packed::Ext(..)) => Value::Unknown,
        (Type::Bool, Packed::Boolean(flag)) => Value::Bool(*flag),
        (Type::String, Packed::String(text)) => text.as_str().ok_or_else(mismatch)?.into(),
        (Type::Number, _) => Value::Number(
            number(packed).ok_or_else(|| Error::invalid(path, "a number must be finite"))?,
        ),
        (Type::Dynamic, Packed::Array(pair)) => {
            let [Packed::Binary(ty), packed] = pair.as_slice() else {
                return Err(mismatch());
            };
            let ty = Type::parse(ty).ok_or_else(|| malformed(path, "its type is unreadable"))?;
            unpack(&ty, packed, path, depth)?
        }
        (Type::List(ty) | Type::Set(ty), Packed::Array(items)) => Value::List(
            items
                .iter()
                .map(|item| inner(ty, item))
                .collect::<Result<_>>()?,
        ),
        (Type::Tuple(types), Packed::Array(items)) if types.len() == items.len() => Value::List(
            types
                .iter()
                .zip(items)
                .map(|(ty, item)| inner(ty, item))
                .collect::<Result<_>>()?,
        ),
        (Type::Map(_) | Type::Object(_), Packed::Map(entries)) => {
            let mut members = Object::new();
            for (key, member) in entries {
                let key = key.as_str().ok_or_else(mismatch)?;
                let ty = ty.member(key).ok_or_else(mismatch)?;
                members.insert(key.to_owned(), inner(ty, member)?);
            }
            Value::Object(members)
        }
        _ => return Err(mismatch()),
    })
}

/// Terraform sends as text what no machine number holds exactly.
fn number(packed: &Packed) -> Option<Number> {
    match packed {
        Packed::Integer(whole) => whole.to_string().parse().ok(),
        Packed::String(digits) => digits.as_str()?.parse().ok(),
        // The shortest spelling of a large float ends in zeros that are not its digits.
        _ => match packed.as_f64()? {
            whole if whole.fract() == 0.0 => format!("{whole:.0}").parse().ok(),
            fraction => Number::from_f64(fraction),
        },
    }
}
