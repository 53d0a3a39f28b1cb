//! The engine's errors and warnings, as Terraform shows them.

use nubes_sdk::unstable::resource::Warning;
use nubes_sdk::{Error, Path, Remedy, Result};

use crate::proto::attribute_path::Step;
use crate::proto::diagnostic::Severity;
use crate::proto::{AttributePath, Diagnostic};
use crate::words;

/// One diagnostic for each of the errors that were found together.
pub fn errors(error: &Error) -> Vec<Diagnostic> {
    let each = error.each();
    each.map(|one| {
        diagnostic(
            Severity::Error,
            one.kind().title(),
            &Remedy::append(one.message(), one.remedies(), words::remedy),
            one.attribute(),
        )
    })
    .collect()
}

/// The errors of a check, if it failed.
pub fn of(outcome: Result<()>) -> Vec<Diagnostic> {
    split(outcome).1
}

/// A reply, which is empty after an error, and the errors.
pub fn split<T: Default>(outcome: Result<T>) -> (T, Vec<Diagnostic>) {
    match outcome {
        Ok(reply) => (reply, Vec::new()),
        Err(error) => (T::default(), errors(&error)),
    }
}

/// A warning.
pub fn warning(warning: &Warning) -> Diagnostic {
    diagnostic(
        Severity::Warning,
        &warning.title,
        &warning.message,
        &warning.attribute,
    )
}

/// An attribute's path.
pub fn path(path: &Path) -> AttributePath {
    let steps = path.names().iter().map(|name| Step {
        attribute_name: name.clone(),
    });
    AttributePath {
        steps: steps.collect(),
    }
}

/// Terraform cannot point at a member of a nested attribute, nor at an attribute that is not set.
/// So the path ends at the outermost name, and the text always has the whole of it.
fn diagnostic(severity: Severity, title: &str, message: &str, attribute: &Path) -> Diagnostic {
    let name = attribute.to_string();
    let outermost = attribute.names().first();
    Diagnostic {
        severity: severity.into(),
        summary: title.to_owned(),
        detail: if message.contains(&name) {
            message.to_owned()
        } else {
            format!("{name}: {message}")
        },
        attribute: outermost.map(|name| path(&name.as_str().into())),
    }
}
