//! The client and its settings.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::load::load_engine;
use crate::client::{Api, Carrier, HttpApi, LogLevel, Settings};
use crate::operation::{DEFAULT_TIMEOUT, Event, Observer, Runner};
use crate::resource::own::LONGEST_TIMEOUT;
use crate::resource::{Context, Engine, ParamIndex, Run, RunOptions, Warning};
use crate::{Remedy, Result};

type WarningHandler = Arc<dyn Fn(&Warning) + Send + Sync>;

/// A connection to one account. Clones are cheap, and share the queue of each instance.
///
/// Every future is `Send`, and may be dropped at any point: a job that was submitted goes on, and
/// the next [`Client::ensure`] finishes what is left.
#[derive(Clone)]
pub struct Client {
    runner: Arc<Runner>,
    index: Arc<ParamIndex>,
    engine: Arc<OnceLock<Result<Engine>>>,
    options: RunOptions,
    timeout: Duration,
    cancel: CancellationToken,
    observer: Observer,
    on_warning: WarningHandler,
}

impl Client {
    /// A client with the settings in the `NUBES_*` variables. It needs no runtime and sends nothing.
    ///
    /// # Errors
    /// `Configuration`, naming the variable, if there is no token or a setting makes no sense.
    pub fn from_env() -> Result<Self> {
        Self::builder().build()
    }

    /// A client with settings of your own. The environment fills in the rest.
    pub fn builder() -> ClientBuilder {
        ClientBuilder::default()
    }

    /// The same client, reporting the progress of jobs to `observer`, which must not block.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        self.observer = Arc::new(observer);
        self
    }

    /// The same client, giving warnings to `handler` instead of writing them to standard error.
    #[must_use]
    pub fn on_warning(mut self, handler: impl Fn(&Warning) + Send + Sync + 'static) -> Self {
        self.on_warning = Arc::new(handler);
        self
    }

    /// The same client, waiting this long for each job. The default is an hour, the limit a year.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// The same client, whose calls end with `Cancelled`, naming their job, once `token` fires.
    #[must_use]
    pub fn with_cancellation(mut self, token: CancellationToken) -> Self {
        self.cancel = token;
        self
    }

    /// The same client, with a frontend's words for the remedies in its warnings.
    #[doc(hidden)]
    #[must_use]
    pub fn with_words(mut self, words: fn(&Remedy) -> String) -> Self {
        self.options.words = words;
        self
    }

    /// The resource types. They are loaded at first use.
    ///
    /// # Errors
    /// `Configuration`, naming the file, if an added catalog or overlay cannot be used.
    #[doc(hidden)]
    pub fn engine(&self) -> Result<&Engine> {
        let loaded = self.engine.get_or_init(load_engine);
        loaded.as_ref().map_err(Clone::clone)
    }

    /// The platform's API, a method for each endpoint.
    #[doc(hidden)]
    pub fn api(&self) -> &dyn Api {
        self.runner.api()
    }

    /// A context for one piece of work with the engine. What it has read, it does not read again.
    #[doc(hidden)]
    pub fn context(&self) -> Call {
        let mut call = self.call_in(self.new_run());
        call.cx = call.cx.clone().counted();
        call
    }

    pub(super) fn new_run(&self) -> Arc<Run> {
        self.run_with(self.options.clone())
    }

    /// A run whose results nobody reads secrets from.
    pub(super) fn new_run_without_secrets(&self) -> Arc<Run> {
        let options = RunOptions {
            store_vault_secrets: false,
            ..self.options.clone()
        };
        self.run_with(options)
    }

    fn run_with(&self, options: RunOptions) -> Arc<Run> {
        let runner = Ok(self.runner.clone());
        Arc::new(Run::with_index(runner, options, self.index.clone()))
    }

    pub(super) fn call_in(&self, run: Arc<Run>) -> Call {
        let cx = Context::new(run, self.cancel.clone(), self.observer.clone());
        Call {
            cx: cx.with_timeout(self.timeout),
            on_warning: self.on_warning.clone(),
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

/// A [`Context`] that gives its warnings to the client's handler when it is dropped.
pub struct Call {
    cx: Context,
    on_warning: WarningHandler,
}

impl std::ops::Deref for Call {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.cx
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        for warning in self.cx.take_warnings() {
            (self.on_warning)(&warning);
        }
    }
}

/// The settings of a [`Client`]. What is not set comes from the `NUBES_*` variables.
#[derive(Default)]
#[must_use]
pub struct ClientBuilder {
    settings: Settings,
    engine: Option<Engine>,
    carrier: Option<Arc<dyn Carrier>>,
    skip_secrets: bool,
}

impl ClientBuilder {
    /// Replaces all settings of the connection.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.settings = settings;
        self
    }

    /// A profile that `nubes login` saved, in place of an endpoint and a token.
    pub fn profile(mut self, name: impl Into<String>) -> Self {
        self.settings.profile = Some(name.into());
        self
    }

    /// The API's base URL.
    pub fn endpoint(mut self, endpoint: impl Into<String>) -> Self {
        self.settings.api_endpoint = Some(endpoint.into());
        self
    }

    /// The API token.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.settings.api_token = Some(token.into());
        self
    }

    /// How much progress is reported.
    pub fn log_level(mut self, level: LogLevel) -> Self {
        self.settings.log_level = Some(level);
        self
    }

    /// Whether an instance's `vault_secrets` are read with it, at one request each. The default is to.
    pub fn vault_secrets(mut self, read: bool) -> Self {
        self.skip_secrets = !read;
        self
    }

    /// Resource types to use in place of the bundled ones.
    #[doc(hidden)]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = Some(engine);
        self
    }

    /// Sends the requests to `carrier` and not to the network.
    #[doc(hidden)]
    pub fn carrier(mut self, carrier: Arc<dyn Carrier>) -> Self {
        self.carrier = Some(carrier);
        self
    }

    /// The client. This needs no runtime and sends nothing.
    ///
    /// # Errors
    /// `Configuration`, naming the setting, if there is no token or a setting makes no sense.
    pub fn build(self) -> Result<Client> {
        let settings = self.settings.or_env()?;
        let engine = self.engine.map(|engine| OnceLock::from(Ok(engine)));
        let api = match self.carrier {
            Some(carrier) => HttpApi::through(carrier, &settings)?,
            None => HttpApi::new(&settings)?,
        };
        Ok(Client {
            runner: Arc::new(Runner::new(Arc::new(api))),
            index: Arc::default(),
            engine: Arc::new(engine.unwrap_or_default()),
            options: RunOptions {
                log_level: settings.log_level.unwrap_or_default(),
                store_vault_secrets: !self.skip_secrets,
                ..RunOptions::default()
            },
            timeout: DEFAULT_TIMEOUT,
            cancel: CancellationToken::new(),
            observer: Arc::new(|event| tracing::info!("{event}")),
            on_warning: Arc::new(|Warning { title, message, .. }| {
                // With standard error closed there is nobody to tell.
                writeln!(io::stderr(), "warning: {title}: {message}").ok();
            }),
        })
    }
}

impl fmt::Debug for ClientBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientBuilder")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
