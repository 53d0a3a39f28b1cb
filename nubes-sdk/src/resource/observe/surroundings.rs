//! What an instance depends on, and what depends on it.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::client::{Instance, InstanceQuery, InstanceRow, list_all};
use crate::contract::{Condition, Dependant, Link, Manual};
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, applies, is_met, text_at};
use crate::resource::kind::Kind;
use crate::resource::ownership::{Stance, Thing, Undo};
use crate::resource::run::unpoisoned;
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result, ServiceId};

/// How many instances are read at a time.
const WIDTH: usize = 10;

/// What `live` reports, parameters and outputs in one object.
pub fn reported(live: &Instance) -> Value {
    let all = live.out.iter().chain(&live.params);
    Value::Object(
        all.map(|(key, json)| (key.clone(), parsed(json.into())))
            .collect(),
    )
}

/// A structure may be reported, and is stored, as JSON text.
pub fn parsed(value: Value) -> Value {
    let text = value.as_str().filter(|it| it.starts_with(['{', '[']));
    let json = text.and_then(|it| it.parse::<serde_json::Value>().ok());
    json.map_or(value, Value::from)
}

/// The instance that a condition is about, for an instance with the parameters `own`.
pub async fn subject_of(
    cx: &Context,
    condition: &Condition,
    own: &Value,
) -> Result<Option<InstanceUid>> {
    let mut uid = condition
        .of
        .first()
        .and_then(|path| InstanceUid::parse(&text_at(own, path)));
    for path in condition.of.iter().skip(1) {
        let Some(live) = visible(cx, uid).await? else {
            return Ok(None);
        };
        uid = InstanceUid::parse(&text_at(&reported(&live), path));
    }
    Ok(uid)
}

/// What a token may not see, or what reports nothing, is left for the platform to judge.
async fn visible(cx: &Context, uid: Option<InstanceUid>) -> Result<Option<Arc<Instance>>> {
    let Some(uid) = uid else { return Ok(None) };
    match cx.instance(uid).await {
        Err(error) if error.is_refusal() => Ok(None),
        read => Ok(Some(read?).filter(|live| !live.params.is_empty())),
    }
}

/// The rules among `conditions` that a create with `values` breaks.
///
/// A plan counts what another of its resources sets, and spares the search for neighbours.
pub async fn unmet(
    def: &Definition,
    cx: &Context,
    conditions: &[Condition],
    values: &Params,
    is_plan: bool,
) -> Result<Vec<String>> {
    let (own, mut broken) = (Value::Object(values.clone().into_payload()), Vec::new());
    for condition in conditions.iter().filter(|it| applies(it, &own)) {
        let holds = match (condition, def.anchor.service_id()) {
            (
                Condition {
                    alone: true, param, ..
                },
                Some(service),
            ) => {
                let target = text_at(&own, param);
                is_plan || referring(cx, service, param, &target).await?.is_empty()
            }
            _ if condition.of.is_empty() => is_met(condition, &own, &own),
            _ => match visible(cx, subject_of(cx, condition, &own).await?).await? {
                Some(live) => {
                    let code = condition.param.split('.').next().unwrap_or_default();
                    let will_meet = |it: Value| {
                        !it.is_known()
                            || is_met(
                                condition,
                                &own,
                                &Value::Object([(code.to_owned(), it)].into()),
                            )
                    };
                    is_met(condition, &own, &reported(&live))
                        || (is_plan
                            && cx
                                .run()
                                .ledger
                                .values_of(live.uid, code)
                                .into_iter()
                                .any(will_meet))
                }
                None => true,
            },
        };
        broken.extend((!holds).then(|| condition.says.clone()));
    }
    Ok(broken)
}

/// Adds to `facts` the prerequisites that are not met, if an instance is yet to be created with `values`.
pub async fn add_unmet(
    def: &Definition,
    cx: &Context,
    values: &Params,
    facts: &mut Facts,
) -> Result<()> {
    let is_needed = def.role == Role::Instance
        && matches!(facts.existence, Existence::Absent | Existence::Empty);
    if let Some(manual) = def.manual().filter(|_| is_needed) {
        facts.unmet = unmet(def, cx, &manual.requires, values, false).await?;
    }
    Ok(())
}

