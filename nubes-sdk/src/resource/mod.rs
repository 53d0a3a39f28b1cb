//! The engine. Every resource, in every frontend, goes through three steps:
//!
//! | Folder | Step |
//! |---|---|
//! | `observe` | gathers facts, with reads |
//! | `decide` | turns what is wanted and the facts into steps or a refusal, with no I/O |
//! | `execute` | runs the steps under the instance's lock |
//!
//! `kinds` says how each kind of resource is found, what is seen of it and which jobs change it.
//! `lifecycle` puts the steps together as the calls that a frontend with a state makes.
// A module uses only those declared above it.

mod schema;

mod ownership;

mod run;

mod context;

pub mod decide;

mod kind;

pub mod observe;

pub mod execute;

mod lifecycle;

pub mod outputs;

mod kinds;

pub mod query;

mod engine;

pub use context::{Context, Warning};
pub use engine::Engine;
pub use kind::{Kind, Outcome, Work};
pub use kinds::{InstanceType, Invocation, OperationType, SubResourceType, contents, nest};
pub use lifecycle::{
    Applied, Failure, InPlace, Intent, Plan, ResourceType, creation, guard, validate_given,
};
pub use observe::{check_alive, check_service, real_name};
pub use ownership::{Claim, Owner, Stance, Thing, Undo};
pub use run::{Run, RunOptions};
pub use schema::*;
