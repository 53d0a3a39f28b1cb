//! The verbs, each passed on to the SDK's client.

use std::time::Duration;

use futures_util::TryStreamExt;
use nubes_sdk::unstable::client::InstanceRow;
use nubes_sdk::unstable::value::{self, Object};
use nubes_sdk::{Bulk, Client, Destroy, OperationUid, Result, Selection, Spec};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::message::{self, Answer};
use crate::task::Task;

/// The most rows of a list in one message.
const BATCH: usize = 500;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Create(Described),
    Ensure(Described),
    EnsureAll(Vec<Described>),
    /// With the values that it was read with, if it was.
    Update(Described, Option<Map<String, Value>>),
    Suspend(Described),
    Resume(Described),
    Rotate(Described),
    Plan(Described),
    Destroy(Described, #[serde(with = "DestroyName")] Destroy),
    Select(Selected),
    /// With whether it is a dry run.
    Bulk(#[serde(with = "BulkName")] Bulk, Vec<String>, bool),
    Values(String, String),
    Get(String, String),
    Find(String, String),
    List(Option<String>),
    Run(Described, String, Map<String, Value>),
    Start(Described, String, Map<String, Value>),
    Wait(OperationUid),
    Status(OperationUid),
    Task(Task),
}

#[derive(Deserialize)]
#[serde(remote = "Destroy", rename_all = "snake_case")]
enum DestroyName {
    Default,
    Delete,
    DeleteWithContents,
    Keep,
    Freeze,
    Rollback,
}

#[derive(Deserialize)]
#[serde(remote = "Bulk", rename_all = "snake_case")]
enum BulkName {
    Suspend,
    Resume,
    Delete,
    DeleteWithContents,
}

/// A selection, with ages in seconds.
#[derive(Deserialize)]
pub struct Selected {
    patterns: Vec<String>,
    exclude: Vec<String>,
    service: Option<String>,
    status: Option<String>,
    older_than: Option<u64>,
    newer_than: Option<u64>,
}

impl Selected {
    fn selection(self) -> Selection {
        let ages = |seconds: Option<u64>| seconds.map(Duration::from_secs).into_iter();
        let selection = Selection::new(self.patterns);
        let selection = self.exclude.iter().fold(selection, Selection::exclude);
        let selection = self.service.iter().fold(selection, Selection::service);
        let selection = self.status.iter().fold(selection, Selection::status);
        let selection = ages(self.older_than).fold(selection, Selection::older_than);
        ages(self.newer_than).fold(selection, Selection::newer_than)
    }
}

/// A type's name, the attributes that are as a verb gave them, and those that the program has set.
#[derive(Deserialize)]
pub struct Described(String, Map<String, Value>, Map<String, Value>);

impl Described {
    fn spec(self) -> Spec {
        let read = self.1.into_iter().map(|(name, json)| (name, json.into()));
        let spec = Spec::with_attributes(self.0, Object::from_iter(read));
        let assigned = self.2.into_iter();
        assigned.fold(spec, |spec, (name, json)| spec.set(&name, json))
    }
}

impl Request {
    /// Carries it out. A list gives its rows to `send` as they come.
    pub async fn answer(
        self,
        client: &Client,
        send: &(dyn Fn(&[InstanceRow]) + Sync),
    ) -> Result<Answer> {
        use Answer::{Each, Json, State};
        Ok(match self {
            Self::Create(it) => State(client.create(it.spec()).await?),
            Self::Ensure(it) => State(client.ensure(it.spec()).await?),
            Self::EnsureAll(all) => {
                let specs = Vec::from_iter(all.into_iter().map(Described::spec));
                let results = client.ensure_all(&specs).await.into_iter();
                Each(results.map(|it| message::outcome(it.map(State))).collect())
            }
            Self::Update(it, None) => State(client.update(it.spec()).await?),
            Self::Update(it, Some(seen)) => {
                let earlier = Described(it.0.clone(), seen, Map::new()).spec();
                State(client.update_since(earlier, it.spec()).await?)
            }
            Self::Suspend(it) => State(client.suspend(it.spec()).await?),
            Self::Resume(it) => State(client.resume(it.spec()).await?),
            Self::Rotate(it) => State(client.rotate(it.spec()).await?),
            Self::Plan(it) => Json(message::plan(&client.plan(it.spec()).await?)),
            Self::Destroy(it, how) => {
                let done = client.destroy(it.spec(), how).await?;
                Json(format!("{done:?}").to_lowercase().into())
            }
            Self::Select(it) => {
                let rows = client.select(&it.selection()).await?;
                Json(json!(Vec::from_iter(rows.iter().map(message::row))))
            }
            Self::Bulk(verb, patterns, is_dry) => {
                let rows = client.select(&Selection::new(patterns)).await?;
                let plan = client.plan_all(verb, &rows).await?;
                let batch = if is_dry {
                    plan
                } else {
                    client.apply_all(&plan).await
                };
                Json(message::batch(&batch))
            }
            Self::Values(ty, parameter) => Json(client.values(&ty, &parameter).await?.into()),
            Self::Get(ty, id) => State(client.get_dynamic(&ty, &id).await?),
            Self::Find(ty, id) => {
                (client.find_dynamic(&ty, &id).await?).map_or(Answer::NONE, State)
            }
            Self::List(service) => {
                let mut batches = client
                    .list_dynamic(service.as_deref())
                    .try_ready_chunks(BATCH);
                while let Some(rows) = batches.try_next().await.map_err(|failed| failed.1)? {
                    send(&rows);
                }
                Answer::NONE
            }
            Self::Run(it, operation, given) => {
                let job = client.run(it.spec(), &operation, &params(&given)).await?;
                Json(json!(job.id()))
            }
            Self::Start(it, operation, given) => {
                let job = client.start(it.spec(), &operation, &params(&given)).await?;
                Json(json!(job.id()))
            }
            Self::Task(task) => Json(task.answer(client).await?),
            Self::Wait(id) => {
                client.job(id).wait().await?;
                Answer::NONE
            }
            Self::Status(id) => {
                let phase = client.job(id).status().await?.phase;
                Json(format!("{phase:?}").to_lowercase().into())
            }
        })
    }
}

fn params(given: &Map<String, Value>) -> Vec<(&str, value::Value)> {
    given
        .iter()
        .map(|(key, json)| (key.as_str(), json.into()))
        .collect()
}
