//! A sandbox of a test's own.

use std::ops::Deref;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use nubes_sandbox::{Effect, RequestFault, Sandbox, Settings};
use nubes_sdk::unstable::contract::Catalog;
use serde_json::Value;

use crate::Running;

pub(crate) static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| nubes_sdk::unstable::cloud::bundled_catalog().unwrap());

/// A running [`Sandbox`], with all of its methods. Clones share it, and the last one stops it.
#[derive(Clone)]
pub struct Cloud(Arc<Sandbox>);

impl Default for Cloud {
    fn default() -> Self {
        Self::with(Settings::default())
    }
}

impl Cloud {
    /// Serves the bundled catalog.
    pub fn with(settings: Settings) -> Self {
        Self::serving(CATALOG.clone(), settings)
    }

    /// Serves `catalog`.
    pub fn serving(catalog: Catalog, settings: Settings) -> Self {
        Self(Arc::new(Sandbox::start(catalog, settings).unwrap()))
    }

    /// The variables that point any frontend here.
    pub fn variables(&self) -> [(&'static str, String); 2] {
        [
            ("NUBES_API_ENDPOINT", self.endpoint()),
            ("NUBES_API_TOKEN", self.token()),
        ]
    }

    /// `program` in `folder`, pointed here and with none of the user's settings.
    /// For one of ours, pass `binaries().join("nubes")`.
    pub fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = xtask::terraform::isolated(program, folder);
        command.envs(self.variables());
        command
    }

    /// The jobs since the logs were cleared, in order, as `"create NAME"`. Clears the logs.
    pub fn take_jobs(&self) -> Vec<String> {
        let jobs = self.jobs();
        self.clear_logs();
        jobs.iter()
            .map(|job| format!("{} {}", job.operation, job.instance))
            .collect()
    }

    /// [`Cloud::take_jobs`] sorted, for jobs that run side by side.
    pub fn take_sorted_jobs(&self) -> Vec<String> {
        let mut jobs = self.take_jobs();
        jobs.sort();
        jobs
    }

    /// The requests since the logs were cleared, as `"GET /instances/*"`, with `*` for each UUID.
    pub fn calls(&self) -> Vec<String> {
        let is_uuid = |part: &str| part.len() == 36 && part.split('-').count() == 5;
        self.requests()
            .iter()
            .map(|request| {
                let parts = request.path.split('/');
                let parts = parts.map(|part| if is_uuid(part) { "*" } else { part });
                format!("{} {}", request.method, Vec::from_iter(parts).join("/"))
            })
            .collect()
    }

    /// Checks that only GET requests came since the logs were cleared.
    #[track_caller]
    pub fn assert_no_writes(&self) {
        let mut calls = self.calls();
        calls.retain(|call| !call.starts_with("GET "));
        assert!(calls.is_empty(), "unexpected writes: {calls:#?}");
    }

    /// An instance's live parameters, by code.
    #[track_caller]
    pub fn params(&self, instance: &str) -> Value {
        self.instance(instance).unwrap().params.into()
    }

    /// What the vault of `parent` holds for one of its users; null if nothing.
    #[track_caller]
    pub fn credentials(&self, parent: &str, user: &str) -> Value {
        let vault = self.instance(parent).unwrap().vault;
        let users = vault.get("users").map(|it| it.parse::<Value>().unwrap());
        users.unwrap_or_default()[user].clone()
    }

    /// Kills what `start` starts when that is about to draft `operation`, which then never runs.
    #[track_caller]
    pub fn kill_before(&self, operation: &str, start: impl FnOnce() -> Running) {
        let stall = RequestFault::new(Effect::Stall(Duration::from_secs(300)));
        self.inject(stall.path("/instanceOperations").containing(operation));
        let mut running = start();
        running.wait_until("the draft is asked for", || self.pending_faults() == 0);
        running.signal("KILL");
        running.wait();
    }

    /// An instance's status.
    #[track_caller]
    pub fn status(&self, instance: &str) -> String {
        self.instance(instance).unwrap().status
    }

    /// An instance's UUID.
    #[track_caller]
    pub fn uid(&self, instance: &str) -> String {
        self.instance(instance).unwrap().uid
    }
}

impl From<Sandbox> for Cloud {
    fn from(sandbox: Sandbox) -> Self {
        Self(Arc::new(sandbox))
    }
}

impl Deref for Cloud {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}
