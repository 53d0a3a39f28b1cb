//! How a call tells an event loop that it has left a message.
//!
//! Our threads must never run Python code. When the interpreter exits it ends any thread that asks
//! for its lock with `pthread_exit`, and unwinding through Rust's frames then aborts the process.
//! So they only queue the call's ticket, and a thread of Python's own wakes the loop.

use std::sync::mpsc::{self, Receiver, Sender};

use pyo3::prelude::*;

use crate::process::PerProcess;

/// The number by which Python knows a call.
pub type Ticket = u64;

/// The tickets of the calls that have left a message.
#[pyclass(frozen, module = "nubes._native")]
pub struct Wakeups(PerProcess<Receiver<Ticket>>);

pub fn channel() -> (Sender<Ticket>, Wakeups) {
    let (sender, receiver) = mpsc::channel();
    (sender, Wakeups(PerProcess::new(receiver)))
}

#[pymethods]
impl Wakeups {
    /// Waits for the next one, while other Python threads run. `None` once the client is closed.
    fn receive(&self, py: Python<'_>) -> PyResult<Option<Ticket>> {
        py.detach(|| self.0.with(|queue| Ok(queue.recv().ok())))
    }
}
