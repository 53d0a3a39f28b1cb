//! Step two: deciding. Everything here is a pure function.
//!
//! - `compare` finds what a configuration changes in a prior state.
//! - [`decide`] turns what is wanted and the facts into steps, or refuses.
//! - [`decide_destroy`] does the same for a destroy.

mod access;
mod change;
mod compare;
mod conditions;
mod destroy;
mod model;
mod refusal;
#[cfg(all(test, feature = "bundled"))]
mod tests;

pub use access::check_closed;
pub use change::decide;
pub use compare::{Diff, Side, compare, floor_of, set_floor};
pub(crate) use conditions::{applies, is_met, text_at, values_at};
pub use destroy::{Removal, decide_destroy, decide_replacement, fate};
pub use model::{Existence, Facts, Fate, Goal, Left, Step, Wanted};
pub use refusal::Refusal;
