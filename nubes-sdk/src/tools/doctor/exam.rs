//! What has been seen of each assumption so far.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::assumptions::{Assumption, Need};
use super::shape::Shape;
use crate::client::{HttpApi, Manner, Probe};
use crate::contract::Catalog;
use crate::{Error, Result};

/// What was seen of one assumption.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// A stable name.
    pub id: &'static str,
    /// What is assumed.
    pub assumption: &'static str,
    /// Whether the client needs it. Otherwise it is built to work either way.
    pub essential: bool,
    /// The result.
    pub verdict: Verdict,
    /// What was seen instead, or what a check lacks; may be empty.
    pub detail: String,
}

/// The result of a check. One counterexample outranks any number of examples.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Nothing that was seen bears on it.
    NotChecked,
    /// All that was seen agrees.
    Confirmed,
    /// Something that was seen disagrees.
    Refuted,
}

pub struct Exam<'a> {
    pub api: &'a HttpApi,
    pub catalog: &'a Catalog,
    pub shapes: BTreeMap<String, Shape>,
    seen: BTreeMap<Assumption, (Verdict, String)>,
}

impl<'a> Exam<'a> {
    pub fn new(api: &'a HttpApi, catalog: &'a Catalog) -> Self {
        Self {
            api,
            catalog,
            shapes: BTreeMap::new(),
            seen: BTreeMap::new(),
        }
    }

    pub fn finding(&self, assumption: Assumption, wrote: bool) -> Finding {
        let (id, need, statement) = assumption.facts();
        let lack = match need {
            _ if self.is_refuted(Assumption::Access) => "the first call failed",
            Need::Write | Need::EssentialWrite if !wrote => "needs --write",
            _ => "nothing to check it on",
        };
        let unseen = (Verdict::NotChecked, lack.to_owned());
        let (verdict, detail) = self.seen.get(&assumption).cloned().unwrap_or(unseen);
        Finding {
            id,
            assumption: statement,
            essential: matches!(need, Need::Essential | Need::EssentialWrite),
            verdict,
            detail,
        }
    }

    pub fn is_refuted(&self, assumption: Assumption) -> bool {
        matches!(self.seen.get(&assumption), Some((Verdict::Refuted, _)))
    }

    /// Notes an example or a counterexample.
    pub fn see(&mut self, assumption: Assumption, holds: bool) {
        self.see_with(assumption, holds, String::new());
    }

    /// The same, with a detail that holds none of the platform's text.
    pub fn see_with(&mut self, assumption: Assumption, holds: bool, detail: String) {
        let verdict = if holds {
            Verdict::Confirmed
        } else {
            Verdict::Refuted
        };
        let known = self.seen.get(&assumption);
        if known.is_none_or(|(known, _)| verdict > *known) {
            self.seen.insert(assumption, (verdict, detail));
        }
    }

    /// Notes whether a call of the client's own worked.
    pub fn see_call<T>(&mut self, assumption: Assumption, result: Result<T>) -> Option<T> {
        match &result {
            Ok(_) => self.see(assumption, true),
            Err(error) => self.see_with(assumption, false, nameless(error)),
        }
        result.ok()
    }

    /// Notes whether a probe was answered with success.
    pub fn see_status(&mut self, assumption: Assumption, probe: &Probe) -> bool {
        let succeeded = (200..300).contains(&probe.status);
        if succeeded {
            self.see(assumption, true);
        } else {
            let status = format!("HTTP {}", probe.status);
            self.see_with(assumption, false, status);
        }
        succeeded
    }

    /// A probe, sent again after a 401, which may be a passing one.
    pub async fn probe(
        &mut self,
        path: &str,
        query: &[(&'static str, &str)],
        manner: Manner,
    ) -> Result<Probe> {
        const RETRIES: usize = 3;
        let mut probe = self.api.probe(path, query, manner).await?;
        for _ in 0..RETRIES {
            if probe.status != 401 {
                break;
            }
            probe = self.api.probe(path, query, manner).await?;
            if probe.status != 401 {
                self.see(Assumption::SteadyToken, false);
            }
        }
        Ok(probe)
    }

    /// The body of a successful read as it was sent; null after any failure.
    pub async fn raw(&mut self, path: &str, query: &[(&'static str, &str)]) -> Value {
        let probe = self.probe(path, query, Manner::Usual).await.ok();
        let succeeded = probe.filter(|probe| probe.status == 200);
        succeeded.and_then(|probe| probe.json).unwrap_or_default()
    }
}

/// An error's message holds ids and the platform's text, so only its kind and status are told.
pub fn nameless(error: &Error) -> String {
    let title = error.kind().title().to_lowercase();
    match error.status() {
        Some(status) => format!("HTTP {status}, {title}"),
        None => title,
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
