//! Each test lists the requests that it expects, in order, and runs on a simulated clock.

mod empty;
mod queue;
mod redact;
mod samples;
mod script;
mod steps;
mod submit;
mod waiter;
