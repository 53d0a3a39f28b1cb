//! Changing an instance in place.

use super::plan::Steps;
use super::{InstanceType, RECONCILE, REVISION, SUSPENDED, UNFINISHED};
use crate::client::Instance;
use crate::operation::{Lock, Payload, Rest, When};
use crate::resource::controls::{self, ID};
use crate::resource::{Applied, Context, Failure, check_alive, disposal};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

impl InstanceType {
    pub(super) async fn change(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let steps = self.steps(cx, prior, config, &mut planned.clone()).await?;
        disposal::check_unchanged(&steps.fixed)?;
        let uid = controls::uid_at(prior, ID)?;
        if !planned.at(UNFINISHED).is_true() {
            cx.run().handover.forget(uid);
        }
        if !steps.may_run_a_job() {
            return Ok(controls::settle(planned, prior));
        }
        // The state so far: our flags as planned, and each job's attributes once it has run.
        let mut reached = controls::settle(planned, prior);
        self.params.copy(prior, &mut reached);
        for name in [SUSPENDED, REVISION, RECONCILE] {
            copy(name, prior, &mut reached);
        }
        match self
            .run_steps(cx, &steps, config, planned, &mut reached)
            .await
        {
            Ok(turn) => Ok(self.settle(cx, prior, planned, turn.instance()).await),
            Err(error) => Err(Failure {
                error,
                state: Some(self.after_failure(cx, reached).await),
            }),
        }
    }

    async fn run_steps(
        &self,
        cx: &Context,
        steps: &Steps<'_>,
        config: &Object,
        planned: &Object,
        reached: &mut Object,
    ) -> Result<Lock> {
        let changes = self.params.resolve(cx, &steps.diff.modified()).await?;
        // A configured value stands in where the platform reports none, so it must be fit to send.
        let stand_ins = self.params.only(&steps.diff.wanted, |slot| {
            slot.field.modify.is_some() && !changes.is_empty()
        });
        let modify = self.modification(cx, changes, &self.params.resolve(cx, &stand_ins).await?)?;
        let uid = controls::uid_at(reached, ID)?;
        let mut turn = cx
            .run()
            .runner()?
            .lock(uid, &controls::watch(cx, config))
            .await?;
        check_alive(turn.instance())?;
        if *config.at(SUSPENDED) == Value::Bool(false) {
            let must_modify = has_work(modify.as_ref(), turn.instance())?;
            self.wake(cx, &mut turn, must_modify, true).await?;
        }
        let mut ran = match modify {
            Some(modify) => turn.run(&modify).await?.is_some(),
            None => false,
        };
        self.params.copy(planned, reached);
        for (due, operation, trigger) in [
            (steps.redeploy, "redeploy", REVISION),
            (steps.reconcile, "reconcile", RECONCILE),
        ] {
            if due {
                let configured = self
                    .params
                    .only(&steps.diff.wanted, |slot| slot.field.has_secret());
                let job = Payload {
                    configured,
                    rest: Rest::Live,
                    ..self.payload(cx, operation)?
                };
                turn.run(&job).await?;
                ran = true;
            }
            copy(trigger, planned, reached);
        }
        if ran {
            check_health(turn.instance())?;
        }
        if config.at(SUSPENDED).is_true() {
            self.set_power(cx, &mut turn, true).await?;
        }
        Ok(turn)
    }

    /// The `modify` that sets `changes` and keeps all else, if there is anything to set.
    pub(super) fn modification(
        &self,
        cx: &Context,
        changes: Object,
        configured: &Object,
    ) -> Result<Option<Payload<'_>>> {
        if changes.is_empty() {
            return Ok(None);
        }
        Ok(Some(Payload {
            values: changes,
            configured: self
                .params
                .only(configured, |slot| slot.field.modify.is_some()),
            rest: Rest::Live,
            when: When::Differs,
            ..self.payload(cx, "modify")?
        }))
    }

    /// Resumes if the instance `must_modify` or `must_run`.
    pub(super) async fn wake(
        &self,
        cx: &Context,
        turn: &mut Lock,
        must_modify: bool,
        must_run: bool,
    ) -> Result<()> {
        // A modify hears of a queued job by itself, so a running instance need not be outwaited.
        let is_due = if must_modify {
            turn.instance().is_suspended()
        } else {
            must_run
        };
        if is_due {
            self.set_power(cx, turn, false).await?;
        }
        Ok(())
    }

    /// Suspends or resumes, unless the instance is in that state already.
    pub(super) async fn set_power(
        &self,
        cx: &Context,
        turn: &mut Lock,
        suspend: bool,
    ) -> Result<()> {
        if turn.instance().is_suspended() == suspend {
            // A queued job may be about to change that.
            turn.outwait_pending().await?;
        }
        if turn.instance().is_suspended() == suspend {
            return Ok(());
        }
        let job = Payload {
            rest: Rest::Live,
            when: When::If(&|live| Ok(live.is_suspended() != suspend)),
            ..self.payload(cx, if suspend { "suspend" } else { "resume" })?
        };
        turn.run(&job).await?;
        let live = turn.instance();
        match (suspend, live.is_suspended()) {
            (false, false) => check_health(live),
            (true, true) => Ok(()),
            _ => Err(wrong_status(live)),
        }
    }
}

/// Whether there is a `modify` that would run, or why it must not.
pub(super) fn has_work(modify: Option<&Payload<'_>>, live: &Instance) -> Result<bool> {
    modify.map_or(Ok(false), |job| job.check(live))
}

fn copy(name: &str, from: &Object, to: &mut Object) {
    if let Some(value) = to.get_mut(name) {
        *value = from.at(name).clone();
    }
}

/// A job that reports success and leaves the instance broken has failed.
pub fn check_health(live: &Instance) -> Result<()> {
    if live.is_broken() || live.is_deleted || !live.is_created {
        return Err(wrong_status(live));
    }
    Ok(())
}

fn wrong_status(live: &Instance) -> Error {
    let Instance {
        name, uid, status, ..
    } = live;
    let cause = format!("the job reported success, but {name} ({uid}) has the status {status:?}");
    Error::new(ErrorKind::JobFailed, cause).with_instance(*uid)
}
