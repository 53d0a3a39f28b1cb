//! Typed outputs, and what plans and states make of them.

mod plans;
mod secrets;
mod shapes;
mod wiring;
