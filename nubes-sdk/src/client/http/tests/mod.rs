//! The client against scripted servers on loopback.

mod connections;
mod errors;
mod load;
mod requests;
mod retries;
mod server;
mod setup;

use std::time::Duration;

use serde_json::json;

use self::server::{Answer, Server};
use super::{HttpApi, Limits};
use crate::client::{Api, Settings};
use crate::{ErrorKind, InstanceUid, OperationUid, ServiceId};

const TOKEN: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0aW5nIn0.c2lnbmF0dXJlLW9mLWEtdGVzdA";
const INSTANCE: &str = "0f1e2d3c-4b5a-4968-8776-a5b4c3d2e1f0";
const DRAFT: &str = "7a6b5c4d-4b5a-4968-8776-a5b4c3d2e1f0";

/// The real limits without the pauses.
const QUICK: Limits = Limits {
    pause: Duration::from_micros(10),
    ..Limits::DEFAULT
};

fn uid() -> InstanceUid {
    InstanceUid::parse(INSTANCE).unwrap()
}

fn draft() -> OperationUid {
    OperationUid::parse(DRAFT).unwrap()
}

fn settings(endpoint: &str) -> Settings {
    Settings {
        api_endpoint: Some(endpoint.to_owned()),
        api_token: Some(TOKEN.to_owned()),
        ..Settings::default()
    }
}

fn api_with(settings: &Settings, limits: Limits) -> HttpApi {
    HttpApi::build(settings, limits, None).unwrap()
}

/// A server that gives `answers` in turn, the last one for ever, and a client of it.
async fn scripted(answers: impl IntoIterator<Item = Answer>) -> (Server, HttpApi) {
    let server = Server::start(answers).await;
    let api = api_with(&settings(&server.url), QUICK);
    (server, api)
}

fn running() -> Answer {
    let instance = json!({"instanceUid": INSTANCE, "serviceId": 90, "explainedStatus": "running"});
    Answer::new(200, json!({"instance": instance}))
}
