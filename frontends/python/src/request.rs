//! The verbs, each passed on to the SDK's client.

use futures_util::TryStreamExt;
use nubes_sdk::unstable::client::InstanceRow;
use nubes_sdk::unstable::value::{self, Object};
use nubes_sdk::{Client, Destroy, OperationUid, Result, Spec};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::message::{self, Answer};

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
    Plan(Described),
    Destroy(Described, bool),
    Get(String, String),
    Find(String, String),
    List(Option<String>),
    Run(Described, String, Map<String, Value>),
    Start(Described, String, Map<String, Value>),
    Wait(OperationUid),
    Status(OperationUid),
}

/// A type's name and attributes.
#[derive(Deserialize)]
pub struct Described(String, Map<String, Value>);

impl Described {
    fn spec(self) -> Spec {
        let attributes = self.1.into_iter().map(|(name, json)| (name, json.into()));
        Spec::with_attributes(self.0, Object::from_iter(attributes))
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
                let earlier = Described(it.0.clone(), seen).spec();
                State(client.update_since(earlier, it.spec()).await?)
            }
            Self::Suspend(it) => State(client.suspend(it.spec()).await?),
            Self::Resume(it) => State(client.resume(it.spec()).await?),
            Self::Plan(it) => Json(message::plan(&client.plan(it.spec()).await?)),
            Self::Destroy(it, delete) => {
                let how = if delete {
                    Destroy::Delete
                } else {
                    Destroy::Default
                };
                client.destroy(it.spec(), how).await?;
                Answer::NONE
            }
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
