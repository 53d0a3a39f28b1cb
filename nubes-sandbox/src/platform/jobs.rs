//! Jobs. No timer drives them: whoever looks at the platform first ends those whose time has come.

use std::time::Duration;

use super::{Platform, Refusal};
use crate::fault::Mishap;
use crate::model::clock::Moment;
use crate::model::params::{leaves, number};
use crate::model::record::{Operation, Record, Run, Status};
use crate::model::store::Change;
use crate::services::{self, parts};
use crate::{Job, Outcome, Quirk, Trace};

pub const ALREADY_DELETED: &str = "Услуга удалена";
pub const CONCURRENT: &str = "Concurrent operations are not allowed";

impl Platform {
    /// Queues the job of a draft.
    pub fn run(&mut self, mut operation: Operation, by_portal: bool) -> Result<(), Refusal> {
        let record = self.store.instance_of(&operation);
        if operation.run.is_some() {
            return Err(Refusal::new(
                500,
                "Cannot connect to the orchestrator. Host name may not be empty",
            ));
        }
        if self.store.busy_with(record).is_some() {
            return Err(Refusal::new(422, CONCURRENT));
        }
        if operation.name == "create" && !self.offers(record, "create") {
            return Err(Refusal::new(
                422,
                super::drafts::not_offered(record, "create"),
            ));
        }
        let queued = self.clock.now();
        let job = Job {
            uid: operation.uid.to_string(),
            instance_uid: record.uid.to_string(),
            instance: record.name.clone(),
            service: record.service.clone(),
            operation: operation.name.clone(),
            params: operation
                .values
                .iter()
                .map(|(code, value)| (code.clone(), value.text.clone()))
                .collect(),
            outcome: Outcome::Running,
            by_portal,
            trace: Trace::default(),
            started: self.clock.instant(queued),
            ended: None,
        };
        let injected = self
            .job_faults
            .iter_mut()
            .find_map(|fault| fault.hits(&job).then(|| fault.effect.clone()));
        let mishap = injected
            .or_else(|| asked_for(&operation))
            .or_else(|| self.quirky_mishap(record, &operation.name));
        let length = match mishap {
            Some(Mishap::Slow(length)) => length,
            _ => self
                .settings
                .job_length
                .saturating_add(asked_delay(&operation)),
        };
        let starts = !matches!(mishap, Some(Mishap::Hang | Mishap::RefusedByQueue(_)));
        operation.run = Some(Run {
            queued,
            span: starts.then(|| (queued + length / 10, queued + length)),
            stages: stages(&record.service, mishap.as_ref()),
            mishap: mishap.clone(),
            result: None,
            log_entry: Some(self.jobs.push(job)),
        });
        self.store.commit(Change::LastJob {
            instance: operation.instance,
            operation: operation.uid,
        });
        match mishap {
            Some(Mishap::RefusedByQueue(reason)) => self.report(operation, Err(reason), queued),
            _ => self.store.put_operation(operation),
        }
        self.catch_up();
        Ok(())
    }

    fn quirky_mishap(&self, record: &Record, operation: &str) -> Option<Mishap> {
        let has = |quirk| self.settings.has(quirk);
        let stage = || services::STAGES[1].to_owned();
        if has(Quirk::JobsHang) {
            Some(Mishap::Hang)
        } else if has(Quirk::CreateRollsBack) && operation == "create" && record.last_job.is_none()
        {
            Some(Mishap::Fail {
                stage: stage(),
                reason: "The create was rolled back".into(),
            })
        } else if has(Quirk::DeleteReportsFailure) && operation == "delete" {
            Some(Mishap::FailAfterEffect {
                stage: stage(),
                reason: ALREADY_DELETED.into(),
            })
        } else if has(Quirk::SubResourceReportsFailure) && parts::creates(operation) {
            Some(Mishap::FailAfterEffect {
                stage: stage(),
                reason: "The job's report was lost".into(),
            })
        } else {
            None
        }
    }

