//! One instance and its last job, with secrets struck out.

use serde::Serialize;
use serde_json::Value as Json;

use super::fields_of;
use super::job::{JobDetail, JobSummary, learn_given, learn_own, read_job, vault};
use super::status::Problem;
use crate::contract::Catalog;
use crate::operation::Redactor;
use crate::resource::Context;
use crate::resource::observe::last_job;
use crate::resource::outputs::{masked_out, masked_params, shown_outputs};
use crate::value::Value;
use crate::{Error, InstanceUid, Result, ServiceId};

/// An instance, fit to print.
#[derive(Debug, Clone, Serialize)]
pub struct Detail {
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
    /// Whether an operation on it is queued or running.
    pub busy: bool,
    /// Why it needs a person, if it does.
    pub problem: Option<Problem>,
    /// The job that the problem is about, if the platform names it.
    #[serde(skip)]
    pub problem_job: Option<JobSummary>,
    /// The operations that it offers now.
    pub operations: Vec<String>,
    /// Its parameters by code.
    pub params: Json,
    /// Its typed outputs, such as `host`, with the mask for the secret ones.
    pub typed_outputs: Json,
    /// What the service reports.
    pub outputs: Json,
    /// The names of the secrets in its vault.
    pub secrets: Vec<String>,
    /// Its latest operation.
    pub last_operation: Option<JobDetail>,
}

/// Reads an instance and its last job. A job that cannot be read is a warning.
pub async fn inspect(cx: &Context, catalog: &Catalog, uid: InstanceUid) -> Result<Detail> {
    let live = cx.instance(uid).await?;
    let secrets = &cx.options().secrets;
    let service = learn_own(cx, secrets, catalog, &live).await;
    let job = async {
        let Some(id) = last_job(cx, &live).await? else {
            return Ok::<_, Error>(None);
        };
        let may_quote = learn_given(cx, secrets, service.as_deref(), id).await?;
        Ok(Some((read_job(cx, id).await?, may_quote)))
    };
    let job = job.await.unwrap_or_else(|cause| {
        cx.warn("The last operation is left out", cause.to_string());
        None
    });
    let params = masked_params(&live, &fields_of(service.as_deref()));
    let known = catalog.service_by_id(live.service);
    let overlay = known.map(|it| it.overlay.clone()).unwrap_or_default();
    let out = masked_out(&Json::from(live.out.clone()).into(), &overlay, secrets);
    let typed = shown_outputs(&live, &overlay, &vault(cx, &live).await);
    let last = job.as_ref().map(|(job, _)| job);
    let problem = Problem::of(&live, last);
    let problem_job = problem.and_then(|problem| problem.job(last));
    Ok(Detail {
        id: live.uid,
        name: live.name.clone(),
        service: known.map(|service| service.name.clone()),
        service_id: live.service,
        status: live.status.clone(),
        deleted: live.is_deleted,
        busy: live.busy,
        problem,
        problem_job: problem_job.map(|job| JobSummary::of(job, None)),
        operations: live.operations.keys().cloned().collect(),
        params: Value::Object(params).to_json(),
        typed_outputs: Value::Object(typed).to_json(),
        outputs: struck(&out.to_json(), secrets),
        secrets: live.vault.fields.clone(),
        last_operation: job.map(|(job, may_quote)| JobDetail::of(&job, secrets, may_quote)),
    })
}

/// `json` without the known secrets.
fn struck(json: &Json, secrets: &Redactor) -> Json {
    match json {
        Json::String(text) => secrets.redact(text).into(),
        Json::Array(items) => items.iter().map(|item| struck(item, secrets)).collect(),
        Json::Object(members) => members
            .iter()
            .map(|(key, it)| (key, struck(it, secrets)))
            .collect(),
        other => other.clone(),
    }
}
