//! Setting up connections: headers, trust, proxies and redirects.

use std::error::Error as _;
use std::path::Path;
use std::time::Duration;

use reqwest::header::{ACCEPT, CONNECTION, HeaderMap, HeaderValue, USER_AGENT};
use reqwest::redirect::Policy;
use reqwest::{Certificate, Client, ClientBuilder};

use super::endpoint::Endpoint;
use super::probe::Manner;
use crate::client::{Settings, file};
use crate::{Error, ErrorKind, Result};

/// The filter in front of the API is reported to refuse agents that do not start this way.
const DEFAULT_USER_AGENT: &str = concat!(
    "Mozilla/5.0 (compatible; nubes-sdk/",
    env!("CARGO_PKG_VERSION"),
    ")"
);

const MAX_REDIRECTS: usize = 5;

#[derive(Clone)]
pub struct Connector {
    headers: HeaderMap,
    authorities: Vec<Certificate>,
    insecure: bool,
    tls: bool,
    loopback: bool,
}

impl Connector {
    pub fn new(settings: &Settings, endpoint: &Endpoint) -> Result<Self> {
        let header = |setting: &str, text: &str| {
            HeaderValue::from_str(text.trim()).map_err(|_| {
                let message = format!("{setting} must be one line without control characters");
                Error::new(ErrorKind::Configuration, message)
            })
        };
        let agent = settings.user_agent.as_deref().unwrap_or(DEFAULT_USER_AGENT);
        let authorities = settings.ca_file.as_deref().map(authorities).transpose()?;
        Ok(Self {
            headers: HeaderMap::from_iter([
                (ACCEPT, HeaderValue::from_static("application/json")),
                (USER_AGENT, header("user_agent (NUBES_USER_AGENT)", agent)?),
            ]),
            authorities: authorities.unwrap_or_default(),
            insecure: settings.insecure == Some(true),
            tls: endpoint.is_tls(),
            loopback: endpoint.is_loopback(),
        })
    }

    /// The headers that every read, or every write, carries.
    pub fn headers(&self, is_read: bool) -> HeaderMap {
        let mut headers = self.headers.clone();
        if !is_read {
            headers.insert(CONNECTION, HeaderValue::from_static("close"));
        }
        headers
    }

    /// A client that keeps its connections.
    pub fn for_reads(&self, connect_timeout: Duration) -> Result<Client> {
        build(
            self.builder(connect_timeout)
                .redirect(same_origin(&[301, 302, 303, 307, 308])),
        )
    }

    /// A client that uses each connection once. The filter may block a POST on a kept one, and a
    /// kept one that has just been closed would leave it unknown whether the write arrived.
    pub fn for_writes(&self, connect_timeout: Duration) -> Result<Client> {
        let builder = self
            .builder(connect_timeout)
            .default_headers(self.headers(false));
        // The other redirects turn a POST into a GET, whose success would pass for the write's.
        build(
            builder
                .pool_max_idle_per_host(0)
                .redirect(same_origin(&[307, 308])),
        )
    }

    /// A client that differs from the one for reads in one point that the filter may judge.
    pub fn for_probe(&self, connect_timeout: Duration, manner: Manner) -> Result<Client> {
        let mut other = self.clone();
        match manner {
            Manner::Usual | Manner::NoReferer => None,
            Manner::PlainAgent => other
                .headers
                .insert(USER_AGENT, HeaderValue::from_static("nubes-sdk")),
            Manner::Closing => other
                .headers
                .insert(CONNECTION, HeaderValue::from_static("close")),
        };
        other.for_reads(connect_timeout)
    }

    fn builder(&self, connect_timeout: Duration) -> ClientBuilder {
        let builder = Client::builder()
            .default_headers(self.headers.clone())
            .referer(false)
            .http1_only()
            .http1_title_case_headers()
            .connect_timeout(connect_timeout)
            .retry(reqwest::retry::never())
            .tls_danger_accept_invalid_certs(self.insecure);
        let builder = if self.loopback {
            builder.no_proxy()
        } else {
            builder
        };
        if self.tls {
            builder.tls_certs_merge(self.authorities.clone())
        } else {
            // Loading the system's roots is most of the cost of starting.
            builder.tls_certs_only([])
        }
    }
}

fn build(builder: ClientBuilder) -> Result<Client> {
    builder.build().map_err(|cause| {
        let why = cause.source().unwrap_or(&cause);
        let message = format!("cannot set up TLS: {why}; install the package ca-certificates, or check ca_file (NUBES_CA_FILE)");
        Error::new(ErrorKind::Configuration, message).with_source(cause)
    })
}

fn same_origin(statuses: &'static [u16]) -> Policy {
    Policy::custom(|attempt| {
        let earlier = attempt.previous();
        let stays = earlier
            .first()
            .is_some_and(|first| first.origin() == attempt.url().origin());
        if stays && earlier.len() <= MAX_REDIRECTS && statuses.contains(&attempt.status().as_u16())
        {
            attempt.follow()
        } else {
            attempt.stop()
        }
    })
}

fn authorities(path: &Path) -> Result<Vec<Certificate>> {
    let setting = "ca_file (NUBES_CA_FILE)";
    Certificate::from_pem_bundle(file::read(setting, path)?.as_bytes())
        .ok()
        .filter(|certificates| !certificates.is_empty())
        .ok_or_else(|| file::error(setting, path, "the file holds no readable PEM certificate"))
}
