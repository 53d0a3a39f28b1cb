//! The face of the library: puts the other modules together.

mod bulk;
mod changes;
mod client;
mod identity;
mod job;
pub(crate) mod load;
#[cfg(feature = "modifiers")]
pub(crate) mod overlay;
mod plan;
pub(crate) mod plugin;
mod resource;
mod subject;
mod verbs;

pub use client::{Call, Client, ClientBuilder};
pub use job::Job;
pub use load::load_catalog;
use load::load_engine;
#[cfg(feature = "modifiers")]
use overlay::load_engine_with_modifiers;
pub use plan::{Action, Change, Plan};
pub use resource::Resource;

use crate::model::{AsSpec, Spec, Typed};

pub use subject::works_without_state;
pub use tokio_util::sync::CancellationToken;
pub use verbs::Destroy;
