//! What the calls to one provider process share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use nubes_sdk::Result;
use nubes_sdk::unstable::cloud::plugin::{Plugin, settings};
use nubes_sdk::unstable::operation::Observer;
use nubes_sdk::unstable::resource::{Context, Engine};
use tokio_util::sync::CancellationToken;

use crate::host::{self, Host};
use crate::proto::{
    ConfigureRequest, Diagnostic, DynamicValue, ProviderSchema, ServerCapabilities,
};
use crate::wire::Document;
use crate::{diagnostics, log, schema, words};

/// The provider. Terraform starts one for each provider block and each phase.
pub struct Provider {
    plugin: Plugin,
    refreshed: AtomicBool,
    validated: AtomicBool,
    serves_many_phases: AtomicBool,
    entries: AtomicU64,
    host: Arc<Host>,
}

impl Provider {
    /// A provider whose waits end when `stop` is cancelled.
    pub fn new(stop: CancellationToken) -> Self {
        Self {
            plugin: Plugin::new(stop),
            refreshed: AtomicBool::new(false),
            validated: AtomicBool::new(false),
            serves_many_phases: AtomicBool::new(false),
            entries: AtomicU64::new(0),
            host: Arc::default(),
        }
    }

    /// The engine, or why its catalog or overlay does not load.
    pub fn engine(&self) -> Result<&Engine> {
        self.plugin.engine()
    }

    /// Every schema.
    pub fn schemas(&self) -> ProviderSchema {
        let mut all = ProviderSchema {
            provider: Some(schema::plain(&settings::SCHEMA)),
            server_capabilities: Some(ServerCapabilities {
                plan_destroy: true,
                get_provider_schema_optional: true,
                move_resource_state: true,
            }),
            ..ProviderSchema::default()
        };
        match self.engine() {
            Ok(engine) => schema::describe(engine, &mut all),
            Err(error) => all.diagnostics = diagnostics::errors(&error),
        }
        all
    }

    /// Checks the provider block.
    pub fn validate(&self, config: Option<&DynamicValue>) -> Result<()> {
        self.validated.store(true, Ordering::Relaxed);
        let config = Document::decode(&settings::SCHEMA.attributes, config)?;
        config.object().map_or(Ok(()), settings::validate)
    }

    /// Starts the run that the provider block describes. It makes no call.
    pub fn configure(&self, request: &ConfigureRequest) -> Result<()> {
        let config = Document::decode(&settings::SCHEMA.attributes, request.config.as_ref())?;
        let was_validated = self.validated.load(Ordering::Relaxed);
        let allows_deferral = request
            .client_capabilities
            .is_some_and(|it| it.deferral_allowed);
        let serves_many = host::serves_many_phases(was_validated, allows_deferral);
        self.serves_many_phases
            .store(serves_many, Ordering::Relaxed);
        self.plugin.configure(config.required()?, words::remedy)
    }

    /// What is known of this phase. Where phases cannot be told apart, each call stands alone.
    pub fn host(&self) -> Arc<Host> {
        match self.serves_many_phases.load(Ordering::Relaxed) {
            true => Arc::default(),
            false => self.host.clone(),
        }
    }

    /// Cancels every wait. Calls are still answered, so that an apply can return what it made.
    pub fn stop(&self) {
        self.plugin.stop();
    }

    /// Notes that a resource was read or imported, which happens only in the plan phase.
    pub fn note_refresh(&self) {
        self.refreshed.store(true, Ordering::Relaxed);
    }

    /// Whether this process is known to serve the plan phase.
    pub fn has_refreshed(&self) -> bool {
        self.refreshed.load(Ordering::Relaxed)
    }

    /// A name for the entry that a plan is about. Terraform does not tell us its address.
    pub fn new_entry(&self) -> String {
        self.entries.fetch_add(1, Ordering::Relaxed).to_string()
    }

    /// The context of one call that may use the platform.
    pub fn context(&self) -> Context {
        self.observed_context(log::progress())
    }

    /// The same, with its own way to show progress.
    pub fn observed_context(&self, observer: Observer) -> Context {
        match self.serves_many_phases.load(Ordering::Relaxed) {
            true => self.plugin.lone_context(observer),
            false => self.plugin.context(observer),
        }
    }
}

/// A call's reply, which is empty after an error, and all that the user is to be told about it.
pub fn conclude<T: Default>(cx: &Context, outcome: Result<T>) -> (T, Vec<Diagnostic>) {
    let (reply, mut told) = diagnostics::split(outcome);
    told.extend(cx.take_warnings().iter().map(diagnostics::warning));
    (reply, told)
}
