//! Deciding again, after each wait and just before a job runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use parking_lot::Mutex;

use super::{conclude, refuse_obstacles};
use crate::client::Instance;
use crate::operation::LastLook;
use crate::resource::kind::{Kind, Work};
use crate::resource::model::Step;
use crate::resource::observe;
use crate::resource::param_index::AsOf;
use crate::{Error, ErrorKind, Result};

/// Filling a draft takes a few requests. If that takes longer than this, it counts as a wait.
const LONGEST_DRAFT: Duration = Duration::from_secs(10);

/// Observes and decides again, and stops a job that is no longer the decision's first.
pub struct Recheck<'a> {
    kind: &'a dyn Kind,
    /// A copy with no lock, since the job holds that.
    work: Mutex<Work<'a>>,
    /// The job that is about to run. `None` takes any decision that has no obstacle.
    expected: Option<Step>,
    is_always_taken: bool,
    last_ended: Mutex<Instant>,
    has_changed: AtomicBool,
}

impl<'a> Recheck<'a> {
    pub fn new(
        kind: &'a dyn Kind,
        work: &Work<'a>,
        expected: Option<Step>,
        is_always_taken: bool,
    ) -> Self {
        Self {
            kind,
            work: Mutex::new(work.without_lock()),
            expected,
            is_always_taken,
            last_ended: Mutex::new(Instant::now()),
            has_changed: AtomicBool::new(false),
        }
    }

    /// Whether it has stopped the job because other steps are now needed.
    pub fn has_changed(&self) -> bool {
        self.has_changed.load(Relaxed)
    }

    /// Whether the job is still the decision's first. It fails with what now stands in the way.
    async fn decide_again(&self, live: &Arc<Instance>, has_waited: bool) -> Result<bool> {
        let now = Instant::now();
        let mut work = {
            let mut kept = self.work.lock();
            let read = if has_waited { now } else { kept.as_of.read };
            kept.as_of = AsOf { listed: now, read };
            kept.without_lock()
        };
        work.seen = Some(live.clone());

        let mut facts = observe::look_again(self.kind, &work).await?;
        let decision = conclude(self.kind, &mut work, &mut facts).await?;
        refuse_obstacles(self.kind, &work, &decision)?;
        let first_job = decision.steps.iter().find(|step| step.writes());
        Ok(self.expected.is_none() || first_job == self.expected.as_ref())
    }
}

#[async_trait]
impl LastLook for Recheck<'_> {
    fn is_always_taken(&self) -> bool {
        self.is_always_taken
    }

    async fn check(&self, live: &Arc<Instance>, has_waited: bool) -> Result<()> {
        let was_slow = self.last_ended.lock().elapsed() > LONGEST_DRAFT;
        let mut is_same = self.decide_again(live, has_waited || was_slow).await?;
        // That has read other instances again, and a scan ends by listing.
        if is_same && was_slow {
            is_same = self.decide_again(live, false).await?;
        }
        *self.last_ended.lock() = Instant::now();
        if is_same {
            return Ok(());
        }
        self.has_changed.store(true, Relaxed);
        let cause = "another job has changed the instance meanwhile";
        Err(Error::new(ErrorKind::Busy, cause))
    }
}
