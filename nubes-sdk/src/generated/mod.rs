//! Written by `cargo xtask generate`. Do not edit.

pub(crate) mod catalog;

pub(crate) const MANUALS: &str = include_str!("services.yaml");

#[cfg(feature = "modifiers")]
pub(crate) const OVERLAY: &str = include_str!("overlay.yaml");

#[allow(non_camel_case_types)]
pub mod missing;

#[cfg(feature = "modifiers")]
#[allow(non_camel_case_types, clippy::all, rustdoc::bare_urls)]
pub mod modifiers;

#[allow(non_camel_case_types, clippy::all, rustdoc::bare_urls)]
pub mod services;
