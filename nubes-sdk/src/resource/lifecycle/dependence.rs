//! Writing in the ledger what a resource that stays on the platform needs of others.

use crate::contract::Condition;
use crate::contract::conventions::Convention;
use crate::resource::context::Context;
use crate::resource::decide::{applies, is_met, text_at, values_at};
use crate::resource::kind::Kind;
use crate::resource::observe::{parsed, subject_of};
use crate::resource::ownership::{Need, Stance, Thing, Tie};
use crate::resource::schema::own::{KEEP, STATE_PARAMS};
use crate::resource::schema::{Params, Role};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result};

/// Records what the resource `state` depends on. It lets go of the references among `changes`.
pub async fn record(
    kind: &dyn Kind,
    cx: &Context,
    what: &str,
    stance: Stance,
    state: &Object,
    changes: &Params,
) -> Result<()> {
    let (def, ledger) = (kind.definition(), &cx.run().ledger);
    let (Some(by), Some(manual), false) = (cx.claimant(what, stance), def.manual(), cx.is_quiet())
    else {
        return Ok(());
    };
    let (anchor, mut ties) = (def.anchor.stored(state)?, Vec::new());
    if def.role == Role::SubResource {
        let is_kept = state.at(KEEP).is_true() || (!def.is_disposable && def.can_delete);
        ties.extend(is_kept.then(|| (Thing::instance(anchor), Tie::Inside)));
        let values = kind.values(state);
        for field in def
            .fields
            .all()
            .iter()
            .filter(|it| !matches!(def.identity.as_slice(), [only] if only.code == it.code))
        {
            let (part, tie) = match field.conventions {
                [.., Convention::InsidePart(list)] => (list, Tie::Inside),
                [.., Convention::UsesPart(list)] => (list, Tie::Uses),
                _ => continue,
            };
            let key = values.get(field).as_str().map(str::to_lowercase);
            ties.extend(key.map(|key| {
                (
                    Thing {
                        instance: anchor,
                        part: (*part).to_owned(),
                        key: Some(key),
                    },
                    tie,
                )
            }));
        }
    }
    if def.role == Role::Instance
        && (manual.inside.len() + manual.uses.len() + manual.requires.len() + manual.holds.len())
            > 0
    {
        let stored = state.at(STATE_PARAMS).as_object().into_iter().flatten();
        let own = Value::Object(
            stored
                .map(|(code, it)| (code.clone(), parsed(it.clone())))
                .collect(),
        );
        let changes = Value::Object(changes.clone().into_payload());
        let links = manual
            .inside
            .iter()
            .map(|it| (it, Tie::Inside))
            .chain(manual.uses.iter().map(|it| (it, Tie::Uses)));
        for (path, tie) in links.filter(|(path, _)| values_at(&changes, path).is_empty()) {
            ties.extend(
                InstanceUid::parse(&text_at(&own, path)).map(|uid| (Thing::instance(uid), tie)),
            );
        }
        let conditions = manual.requires.iter().chain(&manual.holds);
        let stays = |it: &&Condition| {
            it.entry
                .iter()
                .all(|path| values_at(&changes, path).is_empty())
        };
        for condition in conditions.filter(|it| applies(it, &own)).filter(stays) {
            if let Ok(Some(subject)) = subject_of(cx, condition, &own).await {
                let (says, condition, own) =
                    (condition.says.clone(), condition.clone(), own.clone());
                let is_met = Box::new(move |params: &Value| is_met(&condition, &own, params));
                ledger.need(&by, subject, Need { says, is_met })?;
            }
        }
    }
    ledger.tie(&by, ties)
}
