//! Finding a resource, and gathering the evidence of whose it is.

use std::sync::Arc;

use super::names::{check_alive, check_service, last_job};
use crate::client::{self, Instance};
use crate::resource::context::Context;
use crate::resource::kind::{Kind, Work};
use crate::resource::ledger::{Claim, Intent};
use crate::resource::model::{Existence, Goal, Phase, Prior, Record, Rival, Sight, Want};
use crate::resource::schema::own::{CREATE_JOB, LISTED, PENDING, STATE_PARAMS, STATUS, UNFINISHED};
use crate::resource::schema::{Definition, Params};
use crate::value::{Lookup, Object, Value};
use crate::{ErrorKind, InstanceUid, OperationUid, ReasonKind, Result};

/// The values in a refreshed `state`. A list that is not configured is taken from what it reports.
pub fn stored_values(kind: &dyn Kind, state: &Object) -> Params {
    let fields = &kind.definition().fields;
    let mut values = kind.values(state);
    for slot in fields.slots() {
        if slot.is_shared_list() && slot.get(state).is_null() {
            let reported = fields.by_code(state.at(STATE_PARAMS));
            values.put(slot, reported.at(slot).clone());
        }
    }
    values
}

/// What a refreshed `state` shows, with no read.
pub fn recall(kind: &dyn Kind, work: &Work<'_>, state: &Object) -> Sight {
    let status = state.at(STATUS).to_text();
    let existence = match client::is_suspended(&status) {
        true => Existence::Suspended,
        false => Existence::Present,
    };
    let mut sight = Sight::new(existence, stored_values(kind, state));
    sight.status = status;
    sight.evidence.record = match Definition::is_unfinished(state) {
        true => Record::Pending,
        false => Record::Stored,
    };
    sight.evidence.rival = rival(kind, work);
    sight
}

/// Finds the anchor and reads it: under its lock in an apply, and else from the run's shared reads.
pub async fn reach_anchor(kind: &dyn Kind, work: &mut Work<'_>) -> Result<()> {
    let def = kind.definition();
    let at_anchor = |error: crate::Error| error.at(def.anchor.attribute.as_str());
    loop {
        if work.anchor.is_none() {
            work.anchor = kind.find_anchor(work).await?;
        }
        let Some(uid) = work.anchor else {
            return Ok(());
        };
        if def.wakes_parent && work.phase == Phase::Apply && work.waking.is_none() {
            work.waking = Some(work.cx.run().runner()?.wakings().join(uid));
        }
        let live = read_anchor(work, uid).await?;
        if let Some(service) = def.anchor.service_id() {
            check_service(&live, service).map_err(at_anchor)?;
        }
        if !live.is_deleted || !work.request.may_create() {
            return Ok(());
        }
        if work.passed_over.contains(&uid) {
            return check_alive(&live).map_err(at_anchor);
        }
        // Its name may be free by now, or have passed to another instance.
        work.pass_over(uid);
    }
}

async fn read_anchor(work: &mut Work<'_>, uid: InstanceUid) -> Result<Arc<Instance>> {
    if let Some(lock) = &mut work.lock {
        lock.catch_up().await?;
        return Ok(lock.shared().clone());
    }
    let unlocked = match work.phase {
        Phase::Apply => first_look(work, uid).await?,
        Phase::Plan | Phase::Replan => Some(work.cx.instance(uid).await?),
    };
    work.seen.clone_from(&unlocked);
    if let Some(live) = unlocked {
        return Ok(live);
    }
    let lock = work.cx.lock(uid).await?;
    Ok(work.lock.insert(lock).shared().clone())
}

/// An apply's first look takes no lock where its answer may well be that there is nothing to do:
/// the name is taken, or a read that the run has already made shows that all is as wanted.
async fn first_look(work: &Work<'_>, uid: InstanceUid) -> Result<Option<Arc<Instance>>> {
    if work.seen.is_some() {
        return Ok(None);
    }
    Ok(match work.request.wanted().map(|it| it.goal) {
        Some(Goal::Create) if work.is_name_found => {
            Some(Arc::new(work.cx.instance_now(uid).await?))
        }
        Some(Goal::Ensure) => work.cx.peek(uid).filter(|live| !live.busy),
        _ => None,
    })
}

