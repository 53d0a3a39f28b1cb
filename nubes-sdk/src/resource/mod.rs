//! The engine: schema, plan, apply, read and import of everything that the catalog yields.
//!
//! It knows no frontend. A frontend takes a [`ResourceType`] from the [`Engine`], converts its own
//! values to [`Value`](crate::value::Value), and calls it with a [`Context`].

mod action;
mod child;
mod claims;
mod context;
pub(crate) mod controls;
mod discreet;
mod disposal;
mod engine;
mod handover;
mod instance;
mod interface;
mod names;
mod outputs;
mod params;
mod parent;
mod peers;
pub mod query;
mod reads;
mod run;
mod schema;
mod succession;
mod unfinished;

pub use action::{ActionType, Invocation};
pub use child::ChildType;
pub use claims::Claim;
pub use context::{Context, Warning};
pub use engine::Engine;
pub use instance::{InstanceType, check_health};
pub use interface::{Applied, Failure, Intent, Plan, ResourceType, Terms};
pub use names::{check_alive, check_service, real_name};
pub use outputs::masked_params;
pub use params::{Change, Diff, Effect, Params, Slot};
pub use peers::Peers;
pub use run::{Run, RunOptions};
pub use schema::{Attribute, AttributeType, Presence, Schema};
