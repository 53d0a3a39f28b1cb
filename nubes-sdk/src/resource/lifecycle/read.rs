//! Refreshing, importing and upgrading a state.

use crate::resource::context::Context;
use crate::resource::decide::{Existence, Refusal};
use crate::resource::kind::{Kind, Work};
use crate::resource::observe::{check_service, job_owner, resolve, see_stored, with_secrets_ahead};
use crate::resource::ownership::Owner;
use crate::resource::schema::own::{ID, NAME, PENDING, STATE_PARAMS, UNFINISHED};
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

pub async fn read(kind: &dyn Kind, cx: &Context, state: &Object) -> Result<Option<Object>> {
    let def = kind.definition();
    let Some(service) = def
        .anchor
        .service_id()
        .filter(|_| def.role != Role::Operation)
    else {
        return Ok(Some(state.clone()));
    };
    let uid = def.anchor.stored(state)?;
    let refresh = async {
        let live = cx.instance(uid).await?;
        if live.is_deleted {
            return Ok(None);
        }
        check_service(&live, service)?;
        if def.role == Role::SubResource {
            if Definition::is_unfinished(state) {
                return Ok(Some(state.clone()));
            }
            let facts = kind.see(cx, &live, &kind.values(state), &Params::default());
            if see_stored(facts.existence, state, &live) == Existence::Absent {
                return Ok(None);
            }
        }
        let mut state = kind.describe(cx, state, &live).await;
        if live.is_created && !state.at(PENDING).is_null() {
            if job_owner(cx, &state, Some(&live)).await?.0 != Owner::Mine {
                let message = format!(
                    "The create of {} failed here, and another job has made it since.",
                    live.name
                );
                cx.warn("Taken over", message);
                return Ok(None);
            }
            state.insert(PENDING.to_owned(), Value::Null);
        }
        Ok(Some(state))
    };
    with_secrets_ahead(cx, uid, state, refresh).await
}

pub async fn import(kind: &dyn Kind, cx: &Context, id: &str) -> Result<Object> {
    let def = kind.definition();
    let (anchor, name) = kind.parse_id(id)?;
    let name = resolve(&def.fields, cx, &name).await?;
    let service = def
        .anchor
        .service_id()
        .expect("what can be imported has a service");
    let live = cx.find(service, anchor).await?;
    let keeps_name = def.role == Role::Setting && InstanceUid::parse(anchor).is_none();
    let anchor = if keeps_name {
        anchor.to_owned()
    } else {
        live.uid.to_string()
    };
    let mut state = Object::from_iter(
        (def.role != Role::Instance).then(|| (def.anchor.attribute.clone(), anchor.into())),
    );

    let (facts, what) = (
        kind.see(cx, &live, &name, &Params::default()),
        def.label(&state, &name),
    );
    match facts.existence {
        Existence::Absent => {
            return Err(Error::new(
                ErrorKind::NotFound,
                format!("{} has no {what}", live.name),
            ));
        }
        _ if !facts.namesakes.is_empty() => {
            return Err(Refusal::Namesakes(facts.namesakes).explain(&what));
        }
        Existence::Unseen => {
            let cause = format!(
                "{} does not show whether it has {what}. Only its name is known.",
                live.name
            );
            cx.warn("Not shown by the platform", cause);
        }
        _ => {}
    }
    let given = Object::from([(ID.to_owned(), id.into())]);
    let mut work = Work::new(cx, &given, name);
    work.anchor = Some(live.uid);
    kind.note_made(&work, &mut state);
    kind.note_imported(&live, &mut state);
    Ok(kind.describe(cx, &state, &live).await)
}

pub fn upgrade(kind: &dyn Kind, mut state: Object) -> Object {
    let def = kind.definition();
    // The Go provider stores nothing but the id when a create fails.
    if def.role == Role::Instance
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
