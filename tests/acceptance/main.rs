//! Every test that needs the sandbox or a real CLI. They share one binary, so that it links once.

mod adoption;
mod bad_input;
mod catalog_walk;
mod destroy;
mod exactness;
mod example;
mod failed_jobs;
mod generic_instance;
mod go_configs;
mod go_schema;
mod go_state;
mod lifecycle;
mod modifiers;
mod operations;
mod plugin;
mod power;
mod progress;
mod pulumi;
mod queries;
mod requests;
mod secret_inputs;
mod settings;
mod sub_resource_data;
mod sub_resource_walk;
mod sub_resources;
mod triggers;
