//! The client, and all that its verbs take and give.

mod batch;
mod bulk;
pub(crate) mod client;
mod dependencies;
mod destroy;
mod ensure_all;
mod job;
pub(crate) mod load;
pub(crate) mod order;
mod plan;
pub(crate) mod plugin;
mod resource;
pub(crate) mod selection;
pub(crate) mod target;
pub(crate) mod task;
mod verbs;

#[doc(no_inline)]
pub use self::{
    batch::{Batch, BatchItem, Bulk, Effect},
    client::{Client, ClientBuilder},
    destroy::{Destroy, Destroyed},
    job::Job,
    plan::Plan,
    resource::Resource,
    selection::Selection,
};
pub use load::load_catalog;
pub use plan::Action;

pub use crate::resource::model::Change;
pub use tokio_util::sync::CancellationToken;
