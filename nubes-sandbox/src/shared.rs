//! The state that the server's thread and the sandbox's owner share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::log::Log;
use crate::platform::Platform;
use crate::{Request, RequestFault};

type Watcher = Arc<dyn Fn(&Shared, &Request) + Send + Sync>;

/// What the gateway in front of the API remembers between calls.
#[derive(Default)]
pub struct Gateway {
    pub watcher: Option<Watcher>,
    pub requests: Log<Request>,
    pub faults: Vec<RequestFault>,
    pub outage: Option<(Instant, Duration)>,
    pub token_expired: bool,
    pub errors_sent: usize,
}

impl Gateway {
    pub fn clear_faults(&mut self) {
        self.faults.clear();
        self.outage = None;
        self.token_expired = false;
    }
}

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
