//! A task that makes a resource exist.

use super::{Report, UPDATE_SECRETS, action, shown};
use crate::Result;
use crate::cloud::plan::Plan;
use crate::cloud::target::Target;
use crate::resource::guard;
use crate::resource::model::Change;
use crate::resource::model::{Goal, Notice, Prior, Step, Wanted};
use crate::resource::own::{ID, SUSPENDED};
use crate::resource::pipeline::Planned;
use crate::value::{Lookup, Object};

/// An apply is planned first too, since only a plan has the values from before.
pub async fn present(
    target: &Target<'_>,
    update_secrets: Option<bool>,
    is_plan: bool,
) -> Result<Report> {
    guard(target.kind(), target.cx, &[&target.config], async {
        let prior = locate(target).await?;
        let wanted = match update_secrets {
            Some(true) => with_secrets(target),
            _ => target.ensured(),
        };
        let mut planned = Box::pin(target.decide(prior.clone(), wanted.clone().into())).await?;
        let changes = changes(target, &planned);
        if update_secrets.is_none() {
            Box::pin(warn_of_unsent_secrets(target, &prior, &planned)).await;
        }

        let (action, state) = if is_plan {
            // A task always adopts.
            let notices = &mut planned.decision.notices;
            notices.retain(|it| !matches!(it, Notice::Adopts(_)));
            planned.tell_notices();
            planned.tell_obstacles();
            let state = planned_state(target, &planned).await;
            (action(&planned.decision.steps), state)
        } else {
            let prior = as_found(prior, &planned);
            let (resource, history) = Box::pin(target.apply_with_history(prior, wanted)).await?;
            (action(history.effective()), resource.state().clone())
        };
        Ok(Report {
            action,
            changes: action.map_or(Vec::new(), |_| changes),
            state: Some(shown(target, state)),
            job: None,
        })
    })
    .await
}

/// What the description stands for. With no name, or an unknown one, that is a new resource.
async fn locate(target: &Target<'_>) -> Result<Prior<'static>> {
    let def = target.def();
    let identity = def.identity.iter().map(|it| &it.attribute);
    let mut name = identity.chain([&def.anchor.attribute]);
    let is_known = name.all(|it| target.config.at(it).is_known());
    if is_known && (def.has_name() || def.only_sets_values()) {
        return target.locate(true).await;
    }
    target.ty.validate(&target.config)?;
    Ok(Prior::Nothing)
}

/// `prior` with the anchor that a plan with no job has found, which spares a second search.
fn as_found(prior: Prior<'static>, planned: &Planned<'_>) -> Prior<'static> {
    match (prior, planned.facts.live()) {
        (Prior::Named { name, .. }, Some(live)) if action(&planned.decision.steps).is_none() => {
            let anchor = Some(live.uid);
            Prior::Named { anchor, name }
        }
        (prior, _) => prior,
    }
}

/// What `ensure` asks for, with no secret taken on trust.
fn with_secrets(target: &Target<'_>) -> Wanted {
    Wanted {
        goal: Goal::Adopt,
        ..target.ensured()
    }
}

fn changes(target: &Target<'_>, planned: &Planned<'_>) -> Vec<Change> {
    Plan::new(target.spec, target.def(), &target.config, planned).changes
}

/// Names the secrets that are taken on trust. They go with any job that sets values.
async fn warn_of_unsent_secrets(
    target: &Target<'_>,
    prior: &Prior<'static>,
    planned: &Planned<'_>,
) {
    let mut slots = target.def().fields.slots();
    let has_secret = slots.any(|it| it.field.has_secret() && !it.get(&target.config).is_null());
    let mut steps = planned.decision.steps.iter();
    if !has_secret || steps.any(|it| matches!(it, Step::Create(_) | Step::Modify(_))) {
        return;
    }
    let strict = target.decide(prior.clone(), with_secrets(target).into());
    let Ok(strict) = strict.await else {
        return;
    };
    let unsent = changes(target, &strict).into_iter().map(|it| it.attribute);
    for name in unsent.filter(|it| it != SUSPENDED) {
        let message = format!(
            "The platform does not show {name} of {}, so it is taken to be unchanged. Set \
             {UPDATE_SECRETS} to true to send it, or to false to say that this is meant.",
            target.spec
        );
        target.cx.warn("A secret cannot be compared", message);
    }
}

/// The resource after the planned steps. What only their jobs can tell is unknown.
async fn planned_state(target: &Target<'_>, planned: &Planned<'_>) -> Object {
    let mut steps = planned.decision.steps.clone();
    steps.retain(Step::writes);
    let is_created = steps.iter().any(|it| matches!(it, Step::Create(_)));
    let (Some(live), false) = (planned.facts.live(), is_created) else {
        return unmade(target, &steps);
    };

    let mut described = target.config.clone();
    described.insert(ID.to_owned(), planned.id());
    let before = target.kind().describe(target.cx, &described, live).await;
    if steps.is_empty() {
        return before;
    }
    let mut after = before.clone();
    for slot in target.def().fields.slots() {
        if !slot.get(&target.config).is_null() {
            slot.set(&mut after, slot.get(&target.config).clone());
        }
    }
    after.insert(SUSPENDED.to_owned(), target.config.at(SUSPENDED).clone());
    let kind = target.kind();
    kind.predict(target.cx, Some(&before), &steps, &mut after);
    after
}

/// A resource that `steps` have yet to make: its description, and all else unknown.
pub fn unmade(target: &Target<'_>, steps: &[Step]) -> Object {
    let def = target.def();
    let mut state = def.schema.propose(None, &target.config);
    def.fields.copy(&target.config, &mut state);
    def.fields.leave_to_platform(&target.config, &mut state);
    target.kind().predict(target.cx, None, steps, &mut state);
    state
}
