//! Bringing a parent's list up to date, for the kinds that are changed and deleted by name alone.
//!
//! A zone's list is a copy of its records, and only `reconcile` is known to renew that.

use super::ChildType;
use crate::Result;
use crate::operation::{Payload, Request, Rest, Turn};
use crate::resource::Context;

const RECONCILE: &str = "reconcile";

impl ChildType {
    /// Has the list show the siblings that `job` would take with it. Once a run is enough.
    pub(super) async fn reconcile_before(
        &self,
        cx: &Context,
        turn: &mut Turn,
        job: &dyn Request,
    ) -> Result<()> {
        if cx.run().handover.is_held(mark(turn)) || !job.needed(turn.instance())? {
            return Ok(());
        }
        self.reconcile(cx, turn).await.map_err(|error| {
            error.map_message(|why| {
                format!("{why}\nWhat else has the name is not known, so nothing was changed.")
            })
        })
    }

    /// Renews a list that does not show a write of ours. That write stands whatever happens here.
    pub(super) async fn reconcile_after(&self, cx: &Context, turn: &mut Turn) {
        if let Err(cause) = self.reconcile(cx, turn).await {
            let name = &turn.instance().name;
            let message = format!("Run {RECONCILE} on {name}, or a plan may be wrong: {cause}");
            cx.warn("The list is out of date", message);
        }
    }

    async fn reconcile(&self, cx: &Context, turn: &mut Turn) -> Result<()> {
        let operation = self.variant().and(self.service.operation(RECONCILE));
        if let Some(operation) = operation {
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

fn mark(turn: &Turn) -> String {
    format!("{RECONCILE} {}", turn.instance().uid)
}
