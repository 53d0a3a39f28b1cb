//! Steady: the same inputs give the same verdict, actions and warnings.

use std::collections::BTreeSet;

use super::{Invariant, Verdict};
use crate::hosts::{Message, Plan};

/// Compares two plans of the same inputs.
pub fn check(first: &Plan, second: &Plan, verdict: &mut Verdict) {
    if first.outcome.is_success != second.outcome.is_success {
        let errors = first.outcome.errors.iter().chain(&second.outcome.errors);
        if let Some(error) = errors.min() {
            let cause = format!("only some plans are refused: {}", error.gist());
            verdict.violate(Invariant::Steady, cause, error.whole());
        }
        return;
    }
    // A host stops planning at an error, so a refused plan has only its verdict.
    if !first.outcome.is_success {
        return;
    }
    if first.actions != second.actions {
        let detail = format!("{:?} and {:?}", first.actions, second.actions);
        verdict.violate(
            Invariant::Steady,
            "the actions differ between plans",
            detail,
        );
    }
    let warnings = |plan: &Plan| BTreeSet::<Message>::from_iter(plan.outcome.warnings.clone());
    for warning in warnings(first).symmetric_difference(&warnings(second)) {
        let cause = format!(
            "a warning differs between plans: {}",
            crate::reading::gist(&warning.title)
        );
        verdict.violate(Invariant::Steady, cause, warning.whole());
    }
}
