//! An instance's vault, one secret at a time.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;

use crate::client::Instance;
use crate::resource::Context;
use crate::value::{Lookup, Value};
use crate::{Error, ErrorKind, Resource, Result};

/// The names of the secrets of `live`. A structure gives one for each part, as `users.app.password`.
pub async fn secret_names(cx: &Context, live: &Instance) -> Result<Vec<String>> {
    let all = try_join_all(live.vault.fields.iter().map(|name| parts(cx, live, name))).await?;
    Ok(all.into_iter().flat_map(BTreeMap::into_keys).collect())
}

/// The secret `key`: one of [`secret_names`], or a whole structure as JSON.
pub async fn secret(cx: &Context, live: &Instance, key: &str) -> Result<String> {
    if live.vault.fields.iter().any(|name| name == key) {
        return cx.secret(live.uid, key).await;
    }
    for name in live.vault.fields.iter().filter(|it| key.starts_with(*it)) {
        if let Some(secret) = parts(cx, live, name).await?.remove(key) {
            return Ok(secret);
        }
    }
    let names = secret_names(cx, live).await?;
    Err(no_such_secret(&live.name, key, &names).with_instance(live.uid))
}

/// The error for a `key` that is not among the `names` of the secrets of `owner`.
pub fn no_such_secret(owner: &str, key: &str, names: &[String]) -> Error {
    let held = match names {
        [] => "none".to_owned(),
        names => names.join(", "),
    };
    let cause = format!("{owner} has no secret {key:?}; it has {held}");
    Error::new(ErrorKind::NotFound, cause)
}

async fn parts(cx: &Context, live: &Instance, name: &str) -> Result<BTreeMap<String, String>> {
    let text = cx.secret(live.uid, name).await?;
    let value = match text.parse() {
        Ok(json @ serde_json::Value::Object(_)) => json.into(),
        _ => text.into(),
    };
    Ok(leaves(name.to_owned(), &value).into_iter().collect())
}

/// The secrets of a sub-resource, by name, such as `password`.
pub fn secrets_of(resource: &Resource) -> BTreeMap<String, String> {
    let names = resource.secret_attributes().concat().into_iter();
    let values = names.map(|name| (name, resource.state().at(name)));
    let held = values.filter(|(_, value)| !value.is_blank() && !value.is_mask());
    held.flat_map(|(name, value)| leaves(name.to_owned(), value))
        .collect()
}

fn leaves(key: String, value: &Value) -> Vec<(String, String)> {
    let Some(members) = value.as_object() else {
        return vec![(key, value.to_text())];
    };
    let inner = |(name, member)| leaves(format!("{key}.{name}"), member);
    members.iter().flat_map(inner).collect()
}
