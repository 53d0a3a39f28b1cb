//! The limits that one resource of a run sets for others, as a vDC's cores do for its machines.
//!
//! What the platform shows of an instance may yet be changed by the run, and so only warns.
//! What the run itself is going to make of that instance is final, and so can refuse.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;

use super::claims::Claimant;
use crate::value::Value;
use crate::{Error, ErrorKind, InstanceUid, Path, Result};

/// The settings of each instance, and the demands on it.
#[derive(Default)]
pub struct Limits(Mutex<HashMap<InstanceUid, Page>>);

#[derive(Default)]
struct Page {
    /// By entry.
    settings: BTreeMap<String, Settings>,
    demands: Vec<Demand>,
    shares: Vec<QuotaShare>,
}

/// What one resource makes of an instance's parameters.
pub struct Settings {
    /// The resource.
    pub by: Arc<Claimant>,
    /// The values that nothing else can set: they are written, or fixed at create.
    pub decided: Value,
    /// Those, and the others that it has.
    pub expected: Value,
    /// The values now.
    pub before: Value,
}

/// What one resource's job needs of an instance's parameters.
pub struct Demand {
    /// The resource.
    pub by: Arc<Claimant>,
    /// Its attribute that the rule is about.
    pub attribute: Path,
    /// The rule, as a sentence.
    pub says: String,
    /// Whether an instance with these values, and any others, is sure to break it.
    pub is_broken: Box<dyn Fn(&Value) -> bool + Send>,
}

/// What one resource takes of a quota.
pub struct QuotaShare {
    /// The resource.
    pub by: Arc<Claimant>,
    /// The instance that takes it, if that exists. Several resources may speak for one.
    pub taker: Option<InstanceUid>,
    /// Its attribute that the rule is about.
    pub attribute: Path,
    /// The rule, as a sentence.
    pub says: String,
    /// Which quota of the instance.
    pub quota: String,
    /// How much it takes.
    pub amount: i64,
    /// Whether that is more than it takes now.
    pub grows: bool,
    /// The size of the quota among these values, if they tell.
    pub size_in: SizeIn,
}

/// Finds the size of a quota among an instance's values.
pub type SizeIn = Box<dyn Fn(&Value) -> Option<i64> + Send>;

impl Limits {
    /// Writes down what a resource makes of `instance`. It is an error if others need more.
    pub fn set(&self, instance: InstanceUid, settings: Settings) -> Result<()> {
        let mut pages = self.0.lock();
        let page = pages.entry(instance).or_default();
        let mut errors = Vec::from_iter(page.demands.iter().filter_map(|it| it.clash(&settings)));
        let quotas = BTreeMap::from_iter(page.shares.iter().map(|it| (&it.quota, it)));
        errors.extend(quotas.values().filter_map(|it| page.excess(it, &settings)));
        page.settings.insert(settings.by.entry.clone(), settings);
        Error::all(errors)
    }

    /// Writes down what a job needs of `instance`. It is an error if the run sets that otherwise.
    pub fn demand(&self, instance: InstanceUid, demand: Demand) -> Result<()> {
        let mut pages = self.0.lock();
        let page = pages.entry(instance).or_default();
        if let Some(error) = page.settings.values().find_map(|it| demand.clash(it)) {
            return Err(error.at(&demand.attribute));
        }
        page.demands.push(demand);
        Ok(())
    }

    /// Writes down a share of a quota of `instance`. It is an error if the shares exceed the quota.
    ///
    /// `live` stands in if no resource of the run sets that quota.
    pub fn share(
        &self,
        instance: InstanceUid,
        share: QuotaShare,
        live: Option<Settings>,
    ) -> Result<()> {
        let mut pages = self.0.lock();
        let page = pages.entry(instance).or_default();
        page.shares.retain(|it| {
            let is_same_taker = it.taker.is_some() && it.taker == share.taker;
            it.quota != share.quota || !(is_same_taker || it.by.entry == share.by.entry)
        });
        page.shares.push(share);
        let share = &page.shares[page.shares.len() - 1];

        let decides = |it: &&Settings| (share.size_in)(&it.decided).is_some();
        let expects = |it: &&Settings| (share.size_in)(&it.expected).is_some();
        let settings = page.settings.values().find(decides);
        let settings = settings.or_else(|| page.settings.values().find(expects));
        let Some(error) = settings
            .or(live.as_ref())
            .and_then(|it| page.excess(share, it))
        else {
            return Ok(());
        };
        let error = error.at(&share.attribute);
        page.shares.pop();
        Err(error)
    }

    /// Takes back all that `entry` has said, because it turns out to be replaced.
    pub(super) fn withdraw(&self, entry: &str) {
        for page in self.0.lock().values_mut() {
            page.settings.remove(entry);
            page.demands.retain(|it| it.by.entry != entry);
            page.shares.retain(|it| it.by.entry != entry);
        }
    }
}

impl Demand {
    fn clash(&self, settings: &Settings) -> Option<Error> {
        if self.by.entry == settings.by.entry || !(self.is_broken)(&settings.decided) {
            return None;
        }
        let cause = format!(
            "{} does not fit {} as that is configured. {}",
            self.by.label, settings.by.label, self.says
        );
        Some(Error::new(ErrorKind::InvalidInput, cause))
    }
}

impl Page {
    /// Why the shares of the quota that `one` is a share of do not fit `settings`, if so.
    fn excess(&self, one: &QuotaShare, settings: &Settings) -> Option<Error> {
        const SHOWN: usize = 20;
        let size = (one.size_in)(&settings.expected)?;
        let shares = self.shares.iter().filter(|it| it.quota == one.quota);
        let total = (shares.clone()).fold(0_i64, |sum, it| sum.saturating_add(it.amount));
        // What the platform holds already must fit, whatever our sum says.
        let shrinks = (one.size_in)(&settings.before).is_some_and(|it| it > size);
        if total <= size || !(shrinks || shares.clone().any(|it| it.grows)) {
            return None;
        }

        let mut takers =
            Vec::from_iter(shares.map(|it| format!("{} for {}", it.amount, it.by.label)));
        takers.sort();
        if takers.len() > SHOWN {
            let more = takers.split_off(SHOWN).len();
            takers.push(format!("and {more} more"));
        }
        let cause = format!(
            "{} has {size}, and at least {total} are needed: {}. {}",
            settings.by.label,
            takers.join(", "),
            one.says
        );
        Some(Error::new(ErrorKind::InvalidInput, cause))
    }
}
