//! Planning a create or an update. No default of the platform enters a plan.

use super::checks::validate_changed;
use super::delete::{self, claims_anywhere};
use super::dependence;
use super::outcome::{InPlace, Intent, Plan};
use super::warnings::{tell_adoption, tell_losses, tell_obstacles, tell_unlisted_losses};
use crate::Result;
use crate::resource::context::Context;
use crate::resource::decide::{
    Diff, Existence, Facts, Fate, Goal, Side, Step, Wanted, compare, decide, decide_replacement,
};
use crate::resource::kind::{Kind, Work};
use crate::resource::observe::{
    assume, check_anchor, check_change, check_create, find_anchor, has_moved, look,
    resolve_existing, targets,
};
use crate::resource::ownership::Stance;
use crate::resource::run::unpoisoned;
use crate::resource::schema::own::{ADOPT, PENDING, SUSPENDED, UNFINISHED};
use crate::resource::schema::{Definition, Params, Presence, Role};
use crate::value::{Lookup, Object, Value};

pub async fn plan(
    kind: &dyn Kind,
    cx: &Context,
    prior: Option<&Object>,
    config: &Object,
) -> Result<Plan> {
    let created = prior.filter(|prior| !is_create(kind.definition(), prior, config));
    validate_changed(kind, created, config)?;
    match created {
        Some(prior) => plan_update(kind, cx, prior, config).await,
        None => plan_create(kind, cx, config, prior.is_some()).await,
    }
}

/// Whether a resource with a `prior` state has yet to be created.
pub fn is_create(def: &Definition, prior: &Object, next: &Object) -> bool {
    let is_renamed = def.role == Role::Instance && def.has_same_name(prior, next) == Some(false);
    Definition::needs_create(prior) && !is_renamed
}

/// What a create with these attributes asks for. `config` tells which of them the user wrote.
pub fn creation(kind: &dyn Kind, cx: &Context, attributes: &Object, config: &Object) -> Wanted {
    let (role, values) = (kind.definition().role, kind.values(attributes));
    let has_name = matches!(role, Role::Instance | Role::SubResource);
    // An apply may not be told that a create is half of a replacement, but its destroy half is.
    let is_replacement = || {
        let label = kind.definition().label(attributes, &values).to_lowercase();
        unpoisoned(&cx.run().replacements).contains(&label)
    };
    let by_default = cx.adopts_by_default(config) && !is_replacement();
    let adopts = has_name && (attributes.at(ADOPT).is_true() || by_default);
    Wanted {
        goal: if adopts { Goal::Adopt } else { Goal::Create },
        written: values.clone(),
        values,
        suspended: (role == Role::Instance).then(|| attributes.at(SUSPENDED).is_true()),
        ..Wanted::default()
    }
}

/// How `next` differs from `prior`, and whether its anchor is known.
pub async fn differences(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    next: &Object,
) -> Result<(Diff, bool)> {
    let def = kind.definition();
    let values = [prior, next].map(|it| kind.values(it));
    let [old, new] = [(prior, &values[0]), (next, &values[1])]
        .map(|(attributes, values)| Side { attributes, values });
    let mut diff = compare(def, old, new, &targets(&def.fields, cx, old, new).await?);
    let (anchor, moved) = (
        def.anchor.attribute.as_str(),
        has_moved(def, cx, prior, next).await?,
    );
    match moved {
        Some(true) => diff.fixed.push(anchor.into()),
        Some(false) if !prior.at(anchor).is_null() => {
            diff.planned
                .insert(anchor.to_owned(), prior.at(anchor).clone());
        }
        _ => {}
    }
    kind.compare(prior, next, &mut diff);
    Ok((diff, moved.is_some()))
}

/// Whether an update can replace `prior` without deleting anything that its plan did not show.
pub async fn in_place(
    def: &Definition,
    cx: &Context,
    prior: &Object,
    diff: &Diff,
) -> Result<InPlace> {
    let moves = diff.fixed.contains(&def.anchor.attribute.as_str().into());
    Ok(match def.role {
        Role::Operation => InPlace::Always,
        Role::Setting if moves => InPlace::IfPromised,
        // Its parent is deleted, as by this very apply, and has taken it along.
        Role::SubResource if moves && cx.instance(def.anchor.stored(prior)?).await?.is_deleted => {
            InPlace::Always
        }
        _ => InPlace::Never,
    })
}

