//! Reading the other instances that the rules of the services overlay are about.
//!
//! They are those that a resource refers to, and that these refer to in turn.

use std::sync::Arc;

use super::candidates::Scan;
use super::names::is_bare;
use crate::client::{Instance, InstanceQuery};
use crate::contract::{Condition, Hop, Level, PARENT, STATUS, ServiceSpec};
use crate::resource::context::Context;
use crate::resource::decide::{Absent, Check, applies, is_broken, supply};
use crate::resource::links::{reported_at, uid_at, values_at};
use crate::resource::model::BrokenRule;
use crate::value::{Lookup, Value};
use crate::{InstanceUid, Result};

/// The resource whose rules are checked.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    /// The service of its anchor.
    pub service: &'a ServiceSpec,
    /// The instance that it lies in or acts on, unless it is an instance itself.
    pub parent: Option<&'a Arc<Instance>>,
    /// The instances that do not count: itself, and the one that it replaces.
    pub apart: &'a [InstanceUid],
    /// Whether it refers to something that does not exist yet.
    pub awaits_others: bool,
    /// The services of the instances that it is declared to come after.
    pub after: &'a [&'a str],
}

/// Those of `checks` that the platform's present state breaks.
pub async fn broken_rules(
    scan: Scan<'_>,
    checked: Checked<'_>,
    checks: &[Check<'_>],
) -> Result<Vec<BrokenRule>> {
    let mut broken = Vec::new();
    for check in checks {
        if check.is_due() {
            broken.extend(breach(scan, checked, check).await?);
        }
    }
    broken.dedup();
    Ok(broken)
}

async fn breach(
    scan: Scan<'_>,
    checked: Checked<'_>,
    check: &Check<'_>,
) -> Result<Option<BrokenRule>> {
    let rule = check.rule;
    let own = with_parent(check, checked.parent);
    if !applies(rule, &own) {
        return Ok(None);
    }
    let mut broken = BrokenRule::new(rule, &check.place, "");
    broken.is_about_another = true;
    if rule.alone {
        return Ok((!is_alone(scan, checked, rule, &own).await?).then_some(broken));
    }
    if let Some(service) = &rule.account_has {
        let has = account_has(scan.cx, checked, service).await?;
        return Ok((has == Some(rule.not)).then_some(broken));
    }

    let parent = checked.parent.map(|it| it.uid);
    let other = match checked.parent.filter(|_| rule.of == [PARENT]) {
        Some(parent) => Some(parent.clone()),
        None => visible(scan.cx, subject_of(scan.cx, rule, &own, parent).await?).await?,
    };
    let Some(other) = other.filter(|it| it.is_created && !it.is_deleted) else {
        return Ok(None);
    };
    let shown = shown_for(rule, &other);

    if let Some(share) = &check.share {
        let Some(has) = supply(rule, &own, &shown, Absent::IsUnset) else {
            return Ok(None);
        };
        broken.finding = format!("It needs {}, and {} has {has}.", share.amount, other.name);
        return Ok((share.amount > has).then_some(broken));
    }
    // A list with nothing in it may be one that this installation does not fill.
    let lists_nothing = values_at(&shown, &rule.param)
        .iter()
        .all(|it| it.is_blank());
    if rule.has.is_some() && (lists_nothing || other.is_suspended()) {
        broken.level = broken.level.max(Level::Guess);
    }
    Ok(is_broken(rule, &own, &shown, Absent::IsUnset).then_some(broken))
}

async fn is_alone(
    scan: Scan<'_>,
    checked: Checked<'_>,
    rule: &Condition,
    own: &Value,
) -> Result<bool> {
    let Some(target) = uid_at(own, &rule.param) else {
        return Ok(true);
    };
    let hop = Hop::new(checked.service, &rule.param);
    // A create erases nothing, so one that cannot be placed is left for the platform to judge.
    let found = scan.referring(&hop, &[target]).await?;
    let mut others = found.matching.iter();
    Ok(others.all(|(row, ..)| checked.apart.contains(&row.uid)))
}

/// Whether the account has another instance of `service`, if that can be told. It takes only a list.
async fn account_has(cx: &Context, checked: Checked<'_>, service: &str) -> Result<Option<bool>> {
    let id = checked.service.overlay.counted.get(service).copied();
    if id.is_none() || checked.awaits_others || checked.after.contains(&service) {
        return Ok(None);
    }
    let query = InstanceQuery {
        service: id,
        ..InstanceQuery::default()
    };
    let rows = match cx.rows(&query).await {
        Err(error) if error.is_refusal() => return Ok(None),
        rows => rows?,
    };
    let mut others = rows.iter().filter(|it| !checked.apart.contains(&it.uid));
    Ok(Some(others.any(|it| !is_bare(it) && !it.is_deleted)))
}

/// What `rule` tests of `live`, which may be its status.
fn shown_for(rule: &Condition, live: &Instance) -> Value {
    let paths = rule.where_other.keys().chain([&rule.param]);
    let mut shown = reported_at(live, &Vec::from_iter(paths.map(String::as_str)));
    if let Value::Object(all) = &mut shown {
        let status = match live.is_suspended() {
            true => "suspended",
            false => &live.status,
        };
        all.insert(STATUS.to_owned(), status.into());
    }
    shown
}

/// The own values of `check`, with those of the `parent` wherever it has none.
pub fn with_parent(check: &Check<'_>, parent: Option<&Arc<Instance>>) -> Value {
    fn merged(own: &Value, inherited: &Value) -> Value {
        match (own, inherited) {
            (Value::Null, _) => inherited.clone(),
            (Value::Object(members), Value::Object(all)) => {
                let keys = members.keys().chain(all.keys());
                let value = |key: &String| (key.clone(), merged(own.at(key), inherited.at(key)));
                Value::Object(keys.map(value).collect())
            }
            _ => own.clone(),
        }
    }
    let inherited = parent.map(|it| reported_at(it, &check.rule.own_paths()));
    merged(&check.own, &inherited.unwrap_or_default())
}

/// The instance that a condition is about, for a resource with the parameters `own`.
pub async fn subject_of(
    cx: &Context,
    condition: &Condition,
    own: &Value,
    parent: Option<InstanceUid>,
) -> Result<Option<InstanceUid>> {
    let mut uid = match condition.of.first().map(String::as_str) {
        Some(PARENT) => parent,
        first => first.and_then(|path| uid_at(own, path)),
    };
    for path in condition.of.iter().skip(1) {
        let Some(live) = visible(cx, uid).await? else {
            return Ok(None);
        };
        // A suspended vApp has stopped its machines, whatever their own status says.
        if condition.shared && condition.while_running && live.is_suspended() {
            return Ok(None);
        }
        uid = uid_at(&reported_at(&live, &[path]), path);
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
