//! The key paths and types of a service's outputs and secrets, with no value and no name.
//!
//! A key may be a name that somebody chose, such as a user's. So it is shown only if it is made of
//! the platform's everyday words, and stands nowhere that a name would. Any other is written `*`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use heck::ToSnakeCase;
use serde::Serialize;
use serde_json::Value;

use crate::contract::{Catalog, ParamSpec};

/// Words of outputs and secrets, beside those of the catalog's parameters.
const WORDS: &str = "access account address addresses admin all api backups bootstrap brokers \
    bucket buckets ca ceph cer cert certificate client cluster config connect connection console \
    count created credentials crt dashboard dashboards data databases date demo dns domain dt edge \
    end endpoint external fqdn gateway grafana groups host hostname hosts http https id inernal \
    info ingress instance internal ip ips ipv4 ipv6 is key keys kubeconfig kubernetes link local \
    login logs master metrics monitoring name names namespace network node nodes org owner p12 pass \
    password path policies port ports private protocol public quota read realm record records \
    region replica replicas resource role roles root s3ceph secret secrets serial server servers \
    size slave snat soa ssh ssl standby state status tcp teams tenant time tls token topics trial \
    type uid unseal uri url user username users uuid value version vm web write zone";

/// The words that end like a plural, and yet are no collection of named things.
const SINGULARS: [&str; 7] = [
    "access", "address", "dns", "https", "metrics", "status", "tls",
];

const MAX_DEPTH: usize = 8;

/// Types by key path, such as `users.*.password`.
pub type Paths = BTreeMap<String, BTreeSet<&'static str>>;

/// What the instances of one service report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Shape {
    /// The paths in `state.out`.
    pub out: Paths,
    /// The paths in the vault.
    pub vault: Paths,
}

/// Tells the platform's keys from names.
pub struct Keys {
    words: HashSet<String>,
    /// In lower case.
    names: HashSet<String>,
}

impl Keys {
    pub fn new(catalog: &Catalog) -> Self {
        fn codes(params: &[ParamSpec]) -> Vec<&str> {
            let members = params.iter().flat_map(|param| codes(&param.sub_params));
            members.chain(params.iter().map(|it| &*it.code)).collect()
        }
        let operations = catalog.services().flat_map(|service| &service.operations);
        let codes = operations.flat_map(|operation| codes(&operation.params));
        Self {
            words: codes.chain([WORDS]).flat_map(words_of).collect(),
            names: HashSet::new(),
        }
    }

    /// Takes each text in `value`, and each key of a collection in it, for a name from now on.
    pub fn learn_names(&mut self, key: &str, value: &Value) {
        match value {
            Value::String(text) => self.names.extend([text.to_lowercase()]),
            Value::Array(items) => items.iter().for_each(|item| self.learn_names(key, item)),
            Value::Object(members) => {
                for (inner, member) in members {
                    self.names
                        .extend(is_collection(key).then(|| inner.to_lowercase()));
                    self.learn_names(inner, member);
                }
            }
            _ => {}
        }
    }

    /// Adds the paths of the members of an object.
    pub fn add<'a>(
        &self,
        paths: &mut Paths,
        members: impl IntoIterator<Item = (&'a String, &'a Value)>,
    ) {
        for (key, member) in members {
            self.walk(paths, self.shown(key, member).to_owned(), key, member);
        }
    }

    fn walk(&self, paths: &mut Paths, path: String, key: &str, value: &Value) {
        match value {
            _ if path.matches(['.', '[']).count() > MAX_DEPTH => {}
            Value::Object(members) if !members.is_empty() => {
                for (inner, member) in members {
                    let shown = if is_collection(key) {
                        "*"
                    } else {
                        self.shown(inner, member)
                    };
                    // A name says nothing of what is inside it.
                    let inner = if is_collection(key) { "" } else { inner };
                    self.walk(paths, format!("{path}.{shown}"), inner, member);
                }
            }
            Value::Array(items) if !items.is_empty() => {
                for item in items {
                    self.walk(paths, format!("{path}[]"), "", item);
                }
            }
            _ => drop(paths.entry(path).or_default().insert(type_of(value))),
        }
    }

    fn shown<'a>(&self, key: &'a str, value: &Value) -> &'a str {
        let is_word =
            |word: &String| self.words.contains(word) || matches!(word.as_bytes(), [b'0'..=b'9']);
        // The platform writes its own keys in camel case, and people write `app_db` or `app-db`.
        let is_camel = key.starts_with(|c: char| c.is_ascii_lowercase())
            && (key
                .trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
                .chars())
            .all(|c| c.is_ascii_alphanumeric() || c == '.');
        let mut inner = value.as_object().into_iter().flat_map(|it| it.keys());
        let is_a_user = !is_collection(key) && inner.any(|key| key.to_lowercase().contains("pass"));
        let is_name = is_a_user || self.names.contains(&key.to_lowercase());
        if is_camel && !is_name && words_of(key).iter().all(is_word) {
            key
        } else {
            "*"
        }
    }
}

fn words_of(text: &str) -> Vec<String> {
    text.to_snake_case().split('_').map(str::to_owned).collect()
}

fn is_collection(key: &str) -> bool {
    let last = words_of(key).pop().unwrap_or_default();
    last.ends_with('s') && !SINGULARS.contains(&last.as_str())
}

pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_platforms_keys_are_shown_and_names_are_not() {
        let out = json!({
            "internalConnect": {"bootstrap": {"port": 1}, "brokers": {"broker-1": {"fqdn": "a"}}},
            "users": {"admin": {"role": "reader"}},
            "dnsServers": ["a"],
            "backups": {},
            "unsealKey_0": "a",
            "user.crt": "a",
            "payroll": {"host": null},
            "app_user": 1,
            "root": {"password": "a"},
            "admin": true,
        });
        let mut keys = Keys::new(&Catalog::default());
        keys.learn_names("", &out);
        let mut paths = Paths::new();
        keys.add(&mut paths, out.as_object().unwrap());
        let expected = json!({
            "internalConnect.bootstrap.port": ["number"],
            "internalConnect.brokers.*.fqdn": ["string"],
            "users.*.role": ["string"],
            "dnsServers[]": ["string"],
            "backups": ["object"],
            "unsealKey_0": ["string"],
            "user.crt": ["string"],
            "*.host": ["null"],
            "*.password": ["string"],
            "*": ["boolean", "number"],
        });
        assert_eq!(json!(paths), expected);
    }
}
