//! Planning a destroy, and carrying it out.

use super::dependence;
use super::outcome::Intent;
use super::warnings::{tell_delete, tell_fate};
use crate::contract::Condition;
use crate::resource::context::Context;
use crate::resource::decide::{
    Existence, Facts, Fate, Left, Refusal, Removal, Step, decide_destroy,
};
use crate::resource::execute::{explain, run, take_away};
use crate::resource::kind::{Kind, Work};
use crate::resource::observe::{
    AsOf, add_dependants, assume, is_held, look, resolve_existing, unmet, without_deleted,
};
use crate::resource::ownership::{Claim, Owner, Stance};
use crate::resource::run::unpoisoned;
use crate::resource::schema::own::ADOPT;
use crate::resource::schema::{Definition, OnDestroy, Params, Role};
use crate::value::{Lookup, Object};
use crate::{InstanceUid, Result};

/// The decision from the state alone.
fn foresee<'a>(
    kind: &dyn Kind,
    cx: &Context,
    prior: &'a Object,
    intent: &'a Intent,
) -> Result<(Removal<'a>, Result<Vec<Step>, Refusal>)> {
    let (def, mut facts) = (kind.definition(), assume(kind, prior));
    let (mode, planned, replacement) = match intent {
        Intent::Destroy(mode) => (*mode, None, None),
        Intent::Planned(fate) => (OnDestroy::Default, Some(*fate), None),
        Intent::Replace(next) => (OnDestroy::Default, None, Some(next)),
    };
    let removal = Removal {
        prior,
        mode,
        planned,
        replacement,
    };
    // Whether it is suspended is for the apply to see.
    if facts.existence == Existence::Suspended {
        facts.existence = Existence::Present;
    }
    if is_held(kind, cx, def.anchor.stored(prior)?, &facts.values) {
        facts.owner = Owner::Another;
    }
    Ok((removal, decide_destroy(def, removal, &facts)))
}

fn fate_of(steps: &[Step]) -> Option<Fate> {
    steps.iter().find_map(|step| match step {
        Step::Forget(why) => Some(Fate::Forget(*why)),
        Step::Suspend => Some(Fate::Suspend),
        Step::Delete { .. } => Some(Fate::Delete),
        _ => None,
    })
}

pub async fn plan(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    intent: &Intent,
) -> Result<Option<Fate>> {
    let (def, undone) = (kind.definition(), kind.undone(prior));
    let (uid, what) = (def.anchor.stored(prior)?, def.label(prior, &undone));
    let (removal, foreseen) = foresee(kind, cx, prior, intent)?;
    let fate = match foreseen {
        Ok(steps) => fate_of(&steps),
        Err(Refusal::Irreversible) if cx.instance(uid).await?.is_deleted => None,
        Err(refusal) => return Err(refusal.explain(&what)),
    };
    // By the apply, other deletes may have run. And if the create comes first, the apply cannot tell
    // it from one that may adopt by default.
    let checks_name = cx.run().options.adopts || (needs_free_name(def) && !cx.is_quiet());
    if let Some(next) = removal
        .replacement
        .filter(|_| fate.is_some() && checks_name)
    {
        check_name(kind, cx, prior, next, cx.is_quiet()).await?;
    }
    let unchanged = Params::default();
    match fate {
        Some(Fate::Delete) => plan_removal(kind, cx, removal, &what).await?,
        Some(Fate::Suspend) => {
            give_up(
                cx,
                &what,
                Stance::Suspends,
                prior,
                kind.claims(uid, &undone),
            )?;
            dependence::record(kind, cx, Stance::Suspends, prior, &unchanged).await?;
        }
        Some(Fate::Forget(Left::AsAsked | Left::NoDelete)) => {
            if def.role == Role::Instance {
                give_up(
                    cx,
                    &what,
                    Stance::Leaves,
                    prior,
                    kind.claims(uid, &unchanged),
                )?;
            }
            dependence::record(kind, cx, Stance::Leaves, prior, &unchanged).await?;
        }
        _ => {}
    }
    fate.inspect(|fate| tell_fate(kind, cx, prior, *fate));
    Ok(fate)
}

