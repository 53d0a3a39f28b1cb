//! What holds for every frontend alike.

mod advice;
mod example;
mod profiles;
mod random_changes;
mod remedies;
mod scenario;
