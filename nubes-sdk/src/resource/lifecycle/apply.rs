//! Carrying out the plan of a create or an update.

use super::delete::delete;
use super::outcome::{Before, InPlace};
use super::plan::{create_request, differences, in_place, is_create};
use crate::resource::context::Context;
use crate::resource::decide::Diff;
use crate::resource::kind::Kind;
use crate::resource::model::{
    Cause, Prior, Refusal, Removal, Request, Step, Subject, Successor, Want,
};
use crate::resource::observe::stored_values;
use crate::resource::pipeline;
use crate::resource::schema::own::{
    CREATE_JOB, ID, PENDING, RECONCILE, REVISION, ROTATION, SUSPENDED, UNFINISHED,
};
use crate::resource::schema::{Definition, Presence, settle};
use crate::value::{Kind as FieldKind, Lookup, Object, Value};
use crate::{Remedy, Result};

/// Gives the new state. After a failure, `left` holds the state to store, if that has changed.
pub async fn apply(
    kind: &dyn Kind,
    cx: &Context,
    before: Before<'_>,
    planned: &Object,
    config: &Object,
    left: &mut Option<Object>,
) -> Result<Object> {
    let def = kind.definition();
    let stored = match before {
        Before::Stored(prior) => Some(prior),
        _ => None,
    };
    let next = inputs(def, stored, planned, config);
    let Some(prior) = stored.filter(|prior| !is_create(kind, prior, &next)) else {
        return create(kind, cx, before, &next, config, planned, left).await;
    };

    let diff = differences(kind, cx, prior, &next).await?;
    if diff.wanted.may_move {
        cx.resolve_anchor(def, &next).await?;
    }
    if diff.fixed.is_empty() {
        return update(kind, cx, prior, &next, planned, diff, left).await;
    }

    // A value that the plan did not know has turned out to need a replacement.
    let in_place = in_place(def, cx, prior, &diff).await?;
    if planned.at(ID).is_known() || in_place == InPlace::Never {
        let label = def.label(prior, &diff.wanted.known);
        let refusal = Refusal::Fixed(diff.fixed, vec![Remedy::PlanAgain]);
        return Err(refusal.explain(Subject::labelled(&label)));
    }
    if in_place == InPlace::IfPromised {
        let successor = Successor {
            attributes: &def.without_secrets(&next),
            changed: &diff.fixed,
            is_created: false,
        };
        let removal = Removal {
            mode: cx.run().options.on_destroy,
            cause: Cause::Replaced(successor),
            ..Removal::default()
        };
        delete(kind, cx, prior, removal).await?;
    }
    create(
        kind,
        cx,
        Before::Replaced(None),
        &next,
        config,
        planned,
        left,
    )
    .await
}

/// The planned state as a configuration. `config` gives the write-only values, and nothing else.
fn inputs(def: &Definition, prior: Option<&Object>, planned: &Object, config: &Object) -> Object {
    let mut inputs = settle(planned, &Object::new());
    for attribute in def.schema.attributes.iter().filter(|it| it.write_only) {
        inputs.insert(attribute.name.clone(), config.at(&attribute.name).clone());
    }
    for slot in def.fields.slots().filter(|slot| slot.get(config).is_null()) {
        // Drop references and masked secrets that come only from the old state, so that they are not sent.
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

async fn create(
    kind: &dyn Kind,
    cx: &Context,
    before: Before<'_>,
    next: &Object,
    config: &Object,
    planned: &Object,
    left: &mut Option<Object>,
) -> Result<Object> {
    let def = kind.definition();
    if let Before::Stored(earlier) | Before::Unfinished(earlier) = before {
        *left = Some(earlier.clone());
    }
    let mut request = create_request(kind, cx, before, next, config);
    // A create's plan knows the id only of what it adopts.
    if let (Want::Present(wanted), Some(_)) = (&mut request.want, planned.at(ID).as_str()) {
        wanted.promised = Some(def.anchor.stored(planned)?);
    }

    let blank = settle(planned, &Object::new());
    let reached = pipeline::apply(kind, cx, request, Some(blank)).await?;
    let mut state = reached.state.unwrap_or_default();
    let error = match reached.outcome {
        Ok(_) => return Ok(settle(planned, &state)),
        Err(error) if !reached.is_begun => return Err(error),
        Err(error) => error,
    };

    let job = reached.job.map(String::from).unwrap_or_default();
    mark_unfinished(def, &mut state, (!reached.is_made).then_some(job));
    *left = Some(as_it_is(kind, cx, state).await);
    let error = error.with_remedies([Remedy::Retry]);
    Err(match reached.anchor {
        Some(uid) => error.with_instance(uid),
        None => error,
    })
}

/// Marks `state` for the next apply to finish.
///
/// `pending` is the job that may yet make it: empty if there is none, and `None` if it is made.
fn mark_unfinished(def: &Definition, state: &mut Object, pending: Option<String>) {
    // What only a later job would have set is still to be sent.
    if !def.only_sets_values() {
        for slot in def.fields.slots().filter(|it| it.field.create.is_none()) {
            slot.set(state, Value::Null);
        }
    }
    if let Some(mark) = state.get_mut(PENDING) {
        *mark = pending.into();
    }
    if let Some(mark) = state.get_mut(UNFINISHED) {
        *mark = true.into();
    }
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
    let def = kind.definition();
    let mut wanted = diff.wanted;
    let mut state = settle(planned, prior);
    let runs_a_job = wanted.suspended.is_some() || !wanted.runs.is_empty() || wanted.rotates;
    if wanted.values.is_empty() && !runs_a_job {
        return Ok(state);
    }
    wanted.base = stored_values(kind, prior);
    let had_values = !wanted.values.is_empty();
    // Where an output cannot be read, its prior value stands in, unless that is to be void.
    let assumed = match wanted.rotates {
        true => settle(planned, &Object::new()),
        false => state.clone(),
    };
    let request = Request {
        attributes: next,
        prior: Prior::Stored(prior),
        want: wanted.into(),
    };
    let has_unknowns = !planned.values().all(Value::is_known);
    let reached = pipeline::apply(kind, cx, request, has_unknowns.then_some(assumed)).await?;
    let Err(error) = reached.outcome else {
        return Ok(settle(planned, &reached.state.unwrap_or(state)));
    };

    // A rotation that has deleted it is an unfinished create from then on.
    if reached.history.has_done(&Step::Delete) {
        let mut state = settle(planned, &reached.state.unwrap_or_default());
        if !reached.is_made {
            let job = reached.job.map(String::from).unwrap_or_default();
            state.insert(UNFINISHED.to_owned(), true.into());
            state.insert(CREATE_JOB.to_owned(), job.into());
        }
        *left = Some(as_it_is(kind, cx, state).await);
        return Err(error.with_remedies([Remedy::Rerun]));
    }

    // Our flags are as planned. What a job was to change is as before, unless that job has run.
    let is_job = |step: &Step| matches!(step, Step::Modify(_) | Step::Run(_));
    let is_modified = reached.history.done().any(is_job);
    let mut undone = vec![SUSPENDED, ROTATION];
    for (trigger, operation) in [(REVISION, "redeploy"), (RECONCILE, "reconcile")] {
        if !reached.history.has_done(&Step::Run(operation)) {
            undone.push(trigger);
        }
    }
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
