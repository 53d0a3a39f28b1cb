//! Descriptions of resources: the dynamic [`Spec`], and what the generated structs are made of.

#[cfg(feature = "bundled")]
pub(crate) mod declare;
#[cfg(feature = "bundled")]
pub(crate) mod member;
mod spec;

pub use spec::{AsSpec, Model, Spec, Typed};

/// In a builder's type, a required attribute that is set.
#[derive(Debug)]
#[cfg(feature = "bundled")]
pub enum Given {}

/// What `build` demands of each required attribute.
#[diagnostic::on_unimplemented(
    message = "the required attribute `{Self}` is not set",
    label = "set `{Self}` before this call"
)]
#[cfg(feature = "bundled")]
pub trait IsGiven {}

#[cfg(feature = "bundled")]
impl IsGiven for Given {}