/// Claims what a delete takes away, and tells what goes with it or stands in its way.
async fn plan_removal(
    kind: &dyn Kind,
    cx: &Context,
    removal: Removal<'_>,
    what: &str,
) -> Result<()> {
    let (def, prior) = (kind.definition(), removal.prior);
    let (uid, takes_contents) = (def.anchor.stored(prior)?, removal.takes_contents(def));
    let stance = removal_stance(takes_contents);
    let label = match def.role {
        Role::Setting => format!("the removal of {what}"),
        _ => what.to_owned(),
    };
    let undone = kind.undone(prior);
    let claims = [kind.claims(uid, &undone), claims_anywhere(kind, &undone)];
    give_up(cx, &label, stance, prior, claims.concat())?;

    let mut facts = Facts::default();
    let has_dependants = def.manual().is_some_and(|it| !it.dependants.is_empty());
    let is_container = def.role == Role::Instance && !def.is_disposable;
    if !cx.is_quiet() && def.role != Role::SubResource && (has_dependants || is_container) {
        let live = cx.instance(uid).await?;
        if let Some((by, undo)) = cx.claimant(&label, stance).zip(kind.undo(prior, &live)) {
            cx.run().ledger.undo(&by, uid, undo)?;
        }
        add_dependants(kind, cx, prior, &live, AsOf::Run, &mut facts).await?;
        without_deleted(cx, &mut facts);
    }
    tell_delete(def, cx, what, takes_contents, &facts);
    Ok(())
}

/// Writes down the claims of `prior`, which leaves the state.
fn give_up(
    cx: &Context,
    label: &str,
    stance: Stance,
    prior: &Object,
    mut claims: Vec<Claim<'_>>,
) -> Result<()> {
    for claim in &mut claims {
        claim.is_unfinished = Definition::is_unfinished(prior);
    }
    cx.claim(label, stance, claims)
}

/// A sub-resource's claim on its name, by which a create with no known parent meets a delete.
pub fn claims_anywhere<'a>(kind: &'a dyn Kind, values: &Params) -> Vec<Claim<'a>> {
    let def = kind.definition();
    let claims = match def.role {
        Role::SubResource => kind.claims(InstanceUid::UNKNOWN, values),
        _ => Vec::new(),
    };
    Vec::from_iter(claims.into_iter().map(|it| it.under_any_parent(&def.name)))
}

fn removal_stance(takes_contents: bool) -> Stance {
    if takes_contents {
        Stance::Erases
    } else {
        Stance::Deletes
    }
}

pub async fn delete(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    intent: &Intent,
) -> Result<Option<Fate>> {
    let def = kind.definition();
    let (removal, foreseen) = foresee(kind, cx, prior, intent)?;
    let (flags, uid) = (removal.flags(def), def.anchor.stored(prior)?);
    let fate = foreseen.as_deref().ok().and_then(fate_of);
    let fate = fate.filter(|_| def.role != Role::Setting);
    if let (Some(next), Some(fate)) = (removal.replacement, fate) {
        check_can_start(kind, cx, prior, next, fate).await?;
        let label = def.label(next, &kind.values(next)).to_lowercase();
        unpoisoned(&cx.run().replacements).insert(label);
    }
    // With no destroy plan, only the ledger knows of a kept sub-resource that no list shows.
    match fate {
        Some(Fate::Delete) => {
            let (name, stance) = (
                kind.undone(prior),
                removal_stance(removal.takes_contents(def)),
            );
            cx.claim(&def.label(prior, &name), stance, kind.claims(uid, &name))?;
        }
        Some(Fate::Forget(Left::AsAsked)) if def.role == Role::SubResource => {
            dependence::record(kind, cx, Stance::Leaves, prior, &Params::default()).await?;
        }
        _ => {}
    }
    let mut work = Work::new(cx, &flags, kind.values(prior));
    work.anchor = Some(uid);
    match foreseen {
        Ok(steps) if !steps.iter().any(Step::writes) => drop(run(kind, &mut work, &steps).await?),
        // It may be gone with its anchor.
        Ok(_) | Err(Refusal::HoldsData | Refusal::Irreversible) => {
            take_away(kind, &mut work, removal).await?
        }
        Err(refusal) => return Err(explain(kind, &work, refusal)),
    }
    if let Some(fate) = fate_of(&work.done).filter(|it| Some(*it) != removal.planned) {
        tell_fate(kind, cx, prior, fate);
    }
    Ok(fate_of(&work.done))
}

