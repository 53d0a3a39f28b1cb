//! Planning a create, an update or a replacement. No default of the platform enters a plan.

use super::checks::validate_changed;
use super::delete;
use super::outcome::{Before, InPlace, Plan};
use crate::contract::PARENT;
use crate::resource::context::Context;
use crate::resource::decide::{Diff, Side, compare, locate};
use crate::resource::kind::Kind;
use crate::resource::model::{
    Cause, Fate, Goal, Limit, Prior, Removal, Request, Successor, Wanted,
};
use crate::resource::observe::targets;
use crate::resource::pipeline;
use crate::resource::schema::own::{ADOPT, ID, NAME, PENDING, SUSPENDED, UNFINISHED};
use crate::resource::schema::{Definition, Presence, Teardown};
use crate::value::{Lookup, Object, Value};
use crate::{Path, Result};

pub async fn plan(
    kind: &dyn Kind,
    cx: &Context,
    before: Before<'_>,
    config: &Object,
) -> Result<Plan> {
    match before {
        Before::Stored(prior) if !is_create(kind, prior, config) => {
            validate_changed(kind, Some(prior), config)?;
            plan_update(kind, cx, prior, config).await
        }
        Before::Replaced(Some(old)) => {
            validate_changed(kind, None, config)?;
            plan_both_halves(kind, cx, old, config, &[]).await
        }
        _ => {
            validate_changed(kind, None, config)?;
            plan_create(kind, cx, before, config).await
        }
    }
}

/// Whether a resource with a `prior` state has yet to be created.
pub fn is_create(kind: &dyn Kind, prior: &Object, next: &Object) -> bool {
    // An empty instance that loses its name has to be removed, which takes a replacement.
    let is_renamed =
        !prior.at(NAME).is_null() && kind.definition().has_same_name(prior, next) == Some(false);
    Definition::needs_create(prior) && !is_renamed
}

/// What a create with these attributes asks for.
pub fn creation(kind: &dyn Kind, attributes: &Object, may_adopt: bool) -> Wanted {
    let def = kind.definition();
    let values = kind.values(attributes);
    Wanted {
        goal: if may_adopt { Goal::Adopt } else { Goal::Create },
        written: values.clone(),
        values,
        suspended: def
            .can_suspend()
            .then(|| attributes.at(SUSPENDED).is_true()),
        ..Wanted::default()
    }
}

/// The request for a host's create with these attributes. `config` tells which of them the user wrote.
pub fn create_request<'a>(
    kind: &dyn Kind,
    cx: &Context,
    before: Before<'a>,
    attributes: &'a Object,
    config: &Object,
) -> Request<'a> {
    let prior = match before {
        Before::Stored(earlier) | Before::Unfinished(earlier)
            if kind.is_same_create(earlier, attributes) =>
        {
            Prior::Stored(earlier)
        }
        Before::Replaced(old) => Prior::Replaced(old),
        _ => Prior::Nothing,
    };
    let by_default = cx.adopts_by_default(config) && !matches!(prior, Prior::Replaced(_));
    let mut wanted = creation(
        kind,
        attributes,
        attributes.at(ADOPT).is_true() || by_default,
    );
    wanted.mode = cx.run().options.on_destroy;
    // Its name may be a default that the first draft gave.
    if let Prior::Stored(earlier) = prior {
        let name = kind.definition().name_parts(&kind.values(earlier));
        wanted.values = name.overlaid(&wanted.values);
    }
    Request {
        attributes,
        prior,
        want: wanted.into(),
    }
}

/// How `next` differs from `prior`.
pub async fn differences(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    next: &Object,
) -> Result<Diff> {
    let def = kind.definition();
    let old = Side {
        attributes: prior,
        values: &kind.values(prior),
    };
    let new = Side {
        attributes: next,
        values: &kind.values(next),
    };
    let mut diff = compare(def, old, new, &targets(&def.fields, cx, old, new).await?);

    let anchor = def.anchor.attribute.as_str();
    let [was, is] = [prior, next].map(|it| it.at(anchor).as_str().map(str::to_lowercase));
    let has_moved = match is {
        None => None,
        _ if was == is => Some(false),
        _ => kind.has_moved(cx, prior, next).await?,
    };
    match has_moved {
        Some(true) => diff.fixed.push(anchor.into()),
        Some(false) if was.is_some() => {
            diff.planned
                .insert(anchor.to_owned(), prior.at(anchor).clone());
        }
        Some(false) => {}
        None => diff.wanted.may_move = true,
    }
    diff.wanted.mode = cx.run().options.on_destroy;
    kind.compare(prior, next, &mut diff);
    Ok(diff)
}

/// Whether an update can replace `prior` without deleting anything that its plan did not show.
pub async fn in_place(
    def: &Definition,
    cx: &Context,
    prior: &Object,
    diff: &Diff,
) -> Result<InPlace> {
    if def.teardown == Teardown::Nothing {
        return Ok(InPlace::Always);
    }
    let Some((parent, _)) = def.parent() else {
        return Ok(InPlace::Never);
    };
    if !diff.fixed.contains(&parent.into()) {
        return Ok(InPlace::Never);
    }
    if def.can_move {
        return Ok(InPlace::IfPromised);
    }
    // Its parent is deleted, as by this very apply, and has taken it along.
    match cx.instance(def.anchor.stored(prior)?).await?.is_deleted {
        true => Ok(InPlace::Always),
        false => Ok(InPlace::Never),
    }
}

