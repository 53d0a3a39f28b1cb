//! Step three: executing. The steps of a decision run under the anchor's lock.

mod jobs;
mod steps;

pub use jobs::{Rebuilt, check_health, job_in_doubt, payload, set_power};
pub(super) use steps::run;
pub use steps::{bring_about, explain, take_away};
