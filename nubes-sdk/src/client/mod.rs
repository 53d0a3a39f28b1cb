//! The platform's service API: the [`Api`] trait, what it returns, and how to reach it.

mod account;
mod api;
mod describe;
mod file;
mod http;
mod instance;
mod listing;
mod operation;
mod profile;
mod queue_time;
mod reason;
mod row;
mod settings;
mod wire;

pub use account::{Account, Login};
#[cfg(test)]
pub use api::MockApi;
pub use api::{Api, ServiceInfo};
pub(crate) use describe::confirmed_default_form;
pub use describe::describe_service;
pub use http::{Caller, Carrier, Exchange, HttpApi, Manner, Probe};
pub use instance::{Instance, Vault, is_suspended};
pub(crate) use listing::{add_creation_times, list_some};
pub use listing::{list_all, list_if_short, list_stream};
pub use operation::{Operation, Phase, Stage, StageMessage, SubmittedParam};
pub use profile::{DEFAULT_PROFILE, Profile, Profiles};
pub(crate) use queue_time::QueueTime;
pub(crate) use reason::{classify, mentions};
pub use row::{InstanceQuery, InstanceRow, MAX_PAGES, PAGE_SIZE, Page};
pub use settings::{ACCOUNT_VARIABLES, DEFAULT_ENDPOINT, LogLevel, Settings};
