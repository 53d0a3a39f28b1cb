//! The limit on the size of one attribute's value.

use super::{Place, Value};
use crate::{Error, Result};

/// The most that one attribute may hold: the bytes of its text, keys and digits.
///
/// A zone of 20,000 records takes less than half of it.
pub const MAX_BYTES: usize = 4 << 20;

/// Refuses a value past [`MAX_BYTES`]. It copies and parses nothing, so it goes before all that does.
pub fn check_size(value: &Value, place: &Place) -> Result<()> {
    if bytes_in(value) > MAX_BYTES {
        return Err(too_large(place));
    }
    Ok(())
}

/// The error for a value past [`MAX_BYTES`].
pub fn too_large(place: &Place) -> Error {
    let limit = MAX_BYTES >> 20;
    place.error(format!(
        "is larger than the limit of {limit} MiB for one value"
    ))
}

fn bytes_in(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Number(number) => number.as_str().len(),
        Value::List(items) => items.iter().map(|item| 1 + bytes_in(item)).sum(),
        Value::Object(members) => members
            .iter()
            .map(|(key, it)| key.len() + bytes_in(it))
            .sum(),
        Value::Null | Value::Unknown | Value::Bool(_) => 1,
    }
}
