//! The API's endpoints, free of HTTP plumbing: a call in, a reply out.

mod catalog;
mod form;
mod instances;
mod operations;
mod state;
mod strict;

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::platform::clock::Moment;
use crate::platform::uid::Uid;
use crate::platform::{Params, Platform, Refusal};
use crate::{Quirk, Settings};

/// A call, whatever its URL style.
pub struct Call {
    pub method: String,
    /// The path's segments, decoded.
    pub segments: Vec<String>,
    pub query: BTreeMap<String, String>,
    pub body: String,
}

impl Call {
    pub fn route(&self) -> (&str, Vec<&str>) {
        (
            &self.method,
            self.segments.iter().map(String::as_str).collect(),
        )
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_str(&self.body)
            .map_err(|cause| Refusal::new(400, format!("Invalid body: {cause}")))
    }

    fn item(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    fn number(&self, name: &str) -> Result<Option<u32>, Refusal> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| Refusal::new(400, format!("Invalid format integer {name}:")))
        };
        self.item(name).map(parse).transpose()
    }

    fn wants(&self, field: &str) -> bool {
        self.item("fields").is_none_or(|fields| {
            fields
                .split(',')
                .any(|asked| asked.trim().eq_ignore_ascii_case(field))
        })
    }

    /// The members of `object` that `fields` asks for.
    fn pick(&self, object: Value) -> Params {
        let Value::Object(mut members) = object else {
            return Params::new();
        };
        members.retain(|field, _| self.wants(field));
        members
    }
}

/// What a call gets.
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

impl Reply {
    pub fn empty(status: u16) -> Self {
        Self {
            status,
            headers: Vec::new(),
            body: String::new(),
        }
    }

    pub fn text(status: u16, media_type: &str, body: String) -> Self {
        Self {
            body,
            ..Self::empty(status)
        }
        .with("content-type", format!("{media_type}; charset=utf-8"))
    }

    pub fn json(body: &impl Serialize) -> Self {
        let body = serde_json::to_string(body).expect("replies have only text for keys");
        Self::text(200, "application/json", body)
    }

    pub fn with(mut self, header: &'static str, value: String) -> Self {
        self.headers.push((header, value));
        self
    }

    /// No body of a POST is attested, so `Location` is all that a client gets.
    fn created(uid: Uid, settings: &Settings) -> Self {
        let location = format!("./{uid}");
        let lower = settings.has(Quirk::LowerCaseLocation);
        Self::empty(201).with(
            "location",
            if lower {
                location
            } else {
                location.to_uppercase()
            },
        )
    }
}

pub type Answer = Result<Reply, Refusal>;

pub fn answer(platform: &mut Platform, call: &Call) -> Answer {
    strict::check(&platform.settings, call)?;
    let (method, path) = call.route();
    match (method, path.as_slice()) {
        ("GET", ["instances"]) => instances::list(platform, call),
        ("POST", ["instances"]) => instances::create(platform, call),
        ("GET", ["instances", uid]) => instances::read(platform, call, uid),
        ("DELETE", ["instances", uid]) => instances::delete(platform, uid),
        ("GET", ["instances", uid, "vault", name @ ..]) => {
            instances::secret(platform, uid, &name.join("/"))
        }
        ("POST", ["instanceOperations"]) => operations::draft(platform, call),
        ("GET", ["instanceOperations"]) => Err(Refusal::new(
            500,
            "operator does not exist: uuid = character varying",
        )),
        ("GET", ["instanceOperations", "default", id]) => catalog::default_form(platform, call, id),
        ("GET", ["instanceOperations", uid]) => operations::read(platform, call, uid),
        ("GET", ["instanceOperations", uid, "validate-cfs"]) => operations::validate(platform, uid),
        ("POST", ["instanceOperations", uid, "run"]) => operations::run(platform, uid),
        ("POST", ["instanceOperationCfsParams"]) => operations::submit(platform, call),
        ("GET", ["instanceOperationCfsParams"]) => operations::submitted(platform, call),
        ("GET", ["services"]) => catalog::services(platform, call),
        ("GET", ["services", id]) => catalog::service(platform, id),
        ("GET", ["serviceOperation", id]) => catalog::operation(platform, call, id),
        ("GET", ["resourceRealms", "available"]) => catalog::realms(platform, call),
        _ => Err(no_such_endpoint()),
    }
}

pub fn no_such_endpoint() -> Refusal {
    Refusal::new(404, "No such endpoint")
}

/// Error text as the platform sends it.
pub fn escape(text: &str, settings: &Settings) -> String {
    if settings.has(Quirk::NoEntities) {
        return text.to_owned();
    }
    html_escape::encode_double_quoted_attribute(text)
        .replace('\'', "&#39;")
        .replace('\n', "<br/>")
}

fn timestamp(moment: Option<Moment>, settings: &Settings) -> Value {
    match moment {
        Some(moment) if settings.has(Quirk::Rfc3339Timestamps) => {
            moment.format("%Y-%m-%dT%H:%M:%S%.3f%:z").into()
        }
        Some(moment) => moment.format("%Y-%m-%dT%H:%M:%S%.3f%z").into(),
        None if settings.has(Quirk::BlankTimestamps) => "".into(),
        None if settings.has(Quirk::NullTextTimestamps) => "null".into(),
        None => Value::Null,
    }
}

/// The page of `rows` that the call asks for. `size` is not the name of anything and is ignored.
fn page<T>(rows: &[T], call: &Call, settings: &Settings, show: impl Fn(&T) -> Params) -> Answer {
    const DEFAULT_SIZE: u32 = 50;
    let largest = if settings.has(Quirk::ShortPages) {
        3
    } else {
        100
    };
    let size = call
        .number("pageSize")?
        .unwrap_or(DEFAULT_SIZE)
        .clamp(1, largest) as usize;
    let skipped = call.number("page")?.unwrap_or(1).saturating_sub(1) as usize;
    let results: Vec<_> = rows
        .iter()
        .skip(skipped.saturating_mul(size))
        .take(size)
        .map(show)
        .collect();
    Ok(Reply::json(
        &serde_json::json!({"total": rows.len(), "results": results}),
    ))
}
