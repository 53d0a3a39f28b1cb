//! The owner's handle on a running sandbox.

use std::fmt;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use axum::http;
use nubes_sdk::unstable::contract::Catalog;
use serde_json::Value;

use crate::http::{DIRECT_BASE, LEGACY_BASE, Server, answer};
use crate::model::record::Status;
use crate::platform::Platform;
use crate::shared::Shared;
use crate::{Error, Instance, Job, JobFault, Request, RequestFault, Result, Settings};

/// A running sandbox, which stops when it is dropped.
///
/// Only `answer` needs a runtime, and no method minds one. Where a method takes an `instance`, that is a UUID or
/// a display name; of several with one name it is the newest, one that is not deleted first.
/// `params` is a JSON object keyed by the API's parameter codes.
pub struct Sandbox {
    address: SocketAddr,
    _server: Option<Server>,
    shared: Shared,
}

impl Sandbox {
    /// Starts serving `catalog`.
    ///
    /// # Errors
    ///
    /// The address is taken or is not loopback, or the state file cannot be read or written.
    pub fn start(catalog: Catalog, settings: Settings) -> Result<Self> {
        let address = settings.listen;
        if !address.ip().is_loopback() {
            return Err(Error::NotLoopback(address));
        }
        let cannot_listen = |cause| Error::Listen(address, cause);
        let listener = TcpListener::bind(address).map_err(cannot_listen)?;
        let shared = Shared::new(Platform::open(catalog, settings)?);
        let server = Server::start(listener, shared.clone()).map_err(cannot_listen)?;
        Ok(Self {
            address: server.address,
            _server: Some(server),
            shared,
        })
    }

    /// A sandbox with no socket and no thread, which is reached through [`Sandbox::answer`] alone.
    ///
    /// It keeps the time of the caller's Tokio runtime. With that paused, an hour's job takes no time.
    ///
    /// # Errors
    ///
    /// The state file cannot be read or written.
    pub fn in_process(catalog: Catalog, settings: Settings) -> Result<Self> {
        Ok(Self {
            address: settings.listen,
            _server: None,
            shared: Shared::new(Platform::open(catalog, settings)?),
        })
    }

    /// Answers a request as the server would. `None` stands for a dropped connection.
    pub fn answer(
        &self,
        request: http::Request<Vec<u8>>,
    ) -> impl Future<Output = Option<http::Response<Vec<u8>>>> + Send + use<> {
        answer(self.shared.clone(), request)
    }

    /// The API's base URL in the direct style.
    pub fn endpoint(&self) -> String {
        format!("http://{}{DIRECT_BASE}", self.address)
    }

    /// The base URL in the `index.cfm?endpoint=/path` style.
    pub fn query_endpoint(&self) -> String {
        format!("http://{}{LEGACY_BASE}", self.address)
    }

    /// The base URL in the `index.cfm/path` style.
    pub fn path_endpoint(&self) -> String {
        format!("{}/", self.query_endpoint())
    }

    /// A bearer token that is accepted.
    pub fn token(&self) -> String {
        self.shared
            .lock()
            .platform
            .settings
            .token
            .example()
            .to_owned()
    }

