//! The facts that a decision starts with, and the answer to each of its questions.

use std::sync::Arc;

use super::candidates::Scan;
use super::dependants::{namesakes, neighbours};
use super::references::{missing, resolve, resolve_existing};
use super::rules::{Checked, broken_rules};
use super::sight::{self, EarlierJob};
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::operation::Subject;
use crate::resource::decide::{Case, Outlook, checks};
use crate::resource::kind::{Kind, Work};
use crate::resource::model::{
    BrokenRule, Contents, Decision, Facts, Forms, Goal, Neighbour, Phase, Prior, Question, Seen,
    Step, Wanted,
};
use crate::resource::param_index::AsOf;
use crate::resource::schema::{Definition, Params, Role, Slot};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

/// Puts a UUID in place of each name in the request. It is done once, before any lock is taken.
pub async fn begin(kind: &dyn Kind, work: &mut Work<'_>) -> Result<()> {
    let def = kind.definition();
    let Some(mut wanted) = work.request.wanted().cloned() else {
        return Ok(());
    };
    if work.phase == Phase::Apply {
        resolve_for_jobs(def, work, &mut wanted).await?;
    } else if is_asked(Question::Anchor, work) {
        let mut references = def.fields.references(&wanted.values);
        if work.request.may_create() {
            references = def.references(work.request.attributes, &wanted.values);
        }
        work.missing = missing(&work.cx, references).await?;
        wanted.values = resolve_existing(&def.fields, &work.cx, &wanted.values).await;
        work.name = work.name.overlaid(&def.name_parts(&wanted.values));
    }
    work.request.want = wanted.into();
    Ok(())
}

/// The same for an apply, where a name that matches nothing is an error.
async fn resolve_for_jobs(
    def: &Definition,
    work: &mut Work<'_>,
    wanted: &mut Wanted,
) -> Result<()> {
    let given = resolve(&def.fields, &work.cx, &wanted.values).await?;
    // A known value stands in where the platform shows none, so it must be fit to send.
    let stands_in = |slot: Slot<'_>| {
        let is_sent = slot.field.modify.is_some() && (!given.is_empty() || slot.field.has_secret());
        (is_sent || wanted.rotates || def.is_name(slot.top())) && given.at(slot).is_null()
    };
    let standing_in = def.fields.only(&wanted.known, stands_in);
    let known = resolve(&def.fields, &work.cx, &standing_in).await?;
    let known = known.patched(def.fields.slots(), &given);

    work.name = work.name.overlaid(&def.name_parts(&known));
    work.known = def.name_parts(&work.name).overlaid(&known);
    wanted.values = given;
    wanted.known = work.known.clone();
    Ok(())
}

/// Whether this phase makes the reads that `question` takes.
pub fn is_asked(question: Question, work: &Work<'_>) -> bool {
    let may_adopt = work
        .request
        .wanted()
        .is_some_and(|it| it.goal == Goal::Adopt);
    match (question, work.phase) {
        (Question::Forms, _) | (_, Phase::Apply) => true,
        // A create can be planned with no connection. The host plans again before it applies.
        _ if work.cx.run().runner().is_err() => false,
        (_, Phase::Plan) => true,
        // The repeated plan must find what the first one promised to adopt.
        (_, Phase::Replan) => question == Question::Anchor && may_adopt,
    }
}

/// The facts that a decision starts with.
///
/// A stored resource is first taken as its state shows it, so that a plan with no change, and a
/// destroy that only forgets, read nothing.
pub async fn first_facts(kind: &dyn Kind, work: &mut Work<'_>) -> Result<Facts> {
    let mut facts = Facts::not_asked(work.history.clone());
    facts.missing.clone_from(&work.missing);
    let is_change_now = work.phase == Phase::Apply && work.request.wanted().is_some();
    match work.request.prior {
        Prior::Stored(state) if !work.request.may_create() && !is_change_now => {
            let mut sight = sight::recall(kind, work, state);
            read_claimed_lists(kind.definition(), work, state, &mut sight.values).await?;
            facts.sight = Seen::Yes(sight);
        }
        _ if is_asked(Question::Anchor, work) => see_anchor(kind, work, &mut facts).await?,
        _ => {}
    }
    Ok(facts)
}

