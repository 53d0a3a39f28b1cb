//! What only the Terraform provider has.

mod oldest;
mod plugin;
mod progress;
mod queries;
mod settings;
