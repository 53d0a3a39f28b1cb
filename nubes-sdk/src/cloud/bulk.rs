//! Suspending, resuming and deleting many instances, in the order in which they need each other.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, SystemTime};

use super::batch::{Batch, BatchItem, Bulk, Effect};
use super::client::Client;
use super::dependencies::dependencies;
use super::order;
use super::target::Target;
use crate::client::{Instance, InstanceRow};
use crate::contract::Link;
use crate::model::{AsSpec, Spec};
use crate::resource::model::{Fate, Limit, Notice, Removal, Step};
use crate::resource::own::DELETE_CONTENTS;
use crate::resource::{Context, Definition, OnDestroy, Thing};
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
        let call = self.call_in(self.new_run_without_secrets());
        let cx = &*call;
        let mut going = HashSet::new();
        let mut rows = rows.to_vec();
        rows.retain(|row| going.insert(Thing::instance(row.uid)));
        let rows = &rows;
        let free = vec![Vec::new(); rows.len()];
        let live = order::each(&free, WIDTH, |index, _| cx.instance(rows[index].uid)).await;
        let live = &live.into_iter().collect::<Result<Vec<_>>>()?;
        // What is skipped stays, and so still stands in the way of what holds it.
        for (row, live) in rows.iter().zip(live) {
            if reason_to_skip(verb, row, live).is_some() {
                going.remove(&Thing::instance(row.uid));
            }
        }
        let going = &going;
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
            let cx = self.call_in(run.clone());
            let item = plan.items[index].clone();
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
        if live.is_deleted {
            return Ok(item);
        }
        if let Some(why) = reason_to_skip(verb, &item.instance, live) {
            return Ok(item.skipped(&why));
        }
        match verb {
            Bulk::Suspend => plan_power(&target, item, live, Effect::Suspend).await,
            Bulk::Resume => plan_power(&target, item, live, Effect::Resume).await,
            Bulk::Delete | Bulk::DeleteWithContents => {
                plan_delete(&target, item, live, going).await
            }
        }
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
        let removal = Removal {
            mode: OnDestroy::Delete,
            limit: item.limit.clone(),
            ..Removal::default()
        };
        // Only the platform knows whether a waiting period is over, so it is asked.
        let has_waiting_period = end.is_some() && target.def().rules.waiting_days > 0;
        match target.destroy(removal).await {
            Ok(Some(Fate::Delete) | None) => Ok(item.with(Effect::Delete)),
            Ok(_) if is_gone(cx, &item.instance).await? => Ok(item.with(Effect::Delete)),
            Ok(_) => Ok(item.skipped("the platform kept it")),
            Err(error) if error.remedies().contains(&Remedy::PickAgain) => {
                Ok(item.skipped(error.message()))
            }
            Err(error) if has_waiting_period && error.remedies().contains(&Remedy::DeleteLater) => {
                let reason = error.reason().map_or(error.message(), |it| &it.text);
                let note = Some(format!("the platform says: {reason}"));
                Ok(BatchItem { note, ..item })
            }
            Err(error) => Err(error),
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

/// Why `verb` leaves alone the instance that was listed as `row`, if it does.
fn reason_to_skip(verb: Bulk, row: &InstanceRow, live: &Instance) -> Option<String> {
    let deletes = matches!(verb, Bulk::Delete | Bulk::DeleteWithContents);
    if !live.is_created && live.in_progress {
        return Some("it is being created".to_owned());
    }
    if deletes && row.is_picked_by_status && !live.status.eq_ignore_ascii_case(&row.status) {
        return Some(format!(
            "it has become {:?} since it was picked",
            live.status
        ));
    }
    (!deletes && !live.is_created).then(|| "it was never created".to_owned())
}

async fn plan_power(
    target: &Target<'_>,
    item: BatchItem,
    live: &Instance,
    effect: Effect,
) -> Result<BatchItem> {
    if !target.def().can_suspend() {
        return Ok(item.skipped("its service cannot be suspended"));
    }
    let steps = target.plan_power(effect == Effect::Suspend).await?;
    // A job that is under way may turn it the other way.
    if !live.busy && !steps.iter().any(Step::is_power) {
        return Ok(item);
    }
    let note = affected_kinds(target.def());
    Ok(BatchItem { note, ..item }.with(effect))
}

/// A vApp, for one, powers its machines off and on. To name them would take a scan of the account.
fn affected_kinds(def: &Definition) -> Option<String> {
    let inside = def.dependants.inside.iter();
    let inside = inside.filter(|it| matches!(it.link, Link::Inside));
    let kinds = BTreeSet::from_iter(inside.map(|it| it.hops[0].service_name.as_str()));
    let kinds = Vec::from_iter(kinds).join(", ");
    (!kinds.is_empty()).then(|| format!("this may also affect what is inside it: {kinds}"))
}

async fn plan_delete(
    target: &Target<'_>,
    mut item: BatchItem,
    live: &Instance,
    going: &HashSet<Thing>,
) -> Result<BatchItem> {
    let removal = Removal {
        mode: OnDestroy::Delete,
        going: Some(going),
        ..Removal::default()
    };
    let Some(planned) = target.plan_destroy(removal).await? else {
        return Ok(item);
    };
    planned.refuse_obstacles()?;
    item.contents = planned
        .decision
        .notices
        .iter()
        .flat_map(taken_along)
        .collect();
    item.limit = Limit {
        status: item
            .instance
            .is_picked_by_status
            .then(|| item.instance.status.clone()),
        ..planned.decision.limit
    };

    match item.limit.fate {
        None => Ok(item),
        Some(Fate::Discard) => Ok(item.with(Effect::Delete)),
        Some(Fate::Delete) => {
            let days = target.def().rules.waiting_days;
            let end = end_of_wait(target.cx, &item.instance, live, days).await;
            Ok(item.with(end.map_or(Effect::Delete, Effect::DeleteLater)))
        }
        Some(_) => {
            let cause = format!("the platform has no operation to delete {}", live.name);
            Err(Error::new(ErrorKind::InvalidInput, cause))
        }
    }
}

/// What goes with the delete that `notice` tells of.
fn taken_along(notice: &Notice) -> Vec<String> {
    match notice {
        Notice::Erases {
            contents: Some(contents),
            ..
        } => contents.labels(),
        Notice::Erases {
            takes_contents: true,
            ..
        } => {
            vec!["all that is inside it, which could not be read".to_owned()]
        }
        _ => Vec::new(),
    }
}

/// Whether an empty instance is gone. The platform may drop it without a trace.
async fn is_gone(cx: &Context, row: &InstanceRow) -> Result<bool> {
    match cx.instance_now(row.uid).await {
        Err(error) if error.status() == Some(404) => Ok(true),
        read => Ok(read?.is_deleted),
    }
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
    let now = SystemTime::now();
    let mut start = None;
    if let Some(job) = row.last_operation_uid
        && days > 0
        && live.is_suspended()
    {
        let read = async { cx.options().guard(cx.run().api()?.operation(job)).await };
        start = read.await.ok().and_then(|job| job.finished);
    }
    Some(start.unwrap_or(now) + DAY * days).filter(|end| *end > now)
}
