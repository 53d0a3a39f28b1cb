//! The one path that every resource takes, in every frontend: observe, decide, execute.
//!
//! A caller brings a [`Request`], and no facts of its own. [`plan`] stops before the last step.
//!
//! The largest futures are boxed. An unoptimised build would copy them into every caller's frame,
//! and overflow a thread's 2 MiB of stack.

mod claims;
mod last_look;
mod rules;

use std::sync::Arc;

use self::last_look::Recheck;
use super::context::Context;
use super::decide::{Case, decide};
use super::execute;
use super::kind::{Kind, Next, Work};
use super::model::{
    Cause, Decision, Facts, Fate, History, Notice, Phase, Prior, Refusal, Request, Step, Subject,
    Want,
};
use super::observe;
use super::schema::Params;
use crate::client::Instance;
use crate::operation::{LastLook, Lock};
use crate::value::Object;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Remedy, Result};

/// How often the facts may turn out to have changed, as when others keep working on an instance.
const ROUNDS: u32 = 20;

/// A decision that is not carried out.
pub struct Planned<'a> {
    /// The decision. Its obstacles are for the caller to warn of, or to refuse.
    pub decision: Decision,
    /// What it was made from.
    pub facts: Facts,
    kind: &'a dyn Kind,
    work: Work<'a>,
}

impl Planned<'_> {
    /// Gives the decision's notices as warnings.
    pub fn tell_notices(&self) {
        tell(self.kind, &self.work, self.decision.notices.clone());
    }

    /// Warns of each obstacle, for a host that may remove it in the same run.
    pub fn tell_obstacles(&self) {
        let obstacles = self.decision.obstacles.iter().cloned();
        tell(
            self.kind,
            &self.work,
            obstacles.map(Notice::Obstacle).collect(),
        );
    }

    /// Fails with the obstacles, as an apply would now.
    pub fn refuse_obstacles(&self) -> Result<()> {
        refuse_obstacles(self.kind, &self.work, &self.decision)
    }

    /// The id that an apply would give it.
    pub fn id(&self) -> crate::value::Value {
        let mut state = Object::new();
        self.kind.note_made(&self.work, &mut state);
        state.remove(super::schema::own::ID).unwrap_or_default()
    }
}

/// What came of an apply, also after a failure.
pub struct Reached {
    /// Whether the request is met, and for a destroy how. No fate means that it was gone.
    pub outcome: Result<Option<Fate>>,
    /// The state that was asked for, with what was made or found.
    pub state: Option<Object>,
    /// The anchor.
    pub anchor: Option<InstanceUid>,
    /// The steps that were tried.
    pub history: History,
    /// Whether a create has left something behind that a state must hold.
    pub is_begun: bool,
    /// Whether a create is known to have made it.
    pub is_made: bool,
    /// The job that made it, or may have, or may yet.
    pub job: Option<OperationUid>,
}

/// Decides what an apply would do, and writes that in the ledger. Nothing is written to the platform.
pub async fn plan<'a>(
    kind: &'a dyn Kind,
    cx: &Context,
    request: Request<'a>,
) -> Result<Planned<'a>> {
    let mut work = start(kind, cx, request, cx.phase())?;
    observe::begin(kind, &mut work).await?;
    let mut facts = observe::first_facts(kind, &mut work).await?;
    let decision = conclude(kind, &mut work, &mut facts).await?;
    claims::record(kind, &work, &facts, &decision).await?;
    Ok(Planned {
        decision,
        facts,
        kind,
        work,
    })
}

/// Carries out `request`. `state` is brought up to date with the result, if it is given.
pub async fn apply<'a>(
    kind: &'a dyn Kind,
    cx: &Context,
    request: Request<'a>,
    state: Option<Object>,
) -> Result<Reached> {
    let mut work = start(kind, cx, request, Phase::Apply)?;
    let mut outcome = Box::pin(carry_out(kind, &mut work)).await;

    let mut state = state;
    if let Some(state) = &mut state {
        kind.note_made(&work, state);
        if let (Ok(_), Some(live)) = (&outcome, work.live()) {
            *state = kind.describe(&work.cx, state, live).await;
        }
    }
    // It comes after a failure too, and after the state is read, since a suspended instance shows less.
    if let Err(error) = execute::put_back(kind.definition(), &mut work).await {
        outcome = Error::all(outcome.err().into_iter().chain([error])).map(|()| None);
    }
    Ok(Reached {
        outcome,
        state,
        anchor: work.anchor,
        is_begun: work.is_begun,
        is_made: work.is_made,
        job: work.job,
        history: work.history,
    })
}

