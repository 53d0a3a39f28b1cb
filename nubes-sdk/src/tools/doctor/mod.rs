//! Checking, with reads alone, what the client assumes about an installation.
//!
//! A report is made of this module's own text, numbers and HTTP statuses, so it can be shared.

mod account;
mod assumptions;
mod catalog;
mod gateway;
mod jobs;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use self::assumptions::{Assumption, Need};
use crate::client::{HttpApi, Manner, Probe};
use crate::contract::Catalog;
use crate::{Error, Result};

/// What the reads showed of one assumption.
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
    /// Nothing that was read bears on it.
    NotChecked,
    /// All that was read agrees.
    Confirmed,
    /// Something that was read disagrees.
    Refuted,
}

/// Checks every assumption, on a sample of the account's instances and the services of `catalog`.
///
/// # Errors
/// Only if no answer comes at all.
pub async fn examine(api: &HttpApi, catalog: &Catalog) -> Result<Vec<Finding>> {
    let mut exam = Exam {
        api,
        catalog,
        seen: BTreeMap::new(),
    };
    let admitted = exam.gateway().await?;
    if admitted {
        let rows = exam.account().await;
        exam.jobs(&rows).await;
        exam.services().await;
        exam.filter().await;
    }
    let finding = |assumption: &Assumption| {
        let (id, need, statement) = assumption.facts();
        let lack = match need {
            Need::Write => "needs a write",
            _ if admitted => "nothing to check it on",
            _ => "the first call failed",
        };
        let unseen = (Verdict::NotChecked, lack.to_owned());
        let (verdict, detail) = exam.seen.remove(assumption).unwrap_or(unseen);
        Finding {
            id,
            assumption: statement,
            essential: need == Need::Essential,
            verdict,
            detail,
        }
    };
    Ok(Assumption::ALL.iter().map(finding).collect())
}

struct Exam<'a> {
    api: &'a HttpApi,
    catalog: &'a Catalog,
    seen: BTreeMap<Assumption, (Verdict, String)>,
}

impl Exam<'_> {
    fn record(&mut self, assumption: Assumption, verdict: Verdict, detail: String) {
        let known = self.seen.get(&assumption);
        if known.is_none_or(|(known, _)| verdict > *known) {
            self.seen.insert(assumption, (verdict, detail));
        }
    }

    /// Notes an example or a counterexample.
    fn see(&mut self, assumption: Assumption, holds: bool) {
        let verdict = if holds {
            Verdict::Confirmed
        } else {
            Verdict::Refuted
        };
        self.record(assumption, verdict, String::new());
    }

    /// Notes whether a call of the client's own worked.
    fn see_call<T>(&mut self, assumption: Assumption, result: Result<T>) -> Option<T> {
        match &result {
            Ok(_) => self.see(assumption, true),
            Err(error) => self.record(assumption, Verdict::Refuted, nameless(error)),
        }
        result.ok()
    }

    /// Notes whether a probe was answered with success.
    fn see_status(&mut self, assumption: Assumption, probe: &Probe) -> bool {
        let succeeded = (200..300).contains(&probe.status);
        if succeeded {
            self.see(assumption, true);
        } else {
            let status = format!("HTTP {}", probe.status);
            self.record(assumption, Verdict::Refuted, status);
        }
        succeeded
    }

    /// A probe, sent again after a 401, which may be a passing one.
    async fn probe(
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
    async fn raw(&mut self, path: &str, query: &[(&'static str, &str)]) -> Value {
        let probe = self.probe(path, query, Manner::Usual).await.ok();
        let succeeded = probe.filter(|probe| probe.status == 200);
        succeeded.and_then(|probe| probe.json).unwrap_or_default()
    }
}

/// An error's message holds ids and the platform's text, so only its kind and status are told.
fn nameless(error: &Error) -> String {
    let title = error.kind().title().to_lowercase();
    match error.status() {
        Some(status) => format!("HTTP {status}, {title}"),
        None => title,
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
