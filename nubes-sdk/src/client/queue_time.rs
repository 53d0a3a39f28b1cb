//! Time that requests spend in the client's own queue, for a timeout to leave out.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

tokio::task_local! {
    static CURRENT: QueueTime;
}

/// A stopwatch that runs while any request of the futures that it measures is queued.
#[derive(Clone, Default)]
pub(crate) struct QueueTime(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    queued: usize,
    running_since: Option<Instant>,
    before: Duration,
}

/// Keeps the stopwatch running until it is dropped.
pub(super) struct Queued(QueueTime);

impl QueueTime {
    pub fn measure<F: Future>(&self, future: F) -> impl Future<Output = F::Output> + use<F> {
        CURRENT.scope(self.clone(), future)
    }

    pub fn elapsed(&self) -> Duration {
        let state = self.0.lock();
        state.before
            + state
                .running_since
                .map_or(Duration::ZERO, |at| at.elapsed())
    }

    /// Starts the stopwatch that measures the caller, if one does.
    pub(super) fn start() -> Option<Queued> {
        let time = CURRENT.try_with(Self::clone).ok()?;
        let mut state = time.0.lock();
        state.queued += 1;
        state.running_since.get_or_insert_with(Instant::now);
        drop(state);
        Some(Queued(time))
    }
}

impl Drop for Queued {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        state.queued -= 1;
        if state.queued == 0
            && let Some(since) = state.running_since.take()
        {
            state.before += since.elapsed();
        }
    }
}
