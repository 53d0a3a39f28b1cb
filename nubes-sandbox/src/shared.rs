//! The state that the server's thread and the sandbox's owner share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::http::Gateway;
use crate::platform::Platform;

pub struct World {
    pub platform: Platform,
    pub gateway: Gateway,
}

impl World {
    pub fn clear_logs(&mut self) {
        self.gateway.requests.clear();
        self.platform.jobs.clear();
    }

    pub fn clear_faults(&mut self) {
        self.gateway.clear_faults();
        self.platform.job_faults.clear();
    }
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<World>>);

impl Shared {
    pub fn new(platform: Platform) -> Self {
        Self(Arc::new(Mutex::new(World {
            platform,
            gateway: Gateway::default(),
        })))
    }

    /// The world as it is now, with the jobs that were due ended.
    pub fn lock(&self) -> MutexGuard<'_, World> {
        let mut world = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        world.platform.catch_up();
        world
    }
}
