//! The platform behind the API: its records, its jobs and its rules for every service.

pub mod defaults;
pub mod drafts;
mod effects;
pub mod jobs;
mod portal;
mod state_file;
mod trace;
pub mod values;

use std::collections::HashSet;
use std::sync::Arc;

use nubes_sdk::unstable::contract::{Catalog, ServiceSpec};

pub use self::portal::Instance;
use self::state_file::StateFile;
use crate::log::Log;
use crate::model::clock::Clock;
use crate::model::record::Record;
use crate::model::store::Store;
use crate::{Error, Job, JobFault, Result, Settings};

/// A call that the platform turns down.
#[derive(Debug)]
pub struct Refusal {
    pub status: u16,
    pub text: String,
}

impl Refusal {
    pub fn new(status: u16, text: impl Into<String>) -> Self {
        Self {
            status,
            text: text.into(),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.text)
    }
}

/// One account on one installation.
pub struct Platform {
    pub catalog: Catalog,
    pub settings: Settings,
    pub clock: Clock,
    pub store: Store,
    pub jobs: Log<Job>,
    pub job_faults: Vec<JobFault>,
    state_file: Option<StateFile>,
    happened: HashSet<String>,
}

impl Platform {
    pub fn open(catalog: Catalog, settings: Settings) -> Result<Self> {
        let (state_file, store) = match &settings.state_file {
            Some(path) => {
                StateFile::open(path, &catalog).map(|(file, store)| (Some(file), store))?
            }
            None => (None, Store::default()),
        };
        Ok(Self {
            state_file,
            catalog,
            settings,
            clock: Clock::start(),
            store,
            jobs: Log::default(),
            job_faults: Vec::new(),
            happened: HashSet::new(),
        })
    }

    /// Brings the state file up to date, if there is one.
    pub fn save(&mut self) -> Result<()> {
        match &mut self.state_file {
            Some(file) => file.save(&mut self.store),
            None => Ok(()),
        }
    }

    pub fn service_of(&self, record: &Record) -> Arc<ServiceSpec> {
        let service = self.catalog.service(&record.service);
        Arc::clone(service.expect("records are made and loaded only for services of the catalog"))
    }

    /// For quirks that strike once for each `event`.
    pub fn first_time(&mut self, event: String) -> bool {
        self.happened.insert(event)
    }
}
