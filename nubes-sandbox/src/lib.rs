//! A local stand-in for the Nubes Cloud API, for testing clients and pipelines.
//!
//! It serves any catalog on loopback, enforces the platform's rules and misbehaves on request.
//! It shares only the catalog's types with `nubes-sdk`, so that it can catch the client's mistakes.
//!
//! ```
//! use nubes_sandbox::{Catalog, Effect, RequestFault, Sandbox, Settings};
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
//!
//! # What it enforces
//!
//! - **Values.** Each gets 400 on arrival for a wrong type, range, length, pattern or list. A
//!   structured value needs every required member and no unknown one.
//! - **Required parameters.** A create needs them posted, even at their defaults. Otherwise
//!   `validate-cfs` answers 400 and the job fails.
//! - **Modify.** An omitted parameter goes back to its default, or is removed if it has none.
//! - **Secrets.** They read back as `*******`, and a mask that is sent back becomes the secret.
//! - **References.** The job fails unless the value is the lower-case UUID of an existing instance
//!   of the right service. That includes members such as `s3Uid`. A suspended organization or vDC
//!   takes nothing new.
//! - **Defaults.** Generated names, such as `vappName`, differ for each draft.
//! - **Names.** Unique in the account, in any letter case. An empty instance holds its name; a
//!   deleted instance does not.
//! - **Unique values.** A DNS record's name in its zone, a zone's name, and `domain` where the
//!   catalog says so. An account has one LLM organization.
//! - **Jobs.** One at a time on an instance; a second `/run` gets 422. A failed job changes
//!   nothing.
//! - **Deleting.** An organization, vDC, vApp, OpenBao or ClickHouse must have been suspended for
//!   the deletion wait. Flask and VALO must be suspended. An Edge's delete fails while a vApp or
//!   cluster uses it.
//! - **Contents.** A delete erases what lies inside: an organization's or a vDC's instances, a
//!   vApp's VMs, a zone's records, an account's buckets. All but the VMs stay listed. Backups,
//!   images and databases kept in it are lost too.
//! - **External addresses.** The quota needs a vDC and an Edge, and cannot go below what is in use.
//!   SNAT and a VM with an `ipSpaceName` take one address each and a cluster takes two, suspended
//!   or not. An instance with an address gets a helper `vcexternalip`, which `isAuxiliary=false`
//!   hides.
//! - **Kubernetes.** One cluster a vDC. Its Edge needs SNAT, the load balancer and three virtual
//!   services.
//! - **vCPU.** The running VMs and cluster nodes, at 4 a node, must fit in the vDC's
//!   `cpuAllocated`.
//! - **Nextcloud.** Its PostgreSQL, Redis and Velero are in its realm. PostgreSQL has `sslRequired`
//!   false, and no database or user `nextcloud`.
//! - **Databases.** A disk, RabbitMQ's replicas and MariaDB's version only grow. mTLS needs
//!   `sslRequired`. A rollback needs its backup.
//! - **Sub-resources.** Duplicates, missing ones and reserved names fail the job. A database needs
//!   its owner, who then cannot be deleted. A secret needs its store or team, and an LLM team needs
//!   a `reconcile` first. Credentials go to the `users` secret.
//! - **DNS records.** `modify_record` and `delete_record` act on every type under the name. The job
//!   checks A, AAAA and CNAME values.
//! - **`dummy`.** `durationMs` lengthens the job, `failAtStart` leaves it pending, and
//!   `failInProgress` fails it at the stage `whereFail`.
//!
//! The API shows sub-resources only where the platform is known to. Where the platform's behaviour
//! is unknown, a client gets little to lean on: a POST has no reply body, list rows have no `state`
//! or `descr`, and a page holds 50 rows by default and 100 at most. `GET /services`, the `{"value":
//! ...}` around a secret and a form's constraint fields are guesses.
//!
//! [`Sandbox::in_process`] needs no socket and keeps Tokio's time, so with the clock paused an
//! outage of an hour takes milliseconds. By default only [`Sandbox::token`] is accepted.

mod api;
mod error;
mod fault;
mod http;
mod log;
mod model;
mod platform;
mod quirk;
mod sandbox;
mod services;
mod settings;
mod shared;

pub use error::{Error, Result};
pub use fault::{Body, Effect, JobFault, RequestFault};
pub use log::{Changed, Job, Outcome, Request, Thing, Trace};
/// The services to serve. [`Catalog::load`] reads them from a folder.
pub use nubes_sdk::unstable::contract::Catalog;
pub use platform::Instance;
pub use quirk::Quirk;
pub use sandbox::Sandbox;
pub use settings::{Settings, Token};
