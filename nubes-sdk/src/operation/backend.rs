//! The API, with a count of the writes that went through it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::client::Api;

/// Clones share the count.
#[derive(Clone)]
pub(super) struct Backend {
    api: Arc<dyn Api>,
    writes: Arc<AtomicU64>,
}

pub(super) struct Writing<'a>(&'a Backend);

impl Backend {
    pub fn new(api: Arc<dyn Api>) -> Self {
        Self {
            api,
            writes: Arc::default(),
        }
    }

    pub fn api(&self) -> &dyn Api {
        &*self.api
    }

    pub fn writes(&self) -> u64 {
        self.writes.load(Ordering::SeqCst)
    }

    pub fn count_write(&self) {
        self.writes.fetch_add(1, Ordering::SeqCst);
    }

    /// Counts a write now and again when it is over, in whichever way, since it lands in between.
    pub fn writing(&self) -> Writing<'_> {
        self.count_write();
        Writing(self)
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        self.0.count_write();
    }
}
