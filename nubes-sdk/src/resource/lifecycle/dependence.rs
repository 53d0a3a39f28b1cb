//! Writing in the ledger what a resource that stays on the platform needs of others.

use std::sync::Arc;

use crate::contract::Manual;
use crate::contract::conventions::Convention;
use crate::resource::context::Context;
use crate::resource::decide::{applies, is_met, text_at, values_at};
use crate::resource::kind::Kind;
use crate::resource::observe::{parsed, subject_of};
use crate::resource::ownership::{Claimant, Need, Stance, Thing, Tie};
use crate::resource::schema::own::{KEEP, STATE_PARAMS};
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result};

/// Records what the resource `state` depends on. It lets go of the references among `changes`.
pub async fn record(
    kind: &dyn Kind,
    cx: &Context,
    stance: Stance,
    state: &Object,
    changes: &Params,
) -> Result<()> {
    let (def, values) = (kind.definition(), kind.values(state));
    let Some(by) = cx
        .claimant(&def.label(state, &values), stance)
        .filter(|_| !cx.is_quiet())
    else {
        return Ok(());
    };
    match (def.role, def.manual()) {
        (Role::SubResource, _) => {
            let ties = of_sub_resource(def, def.anchor.stored(state)?, state, &values);
            cx.run().ledger.tie(&by, ties)
        }
        (Role::Instance, Some(manual)) => of_instance(cx, &by, manual, state, changes).await,
        _ => Ok(()),
    }
}

/// A sub-resource lies inside its parent, and may name others of that parent's.
fn of_sub_resource(
    def: &Definition,
    parent: InstanceUid,
    state: &Object,
    values: &Params,
) -> Vec<(Thing, Tie)> {
    let is_missed = state.at(KEEP).is_true() || (!def.is_disposable && def.can_delete);
    let mut ties = Vec::from_iter(is_missed.then(|| (Thing::instance(parent), Tie::Inside)));
    for field in def.fields.all() {
        let (list, tie) = match field.conventions {
            // That is its own name.
            _ if def.identity.len() == 1 && def.is_name(field) => continue,
            [.., Convention::InsidePart(list)] => (list, Tie::Inside),
            [.., Convention::UsesPart(list)] => (list, Tie::Uses),
            _ => continue,
        };
        if let Some(name) = values.get(field).as_str() {
            ties.push((Thing::part(parent, list, Some(name.to_lowercase())), tie));
        }
    }
    ties
}

/// The services overlay says which references of an instance bind it, and what it needs.
async fn of_instance(
    cx: &Context,
    by: &Arc<Claimant>,
    manual: &Manual,
    state: &Object,
    changes: &Params,
) -> Result<()> {
    let mut params = state
        .at(STATE_PARAMS)
        .as_object()
        .cloned()
        .unwrap_or_default();
    params
        .values_mut()
        .for_each(|it| *it = parsed(std::mem::take(it)));
    let (own, changes) = (
        Value::Object(params),
        Value::Object(changes.clone().into_payload()),
    );
    let stays = |path: &String| values_at(&changes, path).is_empty();

    for (paths, tie) in [
        (&manual.inside, Tie::Inside),
        (&manual.stores_in, Tie::StoresIn),
        (&manual.uses, Tie::Uses),
    ] {
        let targets = paths
            .iter()
            .filter(|it| stays(it))
            .filter_map(|it| InstanceUid::parse(&text_at(&own, it)));
        cx.run()
            .ledger
            .tie(by, targets.map(|uid| (Thing::instance(uid), tie)).collect())?;
    }
    for condition in manual.requires.iter().chain(&manual.holds) {
        if applies(condition, &own)
            && condition.entry.iter().all(stays)
            && let Ok(Some(subject)) = subject_of(cx, condition, &own).await
        {
            let (condition, own, says) = (condition.clone(), own.clone(), condition.says.clone());
            let is_met = Box::new(move |params: &Value| is_met(&condition, &own, params));
            cx.run().ledger.need(by, subject, Need { says, is_met })?;
        }
    }
    Ok(())
}
