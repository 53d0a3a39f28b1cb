//! A reply, and the ways in which the platform writes its parts.

use serde::Serialize;
use serde_json::Value;

use super::call::Call;
use crate::model::clock::Moment;
use crate::model::params::Params;
use crate::model::uid::Uid;
use crate::platform::Refusal;
use crate::{Quirk, Settings};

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
    pub(super) fn created(uid: Uid, settings: &Settings) -> Self {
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

pub(super) fn timestamp(moment: Option<Moment>, settings: &Settings) -> Value {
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
pub(super) fn page<T>(
    rows: &[T],
    call: &Call,
    settings: &Settings,
    show: impl Fn(&T) -> Params,
) -> Answer {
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