/// Puts in `values` each live list that is configured for the first time. The state has none, and
/// `state_params` leaves members out. After a refresh this takes no call.
async fn read_claimed_lists(
    def: &Definition,
    work: &Work<'_>,
    state: &Object,
    values: &mut Params,
) -> Result<()> {
    let (Some(wanted), Some(uid)) = (work.request.wanted(), work.anchor) else {
        return Ok(());
    };
    for slot in def.fields.slots().filter(|slot| slot.is_shared_list()) {
        let is_claimed = slot.get(state).is_null() && !wanted.values.at(slot).is_null();
        if is_claimed && is_asked(Question::Anchor, work) {
            let live = work.cx.instance(uid).await?;
            values.put(slot, def.fields.live(&live).at(slot).clone());
        }
    }
    Ok(())
}

/// The facts from a fresh read of the anchor, for the last look before a job.
pub async fn look_again(kind: &dyn Kind, work: &Work<'_>) -> Result<Facts> {
    let mut facts = Facts::not_asked(work.history.clone());
    facts.anchor = Seen::Yes(work.live().cloned());
    facts.sight = Seen::Yes(sight::look(kind, work).await?);
    Ok(facts)
}

async fn see_anchor(kind: &dyn Kind, work: &mut Work<'_>, facts: &mut Facts) -> Result<()> {
    let def = kind.definition();
    let mut is_recalled = matches!(facts.sight, Seen::Yes(_)) && work.phase != Phase::Apply;
    if let Prior::Stored(state) = work.request.prior
        && Definition::is_unfinished(state)
        && work
            .request
            .wanted()
            .is_none_or(|it| it.goal != Goal::Change)
    {
        is_recalled = false;
        if work.earlier.is_none() {
            let waits = work.phase == Phase::Apply;
            work.earlier = Some(EarlierJob::of(&work.cx, state, waits).await?);
        }
    }

    if let Err(error) = sight::reach_anchor(kind, work).await {
        // An instance claims its name as written, so its plan can go on without this read.
        let is_plain_create = work
            .request
            .wanted()
            .is_some_and(|it| it.goal == Goal::Create);
        let can_go_on = work.phase == Phase::Plan && is_plain_create && def.role == Role::Instance;
        if !can_go_on || matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Conflict) {
            return Err(error);
        }
        facts.anchor = Seen::Failed(error.clone());
        facts.sight = Seen::Failed(error);
        return Ok(());
    }
    facts.anchor = Seen::Yes(work.live().cloned());
    if work.phase == Phase::Apply {
        work.as_of = AsOf::at(std::time::Instant::now());
    }

    // A plan is made against the state, so that is all it sees of a stored resource.
    match (&mut facts.sight, work.live()) {
        (Seen::Yes(sight), Some(live)) if is_recalled => {
            sight.undo = sight::undo(kind, work, live);
            if let Some(wanted) = work.request.wanted() {
                let shown = kind.see(&work.cx, live, &work.name, &wanted.values);
                sight.evidence.takes_over_more = shown.evidence.takes_over_more;
            }
            if live.is_deleted && work.request.wanted().is_none() {
                *sight = crate::resource::model::Sight::absent();
            }
        }
        _ => facts.sight = Seen::Yes(sight::look(kind, work).await?),
    }
    Ok(())
}

/// Answers `questions`. The anchor is read by itself, since it may change what else is asked.
pub async fn answer(
    kind: &dyn Kind,
    work: &mut Work<'_>,
    decision: &Decision,
    questions: &[Question],
    facts: &mut Facts,
) -> Result<()> {
    let needs_anchor = |it: &Question| !matches!(it, Question::Forms | Question::Rules);
    if matches!(facts.anchor, Seen::NotAsked) && questions.iter().any(needs_anchor) {
        return see_anchor(kind, work, facts).await;
    }

    let def = kind.definition();
    let work = &*work;
    let subject = work
        .live()
        .map(|it| Subject::new(it, ""))
        .unwrap_or_default();
    let scan = Scan {
        cx: &work.cx,
        subject: &subject,
        as_of: work.as_of,
    };
    let asked = |question| questions.contains(&question);
    let known = &*facts;
    let (forms, unsendable, rules, contents, users, others) = tokio::try_join!(
        seen(asked(Question::Forms), forms(def, work, decision)),
        seen(asked(Question::Unsendable), async {
            Ok(unsendable(kind, work, decision))
        }),
        seen(
            asked(Question::Rules),
            rules(def, work, known, decision, scan)
        ),
        seen(asked(Question::Contents), contents(kind, work, scan)),
        seen(asked(Question::Users), users(kind, work, known, scan)),
        seen(
            asked(Question::Namesakes),
            others_of_its_name(def, work, scan)
        ),
    )?;
    keep(&mut facts.forms, forms);
    keep(&mut facts.unsendable, unsendable);
    keep(&mut facts.broken_rules, rules);
    keep(&mut facts.contents, contents);
    keep(&mut facts.users, users);
    keep(&mut facts.namesakes, others);
    Ok(())
}

