//! Credentials inside a URL. A provider can mark only a whole attribute as sensitive, never one value.
//!
//! These warnings point at no attribute, since Terraform would print that line.

use nubes_sdk::unstable::resource::{Context, Schema};
use nubes_sdk::unstable::value::Object;

const TITLE: &str = "A URL holds credentials";

/// Warns of each such URL that is new in `planned`, and so is about to be shown.
pub fn warn(cx: &Context, schema: &Schema, prior: Option<&Object>, planned: &Object) {
    for path in schema.withhold_credentials(prior.as_slice(), &mut planned.clone()) {
        let message = format!(
            "{path} holds a password or a token, which plans show. Wrap the value in sensitive(), \
             unless it is marked so already."
        );
        cx.warn(TITLE, message);
    }
}

/// Takes each such URL out of an imported `state`, and says so.
pub fn withhold_imported(cx: &Context, schema: &Schema, state: &mut Object) {
    for path in schema.withhold_credentials(&[], state) {
        let message = format!(
            "{path} holds a password or a token, so it is not imported, and stays as it is. To \
             manage it, write it and wrap the value in sensitive()."
        );
        cx.warn(TITLE, message);
    }
}
