//! An instance's parameters and `state.out` as maps of text, with their secrets masked.

use crate::client::Instance;
use crate::contract::OverlayEntry;
use crate::contract::conventions::{self, Convention};
use crate::operation::Redactor;
use crate::value::number::Decimal;
use crate::value::{Field, Object, Value};

/// The live parameters with every secret masked, by the catalog's flags and by convention, and
/// with no credentials inside a URL.
pub fn masked_params(live: &Instance, fields: &[Field]) -> Object {
    let masked = |(code, json): (&String, &serde_json::Value)| {
        let shown = match Field::find(fields, code) {
            Some(field) => masked_param(field, json.into()),
            None => masked_param(&Field::unlisted(code), json.into()),
        };
        (code.clone(), shown)
    };
    live.params.iter().map(masked).collect()
}

pub fn masked_param(field: &Field, value: Value) -> Value {
    match field.has_secret() {
        true => field.mask(&field.normalize(&value)).mask_url_credentials(),
        false => value.mask_url_credentials(),
    }
}

/// `out` with the mask under each key that a convention or a secret output names, and with no
/// credentials inside a URL. What stood under those keys is added to `secrets`.
pub fn masked_out(out: &Value, overlay: &OverlayEntry, secrets: &Redactor) -> Value {
    fn hide(value: &mut Value, keys: &[&str], secrets: &Redactor) {
        match value {
            Value::List(items) => items.iter_mut().for_each(|it| hide(it, keys, secrets)),
            Value::Object(members) => members.iter_mut().for_each(|(key, member)| {
                if keys.iter().any(|it| it.eq_ignore_ascii_case(key))
                    || conventions::of(key).contains(&Convention::Secret)
                {
                    secrets.add_stored(key, &member.to_text());
                    *member = member.masked();
                } else {
                    hide(member, keys, secrets);
                }
            }),
            // A structure may be reported as JSON text.
            Value::String(_) => {
                let before = parsed(value);
                let mut after = before.clone();
                if after.as_str().is_none() {
                    hide(&mut after, keys, secrets);
                }
                if after != before {
                    *value = text(&after).into();
                }
            }
            _ => {}
        }
    }
    let secret = overlay.outputs.values().filter(|it| it.is_secret());
    let mut masked = out.mask_url_credentials();
    let keys = Vec::from_iter(secret.flat_map(|it| it.keys()));
    hide(&mut masked, &keys, secrets);
    masked
}

/// Each member as text, a structure as JSON.
pub fn as_text(values: &Value) -> Object {
    let members = values.as_object().into_iter().flatten();
    members
        .map(|(key, value)| (key.clone(), text(value).into()))
        .collect()
}

/// What [`as_text`] made `text` of.
pub fn parsed(text: &Value) -> Value {
    match serde_json::from_str::<serde_json::Value>(&text.to_text()) {
        Ok(json) if json.is_object() || json.is_array() => json.into(),
        _ => text.clone(),
    }
}

/// Spelled as the Go provider spells it, so that what depends on an output plans no change.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => Decimal::of(number).to_string(),
        other => other
            .to_text()
            .replace('<', "\\u003c")
            .replace('>', "\\u003e")
            .replace('&', "\\u0026"),
    }
}

/// The leaves of an object, keyed like `a.b[0].c`, each as `spell` gives it.
pub fn flatten(values: &Value, spell: fn(&Value) -> String) -> Object {
    fn add(key: String, value: &Value, put: &mut impl FnMut(String, &Value)) {
        match value {
            Value::Object(members) => members
                .iter()
                .for_each(|(name, member)| add(format!("{key}.{name}"), member, put)),
            Value::List(items) => items
                .iter()
                .enumerate()
                .for_each(|(at, item)| add(format!("{key}[{at}]"), item, put)),
            leaf => put(key, leaf),
        }
    }
    let mut flat = Object::new();
    for (key, value) in values.as_object().into_iter().flatten() {
        add(key.clone(), value, &mut |key, leaf| {
            flat.insert(key, spell(leaf).into());
        });
    }
    flat
}
