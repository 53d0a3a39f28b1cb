//! Finding a resource, and telling whose it is.

use std::sync::Arc;

use super::names::{check_alive, check_service, last_job, search};
use super::references::find_anchor;
use crate::client::{Instance, Phase};
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, Goal};
use crate::resource::kind::{Kind, Work};
use crate::resource::ownership::{Owner, Stance};
use crate::resource::schema::own::{CREATE_JOB, LISTED, PENDING, STATE_PARAMS, STATUS};
use crate::resource::schema::{Definition, Params, Role, Slot};
use crate::value::{Lookup, Object, Value};
use crate::{ErrorKind, InstanceUid, OperationUid, ReasonKind, Result};

/// The facts that a refreshed `state` gives with no read.
pub fn assume(kind: &dyn Kind, state: &Object) -> Facts {
    let existence = match kind.definition().role {
        Role::Instance if Definition::needs_create(state) => Existence::Empty,
        _ if state.at(STATUS).to_text().eq_ignore_ascii_case("suspended") => Existence::Suspended,
        _ => Existence::Present,
    };
    let (def, mut values) = (kind.definition(), kind.values(state));
    let is_unclaimed = |it: &Slot<'_>| {
        it.is_shared_list() && def.role == Role::Instance && it.get(state).is_null()
    };
    for slot in def.fields.slots().filter(is_unclaimed) {
        values.put(
            slot,
            def.fields.by_code(state.at(STATE_PARAMS)).at(slot).clone(),
        );
    }
    Facts {
        existence,
        owner: Owner::Mine,
        values,
        ..Facts::default()
    }
}

/// The facts for a plan, from shared reads and with no lock. An anchor that is not known yet has none.
pub async fn look(kind: &dyn Kind, work: &mut Work<'_>, wanted: &Params) -> Result<Facts> {
    if work.anchor.is_none() {
        work.anchor = find_anchor(kind.definition(), &work.cx, work.attributes).await?;
    }
    if let Some(uid) = work.anchor {
        work.seen = Some(work.cx.instance(uid).await?);
    }
    facts(kind, work, wanted)
}

/// The facts for an apply, under the anchor's lock.
///
/// The first look takes no lock where its answer may well be that there is nothing to do: the
/// name is taken, or a read that the run has already made shows that all is as wanted.
pub async fn observe(
    kind: &dyn Kind,
    work: &mut Work<'_>,
    goal: Goal,
    wanted: &Params,
) -> Result<Facts> {
    let (def, cx) = (kind.definition(), work.cx.clone());
    let is_instance = def.role == Role::Instance;
    while work.lock.is_none() {
        let is_first_look = work.seen.take().is_none();
        let uid = match (work.anchor, def.anchor.service_id()) {
            (Some(uid), _) => uid,
            (None, Some(service)) if is_instance => {
                let name = work.attributes.at(&def.anchor.attribute).to_text();
                let named = cx
                    .options()
                    .guard(search(cx.run().api()?, service, &name))
                    .await?;
                let Some(uid) = named.holder.filter(|it| !work.passed_over.contains(it)) else {
                    break;
                };
                uid
            }
            (None, _) => cx.resolve_anchor(def, work.attributes).await?,
        };
        work.anchor = Some(uid);
        work.seen = match goal {
            Goal::Create if is_first_look && is_instance && work.owner.is_none() => {
                Some(Arc::new(cx.instance_now(uid).await?))
            }
            Goal::Ensure if is_first_look => cx.peek(uid).filter(|live| !live.busy),
            _ => None,
        };
        if work.seen.is_none() {
            work.lock = Some(cx.lock(uid).await?);
        }
        if !(is_instance && goal != Goal::Change && work.live().is_some_and(|it| it.is_deleted)) {
            break;
        }
        // Its name may be free by now, or have passed to another instance.
        work.passed_over.push(uid);
        (work.anchor, work.seen, work.lock, work.owner) = (None, None, None, None);
    }
    if let Some(live) = work.live().filter(|_| !is_instance && goal != Goal::Change) {
        check_alive(live).map_err(|error| error.at(def.anchor.attribute.as_str()))?;
    }
    facts(kind, work, wanted)
}

