//! A frontend in miniature: it keeps a state, and plans and applies in Terraform's order.

use std::collections::HashMap;
use std::future::pending;
use std::io;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use nubes_sdk::unstable::client::{self, Carrier, HttpApi, LogLevel};
use nubes_sdk::unstable::operation::Runner;
use nubes_sdk::unstable::resource::{Context, Intent, Plan, Run, RunOptions};
use nubes_sdk::unstable::value::{self, Lookup, Object};
use nubes_sdk::{Error, ErrorKind, Result};
use nubes_tests::{Cloud, Value};
use tokio_util::sync::CancellationToken;

use super::world::Block;

#[derive(Clone)]
struct Stored {
    block: Block,
    state: Object,
    tainted: bool,
}

/// How a process is stopped from outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// Its calls are cancelled, and what they return is stored.
    Interrupt,
    /// Its calls never return.
    Kill,
}

/// A signal that is sent when so many more requests have left.
struct Alarm {
    requests: usize,
    ring: CancellationToken,
}

struct Line {
    cloud: Cloud,
    alarm: Mutex<Option<Alarm>>,
}

#[async_trait]
impl Carrier for Line {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        // A request that has left arrives, even if its sender stops waiting for the answer.
        let answer = tokio::spawn(self.cloud.answer(request));
        if let Some(alarm) = &mut *self.alarm.lock().unwrap() {
            alarm.requests = alarm.requests.saturating_sub(1);
            if alarm.requests == 0 {
                alarm.ring.cancel();
            }
        }
        answer
            .await
            .unwrap()
            .ok_or_else(|| io::ErrorKind::ConnectionReset.into())
    }
}

/// A state, and the processes that work on it one after another.
pub struct Stack {
    pub cloud: Cloud,
    pub log_level: LogLevel,
    /// Every error, warning and line of progress, and the `Debug` form of each plan and failure.
    told: Arc<Mutex<String>>,
    /// Whether a tainted object is replaced as `create_before_destroy` does it.
    creates_first: bool,
    stored: Vec<Stored>,
    line: Arc<Line>,
    pub api: Arc<HttpApi>,
    cancel: CancellationToken,
    kill: CancellationToken,
}

impl Stack {
    pub fn on(cloud: &Cloud) -> Self {
        let line = Arc::new(Line {
            cloud: cloud.clone(),
            alarm: Mutex::default(),
        });
        let settings = client::Settings {
            api_endpoint: Some(cloud.endpoint()),
            api_token: Some(cloud.token()),
            ..client::Settings::default()
        };
        Self {
            cloud: cloud.clone(),
            log_level: LogLevel::Info,
            told: Arc::default(),
            creates_first: false,
            stored: Vec::new(),
            api: Arc::new(HttpApi::through(line.clone(), &settings).unwrap()),
            line,
            cancel: CancellationToken::new(),
            kill: CancellationToken::new(),
        }
    }

