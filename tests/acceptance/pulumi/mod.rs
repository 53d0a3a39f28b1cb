//! The Pulumi provider, through the real engine and the generated Python SDK.

mod contract;
mod destroy;
mod example;
mod failures;
mod inputs;
mod languages;
mod newest;
mod options;
mod plugin;
mod refresh;
mod secrets;
mod walk;

/// `up` with no preview, where the preview is not the point.
const UP: [&str; 3] = ["up", "--yes", "--skip-preview"];
