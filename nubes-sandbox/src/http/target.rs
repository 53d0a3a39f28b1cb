//! The three URL styles, reduced to one.

use std::collections::BTreeMap;

use axum::http::Uri;
use percent_encoding::percent_decode_str;

use crate::api::Call;

pub const DIRECT_BASE: &str = "/api/v1/svc";
pub const LEGACY_BASE: &str = "/api/v1/index.cfm";
const CONTROL_BASE: &str = "/_sandbox";

pub enum Target {
    Api(Call),
    Control(Call),
    Neither,
}

pub fn read(method: &str, uri: &Uri, body: String) -> Target {
    let items = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let mut query: BTreeMap<_, _> = items.into_owned().collect();
    let below = |base| {
        uri.path()
            .strip_prefix(base)
            .filter(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let (target, path): (fn(Call) -> Target, _) =
        match (below(DIRECT_BASE), below(LEGACY_BASE), below(CONTROL_BASE)) {
            (Some(path), ..) => (Target::Api, path.to_owned()),
            (_, Some(""), _) => (Target::Api, query.remove("endpoint").unwrap_or_default()),
            (_, Some(path), _) => (Target::Api, path.to_owned()),
            (.., Some(path)) => (Target::Control, path.to_owned()),
            _ => return Target::Neither,
        };
    let decode = |segment| percent_decode_str(segment).decode_utf8_lossy().into_owned();
    let segments = path
        .strip_prefix('/')
        .unwrap_or(&path)
        .split('/')
        .map(decode)
        .collect();
    target(Call {
        method: method.to_owned(),
        segments,
        query,
        body,
    })
}
