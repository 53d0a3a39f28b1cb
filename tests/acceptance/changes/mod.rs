//! What a change to a resource sends, and what it leaves alone.

mod attributes;
mod ignored;
mod planned;
mod power;
mod random;
mod triggers;
mod unreported;