/// For a delete that is run as a plain operation: checks the guards under `lock`, and gives the
/// last look that its job must pass.
pub async fn guard_delete<'a>(
    kind: &'a dyn Kind,
    cx: &Context,
    request: Request<'a>,
    lock: &Lock,
) -> Result<Arc<dyn LastLook + 'a>> {
    let mut work = start(kind, cx, request, Phase::Apply)?;
    work.seen = Some(lock.shared().clone());
    let recheck = Recheck::new(kind, &work, None, true);
    recheck.check(lock.shared(), true).await?;
    Ok(Arc::new(recheck))
}

/// The work for `request`, with what the request itself says of where the resource is.
fn start<'a>(
    kind: &dyn Kind,
    cx: &Context,
    request: Request<'a>,
    phase: Phase,
) -> Result<Work<'a>> {
    let def = kind.definition();
    let looked_for = |values: &Params| def.with_default_variant(values);
    let (anchor, name) = match (&request.prior, &request.want) {
        (Prior::Named { anchor, name }, _) => (*anchor, name.clone()),
        // The name of an unfinished create may be a default that its first draft gave.
        (Prior::Stored(state), Want::Present(wanted)) if request.may_create() => {
            let name = def.name_parts(&kind.values(state)).overlaid(&wanted.values);
            (Some(def.anchor.stored(state)?), looked_for(&name))
        }
        (Prior::Stored(state), _) => (Some(def.anchor.stored(state)?), kind.values(state)),
        (_, Want::Present(wanted)) => (wanted.promised, looked_for(&wanted.values)),
        (_, Want::Absent(_)) => (None, kind.values(request.attributes)),
    };
    Ok(Work::new(cx, request, phase, anchor, name))
}

/// Decides, and observes what the decision asks for, until it asks for nothing more.
async fn conclude(kind: &dyn Kind, work: &mut Work<'_>, facts: &mut Facts) -> Result<Decision> {
    loop {
        let case = Case {
            def: kind.definition(),
            request: &work.request,
            phase: work.phase,
            facts,
        };
        let decision = decide(case).map_err(|refusal| explain(kind, work, refusal))?;
        let mut questions = decision.questions.clone();
        questions.retain(|it| observe::is_asked(*it, work));
        if questions.is_empty() {
            return Ok(decision);
        }
        Box::pin(observe::answer(kind, work, &decision, &questions, facts)).await?;
    }
}

async fn carry_out<'a>(kind: &'a dyn Kind, work: &mut Work<'a>) -> Result<Option<Fate>> {
    observe::begin(kind, work).await?;
    for _ in 0..ROUNDS {
        let mut facts = observe::first_facts(kind, work).await?;
        let decision = conclude(kind, work, &mut facts).await?;
        refuse_obstacles(kind, work, &decision)?;
        if !is_ready(kind, work, &decision.steps).await? {
            continue;
        }
        claims::record(kind, work, &facts, &decision).await?;

        let first_job = decision.steps.iter().find(|step| step.writes()).cloned();
        let recheck = Arc::new(Recheck::new(
            kind,
            work,
            first_job,
            decision.needs_last_look,
        ));
        work.last_look = Some(recheck.clone());
        let ran = Box::pin(execute::run(kind, work, &decision.steps)).await;
        work.last_look = None;
        if ran.is_err() && recheck.has_changed() && !work.is_begun {
            continue;
        }
        if matches!(ran, Ok(Next::LookAgain)) {
            continue;
        }

        // Still under the lock, so that a destroy which waits for it sees the claim.
        if ran.is_ok() || work.is_begun {
            claims::record_applied(kind, work);
        }
        ran?;
        if is_about_power(kind, work, &decision.steps) {
            execute::keep_power(work);
        }
        kind.check_result(work)?;
        let fate = decision.limit.fate;
        tell_what_is_left(kind, work, decision);
        return Ok(fate);
    }
    let cause = format!(
        "{} kept changing while it was worked on.",
        label(kind, work)
    );
    Err(Error::new(ErrorKind::Busy, cause).with_remedies([Remedy::TryLater]))
}

