//! What a call tells Python. Each message is an object with one key, which says what it is.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use nubes_sdk::unstable::client::InstanceRow;
use nubes_sdk::unstable::operation::{Event, EventKind};
use nubes_sdk::unstable::resource::Warning;
use nubes_sdk::{Batch, BatchItem, Effect, Error, Plan, Resource, Result};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::words;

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
    let mut map = to.serialize_map(None)?;
    for (name, value) in resource.state() {
        map.serialize_entry(name, value)?;
    }
    map.serialize_entry("_secret", &resource.secret_attributes())?;
    map.end()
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
        EventKind::Scanning { .. } => ("scanning", None),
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
    BTreeMap::from([("rows", Vec::from_iter(rows.iter().map(row)))])
}

pub fn row(it: &InstanceRow) -> impl Serialize {
    let created = it.created.and_then(seconds);
    (
        it.uid,
        &it.name,
        it.service,
        &it.status,
        &it.service_name,
        created,
    )
}

fn seconds(time: SystemTime) -> Option<u64> {
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

pub fn batch(batch: &Batch) -> Value {
    let item = |item: &BatchItem| {
        let end = match item.effect {
            Ok(Effect::DeleteLater(end)) => seconds(end),
            _ => None,
        };
        json!({
            "instance": row(&item.instance),
            "effect": item.effect.as_ref().map_or("error", |it| it.name()),
            "come_back": end,
            "contents": item.contents,
            "note": item.note,
            "error": item.effect.as_ref().err().map(error),
        })
    };
    batch.items().iter().map(item).collect()
}

pub fn plan(plan: &Plan) -> Value {
    let changes = plan.changes.iter();
    let changes = changes.map(|it| json!([it.attribute, it.from.to_json(), it.to.to_json()]));
    json!({
        "action": format!("{:?}", plan.action).to_lowercase(),
        "changes": Vec::from_iter(changes),
        "text": plan.to_string(),
        "missing": plan.missing,
    })
}

pub fn outcome(outcome: Result<Answer>) -> Outcome {
    match outcome {
        Ok(answer) => Outcome::Answer(answer),
        Err(cause) => Outcome::Error(error(&cause)),
    }
}

fn error(error: &Error) -> Value {
    json!({
        "kind": format!("{:?}", error.kind()),
        "message": error.in_words(words::remedy),
        "attribute": error.attribute().to_string(),
        "instance_id": error.instance(),
        "operation_id": error.operation(),
        "http_status": error.status(),
    })
}
