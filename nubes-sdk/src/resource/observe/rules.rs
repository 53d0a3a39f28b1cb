//! Reading what the rules of the services overlay are about.

use std::sync::Arc;

use super::candidates::Scan;
use crate::client::Instance;
use crate::contract::{Condition, Hop};
use crate::resource::context::Context;
use crate::resource::decide::{applies, is_met};
use crate::resource::links::{reported, uid_at};
use crate::resource::model::BrokenRule;
use crate::resource::schema::{Definition, Params};
use crate::value::Value;
use crate::{InstanceUid, Result};

/// The prerequisites and the advice that a create with `values` goes against.
///
/// `apart` is an instance that does not count: the one that the create replaces or finishes.
pub async fn broken_rules(
    scan: Scan<'_>,
    def: &Definition,
    values: &Params,
    apart: &[InstanceUid],
) -> Result<Vec<BrokenRule>> {
    let own = Value::Object(values.clone().into_payload());
    let prerequisites = def.rules.requires.iter().map(|it| (it, false));
    let advice = def.rules.advises.iter().map(|it| (it, true));
    let mut broken = Vec::new();
    for (condition, is_advice) in Vec::from_iter(prerequisites.chain(advice)) {
        if applies(condition, &own) && !holds(scan, def, condition, &own, apart).await? {
            let says = condition.says.clone();
            broken.push(BrokenRule { says, is_advice });
        }
    }
    Ok(broken)
}

async fn holds(
    scan: Scan<'_>,
    def: &Definition,
    condition: &Condition,
    own: &Value,
    apart: &[InstanceUid],
) -> Result<bool> {
    if condition.alone {
        let (Some(service), Some(target)) = (&def.anchor.service, uid_at(own, &condition.param))
        else {
            return Ok(true);
        };
        let hop = Hop::new(service, &condition.param);
        // A create erases nothing, so one that cannot be placed is left for the platform to judge.
        let found = scan.referring(&hop, &[target]).await?;
        return Ok(found
            .matching
            .iter()
            .all(|(row, ..)| apart.contains(&row.uid)));
    }
    if condition.of.is_empty() {
        return Ok(is_met(condition, own, own));
    }
    let subject = subject_of(scan.cx, condition, own).await?;
    let subject = visible(scan.cx, subject).await?;
    Ok(subject.is_none_or(|live| is_met(condition, own, &reported(&live))))
}

/// The instance that a condition is about, for an instance with the parameters `own`.
pub async fn subject_of(
    cx: &Context,
    condition: &Condition,
    own: &Value,
) -> Result<Option<InstanceUid>> {
    let mut uid = condition.of.first().and_then(|path| uid_at(own, path));
    for path in condition.of.iter().skip(1) {
        let Some(live) = visible(cx, uid).await? else {
            return Ok(None);
        };
        uid = uid_at(&reported(&live), path);
    }
    Ok(uid)
}

/// What a token may not see, or what reports nothing, is left for the platform to judge.
pub async fn visible(cx: &Context, uid: Option<InstanceUid>) -> Result<Option<Arc<Instance>>> {
    let Some(uid) = uid else { return Ok(None) };
    match cx.instance(uid).await {
        Err(error) if error.is_refusal() => Ok(None),
        read => Ok(Some(read?).filter(|live| !live.params.is_empty())),
    }
}
