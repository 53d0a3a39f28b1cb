//! A typed output, as the services overlay declares it.

use heck::ToSnakeCase;
use serde::Deserialize;

use super::conventions::{self, Convention};
use super::loose;
use super::spec::ServiceSpec;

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

/// The names that an instance, or Terraform, has already. `*` stands for any start or end.
const RESERVED: &str = "id resource_name status suspended git_revision reconcile_trigger log_level \
    operation_timeout create_unfinished pending_operation delete_contents *_on_create *_on_destroy \
    state_* vault_* param_* *_wo *_wo_version \
    connection count depends_on for_each lifecycle provider provisioner";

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

    /// Whether an instance of `service` has an attribute `name` without any output.
    pub fn is_taken(service: &ServiceSpec, name: &str) -> bool {
        let is_reserved = |it: &str| match it.split_once('*') {
            Some((start, end)) => name.starts_with(start) && name.ends_with(end),
            None => name == it,
        };
        let operations = ["create", "modify", "delete"].map(|it| service.operation(it));
        let mut params = operations.iter().flatten().flat_map(|it| &it.params);
        RESERVED.split(' ').any(is_reserved) || params.any(|it| it.code.to_snake_case() == name)
    }

    /// Checks all but the parameters that it names. The error is the cause.
    pub(super) fn check(&self, service: &ServiceSpec, name: &str) -> Result<(), &'static str> {
        let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '_';
        let is_number = matches!(self.ty, OutputType::Number | OutputType::Port);
        Err(match &self.value {
            _ if !name.starts_with(|it: char| it.is_ascii_lowercase())
                || !name.chars().all(is_plain) =>
            {
                "its name must start with a letter and hold only a-z, 0-9 and _"
            }
            _ if Self::is_taken(service, name) => "its name is taken by another attribute",
            None if self.from.is_empty() && self.vault.is_none() => {
                "it needs one of the keys \"from\", \"vault\" and \"value\""
            }
            Some(value) if is_number && value.parse::<i64>().is_err() => {
                "its value must be a whole number"
            }
            _ => return Ok(()),
        })
    }
}
