//! Suspending, resuming and deleting many instances, in the order in which they need each other.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use super::batch::{Batch, BatchItem, Bulk, Effect};
use super::client::Client;
use super::dependencies::dependencies;
use super::destroy::Destroyed;
use super::order;
use super::target::Target;
use crate::client::{Instance, InstanceRow};
use crate::model::{AsSpec, Spec};
use crate::resource::decide::{Facts, Step};
use crate::resource::observe::AsOf;
use crate::resource::own::DELETE_CONTENTS;
use crate::resource::{Context, OnDestroy, Thing, contents};
use crate::{Error, ErrorKind, Remedy, Result};

/// How many instances are worked on at a time. The client's limit on requests holds besides.
const WIDTH: usize = 100;

const DAY: Duration = Duration::from_secs(86_400);

impl Client {
    /// What `verb` would do to each of `rows`. Nothing is written.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::{Bulk, Selection};
    ///
    /// let rows = client.select(&Selection::new(["dev-*"])).await?;
    /// for item in client.plan_all(Bulk::Delete, &rows).await?.items() {
    ///     println!("{}: {:?}", item.instance.name, item.effect);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Any instance that cannot be read, since the order is then unknown. A refusal is in its item.
    pub async fn plan_all(&self, verb: Bulk, rows: &[InstanceRow]) -> Result<Batch> {
        let (cx, mut going) = (self.call_in(self.new_run_without_secrets()), HashSet::new());
        let mut rows = rows.to_vec();
        rows.retain(|row| going.insert(Thing::instance(row.uid)));
        let (cx, rows, going, free) = (&*cx, &rows, &going, vec![Vec::new(); rows.len()]);
        let live = order::each(&free, WIDTH, |index, _| cx.instance(rows[index].uid)).await;
        let live = &live.into_iter().collect::<Result<Vec<_>>>()?;
        let (sequence, waits_for) = dependencies(self.engine()?.catalog(), cx, verb, live).await?;
        let sequence = &sequence;
        let alone = order::each(&free, WIDTH, |index, _| async move {
            let at = sequence[index];
            let item = BatchItem::new(rows[at].clone());
            let planned = self
                .plan_one(cx, verb, item.clone(), &live[at], going)
                .await;
            planned.unwrap_or_else(|error| item.failed(error))
        });
        let mut items: Vec<BatchItem> = Vec::new();
        for (item, others) in alone.await.into_iter().zip(&waits_for) {
            let earlier = Vec::from_iter(others.iter().map(|at| (*at, items[*at].clone())));
            items.push(match blocked(&item, &earlier) {
                Some(error) => BatchItem::new(item.instance).failed(error),
                None => item.not_before(&earlier),
            });
        }
        Ok(Batch {
            verb,
            items,
            waits_for,
        })
    }

    /// Carries out what [`Client::plan_all`] gave, and tells what came of each instance.
    ///
    /// Independent instances go at once. If one fails, those that wait for it are not tried, and
    /// all others go on. An instance that the platform will not delete yet is suspended, and so is
    /// what it needs, so that all waiting periods run together.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::{Bulk, Selection};
    ///
    /// let rows = client.select(&Selection::new(["dev-*"])).await?;
    /// let plan = client.plan_all(Bulk::Suspend, &rows).await?;
    /// client.apply_all(&plan).await.check()?;
    /// # Ok(()) }
    /// ```
    pub async fn apply_all(&self, plan: &Batch) -> Batch {
        let run = &self.new_run_without_secrets();
        let items = order::each(&plan.waits_for, WIDTH, |index, earlier| async move {
            let (cx, item) = (self.call_in(run.clone()), plan.items[index].clone());
            let done = match (&item.effect, blocked(&item, &earlier)) {
                (Err(_), _) => return item,
                (_, Some(error)) => Err(error),
                _ => self.apply_one(&cx, plan.verb, item.clone(), &earlier).await,
            };
            done.unwrap_or_else(|error| item.failed(error))
        });
        Batch {
            verb: plan.verb,
            items: items.await,
            waits_for: plan.waits_for.clone(),
        }
    }

    async fn plan_one(
        &self,
        cx: &Context,
        verb: Bulk,
        item: BatchItem,
        live: &Instance,
        going: &HashSet<Thing>,
    ) -> Result<BatchItem> {
        let spec = item.instance.as_spec();
        let target = self.bulk_target(cx, verb, &spec).await?;
        let catalog = self.engine()?.catalog();
        let inside = || contents(catalog, cx, live.uid, going, AsOf::Run);
        let (power, step) = match verb {
            _ if live.is_deleted => return Ok(item),
            Bulk::Suspend => (Effect::Suspend, Step::Suspend),
            Bulk::Resume => (Effect::Resume, Step::Resume),
            Bulk::Delete | Bulk::DeleteWithContents => {
                let steps = target.plan_destroy(OnDestroy::Delete, going).await?;
                return Ok(match steps.into_iter().next() {
                    Some(Step::Delete { .. }) => {
                        let (things, contents) = inside().await?.into_iter().unzip();
                        let end =
                            end_of_wait(cx, &item.instance, live, waiting_days(&target)).await;
                        let effect = end.map_or(Effect::Delete, Effect::DeleteLater);
                        BatchItem {
                            contents,
                            things,
                            ..item
                        }
                        .with(effect)
                    }
                    Some(Step::Discard) => item.with(Effect::Delete),
                    _ => {
                        let cause =
                            format!("the platform has no operation to delete {}", live.name);
                        item.failed(Error::new(ErrorKind::InvalidInput, cause))
                    }
                });
            }
        };
        Ok(if !target.def().can_suspend() {
            item.skipped("its service cannot be suspended")
        } else if !live.is_created && !live.busy {
            item.skipped("it was never created")
        // The job that is under way may turn it the other way.
        } else if live.busy
            || target
                .plan_power(step == Step::Suspend)
                .await?
                .contains(&step)
        {
            // A vApp, for one, powers its machines off and on.
            let mut others = inside().await?;
            others.retain(|(thing, _)| thing.part.is_empty());
            let names = Facts::names(&others);
            let note = (!others.is_empty()).then(|| format!("this may also affect {names}"));
            BatchItem { note, ..item }.with(power)
        } else {
            item
        })
    }

