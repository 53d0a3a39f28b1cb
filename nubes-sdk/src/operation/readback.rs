//! Making sure that a draft holds what was posted to it.
//!
//! What a successful post answers is not known, and a job takes the default for a value that is
//! missing: a modify would reset it, and a create would leave an allow-list open.

use super::request::Posting;
use crate::client::Api;
use crate::contract::{OperationSpec, ParamSpec};
use crate::value::Field;
use crate::value::MASK;
use crate::{OperationUid, Result};

/// The first of `postings` that the draft does not show.
///
/// The DNS webhooks read the values back from their list, and the Go provider from the draft's
/// form. Either will do. Where the list is refused and the form shows no posted value, only trust is
/// left, as in those clients.
pub(super) async fn first_missing<'a>(
    api: &dyn Api,
    draft: OperationUid,
    form: &OperationSpec,
    postings: &'a [Posting],
) -> Result<Option<&'a Posting>> {
    // A blank may well be stored as no value.
    let mut missing = Vec::from_iter(postings.iter().filter(|it| !it.text.trim().is_empty()));
    if missing.is_empty() {
        return Ok(None);
    }
    let is_shown = |posting: &Posting, shown: Option<&String>| {
        let spec = form.param(&posting.code);
        shown.is_some_and(|shown| holds(spec.unwrap_or(&ParamSpec::default()), posting, shown))
    };
    let listed = api.submitted_params(draft).await;
    if let Ok(listed) = &listed {
        missing.retain(|posting| {
            let param = listed.iter().rfind(|param| param.id == posting.id);
            !is_shown(posting, param.map(|param| &param.value))
        });
    }
    if missing.is_empty() {
        return Ok(None);
    }
    // A form gives a posted value in the place of the default.
    match (api.form(draft).await, listed) {
        (Ok(filled), Err(first)) if first.is_refusal() && defaults(&filled).eq(defaults(form)) => {
            missing.clear()
        }
        (Ok(filled), _) => missing.retain(|posting| {
            let param = filled.param(&posting.code);
            !is_shown(posting, param.and_then(|param| param.default.as_ref()))
        }),
        (Err(_), Ok(_)) => {}
        (Err(error), Err(first)) if error.may_refuse_request() && first.is_refusal() => {
            missing.clear();
        }
        (Err(_), Err(first)) => return Err(first),
    }
    Ok(missing.first().copied())
}

fn defaults(form: &OperationSpec) -> impl Iterator<Item = &Option<String>> {
    form.params.iter().map(|param| &param.default)
}

/// The platform may mask a secret, escape text, or spell a value in its own way.
fn holds(spec: &ParamSpec, posting: &Posting, shown: &str) -> bool {
    let unescaped = html_escape::decode_html_entities(shown);
    let means_it = |sent: &String| {
        let field = Field::of(spec);
        let meaning = |text: &str| field.normalize(&text.into());
        [shown, &unescaped].into_iter().any(|shown| {
            sent.trim() == shown.trim() || field.matches(&meaning(sent), &meaning(shown))
        })
    };
    let mut sent = [&posting.text].into_iter().chain(&posting.alternative);
    shown == posting.text || shown.contains(MASK) || sent.any(means_it)
}
