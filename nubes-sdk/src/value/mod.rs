//! Values: to the wire, from live state, and equal by meaning.
//!
//! A value has two forms. As an *attribute* it is spelled as the user wrote it, with nested objects
//! keyed by attribute name and JSON perhaps in a string. In *normal* form it is parsed, typed and
//! keyed by the API's codes. [`Field::normalize`] gives the normal form of an attribute and of a
//! live value alike, and everything else works on that.

mod accepted;
mod check;
mod credentials;
mod entries;
pub(crate) mod field;
mod meaning;
pub(crate) mod model;
mod normal;
pub(crate) mod number;
mod rebase;
pub(crate) mod rules;
pub(crate) mod secret;
pub(crate) mod size;
mod spelling;
#[cfg(test)]
mod tests;
pub(crate) mod walk;

pub(crate) use check::check_no_null;
pub(crate) use credentials::is_secret_name;
pub(crate) use field::{Field, Kind, OperationKind};
pub(crate) use model::Lookup;
pub use model::{Object, Value};
pub(crate) use rules::Rules;
pub(crate) use secret::MASK;
pub(crate) use spelling::dns_name;
pub(crate) use walk::Place;