/// Adds to `facts` what a delete of `state` would take along, and what stands in its way.
pub async fn add_dependants(
    kind: &dyn Kind,
    cx: &Context,
    state: &Object,
    live: &Instance,
    facts: &mut Facts,
) -> Result<()> {
    let (def, undo) = (kind.definition(), kind.undo(state, live));
    let is_itself = kind
        .claims(live.uid, &Params::default())
        .iter()
        .any(|it| it.is_itself);
    facts.contents = kind.parts_in(live);
    for Dependant {
        service,
        name,
        link,
    } in def.manual().iter().flat_map(|it: &&Manual| &it.dependants)
    {
        let (found, says) = match (link, &undo) {
            (Link::Inside(path) | Link::Uses(path), _) if is_itself => (
                referring(cx, *service, path, &live.uid.to_string()).await?,
                "",
            ),
            (Link::Requires(condition), Some(undo)) => (
                deprived(cx, *service, condition, live.uid, undo).await?,
                &*condition.says,
            ),
            _ => continue,
        };
        let named = found.iter().map(|row| {
            let label = format!("{name} {:?} ({}, {})", row.name, row.uid, row.status);
            (
                Thing::instance(row.uid),
                [label, says.to_owned()].join(if says.is_empty() { "" } else { ". " }),
            )
        });
        match link {
            Link::Inside(_) => facts.contents.extend(named),
            _ => facts.users.extend(named),
        }
    }
    Ok(())
}

/// Drops from `facts` what this run's plan deletes anyway.
pub fn without_deleted(cx: &Context, facts: &mut Facts) {
    for found in [&mut facts.contents, &mut facts.users] {
        found.retain(|(thing, _)| {
            !cx.run()
                .ledger
                .has(thing, &[Stance::Deletes, Stance::Erases])
        });
    }
}

/// The instances of `service` that need of `target` what `undo` would take away.
async fn deprived(
    cx: &Context,
    service: ServiceId,
    condition: &Condition,
    target: InstanceUid,
    undo: &Undo,
) -> Result<Vec<InstanceRow>> {
    let breaks =
        |own: &Value| is_met(condition, own, &undo.before) && !is_met(condition, own, &undo.after);
    let (code, mut found) = (
        condition.param.split('.').next().unwrap_or_default(),
        Vec::new(),
    );
    if undo.before.at(code) != undo.after.at(code) {
        for row in rows(cx, service).await? {
            let own = reported(&*cx.instance(row.uid).await?);
            if applies(condition, &own)
                && breaks(&own)
                && subject_of(cx, condition, &own).await? == Some(target)
            {
                found.push(row);
            }
        }
    }
    Ok(found)
}

/// The instances of `service` whose reference `path` is `target`. The platform's helpers are left out.
///
/// A list shows no parameters. So each instance is read once a run, and again only if it seems to match.
async fn referring(
    cx: &Context,
    service: ServiceId,
    path: &str,
    target: &str,
) -> Result<Vec<InstanceRow>> {
    let refers = async |row: InstanceRow| {
        let key = (row.uid, path.to_owned());
        let known = unpoisoned(&cx.run().reads.references).get(&key).cloned();
        if known.is_some_and(|it| {
            it != target
                && !it.is_empty()
                && !cx
                    .run()
                    .ledger
                    .has(&Thing::instance(row.uid), &[Stance::Applied])
        }) {
            return Ok(None);
        }
        let live = cx.instance(row.uid).await?;
        let actual = text_at(&reported(&live), path);
        let is_it = actual == target && live.is_created && !live.is_deleted;
        unpoisoned(&cx.run().reads.references).insert(key, actual);
        Ok(is_it.then_some(row))
    };
    let reads = Vec::from_iter(rows(cx, service).await?.into_iter().map(refers));
    stream::iter(reads)
        .buffered(WIDTH)
        .try_filter_map(async |it| Ok(it))
        .try_collect()
        .await
}

async fn rows(cx: &Context, service: ServiceId) -> Result<Vec<InstanceRow>> {
    let query = InstanceQuery {
        service: Some(service),
        skip_auxiliary: true,
        ..InstanceQuery::default()
    };
    cx.options().guard(list_all(cx.run().api()?, &query)).await
}
