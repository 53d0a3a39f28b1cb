//! Running the steps of one decision.

use super::jobs::{check_health, payload, set_power};
use super::waking::{put_back, wake};
use crate::operation::Payload;
use crate::resource::kind::{Kind, Next, Work};
use crate::resource::model::{Attempt, Step};
use crate::{Error, ErrorKind, Result};

/// Runs `steps` in order, until one leaves the facts in doubt.
pub async fn run(kind: &dyn Kind, work: &mut Work<'_>, steps: &[Step]) -> Result<Next> {
    // Whether the platform wants a suspend before a delete shows only in its declining one.
    let may_try_otherwise = kind.definition().can_suspend() && steps.contains(&Step::Delete);
    for (index, step) in steps.iter().enumerate() {
        work.is_needless = false;
        let declined = match run_one(kind, work, step).await {
            Ok(Next::GoOn) => None,
            Ok(Next::LookAgain) => return Ok(Next::LookAgain),
            Err(error) if may_try_otherwise && is_declined(&error) => Some(error),
            Err(error) => return Err(error),
        };
        let is_declined = declined.is_some();
        // It was made for the first job alone.
        if step.writes() {
            work.last_look = None;
        }
        let step = step.clone();
        // Stopping or starting takes long and changes what an instance shows.
        let has_changed_the_facts = step.is_power() && index + 1 < steps.len();
        work.history.0.push(Attempt {
            step,
            declined,
            was_needless: work.is_needless,
        });
        if is_declined || has_changed_the_facts {
            return Ok(Next::LookAgain);
        }
    }
    Ok(Next::GoOn)
}

fn is_declined(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Rejected | ErrorKind::JobFailed)
}

async fn run_one(kind: &dyn Kind, work: &mut Work<'_>, step: &Step) -> Result<Next> {
    let def = kind.definition();
    let cx = work.cx.clone();
    match step {
        Step::Create(values) => return kind.create_job(work, values).await,
        Step::Adopt => {}
        Step::Modify(values) => kind.modify_job(work, values).await?,
        Step::Run(operation) => {
            let secrets = def.fields.only(&work.known, |slot| slot.field.has_secret());
            let job = Payload {
                configured: secrets.into_payload(),
                ..payload(def, &cx, operation)?
            };
            let lock = work.locked()?;
            lock.run(&job).await?;
            check_health(lock.instance())?;
        }
        Step::Resume => work.is_needless = !set_power(def, &cx, work.locked()?, false).await?,
        Step::Suspend => work.is_needless = !set_power(def, &cx, work.locked()?, true).await?,
        Step::Delete => kind.delete_job(work).await?,
        Step::Undo(values) => kind.undo_job(work, values).await?,
        Step::Discard => discard(work).await?,
        Step::Wake => wake(def, work).await?,
        Step::PutBack => put_back(def, work).await?,
    }
    Ok(Next::GoOn)
}

/// Removes an instance whose create never succeeded, or says that it is left.
async fn discard(work: &mut Work<'_>) -> Result<()> {
    let live = work.locked()?.shared().clone();
    let cx = &work.cx;
    let discarding = cx.run().api()?.discard_instance(live.uid);
    match cx.options().guard(discarding).await {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(cause) => {
            let message = format!(
                "{} ({}) was never created, and the platform kept it ({cause}). A create of that \
                 name reuses it; otherwise remove it in the portal.",
                live.name, live.uid
            );
            cx.warn("An empty instance is left", message);
            work.is_needless = true;
        }
        Ok(()) => {}
    }
    Ok(())
}
