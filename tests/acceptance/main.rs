//! Every test that needs the sandbox or a real CLI, in a folder for each subject.
//! They share one binary, so that it links once.

mod ansible;
mod catalog;
mod changes;
mod checks;
mod cli;
mod cost;
mod destroy;
mod docs;
mod faults;
mod frontends;
mod go_provider;
mod library;
mod modifiers;
mod modules;
mod operations;
mod outputs;
mod ownership;
mod pulumi;
mod release;
mod released;
mod replacement;
mod secrets;
mod sub_resources;
mod terraform;
mod values;
