//! Bringing a parent's list up to date, for the kinds that are changed and deleted by name alone.
//!
//! A zone's list is a copy of its records, and only `reconcile` is known to renew that.

use std::fmt::Display;

use super::ChildType;
use crate::contract::OperationSpec;
use crate::operation::{Lock, Payload, Reached, Request, Rest};
use crate::resource::Context;
use crate::resource::controls::KEEP;
use crate::{ErrorKind, OperationUid, Result};

const RECONCILE: &str = "reconcile";

impl ChildType {
    /// Has the list show the siblings that `job` would take with it. Once a run is enough.
    pub(super) async fn reconcile_before(
        &self,
        cx: &Context,
        turn: &mut Lock,
        job: &dyn Request,
    ) -> Result<()> {
        if cx.run().handover.is_held(mark(turn)) || !job.needed(turn.instance())? {
            return Ok(());
        }
        self.reconcile(cx, turn).await.map_err(|error| {
            error.map_message(|why| {
                format!("{why}\nWhat else has the name is not known, so nothing was changed. To leave it as it is on destroy, set {KEEP} = true.")
            })
        })
    }

    /// Runs a write. One that fails may have done its work, which the list must then show.
    pub(super) async fn run_listed(
        &self,
        cx: &Context,
        turn: &mut Lock,
        job: &dyn Request,
    ) -> Result<Option<OperationUid>> {
        let outcome = turn.run(job).await;
        match &outcome {
            Err(error) if error.kind() == ErrorKind::JobFailed => {
                self.reconcile_after(cx, turn).await;
            }
            Err(_) if turn.reached() == Reached::Job && self.operation().is_some() => {
                warn_of_lag(cx, turn, "a job may still change it");
            }
            _ => {}
        }
        outcome
    }

    /// Renews a list that does not show a write of ours. That write stands whatever happens here.
    pub(super) async fn reconcile_after(&self, cx: &Context, turn: &mut Lock) {
        if let Err(cause) = self.reconcile(cx, turn).await {
            warn_of_lag(cx, turn, cause);
        }
    }

    fn operation(&self) -> Option<&OperationSpec> {
        self.variant().and(self.service.operation(RECONCILE))
    }

    async fn reconcile(&self, cx: &Context, turn: &mut Lock) -> Result<()> {
        if let Some(operation) = self.operation() {
            let job = Payload {
                rest: Rest::Live,
                ..Payload::new(operation, &[], &cx.watch().secrets)
            };
            turn.run(&job).await?;
            cx.run().handover.hold(mark(turn));
        }
        Ok(())
    }
}

fn mark(turn: &Lock) -> String {
    format!("{RECONCILE} {}", turn.instance().uid)
}

fn warn_of_lag(cx: &Context, turn: &Lock, cause: impl Display) {
    let name = &turn.instance().name;
    let message = format!("Run {RECONCILE} on {name}, or a plan may be wrong: {cause}");
    cx.warn("The list may be out of date", message);
}
