//! The engine on a sandbox, called as a frontend would, with a run for each call.

use std::path::Path;
use std::sync::Arc;

use nubes_sdk::unstable::client::{self, HttpApi};
use nubes_sdk::unstable::cloud::{bundled_catalog, bundled_overlay};
use nubes_sdk::unstable::modifier::{Modifier, Overlay};
use nubes_sdk::unstable::operation::Runner;
use nubes_sdk::unstable::resource::{
    Applied, Context, Engine, Intent, Plan, ResourceType, Run, RunOptions,
};
use nubes_sdk::unstable::value::{Lookup, Object};
use nubes_sdk::{InstanceUid, Result};
use nubes_tests::{Cloud, Value};
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

pub struct Driver {
    pub cloud: Cloud,
    pub engine: Engine,
    modifiers: Vec<Arc<Modifier>>,
    runner: Arc<Runner>,
    runtime: Runtime,
}

impl Driver {
    /// With the bundled overlay, on a seeded network.
    pub fn new() -> Self {
        Self::adding("")
    }

    /// The same with further entries.
    pub fn adding(entries: &str) -> Self {
        let mut overlay = bundled_overlay().unwrap();
        overlay.merge(Overlay::parse(Path::new("own.yaml"), entries).unwrap());
        let this = Self::on(Cloud::default(), &overlay);
        super::seed_network(&this.cloud);
        this
    }

    pub fn on(cloud: Cloud, overlay: &Overlay) -> Self {
        let mut engine = Engine::new(bundled_catalog().unwrap()).unwrap();
        let settings = client::Settings {
            api_endpoint: Some(cloud.endpoint()),
            api_token: Some(cloud.token()),
            ..client::Settings::default()
        };
        Self {
            modifiers: overlay.install(&mut engine).unwrap(),
            runner: Runner::new(Arc::new(HttpApi::new(&settings).unwrap())).into(),
            runtime: Runtime::new().unwrap(),
            engine,
            cloud,
        }
    }

    pub fn context(&self) -> Context {
        let run = Run::new(Ok(self.runner.clone()), RunOptions::default());
        Context::new(run.into(), CancellationToken::new(), Arc::new(|_| {}))
    }

    pub fn ty(&self, name: &str) -> &dyn ResourceType {
        self.engine.get(name).unwrap().as_ref()
    }

    pub fn wait<T>(&self, call: impl Future<Output = T>) -> T {
        self.runtime.block_on(call)
    }

    pub fn plan(&self, name: &str, prior: Option<&Object>, config: Value) -> Result<Plan> {
        self.wait(self.ty(name).plan(&self.context(), prior, &object(config)))
    }

    pub fn apply(&self, name: &str, prior: Option<&Object>, config: Value) -> Applied {
        let (ty, cx) = (self.ty(name), self.context());
        let planned = self.plan(name, prior, config.clone())?.state;
        let config = object(config);
        self.wait(ty.apply(&cx, prior, &planned, &config))
    }

    #[track_caller]
    pub fn create(&self, name: &str, config: Value) -> Object {
        self.apply(name, None, config).unwrap()
    }

    /// Refreshes, then applies.
    #[track_caller]
    pub fn update(&self, name: &str, prior: &Object, config: Value) -> Object {
        let prior = self.read(name, prior);
        self.apply(name, prior.as_ref(), config).unwrap()
    }

    pub fn destroy(&self, name: &str, prior: &Object) -> Result<()> {
        let ty = self.ty(name);
        self.wait(ty.delete(&self.context(), prior, &Intent::Destroy(Default::default())))
            .map(drop)
    }

    #[track_caller]
    pub fn read(&self, name: &str, state: &Object) -> Option<Object> {
        let cx = self.context();
        self.wait(self.ty(name).read(&cx, state)).unwrap()
    }

    #[track_caller]
    pub fn import(&self, name: &str, id: &str) -> Object {
        let cx = self.context();
        self.wait(self.ty(name).import(&cx, id)).unwrap()
    }

    /// Whether a refresh and a plan find nothing to change.
    #[track_caller]
    pub fn is_settled(&self, name: &str, state: &Object, config: Value) -> bool {
        let prior = self.read(name, state).unwrap();
        self.plan(name, Some(&prior), config).unwrap().state == prior
    }

    pub fn is_active(&self, name: &str, instance: &str) -> bool {
        let uid = InstanceUid::parse(&self.cloud.uid(instance)).unwrap();
        let live = self.wait(self.runner.api().instance(uid)).unwrap();
        let modifier = self.modifiers.iter().find(|one| one.name() == name);
        modifier.unwrap().is_active(&live)
    }
}

pub fn object(json: Value) -> Object {
    let value = nubes_sdk::unstable::value::Value::from(json);
    value.as_object().unwrap().clone()
}

/// An attribute of a state.
pub fn at(state: &Object, name: &str) -> Value {
    state.at(name).to_json()
}