/// What `read` gives, if it is asked for. Only a stop ends the whole call.
async fn seen<T>(is_asked: bool, read: impl Future<Output = Result<T>>) -> Result<Seen<T>> {
    if !is_asked {
        return Ok(Seen::NotAsked);
    }
    match read.await {
        Ok(fact) => Ok(Seen::Yes(fact)),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        Err(error) => Ok(Seen::Failed(error)),
    }
}

fn keep<T>(known: &mut Seen<T>, answer: Seen<T>) {
    if !matches!(answer, Seen::NotAsked) {
        *known = answer;
    }
}

async fn forms(def: &Definition, work: &Work<'_>, decision: &Decision) -> Result<Forms> {
    let mut forms = Forms::default();
    for step in &decision.steps {
        let (form, operation) = match step {
            Step::Create(_) => (&mut forms.create, &def.create),
            Step::Modify(_) => (&mut forms.modify, &def.modify),
            _ => continue,
        };
        if let Some(operation) = operation {
            *form = work.cx.default_form(def.operation(operation)?).await;
        }
    }
    Ok(forms)
}

fn unsendable(kind: &dyn Kind, work: &Work<'_>, decision: &Decision) -> Vec<Error> {
    let (Some(live), Some(wanted)) = (work.live(), work.request.wanted()) else {
        return Vec::new();
    };
    if live.is_deleted || !work.request.attributes.values().all(Value::is_known) {
        return Vec::new();
    }
    let fields = &kind.definition().fields;
    let known = wanted.written.patched(fields.slots(), &wanted.known);
    let faults = decision.steps.iter().filter_map(|step| {
        let Step::Modify(values) = step else {
            return None;
        };
        // The decision has judged each size, and one that has grown since is no fault.
        let values = fields.only(values, |slot| !slot.field.follows(Convention::OnlyGrows));
        kind.check_modify(&work.cx, live, &values, &known).err()
    });
    faults.collect()
}

async fn rules(
    def: &Definition,
    work: &Work<'_>,
    facts: &Facts,
    decision: &Decision,
    scan: Scan<'_>,
) -> Result<Vec<BrokenRule>> {
    let Some(service) = &def.anchor.service else {
        return Ok(Vec::new());
    };
    let attributes = work.request.attributes;
    let mut apart = Vec::from_iter(work.anchor);
    if let Prior::Replaced(Some(old)) = work.request.prior {
        apart.extend(def.anchor.stored(old).ok());
    }
    let after = def.after.iter();
    let after = after.filter(|(name, _)| !attributes.at(name).is_null());
    let after = Vec::from_iter(after.map(|(_, service)| service.name.as_str()));
    let checked = Checked {
        service,
        parent: def.parent().and(work.live()),
        apart: &apart,
        awaits_others: !work.missing.is_empty() || !attributes.values().all(Value::is_known),
        after: &after,
    };

    let case = Case {
        def,
        request: &work.request,
        phase: work.phase,
        facts,
    };
    let outlook = Outlook::of(case, &decision.steps);
    let checks = checks(def.conditions(), &def.fields, &outlook);
    broken_rules(scan, checked, &checks).await
}

fn created(work: &Work<'_>) -> Option<Arc<Instance>> {
    work.live().filter(|live| live.is_created).cloned()
}

async fn contents(kind: &dyn Kind, work: &Work<'_>, scan: Scan<'_>) -> Result<Contents> {
    let Some(live) = created(work) else {
        return Ok(Contents::default());
    };
    let mut contents = kind.parts_in(&live);
    let inside = &kind.definition().dependants.inside;
    contents
        .shown
        .extend(neighbours(scan, inside, live.uid, None).await?);
    Ok(contents)
}

async fn users(
    kind: &dyn Kind,
    work: &Work<'_>,
    facts: &Facts,
    scan: Scan<'_>,
) -> Result<Vec<Neighbour>> {
    let Some(live) = created(work) else {
        return Ok(Vec::new());
    };
    let undo = facts.sight.get().and_then(|it| it.undo.as_ref());
    let mut users = kind.users_in(&live, &work.name);
    let others = &kind.definition().dependants.users;
    users.extend(neighbours(scan, others, live.uid, undo).await?);
    Ok(users)
}

async fn others_of_its_name(
    def: &Definition,
    work: &Work<'_>,
    scan: Scan<'_>,
) -> Result<Vec<Neighbour>> {
    match created(work) {
        Some(live) => namesakes(scan, def, live.uid, &work.name).await,
        None => Ok(Vec::new()),
    }
}
