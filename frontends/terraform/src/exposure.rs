//! Credentials inside a URL. A provider can mark only a whole attribute as sensitive, never one value.

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Context};
use nubes_sdk::unstable::value::{Lookup, Object, Value};

/// Warns of each such URL that is new in `state`, and so is about to be shown.
pub fn warn(cx: &Context, attributes: &[Attribute], prior: Option<&Object>, state: &Object) {
    warn_below(cx, &Path::default(), attributes, prior, state);
}

fn warn_below(
    cx: &Context,
    parent: &Path,
    attributes: &[Attribute],
    prior: Option<&Object>,
    state: &Object,
) {
    for attribute in attributes {
        let (path, was) = (
            parent.join(&attribute.name),
            prior.map(|it| it.at(&attribute.name)),
        );
        match (&attribute.ty, state.at(&attribute.name)) {
            (_, value) if was == Some(value) => {}
            (AttributeType::Object(members), Value::Object(values)) => {
                warn_below(cx, &path, members, was.and_then(Value::as_object), values);
            }
            // It points at no attribute, since Terraform would print that line.
            (_, value) if attribute.exposes_credentials(value) => cx.warn(
                "A URL holds credentials",
                format!(
                    "{path} holds a password or a token, which plans and generated configuration \
                     show. Wrap the value in sensitive(), unless it is marked so already."
                ),
            ),
            _ => {}
        }
    }
}
