//! Who holds what. The resources of one run write it in a ledger, and whichever comes second
//! raises a clash.
//!
//! A host plans in no fixed order. So the ledger may only refuse, and no warning reads it.

mod book;
mod claims;
mod clash;
mod limits;
mod ties;
mod unique;

pub use book::Ledger;
pub use claims::{Claim, Claimant, Intent, Thing};
pub use limits::{Demand, QuotaShare, Settings};
pub use ties::{Need, Tie, Undo};
pub use unique::UniqueValue;
