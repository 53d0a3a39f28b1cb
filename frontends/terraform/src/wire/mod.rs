//! Terraform's encodings of values, to and from the SDK's.
//!
//! The SDK's value does not tell a list from a set or a tuple, nor a map from an object, while
//! Terraform insists on getting back the very type that it sent. So a [`Document`] remembers how
//! such values arrived, and [`encode`] repeats that wherever a value is still the same.

mod decode;
mod encode;
mod state;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeMap;

use nubes_sdk::unstable::value::{Object, Value};
use nubes_sdk::{Error, Path, Result};
use rmpv::Value as Packed;

pub use encode::encode;
pub use state::Layout;
pub use types::Type;

/// How many collections deep an attribute's value may be.
const MAX_DEPTH: usize = 48;

/// A configuration, a plan or a state, as Terraform sent it.
#[derive(Default)]
pub struct Document {
    object: Option<Object>,
    originals: BTreeMap<Path, (Value, Packed)>,
}

impl Document {
    /// The attributes, unless the whole is null: the state before a create, or after a delete.
    pub fn object(&self) -> Option<&Object> {
        self.object.as_ref()
    }

    /// The attributes of a document that the protocol never leaves null.
    pub fn required(&self) -> Result<&Object> {
        self.object()
            .ok_or_else(|| malformed(&Path::default(), "it is null"))
    }

    /// How `value` arrived, if that is what this document holds at `path`.
    fn original(&self, path: &Path, value: &Value) -> Option<&Packed> {
        self.originals
            .get(path)
            .filter(|(held, _)| held == value)
            .map(|(_, packed)| packed)
    }
}

/// The cause never quotes the value, which may be a secret.
fn malformed(path: &Path, cause: &str) -> Error {
    Error::invalid(
        path,
        format!("cannot read the value that Terraform sent: {cause}"),
    )
}

fn too_deep(path: &Path) -> Error {
    Error::invalid(
        path,
        format!("a value may be nested at most {MAX_DEPTH} levels deep"),
    )
}
