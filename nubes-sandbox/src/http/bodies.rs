//! The shapes that an error's body takes.

use axum::http::StatusCode;
use serde_json::json;

use crate::Body;
use crate::api::Reply;

pub fn title(status: u16) -> &'static str {
    StatusCode::from_u16(status)
        .ok()
        .and_then(|status| status.canonical_reason())
        .unwrap_or("Error")
}

/// A reply that says `text`, which is already escaped, as far as `shape` has room for it.
pub fn reply(status: u16, shape: &Body, text: &str) -> Reply {
    let title = title(status);
    let body = match (shape, status) {
        (Body::Empty, _) => return Reply::empty(status),
        (Body::Text(text), _) => return Reply::text(status, "text/plain", text.clone()),
        (Body::Html, _) | (Body::Usual, 403 | 502..=504) => {
            let page = format!(
                "<!DOCTYPE html><html><head><title>{status} {title}</title></head><body><p>{text}</p></body></html>"
            );
            return Reply::text(status, "text/html", page);
        }
        (Body::EmptyObject, _) => json!({}),
        (Body::String, _) | (Body::Usual, 404) => json!(text),
        (Body::Gateway, _) | (Body::Usual, 401 | 429) => {
            let code = if status == 401 {
                "AUTHENTICATION_REQUIRED".into()
            } else {
                title.to_uppercase().replace(' ', "_")
            };
            json!({"error": {"code": code, "message": text}, "requestId": format!("r-{}", fastrand::u32(..))})
        }
        (Body::Exception | Body::Echo, _) | (Body::Usual, 500) => {
            json!({"ERROR": text, "DETAIL": "", "TAGCONTEXT": "sandbox.cfc [Line 1]"})
        }
        (Body::Problem | Body::Usual, _) => {
            json!({"TYPE": "about:blank", "TITLE": title, "DETAIL": text})
        }
    };
    Reply {
        status,
        ..Reply::json(&body)
    }
}
