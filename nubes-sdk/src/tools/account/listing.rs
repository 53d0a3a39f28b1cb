//! Listing an account.

use std::sync::Arc;

use futures_util::future::join_all;
use serde::Serialize;

use super::job::{JobSummary, read_job};
use super::reads::read_each;
use super::status::Problem;
use super::{fields_of, timestamp};
use crate::client::{Instance, InstanceRow, is_suspended};
use crate::contract::ServiceSpec;
use crate::resource::observe::is_bare;
use crate::resource::outputs::{masked_params, shown_outputs};
use crate::resource::{ResourceType, SubResourceType};
use crate::tools::state::State;
use crate::value::{Object, Value};
use crate::{Client, InstanceUid, OperationUid, Result, Selection, ServiceId};

/// One instance in a list.
#[derive(Debug, Clone, Serialize)]
pub struct Entry {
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
    /// Whether it is gone.
    pub deleted: bool,
    /// Why it may be something forgotten.
    pub leftover: Option<Leftover>,
    /// Why it needs a person, if it does and was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
    /// The job that has failed or is under way, if it was read and the platform names that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<JobSummary>,
    /// The name of its latest operation.
    pub last_operation: Option<String>,
    /// The id of its latest operation.
    pub last_operation_id: Option<OperationUid>,
    /// When it was created.
    pub created: Option<String>,
    /// How long ago that is.
    pub age_seconds: Option<u64>,
    /// The sub-resources that it shows, if it was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub_resources: Option<Vec<Part>>,
    /// In a long list, its parameters by code, with secrets masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Object>,
    /// In a long list, its typed outputs. The vault is not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Object>,
}

/// A sub-resource in a list.
#[derive(Debug, Clone, Serialize)]
pub struct Part {
    /// Its resource type.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its name inside its parent.
    pub name: String,
}

/// An instance that does no work, yet holds its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Leftover {
    /// It is frozen, and may be billed.
    Suspended,
    /// Its create has not succeeded.
    NotCreated,
}

/// The instances in `selection` that none of `states` manages. Those that it names in full are read,
/// with their last jobs, and in a long list all are. So are those that may be empty or being created.
///
/// One that cannot be read is listed without what a read gives, with a warning.
pub async fn list(
    client: &Client,
    selection: &Selection,
    states: &[State],
    is_long: bool,
) -> Result<Vec<Entry>> {
    let cx = client.context();
    let catalog = client.engine()?.catalog();
    let mut rows = selection.read(&cx, catalog).await?;
    for state in states {
        let count = rows.len();
        rows.retain(|row| !state.instances.contains_key(&row.uid));
        if rows.len() == count {
            state.check_account(&cx).await?;
        }
    }
    let is_named = selection.is_named();
    let to_read = rows
        .iter()
        .filter(|row| is_long || is_named(row) || is_bare(row));
    let reads = read_each(&cx, to_read, "An instance is listed without details").await?;
    let mut entries = Vec::from_iter(rows.into_iter().map(entry));
    let jobs = entries
        .iter()
        .map(async |entry| match entry.last_operation_id {
            Some(id) if reads.contains_key(&entry.id) => read_job(&cx, id).await.map(Some),
            _ => Ok(None),
        });
    let jobs = join_all(jobs).await;
    for (entry, job) in entries.iter_mut().zip(jobs) {
        let Some(live) = reads.get(&entry.id) else {
            continue;
        };
        let job = job.unwrap_or_else(|cause| {
            let cause = format!("that of {:?} cannot be read: {cause}", entry.name);
            cx.warn("A last job is left out", cause);
            None
        });
        entry.problem = Problem::of(live, job.as_ref());
        let job = entry.problem.and_then(|problem| problem.job(job.as_ref()));
        entry.job = job.map(|job| JobSummary::of(job, entry.last_operation.as_deref()));
        if entry.problem == Some(Problem::JobUnderWay) {
            entry.leftover = None;
        }
        let service = catalog.service_by_id(entry.service_id);
        entry.sub_resources = Some(parts(service, live));
        if is_long {
            entry.params = Some(masked_params(live, &fields_of(service.map(Arc::as_ref))));
            entry.outputs = service.map(|it| shown_outputs(live, &it.overlay, &Value::Null));
        }
    }
    Ok(entries)
}

/// The sub-resources that `live` shows.
fn parts(service: Option<&Arc<ServiceSpec>>, live: &Instance) -> Vec<Part> {
    let mut parts = Vec::new();
    for ty in service.into_iter().flat_map(SubResourceType::all_of) {
        for name in ty.shown_in(live).unwrap_or_default().into_keys() {
            let ty = ty.name().to_owned();
            parts.push(Part { ty, name });
        }
    }
    parts
}

fn leftover(row: &InstanceRow) -> Option<Leftover> {
    if row.is_deleted {
        None
    } else if is_suspended(&row.status) {
        Some(Leftover::Suspended)
    } else if is_bare(row) {
        Some(Leftover::NotCreated)
    } else {
        None
    }
}

fn entry(row: InstanceRow) -> Entry {
    Entry {
        leftover: leftover(&row),
        created: row.created.map(timestamp),
        age_seconds: row.age().map(|it| it.as_secs()),
        problem: None,
        job: None,
        sub_resources: None,
        params: None,
        outputs: None,
        id: row.uid,
        name: row.name,
        service: row.service_name,
        service_id: row.service,
        status: row.status,
        deleted: row.is_deleted,
        last_operation: row.last_operation,
        last_operation_id: row.last_operation_uid,
    }
}
