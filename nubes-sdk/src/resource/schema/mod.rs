//! What a resource type has: attributes, and the platform parameters behind some of them.
//!
//! An [`Object`](crate::value::Object) holds attributes by name, as users write them. [`Params`]
//! holds parameters by the API's codes, in normal form.

mod attribute;
mod definition;
mod fields;
pub mod own;
mod params;

pub use attribute::{
    Attribute, AttributeType, PRIVATE, Presence, REPORTED, Schema, note, set_note, settle,
};
pub use definition::{Anchor, Definition, Dependants, Role, Teardown};
pub use fields::Fields;
pub use own::OnDestroy;
pub use params::{Params, Slot};
