//! What every provider needs that an infrastructure tool starts as a process of its own.

pub mod settings;
mod signals;

use std::sync::{Arc, LazyLock, OnceLock};

pub use signals::{Interrupt, watch_signals};
use tokio_util::sync::CancellationToken;

use super::load::load_engine;
use crate::operation::Observer;
use crate::resource::{Context, Engine, Run, RunOptions};
use crate::value::Object;
use crate::{Error, ErrorKind, Remedy, Result};

/// The engine and the one run that the calls to a provider process share.
pub struct Plugin {
    /// Loaded by the first call that needs it, so that the handshake does not wait for it.
    engine: LazyLock<Result<Engine>>,
    run: OnceLock<Arc<Run>>,
    stop: CancellationToken,
}

impl Plugin {
    /// A plugin whose waits end when `stop` is cancelled.
    pub fn new(stop: CancellationToken) -> Self {
        Self {
            engine: LazyLock::new(load_engine),
            run: OnceLock::new(),
            stop,
        }
    }

    /// The engine, or why its catalog or overlay does not load.
    pub fn engine(&self) -> Result<&Engine> {
        self.engine.as_ref().map_err(Clone::clone)
    }

    /// Starts the run that `config`, by [`settings::SCHEMA`], describes. It makes no call.
    pub fn configure(&self, config: &Object, words: fn(&Remedy) -> String) -> Result<()> {
        self.run
            .set(Arc::new(settings::run(config, words)?))
            .map_err(|_| unusable("the provider is already configured"))
    }

    /// Cancels every wait. Calls are still answered, so that an apply can return what it made.
    pub fn stop(&self) {
        self.stop.cancel();
    }

    /// The context of one call that may use the platform.
    pub fn context(&self, observer: Observer) -> Context {
        let unconfigured = || {
            Run::new(
                Err(unusable("the provider is not configured")),
                RunOptions::default(),
            )
            .into()
        };
        let run = self.run.get().map_or_else(unconfigured, Arc::clone);
        Context::new(run, self.stop.child_token(), observer).counted()
    }

    /// The same, in a run of its own.
    pub fn lone_context(&self, observer: Observer) -> Context {
        let run = self.context(observer.clone()).run().afresh();
        Context::new(run.into(), self.stop.child_token(), observer).counted()
    }
}

fn unusable(message: &str) -> Error {
    Error::new(ErrorKind::Configuration, message)
}
