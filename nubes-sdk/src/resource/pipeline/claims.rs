//! Writing a decision in the ledger: what the resource holds, and what it needs of others.

use std::sync::Arc;

use super::{label, rules};
use crate::client::is_suspended;
use crate::resource::decide::{Case, applies, is_met, locate};
use crate::resource::kind::{Kind, Work};
use crate::resource::ledger::{Claim, Claimant, Intent, Need, Thing};
use crate::resource::links::{stored_params, to_instances, values_at};
use crate::resource::model::{Decision, Facts, Goal, Phase, Prior, Step, Want};
use crate::resource::observe::subject_of;
use crate::resource::schema::own::{STATE_PARAMS, STATUS, SUSPENDED};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result};

/// Writes down what `decision` claims, and fails if that clashes with another entry.
pub async fn record(
    kind: &dyn Kind,
    work: &Work<'_>,
    facts: &Facts,
    decision: &Decision,
) -> Result<()> {
    let Some(by) = decision.intent.and_then(|it| claimant(kind, work, it)) else {
        return Ok(());
    };
    let ledger = &work.cx.run().ledger;
    ledger.record(&by, claims(kind, work, by.intent))?;
    let case = Case {
        def: kind.definition(),
        request: &work.request,
        phase: work.phase,
        facts,
    };
    rules::record(case, work, &by, decision).await?;

    let undo = facts.sight.get().and_then(|it| it.undo.clone());
    if let (Some(undo), Some(anchor), Phase::Plan) = (undo, work.anchor, work.phase)
        && by.intent.removes()
    {
        ledger.undo(&by, anchor, undo)?;
    }
    let stays = matches!(by.intent, Intent::Holds | Intent::Suspends | Intent::Leaves);
    match work.request.prior {
        Prior::Stored(state) if stays && work.phase != Phase::Replan => {
            record_dependence(kind, work, &by, state).await
        }
        _ => Ok(()),
    }
}

/// Writes down that the resource is now in effect. A rival that comes later gets the error.
pub fn record_applied(kind: &dyn Kind, work: &Work<'_>) {
    let intent = match work.request.wanted().map(|it| it.goal) {
        None => return,
        Some(Goal::Adopt) if work.history.has_done(&Step::Adopt) => Intent::Adopted,
        Some(_) => Intent::Applied,
    };
    if let Some(by) = claimant(kind, work, intent) {
        let ledger = &work.cx.run().ledger;
        ledger.record(&by, claims(kind, work, intent)).ok();
    }
}

/// The entry as the ledger names it. A call that is about no entry claims nothing.
fn claimant(kind: &dyn Kind, work: &Work<'_>, intent: Intent) -> Option<Arc<Claimant>> {
    let is_replaced = match &work.request.want {
        Want::Absent(removal) => removal.successor().is_some(),
        Want::Present(_) => false,
    };
    Some(Arc::new(Claimant {
        entry: work.cx.entry()?.to_owned(),
        label: label(kind, work),
        intent,
        is_replaced,
        is_first_plan: work.phase == Phase::Plan,
    }))
}

fn claims<'a>(kind: &'a dyn Kind, work: &Work<'_>, intent: Intent) -> Vec<Claim<'a>> {
    let def = kind.definition();
    let attributes = work.request.attributes;
    let values = match work.request.wanted() {
        Some(wanted) => {
            let name = def.name_parts(&work.known);
            let written = name.overlaid(&wanted.written);
            written.patched(def.fields.slots(), &wanted.values)
        }
        None => kind.undone(attributes),
    };
    let written_anchor = attributes.at(&def.anchor.attribute).as_str();
    let uid = written_anchor.and_then(InstanceUid::parse);
    let anchor = work.anchor.or(uid);
    let mut claims = anchor.map_or(Vec::new(), |uid| kind.claims(uid, &values));
    if matches!(intent, Intent::Suspends | Intent::Leaves) {
        claims.retain(|it| it.is_itself);
    }

    // A name is claimed as it is written, so the claim does not depend on any lookup.
    if uid.is_none()
        && let Some(name) = def.written_name(attributes, &values)
    {
        let last = def.identity.first().map(|it| &it.attribute);
        let attribute = last.unwrap_or(&def.anchor.attribute);
        claims.push(Claim {
            remedy: claims.first().and_then(|it| it.remedy.clone()),
            ..Claim::itself(Thing::name(name), attribute)
        });
    }
    claims
}

/// Writes down what the resource in `state`, which stays on the platform, needs of others.
async fn record_dependence(
    kind: &dyn Kind,
    work: &Work<'_>,
    by: &Arc<Claimant>,
    state: &Object,
) -> Result<()> {
    let def = kind.definition();
    let ledger = &work.cx.run().ledger;
    ledger.tie(by, kind.ties(def.anchor.stored(state)?, state))?;

    // During an apply the platform itself shows which instances are inside another.
    if work.phase != Phase::Plan || !def.depends_on_instances() {
        return Ok(());
    }
    let rules = &def.rules;
    let own = stored_params(state.at(STATE_PARAMS));
    let changes = work.request.wanted().map(|it| it.values.clone());
    let changes = Value::Object(changes.unwrap_or_default().into_payload());
    let stays = |path: &str| values_at(&changes, path).is_empty();

    let links = to_instances(rules, &own).into_iter();
    let links = links.filter(|link| stays(link.path));
    ledger.tie(
        by,
        links
            .map(|it| (Thing::instance(it.target), it.tie))
            .collect(),
    )?;

    // What only a modify sets may be another resource's, which the same run undoes.
    let is_its_own = |path: &String| {
        let (_, field) = locate(&def.fields, path, None);
        field.is_some_and(|it| it.create.is_some())
    };
    for condition in rules.requires.iter().chain(&rules.holds) {
        let mut own_params = condition.entry.iter().chain(&condition.unless);
        let is_needed = applies(condition, &own)
            && condition.entry.iter().all(is_its_own)
            && own_params.all(|path| stays(path))
            && (!condition.while_running || will_run(work, by.intent, state));
        if is_needed && let Ok(Some(subject)) = subject_of(&work.cx, condition, &own, None).await {
            let says = condition.says.clone();
            let condition = condition.clone();
            let own = own.clone();
            let is_met = Box::new(move |params: &Value| is_met(&condition, &own, params));
            ledger.need(by, subject, Need { says, is_met })?;
        }
    }
    Ok(())
}

fn will_run(work: &Work<'_>, intent: Intent, state: &Object) -> bool {
    let was_suspended = is_suspended(&state.at(STATUS).to_text());
    match (intent, work.request.attributes.at(SUSPENDED)) {
        (Intent::Suspends, _) => false,
        (Intent::Holds, Value::Bool(suspended)) => !suspended,
        _ => !was_suspended,
    }
}
