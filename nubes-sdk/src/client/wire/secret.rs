//! Taking a secret out of whichever envelope the vault call puts it in.

use serde_json::{Map, Value};

use super::body::not_a_page;
use super::members::unexpected;
use crate::Result;
use crate::contract::text_of;

const VALUE_KEYS: [&str; 4] = ["value", "secret", "password", "token"];
const WRAPPER_KEYS: [&str; 2] = ["data", "record"];

/// The secret `name`, trimmed. `None` is a bare `{}`: an empty table, or a fault.
pub fn secret(body: &str, name: &str) -> Result<Option<String>> {
    not_a_page(body)?;
    let hollow = || unexpected("the answer holds no secret");
    let text = match serde_json::from_str(body) {
        Ok(Value::Object(members)) if members.is_empty() => return Ok(None),
        Ok(Value::Object(members)) if is_error(&members) => return Err(hollow()),
        Ok(value @ (Value::Object(_) | Value::String(_) | Value::Null)) => {
            match unwrap(&value, name) {
                Value::Null => return Err(hollow()),
                inner => text_of(inner),
            }
        }
        Err(_) if body.trim().is_empty() => return Err(hollow()),
        Err(_) if body.trim_start().starts_with("{\"") => {
            return Err(unexpected("the answer is not valid JSON"));
        }
        // Also a password that looks like a number, which must keep its spelling.
        _ => body.to_owned(),
    };
    Ok(Some(text.trim().to_owned()))
}

fn is_error(members: &Map<String, Value>) -> bool {
    members.iter().any(|(key, value)| {
        key.eq_ignore_ascii_case("error")
            && (value.as_str().is_some_and(|text| !text.is_empty())
                || value.get("message").is_some())
    })
}

fn unwrap<'a>(value: &'a Value, name: &str) -> &'a Value {
    let Value::Object(members) = value else {
        return value;
    };
    // One user called `data` looks just like an envelope, so the secret's name has to decide.
    let holds_users = name.to_ascii_lowercase().ends_with("users");
    if is_user_table(value) && (holds_users || members.len() > 1) {
        return value;
    }
    let mut values = VALUE_KEYS.iter().filter_map(|key| members.get(*key));
    if let Some(found) = values
        .clone()
        .find(|found| !found.is_null() && *found != "")
    {
        return found;
    }
    let mut wrappers = WRAPPER_KEYS.iter().filter_map(|key| members.get(*key));
    if let Some(wrapper) = wrappers.find(|wrapper| wrapper.is_object()) {
        return unwrap(wrapper, name);
    }
    let sole = members.iter().next().filter(|_| members.len() == 1);
    let sole = sole.filter(|(key, inner)| {
        *key == name
            || is_table_text(inner)
            || is_user_table(inner)
            || !(holds_users || inner.is_object())
    });
    values
        .next()
        .or(sole.map(|(_, inner)| inner))
        .unwrap_or(value)
}

fn is_user_table(value: &Value) -> bool {
    value
        .as_object()
        .is_some_and(|users| !users.is_empty() && users.values().all(is_user))
}

/// A user has a password or only plain fields; an envelope has a further table inside.
fn is_user(value: &Value) -> bool {
    let plain = |field: &Value| !field.is_object() && !is_table_text(field);
    value.as_object().is_some_and(|fields| {
        fields.get("password").is_some_and(plain)
            || (!fields.is_empty() && fields.values().all(plain))
    })
}

fn is_table_text(value: &Value) -> bool {
    let parse = serde_json::from_str::<Map<String, Value>>;
    value.as_str().is_some_and(|text| parse(text).is_ok())
}
