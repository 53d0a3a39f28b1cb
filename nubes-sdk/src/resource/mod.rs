//! The engine. Every resource, in every frontend, goes through one `pipeline`:
//!
//! | Folder | Step |
//! |---|---|
//! | `model` | the request that a caller brings, and the types of all that follows |
//! | `observe` | makes the facts, with reads |
//! | `decide` | turns the request and the facts into a decision or a refusal, with no I/O |
//! | `execute` | runs the decision's steps under the instance's lock |
//!
//! `kinds` says how each kind of resource is found, what is seen of it and which jobs change it.
//! `lifecycle` makes the requests of a frontend with a state, and the new state from the result.

mod schema;

mod ledger;

pub mod links;

pub mod model;

mod param_index;

mod run;

mod context;

pub mod decide;

mod work;

mod kind;

pub mod observe;

pub mod execute;

pub mod pipeline;

mod lifecycle;

pub mod outputs;

mod kinds;

pub mod query;

mod engine;

pub use context::Context;
pub use engine::Engine;
pub use kind::{Kind, Next, Work};
#[cfg(feature = "tools")]
pub(crate) use kinds::check_blanks;
pub use kinds::{InstanceType, Invocation, OperationType, SubResourceType, nest};
pub use ledger::{Claim, Thing, Undo};
pub use lifecycle::{
    Applied, Before, Failure, InPlace, Plan, ResourceType, creation, guard, validate_given,
};
pub use model::Warning;
pub use observe::{check_alive, check_service, real_name};
pub use param_index::ParamIndex;
pub use run::{Run, RunOptions};
pub use schema::*;
