//! One instance and its last job, with secrets struck out.

use std::sync::Arc;

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::Value as Json;

use super::locate;
use crate::client::{Instance, LogLevel, Operation, Phase};
use crate::contract::{Catalog, ServiceSpec};
use crate::operation::{Redactor, live_value};
use crate::resource::outputs::{masked_out, masked_params, shown_outputs};
use crate::resource::{Context, observe};
use crate::value::{Field, Value};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result, ServiceId};

const WITHHELD: &str = "Its log is withheld";

/// A job whose log is about to be shown.
#[derive(Clone, Copy)]
struct Screened {
    id: OperationUid,
    /// Whether the values that it was given are known, and so can be struck out of its log.
    may_quote: bool,
}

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

/// A job, fit to print.
#[derive(Debug, Clone, Serialize)]
pub struct JobDetail {
    /// The operation's id.
    pub id: OperationUid,
    /// The operation's name.
    pub operation: String,
    /// `draft`, `queued`, `running`, `refused`, `ended`, `succeeded` or `failed`.
    pub phase: &'static str,
    /// How long it has run.
    pub seconds: Option<f64>,
    /// Why it failed.
    pub error: Option<String>,
    /// The stages begun so far.
    pub stages: Vec<StageDetail>,
}

/// A stage of a job, fit to print.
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

/// Reads an instance and its last job. A job that cannot be read is a warning.
pub async fn inspect(cx: &Context, catalog: &Catalog, uid: InstanceUid) -> Result<Detail> {
    let live = cx.instance(uid).await?;
    let job = async {
        let Some(job) = last_job(cx, catalog, &live).await? else {
            return Ok(None);
        };
        let read = cx.run().api()?.operation(job.id).await;
        read.map(|read| Some((read, job.may_quote)))
    };
    let job = job.await.unwrap_or_else(|cause| {
        cx.warn("The last operation is left out", cause.to_string());
        None
    });
    let service = cx.service(catalog, live.service).await.ok();
    let secrets = &cx.options().secrets;
    let params = masked_params(&live, &fields_of(service.as_deref()));
    let known = catalog.service_by_id(live.service);
    let manual = known.map(|it| it.manual.clone()).unwrap_or_default();
    let out = masked_out(&Json::from(live.out.clone()).into(), &manual, secrets);
    let typed = shown_outputs(&live, &manual, &vault(cx, &live).await);
    Ok(Detail {
        id: live.uid,
        name: live.name.clone(),
        service: known.map(|service| service.name.clone()),
        service_id: live.service,
        status: live.status.clone(),
        deleted: live.is_deleted,
        busy: live.busy,
        operations: live.operations.keys().cloned().collect(),
        params: Value::Object(params).to_json(),
        typed_outputs: Value::Object(typed).to_json(),
        outputs: struck(&out.to_json(), secrets),
        secrets: live.vault.fields.clone(),
        last_operation: job.map(|(job, may_quote)| job_detail(job, secrets, may_quote)),
    })
}

/// Waits for what `text` means: an operation's id, or an instance's name or id for its last
/// operation. Gives the instance and the job. With no job to follow, it waits for an idle instance.
///
/// # Errors
/// `JobFailed` if the job failed, and `Busy` if the instance stays pending with no job to follow.
pub async fn wait_for(
    cx: &Context,
    catalog: &Catalog,
    text: &str,
) -> Result<(Option<InstanceUid>, Option<OperationUid>)> {
    let (runner, mut watch) = (cx.run().runner()?, cx.options().clone());
    let (instance, job) = job_of(cx, catalog, text).await?;
    let Some(Screened { id, may_quote }) = job else {
        if let Some(uid) = instance
            && runner.lock(uid, &watch).await?.instance().busy
        {
            let cause = "it is still pending, and the platform names no job to wait for";
            return Err(Error::new(ErrorKind::Busy, cause).with_instance(uid));
        }
        return Ok((instance, None));
    };
    if !may_quote && watch.log_level > LogLevel::Info {
        watch.log_level = LogLevel::Info;
    }
    match runner.wait(id, &watch).await {
        Err(error)
            if !may_quote && matches!(error.kind(), ErrorKind::JobFailed | ErrorKind::Rejected) =>
        {
            Err(error.map_message(|_| format!("the job {id} failed. {WITHHELD}")))
        }
        ended => ended.map(|()| (instance, Some(id))),
    }
}

/// The instance and the job that `text` means. What the job's log may echo is added to the secrets
/// that `cx` strikes out.
async fn job_of(
    cx: &Context,
    catalog: &Catalog,
    text: &str,
) -> Result<(Option<InstanceUid>, Option<Screened>)> {
    let read = cx.instance(locate(cx, text).await?).await;
    let job = match (read, OperationUid::parse(text)) {
        (Err(error), Some(job)) if error.kind() == ErrorKind::NotFound => job,
        (read, _) => {
            let live = read?;
            return Ok((Some(live.uid), current_job(cx, catalog, &live).await?));
        }
    };
    let read = cx.options().guard(cx.run().api()?.operation(job)).await;
    let instance = read?.instance;
    let mut service = None;
    if let Some(uid) = instance {
        service = learn_own(cx, catalog, &*cx.instance(uid).await?).await;
    }
    Ok((instance, Some(screen(cx, service.as_deref(), job).await?)))
}

