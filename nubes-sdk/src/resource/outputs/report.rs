//! An instance's outputs, and reading them.

use futures_util::future::join_all;

use super::maps::{as_text, flatten, masked_out, masked_params, parsed, text};
use super::params::public_params;
use super::typed::{Reported, declared, object, whole_host};
use crate::client::Instance;
use crate::contract::{OutputType, ServiceSpec};
use crate::operation::Redactor;
use crate::resource::context::Context;
use crate::resource::observe::SECRET_NAMES;
use crate::resource::schema::own::{STATE_PARAMS, STATUS};
use crate::resource::schema::{Attribute, AttributeType};
use crate::value::{Field, Lookup, Object, Value};

/// The output that repeats the parameters leaf by leaf.
pub const FLAT_PARAMS: &str = "state_params_flat";
pub const SECRETS: &str = "vault_secrets";
const OUT: &str = "state_out";

/// What every instance has, in the order in which [`read`] gives the values.
#[rustfmt::skip]
pub const COMMON: [(&str, AttributeType, &str); 9] = {
    use AttributeType::{String, StringList, StringMap};
    [
        (STATUS, String, "The platform's status, such as `running` or `suspended`."),
        (STATE_PARAMS, StringMap, "Live parameters by code, structures as JSON. Secrets are masked, and what may hold one is left out."),
        (FLAT_PARAMS, StringMap, "The leaves of `state_params`, keyed like `a.b[0].c`."),
        (OUT, StringMap, "What the service reports, structures as JSON, secrets masked."),
        ("state_out_flat", StringMap, "The leaves of `state_out`, keyed like `a.b[0].c`."),
        ("vault_url", String, "The address of the vault that holds its secrets."),
        ("vault_user_path", String, "Its path in that vault."),
        (SECRET_NAMES, StringList, "The names of its secrets."),
        (SECRETS, StringMap, "Its secrets by name; null if the provider is set not to store them."),
    ]
};

/// The typed outputs of `service`, and those of every instance.
pub fn attributes(service: &ServiceSpec) -> impl Iterator<Item = Attribute> {
    let typed = declared(service).map(|(name, output)| {
        let ty = match output.ty {
            OutputType::Number | OutputType::Port => AttributeType::Integer,
            OutputType::List => AttributeType::StringList,
            _ => AttributeType::String,
        };
        Attribute {
            sensitive: output.is_secret(),
            ..Attribute::typed_output(name, ty, output.description(name))
        }
    });
    typed.chain(COMMON.map(|(name, ty, description)| Attribute {
        sensitive: name == SECRETS,
        ..Attribute::output(name, ty, description)
    }))
}

/// All outputs. A secret that cannot be read keeps its value from `prior`, with a warning.
pub async fn read(
    cx: &Context,
    service: &ServiceSpec,
    live: &Instance,
    fields: &[Field],
    prior: &Object,
) -> Object {
    let (params, mut out) = (
        Value::Object(public_params(&masked_params(live, fields), fields)),
        object(&live.out),
    );
    let (masked, mut vault) = (
        masked_out(&out, &service.overlay, &cx.options().secrets),
        Value::Null,
    );
    match cx.run().options.store_vault_secrets {
        true => vault = secrets(cx, live, prior.at(SECRETS)).await,
        false => out = Value::Null,
    }
    let reported = Reported {
        params: &params,
        masked: &masked,
        out: &out,
        vault: &vault,
    };
    let mut outputs = typed(service, &reported);

    let mut out_flat = flatten(&masked, text);
    out_flat
        .entry("internalConnect.master".to_owned())
        .and_modify(|host| *host = whole_host(host.to_text(), &params).into());
    let values = [
        live.status.as_str().into(),
        Value::Object(as_text(&params)),
        Value::Object(flatten(&params, text)),
        Value::Object(as_text(&masked)),
        Value::Object(out_flat),
        live.vault.url.clone().into(),
        live.vault.user_path.clone().into(),
        live.vault.fields.clone().into(),
        vault,
    ];
    outputs.extend(COMMON.map(|it| it.0.to_owned()).into_iter().zip(values));
    outputs
}

/// Gives a state that has no typed output yet the ones that its maps hold, with no read.
pub fn fill_in(service: &ServiceSpec, state: &mut Object) {
    let mut names = service.overlay.outputs.keys();
    if state.at(OUT).is_null() || names.any(|name| !state.at(name).is_null()) {
        return;
    }
    let masked = masked_out(
        &structured(state.at(OUT)),
        &service.overlay,
        &Redactor::default(),
    );
    let reported = Reported {
        params: state.at(STATE_PARAMS),
        masked: &masked,
        out: &masked,
        vault: state.at(SECRETS),
    };
    let outputs = typed(service, &reported);
    state.extend(outputs);
}

fn structured(texts: &Value) -> Value {
    let members = texts.as_object().into_iter().flatten();
    Value::Object(members.map(|(key, it)| (key.clone(), parsed(it))).collect())
}

fn typed(service: &ServiceSpec, reported: &Reported<'_>) -> Object {
    let value = |(name, output): (&String, _)| (name.clone(), reported.value_of(output));
    declared(service).map(value).collect()
}

/// What becomes of a secret that cannot be read, given its `last` value.
pub fn fate_of_unread(last: &Value) -> &'static str {
    match last.is_null() || !last.is_known() {
        true => "is null, and so is what was given it, until the vault answers",
        false => "keeps its last known value",
    }
}

async fn secrets(cx: &Context, live: &Instance, prior: &Value) -> Value {
    let names = &live.vault.fields;
    let read = join_all(names.iter().map(|name| cx.secret(live.uid, name))).await;
    let secrets = names.iter().zip(read).map(|(name, secret)| {
        let value = secret.map(Value::from).unwrap_or_else(|cause| {
            let fate = fate_of_unread(prior.at(name));
            let what = format!("The secret {name} of {} {fate}", live.name);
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
