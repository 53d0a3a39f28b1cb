//! What in an account needs a person.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Serialize;

use super::job::{JobSummary, WITHHELD, learn_given, learn_own, learn_params, read_job};
use crate::client::{Instance, InstanceRow, Operation, Phase};
use crate::contract::Catalog;
use crate::operation::{Redactor, job_failure};
use crate::resource::Context;
use crate::resource::query::USUAL_STATUSES;
use crate::{Client, Error, ErrorKind, InstanceUid, Remedy, Result, Selection, ServiceId};

/// How long a job's verdict may trail its end.
const VERDICT_DELAY: Duration = Duration::from_secs(10);

/// Why an instance needs a person, the most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    /// Its last job failed.
    JobFailed,
    /// Its status names a failure.
    Broken,
    /// It cannot be read, or its last job cannot.
    Unreadable,
    /// A job is queued or running.
    JobUnderWay,
    /// Its create has not succeeded, and none is under way.
    Empty,
    /// Its status is none that we know.
    OddStatus,
}

impl Problem {
    /// That of an instance and of the job that the list names as its last.
    pub(super) fn of(live: &Instance, job: Option<&Operation>) -> Option<Self> {
        if live.is_deleted {
            None
        } else if live.busy || job.is_some_and(is_under_way) {
            Some(Self::JobUnderWay)
        } else if job.is_some_and(has_failed) {
            Some(Self::JobFailed)
        } else if is_broken(live) {
            Some(Self::Broken)
        } else if !live.is_created {
            Some(Self::Empty)
        } else if !USUAL_STATUSES.contains(&live.status.to_lowercase().as_str()) {
            Some(Self::OddStatus)
        } else {
            None
        }
    }

    /// Whether something has failed. What cannot be read may have.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::JobFailed | Self::Broken | Self::Unreadable)
    }

    /// `job`, if this problem is about it. A list may name an older job while another is under way.
    pub(super) fn job(self, job: Option<&Operation>) -> Option<&Operation> {
        match self {
            Self::JobFailed => job,
            Self::JobUnderWay => job.filter(|job| is_under_way(job)),
            _ => None,
        }
    }
}

pub(super) fn is_broken(live: &Instance) -> bool {
    live.is_broken() && !live.is_suspended()
}

fn is_under_way(job: &Operation) -> bool {
    let age = job.finished.map(|end| end.elapsed().unwrap_or_default());
    let awaits_verdict = job.phase == Phase::Ended && age.is_some_and(|age| age < VERDICT_DELAY);
    matches!(job.phase, Phase::Queued | Phase::Running) || awaits_verdict
}

fn has_failed(job: &Operation) -> bool {
    matches!(job.phase, Phase::Failed | Phase::Refused | Phase::Ended)
}

/// An instance that needs a person.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// Its id.
    pub id: InstanceUid,
    /// Its display name.
    pub name: String,
    /// Its service's name, if the catalog has it.
    pub service: Option<String>,
    /// Its service's id.
    pub service_id: ServiceId,
    /// Its status.
    pub status: String,
    /// What is the matter.
    pub problem: Problem,
    /// The job that has failed or is under way, if the platform names it.
    pub job: Option<JobSummary>,
    /// The stage at which that job is, or has failed.
    pub stage: Option<String>,
    /// Why the job or the read failed, with secrets struck out.
    pub reason: Option<String>,
    /// What is known to help with that reason.
    #[serde(skip)]
    pub remedies: Vec<Remedy>,
}

/// The instances that were looked at, and those of them that need a person.
#[derive(Debug, Clone)]
pub struct Status {
    /// How many were looked at.
    pub checked: usize,
    /// The most urgent first, and then by name.
    pub findings: Vec<Finding>,
}

/// Reads each instance in `selection`, and its last job. Only a job that has failed takes more
/// reads: those of the secrets that its reason may echo.
///
/// `on_read` is called after each instance, with the number of all.
///
/// # Errors
/// A failed list or a refused token. An instance that cannot be read is a finding.
pub async fn status(
    client: &Client,
    selection: &Selection,
    on_read: impl Fn(usize),
) -> Result<Status> {
    let cx = client.context();
    let catalog = client.engine()?.catalog();
    let rows = selection.read_without_ages(&cx, catalog).await?;
    let look = async |row: &InstanceRow| {
        let finding = match examine(&cx, catalog, row).await {
            Err(error) if !ends_all_reads(&error) => Ok(Some(Finding {
                reason: Some(error.message().to_owned()),
                ..Finding::new(row, Problem::Unreadable)
            })),
            finding => finding,
        };
        on_read(rows.len());
        finding
    };
    let findings = try_join_all(rows.iter().map(look)).await?;
    let mut findings = Vec::from_iter(findings.into_iter().flatten());
    findings.sort_by_key(|finding| finding.problem);
    Ok(Status {
        checked: rows.len(),
        findings,
    })
}

fn ends_all_reads(error: &Error) -> bool {
    let is_token = error.kind() == ErrorKind::Unauthorized && !error.is_refusal();
    is_token || error.kind() == ErrorKind::Cancelled
}

async fn examine(cx: &Context, catalog: &Catalog, row: &InstanceRow) -> Result<Option<Finding>> {
    // The job comes first. If it ended between the reads, a busy instance would suggest a newer one.
    let job = match row.last_operation_uid {
        Some(id) => Some(read_job(cx, id).await?),
        None => None,
    };
    let live = cx.instance(row.uid).await?;
    let Some(problem) = Problem::of(&live, job.as_ref()) else {
        return Ok(None);
    };
    let mut finding = Finding::new(row, problem);
    finding.status = live.status.clone();
    let Some(job) = problem.job(job.as_ref()) else {
        return Ok(Some(finding));
    };

    // One instance's secrets must not strike words out of another's reason.
    let secrets = Redactor::default();
    if problem == Problem::JobFailed {
        let service = learn_own(cx, &secrets, catalog, &live).await;
        let may_quote = learn_given(cx, &secrets, service.as_deref(), job.uid).await?;
        let failure = job_failure(job);
        finding.reason = Some(match may_quote {
            true => secrets.redact(failure.reason_text()),
            false => WITHHELD.to_owned(),
        });
        finding.remedies = failure.remedies().to_vec();
    } else {
        let service = catalog.service_by_id(live.service);
        learn_params(&secrets, service.map(Arc::as_ref), &live);
    }
    let failed_stage = job.stages.iter().find(|it| it.successful == Some(false));
    let stage = failed_stage.or(job.stages.last());
    finding.stage = stage.map(|stage| secrets.redact(&stage.name));
    finding.job = Some(JobSummary::of(job, row.last_operation.as_deref()));
    Ok(Some(finding))
}

impl Finding {
    fn new(row: &InstanceRow, problem: Problem) -> Self {
        Self {
            id: row.uid,
            name: row.name.clone(),
            service: row.service_name.clone(),
            service_id: row.service,
            status: row.status.clone(),
            problem,
            job: None,
            stage: None,
            reason: None,
            remedies: Vec::new(),
        }
    }
}