/// Whether `steps` may run. If not, the facts must be observed again.
async fn is_ready(kind: &dyn Kind, work: &mut Work<'_>, steps: &[Step]) -> Result<bool> {
    let runs_a_job = steps.iter().any(|it| it.writes() && *it != Step::Discard);
    let is_about_power = is_about_power(kind, work, steps);
    let Some(lock) = &mut work.lock else {
        // The anchor was read with no lock. A job needs that, and facts that are read under it.
        return Ok(work.seen.is_none() || !runs_a_job);
    };
    // A queued job may be about to stop, start or create the anchor. A job of ours would have to
    // wait for it, so with none to run we wait here.
    let live = lock.instance();
    let must_wait = is_about_power && !runs_a_job && live.busy && !live.is_deleted;
    if must_wait {
        lock.outwait_pending().await?;
    }
    Ok(!must_wait)
}

/// Whether the request says if the anchor is to run.
fn is_about_power(kind: &dyn Kind, work: &Work<'_>, steps: &[Step]) -> bool {
    match work.request.wanted() {
        Some(wanted) => wanted.suspended.is_some(),
        None => kind.definition().can_suspend() || steps.contains(&Step::Discard),
    }
}

fn refuse_obstacles(kind: &dyn Kind, work: &Work<'_>, decision: &Decision) -> Result<()> {
    let obstacles = decision.obstacles.iter().cloned();
    Error::all(obstacles.map(|it| explain(kind, work, it)))
}

/// An apply does not repeat its plan. It tells what it leaves behind, unless a plan has shown that.
fn tell_what_is_left(kind: &dyn Kind, work: &Work<'_>, decision: Decision) {
    let was_shown = match &work.request.want {
        // Such a destroy is planned during the apply, where nobody sees it.
        Want::Absent(removal) if matches!(removal.cause, Cause::PerhapsReplaced) => false,
        Want::Absent(removal) => {
            removal.limit.fate.is_some() && removal.limit.fate == decision.limit.fate
        }
        Want::Present(_) => false,
    };
    let is_news =
        |it: &Notice| !was_shown || matches!(it, Notice::PartlyTakenOver | Notice::MayBeLeft(_));
    let mut notices = decision.notices;
    notices.retain(|it| it.outlives_the_plan() && is_news(it));
    tell(kind, work, notices);
}

fn tell(kind: &dyn Kind, work: &Work<'_>, notices: Vec<Notice>) {
    let words = work.cx.run().options.words;
    for notice in notices {
        let warning = with_subject(kind, work, |subject| notice.explain(subject, words));
        work.cx.tell(warning);
    }
}

fn explain(kind: &dyn Kind, work: &Work<'_>, refusal: Refusal) -> Error {
    with_subject(kind, work, |subject| refusal.explain(subject))
}

fn label(kind: &dyn Kind, work: &Work<'_>) -> String {
    kind.definition().label(work.request.attributes, &work.name)
}

fn with_subject<T>(kind: &dyn Kind, work: &Work<'_>, words: impl FnOnce(Subject<'_>) -> T) -> T {
    let def = kind.definition();
    let anchor: Option<&Instance> = work.live().map(|it| &**it);
    // A caller that gave only an id is told the name.
    let mut attributes = work.request.attributes;
    let named;
    if let Some(anchor) = anchor
        && !attributes.contains_key(&def.anchor.attribute)
    {
        named = Object::from([(def.anchor.attribute.clone(), anchor.name.as_str().into())]);
        attributes = &named;
    }
    words(Subject {
        label: &def.label(attributes, &work.name),
        attribute: &def.anchor.attribute,
        name: def.name_in(&work.name).as_deref(),
        anchor,
    })
}
