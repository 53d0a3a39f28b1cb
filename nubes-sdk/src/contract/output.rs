//! A typed output, as the services overlay declares it.

use serde::Deserialize;

use super::conventions::{self, Convention};
use super::loose;

/// The names that services share, and what they mean.
#[rustfmt::skip]
const SHARED: [(&str, &str); 7] = [
    ("host", "The host for clients in the same Kubernetes cluster."),
    ("port", "The port that clients connect to."),
    ("read_host", "The host of the read replicas, in the same Kubernetes cluster."),
    ("external_host", "The host for clients outside. It needs an external address."),
    ("url", "Its web address."),
    ("admin_user", "The administrator's login."),
    ("admin_password", "The administrator's password."),
];

/// Where an output's value is found. The first place that has one of the right type wins.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "an output, as keys and values"
)]
pub struct Output {
    says: Option<String>,
    /// What it holds.
    #[serde(rename = "type")]
    pub ty: OutputType,
    /// A secret in the instance's vault.
    pub vault: Option<String>,
    /// Keys of `state.out`, such as `a.b`. `*` is all of it, and `{a}:{b}` joins several.
    pub from: Vec<String>,
    /// Its value where the platform reports none.
    #[serde(deserialize_with = "loose::text")]
    pub value: Option<String>,
    /// A parameter that gives an external address. The output is null while that is `no-needed`.
    pub needs: Option<String>,
    secret: Option<bool>,
    /// The parameters, and perhaps `redeploy`, that can change it. With `None`, all can.
    pub changes_with: Option<Vec<String>>,
}

/// What an output holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputType {
    /// Text, as it is reported.
    #[default]
    Text,
    /// A whole number.
    Number,
    /// A list of text.
    List,
    /// A URL, with `https://` if it is reported with no scheme.
    Url,
    /// The one host name under the key or, if there is none, the one IP address.
    Host,
    /// The port of an address.
    Port,
    /// The one private IPv4 address under the key.
    PrivateIp,
    /// The one other IPv4 address under the key.
    PublicIp,
}

impl Output {
    /// What the output `name` means.
    pub fn description(&self, name: &str) -> &str {
        let shared = SHARED.iter().find(|it| it.0 == name).map(|it| it.1);
        self.says.as_deref().or(shared).unwrap_or_default()
    }

    /// Whether it is secret. Unless the overlay says, one from the vault or from a secret key is.
    pub fn is_secret(&self) -> bool {
        let is_secret = |key| conventions::of(key).contains(&Convention::Secret);
        self.secret
            .unwrap_or_else(|| self.vault.is_some() || self.keys().any(is_secret))
    }

    /// The last part of each key that it reads.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.from.iter().filter_map(|it| it.rsplit('.').next())
    }

    /// Whether it is its `value`, whatever the platform reports.
    pub fn is_constant(&self) -> bool {
        self.from.is_empty() && self.vault.is_none() && self.needs.is_none()
    }
}
