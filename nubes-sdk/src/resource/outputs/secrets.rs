//! A user's own secrets, and keeping secrets out of a state.

use std::sync::Arc;

use super::maps::{flatten, parsed};
use crate::Result;
use crate::client::Instance;
use crate::resource::context::Context;
use crate::resource::schema::Fields;
use crate::value::{Lookup, Object, Value};

/// The leaves of what the parent's vault holds under this user's name, and under no other.
pub async fn credentials(
    cx: &Context,
    parent: &Arc<Instance>,
    user: &str,
) -> Result<Option<Object>> {
    let names = &parent.vault.fields;
    let shared = names.iter().find(|name| name.eq_ignore_ascii_case("users"));
    let Some(name) = shared.or(names.iter().find(|name| *name == user)) else {
        return Ok(None);
    };
    let text = cx.secret(parent.uid, name).await?;
    let secret = cx.parsed(parent, &format!("vault/{name}"), || parsed(&text.into()));
    let entry = match shared {
        Some(_) => secret.as_object().and_then(|all| entry_of(all, user)),
        None => Some(&*secret),
    };
    let leaves = entry.map(|it| flatten(it, Value::to_text));
    Ok(leaves.filter(|it| !it.is_empty()))
}

/// The entry under exactly that name, or else the only one in another letter case or as `OWNER:NAME`.
pub(super) fn entry_of<'a>(all: &'a Object, user: &str) -> Option<&'a Value> {
    let is_alike = |key: &str| {
        key.split_once(':')
            .map_or(key, |it| it.1)
            .eq_ignore_ascii_case(user)
    };
    all.get(user).or_else(|| {
        let mut alike = all.iter().filter(|(key, _)| is_alike(key));
        Some(alike.next().filter(|_| alike.next().is_none())?.1)
    })
}

/// The password among a user's credentials, or null.
pub fn password_in(credentials: &Object) -> Value {
    let mut found = ["password", "user.password"]
        .map(|key| credentials.at(key))
        .into_iter();
    found
        .find(|it| !it.to_text().is_empty())
        .cloned()
        .unwrap_or_default()
}

/// If no secret may be stored, takes out of `state` each one that a refresh has put there.
///
/// A secret that has drifted is then null, so that the next plan sends the configured one again.
pub fn withhold(cx: &Context, fields: &Fields, before: &Object, state: &mut Object) {
    for slot in fields
        .slots()
        .filter(|_| !cx.run().options.store_vault_secrets)
    {
        let (value, is_secret) = (slot.get(state), slot.top().secret);
        let holds_one = || {
            !slot
                .field
                .secrets_in(&slot.field.normalize(value))
                .is_empty()
        };
        if value != slot.get(before) && (is_secret || holds_one()) {
            slot.set(state, Value::Null);
        }
    }
}
