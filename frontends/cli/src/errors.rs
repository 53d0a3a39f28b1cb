//! Errors, in the command's own words and as JSON.

use nubes_sdk::{Error, Remedy};
use serde_json::{Value, json};

use crate::output;

/// A sentence that tells a user of the command what to do.
pub fn remedy(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Adopt => {
            "To take it over and give it these values, add adopt_existing_on_create=true."
        }
        Remedy::Rename => "For a new one, choose another name.",
        Remedy::DeleteContents => "To erase that too, add --with-contents.",
        Remedy::Delete => "To erase it, use `nubes delete`.",
        Remedy::Keep => "Delete that too, or leave both.",
        Remedy::Resume => "To bring it back, use `nubes resume`.",
        Remedy::Retry => "`nubes create` goes on with the same instance.",
        // These are about a configuration, which the command does not have.
        Remedy::SetOnce
        | Remedy::Revert
        | Remedy::AllowReplacement
        | Remedy::Freeze
        | Remedy::FreezeAll
        | Remedy::DeleteLater => "",
        other => return other.to_string(),
    };
    words.to_owned()
}

pub fn describe(error: &Error) -> Value {
    json!({
        "kind": format!("{:?}", error.kind()),
        "message": error.in_words(remedy),
        "attribute": Some(error.attribute().to_string()).filter(|it| !it.is_empty()),
        "instance_id": error.instance(),
        "operation_id": error.operation(),
    })
}

/// Tells of an error that ends the command.
pub fn report(error: &anyhow::Error) {
    let (mut causes, mut json) = (Vec::new(), json!({"kind": "Other"}));
    for cause in error.chain() {
        // The SDK's errors already say what their sources do.
        if let Some(ours) = cause.downcast_ref::<Error>() {
            causes.push(ours.in_words(remedy));
            json = describe(ours);
            break;
        }
        causes.push(cause.to_string());
    }
    json["message"] = causes.join(": ").into();
    output::error(causes.join(": "));
    print_if_asked(json);
}

/// The arguments are looked at by hand, since those that cannot be parsed are an error too.
pub fn print_if_asked(error: Value) {
    if std::env::args_os().any(|it| it == "--json") {
        output::json(&json!({"error": error})).ok();
    }
}
