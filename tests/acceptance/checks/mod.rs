//! What is refused before anything is written.

mod access;
mod bad_input;
mod nulls;
mod prerequisites;
