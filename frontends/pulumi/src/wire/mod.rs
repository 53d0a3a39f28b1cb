//! Between Pulumi's properties and the engine's values.
//!
//! Only attribute names are re-cased. The keys inside a map or a JSON value are the user's.

mod decode;
mod encode;
mod secrets;
#[cfg(test)]
mod tests;

pub use decode::Properties;
pub use encode::{encode, encode_state, native};
use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence, Schema};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
pub use secrets::Secrets;

/// The attribute that Pulumi keeps beside the properties.
pub const ID: &str = "id";

/// The id among the properties of a state. Pulumi shows no property with such a name.
///
/// An update cannot tell Pulumi of a new id, so the one that Pulumi holds may be out of date.
const STORED_ID: &str = "__id";

/// The engine's notes on a state, as JSON text.
const STORED_NOTES: &str = "__notes";

/// The key that makes an object something special, and its value for a secret.
const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";

/// What stands for an unknown text, boolean, number, list and object. The first serves for any.
const UNKNOWN: [&str; 5] = [
    "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
];

/// Pulumi's numbers are floats, which may have rounded any number from this one up.
const ROUNDED_FROM: f64 = (1u64 << 53) as f64;

/// A place for one input: an attribute, or a member of an object attribute.
pub struct Leaf<'a> {
    pub path: Path,
    pub attribute: &'a Attribute,
    /// Whether it is sensitive, or a member of an object that is.
    pub is_sensitive: bool,
}

impl<'a> Leaf<'a> {
    /// All that a user can set.
    pub fn all(schema: &'a Schema) -> Vec<Self> {
        fn add<'a>(
            path: Path,
            attribute: &'a Attribute,
            in_secret: bool,
            leaves: &mut Vec<Leaf<'a>>,
        ) {
            let is_sensitive = in_secret || attribute.sensitive;
            match &attribute.ty {
                _ if attribute.presence == Presence::Computed => {}
                AttributeType::Object(members) => {
                    for member in members {
                        add(path.join(&member.name), member, is_sensitive, leaves);
                    }
                }
                _ => leaves.push(Leaf {
                    path,
                    attribute,
                    is_sensitive,
                }),
            }
        }
        let mut leaves = Vec::new();
        for attribute in schema.stored() {
            add(
                attribute.name.as_str().into(),
                attribute,
                false,
                &mut leaves,
            );
        }
        leaves
    }

    /// Its value. A member of an unknown object is unknown.
    pub fn get<'v>(&self, values: &'v Object) -> &'v Value {
        let (first, rest) = self.path.names().split_first().expect("a leaf has a name");
        rest.iter()
            .fold(values.at(first), |value, name| match value {
                Value::Unknown => value,
                _ => value.at(name),
            })
    }

    /// Sets its value, and makes the objects on the way.
    pub fn set(&self, mut values: &mut Object, value: Value) {
        let (last, outer) = self.path.names().split_last().expect("a leaf has a name");
        for name in outer {
            let holder = values.entry(name.clone());
            match holder.or_insert_with(|| Value::Object(Object::new())) {
                Value::Object(members) => values = members,
                _ => return,
            }
        }
        values.insert(last.clone(), value);
    }
}
