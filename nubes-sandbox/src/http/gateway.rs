//! What stands between a client and the API: the front filter, the token check and injected faults.

use std::time::Duration;

use axum::http::HeaderMap;
use tokio::time::Instant;

use super::bodies;
use crate::api::{self, Call, Reply};
use crate::platform::{Platform, Refusal};
use crate::shared::{Gateway, Shared, World};
use crate::{Body, Effect, Quirk, Request, RequestFault};

fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers
        .get(name)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default()
}

pub fn authorized(platform: &Platform, headers: &HeaderMap) -> bool {
    let token = header(headers, "authorization").strip_prefix("Bearer ");
    token.is_some_and(|token| platform.settings.token.accepts(token))
}

/// Handles one call of the API. `None` drops the connection.
pub async fn pass(shared: &Shared, call: &Call, headers: &HeaderMap) -> Option<Reply> {
    let watcher = shared.lock().gateway.watcher.clone();
    if let Some(watcher) = watcher {
        watcher(shared, &arrival(call, headers));
    }
    let (entry, fault, latency) = {
        let mut world = shared.lock();
        let (entry, fault) = admit(&mut world.gateway, call, headers);
        (entry, fault, world.platform.settings.latency)
    };
    pause(latency).await;
    let forward = || forward(&mut shared.lock(), call, headers);
    let reply = match fault {
        None => forward(),
        Some(RequestFault {
            effect,
            after_effect,
            ..
        }) => {
            let true_reply = after_effect.then(forward);
            match effect {
                Effect::Drop => None,
                Effect::Redirect(url) => Some(Reply::empty(307).with("location", url)),
                Effect::Reply {
                    status,
                    body,
                    retry_after,
                } => Some(injected(status, &body, retry_after, call, headers)),
                Effect::Stall(length) => {
                    pause(length).await;
                    true_reply.unwrap_or_else(forward)
                }
                Effect::Outage(length) => {
                    shared.lock().gateway.outage = Some((Instant::now(), length));
                    Some(unavailable())
                }
                Effect::ExpireToken => {
                    shared.lock().gateway.token_expired = true;
                    Some(unauthorized())
                }
            }
        }
    };
    if let (Some(reply), Some(request)) = (&reply, shared.lock().gateway.requests.get_mut(entry)) {
        request.status = reply.status;
    }
    reply
}

/// A sleep of zero would still wait for the timer's next millisecond.
async fn pause(length: Duration) {
    if !length.is_zero() {
        tokio::time::sleep(length).await;
    }
}

fn arrival(call: &Call, headers: &HeaderMap) -> Request {
    Request {
        method: call.method.clone(),
        path: format!("/{}", call.segments.join("/")),
        query: call.query.clone(),
        body: call.body.clone(),
        status: 0,
        user_agent: header(headers, "user-agent").to_owned(),
        faulted: false,
        at: Instant::now().into_std(),
    }
}

/// Logs the call and finds the fault that hits it. Every fault counts it; the oldest that is due wins.
fn admit(gateway: &mut Gateway, call: &Call, headers: &HeaderMap) -> (usize, Option<RequestFault>) {
    let mut request = arrival(call, headers);
    let mut hit = None;
    for fault in &mut gateway.faults {
        if fault.is_due_at(&request) && hit.is_none() {
            hit = Some(fault.spend());
        }
    }
    request.faulted = hit.is_some();
    (gateway.requests.push(request), hit)
}

fn injected(
    status: u16,
    body: &Body,
    retry_after: Option<u64>,
    call: &Call,
    headers: &HeaderMap,
) -> Reply {
    let text = match body {
        Body::Echo => format!(
            "Cannot handle the call. Authorization: {} Body: {}",
            header(headers, "authorization"),
            call.body
        ),
        _ => bodies::title(status).to_owned(),
    };
    let mut reply = bodies::reply(status, body, &text);
    reply
        .headers
        .extend(retry_after.map(|seconds| ("retry-after", seconds.to_string())));
    reply
}

fn unavailable() -> Reply {
    bodies::reply(503, &Body::Usual, "The service is down for maintenance")
}

pub fn unauthorized() -> Reply {
    bodies::reply(401, &Body::Usual, "Требуется авторизация.")
}

fn filtered(platform: &Platform, call: &Call, headers: &HeaderMap) -> bool {
    let has = |quirk| platform.settings.has(quirk);
    let closes = header(headers, "connection").eq_ignore_ascii_case("close");
    (has(Quirk::FilterUserAgent) && !header(headers, "user-agent").starts_with("Mozilla/"))
        || (has(Quirk::FilterReferer) && header(headers, "referer").is_empty())
        || (has(Quirk::Strict) && !header(headers, "referer").is_empty())
        || (has(Quirk::FilterConnections) && closes == (call.method == "GET"))
}

fn forward(
    World { platform, gateway }: &mut World,
    call: &Call,
    headers: &HeaderMap,
) -> Option<Reply> {
    if gateway
        .outage
        .is_some_and(|(start, length)| start.elapsed() < length)
    {
        return Some(unavailable());
    }
    if filtered(platform, call, headers) {
        return Some(bodies::reply(403, &Body::Html, "DDoS-Guard"));
    }
    let passing_refusal = platform.settings.has(Quirk::Passing401)
        && call.method == "GET"
        && platform.first_time(format!("GET {:?}", call.segments));
    if gateway.token_expired || passing_refusal || !authorized(platform, headers) {
        return Some(unauthorized());
    }
    let answer = if call.body.is_empty()
        || header(headers, "content-type").starts_with("application/json")
    {
        api::answer(platform, call)
    } else {
        Err(Refusal::new(400, "A body must be application/json"))
    };
    let saved = platform
        .save()
        .map_err(|error| Refusal::new(500, error.to_string()));
    match saved.and(answer) {
        Ok(_)
            if platform.settings.has(Quirk::LostCreateReply)
                && call.route() == ("POST", vec!["instances"]) =>
        {
            None
        }
        Ok(reply) => Some(reply),
        Err(Refusal { status, text }) => {
            let mut shape = &Body::Usual;
            if platform.settings.has(Quirk::OddErrorBodies) {
                let shapes = &[Body::Exception, Body::Gateway, Body::String, Body::Html];
                shape = &shapes[gateway.errors_sent % shapes.len()];
                gateway.errors_sent += 1;
            }
            // Clients match `doesn't exist` in a 500 with its apostrophe, so those are not escaped.
            let text = if status == 500 {
                text
            } else {
                api::escape(&text, &platform.settings)
            };
            Some(bodies::reply(status, shape, &text))
        }
    }
}
