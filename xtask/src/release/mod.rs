//! Making a release, installing it on this machine, and publishing it.

mod archive;
mod build;
mod collection;
pub mod dist;
mod gpg;
mod index;
pub mod install;
mod layout;
pub mod publish;
mod registry;
mod store;
mod sums;
mod verify;
