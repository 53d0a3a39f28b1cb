//! Checking what the client assumes about an installation.
//!
//! A report is made of this module's own text, numbers, HTTP statuses, and those keys of outputs
//! and secrets that are no names. So it can be shared.

mod account;
mod assumptions;
mod catalog;
mod drafts;
mod exam;
mod gateway;
mod jobs;
mod shape;
mod throwaway;
mod traffic;
mod trial;

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;

use self::assumptions::Assumption;
use self::exam::Exam;
pub use self::exam::{Finding, Verdict};
pub use self::shape::Shape;
pub use self::throwaway::Throwaway;
pub use self::traffic::CallKind;
use self::traffic::Traffic;
pub use self::trial::Outcome;
use crate::Result;
use crate::client::HttpApi;
use crate::contract::Catalog;
use crate::operation::WaitOptions;

/// What was learnt of an installation.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// The verdict on each assumption.
    pub findings: Vec<Finding>,
    /// The keys of each service in the account.
    pub services: BTreeMap<String, Shape>,
    /// Each kind of request that was made.
    pub calls: Vec<CallKind>,
}

/// One check of an installation.
pub struct Doctor<'a> {
    exam: Exam<'a>,
    traffic: Arc<Mutex<Traffic>>,
    wrote: bool,
}

impl<'a> Doctor<'a> {
    /// A check that times every request of `api`, which must have no tap yet.
    pub fn new(api: &'a HttpApi, catalog: &'a Catalog) -> Self {
        let traffic = Arc::<Mutex<Traffic>>::default();
        let noted = traffic.clone();
        api.tap(move |it| noted.lock().note(it));
        Self {
            exam: Exam::new(api, catalog),
            traffic,
            wrote: false,
        }
    }

    /// Takes `throwaway` through its life, and touches nothing else.
    ///
    /// If that fails, or `options` cancel it, what was made is still removed, under `cleanup`.
    pub async fn write(
        &mut self,
        throwaway: &Throwaway,
        options: &WaitOptions,
        cleanup: &WaitOptions,
    ) -> Outcome {
        self.wrote = true;
        trial::run(&mut self.exam, throwaway, options, cleanup).await
    }

    /// Reads a sample of the account's instances, and the services of the catalog.
    ///
    /// # Errors
    /// Only if no answer comes at all.
    pub async fn read(&mut self) -> Result<()> {
        let exam = &mut self.exam;
        if exam.gateway().await? {
            let rows = exam.account().await;
            exam.jobs(&rows).await;
            exam.services().await;
            exam.filter().await;
        }
        Ok(())
    }

    /// All that was seen.
    pub fn report(mut self) -> Report {
        let mut traffic = self.traffic.lock();
        for (assumption, holds, detail) in traffic.seen.drain(..) {
            self.exam.see_with(assumption, holds, detail);
        }
        let finding = |assumption: &Assumption| self.exam.finding(*assumption, self.wrote);
        Report {
            findings: Assumption::ALL.iter().map(finding).collect(),
            services: self.exam.shapes,
            calls: traffic.kinds(),
        }
    }
}
