//! Nothing is lost, doubled or leaked, whatever the platform and its gateway do.
//!
//! Most of these drive the engine against a sandbox in the same process, in simulated time.

mod failed_jobs;
mod first_contact;
mod fuzz;
mod gateway;
mod interrupted;
mod kinds;
mod model;
mod records;
mod secrets;
mod sharing;
pub mod stack;
mod sweep;
mod switches;
mod waiting;
pub mod world;
