//! The live catalog as files: reading it, comparing it and writing it.

mod diff;
mod fetch;
mod sync;

pub use diff::{Difference, Edit, diff};
pub use fetch::{Fetched, fetch};
pub use sync::{Losses, Outcome, Report, Synced, sync};
