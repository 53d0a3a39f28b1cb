//! Who holds what. The resources of one run write it in a ledger, and whichever comes second
//! raises a clash.

mod claims;
mod ledger;
mod ties;

pub use claims::{Claim, Claimant, Owner, Stance, Thing};
pub use ledger::Ledger;
pub use ties::{Need, Tie, Undo};
