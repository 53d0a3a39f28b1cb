//! Values: to the wire, from live state, and equal by meaning.
//!
//! A value has two forms. As an *attribute* it is spelled as the user wrote it, with nested objects
//! keyed by attribute name and JSON perhaps in a string. In *normal* form it is parsed, typed and
//! keyed by the API's codes. [`Field::normalize`] gives the normal form of an attribute and of a
//! live value alike, and everything else works on that.

mod check;
mod field;
mod meaning;
mod model;
mod normal;
mod rules;
mod secret;
#[cfg(test)]
mod tests;
mod walk;

pub use field::{Field, Kind, Stage};
pub use model::{Lookup, Object, Value};
pub use rules::Rules;
pub use secret::MASK;
pub use walk::Place;
