//! Taking a throwaway instance through its life, and removing it whatever happens.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::account::STATUSES;
use super::assumptions::Assumption::*;
use super::exam::{Exam, nameless};
use super::throwaway::Throwaway;
use crate::client::{Api, Instance, InstanceQuery, InstanceRow, Phase, list_all};
use crate::operation::{Payload, Runner, WaitOptions};
use crate::value::{Field, Value};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

const DESCR: &str = "Made by nubes doctor --write. It is safe to delete.";

/// What a trial with writes has to tell its user. It holds names and ids, unlike a report.
#[derive(Debug)]
pub struct Outcome {
    /// Why the trial ended early.
    pub error: Option<Error>,
    /// The name and id of each instance that could not be removed, and why.
    pub left: Vec<(String, InstanceUid, Error)>,
}

struct Trial<'a, 'b> {
    exam: &'a mut Exam<'b>,
    plan: &'a Throwaway,
    runner: Runner,
    options: &'a WaitOptions,
    cleanup: &'a WaitOptions,
    made: Vec<(String, InstanceUid)>,
    names_used: usize,
    step: &'static str,
}

pub(super) async fn run(
    exam: &mut Exam<'_>,
    plan: &Throwaway,
    options: &WaitOptions,
    cleanup: &WaitOptions,
) -> Outcome {
    let mut trial = Trial {
        runner: Runner::new(Arc::new(exam.api.clone())),
        exam,
        plan,
        options,
        cleanup,
        made: Vec::new(),
        names_used: 0,
        step: "create",
    };
    let error = trial.live().await.err();
    match &error {
        None => trial.exam.see(Lifecycle, true),
        Some(error) if error.kind() == ErrorKind::Cancelled => {}
        Some(error) => {
            let detail = format!("{}: {}", trial.step, nameless(error));
            trial.exam.see_with(Lifecycle, false, detail);
        }
    }
    let mut left = Vec::new();
    for (name, uid) in std::mem::take(&mut trial.made) {
        left.extend(trial.remove(uid).await.err().map(|why| (name, uid, why)));
    }
    Outcome { error, left }
}

impl Trial<'_, '_> {
    async fn live(&mut self) -> Result<()> {
        let (plan, options) = (self.plan, self.options);
        let mut uid = self.make_empty().await?;
        if options.guard(self.discard(uid)).await? {
            self.made.pop();
            uid = self.make_empty().await?;
        }
        let empty = options.guard(self.exam.api.instance(uid)).await?;
        let required = payload(plan, "create", &plan.create, options)?;
        let drafts = self.exam.create_drafts(plan, &empty, &required);
        let draft = options.guard(drafts).await?;
        let names_draft = self.row(uid).await?.last_operation_uid == Some(draft);
        self.exam.see(LastOperationDraft, !names_draft);

        uid = self.create(uid).await?;
        self.step = "modify";
        self.modify(uid).await?;
        for step in ["suspend", "resume", "delete"] {
            if plan.service.operation(step).is_some() {
                self.step = step;
                let live = self.job(uid, step, &json!({}), options).await?;
                if !live.is_deleted {
                    self.exam.state(&live);
                }
            }
        }
        Ok(())
    }

    /// Ctrl-C does not stop this, since an instance whose id is lost cannot be removed.
    async fn make_empty(&mut self) -> Result<InstanceUid> {
        self.options.guard(async { Ok(()) }).await?;
        // A name may stay taken, by what is left or even by what is deleted.
        let name = match self.names_used {
            0 => self.plan.name.clone(),
            earlier => format!("{}-{}", self.plan.name, earlier + 1),
        };
        self.names_used += 1;
        let service = self.plan.service.service_id;
        let lock = self
            .runner
            .create_record(service, &name, DESCR, self.cleanup);
        let uid = lock.await?.instance().uid;
        self.made.push((name, uid));
        Ok(uid)
    }

    /// Whether asking the platform to clear an empty instance did so.
    async fn discard(&mut self, uid: InstanceUid) -> Result<bool> {
        let is_gone = match self.exam.api.discard_instance(uid).await {
            Ok(()) => match self.exam.api.instance(uid).await {
                Err(error) if error.kind() == ErrorKind::NotFound => true,
                live => live?.is_deleted,
            },
            Err(error) if error.kind() == ErrorKind::Rejected => false,
            Err(_) => return Ok(false),
        };
        self.exam.see(EmptyStays, !is_gone);
        Ok(is_gone)
    }

    /// Creates the instance, after a create that fails if the service offers that.
    async fn create(&mut self, mut uid: InstanceUid) -> Result<InstanceUid> {
        let (plan, options) = (self.plan, self.options);
        if let Some(extras) = &plan.extras {
            let mut failing = plan.create.clone();
            failing[extras.failure_flag] = true.into();
            let failed = match self.job(uid, "create", &failing, options).await {
                Err(error) if error.kind() == ErrorKind::JobFailed => error.operation(),
                created => return created.map(|_| uid),
            };
            let names_it = self.row(uid).await?.last_operation_uid == failed;
            self.exam.see(LastOperationFailed, names_it);
            match self.job(uid, "create", &plan.create, options).await {
                Err(error) if error.kind() == ErrorKind::Rejected => {
                    self.exam.see_with(SecondCreate, false, nameless(&error));
                    uid = self.make_empty().await?;
                }
                created => {
                    created?;
                    self.exam.see(SecondCreate, true);
                    return Ok(uid);
                }
            }
        }
        self.job(uid, "create", &plan.create, options).await?;
        Ok(uid)
    }