async fn plan_create(kind: &dyn Kind, cx: &Context, config: &Object, is_own: bool) -> Result<Plan> {
    let def = kind.definition();
    let mut state = def.schema.propose(None, config);
    def.fields.copy(config, &mut state);
    def.fields.leave_to_platform(config, &mut state);
    state
        .entry(PENDING.to_owned())
        .and_modify(|it| *it = Value::Null);
    let wanted = creation(kind, cx, config, config);
    let name = config
        .at(&def.anchor.attribute)
        .as_str()
        .map(str::to_lowercase);
    let name = def
        .anchor
        .service_id()
        .zip(name)
        .filter(|_| def.role == Role::Instance);
    unpoisoned(&cx.run().planned_names).extend(name);
    let checks = check_create(def, cx, &wanted.values);
    let ((), steps) = tokio::try_join!(biased; checks, foresee(kind, cx, config, &wanted, is_own))?;
    tell_losses(def, cx, &def.label(config, &wanted.values), config, &steps);
    if matches!(steps.first(), Some(Step::Create(_))) && !cx.is_quiet() && cx.run().runner().is_ok()
    {
        let may_adopt = is_own || wanted.goal == Goal::Adopt;
        if let Some(holder) = tell_obstacles(def, cx, config, &wanted.values, may_adopt).await {
            let claims = kind.claims(holder, &Params::default());
            cx.claim(&def.label(config, &wanted.values), cx.creating(), claims)?;
        }
        if def.role == Role::Instance {
            unpoisoned(&cx.run().growing).extend(def.anchor.service_id());
        }
    }
    kind.predict(cx, None, &steps, &mut state);
    let outline = def.outline(config);
    Ok(Plan {
        state,
        steps,
        outline,
        ..Plan::default()
    })
}

/// The steps of a create, as far as they can be known. It claims what it finds, and tells of an adoption.
async fn foresee(
    kind: &dyn Kind,
    cx: &Context,
    config: &Object,
    wanted: &Wanted,
    is_own: bool,
) -> Result<Vec<Step>> {
    let def = kind.definition();
    let adopts = wanted.goal == Goal::Adopt && !is_own;
    let mut work = Work::new(cx, config, def.with_default_variant(&wanted.values));
    let mut facts = Facts::default();
    // A create can be planned with no connection. The apply plans again, and looks then.
    if cx.run().runner().is_ok() {
        if adopts {
            facts = look(kind, &mut work, &wanted.values).await?;
        } else if matches!(def.role, Role::SubResource | Role::Setting) {
            work.anchor = find_anchor(def, cx, config).await?;
        }
    }
    let claims = work
        .anchor
        .map(|uid| kind.claims(uid, &wanted.values))
        .unwrap_or_default();
    let (what, exists) = (
        def.label(config, &wanted.values),
        matches!(facts.existence, Existence::Present | Existence::Suspended),
    );
    // What no list shows may exist too, and would then be adopted.
    let stance = if exists || facts.existence == Existence::Unseen {
        Stance::Adopts
    // Even for a replacement: where no list shows the name, only the ledger can tell that it is taken.
    } else if def.role == Role::SubResource && !def.is_disposable && !cx.is_quiet() {
        Stance::Creates
    } else {
        cx.creating()
    };
    cx.claim(&what, stance, claims)?;
    // A parent that is not known yet is one that exists, unless this plan makes a new one.
    let parents = def.anchor.service_id();
    if work.anchor.is_none()
        && !parents.is_some_and(|it| unpoisoned(&cx.run().growing).contains(&it))
    {
        cx.claim(&what, cx.creating(), claims_anywhere(kind, &wanted.values))?;
    }
    let Some(live) = work.live().filter(|_| exists) else {
        return decide(def, wanted, &Default::default()).map_err(|it| it.explain(&what));
    };

    // A value that is unknown is compared at apply.
    let known = def
        .fields
        .only(&wanted.values, |it| wanted.values.at(it).is_known());
    let known = resolve_existing(&def.fields, cx, &known).await;
    let decision = decide(
        def,
        &Wanted {
            values: known,
            ..wanted.clone()
        },
        &facts,
    );
    tell_adoption(def, cx, &what, live, &decision);
    Ok(decision.unwrap_or_default())
}

