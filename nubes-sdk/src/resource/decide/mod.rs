//! The decision: a pure function from a request and the facts to steps, or to a reason why not.
//!
//! | File | Decides |
//! |---|---|
//! | `owner` | whose a resource is |
//! | `present` | between a create, an adoption and a change |
//! | `converge` | which values are sent to what exists |
//! | `rotate` | how a sub-resource gets new credentials |
//! | `power` | whether a suspended instance is woken for a job |
//! | `values`, `access` | whether values may be sent |
//! | `rules`, `outlook`, `conditions` | whether they meet the rules of the services overlay |
//! | `destroy` | the fate of a resource that goes |
//! | `replace` | whether it may go for a replacement |
//! | `delete` | whether a delete or an undo is safe, and its steps |
//!
//! `compare` comes before all that: it finds what a configuration changes in a prior state.

mod access;
mod compare;
mod conditions;
mod converge;
mod delete;
mod destroy;
mod outlook;
mod owner;
mod power;
mod present;
mod replace;
mod rotate;
mod rules;
#[cfg(all(test, feature = "bundled"))]
mod tests;
mod values;

pub use access::check_closed;
pub use compare::{Diff, Side, compare, floor_of, set_floor};
pub(crate) use conditions::{Absent, applies, is_broken, is_met, supply};
pub use destroy::{fate, fate_if_empty};
pub(crate) use outlook::Outlook;
pub use owner::{Owner, owner};
pub use rotate::may_finish_rotation;
pub(crate) use rules::{Check, checks, locate, offline_faults, own_breaches, refusals};
pub use values::{check_values, further_faults, needs_form, resent_faults};

use super::model::{Decision, Facts, Phase, Prior, Refusal, Request, Subject, Want};
use super::schema::Definition;

/// What a decision is made from.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// The resource's type.
    pub def: &'a Definition,
    /// What is asked for.
    pub request: &'a Request<'a>,
    /// Whether the decision is shown or carried out.
    pub phase: Phase,
    /// What is known so far.
    pub facts: &'a Facts,
}

impl Case<'_> {
    /// Whether the resource is to take the place of another.
    fn is_replacement(self) -> bool {
        matches!(self.request.prior, Prior::Replaced(_))
    }

    fn subject(&self) -> Subject<'_> {
        Subject::labelled(&self.def.name)
    }
}

/// What to do about a resource. The answer is final once it has no questions.
pub fn decide(case: Case<'_>) -> Result<Decision, Refusal> {
    let mut decision = Decision::default();
    match &case.request.want {
        Want::Present(wanted) => present::decide(case, wanted, &mut decision)?,
        Want::Absent(removal) => destroy::decide(case, removal, &mut decision)?,
    }
    Ok(decision)
}
