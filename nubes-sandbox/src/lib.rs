//! A local stand-in for the Nubes Cloud API, for testing clients and pipelines.
//!
//! It serves any catalog on loopback, enforces the platform's rules and misbehaves on request.
//! It shares only the catalog's types with `nubes-sdk`, so that it can catch the client's mistakes.
//!
//! ```
//! use nubes_sandbox::{Effect, RequestFault, Sandbox, Settings};
//! use nubes_sdk::unstable::contract::Catalog;
//! use serde_json::json;
//!
//! let catalog = Catalog::load("../resources_yaml".as_ref())?;
//! let sandbox = Sandbox::start(catalog, Settings::default())?;
//! sandbox.seed("redis", "cache", json!({}))?;
//! sandbox.inject(RequestFault::new(Effect::Drop).path("/instanceOperations/*/run").after_effect());
//!
//! // Point a client at `sandbox.endpoint()` with `sandbox.token()`, or act as a portal user:
//! sandbox.run("cache", "suspend", json!({}))?;
//! assert_eq!(sandbox.instance("cache")?.status, "suspended");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod error;
mod fault;
mod http;
mod log;
mod platform;
mod quirk;
mod sandbox;
mod services;
mod settings;
mod shared;

pub use error::{Error, Result};
pub use fault::{Body, Effect, JobFault, RequestFault};
pub use log::{Job, Outcome, Request};
pub use platform::Instance;
pub use quirk::Quirk;
pub use sandbox::Sandbox;
pub use settings::{Settings, Token};
