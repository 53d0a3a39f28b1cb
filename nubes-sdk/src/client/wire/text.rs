//! The platform's prose: escaped text, web pages and error bodies.

use serde_json::Value;

use super::members::Members;
use crate::terminal;

/// A longer reason is left out whole. Cutting it could split a secret, which then escapes striking.
const MAX_REASON_BYTES: usize = 8 << 10;

/// Where the known error shapes keep their explanation, the most telling first.
const REASON_KEYS: [&str; 4] = ["error", "errors", "message", "detail"];

/// Decodes line breaks and entities, once, and drops what would steer a terminal.
pub fn unescape(text: &str) -> String {
    let text = ["<br/>", "<br />", "<br>"]
        .iter()
        .fold(text.to_owned(), |text, tag| text.replace(tag, "\n"));
    terminal::strip(&html_escape::decode_html_entities(&text))
}

/// Whether this is an HTML document. A password that merely starts with `<` is not.
pub fn is_page(body: &str) -> bool {
    let body = body.trim_start();
    body.starts_with('<') && {
        let body = body.to_ascii_lowercase();
        [
            "<!doctype html",
            "<html",
            "<head",
            "<body",
            "<title",
            "<script",
            "<h1",
        ]
        .iter()
        .any(|tag| body.contains(tag))
    }
}

/// What an error body says, whatever its shape; empty if it says nothing.
pub fn reason(body: &str) -> String {
    let mut parts = Vec::new();
    match serde_json::from_str(body) {
        Ok(value) => explain(&value, &mut parts),
        Err(_) if is_page(body) => parts.extend(heading(body)),
        Err(_) => parts.push(body.to_owned()),
    }
    parts.retain(|part| !part.trim().is_empty());
    parts.dedup();
    let reason = parts.join(": ");
    if reason.len() > MAX_REASON_BYTES {
        return format!("an explanation of {} bytes, too long to show", reason.len());
    }
    unescape(reason.trim())
}

fn explain(value: &Value, parts: &mut Vec<String>) {
    match value {
        Value::String(text) if !text.trim().is_empty() => parts.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| explain(item, parts)),
        Value::Object(members) => {
            let Ok(object) = Members::new(value) else {
                return;
            };
            let before = parts.len();
            for member in REASON_KEYS.iter().filter_map(|key| object.get(key)) {
                explain(member, parts);
            }
            if parts.len() == before {
                members.values().for_each(|member| explain(member, parts));
            } else if let (Some(id), Some(last)) = (object.filled("requestId"), parts.last_mut()) {
                *last += &format!(" [request {id}]");
            }
        }
        _ => {}
    }
}

fn heading(page: &str) -> Option<String> {
    let lower = page.to_ascii_lowercase();
    ["<title>", "<h1>"].iter().find_map(|tag| {
        let rest = &page[lower.find(tag)? + tag.len()..];
        Some(rest.split_once('<')?.0.to_owned())
    })
}
