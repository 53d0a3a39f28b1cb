//! What the calls to one provider process share.

use std::env;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use nubes_sdk::Result;
use nubes_sdk::unstable::cloud::plugin::{Plugin, settings};
use nubes_sdk::unstable::operation::Observer;
use nubes_sdk::unstable::resource::{Context, Engine};
use tokio_util::sync::CancellationToken;

use crate::proto::{Diagnostic, DynamicValue, ProviderSchema, ServerCapabilities};
use crate::wire::Document;
use crate::{diagnostics, log, schema};

/// The provider. Terraform starts one for each provider block and each phase.
pub struct Provider {
    plugin: Plugin,
    refreshed: AtomicBool,
}

impl Provider {
    /// A provider whose waits end when `stop` is cancelled.
    pub fn new(stop: CancellationToken) -> Self {
        Self {
            plugin: Plugin::new(stop),
            refreshed: AtomicBool::new(false),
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
    pub fn validate(config: Option<&DynamicValue>) -> Result<()> {
        let config = Document::decode(&settings::SCHEMA.attributes, config)?;
        config.object().map_or(Ok(()), settings::validate)
    }

    /// Starts the run that the provider block describes. It makes no call.
    pub fn configure(&self, config: Option<&DynamicValue>) -> Result<()> {
        let config = Document::decode(&settings::SCHEMA.attributes, config)?;
        self.plugin
            .configure(config.required()?, Some(data_dir().join("nubes")), None)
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

    /// The context of one call that may use the platform.
    pub fn context(&self) -> Context {
        self.observed_context(log::progress())
    }

    /// The same, with its own way to show progress.
    pub fn observed_context(&self, observer: Observer) -> Context {
        self.plugin.context(observer)
    }
}

/// A call's reply, which is empty after an error, and all that the user is to be told about it.
pub fn conclude<T: Default>(cx: &Context, outcome: Result<T>) -> (T, Vec<Diagnostic>) {
    let (reply, mut told) = diagnostics::split(outcome);
    told.extend(cx.take_warnings().iter().map(diagnostics::warning));
    (reply, told)
}

/// Terraform starts its plugins in its own working directory.
fn data_dir() -> PathBuf {
    let chosen = env::var_os("TF_DATA_DIR").filter(|folder| !folder.is_empty());
    chosen.map_or_else(|| ".terraform".into(), PathBuf::from)
}
