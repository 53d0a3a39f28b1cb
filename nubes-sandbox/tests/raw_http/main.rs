//! The sandbox as a client of the API sees it, over plain sockets and with no code of the SDK's client.

mod catalog;
mod colleague;
mod containment;
mod control;
mod faults;
mod lifecycle;
mod outputs;
mod prerequisites;
mod quirks;
mod rules;
mod state_file;
mod sub_resources;
mod support;
mod values;
