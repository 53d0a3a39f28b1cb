//! Things that have threads, and so do not survive a fork.

use std::{mem, process};

use parking_lot::{Mutex, MutexGuard};
use pyo3::PyResult;

use crate::refusal;

/// A value that only the process which made it may use or drop.
///
/// In a forked child its threads are gone and its sockets are the parent's, so it is leaked there.
pub struct PerProcess<T> {
    owner: u32,
    value: Mutex<Option<T>>,
}

impl<T> PerProcess<T> {
    pub fn new(value: T) -> Self {
        Self {
            owner: process::id(),
            value: Mutex::new(Some(value)),
        }
    }

    pub fn with<R>(&self, work: impl FnOnce(&T) -> PyResult<R>) -> PyResult<R> {
        let value = self
            .lock()
            .ok_or_else(|| refusal("it was made before this process was forked; make a new one"))?;
        work(value.as_ref().ok_or_else(|| refusal("it is closed"))?)
    }

    /// The value, unless it was taken before or is another process's.
    pub fn take(&self) -> Option<T> {
        self.lock()?.take()
    }

    fn lock(&self) -> Option<MutexGuard<'_, Option<T>>> {
        (self.owner == process::id()).then(|| self.value.lock())
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        if self.owner != process::id() {
            mem::forget(mem::take(&mut self.value));
        }
    }
}
