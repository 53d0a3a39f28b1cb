//! Modifiers: a later `modify` of an instance as a resource of its own, undone on destroy.
//!
//! The overlay describes them as data. Nothing else in the engine changes.

mod attributes;
mod definition;
mod entry;
pub(crate) mod kind;
pub(crate) mod overlay;
mod setting;
#[cfg(test)]
mod tests;

#[cfg(feature = "bundled")]
pub use crate::generated::modifiers::*;
#[cfg(any(test, feature = "tools"))]
pub(crate) use kind::Modifier;
pub(crate) use overlay::Overlay;
