//! A description that has both an id and a name must mean one thing by them.
//!
//! `create` goes by the name and the other verbs by the id, so a renamed copy of what `get` gave
//! would otherwise act on the original.

use super::subject::absent_as_none;
use crate::model::NAME;
use crate::resource::controls::ID;
use crate::resource::{Context, ResourceType};
use crate::value::{Lookup, Object};
use crate::{Error, Result};

/// Fails if `config` names something other than `state`, which was imported by id.
pub(super) async fn check_same(
    ty: &dyn ResourceType,
    cx: &Context,
    config: &Object,
    state: &Object,
) -> Result<()> {
    if let Some(actual) = state.at(NAME).as_str() {
        return check_name(config, actual);
    }
    // What has no name, such as a backup, is known by its id alone.
    let Ok(own) = ty.address(cx, state).await else {
        return Ok(());
    };
    let mut described = state.clone();
    described.extend(config.clone());
    // One name has several spellings: a parent may be given by UUID or by name.
    let is_same = async {
        let address = ty.address(cx, &described).await?;
        if address == own {
            return Ok(true);
        }
        let other = ty.import(&cx.aside(), &address).await?;
        Ok(other.at(ID) == state.at(ID) || ty.address(cx, &other).await? == own)
    };
    if absent_as_none(is_same.await)? == Some(true) {
        return Ok(());
    }
    let mut names = ty.name_attributes().into_iter();
    let differing = names.find(|name| described.at(name) != state.at(name));
    Err(mismatch(differing.unwrap_or(ID), &own))
}

/// Fails if `config` gives an instance a name other than the `actual` one.
pub(super) fn check_name(config: &Object, actual: &str) -> Result<()> {
    match config.at(NAME) {
        name if name.is_null() || name.to_text().to_lowercase() == actual.to_lowercase() => Ok(()),
        _ => Err(mismatch(NAME, actual)),
    }
}

fn mismatch(attribute: &str, actual: &str) -> Error {
    let cause = format!(
        "the id is that of {actual:?}, but the description names something else. A name is fixed \
         at create, and nothing was changed. Use what `create` returned, or leave out the id."
    );
    Error::invalid(attribute, cause)
}
