//! Infrastructure as code for Nubes Cloud.
//!
//! A module uses only those declared above it.

mod error;
mod ids;
mod path;

pub mod contract;

pub mod value;

pub mod client;

pub mod operation;

pub mod resource;

pub mod dump;

pub mod doctor;

pub mod account;

#[cfg(feature = "modifiers")]
pub mod modifier;

#[cfg(feature = "modifiers")]
pub mod review;

#[cfg(feature = "modifiers")]
pub mod export;

#[cfg(feature = "bundled")]
#[rustfmt::skip]
mod generated;

pub mod cloud;

pub use cloud::{Client, ClientBuilder, Destroy, Job, Plan, Resource, Spec};
pub use error::{Error, ErrorKind, Result};
pub use ids::{InstanceUid, OperationUid, ServiceId};
pub use path::Path;
