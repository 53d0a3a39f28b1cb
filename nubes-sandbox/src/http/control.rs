//! `/_sandbox`: the Rust API over HTTP. Faults, quirks and the request log pass these calls by.

use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::gateway::{authorized, unauthorized};
use crate::api::{Answer, Call, Reply, no_such_endpoint};
use crate::model::params;
use crate::platform::Refusal;
use crate::shared::{Shared, World};
use crate::{Error, Settings};

pub fn handle(shared: &Shared, call: &Call, headers: &HeaderMap) -> Reply {
    let mut world = shared.lock();
    // The header also keeps web pages, which can post to loopback, from steering the sandbox.
    if !authorized(&world.platform, headers) {
        return unauthorized();
    }
    let answer = answer(&mut world, call);
    let saved = world.platform.save().map_err(Refusal::from);
    saved
        .and(answer)
        .unwrap_or_else(|Refusal { status, text }| Reply {
            status,
            ..Reply::json(&json!({"error": text}))
        })
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::UnknownService(_) | Error::UnknownInstance(_) => 404,
            Error::Refused(_) | Error::JobFailed(_) => 422,
            _ => 500,
        };
        Self::new(status, error.to_string())
    }
}

fn answer(world: &mut World, call: &Call) -> Answer {
    let platform = &mut world.platform;
    let (method, path) = call.route();
    match (method, path.as_slice()) {
        ("GET", ["settings"]) => return Ok(Reply::json(&platform.settings)),
        ("GET", ["requests"]) => return Ok(Reply::json(&world.gateway.requests.to_vec())),
        ("GET", ["jobs"]) => return Ok(Reply::json(&platform.jobs.to_vec())),
        ("GET", ["instances"]) => return Ok(Reply::json(&platform.snapshots())),
        ("GET", ["instances", instance]) => {
            return Ok(Reply::json(&platform.snapshot(platform.named(instance)?)));
        }
        ("POST", ["seed", service, name]) => {
            return Ok(Reply::json(
                &json!({"uid": platform.seed(service, name, &call.json()?)?}),
            ));
        }
        ("POST", ["instances", instance, "run", operation]) => {
            return Ok(Reply::json(
                &json!({"uid": platform.run_as_user(instance, operation, &call.json()?)?}),
            ));
        }
        ("PATCH", ["instances", instance, "params"]) => platform.drift(instance, &call.json()?)?,
        ("PUT", ["instances", instance, "status"]) => {
            platform.set_status(instance, call.json()?)?
        }
        ("PATCH", ["settings"]) => platform.settings = patched(&platform.settings, call)?,
        ("POST", ["faults"]) => world.gateway.faults.push(call.json()?),
        ("POST", ["job-faults"]) => platform.job_faults.push(call.json()?),
        ("DELETE", ["faults"]) => world.clear_faults(),
        ("DELETE", ["logs"]) => world.clear_logs(),
        _ => return Err(no_such_endpoint()),
    }
    Ok(Reply::empty(204))
}

fn patched(old: &Settings, call: &Call) -> Result<Settings, Refusal> {
    let mut fields = json!(old);
    if let Value::Object(fields) = &mut fields {
        params::merge(fields, &call.json()?);
    }
    let new = serde_json::from_value(fields)
        .map_err(|cause| Refusal::new(400, format!("Invalid settings: {cause}")))?;
    Ok(Settings {
        listen: old.listen,
        state_file: old.state_file.clone(),
        token: old.token.clone(),
        ..new
    })
}
