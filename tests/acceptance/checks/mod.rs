//! What is refused before anything is written.

mod access;
mod bad_input;
mod dns;
mod generated;
mod nulls;
mod prerequisites;
mod rules;
