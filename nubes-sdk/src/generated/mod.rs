//! Written by `cargo xtask generate`. Do not edit.

pub(crate) mod catalog;

#[cfg(feature = "modifiers")]
pub(crate) const OVERLAY: &str = include_str!("overlay.yaml");
