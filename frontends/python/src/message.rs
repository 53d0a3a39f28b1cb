//! What a call tells Python. Each message is an object with one key, which says what it is.

use std::collections::BTreeMap;

use nubes_sdk::unstable::client::InstanceRow;
use nubes_sdk::unstable::operation::{Event, EventKind};
use nubes_sdk::unstable::resource::Warning;
use nubes_sdk::{Plan, Resource, Result};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// A call's last message.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Answer(Answer),
    Error(Value),
}

/// What a call gives. States are most of what is sent, so they are written with no copy.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    State(#[serde(serialize_with = "state")] Resource),
    Each(Vec<Outcome>),
    Json(Value),
}

impl Answer {
    pub const NONE: Self = Self::Json(Value::Null);
}

fn state<S: Serializer>(resource: &Resource, to: S) -> Result<S::Ok, S::Error> {
    resource.state().serialize(to)
}

pub fn event(event: &Event) -> Value {
    let (kind, stage) = match &event.kind {
        EventKind::Waiting => ("waiting", None),
        EventKind::Started => ("started", None),
        EventKind::StageStarted { stage } => ("stage_started", Some(stage)),
        EventKind::StageMessage { stage, .. } => ("stage_message", Some(stage)),
        EventKind::StageFinished { stage, .. } => ("stage_finished", Some(stage)),
        EventKind::Finished {
            successful: true, ..
        } => ("finished", None),
        EventKind::Finished { .. } => ("failed", None),
        _ => ("other", None),
    };
    json!({"event": {
        "kind": kind,
        "text": event.to_string(),
        "instance_name": event.subject.instance_name,
        "instance_id": event.subject.instance,
        "operation": event.subject.operation_name,
        "operation_id": event.subject.operation,
        "stage": stage,
    }})
}

pub fn warning(Warning { title, message, .. }: &Warning) -> Value {
    json!({"warning": format!("{title}: {message}")})
}

pub fn rows(rows: &[InstanceRow]) -> impl Serialize {
    let rows = rows
        .iter()
        .map(|it| (it.uid, &it.name, it.service, &it.status));
    BTreeMap::from([("rows", Vec::from_iter(rows))])
}

pub fn plan(plan: &Plan) -> Value {
    let changes = plan.changes.iter();
    let changes = changes.map(|it| json!([it.attribute, it.from.to_json(), it.to.to_json()]));
    json!({
        "action": format!("{:?}", plan.action).to_lowercase(),
        "changes": Vec::from_iter(changes),
        "text": plan.to_string(),
    })
}

pub fn outcome(outcome: Result<Answer>) -> Outcome {
    match outcome {
        Ok(answer) => Outcome::Answer(answer),
        Err(error) => Outcome::Error(json!({
            "kind": format!("{:?}", error.kind()),
            "message": error.to_string(),
            "attribute": error.attribute().to_string(),
            "instance_id": error.instance(),
            "operation_id": error.operation(),
            "http_status": error.status(),
        })),
    }
}
