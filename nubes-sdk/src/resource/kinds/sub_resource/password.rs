//! The password that the platform makes for a user.

use crate::Result;
use crate::client::Instance;
use crate::resource::context::Context;
use crate::value::{Lookup, Value};

/// The password that the parent's vault holds under this user's name, and under no other.
pub async fn read(cx: &Context, parent: &Instance, user: &str) -> Result<Option<String>> {
    let names = &parent.vault.fields;
    let shared = names.iter().find(|name| name.eq_ignore_ascii_case("users"));
    let Some(name) = shared.or(names.iter().find(|name| *name == user)) else {
        return Ok(None);
    };
    let secret = serde_json::from_str::<serde_json::Value>(&cx.secret(parent.uid, name).await?);
    let secret = secret.map(Value::from).unwrap_or_default();
    let entry = match secret.as_object() {
        Some(users) if shared.is_some() => {
            let mut alike = users
                .iter()
                .filter(|(key, _)| key.eq_ignore_ascii_case(user));
            let sole = alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(_, entry)| entry);
            users.get(user).or(sole)
        }
        _ => Some(&secret),
    };
    let keys = ["password", "user.password"];
    Ok(entry.and_then(|entry| {
        keys.iter()
            .map(|key| entry.at(key).to_text())
            .find(|text| !text.is_empty())
    }))
}
