//! What the doctor's own requests show: how long each kind takes, and how it is answered.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::assumptions::Assumption::{self, *};
use super::shape::type_of;
use crate::OperationUid;
use crate::client::Exchange;

/// The words of the API's paths. Any other segment is an id or a name.
const PATH_WORDS: [&str; 13] = [
    "instances",
    "vault",
    "instanceOperations",
    "instanceOperationCfsParams",
    "default",
    "validate-cfs",
    "run",
    "services",
    "serviceOperation",
    "resourceRealms",
    "available",
    "param-value-list",
    "",
];

/// The requests of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CallKind {
    /// The method and the path, with `*` for an id or a name.
    pub call: String,
    /// How many were made.
    pub count: usize,
    /// The median time.
    pub median_ms: u128,
    /// The longest time.
    pub max_ms: u128,
    /// The answers: a status, with the type of the body after a success.
    pub answers: BTreeSet<String>,
}

#[derive(Default)]
pub struct Traffic {
    kinds: BTreeMap<String, (Vec<Duration>, BTreeSet<String>)>,
    /// The paths of operations that were seen to have ended with no verdict.
    undecided: HashSet<String>,
    /// Examples and counterexamples, each with its detail.
    pub seen: Vec<(Assumption, bool, String)>,
}

impl Traffic {
    pub fn note(&mut self, exchange: &Exchange) {
        let mut after_vault = false;
        let segments = exchange.path.split('/').map(|segment| {
            let is_word = !after_vault && PATH_WORDS.contains(&segment);
            after_vault |= segment == "vault";
            if is_word { segment } else { "*" }
        });
        let kind = format!("{} {}", exchange.method, Vec::from_iter(segments).join("/"));
        let json = exchange
            .body
            .and_then(|body| serde_json::from_str(body).ok());
        let answer = match (exchange.status, exchange.body, &json) {
            (None, ..) => "no answer".to_owned(),
            (Some(status), None, _) => status.to_string(),
            (Some(status), _, Some(json)) => format!("{status} {}", type_of(json)),
            (Some(status), Some(""), _) => format!("{status} empty"),
            (Some(status), ..) => format!("{status} text"),
        };
        let succeeded = exchange.body.is_some();
        match kind.as_str() {
            "POST /instances" | "POST /instanceOperations" if succeeded => {
                let id = exchange.location.and_then(|it| it.rsplit('/').next());
                let is_upper =
                    |id: &str| OperationUid::parse(id).is_some() && id == id.to_uppercase();
                self.see(Location, id.is_some_and(is_upper), "");
                self.see(WriteAnswers, true, "");
            }
            _ if exchange.method != "GET" && exchange.status.is_none() => {
                self.see(WriteAnswers, false, &kind);
            }
            "POST /instanceOperations/*/run" if succeeded => self.see(RunAnswer, true, ""),
            "POST /instanceOperations/*/run" => {
                self.see(RunAnswer, false, &format!("HTTP {answer}"))
            }
            "GET /instanceOperations/*" => {
                self.operation(
                    exchange.path,
                    &json.unwrap_or_default()["instanceOperation"],
                );
            }
            _ => {}
        }
        let (times, answers) = self.kinds.entry(kind).or_default();
        times.push(exchange.elapsed);
        answers.insert(answer);
    }

    fn operation(&mut self, path: &str, operation: &Value) {
        let code = operation["submitResult"].as_str().map(str::parse::<u16>);
        if let Some(Ok(code @ 200..300)) = code {
            let detail = (code != 201).then(|| format!("it is {code}"));
            self.see(SubmitResult, code == 201, &detail.unwrap_or_default());
        }
        let end = operation["dtFinish"].as_str().unwrap_or_default();
        if operation["isSuccessful"].is_boolean() && self.undecided.contains(path) {
            self.see(PromptVerdict, false, "");
        } else if operation["isSuccessful"].is_null() && !matches!(end, "" | "null") {
            self.undecided.insert(path.to_owned());
        }
    }

    fn see(&mut self, assumption: Assumption, holds: bool, detail: &str) {
        self.seen.push((assumption, holds, detail.to_owned()));
    }

    pub fn kinds(&self) -> Vec<CallKind> {
        let kinds = self.kinds.iter().map(|(call, (times, answers))| {
            let mut times = times.clone();
            times.sort();
            CallKind {
                call: call.clone(),
                count: times.len(),
                median_ms: times[times.len() / 2].as_millis(),
                max_ms: times[times.len() - 1].as_millis(),
                answers: answers.clone(),
            }
        });
        kinds.collect()
    }
}