    async fn modify(&mut self, uid: InstanceUid) -> Result<()> {
        let (plan, options, api) = (self.plan, self.options, self.exam.api);
        let before = options.guard(api.instance(uid)).await?;
        options
            .guard(self.exam.modify_drafts(plan, &before))
            .await?;

        let payload = payload(plan, "modify", &plan.modify, options)?;
        let mut lock = self.runner.lock(uid, options).await?;
        let Some(job) = lock.start(&payload).await? else {
            return Ok(());
        };
        self.look_in_flight(uid, job).await?;
        lock.finish("modify", job).await?;

        let omitted = plan.extras.as_ref().map(|extras| extras.omitted);
        let was = omitted.and_then(|code| Some((code, before.param(code)?)));
        // Where every parameter must be posted, the job was sent a blank for it.
        if let Some((code, was)) = was.filter(|_| !self.exam.is_refuted(OptionalParams)) {
            let is_reset = lock.instance().param(code) != Some(was);
            self.exam.see(ModifyResets, is_reset);
        }
        Ok(())
    }

    async fn look_in_flight(&mut self, uid: InstanceUid, job: OperationUid) -> Result<()> {
        let row = self.row(uid).await?;
        let phase = self
            .options
            .guard(self.exam.api.operation(job))
            .await?
            .phase;
        if matches!(phase, Phase::Queued | Phase::Running) {
            let names_it = row.last_operation_uid == Some(job);
            self.exam.see(LastOperationRunning, names_it);
            let status = row.status.to_lowercase();
            self.exam.see(Statuses, STATUSES.contains(&status.as_str()));
        }
        Ok(())
    }

    async fn row(&self, uid: InstanceUid) -> Result<InstanceRow> {
        let query = InstanceQuery {
            service: Some(self.plan.service.service_id),
            search: Some(self.plan.name.clone()),
            ..InstanceQuery::default()
        };
        let rows = self.options.guard(list_all(self.exam.api, &query)).await?;
        let row = rows.into_iter().find(|row| row.uid == uid);
        row.ok_or_else(|| {
            Error::new(
                ErrorKind::NotFound,
                "a search does not find the new instance",
            )
        })
    }

    async fn job(
        &self,
        uid: InstanceUid,
        operation: &str,
        values: &Json,
        options: &WaitOptions,
    ) -> Result<Arc<Instance>> {
        let payload = payload(self.plan, operation, values, options)?;
        let mut lock = self.runner.lock(uid, options).await?;
        lock.run(&payload).await?;
        Ok(lock.shared().clone())
    }

    async fn remove(&mut self, uid: InstanceUid) -> Result<()> {
        let (cleanup, none) = (self.cleanup, json!({}));
        let mut live = self.runner.lock(uid, cleanup).await?.shared().clone();
        if live.is_deleted || (!live.is_created && cleanup.guard(self.discard(uid)).await?) {
            return Ok(());
        }
        // Only what has been created can be deleted.
        if !live.is_created {
            live = self.job(uid, "create", &self.plan.create, cleanup).await?;
        }
        let mut deleted = self.job(uid, "delete", &none, cleanup).await;
        // The sources disagree on the status that a delete needs.
        let other = if live.is_suspended() {
            "resume"
        } else {
            "suspend"
        };
        let is_refused =
            |error: &Error| matches!(error.kind(), ErrorKind::Rejected | ErrorKind::JobFailed);
        if deleted.as_ref().is_err_and(is_refused) && self.plan.service.operation(other).is_some() {
            self.job(uid, other, &none, cleanup).await?;
            deleted = self.job(uid, "delete", &none, cleanup).await;
        }
        let still_there = || Error::new(ErrorKind::JobFailed, "it is still there after its delete");
        deleted?.is_deleted.then_some(()).ok_or_else(still_there)
    }
}

/// `values` and the form's defaults. No live value is resent, so that a reset would show.
fn payload<'a>(
    plan: &'a Throwaway,
    operation: &str,
    values: &Json,
    options: &WaitOptions,
) -> Result<Payload<'a>> {
    let operation = plan.service.operation(operation).ok_or_else(|| {
        let cause = format!("the catalog's {} has no {operation}", plan.service.name);
        Error::new(ErrorKind::Configuration, cause)
    })?;
    let mut payload = Payload::new(operation, &[], &options.secrets);
    for spec in &operation.params {
        let value = Field::of(spec).normalize(&Value::from(&values[&spec.code]));
        payload.values.insert(spec.code.clone(), value);
    }
    Ok(payload)
}
