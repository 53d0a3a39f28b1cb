#![doc = include_str!("../README.md")]
// A module uses only those declared above it.

mod ids;
mod path;
mod reason;
mod remedy;
mod terminal;

mod error;

mod contract;

pub mod value;

mod client;

mod operation;

mod resource;

#[cfg(feature = "modifiers")]
pub mod modifier;

mod model;

#[cfg(feature = "bundled")]
#[rustfmt::skip]
mod generated;

pub mod cloud;

#[cfg(feature = "tools")]
mod tools;

#[doc(hidden)]
pub mod unstable;

pub use client::{InstanceRow, LogLevel, Operation, Phase, Settings};
#[doc(inline)]
pub use cloud::{
    Batch, BatchItem, Bulk, Client, ClientBuilder, Destroy, Destroyed, Effect, Job, Plan, Resource,
    Selection,
};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "bundled")]
pub use generated::services;
pub use ids::{InstanceUid, OperationUid, ServiceId};
pub use model::{AsSpec, Spec, Typed};
pub use operation::{Event, EventKind, Subject};
pub use path::Path;
pub use reason::{Reason, ReasonKind};
pub use remedy::Remedy;
pub use resource::Warning;
