//! One call to the API and its answer, whatever the URL style.

use std::fmt;

use reqwest::Method;
use serde_json::Value;

/// What answers a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Server {
    Api,
    Vault,
}

pub struct Call {
    pub server: Server,
    pub method: Method,
    pub path: String,
    pub query: Vec<(&'static str, String)>,
    pub body: Option<Value>,
    /// Whether status 500 is one of this call's regular answers rather than an outage.
    pub expects_500: bool,
    /// Whether `not unique` in a refusal is about an instance's name.
    pub claims_name: bool,
}

/// An answer with a 2xx status.
pub struct Reply {
    pub status: u16,
    pub location: Option<String>,
    pub body: String,
}

impl Call {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self {
            server: Server::Api,
            method,
            path: path.into(),
            query: Vec::new(),
            body: None,
            expects_500: false,
            claims_name: false,
        }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: impl Into<String>, body: Value) -> Self {
        Self {
            body: Some(body),
            ..Self::new(Method::POST, path)
        }
    }

    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.query.push((key, value.to_string()));
        self
    }

    pub fn for_vault(mut self) -> Self {
        self.server = Server::Vault;
        self
    }

    pub fn expecting_500(mut self) -> Self {
        self.expects_500 = true;
        self
    }

    pub fn claiming_name(mut self) -> Self {
        self.claims_name = true;
        self
    }

    pub fn is_read(&self) -> bool {
        self.method == Method::GET
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)
    }
}