fn facts(kind: &dyn Kind, work: &Work<'_>, wanted: &Params) -> Result<Facts> {
    let (def, Some(live)) = (kind.definition(), work.live()) else {
        return Ok(Facts::default());
    };
    if let Some(service) = def.anchor.service_id() {
        check_service(live, service).map_err(|error| error.at(def.anchor.attribute.as_str()))?;
    }
    if live.is_deleted {
        return Ok(Facts::default());
    }
    let mut facts = kind.see(&work.cx, live, &work.name, wanted);
    let is_unlisted = facts.existence == Existence::Unseen;
    let is_ours = work.owner == Some(Owner::Mine) && work.job.is_some();
    if (work.is_attested && facts.existence == Existence::Absent)
        || (is_unlisted && (work.is_attested || is_ours))
    {
        facts.existence = Existence::Present;
    }
    if is_ours && def.role != Role::Instance {
        facts.values = work.sent.overlaid(&facts.values);
    }
    facts.owner = match facts.existence {
        Existence::Absent => Owner::Free,
        Existence::Empty if live.busy && work.owner.is_none() => Owner::Another,
        Existence::Empty => Owner::Free,
        Existence::Unseen => work.owner.unwrap_or(Owner::Free),
        // A job may report failure and do its work, which only a second try can show here.
        Existence::Present if work.retries && is_unlisted => Owner::Mine,
        Existence::Present | Existence::Suspended => match work.owner {
            // It is listed, and our job has failed.
            None | Some(Owner::Unknown) => Owner::Another,
            Some(owner) => owner,
        },
    };
    Ok(facts)
}

/// `existence` for a stored resource. That a list lacks it proves nothing if the list has never
/// shown it, or belongs to a suspended instance, which has nothing running to list.
pub fn see_stored(existence: Existence, state: &Object, anchor: &Instance) -> Existence {
    let is_no_proof = *state.at(LISTED) == Value::Bool(false) || anchor.is_suspended();
    match existence {
        Existence::Absent if is_no_proof && !anchor.is_deleted => Existence::Unseen,
        other => other,
    }
}

/// Whether another entry of this run holds the resource in `state`.
pub fn is_held(kind: &dyn Kind, cx: &Context, anchor: InstanceUid, values: &Params) -> bool {
    let (claims, ledger) = (kind.claims(anchor, values), &cx.run().ledger);
    claims
        .iter()
        .any(|it| ledger.has(&it.thing, &[Stance::Holds, Stance::Applied]))
}

/// Whose the thing is that an unfinished create in `state` was to make, should it exist.
///
/// The create's job tells. A state that names none has seen the create succeed. `live` is given for
/// an instance, whose lock has already waited for that job.
pub async fn job_owner(
    cx: &Context,
    state: &Object,
    live: Option<&Instance>,
) -> Result<(Owner, Option<OperationUid>)> {
    let Some(text) = state.at(PENDING).as_str().or(state.at(CREATE_JOB).as_str()) else {
        return Ok((Owner::Mine, None));
    };
    let (runner, Some(job)) = (cx.run().runner()?, OperationUid::parse(text)) else {
        return Ok((Owner::Another, None));
    };
    let owner = match (
        cx.options().guard(runner.api().operation(job)).await?.phase,
        live,
    ) {
        (Phase::Draft | Phase::Refused, _) => return Ok((Owner::Another, None)),
        // It may have done its work all the same, unless another job has run since.
        (Phase::Failed, Some(live)) if live.is_created => match last_job(cx, live).await? {
            Some(last) if last != job => Owner::Another,
            _ => Owner::Mine,
        },
        (Phase::Failed, Some(_)) => Owner::Unknown,
        (Phase::Succeeded, _) | (_, Some(_)) => Owner::Mine,
        (_, None) => match runner.wait(job, cx.options()).await {
            Ok(()) => Owner::Mine,
            Err(error)
                if error
                    .reason()
                    .is_some_and(|it| it.kind == ReasonKind::AlreadyExists) =>
            {
                Owner::Another
            }
            Err(error) if error.kind() == ErrorKind::JobFailed => Owner::Unknown,
            Err(error) => return Err(error),
        },
    };
    Ok((owner, Some(job)))
}
