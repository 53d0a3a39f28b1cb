//! Finding out what a refusal is about. The platform's words for that are not known.

use super::Request;
use super::draft::Draft;
use crate::client::{Api, Instance};
use crate::{Error, ErrorKind, OperationUid, Result};

/// Whether the check gives `refusal` to a control draft too, so that our values are not its cause.
///
/// The control has the values of the operation `earlier`, or none at all. It is never run.
pub(super) async fn recurs(
    api: &dyn Api,
    request: &dyn Request,
    live: &Instance,
    earlier: Option<OperationUid>,
    refusal: &Error,
) -> Result<bool> {
    let values = match earlier {
        Some(uid) => api.submitted_params(uid).await?,
        None => Vec::new(),
    };
    let control = Draft::open(api, request, live).await?;
    for param in values {
        match api.set_param(control, param.id, &param.value).await {
            Err(error) if error.kind() != ErrorKind::Rejected => return Err(error),
            _ => {}
        }
    }
    // Ids and times differ from one answer to the next.
    let words = |error: &Error| -> Vec<String> {
        let words = error.reason_text().split_whitespace();
        words
            .filter(|word| !word.contains(char::is_numeric))
            .map(str::to_owned)
            .collect()
    };
    match api.validate(control).await {
        Err(again) if again.kind() == ErrorKind::Rejected => Ok(words(&again) == words(refusal)),
        outcome => outcome.map(|()| false),
    }
}
