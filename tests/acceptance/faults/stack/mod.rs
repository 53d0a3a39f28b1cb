//! A frontend in miniature: it keeps a state, and plans and applies as Terraform does.

mod line;
mod phases;

use std::future::pending;
use std::sync::{Arc, Mutex};

use futures_util::{StreamExt, stream};
use nubes_sdk::unstable::client::{self, HttpApi, LogLevel};
use nubes_sdk::unstable::operation::Runner;
use nubes_sdk::unstable::resource::{Context, Engine, OnDestroy, ResourceType, Run, RunOptions};
use nubes_sdk::unstable::value::{Lookup, Object};
use nubes_sdk::{Error, ErrorKind, Result};
use nubes_tests::{Cloud, Value};
use tokio_util::sync::CancellationToken;

pub use self::line::Signal;
use self::line::{Alarm, Line};
pub use self::phases::Saved;
use super::world::{Block, ENGINE};

/// One object of the state.
#[derive(Clone)]
pub struct Stored {
    pub kind: &'static str,
    pub label: String,
    pub state: Object,
    pub tainted: bool,
    /// Whether a replacement has taken its place, so that it only waits to be destroyed.
    pub deposed: bool,
    /// Tells apart the objects of one label.
    serial: usize,
}

/// A state, and the processes that work on it one after another.
pub struct Stack {
    pub cloud: Cloud,
    pub engine: &'static Engine,
    pub log_level: LogLevel,
    /// Whether a replacement goes as `create_before_destroy` has it.
    pub creates_first: bool,
    /// Whether what has no block any more is destroyed before the rest is applied.
    pub destroys_first: bool,
    pub on_destroy: OnDestroy,
    /// The provider's `adopt_existing_on_create`.
    pub adopts: bool,
    pub stored: Vec<Stored>,
    /// The labels of the last configuration.
    order: Vec<String>,
    serial: usize,
    /// Every error, warning and line of progress, and the `Debug` form of each plan and failure.
    told: Arc<Mutex<String>>,
    line: Arc<Line>,
    pub api: Arc<HttpApi>,
    cancel: CancellationToken,
    kill: CancellationToken,
}

fn connect(line: &Arc<Line>) -> Arc<HttpApi> {
    let settings = client::Settings {
        api_endpoint: Some(line.cloud.endpoint()),
        api_token: Some(line.cloud.token()),
        ..client::Settings::default()
    };
    Arc::new(HttpApi::through(line.clone(), &settings).unwrap())
}

impl Stack {
    pub fn on(cloud: &Cloud) -> Self {
        let line = Arc::new(Line {
            cloud: cloud.clone(),
            alarm: Mutex::default(),
        });
        Self {
            cloud: cloud.clone(),
            engine: &ENGINE,
            log_level: LogLevel::Info,
            creates_first: false,
            destroys_first: false,
            on_destroy: OnDestroy::Default,
            adopts: false,
            stored: Vec::new(),
            order: Vec::new(),
            serial: 0,
            told: Arc::default(),
            api: connect(&line),
            line,
            cancel: CancellationToken::new(),
            kill: CancellationToken::new(),
        }
    }

    pub fn reconnect(&mut self) {
        self.api = connect(&self.line);
    }

    /// Sends `signal` to the next apply, as its `nth` request leaves.
    pub fn signal(&self, signal: Signal, nth: usize) {
        let ring = match signal {
            Signal::Interrupt => self.cancel.clone(),
            Signal::Kill => self.kill.clone(),
        };
        *self.line.alarm.lock().unwrap() = Some(Alarm {
            requests: nth,
            ring,
        });
    }

    pub fn told(&self) -> String {
        self.told.lock().unwrap().clone()
    }

    pub fn labels(&self) -> Vec<&str> {
        self.stored.iter().map(|it| it.label.as_str()).collect()
    }

