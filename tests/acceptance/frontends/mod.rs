//! What holds for every frontend alike.

mod example;
mod profiles;
mod remedies;
mod scenario;
