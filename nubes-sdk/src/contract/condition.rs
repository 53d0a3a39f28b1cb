//! A rule of the manuals, as the services overlay writes it.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, OnceLock};

use fancy_regex::{Expr, Regex};
use serde::Deserialize;
use serde_json::Value as Json;

use super::loose;

/// In `of` and `unique`, the instance that a sub-resource lies in or an operation runs on.
pub const PARENT: &str = "parent";

/// In `param`, the status of the instance that `of` leads to.
pub const STATUS: &str = "status";

/// Something about a parameter of a resource, or of an instance that it refers to.
///
/// With no test, the parameter must be set. An *own* parameter is one of the resource itself.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a condition, as keys and values"
)]
pub struct Condition {
    /// The name by which `off` switches it off.
    pub name: String,
    /// The rule, as a sentence for the user.
    pub says: String,
    /// What happens if it is broken.
    pub level: Level,
    /// The operations that it holds for.
    pub on: Vec<String>,
    /// The references to follow, one after another. With none it is about the resource itself.
    pub of: Vec<String>,
    /// The parameter. Of a list, each entry's member counts.
    pub param: String,
    /// An own parameter that names the one entry which counts.
    pub entry: Option<String>,
    /// It holds only while each of these own parameters has one of its values.
    pub when: BTreeMap<String, Texts>,
    /// The same for the parameters of the instance that `of` leads to.
    #[serde(rename = "where")]
    pub where_other: BTreeMap<String, Texts>,
    /// An own parameter that, if it is set, lifts the condition.
    pub unless: Option<String>,
    /// Whether it is needed only while the instance runs.
    pub while_running: bool,
    /// Whether the test must fail.
    pub not: bool,

    /// It has this value.
    #[serde(deserialize_with = "loose::text")]
    pub is: Option<String>,
    /// It is set, and to another value than this.
    #[serde(deserialize_with = "loose::text")]
    pub is_not: Option<String>,
    /// It has this form.
    pub matches: Option<Pattern>,
    /// It is this much or more, in all.
    pub at_least: Option<Amount>,
    /// Whether `at_least` is a share of a quota, so that the amounts of all resources add up.
    pub shared: bool,
    /// It equals this own parameter.
    pub same_as: Option<String>,
    /// It is a DNS name that this own parameter ends with.
    pub ends: Option<String>,
    /// It is a list of sub-resources, and one has the name in this own parameter.
    pub has: Option<String>,
    /// Whether the sub-resource that `has` names cannot be deleted while this one exists.
    pub keeps: bool,
    /// It is a list of sub-resources, and none has this name.
    pub lacks: Option<String>,
    /// It is a number or a version that no change may lower.
    pub only_up: bool,
    /// No other resource has the same value and also the same of these own parameters.
    /// `reference/parameter` is a parameter of the instance that an own one refers to.
    /// For a member of a list, no other entry has.
    pub unique: Option<Vec<String>>,
    /// Whether `unique` also counts the default, which is then known not to be random.
    pub by_default: bool,
    /// It is a reference, and no other instance of the service has the same.
    pub alone: bool,
    /// The account has another instance of this service.
    pub account_has: Option<String>,
}

/// What happens if a rule is broken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The job is known to fail, so it is not started.
    #[default]
    Refuse,
    /// The job may fail, and the plan warns of that.
    Guess,
    /// The job works, and the plan warns that the result is probably not what is meant.
    Advice,
}

impl Condition {
    /// Whether the resource's own values are enough to judge it.
    pub fn is_about_itself(&self) -> bool {
        self.of.is_empty() && !self.alone && self.account_has.is_none()
    }

    /// The own parameters that it reads, the one that a message should name first.
    pub fn own_paths(&self) -> Vec<&str> {
        let operands = [&self.same_as, &self.ends, &self.has, &self.entry];
        let tested = self.of.is_empty().then_some(&self.param);
        let reference = self.of.first().filter(|it| *it != PARENT);
        let mut paths = Vec::from_iter(tested.map(String::as_str));
        paths.extend(self.at_least.iter().flat_map(Amount::paths));
        paths.extend(operands.into_iter().flatten().map(String::as_str));
        paths.extend(reference.map(String::as_str));
        paths.extend(self.when.keys().chain(&self.unless).map(String::as_str));
        paths
    }

