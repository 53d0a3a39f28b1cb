//! The outputs that tell each fate to the reader of a saved plan, which holds no warnings.

use crate::resource::context::Context;
use crate::resource::decide::{fate, fate_if_empty};
use crate::resource::model::Fate;
use crate::resource::schema::own::{
    DELETE, DELETE_CONTENTS, DESTROY_ACTION, KEEP, MAY_ERASE, OPERATION, PENDING, SUSPEND,
};
use crate::resource::schema::{Definition, OnDestroy};
use crate::value::{Lookup, Object, Value};

/// `destroy_action` for `state` in this run's mode, and `may_erase` if the type has that.
pub fn fates(def: &Definition, cx: &Context, state: &Object) -> Object {
    let inputs = [KEEP, DELETE, SUSPEND, DELETE_CONTENTS, OPERATION];
    // With no connection, the provider's settings are not known either.
    let is_known = inputs.iter().all(|it| state.at(it).is_known()) && cx.run().runner().is_ok();
    let or_unknown = |value: Value| if is_known { value } else { Value::Unknown };

    let action = destroy_action(def, state, cx.run().options.on_destroy);
    let may_erase = def.erasing_run(state).is_some();
    let mut fates = Object::from([
        (DESTROY_ACTION.to_owned(), or_unknown(action.into())),
        (MAY_ERASE.to_owned(), or_unknown(may_erase.into())),
    ]);
    fates.retain(|name, _| def.schema.attribute(name).is_some());
    fates
}

fn destroy_action(def: &Definition, state: &Object, mode: OnDestroy) -> &'static str {
    let may_take_data = state.at(DELETE_CONTENTS).is_true() && !def.dependants.inside.is_empty();
    let mut fate = fate(def, state, mode);
    let has_no_job_left = state.at(PENDING).as_str() == Some("");
    if Definition::needs_create(state) && has_no_job_left {
        fate = Ok(fate_if_empty(&fate, mode));
    }
    match fate {
        Ok(Fate::Discard) => "delete",
        Ok(Fate::Delete) if def.is_disposable() && !may_take_data => "delete",
        Ok(Fate::Delete) => "erase",
        Ok(Fate::Suspend) => "suspend",
        Ok(Fate::Undo) => "undo",
        Ok(Fate::Forget(_) | Fate::HandOver) => "forget",
        Err(_) => "refuse",
    }
}
