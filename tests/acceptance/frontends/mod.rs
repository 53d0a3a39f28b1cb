//! What holds for every frontend alike.

mod advice;
mod example;
mod profiles;
mod remedies;
mod scenario;