async fn plan_update(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    config: &Object,
) -> Result<Plan> {
    let def = kind.definition();
    let (mut diff, is_anchor_known) = differences(kind, cx, prior, config).await?;
    let uid = def.anchor.stored(prior)?;
    let what = def.label(prior, &diff.wanted.known);
    // A parent that is replaced under another name is surely another instance.
    if !is_anchor_known
        && def.role == Role::SubResource
        && unpoisoned(&cx.run().renamed).contains(&uid)
    {
        diff.fixed.push(def.anchor.attribute.as_str().into());
    }
    if !diff.fixed.is_empty() {
        return plan_replacement(kind, cx, prior, config, diff).await;
    }

    let steps = decide(def, &diff.wanted, &assume(kind, prior)).map_err(|it| it.explain(&what))?;
    check_change(def, cx, &diff.wanted.values).await?;
    let modifies = steps.iter().any(|it| matches!(it, Step::Modify { .. }));
    if let Some(live) = cx
        .peek(uid)
        .filter(|_| modifies && config.values().all(Value::is_known))
    {
        kind.check_modify(cx, &live, &diff.wanted.values, &diff.wanted.known)?;
    }
    if is_anchor_known || def.role != Role::Setting {
        let held = def
            .name_parts(&diff.wanted.known)
            .overlaid(&kind.values(config));
        let held = if def.role == Role::Setting {
            held.overlaid(&diff.wanted.values)
        } else {
            held
        };
        cx.claim(&what, Stance::Holds, kind.claims(uid, &held))?;
    }
    dependence::record(kind, cx, Stance::Holds, prior, &diff.wanted.values).await?;
    tell_losses(def, cx, &what, config, &steps);
    tell_unlisted_losses(kind, cx, &what, prior, &steps).await?;
    for path in &diff.stored {
        let message = format!(
            "The platform does not show {path} of {what}, and it cannot be sent. The configured \
             value is stored unchecked."
        );
        cx.warn_at(path, "Stored without a job", message);
    }
    let mut state = diff.planned;
    // An unknown anchor may be the same one, read late, so it never plans a replacement.
    if !is_anchor_known && def.role != Role::Instance {
        unsettle(def, config, &mut state);
    }
    kind.predict(cx, Some(prior), &steps, &mut state);
    if state.at(UNFINISHED).is_true() && state != def.schema.complete(prior) {
        state.extend([
            (UNFINISHED.to_owned(), false.into()),
            (PENDING.to_owned(), Value::Null),
        ]);
    }
    Ok(Plan {
        state,
        steps,
        ..Plan::default()
    })
}

async fn plan_replacement(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    config: &Object,
    diff: Diff,
) -> Result<Plan> {
    let def = kind.definition();
    let (in_place, mut fate) = (in_place(def, cx, prior, &diff).await?, None);
    if in_place != InPlace::Always {
        let what = def.label(prior, &diff.wanted.known);
        decide_replacement(def, prior, config, &diff.fixed).map_err(|it| it.explain(&what))?;
        // A wrong anchor must fail now, before the delete half has taken anything away.
        check_anchor(def, cx, config).await?;
        fate = delete::plan(kind, cx, prior, &Intent::Replace(def.outline(config))).await?;
    }
    let is_name = |name: &String| {
        let is_part =
            *name == def.anchor.attribute || def.identity.iter().any(|it| it.attribute == *name);
        is_part && (config.at(name).is_known() || *name == def.anchor.attribute)
    };
    let is_renamed = diff
        .fixed
        .iter()
        .any(|path| path.names().first().is_some_and(is_name));
    if is_renamed && def.role == Role::Instance {
        unpoisoned(&cx.run().renamed).insert(def.anchor.stored(prior)?);
    }
    let mut plan = plan_create(
        kind,
        &cx.replacing(),
        config,
        fate == Some(Fate::Delete) && !is_renamed,
    )
    .await?;
    if in_place != InPlace::Never {
        // It may be shown as an update, which keeps the prior spelling of what has not changed.
        plan.state = diff.planned;
        unsettle(def, config, &mut plan.state);
        kind.predict(cx, None, &plan.steps, &mut plan.state);
    }
    let deletes_first = def.role == Role::Setting || (def.role != Role::Operation && !is_renamed);
    Ok(Plan {
        replace: diff.fixed,
        deletes_first,
        in_place,
        ..plan
    })
}

/// Makes unknown all that a create on another anchor would decide afresh.
fn unsettle(def: &Definition, config: &Object, planned: &mut Object) {
    let outputs = def
        .schema
        .attributes
        .iter()
        .filter(|it| it.presence == Presence::Computed);
    let outputs = outputs.filter(|it| it.default.is_null() && it.name != PENDING);
    planned.extend(outputs.map(|it| (it.name.clone(), Value::Unknown)));
    def.fields.leave_to_platform(config, planned);
}
