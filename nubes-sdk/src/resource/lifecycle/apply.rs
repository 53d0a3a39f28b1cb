//! Carrying out the plan of a create or an update.

use super::delete::delete;
use super::outcome::{InPlace, Intent};
use super::plan::{creation, differences, in_place, is_create};
use crate::operation::Lock;
use crate::resource::context::Context;
use crate::resource::decide::{Diff, Refusal, Step, Wanted};
use crate::resource::execute::bring_about;
use crate::resource::kind::{Kind, Work};
use crate::resource::observe::{assume, check_anchor, job_owner};
use crate::resource::ownership::Owner;
use crate::resource::run::unpoisoned;
use crate::resource::schema::own::{ID, PENDING, RECONCILE, REVISION, SUSPENDED, UNFINISHED};
use crate::resource::schema::{Definition, Presence, Role, settle};
use crate::value::{Kind as FieldKind, Lookup, Object, Value};
use crate::{ErrorKind, Remedy, Result};

/// Gives the new state. After a failure, `left` holds the state to store, if that has changed.
pub async fn apply(
    kind: &dyn Kind,
    cx: &Context,
    prior: Option<&Object>,
    planned: &Object,
    config: &Object,
    left: &mut Option<Object>,
) -> Result<Object> {
    let def = kind.definition();
    let next = inputs(def, prior, planned, config);
    let Some(prior) = prior.filter(|prior| !is_create(def, prior, &next)) else {
        let earlier = prior.cloned().or_else(|| take_over(kind, cx, &next));
        let wanted = creation(kind, cx, &next, config);
        return create(kind, cx, earlier.as_ref(), &next, wanted, planned, left).await;
    };
    let (diff, is_anchor_known) = differences(kind, cx, prior, &next).await?;
    if !is_anchor_known {
        cx.resolve_anchor(def, &next).await?;
    }
    if diff.fixed.is_empty() {
        return update(kind, cx, prior, &next, planned, diff, left).await;
    }
    if planned.at(ID).is_known() || in_place(def, cx, prior, &diff).await? == InPlace::Never {
        let what = def.label(prior, &diff.wanted.known);
        return Err(Refusal::Fixed(diff.fixed, vec![Remedy::PlanAgain]).explain(&what));
    }
    if def.role == Role::Setting {
        check_anchor(def, cx, &next).await?;
        delete(kind, cx, prior, &Intent::Replace(def.outline(&next))).await?;
    }
    let wanted = creation(kind, &cx.replacing(), &next, config);
    create(kind, cx, None, &next, wanted, planned, left).await
}

/// The planned state as a configuration. `config` gives the write-only values, and nothing else.
fn inputs(def: &Definition, prior: Option<&Object>, planned: &Object, config: &Object) -> Object {
    let mut inputs = settle(planned, &Object::new());
    for attribute in def.schema.attributes.iter().filter(|it| it.write_only) {
        inputs.insert(attribute.name.clone(), config.at(&attribute.name).clone());
    }
    for slot in def.fields.slots().filter(|slot| slot.get(config).is_null()) {
        // What the state holds and nobody asks for is not followed to a new instance, and not sent.
        let value = slot.get(&inputs);
        let is_leftover = matches!(slot.field.kind, FieldKind::Reference(_))
            || slot.field.normalize(value).any(&Value::is_mask);
        if is_leftover && !value.is_null() && prior.is_some_and(|it| slot.get(it) == value) {
            slot.set(&mut inputs, Value::Null);
        }
    }
    // An object whose members are all left to the platform is left out, and not sent as empty.
    let unset = def
        .fields
        .all()
        .iter()
        .filter(|it| config.at(&it.attribute).is_null());
    for field in unset.filter(|it| it.is_nested()) {
        if field.normalize(inputs.at(&field.attribute)).is_blank() {
            inputs.remove(&field.attribute);
        }
    }
    inputs
}

/// The unfinished create that the delete half of a replacement has left for `next`.
fn take_over(kind: &dyn Kind, cx: &Context, next: &Object) -> Option<Object> {
    let mut all = unpoisoned(&cx.run().handed_over);
    let states = all.get_mut(&kind.definition().name)?;
    let found = states
        .iter()
        .position(|it| is_same_create(kind, it, next))?;
    Some(states.swap_remove(found))
}

fn is_same_create(kind: &dyn Kind, earlier: &Object, next: &Object) -> bool {
    let mut diff = Diff::default();
    kind.compare(earlier, next, &mut diff);
    diff.fixed.is_empty() && kind.definition().has_same_name(earlier, next) == Some(true)
}

