//! The base URL and its three styles.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::{Host, Url};

use crate::client::{DEFAULT_ENDPOINT, Settings};
use crate::{Error, ErrorKind, Result};

/// Everything that could mean something in a path or in a query.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');
const RESERVED_IN_QUERY: &AsciiSet = &RESERVED.remove(b',');

#[derive(Debug, Clone)]
pub struct Endpoint {
    base: Url,
    style: Style,
}

#[derive(Debug, Clone, Copy)]
enum Style {
    /// `{base}/instances?page=1`, also after `index.cfm/`.
    Path,
    /// `index.cfm?endpoint=/instances&page=1`.
    Query,
}

impl Endpoint {
    pub fn new(settings: &Settings) -> Result<Self> {
        // The text is never quoted: it may hold a password, or be a misplaced token.
        let bad = |cause: &str| {
            let message = format!("api_endpoint (NUBES_API_ENDPOINT) {cause}");
            Error::new(ErrorKind::Configuration, message)
        };
        let text = settings.api_endpoint.as_deref().unwrap_or(DEFAULT_ENDPOINT);
        let no_url = || bad(&format!("must be a URL such as {DEFAULT_ENDPOINT}"));
        let base = Url::parse(text.trim()).map_err(|cause| no_url().with_source(cause))?;
        if !matches!(base.scheme(), "http" | "https") {
            return Err(no_url());
        }
        if !base.username().is_empty() || base.password().is_some() {
            return Err(bad("must not hold a user name or a password"));
        }
        let style = match (
            base.path().ends_with("index.cfm"),
            base.query(),
            base.fragment(),
        ) {
            (true, None | Some("" | "endpoint=" | "endpoint=/"), None) => Style::Query,
            (false, None | Some(""), None) => Style::Path,
            _ => return Err(bad("must not have a query or a fragment")),
        };
        let endpoint = Self { base, style };
        if !endpoint.is_tls() && !endpoint.is_loopback() && settings.insecure != Some(true) {
            return Err(bad(
                "uses plain HTTP, which would expose the token; use https, or set insecure \
                 (NUBES_INSECURE)",
            ));
        }
        Ok(endpoint)
    }

    pub fn is_tls(&self) -> bool {
        self.base.scheme() == "https"
    }

    pub fn is_loopback(&self) -> bool {
        match self.base.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
            None => false,
        }
    }

    /// The scheme, host and port.
    pub fn origin(&self) -> String {
        self.base.origin().ascii_serialization()
    }

    /// The URL of a call. Text in `path` must have gone through [`segment`].
    pub fn url(&self, path: &str, query: &[(&str, String)]) -> Url {
        let mut url = self.base.clone();
        let mut items = Vec::new();
        match self.style {
            Style::Path => {
                url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')))
            }
            Style::Query => items.push(format!("endpoint={path}")),
        }
        for (key, value) in query {
            items.push(format!(
                "{key}={}",
                utf8_percent_encode(value, RESERVED_IN_QUERY)
            ));
        }
        url.set_query((!items.is_empty()).then(|| items.join("&")).as_deref());
        url
    }
}

/// Text as one segment of a path.
pub fn segment(text: &str) -> Result<String> {
    if matches!(text, "" | "." | "..") {
        let cause = format!("the name {text:?} cannot be part of a URL");
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    }
    Ok(utf8_percent_encode(text, RESERVED).to_string())
}
