//! Sending a call: its turn, its attempts and its deadline.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, LOCATION};
use reqwest::{Client, Request, Response};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::call::{Call, Reply};
use super::carrier::Carrier;
use super::connector::Connector;
use super::endpoint::Endpoint;
use super::failure::{Cause, Failure};
use super::probe::{Manner, Probe};
use super::retry::{Limits, Retries};
use super::token::Token;
use crate::client::Settings;
use crate::{Error, ErrorKind, Result};

/// The largest body that is read.
pub const MAX_REPLY_BYTES: usize = 16 << 20;

/// The longest that one `Retry-After` keeps the client silent.
const MAX_HOLD: Duration = Duration::from_secs(600);

pub struct Transport {
    pub endpoint: Endpoint,
    pub token: Token,
    pub carrier: Option<Arc<dyn Carrier>>,
    connector: Connector,
    /// Held while a secret is read, so that a stalled vault leaves turns for the other reads.
    pub vault: Semaphore,
    reads: Lane,
    writes: Lane,
    pace: Mutex<Pace>,
}

/// Reads and writes queue apart, so slow writes cannot hold up a refresh.
struct Lane {
    limits: Limits,
    turns: Semaphore,
    client: OnceLock<Result<Client>>,
}

struct Pace {
    last_success: Instant,
    /// A rate limit or an outage is not one call's, so its `Retry-After` holds back every call.
    held_until: Instant,
    /// The status of the answer that asked for that.
    held_by: u16,
}

impl Transport {
    pub fn new(settings: &Settings, reads: Limits, writes: Limits) -> Result<Self> {
        let endpoint = Endpoint::new(settings)?;
        let token = Token::new(settings)?;
        let connector = Connector::new(settings, &endpoint)?;
        let lane = |limits: Limits, client| Lane {
            limits,
            turns: Semaphore::new(limits.at_once),
            client,
        };
        // One client now, to report bad settings; the other when needed, as a plan never writes.
        let reader = connector.for_reads(reads.connect)?;
        Ok(Self {
            endpoint,
            token,
            carrier: None,
            connector,
            vault: Semaphore::new(reads.at_once - reads.at_once / 4),
            reads: lane(reads, OnceLock::from(Ok(reader))),
            writes: lane(writes, OnceLock::new()),
            pace: Mutex::new(Pace {
                last_success: Instant::now(),
                held_until: Instant::now(),
                held_by: 429,
            }),
        })
    }

