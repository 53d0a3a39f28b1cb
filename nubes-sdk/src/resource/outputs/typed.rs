//! Finding a typed output in what the platform reports. What is ambiguous is null, never a guess.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr};

use reqwest::Url;

use super::maps::{masked_out, parsed};
use crate::client::Instance;
use crate::contract::conventions::NO_ADDRESS;
use crate::contract::{Output, OutputType, OverlayEntry, ServiceSpec};
use crate::operation::Redactor;
use crate::value::{Lookup, MASK, Object, Value};

/// What an instance reports.
pub struct Reported<'a> {
    pub params: &'a Value,
    /// `state.out`, with its secrets masked.
    pub masked: &'a Value,
    /// The same in clear. Null if no secret may be stored.
    pub out: &'a Value,
    /// The secrets in its vault, by name.
    pub vault: &'a Value,
}

/// The typed outputs of `service`. A name that a newer catalog has taken stays the parameter's.
pub fn declared(service: &ServiceSpec) -> impl Iterator<Item = (&String, &Output)> {
    let outputs = service.overlay.outputs.iter();
    outputs.filter(|(name, _)| !Output::is_taken(service, name))
}

/// The typed outputs that `live` has, with the mask for each secret one. `vault` holds its secrets.
pub fn shown_outputs(live: &Instance, overlay: &OverlayEntry, vault: &Value) -> Object {
    let [params, out] = [&live.params, &live.out].map(object);
    let reported = Reported {
        params: &params,
        masked: &masked_out(&out, overlay, &Redactor::default()),
        out: &out,
        vault,
    };
    let shown = overlay.outputs.iter().filter_map(|(name, output)| {
        let value = Some(reported.value_of(output)).filter(|it| !it.is_null())?;
        let shown = if output.is_secret() {
            MASK.into()
        } else {
            value
        };
        Some((name.clone(), shown))
    });
    shown.collect()
}

pub fn object(members: &serde_json::Map<String, serde_json::Value>) -> Value {
    let members = members.iter().map(|(key, it)| (key.clone(), it.into()));
    Value::Object(members.collect())
}

impl Reported<'_> {
    pub fn value_of(&self, output: &Output) -> Value {
        let is_off = |code: &String| at(self.params, code).to_text().trim() == NO_ADDRESS;
        if output.needs.iter().any(is_off) {
            return Value::Null;
        }
        let out = if output.is_secret() {
            self.out
        } else {
            self.masked
        };
        let from_vault = output.vault.iter().map(|name| at(self.vault, name));
        let from_out = output.from.iter().map(|key| match key.as_str() {
            "*" => out.clone(),
            joined if joined.contains('{') => join(out, joined).into(),
            key => at(out, key),
        });
        let mut found = from_vault
            .chain(from_out)
            .chain([output.value.clone().into()])
            .filter(|it| !it.is_mask());
        found
            .find_map(|it| self.read(output.ty, &it))
            .unwrap_or_default()
    }

    fn read(&self, ty: OutputType, found: &Value) -> Option<Value> {
        let mut leaves = parsed(found).scalars();
        leaves.retain(|it| !it.trim().is_empty());
        let is_scalar = found.as_object().is_none() && found.as_list().is_none();
        let text = Some(found.to_text()).filter(|it| is_scalar && !it.trim().is_empty());
        Some(match ty {
            OutputType::Text => text?.into(),
            OutputType::Number => text?.trim().parse::<i64>().ok()?.into(),
            OutputType::List => Some(leaves).filter(|it| !it.is_empty())?.into(),
            OutputType::Url => match text?.trim() {
                whole if whole.contains("://") => whole.into(),
                bare => format!("https://{bare}").into(),
            },
            OutputType::Port => {
                let text = text?;
                let port = text.trim().parse().ok().or_else(|| address(&text)?.port());
                i64::from(port?).into()
            }
            OutputType::Host => {
                let hosts = leaves.iter().filter_map(|it| host(it));
                let (addresses, names): (Vec<_>, Vec<_>) =
                    hosts.partition(|it| it.parse::<IpAddr>().is_ok());
                let host = sole(if names.is_empty() { addresses } else { names })?;
                whole_host(host, self.params).into()
            }
            OutputType::PrivateIp | OutputType::PublicIp => {
                let addresses = leaves.iter().filter_map(|it| it.trim().parse().ok());
                // Loopback, link-local, multicast and netmasks are nobody's address.
                let wanted = |it: &Ipv4Addr| {
                    it.is_private() == (ty == OutputType::PrivateIp)
                        && (1..224).contains(&it.octets()[0])
                        && !(it.is_loopback() || it.is_link_local())
                };
                sole(addresses.filter(wanted))?.to_string().into()
            }
        })
    }
}

/// The platform has been seen to cut a host name off before its realm.
pub fn whole_host(host: String, params: &Value) -> String {
    if !host.ends_with(".svc.") {
        return host;
    }
    let realms = ["resourceRealm", "startupConfiguration.resourceRealm"];
    let realm = realms.map(|it| at(params, it).to_text());
    host + realm.iter().find(|it| !it.is_empty()).unwrap_or(&realm[0])
}

/// What stands under a key such as `a.b`, in any letter case, also inside JSON that came as text.
fn at(whole: &Value, key: &str) -> Value {
    let members = whole.as_object().into_iter().flatten();
    let alike = |name: &str| members.clone().find(|it| it.0.eq_ignore_ascii_case(name));
    let member = |name| match whole.at(name) {
        Value::Null => alike(name).map(|it| it.1),
        exact => Some(exact),
    };
    let inner = || match key
        .split_once('.')
        .and_then(|it| Some((member(it.0)?, it.1)))?
    {
        (text @ Value::String(_), rest) => Some(at(&parsed(text), rest)),
        (structure, rest) => Some(at(structure, rest)),
    };
    member(key).cloned().or_else(inner).unwrap_or_default()
}

/// `template` with each `{key}` filled in, if all have a value.
fn join(out: &Value, template: &str) -> Option<String> {
    let part = |(nth, part): (usize, &str)| match nth % 2 {
        0 => Some(part.to_owned()),
        _ => Some(at(out, part).to_text()).filter(|it| !it.trim().is_empty()),
    };
    template.split(['{', '}']).enumerate().map(part).collect()
}

/// `host`, `host:port` or a URL. The scheme is replaced, so that no port is dropped as a default.
fn address(text: &str) -> Option<Url> {
    let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
    Url::parse(&format!("tcp://{}", rest.trim())).ok()
}

fn host(text: &str) -> Option<String> {
    if text.trim().parse::<IpAddr>().is_ok() {
        return Some(text.trim().to_owned());
    }
    let host = address(text)?.host_str()?.to_owned();
    host.contains('.').then_some(host)
}

fn sole<T: Ord>(all: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all = BTreeSet::from_iter(all);
    all.pop_first().filter(|_| all.is_empty())
}
