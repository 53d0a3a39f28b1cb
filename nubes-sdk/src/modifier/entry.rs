//! An overlay file as it is written.
//!
//! Reading is lenient and `definition` judges, so that an error can name the entry.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The keys that the format does not have.
pub(super) type Strays = BTreeMap<String, IgnoredAny>;

#[derive(Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "the key modifiers or services"
)]
pub(super) struct Document {
    services: IgnoredAny,
    pub modifiers: Vec<Entry>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, expecting = "a modifier, as keys and values")]
pub(super) struct Entry {
    pub name: Option<String>,
    pub description: Option<String>,
    pub service: Option<String>,
    pub operation: Option<String>,
    pub target: Option<String>,
    pub after: BTreeMap<String, String>,
    pub delete_strategy: Option<String>,
    pub idempotency: Option<String>,
    pub params: Vec<ParamEntry>,
    #[serde(flatten)]
    pub strays: Strays,
}

impl Entry {
    pub const KEYS: &str = "name, description, service, operation, target, after, \
                            delete_strategy, idempotency and params";
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, expecting = "a parameter, such as { code: CODE }")]
pub(super) struct ParamEntry {
    pub code: Option<String>,
    pub attribute: Option<String>,
    pub key: Option<String>,
    pub keys_output: Option<String>,
    pub delete_rule: Option<DeleteRule>,
    #[serde(flatten)]
    pub strays: Strays,
}

impl ParamEntry {
    pub const KEYS: &str = "code, attribute, key, keys_output and delete_rule";
}

#[derive(Debug, Clone)]
pub(super) enum DeleteRule {
    Word(String),
    Map(RuleMap),
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct RuleMap {
    pub off_value: Option<String>,
    #[serde(flatten)]
    pub strays: Strays,
}

// An untagged enum would first read `off_value: 1.10` as a number, and so lose its spelling.
impl<'de> Deserialize<'de> for DeleteRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleVisitor)
    }
}

struct RuleVisitor;

impl<'de> Visitor<'de> for RuleVisitor {
    type Value = DeleteRule;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keep or { off_value: VALUE }")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<DeleteRule, E> {
        Ok(DeleteRule::Word(word.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<DeleteRule, A::Error> {
        RuleMap::deserialize(MapAccessDeserializer::new(map)).map(DeleteRule::Map)
    }
}