    /// Ends every job whose time has come, in order.
    pub fn catch_up(&mut self) {
        let now = self.clock.now();
        while let Some((end, operation)) = self.store.next_due(now) {
            let result = self.work(&operation, end);
            self.report(operation, result, end);
        }
        while self.settings.has(Quirk::SuspendedExpire)
            && let Some(record) = self.store.longest_suspended()
            && now.since(record.status_since) >= self.settings.deletion_wait
        {
            let mut record = record.clone();
            record.set_status(Status::Deleted, now);
            self.store.put(record);
        }
    }

    fn work(&mut self, operation: &Operation, end: Moment) -> Result<(), String> {
        match operation.run.as_ref().and_then(|run| run.mishap.clone()) {
            Some(Mishap::Fail { reason, .. }) => Err(reason),
            Some(Mishap::EchoSecrets) => Err(self.secrets_of(operation)),
            Some(Mishap::FailAfterEffect { reason, .. }) => {
                self.apply(operation, end).and(Err(reason))
            }
            Some(Mishap::LeaveStatus(status)) => {
                self.apply(operation, end)?;
                let mut record = self.store.instance_of(operation).clone();
                record.set_status(status.into(), end);
                self.store.put(record);
                Ok(())
            }
            _ => self.apply(operation, end),
        }
    }

    pub(super) fn report(
        &mut self,
        mut operation: Operation,
        result: Result<(), String>,
        end: Moment,
    ) {
        let Some(run) = &mut operation.run else {
            return;
        };
        if let Some(job) = run.log_entry.and_then(|entry| self.jobs.get_mut(entry)) {
            job.outcome = result
                .clone()
                .map_or_else(Outcome::Failed, |()| Outcome::Succeeded);
            job.ended = Some(self.clock.instant(end));
        }
        run.result = Some(result);
        self.store.put_operation(operation);
    }

    fn secrets_of(&self, operation: &Operation) -> String {
        let record = self.store.instance_of(operation);
        let mut log = format!(
            "The job died. Its environment:\nAuthorization: Bearer {}",
            self.settings.token.example()
        );
        let submitted = operation
            .values
            .iter()
            .map(|(code, value)| (code.as_str(), value.text.as_str()));
        let vault = record
            .vault
            .iter()
            .map(|(name, secret)| (name.as_str(), secret.as_str()));
        for (name, text) in submitted.chain(leaves(&record.params)).chain(vault) {
            log.push_str(&format!("\n{name}={text}"));
        }
        log
    }
}

/// The failure that the test service's parameters ask for.
fn asked_for(operation: &Operation) -> Option<Mishap> {
    let value = |code| operation.values.get(code).map(|value| &value.meaning);
    let on = |code| value(code).is_some_and(|value| *value == true);
    if on("failAtStart") {
        return Some(Mishap::Hang);
    }
    let stage = match value("whereFail").and_then(number) {
        Some(2) => services::STAGES[1],
        Some(3) => services::STAGES[2],
        _ => services::STAGES[0],
    };
    on("failInProgress").then(|| Mishap::Fail {
        stage: stage.into(),
        reason: "Aborted, as failInProgress asks".into(),
    })
}

fn asked_delay(operation: &Operation) -> Duration {
    let millis = operation
        .values
        .get("durationMs")
        .and_then(|value| value.meaning.as_u64());
    Duration::from_millis(millis.unwrap_or(0))
}

/// The stages that the job will go through. One that fails does so in its last.
fn stages(service: &str, mishap: Option<&Mishap>) -> Vec<String> {
    let mut names = services::stages(service).to_vec();
    if let Some(Mishap::Fail { stage, .. } | Mishap::FailAfterEffect { stage, .. }) = mishap {
        names.truncate(names.iter().position(|name| name == stage).unwrap_or(1));
        names.push(stage);
    }
    names
        .iter()
        .zip(1..)
        .map(|(name, number)| format!("{number}. {name}"))
        .collect()
}
