//! A reply's body as a whole.

use serde_json::Value;

use super::members::{Members, unexpected};
use super::text;
use crate::Result;

/// Refuses a web page, which is how a filter or a wrong endpoint answers with status 200.
pub fn not_a_page(body: &str) -> Result<()> {
    if text::is_page(body) {
        return Err(unexpected(
            "the answer is a web page, not the API's; check api_endpoint and any proxy",
        ));
    }
    Ok(())
}

pub(super) fn json(body: &str) -> Result<Value> {
    not_a_page(body)?;
    serde_json::from_str(body)
        .map_err(|cause| unexpected("the answer is not valid JSON").with_source(cause))
}

/// The id of what a POST has made: from `Location`, or else from the body's `key`.
pub fn created<T>(
    location: Option<&str>,
    body: &str,
    key: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T> {
    let from_body = || match json(body).ok()? {
        Value::String(text) => parse(&text),
        other => parse(&Members::new(&other).ok()?.text(key)?),
    };
    location
        .and_then(|location| location.rsplit(['/', '=', '?', '&']).find_map(&parse))
        .or_else(from_body)
        .ok_or_else(|| unexpected(format!("the answer gives no {key}")))
}
