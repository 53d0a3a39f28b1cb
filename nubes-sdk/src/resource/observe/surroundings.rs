//! What an instance depends on, and what depends on it.

use std::sync::Arc;

use futures_util::future::try_join_all;

use super::census::{self, AsOf, Question};
use crate::client::Instance;
use crate::contract::{Condition, Dependant, Link};
use crate::resource::context::Context;
use crate::resource::decide::{Existence, Facts, applies, is_met, text_at};
use crate::resource::kind::Kind;
use crate::resource::ownership::{Stance, Thing, Undo};
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Lookup, Object, Value, dns_name};
use crate::{InstanceUid, Result, ServiceId};

/// Stands for any value of an instance that reports none.
const NO_PARAMS: &str = "?";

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
pub async fn visible(cx: &Context, uid: Option<InstanceUid>) -> Result<Option<Arc<Instance>>> {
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
                let same = [(param.as_str(), text_at(&own, param))];
                is_plan
                    || having(cx, service, None, &same, AsOf::Now)
                        .await?
                        .is_empty()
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
    as_of: AsOf,
    facts: &mut Facts,
) -> Result<()> {
    let (def, undo) = (kind.definition(), kind.undo(state, live));
    let is_itself = kind
        .claims(live.uid, &Params::default())
        .iter()
        .any(|it| it.is_itself);
    let undo = &undo;
    let look = async |other: &Dependant| -> Result<Vec<(Thing, String)>> {
        let named = |found: Vec<Arc<Instance>>, before: &str, after: &str| {
            let one = |it: &Arc<Instance>| {
                let label = label(&other.name, it);
                (Thing::instance(it.uid), format!("{before}{label}{after}"))
            };
            Vec::from_iter(found.iter().map(one))
        };
        let with = async |path: &str, value: String, as_of| {
            having(
                cx,
                other.service,
                Some(&other.changeable),
                &[(path, value)],
                as_of,
            )
            .await
        };
        Ok(match (&other.link, undo) {
            (link @ (Link::Inside(path) | Link::StoresIn(path)), _) if is_itself => {
                let found = with(path, live.uid.into(), as_of).await?;
                let inside = match link {
                    Link::StoresIn(_) => named(found, "what ", " keeps there"),
                    _ => named(found, "", ""),
                };
                let unplaced = with(path, NO_PARAMS.into(), AsOf::Run).await?;
                [
                    inside,
                    named(unplaced, "perhaps ", ", which does not report where it is"),
                ]
                .concat()
            }
            (Link::Uses(path), _) if is_itself => {
                named(with(path, live.uid.into(), as_of).await?, "", "")
            }
            (Link::Requires(condition), Some(undo)) => {
                let found = deprived(cx, other.service, condition, live.uid, undo, as_of).await?;
                named(found, "", &format!(". {}", condition.says))
            }
            _ => Vec::new(),
        })
    };
    let others = def.manual().map_or(&[][..], |it| &it.dependants);
    let found = try_join_all(Vec::from_iter(others.iter().map(look))).await?;
    facts.contents = kind.parts_in(live);
    for (other, found) in others.iter().zip(found) {
        match other.link {
            Link::Inside(_) | Link::StoresIn(_) => facts.contents.extend(found),
            _ => facts.users.extend(found),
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
    as_of: AsOf,
) -> Result<Vec<Arc<Instance>>> {
    let code = condition.param.split('.').next().unwrap_or_default();
    if undo.before.at(code) == undo.after.at(code) {
        return Ok(Vec::new());
    }
    let subject = async |own: Value| {
        let subject = subject_of(cx, condition, &own).await?;
        Ok(subject.map(String::from).unwrap_or_default())
    };
    let question = Question {
        service,
        meaning: condition.of.join(" of "),
        is_fixed: false,
    };
    let mut found = census::find(cx, question, subject, &target.to_string(), as_of).await?;
    found.retain(|live| {
        let own = reported(live);
        applies(condition, &own)
            && is_met(condition, &own, &undo.before)
            && !is_met(condition, &own, &undo.after)
    });
    Ok(found)
}

/// The instances inside `parent` that have the same name as its sub-resource `name`, by their labels.
///
/// A service counts if its instances are created with the very parameters that name the sub-resource.
pub async fn namesakes_inside(
    def: &Definition,
    cx: &Context,
    parent: InstanceUid,
    name: &Params,
) -> Result<Vec<String>> {
    let mut labels = Vec::new();
    for other in def.manual().iter().flat_map(|it| &it.dependants) {
        let takes = |code: &String| other.params.iter().any(|it| it.eq_ignore_ascii_case(code));
        if let Link::Inside(path) = &other.link
            && def.name_in(name).is_some()
            && def.identity.iter().all(|it| takes(&it.code))
        {
            let parts = def.identity.iter();
            let parts = parts.map(|it| (it.code.as_str(), name.get(it).to_text()));
            let same = Vec::from_iter(parts.chain([(path.as_str(), parent.to_string())]));
            let found =
                having(cx, other.service, Some(&other.changeable), &same, AsOf::Now).await?;
            labels.extend(found.iter().map(|it| label(&other.name, it)));
        }
    }
    Ok(labels)
}

fn label(service: &str, live: &Instance) -> String {
    format!("{service} {:?} ({}, {})", live.name, live.uid, live.status)
}

/// The instances of `service` whose parameters have these values, by path. The values are UUIDs or
/// DNS names, in any spelling. `changeable` are the service's parameters that a job can change, if known.
async fn having(
    cx: &Context,
    service: ServiceId,
    changeable: Option<&Vec<String>>,
    values: &[(&str, String)],
    as_of: AsOf,
) -> Result<Vec<Arc<Instance>>> {
    let paths = Vec::from_iter(values.iter().map(|(path, _)| *path));
    let key = Vec::from_iter(values.iter().map(|(_, it)| dns_name(it.trim()))).join(" ");
    let key_of = |own: Value| {
        let parts = Vec::from_iter(paths.iter().map(|path| dns_name(&text_at(&own, path))));
        std::future::ready(Ok(match own.as_object().is_none_or(Object::is_empty) {
            true => NO_PARAMS.into(),
            false => parts.join(" "),
        }))
    };
    let is_asked = |code: &String| {
        let mut tops = paths.iter().filter_map(|path| path.split('.').next());
        tops.any(|top| top.eq_ignore_ascii_case(code))
    };
    let question = Question {
        service,
        meaning: paths.join(" and "),
        is_fixed: changeable.is_some_and(|codes| !codes.iter().any(is_asked)),
    };
    census::find(cx, question, key_of, &key, as_of).await
}
