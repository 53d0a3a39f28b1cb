//! Reply bodies to models. Spelling is read leniently, but a missing fact is never made up.

mod body;
pub mod catalog;
pub mod instance;
mod members;
pub mod operation;
pub mod secret;
#[cfg(test)]
mod tests;
pub mod text;

pub use body::{created, not_a_page};
pub use members::unexpected;