/// What the anchor, as it was last read, shows of the resource.
pub async fn look(kind: &dyn Kind, work: &Work<'_>) -> Result<Sight> {
    let Some(live) = work.live().filter(|it| !it.is_deleted) else {
        return Ok(Sight::absent());
    };
    let nothing = Params::default();
    let wanted = work.request.wanted().map_or(&nothing, |it| &it.values);
    let mut sight = kind.see(&work.cx, live, &work.name, wanted);

    let record = record(work, live, sight.existence).await?;
    if record == Record::Stored {
        let state = match work.request.prior {
            Prior::Stored(state) => state,
            _ => work.request.attributes,
        };
        sight.existence = see_stored(sight.existence, state, live);
    }
    let is_shown_by_a_job = match sight.existence {
        Existence::Absent => work.is_attested,
        Existence::Unlisted => {
            work.is_attested || (record == Record::Made && work.request.may_create())
        }
        _ => false,
    };
    if is_shown_by_a_job {
        sight.existence = Existence::Present;
    }
    // Our own job has made it, with the values that the unfinished entry holds.
    if let (Record::Made, Prior::Stored(state)) = (record, &work.request.prior) {
        let fields = &kind.definition().fields;
        let sent = fields.only(&fields.values(state), |slot| slot.field.create.is_some());
        sight.values = sent.overlaid(&sight.values);
    }

    sight.evidence.record = record;
    sight.evidence.is_busy = live.busy;
    sight.evidence.is_shown_by_a_job = is_shown_by_a_job;
    sight.evidence.rival = rival(kind, work);
    sight.evidence.is_replaced = is_replaced(kind, work, live.uid);
    sight.undo = undo(kind, work, live);
    Ok(sight)
}

/// What `live` shows of the resource in a `state` that is being refreshed. `None` if there is
/// nothing to tell: it is its anchor or sets values on that, and is surely ours.
pub async fn of_refresh(
    kind: &dyn Kind,
    cx: &Context,
    state: &Object,
    live: &Arc<Instance>,
) -> Result<Option<Sight>> {
    let awaits_its_job = state.at(UNFINISHED).is_true() && !state.at(PENDING).is_null();
    let is_listed = !kind.definition().identity.is_empty() && !Definition::is_unfinished(state);
    if !awaits_its_job && !is_listed {
        return Ok(None);
    }
    let mut sight = of_import(kind, cx, live, &kind.values(state));
    sight.existence = see_stored(sight.existence, state, live);
    sight.evidence.record = Record::Stored;
    if awaits_its_job && sight.existence.is_there() {
        let job = EarlierJob::of(cx, state, false).await?;
        sight.evidence.record = job.record(cx, live, sight.existence).await?;
    }
    Ok(Some(sight))
}

/// What `live` shows of the resource that an import names.
pub fn of_import(kind: &dyn Kind, cx: &Context, live: &Arc<Instance>, name: &Params) -> Sight {
    kind.see(cx, live, name, &Params::default())
}

/// `existence` for a stored resource. That a list lacks it proves nothing if the list has never
/// shown it, or belongs to a suspended instance, which has nothing running to list.
pub fn see_stored(existence: Existence, state: &Object, anchor: &Instance) -> Existence {
    let is_no_proof = *state.at(LISTED) == Value::Bool(false) || anchor.is_suspended();
    match existence {
        Existence::Absent if is_no_proof && !anchor.is_deleted => Existence::Unlisted,
        other => other,
    }
}

/// What a destroy sets back on `live`: all that no other entry has taken over.
pub fn undo(
    kind: &dyn Kind,
    work: &Work<'_>,
    live: &Instance,
) -> Option<crate::resource::ledger::Undo> {
    let Want::Absent(removal) = &work.request.want else {
        return None;
    };
    // A first plan reads no ledger, since it could not rely on the order. It raises a clash instead.
    let is_taken_over = |claim: &Claim<'_>| {
        removal.taken_over.contains(&claim.thing)
            || (work.phase != Phase::Plan && work.cx.run().ledger.is_disputed(claim))
    };
    kind.undo(work.request.attributes, live, &is_taken_over)
}

