//! Nothing is lost, doubled or leaked, whatever the platform and its gateway do.
//!
//! What needs a state runs through Terraform. The rest drives the library in simulated time.

mod failed_jobs;
mod first_contact;
mod fuzz;
mod gateway;
mod interrupted;
mod kinds;
mod records;
mod secrets;
mod sharing;
pub mod simulation;
mod sweep;
mod switches;
mod terraform_sweep;
mod waiting;
