//! An instance's vault, one secret at a time.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;

use crate::client::Instance;
use crate::resource::Context;
use crate::value::Value;
use crate::{Error, ErrorKind, Result};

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
    let held = match secret_names(cx, live).await?.join(", ") {
        names if names.is_empty() => "none".to_owned(),
        names => names,
    };
    let cause = format!("{} has no secret {key:?}; it has {held}", live.name);
    Err(Error::new(ErrorKind::NotFound, cause).with_instance(live.uid))
}

async fn parts(cx: &Context, live: &Instance, name: &str) -> Result<BTreeMap<String, String>> {
    fn leaves(key: String, value: &Value) -> Vec<(String, String)> {
        let Some(members) = value.as_object() else {
            return vec![(key, value.to_text())];
        };
        let inner = |(name, member)| leaves(format!("{key}.{name}"), member);
        members.iter().flat_map(inner).collect()
    }
    let text = cx.secret(live.uid, name).await?;
    let value = match text.parse() {
        Ok(json @ serde_json::Value::Object(_)) => json.into(),
        _ => text.into(),
    };
    Ok(leaves(name.to_owned(), &value).into_iter().collect())
}
