//! The one call behind `nubes.unstable`: a task of the Ansible collection.

use nubes_sdk::unstable::cloud::task::Want;
use nubes_sdk::unstable::resource::OnDestroy;
use nubes_sdk::unstable::value::{Object, Value};
use nubes_sdk::{Client, Error, Result, Spec};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::words;

/// What stands for a value that only a job can tell. Text that holds it is unknown as a whole.
pub const UNKNOWN: &str = "(known after apply)";

#[derive(Deserialize)]
pub struct Task {
    type_name: String,
    attributes: Map<String, Json>,
    want: Wanted,
    is_plan: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wanted {
    Present {
        update_secrets: Option<bool>,
    },
    Absent {
        on_destroy: Option<Mode>,
    },
    Read {},
    Run {
        operation: String,
        params: Map<String, Json>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Freeze,
    Rollback,
    Delete,
}

impl Task {
    pub async fn answer(self, client: &Client) -> Result<Json> {
        let want = match self.want {
            Wanted::Present { update_secrets } => Want::Present { update_secrets },
            Wanted::Absent { on_destroy } => Want::Absent(match on_destroy {
                None => OnDestroy::Default,
                Some(Mode::Freeze) => OnDestroy::Freeze,
                Some(Mode::Rollback) => OnDestroy::Rollback,
                Some(Mode::Delete) => OnDestroy::Delete,
            }),
            Wanted::Read {} => Want::Read,
            Wanted::Run { operation, params } => Want::Run {
                operation,
                params: decode_members(params),
            },
        };
        let spec = Spec::with_attributes(self.type_name, decode_members(self.attributes));
        let client = client.clone().with_words(words::for_task);
        let report = client.task(&spec, want, self.is_plan).await;
        let report = report.map_err(reworded)?;

        let changes = report.changes.into_iter();
        let changes = changes.map(|it| json!([it.attribute, encode(it.from), encode(it.to)]));
        Ok(json!({
            "action": report.action,
            "changes": Vec::from_iter(changes),
            "state": report.state.map(Value::Object).map(encode),
            "operation_id": report.job,
        }))
    }
}

/// `error` with its remedies written out, so that they do not get Python's words.
fn reworded(error: Error) -> Error {
    let plain = Error::new(error.kind(), error.in_words(words::for_task));
    let plain = error
        .instance()
        .into_iter()
        .fold(plain, Error::with_instance);
    error
        .operation()
        .into_iter()
        .fold(plain, Error::with_operation)
}

fn decode(json: Json) -> Value {
    match json {
        Json::String(text) if text.contains(UNKNOWN) => Value::Unknown,
        Json::Array(items) => Value::List(items.into_iter().map(decode).collect()),
        Json::Object(members) => Value::Object(decode_members(members)),
        scalar => scalar.into(),
    }
}

fn decode_members(members: Map<String, Json>) -> Object {
    let members = members.into_iter();
    members.map(|(name, it)| (name, decode(it))).collect()
}

fn encode(value: Value) -> Json {
    match value {
        Value::Unknown => UNKNOWN.into(),
        Value::List(items) => items.into_iter().map(encode).collect(),
        Value::Object(members) => (members.into_iter())
            .map(|(name, it)| (name, encode(it)))
            .collect(),
        scalar => scalar.to_json(),
    }
}
