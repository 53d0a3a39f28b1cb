//! Who holds what. The resources of one run write it in a ledger, and whichever comes second
//! raises a clash.
//!
//! A host plans in no fixed order. So the ledger may only refuse, and no warning reads it.

mod book;
mod claims;
mod clash;
mod ties;

pub use book::Ledger;
pub use claims::{Claim, Claimant, Intent, Thing};
pub use ties::{Need, Tie, Undo};