/// Brings a resource about. `earlier` is the state of an unfinished try.
async fn create(
    kind: &dyn Kind,
    cx: &Context,
    earlier: Option<&Object>,
    next: &Object,
    mut wanted: Wanted,
    planned: &Object,
    left: &mut Option<Object>,
) -> Result<Object> {
    let def = kind.definition();
    let mut work = Work::new(cx, next, wanted.values.clone());
    *left = earlier.cloned();
    if let Some(earlier) = earlier.filter(|it| is_same_create(kind, it, next)) {
        // Its name may be a default that the first draft gave.
        wanted.values = def
            .name_parts(&kind.values(earlier))
            .overlaid(&wanted.values);
        work.anchor = Some(def.anchor.stored(earlier)?);
        go_on(def, &mut work, earlier).await?;
    }
    work.name = def.with_default_variant(&wanted.values);

    let outcome = bring_about(kind, &mut work, wanted).await;
    let mut state = settle(planned, &Object::new());
    kind.note_made(&work, &mut state);
    let error = match (outcome, work.live()) {
        (Ok(()), Some(live)) => return Ok(settle(planned, &kind.describe(cx, &state, live).await)),
        (Ok(()), None) => return Ok(settle(planned, &state)),
        (Err(error), _) if !work.is_begun => return Err(error),
        (Err(error), _) => error,
    };
    for slot in def.fields.slots().filter(|it| it.field.create.is_none()) {
        slot.set(&mut state, Value::Null);
    }
    let is_up = def.role == Role::Instance
        && work.job.is_some()
        && work.live().is_some_and(|it| it.is_created);
    // A job that has failed may have made it all the same, unless a read has shown otherwise.
    let is_unread = def.role == Role::Instance && work.lock.as_ref().is_some_and(Lock::is_stale);
    let job = work
        .job
        .filter(|_| error.kind() != ErrorKind::JobFailed || is_unread);
    let job = (!is_up).then(|| job.map(String::from).unwrap_or_default());
    state
        .entry(PENDING.to_owned())
        .and_modify(|it| *it = job.into());
    state
        .entry(UNFINISHED.to_owned())
        .and_modify(|it| *it = true.into());
    *left = Some(match def.role {
        Role::Instance => as_it_is(kind, cx, state).await,
        _ => state,
    });
    Err(match work.anchor.filter(|_| def.role == Role::Instance) {
        Some(uid) => error.with_instance(uid).with_remedies([Remedy::Retry]),
        None => error,
    })
}

/// Finds out what became of the job of an `earlier` try.
async fn go_on(def: &Definition, work: &mut Work<'_>, earlier: &Object) -> Result<()> {
    if let Some(uid) = work.anchor.filter(|_| def.role == Role::Instance) {
        work.lock = Some(work.cx.lock(uid).await?).filter(|it| !it.instance().is_deleted);
        if work.lock.is_none() {
            work.anchor = None;
            return Ok(());
        }
    }
    let (owner, job) = job_owner(&work.cx, earlier, work.live().map(|it| &**it)).await?;
    match owner {
        Owner::Mine => {
            (work.owner, work.job, work.sent) = (Some(owner), job, def.fields.values(earlier))
        }
        Owner::Unknown if def.role == Role::SubResource => work.retries = true,
        _ => work.owner = (def.role == Role::Instance).then_some(Owner::Another),
    }
    Ok(())
}

async fn update(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    next: &Object,
    planned: &Object,
    diff: Diff,
    left: &mut Option<Object>,
) -> Result<Object> {
    let (def, mut wanted) = (kind.definition(), diff.wanted);
    wanted.base = assume(kind, prior).values;
    let mut state = settle(planned, prior);
    if wanted.values.is_empty() && wanted.suspended.is_none() && wanted.runs.is_empty() {
        return Ok(state);
    }
    let mut work = Work::new(cx, next, kind.values(prior));
    (work.anchor, work.owner) = (Some(def.anchor.stored(prior)?), Some(Owner::Mine));
    let had_values = !wanted.values.is_empty();
    let error = match (bring_about(kind, &mut work, wanted).await, work.live()) {
        (Ok(()), Some(live)) if !planned.values().all(Value::is_known) => {
            return Ok(settle(planned, &kind.describe(cx, &state, live).await));
        }
        (Ok(()), _) => return Ok(state),
        (Err(error), _) => error,
    };

    // Our flags are as planned. What a job was to change is as before, unless that job has run.
    let ran = |operation| work.done.contains(&Step::Run(operation));
    let is_modified = work
        .done
        .iter()
        .any(|it| matches!(it, Step::Modify { .. } | Step::Run(_)));
    let mut undone = vec![SUSPENDED];
    undone.extend(
        [(REVISION, "redeploy"), (RECONCILE, "reconcile")]
            .into_iter()
            .filter(|it| !ran(it.1))
            .map(|it| it.0),
    );
    if had_values && !is_modified {
        def.fields.copy(prior, &mut state);
        let outputs = def
            .schema
            .attributes
            .iter()
            .filter(|it| it.presence == Presence::Computed);
        undone.extend(outputs.map(|it| it.name.as_str()));
    }
    for name in undone {
        state
            .entry(name.to_owned())
            .and_modify(|it| it.clone_from(prior.at(name)));
    }
    *left = Some(as_it_is(kind, cx, state).await);
    Err(error)
}

/// `state`, as true to the platform as a read after a failure can make it.
async fn as_it_is(kind: &dyn Kind, cx: &Context, state: Object) -> Object {
    let read = async {
        cx.instance_now(kind.definition().anchor.stored(&state)?)
            .await
    };
    match read.await {
        Ok(live) => kind.describe(cx, &state, &live.into()).await,
        Err(_) => state,
    }
}
