//! What an instance reports: its status, parameters, outputs and secrets.

use futures_util::future::join_all;

use crate::client::Instance;
use crate::resource::context::Context;
use crate::resource::observe::SECRET_NAMES;
use crate::resource::schema::own::{STATE_PARAMS, STATUS};
use crate::resource::schema::{Attribute, AttributeType};
use crate::value::number::Decimal;
use crate::value::{Field, Lookup, Object, Value};

const SECRETS: &str = "vault_secrets";

const OUTPUTS: [(&str, AttributeType, &str); 9] = {
    use AttributeType::{String, StringList, StringMap};
    [
        (
            STATUS,
            String,
            "The platform's status, such as `running` or `suspended`.",
        ),
        (
            STATE_PARAMS,
            StringMap,
            "Live parameters by code, structures as JSON, secrets masked.",
        ),
        (
            "state_params_flat",
            StringMap,
            "The leaves of `state_params`, keyed like `a.b[0].c`.",
        ),
        (
            "state_out",
            StringMap,
            "What the service reports, structures as JSON.",
        ),
        (
            "state_out_flat",
            StringMap,
            "The leaves of `state_out`, keyed like `a.b[0].c`.",
        ),
        (
            "vault_url",
            String,
            "The address of the vault that holds its secrets.",
        ),
        ("vault_user_path", String, "Its path in that vault."),
        (SECRET_NAMES, StringList, "The names of its secrets."),
        (
            SECRETS,
            StringMap,
            "Its secrets by name; null if the provider is set not to store them.",
        ),
    ]
};

pub(super) fn attributes() -> impl Iterator<Item = Attribute> {
    OUTPUTS
        .into_iter()
        .map(|(name, ty, description)| Attribute {
            sensitive: name == SECRETS,
            ..Attribute::output(name, ty, description)
        })
}

/// Makes the outputs unknown, as a job may change them.
pub(super) fn unsettle(planned: &mut Object) {
    planned.extend(OUTPUTS.map(|(name, ..)| (name.to_owned(), Value::Unknown)));
}

/// All outputs. A secret that cannot be read keeps its value from `prior`, with a warning.
pub(super) async fn read(
    cx: &Context,
    live: &Instance,
    fields: &[Field],
    prior: &Object,
) -> Object {
    let params = masked_params(live, fields);
    let out: Object = live
        .out
        .iter()
        .map(|(key, json)| (key.clone(), json.into()))
        .collect();
    let mut out_flat = flatten(&out);
    // The platform has been seen to cut this host name off before its realm.
    if let (Some(Value::String(host)), Some(realm)) = (
        out_flat.get_mut("internalConnect.master"),
        live.param("resourceRealm").and_then(|realm| realm.as_str()),
    ) && host.ends_with(".svc.")
    {
        host.push_str(realm);
    }
    let values = [
        live.status.as_str().into(),
        Value::Object(as_text(&params)),
        Value::Object(flatten(&params)),
        Value::Object(as_text(&out)),
        Value::Object(out_flat),
        live.vault.url.clone().into(),
        live.vault.user_path.clone().into(),
        Value::List(
            live.vault
                .fields
                .iter()
                .map(|name| name.as_str().into())
                .collect(),
        ),
        secrets(cx, live, prior.at(SECRETS)).await,
    ];
    OUTPUTS
        .iter()
        .map(|(name, ..)| (*name).to_owned())
        .zip(values)
        .collect()
}

/// The live parameters with every secret masked, by the catalog's flags and by convention, and
/// with no credentials inside a URL.
pub fn masked_params(live: &Instance, fields: &[Field]) -> Object {
    let masked = |(code, json): (&String, &serde_json::Value)| {
        let unlisted;
        let field = match Field::find(fields, code) {
            Some(field) => field,
            None => {
                unlisted = Field::unlisted(code);
                &unlisted
            }
        };
        let value = Value::from(json);
        let shown = if field.has_secret() {
            field.mask(&field.normalize(&value))
        } else {
            value
        };
        (code.clone(), shown.mask_url_credentials())
    };
    live.params.iter().map(masked).collect()
}

async fn secrets(cx: &Context, live: &Instance, prior: &Value) -> Value {
    if !cx.run().options.store_vault_secrets {
        return Value::Null;
    }
    let names = &live.vault.fields;
    let read = join_all(names.iter().map(|name| cx.secret(live.uid, name))).await;
    let secrets = names.iter().zip(read).map(|(name, secret)| {
        let value = secret.map(Value::from).unwrap_or_else(|cause| {
            let what = format!(
                "The secret {name} of {} keeps its last known value",
                live.name
            );
            cx.warn_at(
                SECRETS,
                "A secret could not be read",
                format!("{what}: {cause}"),
            );
            prior.at(name).clone()
        });
        (name.clone(), value)
    });
    Value::Object(secrets.filter(|(_, value)| !value.is_null()).collect())
}

fn as_text(values: &Object) -> Object {
    values
        .iter()
        .map(|(key, value)| (key.clone(), text(value).into()))
        .collect()
}

/// Spelled as the Go provider spells it, so that what depends on an output plans no change.
fn text(value: &Value) -> String {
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

fn flatten(values: &Object) -> Object {
    fn add(key: String, value: &Value, flat: &mut Object) {
        match value {
            Value::Object(members) => {
                members
                    .iter()
                    .for_each(|(name, member)| add(format!("{key}.{name}"), member, flat));
            }
            Value::List(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(at, item)| add(format!("{key}[{at}]"), item, flat));
            }
            leaf => drop(flat.insert(key, text(leaf).into())),
        }
    }
    let mut flat = Object::new();
    values
        .iter()
        .for_each(|(key, value)| add(key.clone(), value, &mut flat));
    flat
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn flat_outputs_hold_leaves_only_and_nested_ones_hold_json() {
        let out = Value::from(json!({"a": {"b": [{"c": 1.0}, "<x> "]}, "e": {}, "n": null}));
        let out = out.as_object().unwrap();
        assert_eq!(
            Value::Object(flatten(out)).to_json(),
            json!({"a.b[0].c": "1", "a.b[1]": "<x>", "n": ""})
        );
        assert_eq!(as_text(out)["e"], "{}".into());
        assert!(as_text(out)["a"].to_text().contains(r"\u003cx\u003e "));
    }
}