    pub fn creating_first(mut self) -> Self {
        self.creates_first = true;
        self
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
        self.stored
            .iter()
            .map(|it| it.block.label.as_str())
            .collect()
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

    /// The labels of the resources that an apply would touch.
    pub async fn changes(&mut self, blocks: &[Block]) -> Result<Vec<String>> {
        let plans = self.plan(&self.run(), blocks).await?;
        let changed = plans.iter().map(|(block, _)| *block);
        let surplus = self.surplus(blocks);
        let all = changed.chain(surplus.iter().map(|it| &it.block));
        Ok(all.map(|block| block.label.clone()).collect())
    }

    /// Reads every resource, ten at a time. After an error the state is as it was.
    pub async fn refresh(&mut self) -> Result<()> {
        self.refresh_in(&self.run()).await
    }

    async fn refresh_in(&mut self, run: &Arc<Run>) -> Result<()> {
        let reads = stream::iter(&self.stored)
            .map(|it| self.call(run, async |cx| it.block.ty().read(cx, &it.state).await));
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

    async fn plan<'a>(
        &mut self,
        run: &Arc<Run>,
        blocks: &'a [Block],
    ) -> Result<Vec<(&'a Block, Plan)>> {
        self.refresh_in(run).await?;
        let mut plans = Vec::new();
        for block in blocks {
            let prior = self
                .find(&block.label)
                .filter(|it| !it.tainted)
                .map(|it| &it.state);
            let plan = self
                .call(run, async |cx| {
                    block
                        .ty()
                        .plan(&cx.for_entry(&block.label), prior, &block.config)
                        .await
                })
                .await?;
            assert_eq!(plan.replace, [], "{} would be replaced", block.label);
            if prior.is_none_or(|prior| set_in(prior) != set_in(&plan.state)) {
                plans.push((block, plan));
            }
        }
        Ok(plans)
    }

    async fn converge(&mut self, blocks: &[Block]) -> Result<()> {
        let (run, mut fates) = (self.run(), HashMap::new());
        let plans = self.plan(&run, blocks).await?;
        for Stored { block, state, .. } in self.surplus(blocks) {
            let plan = async |cx: &Context| {
                block
                    .ty()
                    .plan_delete(
                        &cx.for_entry(&block.label),
                        &state,
                        &Intent::Destroy(Default::default()),
                    )
                    .await
            };
            fates.insert(
                state.at("id").to_text() + &block.label,
                self.call(&run, plan).await?,
            );
        }
        let run = self.run();
        for (block, plan) in plans {
            self.carry_out(&run, block, &plan).await?;
        }
        for old in self.surplus(blocks) {
            let fate = fates.remove(&(old.state.at("id").to_text() + &old.block.label));
            self.delete(
                &run,
                &old,
                &fate
                    .flatten()
                    .map_or(Intent::Destroy(Default::default()), Intent::Planned),
            )
            .await?;
            self.stored.retain(|it| it.block.label != old.block.label);
        }
        Ok(())
    }

    async fn carry_out(&mut self, run: &Arc<Run>, block: &Block, plan: &Plan) -> Result<()> {
        let (mut prior, mut deposed) = (self.find(&block.label).cloned(), None);
        if let Some(old) = prior.take_if(|it| it.tainted) {
            if self.creates_first {
                deposed = Some(old);
            } else {
                self.delete(run, &old, &Intent::Replace(plan.outline.clone()))
                    .await?;
                self.stored.retain(|it| it.block.label != block.label);
            }
        }
        let applied = self.call(run, async |cx| {
            let (cx, prior) = (
                cx.for_entry(&block.label),
                prior.as_ref().map(|it| &it.state),
            );
            block
                .ty()
                .apply(&cx, prior, &plan.state, &block.config)
                .await
        });
        let applied = applied.await;
        // The create half cannot know that the name is its own, and its error says to untaint.
        if deposed.is_some()
            && applied
                .as_ref()
                .is_err_and(|it| it.error.kind() == ErrorKind::NameTaken)
        {
            let old = self
                .stored
                .iter_mut()
                .find(|it| it.block.label == block.label)
                .unwrap();
            old.tainted = false;
            let prior = old.state.clone();
            let plan = async |cx: &Context| block.ty().plan(cx, Some(&prior), &block.config).await;
            let plan = self.call(run, plan).await?;
            return Box::pin(self.carry_out(run, block, &plan)).await;
        }
        *self.told.lock().unwrap() += &format!("{plan:?} {:?}\n", applied.as_ref().err());
        let (state, outcome) = match applied {
            Ok(state) => (Some(state), Ok(())),
            Err(failure) => (failure.state, Err(failure.error)),
        };
        if let Some(state) = state {
            let tainted = prior.is_none() && outcome.is_err();
            let stored = Stored {
                block: block.clone(),
                state,
                tainted,
            };
            match self
                .stored
                .iter_mut()
                .find(|it| it.block.label == block.label)
            {
                Some(place) => *place = stored,
                // What others live in comes before them, also when it was made again.
                None if block.config.contains_key("resource_name") => self.stored.insert(0, stored),
                None => self.stored.push(stored),
            }
            // The deposed object is destroyed last, by this apply or a later one.
            if let Some(mut old) = deposed {
                old.block.label += " (deposed)";
                self.stored.push(old);
            }
        }
        outcome
    }

    async fn delete(&self, run: &Arc<Run>, old: &Stored, intent: &Intent) -> Result<()> {
        self.call(run, async |cx| {
            old.block
                .ty()
                .delete(cx, &old.state, intent)
                .await
                .map(drop)
        })
        .await
    }

    /// What the state has and `blocks` have not, in the order of its destruction.
    fn surplus(&self, blocks: &[Block]) -> Vec<Stored> {
        let unwanted = |it: &&Stored| blocks.iter().all(|block| block.label != it.block.label);
        self.stored.iter().rev().filter(unwanted).cloned().collect()
    }

    fn find(&self, label: &str) -> Option<&Stored> {
        self.stored.iter().find(|it| it.block.label == label)
    }

    fn run(&self) -> Arc<Run> {
        let options = RunOptions {
            log_level: self.log_level,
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

/// The attributes that are not null.
fn set_in(state: &Object) -> Vec<(&String, &value::Value)> {
    state.iter().filter(|(_, value)| !value.is_null()).collect()
}