/// Another entry that holds what a destroy is about. Knowing of one can only make the destroy do less.
fn rival(kind: &dyn Kind, work: &Work<'_>) -> Option<Rival> {
    let Want::Absent(removal) = &work.request.want else {
        return None;
    };
    let claims = kind.claims(work.anchor?, &work.name);
    let thing = &claims.iter().find(|it| it.is_itself)?.thing;
    let holder = match work.phase {
        Phase::Plan => None,
        Phase::Replan | Phase::Apply => work.cx.run().ledger.holder(thing),
    };
    match holder {
        Some(Intent::Adopted) => Some(Rival::HasAdopted),
        Some(_) => Some(Rival::Holds),
        None => removal.taken_over.contains(thing).then_some(Rival::Holds),
    }
}

/// Whether what a plan finds on `anchor` is what the same replacement destroys.
fn is_replaced(kind: &dyn Kind, work: &Work<'_>, anchor: InstanceUid) -> bool {
    let def = kind.definition();
    let name = |values: &Params| def.name_in(values).map(|it| it.to_lowercase());
    match work.request.prior {
        _ if work.phase == Phase::Apply => false,
        Prior::Replaced(Some(old)) => {
            def.anchor.stored(old).ok() == Some(anchor)
                && name(&kind.values(old)) == name(&work.name)
        }
        Prior::Replaced(None) => true,
        _ => false,
    }
}

/// What the caller's own record shows of the resource on `live`.
async fn record(work: &Work<'_>, live: &Instance, existence: Existence) -> Result<Record> {
    if work.is_made {
        return Ok(Record::Made);
    }
    // A record is about one instance, and says nothing of another that has the name since.
    if !work.passed_over.is_empty() {
        return Ok(Record::None);
    }
    match (&work.request.prior, work.earlier) {
        (Prior::Stored(_), Some(earlier)) => earlier.record(&work.cx, live, existence).await,
        (Prior::Stored(_), None) => Ok(Record::Stored),
        (Prior::Named { .. }, _) if !work.request.may_create() => Ok(Record::Stored),
        _ => Ok(Record::None),
    }
}

/// What became of the job of an unfinished create.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EarlierJob {
    /// It never ran, or found the name taken.
    MadeNothing,
    /// It has not ended.
    Pending,
    /// It succeeded. Its id is known unless the state has seen that already.
    Succeeded(Option<OperationUid>),
    /// It failed, perhaps after doing its work.
    Failed(OperationUid),
}

impl EarlierJob {
    /// The job of the unfinished create in `state`. With `waits`, it is not [`EarlierJob::Pending`].
    pub async fn of(cx: &Context, state: &Object, waits: bool) -> Result<Self> {
        let Some(text) = state.at(PENDING).as_str().or(state.at(CREATE_JOB).as_str()) else {
            return Ok(Self::Succeeded(None));
        };
        let Some(job) = OperationUid::parse(text) else {
            return Ok(Self::MadeNothing);
        };
        let runner = cx.run().runner()?;
        match cx.options().guard(runner.api().operation(job)).await?.phase {
            client::Phase::Draft | client::Phase::Refused => return Ok(Self::MadeNothing),
            client::Phase::Succeeded => return Ok(Self::Succeeded(Some(job))),
            client::Phase::Failed if !waits => return Ok(Self::Failed(job)),
            _ if !waits => return Ok(Self::Pending),
            _ => {}
        }
        let Err(error) = runner.wait(job, cx.options()).await else {
            return Ok(Self::Succeeded(Some(job)));
        };
        match error.reason().map(|it| it.kind) {
            _ if error.kind() != ErrorKind::JobFailed => Err(error),
            Some(ReasonKind::AlreadyExists) => Ok(Self::MadeNothing),
            _ => Ok(Self::Failed(job)),
        }
    }

    /// What it shows of a resource on `live`.
    pub async fn record(
        self,
        cx: &Context,
        live: &Instance,
        existence: Existence,
    ) -> Result<Record> {
        Ok(match self {
            Self::MadeNothing => Record::None,
            Self::Pending => Record::Pending,
            Self::Succeeded(_) => Record::Made,
            // It is there, so the failed job has made it unless another job has run since.
            Self::Failed(job) if existence.is_there() => match last_job(cx, live).await? {
                Some(last) if last == job => Record::Made,
                Some(_) => Record::None,
                None => Record::InDoubt,
            },
            Self::Failed(_) => Record::InDoubt,
        })
    }
}