async fn plan_create(
    kind: &dyn Kind,
    cx: &Context,
    before: Before<'_>,
    config: &Object,
) -> Result<Plan> {
    let def = kind.definition();
    let request = create_request(kind, cx, before, config, config);
    let planned = pipeline::plan(kind, cx, request).await?;
    planned.tell_notices();
    planned.tell_obstacles();

    let mut state = def.schema.propose(None, config);
    def.fields.copy(config, &mut state);
    def.fields.leave_to_platform(config, &mut state);
    if let Some(pending) = state.get_mut(PENDING) {
        *pending = Value::Null;
    }
    let mut successor = def.without_secrets(config);
    // With its id known, the host itself stops the adoption from turning into a create.
    if planned.decision.adopts() {
        state.insert(ID.to_owned(), planned.id());
        successor.insert(ID.to_owned(), planned.id());
    }
    let steps = planned.decision.steps;
    kind.predict(cx, None, &steps, &mut state);
    Ok(Plan {
        state,
        steps,
        successor,
        ..Plan::default()
    })
}

async fn plan_update(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    config: &Object,
) -> Result<Plan> {
    let def = kind.definition();
    let diff = differences(kind, cx, prior, config).await?;
    if !diff.fixed.is_empty() {
        return plan_replacement(kind, cx, prior, config, diff).await;
    }

    let mut state = diff.planned;
    // An unknown anchor may be the same one, read late, so it never plans a replacement.
    if diff.wanted.may_move {
        unsettle(def, config, &mut state);
    }
    let request = Request {
        attributes: config,
        prior: Prior::Stored(prior),
        want: diff.wanted.into(),
    };
    let planned = pipeline::plan(kind, cx, request).await?;
    planned.tell_notices();
    planned.tell_obstacles();

    let steps = planned.decision.steps;
    kind.predict(cx, Some(prior), &steps, &mut state);
    if state.at(UNFINISHED).is_true() && state != def.schema.complete(prior) {
        state.insert(UNFINISHED.to_owned(), false.into());
        state.insert(PENDING.to_owned(), Value::Null);
    }
    Ok(Plan {
        state,
        steps,
        ..Plan::default()
    })
}

/// The replacement that a change of create-only attributes needs.
async fn plan_replacement(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    config: &Object,
    diff: Diff,
) -> Result<Plan> {
    let def = kind.definition();
    let in_place = in_place(def, cx, prior, &diff).await?;
    let mut plan = match in_place {
        InPlace::Always => plan_create(kind, cx, Before::Replaced(Some(prior)), config).await?,
        _ => plan_both_halves(kind, cx, prior, config, &diff.fixed).await?,
    };
    if in_place != InPlace::Never {
        // It may be shown as an update, which keeps the prior spelling of what has not changed.
        plan.state = diff.planned;
        unsettle(def, config, &mut plan.state);
        kind.predict(cx, None, &plan.steps, &mut plan.state);
    }

    let is_name = |name: &String| {
        let is_identity = def.identity.iter().any(|it| it.attribute == *name);
        *name == def.anchor.attribute || (is_identity && config.at(name).is_known())
    };
    let mut changed = diff.fixed.iter().filter_map(|path| path.names().first());
    let is_renamed = changed.any(is_name);
    let deletes_first = match in_place {
        InPlace::Always => false,
        InPlace::IfPromised => true,
        InPlace::Never => !is_renamed || keeps_a_unique_value(def, &diff.fixed),
    };
    Ok(Plan {
        deletes_first,
        replace: diff.fixed,
        in_place,
        ..plan
    })
}

/// Whether a replacement for the `changed` attributes needs a value that only one resource may have.
fn keeps_a_unique_value(def: &Definition, changed: &[Path]) -> bool {
    def.conditions().any(|rule| {
        let path_of = |path: &String| match path.split('/').next().unwrap_or_default() {
            PARENT => def.anchor.attribute.as_str().into(),
            code => locate(&def.fields, code, None).0.path,
        };
        let mut paths = rule.unique.iter().flatten().chain([&rule.param]);
        let is_in_a_list = rule.unique.is_some() && rule.param.contains('.');
        (rule.unique.is_some() || rule.alone)
            && !is_in_a_list
            && !paths.any(|it| changed.contains(&path_of(it)))
    })
}

/// The destroy of `old`, and the create that takes its place.
async fn plan_both_halves(
    kind: &dyn Kind,
    cx: &Context,
    old: &Object,
    config: &Object,
    changed: &[Path],
) -> Result<Plan> {
    let successor = Successor {
        attributes: &kind.definition().without_secrets(config),
        changed,
        is_created: false,
    };
    let removal = Removal {
        mode: cx.run().options.on_destroy,
        cause: Cause::Replaced(successor),
        ..Removal::default()
    };
    let limit: Limit = delete::plan(kind, cx, old, removal).await?;
    let before = match limit.fate {
        Some(Fate::HandOver) => Before::Unfinished(old),
        _ => Before::Replaced(Some(old)),
    };
    let plan = plan_create(kind, cx, before, config).await?;
    Ok(Plan { limit, ..plan })
}

/// Makes unknown all that a create on another anchor would decide afresh.
fn unsettle(def: &Definition, config: &Object, planned: &mut Object) {
    for attribute in &def.schema.attributes {
        let is_output = attribute.presence == Presence::Computed && attribute.default.is_null();
        if is_output && attribute.name != PENDING {
            planned.insert(attribute.name.clone(), Value::Unknown);
        }
    }
    def.fields.leave_to_platform(config, planned);
}
