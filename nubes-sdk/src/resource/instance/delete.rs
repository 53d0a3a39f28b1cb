//! Destroying an instance, as the destroy table says.

use super::{InstanceType, NAME, UNFINISHED, needs_finishing};
use crate::client::Instance;
use crate::operation::{Lock, Payload, When};
use crate::resource::controls::{self, ADOPT, ID};
use crate::resource::disposal::{self, Disposal};
use crate::resource::{Context, Intent, check_service, names};
use crate::value::{Lookup, Object};
use crate::{Error, ErrorKind, InstanceUid, Result};

impl InstanceType {
    /// Refuses a destroy that would erase data. A create that may never have run is judged later.
    pub(super) fn check_destroy(&self, prior: &Object) -> Result<()> {
        if self.policy.disposal(prior) == Disposal::Refuse && !needs_finishing(prior) {
            return Err(disposal::refusal(&self.label(prior)));
        }
        Ok(())
    }

    pub(super) async fn destroy(
        &self,
        cx: &Context,
        prior: &Object,
        intent: &Intent,
    ) -> Result<()> {
        let (uid, handover) = (controls::uid_at(prior, ID)?, &cx.run().handover);
        let unfinished = prior.at(UNFINISHED).is_true();
        if handover.is_in_use(uid) {
            if !unfinished {
                disposal::warn_taken_over(cx, &self.label(prior));
            }
            return Ok(());
        }
        let name = prior.at(NAME).to_text();
        let mut flags = prior.clone();
        if let Intent::Replace {
            name: successor,
            adopts,
            terms,
        } = intent
        {
            let same = successor
                .as_ref()
                .map(|next| name.is_empty() || names::same_name(next, &name));
            if unfinished && same != Some(false) {
                handover.note(uid);
                handover.give(
                    &self.service.name,
                    successor.as_ref().unwrap_or(&name),
                    prior.clone(),
                );
                return Ok(());
            }
            if same == Some(true) && !adopts {
                self.policy
                    .check_name_gets_free(prior, &self.label(prior))?;
            }
            terms
                .check(cx, self.policy, prior, &self.label(prior))
                .await?;
            if let Some(next) = successor
                .as_ref()
                .filter(|_| same == Some(false) && !adopts)
            {
                self.check_successor_name(cx, uid, next).await?;
            }
            for flag in &self.delete_flags {
                if terms.flags.get(&flag.attribute) == Some(&false) {
                    flags.insert(flag.attribute.clone(), false.into());
                }
            }
        }
        self.check_destroy(prior)?;
        self.dispose(cx, uid, &flags).await?;
        handover.forget(uid);
        Ok(())
    }

    /// Refuses to give up `uid` for a successor whose name somebody else has.
    async fn check_successor_name(&self, cx: &Context, uid: InstanceUid, name: &str) -> Result<()> {
        let holder = cx.holder_now(self.service.service_id, name).await?;
        // With create_before_destroy the successor holds it by now.
        let Some(other) = holder.filter(|other| *other != uid && !cx.run().handover.is_held(other))
        else {
            return Ok(());
        };
        if !cx.instance_now(other).await?.is_created {
            return Ok(());
        }
        let cause = format!("the new name {name:?} is taken by {other}. Nothing was changed.");
        Err(Error::new(ErrorKind::NameTaken, cause).with_instance(other))
    }

    async fn dispose(&self, cx: &Context, uid: InstanceUid, prior: &Object) -> Result<()> {
        let what = format!("{} ({uid})", self.label(prior));
        let disposal = self.policy.disposal(prior);
        if disposal == Disposal::Forget {
            self.policy.warn_forgotten(cx, &what);
            return Ok(());
        }
        let mut turn = cx
            .run()
            .runner()?
            .lock(uid, &controls::watch(cx, prior))
            .await?;
        check_service(turn.instance(), self.service.service_id)?;
        if !turn.instance().is_created {
            // Its create may still be in the queue.
            turn.outwait_pending().await?;
        }
        let live = turn.instance();
        match disposal {
            _ if live.is_deleted => {}
            _ if cx.run().handover.is_in_use(uid) => disposal::warn_taken_over(cx, &what),
            _ if !live.is_created => discard(cx, live).await?,
            _ if prior.at(UNFINISHED).is_true() && cx.run().handover.may_have_passed_on(uid) => {
                disposal::warn_passed_on(cx, &what);
            }
            Disposal::Suspend => {
                self.set_power(cx, &mut turn, true).await?;
                let message = format!(
                    "{what} was suspended, not deleted, and is still billed. It keeps its name and, \
                     unless an instance that contains it is deleted, its data. {ADOPT} = true \
                     brings it back; delete_on_destroy = true deletes."
                );
                cx.warn("Suspended, not deleted", message);
            }
            Disposal::Delete => self.erase(cx, &mut turn, prior).await?,
            Disposal::Refuse | Disposal::Forget => return Err(disposal::refusal(&what)),
        }
        Ok(())
    }

    async fn erase(&self, cx: &Context, turn: &mut Lock, prior: &Object) -> Result<()> {
        let flags = self.delete_flags.iter();
        let job = Payload {
            fields: &self.delete_flags,
            values: flags
                .map(|flag| {
                    (
                        flag.code.clone(),
                        prior.at(&flag.attribute).is_true().into(),
                    )
                })
                .collect(),
            when: When::If(&|live| Ok(!live.is_deleted)),
            ..self.payload(cx, "delete")?
        };
        let declined = |outcome: &Result<_>| {
            let kind = outcome.as_ref().err().map(Error::kind);
            self.policy.can_suspend
                && matches!(kind, Some(ErrorKind::Rejected | ErrorKind::JobFailed))
        };
        let mut outcome = turn.run(&job).await;
        if declined(&outcome)
            && !turn.instance().is_suspended()
            && let Err(first) = outcome
        {
            // Some services want a suspend first, and how they say so is not known.
            self.set_power(cx, turn, true).await?;
            outcome = turn.run(&job).await.map_err(|error| {
                error
                    .map_message(|cause| format!("{first}\nSo it was suspended, and then: {cause}"))
            });
        }
        let waiting = declined(&outcome);
        outcome.map(drop).map_err(|error| {
            if !waiting {
                return error;
            }
            error.map_message(|cause| {
                format!(
                    "{cause}\n{} is suspended and stays in the state. Some services can be deleted \
                     only 14 days after they were suspended: destroy again then. If the platform \
                     deletes only running instances, apply suspended = false first.",
                    self.label(prior)
                )
            })
        })
    }
}

/// Removes a record whose create never succeeded, or says that it is left.
async fn discard(cx: &Context, live: &Instance) -> Result<()> {
    match cx
        .watch()
        .guard(cx.run().api()?.discard_instance(live.uid))
        .await
    {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(cause) => cx.warn(
            "An empty record is left",
            format!(
                "{} ({}) was never created, and the platform kept its record ({cause}). A create \
                 of that name reuses it; otherwise remove it in the portal.",
                live.name, live.uid
            ),
        ),
        Ok(()) => {}
    }
    Ok(())
}