    pub async fn send(&self, call: &Call) -> Result<Reply> {
        let lane = if call.is_read() {
            &self.reads
        } else {
            &self.writes
        };
        let client = lane
            .client
            .get_or_init(|| self.connector.for_writes(lane.limits.connect));
        let client = client.as_ref().map_err(Error::clone)?;

        let asked = Instant::now();
        let _turn = lane.turns.acquire().await;
        // Time in the queue counts only while nothing is getting through.
        let deadline = asked.max(self.pace().last_success) + lane.limits.total;
        let mut patience = lane.limits.attempt;
        let mut retries = Retries::new(&lane.limits);
        loop {
            self.wait_out_hold(deadline).await?;
            let started = Instant::now();
            let attempt = timeout_at(deadline.min(started + patience), self.attempt(client, call));
            let stalled = |_| Err(Failure::stalled(&self.endpoint.origin()));
            let outcome = attempt.await.unwrap_or_else(stalled);
            let millis = started.elapsed().as_millis();
            let failure = match outcome {
                Ok(reply) => {
                    tracing::debug!(%call, status = reply.status, millis, "API call");
                    self.pace().last_success = Instant::now();
                    return Ok(reply);
                }
                Err(failure) => failure,
            };
            tracing::debug!(%call, cause = ?failure.cause, millis, "API call failed");
            match (failure.cause, failure.retry_after) {
                (Cause::Status(status @ (429 | 503)), Some(pause)) => self.hold(status, pause),
                (Cause::Stalled, _) => patience *= 2,
                _ => {}
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match retries.after(call, &failure) {
                Some(pause) if pause < left => sleep(pause).await,
                // The caller of a write looks next at what it did, and a read has less time to wait.
                None if failure.cause == Cause::Status(503) && !call.is_read() => {
                    self.wait_out_hold(deadline).await.ok();
                    return Err(failure.error);
                }
                _ => return Err(failure.error),
            }
        }
    }

    /// Sends a read once, and gives the answer whatever its status.
    pub async fn probe(&self, call: &Call, manner: Manner) -> Result<Probe> {
        let Lane { limits, client, .. } = &self.reads;
        let client = match (manner, client.get()) {
            (Manner::Usual, Some(client)) => client.clone()?,
            _ => self.connector.for_probe(limits.connect, manner)?,
        };
        if self.carrier.is_some() && manner != Manner::Usual {
            let cause = "a carrier is sent the usual headers only";
            return Err(Error::new(ErrorKind::Configuration, cause));
        }
        let sent = timeout(limits.total, self.dispatch(&client, call)).await;
        let sent = sent.unwrap_or_else(|_| Err(Failure::stalled(&self.endpoint.origin())));
        let mut response = sent.map_err(|failure| failure.error)?;
        let read = timeout(limits.total, self.body(&mut response)).await;
        let body = read.unwrap_or_else(|_| Err(Failure::stalled(&self.endpoint.origin())));
        Ok(Probe {
            status: response.status().as_u16(),
            json: serde_json::from_slice(&body.map_err(|failure| failure.error)?).ok(),
        })
    }

    async fn dispatch(&self, client: &Client, call: &Call) -> Result<Response, Failure> {
        let url = self.endpoint.url(&call.path, &call.query);
        let mut request = client.request(call.method.clone(), url);
        if let Some(body) = &call.body {
            request = request.json(body);
        }
        let request = request.header(AUTHORIZATION, self.token.header()).build();
        let request = request.map_err(|error| self.network(error))?;
        match &self.carrier {
            Some(carrier) => self.hand_to(&**carrier, call, request).await,
            None => client
                .execute(request)
                .await
                .map_err(|error| self.network(error)),
        }
    }

    async fn attempt(&self, client: &Client, call: &Call) -> Result<Reply, Failure> {
        let mut response = self.dispatch(client, call).await?;
        let status = response.status().as_u16();
        let bytes = self.body(&mut response).await;
        if !response.status().is_success() {
            // The status says enough when the explanation is lost.
            let bytes = bytes.unwrap_or_default();
            let body = encoding_rs::UTF_8.decode(&bytes).0;
            let strike = |text: &str| self.token.strike(text);
            return Err(Failure::answer(
                call,
                status,
                response.headers(),
                &body,
                strike,
            ));
        }
        let bytes = bytes?;
        let (body, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed && call.is_read() {
            let cause = "the answer is not UTF-8 text";
            return Err(Failure::new(Cause::Lasting, ErrorKind::Protocol, cause));
        }
        let location = response.headers().get(LOCATION);
        Ok(Reply {
            status,
            location: location.and_then(|value| Some(value.to_str().ok()?.to_owned())),
            body: body.into_owned(),
        })
    }

    async fn hand_to(
        &self,
        carrier: &dyn Carrier,
        call: &Call,
        request: Request,
    ) -> Result<Response, Failure> {
        let mut request = http::Request::try_from(request).map_err(|error| self.network(error))?;
        request
            .headers_mut()
            .extend(self.connector.headers(call.is_read()));
        let request =
            request.map(|body: reqwest::Body| body.as_bytes().unwrap_or_default().to_vec());
        let answer = carrier.carry(request).await;
        answer
            .map(Response::from)
            .map_err(|cause| Failure::broken(&self.endpoint.origin(), cause))
    }

    async fn body(&self, response: &mut Response) -> Result<Vec<u8>, Failure> {
        let too_large = || {
            let cause = format!(
                "the answer is larger than the limit of {} MiB",
                MAX_REPLY_BYTES >> 20
            );
            Failure::new(Cause::Lasting, ErrorKind::Protocol, cause)
        };
        if response.content_length() > Some(MAX_REPLY_BYTES as u64) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = response
            .chunk()
            .await
            .map_err(|error| self.network(error))?
        {
            if bytes.len() + chunk.len() > MAX_REPLY_BYTES {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    fn network(&self, error: reqwest::Error) -> Failure {
        Failure::network(&self.endpoint.origin(), error)
    }

    fn hold(&self, status: u16, pause: Duration) {
        let mut pace = self.pace();
        let until = Instant::now() + pause.min(MAX_HOLD);
        if until > pace.held_until {
            (pace.held_until, pace.held_by) = (until, status);
        }
    }

    /// Returns when a request may be sent, or fails at once if that would be past the deadline.
    async fn wait_out_hold(&self, deadline: Instant) -> Result<()> {
        loop {
            let (now, until) = (Instant::now(), self.pace().held_until);
            if now >= deadline {
                return Err(Failure::stalled(&self.endpoint.origin()).error);
            } else if until <= now {
                return Ok(());
            } else if until >= deadline {
                let seconds = (until - now).as_secs() + 1;
                let status = self.pace().held_by;
                let why = if status == 429 {
                    "'s rate limit"
                } else {
                    " is unavailable and"
                };
                let cause = format!("the platform{why} allows no request for {seconds} s");
                return Err(Error::new(ErrorKind::Unavailable, cause).with_status(status));
            }
            sleep_until(until).await;
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
