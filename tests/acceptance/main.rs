//! Every test that needs the sandbox or a real CLI. They share one binary, so that it links once.

mod adoption;
mod bad_input;
mod catalog_walk;
mod destroy;
mod example;
mod failed_jobs;
mod lifecycle;
mod modifiers;
mod plugin;
mod progress;
mod pulumi;
mod queries;
mod requests;
mod settings;
mod sub_resource_walk;
mod triggers;