    /// Changes the settings. Jobs under way keep their length.
    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.shared.lock().platform.settings);
    }

    /// The calls of the API, in order of arrival.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.lock().gateway.requests.to_vec()
    }

    /// The jobs, in the order in which they were queued.
    pub fn jobs(&self) -> Vec<Job> {
        self.shared.lock().platform.jobs.to_vec()
    }

    /// Empties both logs.
    pub fn clear_logs(&self) {
        self.shared.lock().clear_logs();
    }

    /// One instance as it truly is.
    pub fn instance(&self, instance: &str) -> Result<Instance> {
        let platform = &self.shared.lock().platform;
        Ok(platform.snapshot(platform.named(instance)?))
    }

    /// Every instance, deleted ones too, oldest first.
    pub fn instances(&self) -> Vec<Instance> {
        self.shared.lock().platform.snapshots()
    }

    /// Adds a running instance, with no job, and gives its UUID. Parameters that are left out get
    /// their defaults. Values are not checked, but a key that the service lacks is an error.
    pub fn seed(&self, service: &str, name: &str, params: Value) -> Result<String> {
        self.change(|platform| platform.seed(service, name, &params))
            .map(String::from)
    }

    /// Changes `state.params` with no job. Objects merge, and null removes a key.
    /// Values are not checked, but a key that the service lacks is an error.
    pub fn drift(&self, instance: &str, params: Value) -> Result<()> {
        self.change(|platform| platform.drift(instance, &params))
    }

    /// [`Sandbox::drift`] with any keys, as from a platform that reports more than its catalog has.
    pub fn drift_unchecked(&self, instance: &str, params: Value) -> Result<()> {
        self.change(|platform| platform.drift_unchecked(instance, &params))
    }

    /// Starts an operation as a portal user would, under all the rules, and gives its UUID.
    /// A modify keeps what `params` leaves out.
    ///
    /// # Errors
    ///
    /// The platform refuses it, or the job takes no time and fails.
    pub fn run(&self, instance: &str, operation: &str, params: Value) -> Result<String> {
        self.change(|platform| platform.run_as_user(instance, operation, &params))
            .map(String::from)
    }

    /// [`Sandbox::run`], with a job that hangs until [`Sandbox::release`].
    pub fn hold(&self, instance: &str, operation: &str, params: Value) -> Result<String> {
        self.change(|platform| platform.hold_as_user(instance, operation, &params))
            .map(String::from)
    }

    /// Lets the job that hangs on the instance do its work and end, if there is one.
    pub fn release(&self, instance: &str) -> Result<()> {
        self.change(|platform| platform.release(instance))
    }

    /// Adds a `not created` instance as a portal user would, and gives its UUID. Run `create` on it.
    pub fn register(&self, service: &str, name: &str) -> Result<String> {
        self.change(|platform| {
            if platform.catalog.service(service).is_none() {
                return Err(Error::UnknownService(service.to_owned()));
            }
            Ok(platform.register(service, name, "")?.into())
        })
    }

    /// Has `watcher` called as each call of the API arrives, in place of any earlier watcher.
    ///
    /// It may act on the sandbox that it is given. The call waits for it, and meets the jobs that it
    /// starts and the faults that it arms.
    pub fn watch(&self, watcher: impl Fn(&Self, &Request) + Send + Sync + 'static) {
        let address = self.address;
        self.shared.lock().gateway.watcher = Some(Arc::new(move |shared, request| {
            let handle = Self {
                address,
                _server: None,
                shared: shared.clone(),
            };
            watcher(&handle, request);
        }));
    }

    /// Sets `explainedStatus` to any text, and fails the instance's job if that hangs.
    pub fn set_status(&self, instance: &str, status: &str) -> Result<()> {
        self.change(|platform| platform.set_status(instance, status.to_owned().into()))
    }

    /// Marks an instance as deleted, with no check and no job.
    pub fn delete(&self, instance: &str) -> Result<()> {
        self.change(|platform| platform.set_status(instance, Status::Deleted))
    }

    /// Arms a fault in jobs.
    pub fn fail_job(&self, fault: JobFault) {
        self.shared.lock().platform.job_faults.push(fault);
    }

    /// Arms a fault in calls.
    pub fn inject(&self, fault: RequestFault) {
        self.shared.lock().gateway.faults.push(fault);
    }

    /// How many armed faults, of both kinds, have hits left.
    pub fn pending_faults(&self) -> usize {
        let world = self.shared.lock();
        world
            .gateway
            .faults
            .iter()
            .filter(|fault| !fault.is_spent())
            .count()
            + world
                .platform
                .job_faults
                .iter()
                .filter(|fault| !fault.is_spent())
                .count()
    }

    /// Disarms every fault, ends an outage and makes an expired token good again.
    pub fn clear_faults(&self) {
        self.shared.lock().clear_faults();
    }

    fn change<T>(&self, change: impl FnOnce(&mut Platform) -> Result<T>) -> Result<T> {
        let platform = &mut self.shared.lock().platform;
        let result = change(platform);
        platform.save().and(result)
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sandbox")
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}
