//! Refreshing, importing and upgrading a state.

use crate::resource::context::Context;
use crate::resource::decide::{Owner, owner};
use crate::resource::kind::{Kind, Work};
use crate::resource::model::{Existence, Phase, Prior, Refusal, Request, Subject, Wanted};
use crate::resource::observe::{check_service, of_import, of_refresh, resolve, with_secrets_ahead};
use crate::resource::schema::Teardown;
use crate::resource::schema::own::{ID, NAME, PENDING, STATE_PARAMS, UNFINISHED};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

pub async fn read(kind: &dyn Kind, cx: &Context, state: &Object) -> Result<Option<Object>> {
    let def = kind.definition();
    if def.teardown == Teardown::Nothing {
        return Ok(Some(state.clone()));
    }
    let uid = def.anchor.stored(state)?;
    with_secrets_ahead(cx, uid, state, refresh(kind, cx, uid, state)).await
}

async fn refresh(
    kind: &dyn Kind,
    cx: &Context,
    anchor: InstanceUid,
    prior: &Object,
) -> Result<Option<Object>> {
    let live = cx.instance(anchor).await?;
    if live.is_deleted {
        return Ok(None);
    }
    if let Some(service) = kind.definition().anchor.service_id() {
        check_service(&live, service)?;
    }

    let sight = of_refresh(kind, cx, prior, &live).await?;
    let whose = sight.as_ref().map(|it| owner(it.existence, it.evidence));
    if sight.is_some_and(|it| it.existence == Existence::Absent) {
        return Ok(None);
    }
    if whose == Some(Owner::Another) {
        let message = format!(
            "The create of {} failed here, and another job has made it since.",
            live.name
        );
        cx.warn("Taken over", message);
        return Ok(None);
    }
    let mut state = kind.describe(cx, prior, &live).await;
    if let (Some(Owner::Mine), Some(pending)) = (whose, state.get_mut(PENDING)) {
        *pending = Value::Null;
    }
    Ok(Some(state))
}

pub async fn import(kind: &dyn Kind, cx: &Context, id: &str) -> Result<Object> {
    let def = kind.definition();
    let (anchor, name) = kind.parse_id(id)?;
    let name = resolve(&def.fields, cx, &name).await?;
    let service = def.anchor.service_id();
    let service = service.expect("what can be imported has a service");
    let live = cx.find(service, anchor).await?;
    let mut state = Object::new();
    kind.note_imported(anchor, &live, &mut state);

    let sight = of_import(kind, cx, &live, &name);
    let what = def.label(&state, &name);
    match sight.existence {
        Existence::Absent => {
            let cause = format!("{} has no {what}", live.name);
            return Err(Error::new(ErrorKind::NotFound, cause));
        }
        _ if !sight.variants.is_empty() => {
            return Err(Refusal::Namesakes(sight.variants).explain(Subject::labelled(&what)));
        }
        Existence::Unlisted => {
            let cause = format!(
                "{} does not show whether it has {what}. Only its name is known.",
                live.name
            );
            cx.warn("Not shown by the platform", cause);
        }
        _ => {}
    }

    let request = Request {
        attributes: &Object::from([(ID.to_owned(), id.into())]),
        prior: Prior::Nothing,
        want: Wanted::default().into(),
    };
    let work = Work::new(cx, request, Phase::Plan, Some(live.uid), name);
    kind.note_made(&work, &mut state);
    Ok(kind.describe(cx, &state, &live).await)
}

pub fn upgrade(kind: &dyn Kind, mut state: Object) -> Object {
    let def = kind.definition();
    // The Go provider stores nothing but the id when a create fails.
    if def.schema.attribute(NAME).is_some()
        && [NAME, STATE_PARAMS, UNFINISHED]
            .iter()
            .all(|it| state.at(it).is_null())
    {
        state.insert(UNFINISHED.to_owned(), true.into());
    }
    let mut state = def.schema.complete(&state);
    kind.derive(&mut state);
    state
}
