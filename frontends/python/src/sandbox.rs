//! The local stand-in for the platform.

use nubes_sdk::unstable::cloud::load_catalog;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::process::PerProcess;
use crate::refusal;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    Endpoint,
    Token,
    Instances,
    Jobs,
    Seed(String, String, Value),
    Drift(String, Value),
    FailJob(nubes_sandbox::JobFault),
}

#[pyclass(frozen, module = "nubes._native")]
pub struct Sandbox(PerProcess<nubes_sandbox::Sandbox>);

#[pymethods]
impl Sandbox {
    #[new]
    fn new(settings: &str) -> PyResult<Self> {
        let settings = serde_json::from_str(settings).map_err(refusal)?;
        let started = nubes_sandbox::Sandbox::start(load_catalog().map_err(refusal)?, settings);
        Ok(Self(PerProcess::new(started.map_err(refusal)?)))
    }

    fn control(&self, order: &str) -> PyResult<String> {
        let order = serde_json::from_str(order).map_err(refusal)?;
        self.0.with(|sandbox| {
            let answer = match order {
                Order::Endpoint => json!(sandbox.endpoint()),
                Order::Token => json!(sandbox.token()),
                Order::Instances => json!(sandbox.instances()),
                Order::Jobs => json!(sandbox.jobs()),
                Order::Seed(service, name, params) => {
                    json!(sandbox.seed(&service, &name, params).map_err(refusal)?)
                }
                Order::Drift(instance, params) => {
                    sandbox.drift(&instance, params).map_err(refusal)?.into()
                }
                Order::FailJob(fault) => {
                    sandbox.fail_job(fault);
                    Value::Null
                }
            };
            Ok(answer.to_string())
        })
    }

    fn close(&self) {
        self.0.take();
    }
}
