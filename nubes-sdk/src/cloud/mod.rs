//! The face of the library: puts the other modules together.

mod bulk;
mod client;
mod job;
pub(crate) mod load;
mod plan;
pub(crate) mod plugin;
mod resource;
pub(crate) mod target;
mod verbs;

pub use client::{Call, Client, ClientBuilder};
pub use job::Job;
pub use load::load_catalog;
pub use plan::{Action, Change, Plan};
pub use resource::Resource;

pub use tokio_util::sync::CancellationToken;
pub use verbs::Destroy;
