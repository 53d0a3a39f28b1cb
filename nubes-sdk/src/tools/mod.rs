//! What only the command needs (feature `tools`).

pub mod account;
pub mod doctor;
pub mod dump;
pub mod export;
pub mod review;
pub mod state;
