#![doc = include_str!("../README.md")]
// A module uses only those declared above it.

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

pub mod model;

#[cfg(feature = "bundled")]
#[rustfmt::skip]
mod generated;

pub mod cloud;

pub use cloud::{Client, ClientBuilder, Destroy, Job, Plan, Resource};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "bundled")]
pub use generated::services;
pub use ids::{InstanceUid, OperationUid, ServiceId};
pub use model::{AsSpec, Spec};
pub use path::Path;
