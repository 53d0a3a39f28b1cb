//! One request and its answer.

use std::sync::{Arc, OnceLock};

use reqwest::header::{AUTHORIZATION, LOCATION, REFERER};
use reqwest::{Client, Request, Response};
use tokio::time::{Instant, timeout_at};

use super::call::{Call, Reply};
use super::carrier::Carrier;
use super::connector::Connector;
use super::endpoint::Endpoint;
use super::failure::{Cause, Failure};
use super::limits::Limits;
use super::probe::{Exchange, Manner, Probe, Tap};
use super::token::CurrentToken;
use crate::client::Settings;
use crate::{Error, ErrorKind, Result};

/// The largest body that is read.
pub const MAX_REPLY_BYTES: usize = 16 << 20;

pub struct Sender {
    pub endpoint: Endpoint,
    pub token: CurrentToken,
    pub tap: OnceLock<Tap>,
    carrier: Option<Arc<dyn Carrier>>,
    connector: Connector,
    limits: Limits,
    reader: Client,
    /// Made when needed, since many runs only read.
    writer: OnceLock<Result<Client>>,
    /// Whether the first request that succeeded had a `Referer`.
    sends_referer: OnceLock<bool>,
}

impl Sender {
    pub fn new(
        settings: &Settings,
        limits: Limits,
        carrier: Option<Arc<dyn Carrier>>,
    ) -> Result<Self> {
        let endpoint = Endpoint::new(settings)?;
        let token = CurrentToken::new(settings)?;
        let connector = Connector::new(settings, &endpoint)?;
        Ok(Self {
            endpoint,
            token,
            tap: OnceLock::new(),
            carrier,
            reader: connector.for_reads(limits.connect())?,
            writer: OnceLock::new(),
            connector,
            limits,
            sends_referer: OnceLock::new(),
        })
    }

    /// The Go provider's manual says that the filter wants a `Referer`, yet no client sends one. So
    /// until a request has succeeded, one that gets 403 is tried without it too.
    pub async fn attempt(
        &self,
        call: &Call,
        answer_by: Instant,
        deadline: Instant,
    ) -> Result<Reply, Failure> {
        let known = self.sends_referer.get().copied();
        let mut referer = known.unwrap_or(true);
        loop {
            match self.exchange(call, referer, answer_by, deadline).await {
                Ok(reply) => {
                    self.sends_referer.get_or_init(|| referer);
                    return Ok(reply);
                }
                Err(failure)
                    if failure.cause == Cause::Status(403) && known.is_none() && referer =>
                {
                    referer = false;
                }
                Err(failure) => return Err(failure),
            }
        }
    }

    async fn exchange(
        &self,
        call: &Call,
        referer: bool,
        answer_by: Instant,
        deadline: Instant,
    ) -> Result<Reply, Failure> {
        let started = Instant::now();
        let exchange = async {
            let answer = self.dispatch(self.client(call)?, call, referer);
            let response = self.by(answer_by, answer).await?;
            self.by(deadline, self.reply(call, response)).await
        };
        let outcome = exchange.await;
        let (elapsed, reply) = (started.elapsed(), outcome.as_ref().ok());
        let millis = elapsed.as_millis();
        let status = match &outcome {
            Ok(reply) => {
                tracing::debug!(%call, status = reply.status, millis, "API call");
                Some(reply.status)
            }
            Err(failure) => {
                tracing::debug!(%call, cause = ?failure.cause, millis, "API call failed");
                failure.error.status()
            }
        };
        if let Some(tap) = self.tap.get() {
            tap(&Exchange {
                method: call.method.as_str(),
                path: &call.path,
                status,
                elapsed,
                location: reply.and_then(|reply| reply.location.as_deref()),
                body: reply.map(|reply| reply.body.as_str()),
            });
        }
        outcome
    }

    /// Sends a read once, and gives the answer whatever its status.
    pub async fn probe(&self, call: &Call, manner: Manner) -> Result<Probe> {
        let client = match (manner, &self.carrier) {
            (Manner::Usual | Manner::NoReferer, _) => self.reader.clone(),
            (_, None) => self.connector.for_probe(self.limits.connect(), manner)?,
            (_, Some(_)) => {
                let cause = "a carrier is sent the usual headers only";
                return Err(Error::new(ErrorKind::Configuration, cause));
            }
        };
        let referer = manner != Manner::NoReferer && self.sends_referer.get() != Some(&false);
        let probe = self.by(Instant::now() + self.limits.answer, async {
            let mut response = self.dispatch(&client, call, referer).await?;
            Ok(Probe {
                status: response.status().as_u16(),
                json: serde_json::from_slice(&self.body(&mut response).await?).ok(),
            })
        });
        probe.await.map_err(|failure| failure.error)
    }

    pub fn stalled(&self) -> Failure {
        Failure::stalled(&self.endpoint.origin())
    }

    async fn by<T>(
        &self,
        deadline: Instant,
        step: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let outcome = timeout_at(deadline, step).await;
        outcome.unwrap_or_else(|_| Err(self.stalled()))
    }

    fn client(&self, call: &Call) -> Result<&Client, Failure> {
        if call.is_read() {
            return Ok(&self.reader);
        }
        let make = || self.connector.for_writes(self.limits.connect());
        let writer = self.writer.get_or_init(make).as_ref();
        writer.map_err(|error| Failure::of(Cause::Lasting, error.clone()))
    }

    async fn dispatch(
        &self,
        client: &Client,
        call: &Call,
        referer: bool,
    ) -> Result<Response, Failure> {
        let url = self.endpoint.url(&call.path, &call.query);
        let mut request = client.request(call.method.clone(), url);
        if let Some(body) = &call.body {
            request = request.json(body);
        }
        if referer {
            request = request.header(REFERER, format!("{}/", self.endpoint.origin()));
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

    async fn reply(&self, call: &Call, mut response: Response) -> Result<Reply, Failure> {
        let status = response.status().as_u16();
        let bytes = self.body(&mut response).await;
        if !response.status().is_success() {
            // The status says enough when the explanation is lost.
            let bytes = bytes.unwrap_or_default();
            let (headers, body) = (response.headers(), encoding_rs::UTF_8.decode(&bytes).0);
            let strike = |text: &str| self.token.strike(text);
            return Err(Failure::answer(call, status, headers, &body, strike));
        }
        // A large reply is mostly plain UTF-8, which needs no copy.
        let body = match String::from_utf8(bytes?) {
            Ok(text) if !text.starts_with('\u{feff}') => text,
            other => {
                let bytes = other.map_or_else(|error| error.into_bytes(), String::into_bytes);
                let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
                if malformed && call.is_read() {
                    let cause = "the answer is not UTF-8 text";
                    return Err(Failure::new(Cause::Lasting, ErrorKind::Protocol, cause));
                }
                text.into_owned()
            }
        };
        let location = response.headers().get(LOCATION);
        Ok(Reply {
            status,
            location: location.and_then(|value| Some(value.to_str().ok()?.to_owned())),
            body,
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
            .map_err(|cause| Failure::broken(&self.endpoint.origin(), &cause).because(cause))
    }

    async fn body(&self, response: &mut Response) -> Result<Vec<u8>, Failure> {
        let too_large = || {
            let cause = format!(
                "the answer is larger than the limit of {} MiB",
                MAX_REPLY_BYTES >> 20
            );
            Failure::new(Cause::Lasting, ErrorKind::Protocol, cause)
        };
        let announced = response.content_length().unwrap_or_default();
        if announced > MAX_REPLY_BYTES as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(announced as usize);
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
}