/// Refuses to give `prior` up for a replacement that could not be created.
async fn check_can_start(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    next: &Object,
    fate: Fate,
) -> Result<()> {
    let (def, values) = (kind.definition(), kind.values(next));
    let checks = async {
        if fate == Fate::Delete {
            for (service, text, _) in def.references(next, &values) {
                cx.resolve(service, &text).await?;
            }
            check_surroundings(def, cx, next, &values).await?;
        }
        match needs_free_name(def) {
            true => check_name(kind, cx, prior, next, true).await,
            false => Ok(()),
        }
    };
    let what = Definition::label(def, prior, &kind.values(prior));
    checks.await.map_err(|error| {
        error.map_message(|cause| {
            format!("{what} was not deleted, since its replacement could not be created: {cause}")
        })
    })
}

/// Fails if what the replacement `next` refers to does not meet its prerequisites.
async fn check_surroundings(
    def: &Definition,
    cx: &Context,
    next: &Object,
    values: &Params,
) -> Result<()> {
    let Some(manual) = def.manual().filter(|_| def.role == Role::Instance) else {
        return Ok(());
    };
    // An outline has references alone, and what the old instance has made may go with it.
    let can_tell =
        |it: &&Condition| !it.of.is_empty() && it.same_as.is_none() && it.lacks.is_none();
    let conditions = Vec::from_iter(manual.requires.iter().filter(can_tell).cloned());
    let values = resolve_existing(&def.fields, cx, values).await;
    match unmet(def, cx, &conditions, &values, true).await? {
        rules if rules.is_empty() => Ok(()),
        rules => Err(Refusal::Unmet(rules).explain(&def.label(next, &values))),
    }
}

/// A disposable sub-resource is cheap to lose, and the create of its replacement tells soon enough.
fn needs_free_name(def: &Definition) -> bool {
    def.role == Role::Instance || !def.is_disposable
}

/// Fails if the replacement `next` has a new name that is taken, and may not adopt.
async fn check_name(
    kind: &dyn Kind,
    cx: &Context,
    prior: &Object,
    next: &Object,
    is_applying: bool,
) -> Result<()> {
    let (def, values) = (kind.definition(), kind.values(next));
    if def.role == Role::Setting
        || next.at(ADOPT).is_true()
        || def.has_same_name(prior, next) != Some(false)
    {
        return Ok(());
    }
    let mut work = Work::new(cx, next, values.clone());
    let facts = look(kind, &mut work, &values).await?;
    let is_same = |uid: InstanceUid| {
        def.anchor.stored(prior).ok() == Some(uid)
            && def.name_in(&values) == def.name_in(&kind.values(prior))
    };
    // With create_before_destroy the replacement holds it by now.
    let is_free = work
        .anchor
        .is_none_or(|uid| is_same(uid) || (is_applying && is_held(kind, cx, uid, &values)));
    match facts.existence {
        Existence::Present | Existence::Suspended if !is_free => {
            Err(explain(kind, &work, Refusal::Taken))
        }
        _ => Ok(()),
    }
}