    async fn apply_one(
        &self,
        cx: &Context,
        verb: Bulk,
        item: BatchItem,
        earlier: &[(usize, BatchItem)],
    ) -> Result<BatchItem> {
        let spec = item.instance.as_spec();
        let target = self.bulk_target(cx, verb, &spec).await?;
        let end = match item.effect.clone()? {
            Effect::Nothing | Effect::Skip => return Ok(item),
            power @ (Effect::Suspend | Effect::Resume) => {
                target.set_power(power == Effect::Suspend).await?;
                return Ok(item);
            }
            Effect::Delete => None,
            Effect::DeleteLater(end) => Some(end),
        };
        if let Some((end, (_, other))) = end.zip(earlier.iter().find(|it| it.1.end().is_some())) {
            if target.def().can_suspend() {
                target.set_power(true).await?;
            }
            let note = Some(format!("it waits for {}", other.instance.name));
            let waiting = BatchItem { note, ..item };
            return Ok(waiting.with(Effect::DeleteLater(end)));
        }
        if verb == Bulk::DeleteWithContents {
            let (catalog, uid) = (self.engine()?.catalog(), item.instance.uid);
            let mut unshown = contents(catalog, cx, uid, &HashSet::new(), AsOf::Now).await?;
            unshown.retain(|(thing, _)| !item.things.contains(thing));
            if !unshown.is_empty() {
                let (name, unshown) = (&item.instance.name, Facts::names(&unshown));
                let cause = format!(
                    "{name} was not deleted: it now holds {unshown}, which its plan did not show."
                );
                return Err(Error::new(ErrorKind::Protected, cause).with_instance(uid));
            }
        }
        // Only the platform knows whether a waiting period is over, so it is asked.
        match (
            target.destroy(OnDestroy::Delete).await,
            end.filter(|_| waiting_days(&target) > 0),
        ) {
            (Ok(Destroyed::Deleted), _) => Ok(item.with(Effect::Delete)),
            (Ok(_), _) if cx.instance_now(item.instance.uid).await?.is_deleted => {
                Ok(item.with(Effect::Delete))
            }
            (Ok(_), _) => Ok(item.skipped("the platform kept it")),
            (Err(error), Some(_)) if error.remedies().contains(&Remedy::DeleteLater) => {
                let reason = error.reason().map_or(error.message(), |it| &it.text);
                let note = Some(format!("the platform says: {reason}"));
                Ok(BatchItem { note, ..item })
            }
            (Err(error), _) => Err(error),
        }
    }

    async fn bulk_target<'a>(
        &self,
        cx: &'a Context,
        verb: Bulk,
        spec: &'a Spec,
    ) -> Result<Target<'a>> {
        let mut target = Target::new(self.engine()?, cx, spec).await?;
        target.set_flag(DELETE_CONTENTS, verb == Bulk::DeleteWithContents);
        Ok(target)
    }
}

/// The error for an `item` that waits for one that has failed.
fn blocked(item: &BatchItem, earlier: &[(usize, BatchItem)]) -> Option<Error> {
    earlier.iter().find_map(|(_, other)| {
        let cause = format!(
            "{} is left as it is, because {} must go first.",
            item.instance.name, other.instance.name
        );
        let error = Error::new(other.effect.as_ref().err()?.kind(), cause);
        Some(error.with_instance(item.instance.uid))
    })
}

fn waiting_days(target: &Target<'_>) -> u32 {
    target.def().manual().map_or(0, |it| it.waiting_days)
}

/// By when a waiting period of `days` is over, unless it is over now.
///
/// The platform names only the last job. On a suspended instance that is the suspend, or a later one.
async fn end_of_wait(
    cx: &Context,
    row: &InstanceRow,
    live: &Instance,
    days: u32,
) -> Option<SystemTime> {
    let (now, mut start) = (SystemTime::now(), None);
    if let Some(job) = row
        .last_operation_uid
        .filter(|_| days > 0 && live.is_suspended())
    {
        let read = async { cx.options().guard(cx.run().api()?.operation(job)).await };
        start = read.await.ok().and_then(|job| job.finished);
    }
    Some(start.unwrap_or(now) + DAY * days).filter(|end| *end > now)
}
