//! Users, databases, records and the like, which live in an instance.

mod life;
mod records;
mod rotation;
mod waking;
mod walk;
