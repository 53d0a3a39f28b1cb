//! The HTTP side: the server, the gateway in front of the API, and the control endpoints.

mod bodies;
mod control;
mod gateway;
mod server;
mod target;

pub use server::{Server, answer};
pub use target::{DIRECT_BASE, LEGACY_BASE};
