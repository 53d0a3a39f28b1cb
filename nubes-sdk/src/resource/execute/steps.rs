//! Observe, decide, execute: until the facts hold still.

use super::jobs::{check_health, payload, set_power};
use crate::operation::Payload;
use crate::resource::context::Context;
use crate::resource::decide::{
    Existence, Goal, Refusal, Removal, Step, Wanted, decide, decide_destroy,
};
use crate::resource::kind::{Kind, Outcome, Work};
use crate::resource::observe::{
    AsOf, add_dependants, add_unmet, check_steps, is_held, job_owner, observe, resolve, see_stored,
};
use crate::resource::ownership::{Owner, Stance};
use crate::resource::run::unpoisoned;
use crate::resource::schema::{Definition, Params, Role, Slot};
use crate::{Error, ErrorKind, Path, Remedy, Result};

/// How often the facts may turn out to have changed, as when others keep taking and leaving a name.
const ROUNDS: u32 = 12;

/// Makes a resource what is `wanted`. `work` then tells what was done, also after a failure.
pub async fn bring_about(kind: &dyn Kind, work: &mut Work<'_>, mut wanted: Wanted) -> Result<()> {
    let (def, cx) = (kind.definition(), work.cx.clone());
    let given = resolve(&def.fields, &cx, &wanted.values).await?;
    // A value stands in where the platform shows none, so it must be fit to send.
    let stands_in = |slot: Slot<'_>| {
        let is_sent = slot.field.modify.is_some() && (!given.is_empty() || slot.field.has_secret());
        (is_sent || def.is_name(slot.top())) && given.at(slot).is_null()
    };
    work.known = resolve(&def.fields, &cx, &def.fields.only(&wanted.known, stands_in)).await?;
    for slot in def.fields.slots().filter(|slot| !given.at(*slot).is_null()) {
        work.known.put(slot, given.at(slot).clone());
    }
    work.name = work.name.overlaid(&def.name_parts(&work.known));
    work.known = def.name_parts(&work.name).overlaid(&work.known);
    (wanted.values, wanted.known) = (given, work.known.clone());

    for _ in 0..ROUNDS {
        let mut facts = observe(kind, work, wanted.goal, &wanted.values).await?;
        if let Some(live) = work.live().filter(|_| wanted.goal == Goal::Change) {
            facts.existence = see_stored(facts.existence, work.attributes, live);
        }
        if wanted.goal != Goal::Change {
            add_unmet(def, &cx, &wanted.values, &mut facts).await?;
        }
        let steps = decide(def, &wanted, &facts).map_err(|it| explain(kind, work, it))?;
        if !is_ready(work, &steps, wanted.suspended.is_some()).await? {
            continue;
        }
        check_steps(def, &cx, &wanted.values, &steps).await?;
        // Two resources that were planned while the name was free must not both end up with it.
        if let (Some(uid), Goal::Adopt, Some(Step::Adopt { .. })) =
            (work.anchor, wanted.goal, steps.first())
        {
            let (label, name) = (
                def.label(work.attributes, &work.known),
                def.name_parts(&work.known),
            );
            cx.claim(&label, Stance::Adopts, kind.claims(uid, &name))?;
        }
        let outcome = run(kind, work, &steps).await;
        if let Some(live) = work.live().filter(|_| steps.iter().any(Step::writes)) {
            cx.run().reads.censuses.note_write(live);
        }
        // Still under the lock, so that a delete which waits for it sees the claim.
        if let Some(uid) = work.anchor.filter(|_| outcome.is_ok() || work.is_begun)
            && !matches!(outcome, Ok(Outcome::LookAgain))
        {
            let label = def.label(work.attributes, &work.known);
            // A rival that is planned later in this run gets the error.
            cx.claim(
                &label,
                Stance::Applied,
                kind.claims(uid, &wanted.values.overlaid(&def.name_parts(&work.known))),
            )
            .ok();
        }
        if outcome? == Outcome::Done {
            let is_adopted =
                def.role == Role::Instance && matches!(wanted.goal, Goal::Create | Goal::Adopt);
            return work
                .live()
                .filter(|_| is_adopted)
                .map_or(Ok(()), |it| check_health(it));
        }
    }
    Err(explain(kind, work, Refusal::Taken))
}

/// Destroys a resource as `removal` says.
pub async fn take_away(kind: &dyn Kind, work: &mut Work<'_>, removal: Removal<'_>) -> Result<()> {
    let (def, cx, prior) = (kind.definition(), work.cx.clone(), removal.prior);
    let unfinished = Definition::is_unfinished(prior);
    work.owner = Some(Owner::Mine);
    if unfinished && def.role == Role::SubResource {
        work.owner = Some(job_owner(&cx, prior, None).await?.0);
    }
    loop {
        let mut facts = observe(kind, work, Goal::Change, &Params::default()).await?;
        if let Some(live) = work.live() {
            if work.owner == Some(Owner::Mine) {
                facts.existence = see_stored(facts.existence, prior, live);
            }
            let is_up = matches!(facts.existence, Existence::Present | Existence::Suspended);
            if unfinished && def.role == Role::Instance && is_up {
                facts.owner = job_owner(&cx, prior, Some(live)).await?.0;
            }
            if is_held(kind, &cx, live.uid, &work.name) {
                facts.owner = Owner::Another;
            }
        }
        // What depends on it takes many reads, so only a delete looks for that.
        if let (Some(live), Ok([Step::Delete { .. }])) =
            (work.live(), decide_destroy(def, removal, &facts).as_deref())
        {
            add_dependants(kind, &cx, prior, live, AsOf::Now, &mut facts).await?;
        }
        let steps = decide_destroy(def, removal, &facts).map_err(|it| explain(kind, work, it))?;
        if is_ready(work, &steps, def.role == Role::Instance).await? {
            run(kind, work, &steps).await?;
            if steps.is_empty() && facts.existence == Existence::Suspended {
                work.done.push(Step::Suspend);
            }
            return Ok(());
        }
    }
}