/// [`last_job`], unless that has ended while `live` is busy. A list may name a job only once it has
/// succeeded, so the one under way is then waited out first.
async fn current_job(cx: &Context, catalog: &Catalog, live: &Instance) -> Result<Option<Screened>> {
    let (named, runner, options) = (
        last_job(cx, catalog, live).await?,
        cx.run().runner()?,
        cx.options(),
    );
    let Some(id) = named.as_ref().map(|job| job.id).filter(|_| live.busy) else {
        return Ok(named);
    };
    let phase = options.guard(runner.api().operation(id)).await?.phase;
    let has_ended = matches!(phase, Phase::Succeeded | Phase::Failed | Phase::Refused);
    if !has_ended || !options.guard(runner.api().instance(live.uid)).await?.busy {
        return Ok(named);
    }
    runner
        .lock(live.uid, options)
        .await?
        .outwait_pending()
        .await?;
    let newer = last_job(cx, catalog, live)
        .await?
        .filter(|job| job.id != id);
    let cause = "it is idle now, but the platform does not name the job, which may have failed";
    let unnamed = || Error::new(ErrorKind::JobFailed, cause).with_instance(live.uid);
    newer.map(Some).ok_or_else(unnamed)
}

/// The latest operation of `live`, after learning the secrets that its log may echo.
async fn last_job(cx: &Context, catalog: &Catalog, live: &Instance) -> Result<Option<Screened>> {
    let service = learn_own(cx, catalog, live).await;
    match observe::last_job(cx, live).await? {
        Some(job) => screen(cx, service.as_deref(), job).await.map(Some),
        None => Ok(None),
    }
}

/// Learns what a job was given. If that cannot be read, only its log is lost, with a warning.
async fn screen(cx: &Context, service: Option<&ServiceSpec>, id: OperationUid) -> Result<Screened> {
    let may_quote = match learn_given(cx, service, id).await {
        Ok(()) => true,
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(cause) => {
            let cause = format!("it may echo secrets among values that cannot be read: {cause}");
            cx.warn("The job's log is withheld", cause);
            false
        }
    };
    Ok(Screened { id, may_quote })
}

/// Learns the secrets in an instance's parameters and vault, and gives its service.
async fn learn_own(cx: &Context, catalog: &Catalog, live: &Instance) -> Option<Arc<ServiceSpec>> {
    let service = cx.service(catalog, live.service).await.ok();
    for field in fields_of(service.as_deref()) {
        learn(cx, &field, &live_value(&field, live));
    }
    for text in vault(cx, live).await.scalars() {
        let parts = serde_json::from_str::<Json>(&text).map(Value::from);
        for secret in parts.unwrap_or_default().scalars().iter().chain([&text]) {
            cx.options().secrets.add(secret);
        }
    }
    service
}

/// The secrets of `live` that can be read, by name.
async fn vault(cx: &Context, live: &Instance) -> Value {
    let read =
        async |name: &String| Some((name.clone(), cx.secret(live.uid, name).await.ok()?.into()));
    let all = join_all(live.vault.fields.iter().map(read)).await;
    Value::Object(all.into_iter().flatten().collect())
}

/// Learns the secrets among the values that a job was given.
async fn learn_given(cx: &Context, service: Option<&ServiceSpec>, job: OperationUid) -> Result<()> {
    let read = cx.run().api()?.submitted_params(job);
    for given in cx.options().guard(read).await? {
        let operations = service.iter().flat_map(|service| &service.operations);
        let specs = Vec::from_iter(operations.filter_map(|it| it.param(&given.code)));
        // Nothing says that a parameter which we do not know is no secret.
        if specs.is_empty() {
            cx.options().secrets.add(&given.value);
        }
        for spec in specs {
            learn(cx, &Field::of(spec), &given.value.as_str().into());
        }
    }
    Ok(())
}

fn learn(cx: &Context, field: &Field, value: &Value) {
    cx.options()
        .secrets
        .add_from(field, &field.normalize(value));
}

/// The instance's own parameters: those of `create` and `modify`, then any that a `redeploy` adds.
pub(super) fn fields_of(service: Option<&ServiceSpec>) -> Vec<Field> {
    let specs = |name| {
        let operation = service.and_then(|service| service.operation(name));
        operation.map_or(&[][..], |operation| &operation.params)
    };
    let mut fields = Field::union(specs("create"), specs("modify"));
    fields.extend(specs("redeploy").iter().map(Field::of));
    fields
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

fn job_detail(job: Operation, secrets: &Redactor, may_quote: bool) -> JobDetail {
    let stages = job.stages.iter().map(|stage| {
        let lines = stage.messages.iter().map(|line| match line.name.as_str() {
            "" => secrets.redact(&line.text),
            name => secrets.redact(&format!("{name}: {}", line.text)),
        });
        StageDetail {
            name: secrets.redact(&stage.name),
            successful: stage.successful,
            seconds: stage.duration.map(|time| time.as_secs_f64()),
            log: lines.filter(|_| may_quote).collect(),
        }
    });
    JobDetail {
        id: job.uid,
        phase: match job.phase {
            Phase::Draft => "draft",
            Phase::Queued => "queued",
            Phase::Running => "running",
            Phase::Refused => "refused",
            Phase::Ended => "ended",
            Phase::Succeeded => "succeeded",
            Phase::Failed => "failed",
        },
        seconds: job.duration.map(|time| time.as_secs_f64()),
        error: job.error_log.as_ref().map(|log| match may_quote {
            true => secrets.redact(log),
            false => WITHHELD.to_owned(),
        }),
        stages: stages.collect(),
        operation: job.name,
    }
}
