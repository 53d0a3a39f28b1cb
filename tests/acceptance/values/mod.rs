//! Values arrive as they were written, and secret ones stay hidden.

mod secret_inputs;
mod spelling;
mod text;