    /// An attribute in the state; null if the resource is not there.
    pub fn attribute(&self, label: &str, name: &str) -> Value {
        self.find(label)
            .map_or(Value::Null, |it| it.state.at(name).to_json())
    }

    /// Refreshes, plans, and applies in a new process, up to the first error. `&[]` destroys.
    pub async fn apply(&mut self, blocks: &[Block]) -> Result<()> {
        let kill = self.kill.clone();
        let outcome = tokio::select! {
            biased;
            () = kill.cancelled() => Err(Error::new(ErrorKind::Cancelled, "killed")),
            outcome = self.converge(blocks) => outcome,
        };
        *self.line.alarm.lock().unwrap() = None;
        (self.cancel, self.kill) = Default::default();
        outcome.inspect_err(|error| *self.told.lock().unwrap() += &format!("{error}\n{error:?}\n"))
    }

    async fn converge(&mut self, blocks: &[Block]) -> Result<()> {
        let saved = self.plan(blocks).await?;
        let outcome = self.carry_out(saved).await;
        // A create that comes first cannot know that the name is its own, and its error says to untaint.
        let is_taken = |error: &Error| error.kind() == ErrorKind::NameTaken;
        let tainted = self.stored.iter_mut().find(|it| it.tainted && !it.deposed);
        match tainted.filter(|_| self.creates_first && outcome.as_ref().is_err_and(is_taken)) {
            Some(stored) => {
                stored.tainted = false;
                Box::pin(self.converge(blocks)).await
            }
            None => outcome,
        }
    }

    /// The labels of the resources that an apply would touch.
    pub async fn changes(&mut self, blocks: &[Block]) -> Result<Vec<String>> {
        let Saved { planned, surplus } = self.plan(blocks).await?;
        let changed = planned.into_iter().map(|it| it.block.label);
        let gone = surplus.into_iter().map(|(it, _)| it.label);
        Ok(changed.chain(gone).collect())
    }

    /// Reads every resource, ten at a time. After an error the state is as it was.
    pub async fn refresh(&mut self) -> Result<()> {
        self.refresh_in(&self.run()).await
    }

    async fn refresh_in(&mut self, run: &Arc<Run>) -> Result<()> {
        let reads = stream::iter(&self.stored)
            .map(|it| self.call(run, async |cx| self.ty(it.kind).read(cx, &it.state).await));
        let states: Vec<_> = reads.buffered(10).collect().await;
        let states = states.into_iter().collect::<Result<Vec<_>>>()?;
        let kept = self.stored.drain(..).zip(states);
        self.stored = kept
            .filter_map(|(it, state)| {
                Some(Stored {
                    state: state?,
                    ..it
                })
            })
            .collect();
        Ok(())
    }

    fn find(&self, label: &str) -> Option<&Stored> {
        (self.stored.iter()).find(|it| it.label == label && !it.deposed)
    }

    fn ty(&self, kind: &str) -> &'static dyn ResourceType {
        self.engine.get(kind).unwrap().as_ref()
    }

    fn run(&self) -> Arc<Run> {
        let options = RunOptions {
            log_level: self.log_level,
            on_destroy: self.on_destroy,
            adopts: self.adopts,
            ..RunOptions::default()
        };
        Arc::new(Run::new(
            Ok(Arc::new(Runner::new(self.api.clone()))),
            options,
        ))
    }

    async fn call<T>(&self, run: &Arc<Run>, call: impl AsyncFnOnce(&Context) -> T) -> T {
        let told = self.told.clone();
        let observer = move |event: &_| *told.lock().unwrap() += &format!("{event}\n");
        let cx = Context::new(run.clone(), self.cancel.clone(), Arc::new(observer));
        let outcome = call(&cx).await;
        if self.kill.is_cancelled() {
            pending::<()>().await;
        }
        for warning in cx.take_warnings() {
            *self.told.lock().unwrap() += &format!("{}: {}\n", warning.title, warning.message);
        }
        outcome
    }
}
