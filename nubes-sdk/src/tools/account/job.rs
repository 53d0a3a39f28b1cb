//! A job as it may be shown. Its log can echo secrets, so those are learned first, to be struck out.

use std::sync::Arc;
use std::time::SystemTime;

use futures_util::future::join_all;
use serde::Serialize;

use super::{fields_of, timestamp};
use crate::client::{Instance, Operation, Phase};
use crate::contract::{Catalog, ServiceSpec};
use crate::operation::{Redactor, live_value};
use crate::resource::Context;
use crate::value::{Field, Value};
use crate::{ErrorKind, OperationUid, Result};

pub(super) const WITHHELD: &str = "Its log is withheld";

/// What can be said of a job with no word of its log.
#[derive(Debug, Clone, Serialize)]
pub struct JobSummary {
    /// The operation's id.
    pub id: OperationUid,
    /// The operation's name.
    pub operation: String,
    /// `draft`, `queued`, `running`, `refused`, `ended`, `succeeded` or `failed`.
    pub phase: &'static str,
    /// The login of whoever started it.
    pub started_by: Option<String>,
    /// When it was submitted.
    pub submitted: Option<String>,
    /// When it began to run.
    pub started: Option<String>,
    /// When it ended.
    pub finished: Option<String>,
    /// How long it has been in its phase.
    pub phase_seconds: Option<u64>,
}

/// A job with its log.
#[derive(Debug, Clone, Serialize)]
pub struct JobDetail {
    /// Which job it is, and how far it has come.
    #[serde(flatten)]
    pub summary: JobSummary,
    /// How long it has run.
    pub seconds: Option<f64>,
    /// Why it failed.
    pub error: Option<String>,
    /// The stages begun so far.
    pub stages: Vec<StageDetail>,
}

/// A stage of a job.
#[derive(Debug, Clone, Serialize)]
pub struct StageDetail {
    /// Its title.
    pub name: String,
    /// Its verdict, once there is one.
    pub successful: Option<bool>,
    /// How long it has run.
    pub seconds: Option<f64>,
    /// What it has reported.
    pub log: Vec<String>,
}

impl JobSummary {
    /// `listed_as` is its name in the list, for a platform that gives none with the job.
    pub(super) fn of(job: &Operation, listed_as: Option<&str>) -> Self {
        let since = job.finished.or(job.started).or(job.submitted);
        let age = |time: SystemTime| time.elapsed().unwrap_or_default().as_secs();
        Self {
            id: job.uid,
            operation: match job.name.as_str() {
                "" => listed_as.unwrap_or_default().to_owned(),
                name => name.to_owned(),
            },
            phase: match job.phase {
                Phase::Draft => "draft",
                Phase::Queued => "queued",
                Phase::Running => "running",
                Phase::Refused => "refused",
                Phase::Ended => "ended",
                Phase::Succeeded => "succeeded",
                Phase::Failed => "failed",
            },
            started_by: job.started_by.clone(),
            submitted: job.submitted.map(timestamp),
            started: job.started.map(timestamp),
            finished: job.finished.map(timestamp),
            phase_seconds: since.map(age),
        }
    }
}

impl JobDetail {
    /// Without `may_quote`, its log and its error are withheld.
    pub(super) fn of(job: &Operation, secrets: &Redactor, may_quote: bool) -> Self {
        let stages = job.stages.iter().map(|stage| {
            let messages = if may_quote { &stage.messages[..] } else { &[] };
            let lines = messages.iter().map(|line| match line.name.as_str() {
                "" => secrets.redact(&line.text),
                name => secrets.redact(&format!("{name}: {}", line.text)),
            });
            StageDetail {
                name: secrets.redact(&stage.name),
                successful: stage.successful,
                seconds: stage.duration.map(|time| time.as_secs_f64()),
                log: lines.collect(),
            }
        });
        Self {
            summary: JobSummary::of(job, None),
            seconds: job.duration.map(|time| time.as_secs_f64()),
            error: job.error_log.as_ref().map(|log| match may_quote {
                true => secrets.redact(log),
                false => WITHHELD.to_owned(),
            }),
            stages: stages.collect(),
        }
    }
}

pub(super) async fn read_job(cx: &Context, id: OperationUid) -> Result<Operation> {
    cx.options().guard(cx.run().api()?.operation(id)).await
}

/// Learns the secrets in an instance's parameters, which takes no read.
pub(super) fn learn_params(secrets: &Redactor, service: Option<&ServiceSpec>, live: &Instance) {
    for field in fields_of(service) {
        secrets.add_from(&field, &field.normalize(&live_value(&field, live)));
    }
}

/// Learns the secrets in an instance's parameters and vault, and gives its service.
pub(super) async fn learn_own(
    cx: &Context,
    secrets: &Redactor,
    catalog: &Catalog,
    live: &Instance,
) -> Option<Arc<ServiceSpec>> {
    let service = cx.service(catalog, live.service).await.ok();
    learn_params(secrets, service.as_deref(), live);
    for (name, secret) in vault(cx, live).await.as_object().into_iter().flatten() {
        secrets.add_stored(name, &secret.to_text());
    }
    service
}

/// Learns the secrets among the values that a job was given, and tells whether its log may be quoted.
/// If the values cannot be read it may not, with a warning.
pub(super) async fn learn_given(
    cx: &Context,
    secrets: &Redactor,
    service: Option<&ServiceSpec>,
    job: OperationUid,
) -> Result<bool> {
    let read = cx.run().api()?.submitted_params(job);
    let values = match cx.options().guard(read).await {
        Ok(values) => values,
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(cause) => {
            let cause = format!("it may echo secrets among values that cannot be read: {cause}");
            cx.warn("The job's log is withheld", cause);
            return Ok(false);
        }
    };
    for given in values {
        let operations = service.iter().flat_map(|service| &service.operations);
        let specs = Vec::from_iter(operations.filter_map(|it| it.param(&given.code)));
        // Nothing says that a parameter which we do not know is no secret.
        if specs.is_empty() {
            secrets.add_setting(&given.code, &given.value.as_str().into());
        }
        for field in specs.into_iter().map(Field::of) {
            secrets.add_from(&field, &field.normalize(&given.value.as_str().into()));
        }
    }
    Ok(true)
}

/// The secrets of `live` that can be read, by name.
pub(super) async fn vault(cx: &Context, live: &Instance) -> Value {
    let read =
        async |name: &String| Some((name.clone(), cx.secret(live.uid, name).await.ok()?.into()));
    let all = join_all(live.vault.fields.iter().map(read)).await;
    Value::Object(all.into_iter().flatten().collect())
}
