//! Planning a destroy, and carrying it out.

use super::outcome::Before;
use super::plan::create_request;
use crate::resource::context::Context;
use crate::resource::kind::Kind;
use crate::resource::model::{Fate, Limit, Prior, Refusal, Removal, Request, Want};
use crate::resource::pipeline;
use crate::resource::schema::{Definition, Teardown};
use crate::value::Object;
use crate::{Remedy, Result};

fn request<'a>(prior: &'a Object, removal: Removal<'a>) -> Request<'a> {
    Request {
        attributes: prior,
        prior: Prior::Stored(prior),
        want: Want::Absent(removal),
    }
}

pub async fn plan(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    removal: Removal<'_>,
) -> Result<Limit> {
    let planned = pipeline::plan(kind, cx, request(prior, removal)).await?;
    planned.tell_notices();
    planned.tell_obstacles();
    if planned.decision.limit.fate == Some(Fate::Undo) {
        kind.tell_destroy(cx, prior);
    }
    Ok(planned.decision.limit)
}

pub async fn delete(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    removal: Removal<'_>,
) -> Result<Option<Fate>> {
    let def = kind.definition();
    let has_something_to_lose =
        def.teardown != Teardown::Nothing && !Definition::is_unfinished(prior);
    if let Some(successor) = removal.successor()
        && has_something_to_lose
        && !successor.is_created
    {
        let checked = check_create(kind, cx, prior, successor.attributes).await;
        checked.map_err(|error| {
            let what = def.label(prior, &kind.values(prior));
            error.map_message(|cause| {
                format!(
                    "{what} was not deleted, since its replacement could not be created: {cause}"
                )
            })
        })?;
    }

    let was_planned = removal.limit.fate.is_some();
    let reached = pipeline::apply(kind, cx, request(prior, removal), None).await?;
    let fate = reached.outcome?;
    if fate == Some(Fate::Undo) && !was_planned {
        kind.tell_destroy(cx, prior);
    }
    Ok(fate)
}

/// Runs all the checks of the create that is to replace `prior`, before that is given up.
async fn check_create(kind: &dyn Kind, cx: &Context, prior: &Object, next: &Object) -> Result<()> {
    let cx = cx.without_entry().silenced();
    let request = create_request(kind, &cx, Before::Replaced(Some(prior)), next, next);
    let planned = pipeline::plan(kind, &cx, request).await?;
    let is_need = |it: &Refusal| matches!(it, Refusal::Unmet { .. } | Refusal::Missing(_));
    let lacks_something = planned.decision.obstacles.iter().any(is_need);
    let remedy = lacks_something.then_some(Remedy::CreateNeedsFirst);
    planned
        .refuse_obstacles()
        .map_err(|it| it.with_remedies(remedy))
}