    /// How many tests it has.
    pub(super) fn tests(&self) -> usize {
        let all = [
            self.is.is_some(),
            self.is_not.is_some(),
            self.matches.is_some(),
            self.at_least.is_some(),
            self.same_as.is_some(),
            self.ends.is_some(),
            self.has.is_some(),
            self.lacks.is_some(),
            self.only_up,
            self.unique.is_some(),
            self.alone,
            self.account_has.is_some(),
        ];
        all.into_iter().filter(|it| *it).count()
    }
}

/// One value, or a list of them, in lower case.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Json")]
pub struct Texts(pub Vec<String>);

impl From<Json> for Texts {
    fn from(json: Json) -> Self {
        let all = json.as_array().map_or(std::slice::from_ref(&json), |it| it);
        Self(Vec::from_iter(
            all.iter().map(|it| loose::text_of(it).to_lowercase()),
        ))
    }
}

/// `ipv4`, `ipv6`, or a regular expression for the whole value.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
    /// Compiled on first use, since every provider process loads the overlay.
    compiled: Arc<OnceLock<Option<Regex>>>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Expr::parse_tree(&text) {
            Ok(_) => Ok(Self {
                text,
                compiled: Arc::default(),
            }),
            Err(cause) => Err(format!("{text:?} is no regular expression: {cause}")),
        }
    }
}

impl Pattern {
    /// Whether `value` has this form. `None` if the expression cannot be run to its end.
    pub fn matches(&self, value: &str) -> Option<bool> {
        match self.text.as_str() {
            "ipv4" => Some(value.parse::<Ipv4Addr>().is_ok()),
            "ipv6" => Some(value.parse::<Ipv6Addr>().is_ok()),
            text => {
                let compile = || Regex::new(&format!("^(?:{text})$")).ok();
                let regex = self.compiled.get_or_init(compile).as_ref()?;
                regex.is_match(value).ok()
            }
        }
    }
}

/// Whole numbers and own parameters, joined by `*` and `/`: `4 * workers.count`.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Json")]
pub struct Amount(Vec<Factor>);

#[derive(Debug, Clone)]
struct Factor {
    divides: bool,
    /// A number, or else the path of a parameter.
    text: String,
}

impl TryFrom<Json> for Amount {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        let written = loose::text_of(&json);
        let mut factors = Vec::new();
        for product in written.split('*') {
            for (index, text) in product.split('/').map(str::trim).enumerate() {
                let text = text.strip_suffix(".0").unwrap_or(text);
                let is_path = text.starts_with(|first: char| first.is_alphabetic());
                if !is_path && text.parse::<i64>().is_err() {
                    return Err(format!(
                        "the limit {written:?} must be a whole number, a parameter, or several of \
                         those with * or / between them"
                    ));
                }
                factors.push(Factor {
                    divides: index > 0,
                    text: text.to_owned(),
                });
            }
        }
        Ok(Self(factors))
    }
}

impl Amount {
    /// The parameters in it.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let texts = self.0.iter().map(|it| it.text.as_str());
        texts.filter(|it| it.parse::<i64>().is_err())
    }

    /// Its value, from left to right. A division rounds up. `None` if a parameter has no `number`.
    pub fn value(&self, number: impl Fn(&str) -> Option<i64>) -> Option<i64> {
        let mut amount = 1_i64;
        for factor in &self.0 {
            let next = factor.text.parse().ok().or_else(|| number(&factor.text))?;
            amount = match factor.divides {
                true => amount
                    .saturating_add(next.saturating_sub(1))
                    .checked_div(next)?,
                false => amount.saturating_mul(next),
            };
        }
        Some(amount)
    }
}
