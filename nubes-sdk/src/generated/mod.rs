//! Written by `cargo xtask generate`. Do not edit.

pub(crate) mod catalog;
