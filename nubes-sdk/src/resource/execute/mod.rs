//! Executing: the steps of a decision run under the anchor's lock.

mod jobs;
mod steps;
mod waking;

pub use jobs::{Rebuilt, check_deleted, check_health, payload};
pub(super) use steps::run;
pub(super) use waking::{keep_power, put_back};
