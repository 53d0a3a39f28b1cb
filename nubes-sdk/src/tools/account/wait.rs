//! Waiting for a job that somebody else has started.

use super::job::{WITHHELD, learn_given, learn_own, read_job};
use super::locate;
use super::status::is_broken;
use crate::client::{Instance, LogLevel, Phase};
use crate::contract::Catalog;
use crate::resource::Context;
use crate::resource::observe::last_job;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Remedy, Result};

/// Waits for what `text` means: an operation's id, or an instance's name or id for its last
/// operation. Gives the instance and the job. With no job to follow, it waits for an idle instance.
///
/// # Errors
/// `JobFailed` if the job failed, or the instance is then broken or still empty. `Busy` if the
/// instance stays pending with no job to follow.
pub async fn wait_for(
    cx: &Context,
    catalog: &Catalog,
    text: &str,
) -> Result<(Option<InstanceUid>, Option<OperationUid>)> {
    let (instance, job) = instance_and_job(cx, text).await?;
    match (instance, job) {
        (_, Some(job)) => follow(cx, catalog, instance, job).await?,
        (Some(uid), None) => {
            let lock = cx.run().runner()?.lock(uid, cx.options()).await?;
            if lock.instance().busy {
                let cause = "it is still pending, and the platform names no job to wait for";
                return Err(Error::new(ErrorKind::Busy, cause).with_instance(uid));
            }
        }
        (None, None) => {}
    }
    if let Some(uid) = instance {
        check_outcome(&cx.instance_now(uid).await?)?;
    }
    Ok((instance, job))
}

async fn instance_and_job(
    cx: &Context,
    text: &str,
) -> Result<(Option<InstanceUid>, Option<OperationUid>)> {
    let read = cx.instance(locate(cx, text).await?).await;
    match (read, OperationUid::parse(text)) {
        (Err(error), Some(job)) if error.kind() == ErrorKind::NotFound => {
            Ok((read_job(cx, job).await?.instance, Some(job)))
        }
        (read, _) => {
            let live = read?;
            Ok((Some(live.uid), current_job(cx, &live).await?))
        }
    }
}

/// The job that the list names, unless that has ended while `live` is busy. A list may name a job
/// only once it has succeeded, so the one under way is then waited out first.
async fn current_job(cx: &Context, live: &Instance) -> Result<Option<OperationUid>> {
    let Some(named) = last_job(cx, live).await? else {
        return Ok(None);
    };
    if !live.busy {
        return Ok(Some(named));
    }
    let phase = read_job(cx, named).await?.phase;
    let has_ended = matches!(phase, Phase::Succeeded | Phase::Failed | Phase::Refused);
    if !has_ended || !cx.instance_now(live.uid).await?.busy {
        return Ok(Some(named));
    }
    let mut lock = cx.run().runner()?.lock(live.uid, cx.options()).await?;
    lock.outwait_pending().await?;
    match last_job(cx, live).await? {
        Some(newer) if newer != named => Ok(Some(newer)),
        _ => {
            let cause =
                "it is idle now, but the platform does not name the job, which may have failed";
            Err(Error::new(ErrorKind::JobFailed, cause).with_instance(live.uid))
        }
    }
}

/// Waits for `job`, with the secrets that its log may echo struck out.
async fn follow(
    cx: &Context,
    catalog: &Catalog,
    instance: Option<InstanceUid>,
    job: OperationUid,
) -> Result<()> {
    let mut options = cx.options().clone();
    let mut service = None;
    if let Some(uid) = instance {
        service = learn_own(cx, &options.secrets, catalog, &*cx.instance(uid).await?).await;
    }
    let may_quote = learn_given(cx, &options.secrets, service.as_deref(), job).await?;
    if !may_quote {
        options.log_level = options.log_level.min(LogLevel::Info);
    }
    let ended = cx.run().runner()?.wait(job, &options).await;
    ended.map_err(|error| match error.kind() {
        ErrorKind::JobFailed | ErrorKind::Rejected if !may_quote => {
            error.map_message(|_| format!("the job {job} failed. {WITHHELD}"))
        }
        _ => error,
    })
}

/// Whoever waits goes on to use the instance, so a job's own word is not enough.
fn check_outcome(live: &Instance) -> Result<()> {
    let failure = |cause| Error::new(ErrorKind::JobFailed, cause).with_instance(live.uid);
    if live.is_deleted {
        Ok(())
    } else if is_broken(live) {
        let cause = format!("{} has the status {:?}", live.name, live.status);
        Err(failure(cause))
    } else if !live.is_created {
        let cause = format!("{} is empty: its create has not succeeded", live.name);
        Err(failure(cause).with_remedies([Remedy::Retry]))
    } else {
        Ok(())
    }
}
