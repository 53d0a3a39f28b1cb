//! The collection `nubes.cloud`, as `dist` builds it, through the real Ansible.
//!
//! A playbook costs a second to start, so each test runs few. `library::tasks` has the engine's side.

mod docs;
mod example;
mod secrets;
mod tasks;

use nubes_tests::{Value, json};

/// A task of one of our modules.
fn task(module: &str, options: Value) -> Value {
    json!({format!("nubes.cloud.{module}"): options})
}

/// `task` with further keywords.
fn with(mut task: Value, keywords: Value) -> Value {
    nubes_tests::fixtures::merge(&mut task, &keywords);
    task
}

/// `task` as an ordinary module, which a variable that is not ours brings about.
fn as_module(task: Value) -> Value {
    with(task, json!({"environment": {"OTHER": "1"}}))
}
