//! `nubes._native`: carries calls from Python to the SDK's client, as JSON both ways.
//!
//! Calls run on threads of their own and leave messages, which Python collects. So Python code runs
//! on Python's threads only, and the caller decides how to wait.

mod connection;
mod message;
mod process;
mod request;
mod sandbox;
mod task;
mod values;
mod wakeups;
mod words;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::connection::{Connection, Task};
    #[pymodule_export]
    use crate::sandbox::Sandbox;
    #[pymodule_export]
    use crate::values::{mask_credentials, parse_duration, secret_attributes};
    #[pymodule_export]
    use crate::wakeups::Wakeups;

    #[pymodule_export]
    const UNKNOWN: &str = crate::task::UNKNOWN;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The package turns a `ValueError` from this module into an exception of its own.
fn refusal(cause: impl ToString) -> pyo3::PyErr {
    pyo3::exceptions::PyValueError::new_err(cause.to_string())
}
