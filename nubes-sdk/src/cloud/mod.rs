//! The face of the library: puts the other modules together.

mod bulk;
mod changes;
mod client;
mod identity;
mod job;
mod load;
#[cfg(feature = "modifiers")]
mod overlay;
mod plan;
pub mod plugin;
mod resource;
mod subject;
mod verbs;

pub use client::{Call, Client, ClientBuilder};
pub use job::Job;
pub use load::{CATALOG_DIR_VARIABLE, bundled_catalog, load_catalog, load_engine};
#[cfg(feature = "modifiers")]
pub use overlay::{
    OVERLAY_DIR_VARIABLE, bundled_overlay, load_engine_with_modifiers, load_overlay,
};
pub use plan::{Action, Change, Plan};
pub use resource::Resource;

use crate::model::{AsSpec, Spec, Typed};

pub use subject::works_without_state;
pub use tokio_util::sync::CancellationToken;
pub use verbs::Destroy;