/// Whether `steps` may run. If not, the facts must be observed again.
async fn is_ready(work: &mut Work<'_>, steps: &[Step], sets_power: bool) -> Result<bool> {
    let runs_a_job = steps
        .iter()
        .any(|step| step.writes() && *step != Step::Discard);
    let Some(lock) = &mut work.lock else {
        return Ok(work.seen.is_none() || !runs_a_job);
    };
    // Only asking to run a job would tell us of one that is queued, and about to change the facts.
    let live = lock.instance();
    let must_wait = sets_power && !runs_a_job && live.busy && !live.is_deleted;
    if must_wait {
        lock.outwait_pending().await?;
    }
    Ok(!must_wait)
}

/// Runs `steps` in order.
pub(in crate::resource) async fn run(
    kind: &dyn Kind,
    work: &mut Work<'_>,
    steps: &[Step],
) -> Result<Outcome> {
    let (def, cx) = (kind.definition(), work.cx.clone());
    for step in steps {
        match step {
            Step::Create(values) => {
                if kind.create_job(work, values).await? == Outcome::LookAgain {
                    return Ok(Outcome::LookAgain);
                }
            }
            Step::Adopt { unchecked, grown } => tell_adoption(def, work, unchecked, grown),
            Step::Modify { values, .. } => kind.modify_job(work, values).await?,
            Step::Run(operation) => {
                let secrets = def.fields.only(&work.known, |slot| slot.field.has_secret());
                let configured = secrets.into_payload();
                let job = Payload {
                    configured,
                    ..payload(def, &cx, operation)?
                };
                work.locked()?.run(&job).await?;
                check_health(work.locked()?.instance())?;
            }
            Step::Resume => set_power(def, &cx, work.locked()?, false).await?,
            Step::Suspend => set_power(def, &cx, work.locked()?, true).await?,
            Step::Delete { .. } => kind.delete_job(work).await?,
            Step::Discard => discard(&cx, work).await?,
            Step::HandOver => {
                let mut all = unpoisoned(&cx.run().handed_over);
                all.entry(def.name.clone())
                    .or_default()
                    .push(work.attributes.clone());
            }
            Step::Forget(_) => {}
        }
        work.done.push(step.clone());
    }
    Ok(Outcome::Done)
}

/// Removes an instance whose create never succeeded, or says that it is left.
async fn discard(cx: &Context, work: &mut Work<'_>) -> Result<()> {
    let live = work.locked()?.shared().clone();
    match cx
        .options()
        .guard(cx.run().api()?.discard_instance(live.uid))
        .await
    {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(cause) => {
            let message = format!(
                "{} ({}) was never created, and the platform kept it ({cause}). A create of that \
                 name reuses it; otherwise remove it in the portal.",
                live.name, live.uid
            );
            cx.warn("An empty instance is left", message);
        }
        Ok(()) => {}
    }
    Ok(())
}

fn tell_adoption(def: &Definition, work: &Work<'_>, unchecked: &[Path], grown: &[Path]) {
    let what = def.label(work.attributes, &work.known);
    for path in grown {
        let message = format!(
            "{path} of {what} has grown past the size that is asked for, and cannot shrink."
        );
        work.cx.warn_at(path, "Left at its size", message);
    }
    if !unchecked.is_empty() && work.job.is_none() {
        let names = Vec::from_iter(unchecked.iter().map(Path::to_string)).join(", ");
        let message = format!(
            "{what} was adopted. The platform does not show its {names}, so what is configured \
             was stored unchecked."
        );
        work.cx.warn("Adopted unseen", message);
    }
}

/// `refusal` as an error that names the resource and what was found in its place.
pub fn explain(kind: &dyn Kind, work: &Work<'_>, refusal: Refusal) -> Error {
    let def = kind.definition();
    let what = def.label(work.attributes, &work.name);
    let Some(live) = work.live() else {
        return refusal.explain(&what);
    };
    let error = match (refusal, def.name_in(&work.name)) {
        (Refusal::Taken, Some(name)) => {
            let error = Refusal::Taken.explain(&format!("{what} in {}", live.name));
            error.with_remedies([Remedy::Import(format!("{}/{name}", live.uid))])
        }
        (Refusal::Taken, None) => {
            let status = if live.is_created {
                &live.status
            } else {
                "being created"
            };
            let error = Refusal::Taken.explain(&format!("{what} ({}, {status})", live.uid));
            let remedies = [Remedy::Import(live.uid.to_string()), Remedy::Rename];
            error
                .at(def.anchor.attribute.as_str())
                .with_remedies(remedies)
        }
        (refusal, _) => refusal.explain(&what),
    };
    error.with_instance(live.uid)
}
