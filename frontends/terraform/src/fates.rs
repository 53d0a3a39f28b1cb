//! `destroy_action` and `may_erase`, which tell the reader of a saved plan what may be lost.

use nubes_sdk::Result;
use nubes_sdk::unstable::resource::own::DESTROY_ACTION;
use nubes_sdk::unstable::resource::{Context, ResourceType};
use nubes_sdk::unstable::value::{Lookup, Object, Value};

/// Sets them in `state`, by its flags and this run's mode.
pub async fn set(cx: &Context, ty: &dyn ResourceType, state: &mut Object) -> Result<()> {
    let fates = ty.fates(cx, state).await?;
    state.extend(fates);
    Ok(())
}

/// Sets them in the `planned` state of an update that changes something else.
///
/// What is unknown in `config` may turn out to be no change. The repeated plan then keeps the prior
/// values, so this one cannot promise others.
pub async fn set_in_update(
    cx: &Context,
    ty: &dyn ResourceType,
    config: &Object,
    prior: &Object,
    planned: &mut Object,
) -> Result<()> {
    let may_be_no_change = !config.values().all(Value::is_known);
    for (name, value) in ty.fates(cx, planned).await? {
        let is_certain = !may_be_no_change || value == *prior.at(&name);
        planned.insert(name, if is_certain { value } else { Value::Unknown });
    }
    Ok(())
}

/// Warns if the `destroy_action` in `prior` is not this run's, as when it was not refreshed.
pub async fn warn_if_stale(cx: &Context, ty: &dyn ResourceType, prior: &Object) -> Result<()> {
    let Some(stored) = prior.at(DESTROY_ACTION).as_str() else {
        return Ok(());
    };
    let fates = ty.fates(cx, prior).await?;
    if let Some(actual) = fates.at(DESTROY_ACTION).as_str()
        && actual != stored
    {
        let what = ty.def().label(prior, &ty.def().fields.values(prior));
        let message = format!(
            "{what} was not refreshed, so a saved plan shows {DESTROY_ACTION} = {stored:?}. In this \
             run it is {actual:?}."
        );
        cx.warn("destroy_action is out of date", message);
    }
    Ok(())
}
