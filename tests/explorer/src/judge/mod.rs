//! The invariants, checked against what a user saw and what the sandbox recorded.
//!
//! What our programs print may say what was shown. What was asked for comes from the configuration,
//! and what happened from the sandbox. Recoverable is checked by acting, in `play/recover.rs`.

pub mod commands;
mod early;
mod evidence;
mod fate;
mod history;
mod kept;
mod outside;
mod permits;
mod shown;
pub mod steady;
mod step;
#[cfg(test)]
mod tests;
mod truth;
mod verdict;
mod whole;

pub use evidence::{Evidence, STRANGER};
pub use fate::Fate;
pub use history::{Actor, History};
pub use kept::check_guard_holds;
pub use outside::is_cut_across_providers;
pub use step::Step;
pub use truth::mismatches;
pub use verdict::{Exemption, Invariant, Verdict, Violation};
pub use whole::check_not_doubled;

/// Checks an apply, whether it succeeded or not.
pub fn check(step: &Step, history: &History, verdict: &mut Verdict) {
    shown::check(step, history, verdict);
    kept::check(step, history, verdict);
    if step.outcome.is_success {
        truth::check(step, history, verdict);
        whole::check_not_lost(step, history, verdict);
    }
    early::check(step, verdict);
}
