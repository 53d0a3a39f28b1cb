//! What a bulk verb would do, or has done.

use std::time::SystemTime;

use crate::client::InstanceRow;
use crate::resource::model::Limit;
use crate::{Error, Result};

/// What to do with many instances.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bulk {
    /// Suspend each, after those that need it.
    Suspend,
    /// Resume each, after those that it needs.
    Resume,
    /// Delete each, after those that need it. One that holds data or another instance is refused,
    /// unless that instance is deleted too.
    Delete,
    /// The same, erasing all that is inside.
    DeleteWithContents,
}

/// What happens to one instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// It is as wanted already.
    Nothing,
    /// The verb does not apply to it.
    Skip,
    /// It is suspended.
    Suspend,
    /// It is resumed.
    Resume,
    /// It is deleted.
    Delete,
    /// A waiting period holds it up, until this time at the latest. Meanwhile it is suspended if
    /// it can be. In a plan it is still deleted at once if the platform allows that.
    DeleteLater(SystemTime),
}

/// A plan for many instances, or its result.
#[derive(Debug, Clone)]
#[must_use]
pub struct Batch {
    pub(super) verb: Bulk,
    pub(super) items: Vec<BatchItem>,
    pub(super) waits_for: Vec<Vec<usize>>,
}

impl Batch {
    /// Each instance, after those that it waits for.
    pub fn items(&self) -> &[BatchItem] {
        &self.items
    }

    /// When to delete again, if a waiting period holds something up.
    pub fn come_back(&self) -> Option<SystemTime> {
        self.items.iter().filter_map(BatchItem::end).max()
    }

    /// Fails with the errors of all items, if any has one.
    pub fn check(&self) -> Result<()> {
        Error::all(self.items.iter().filter_map(|it| it.effect.clone().err()))
    }
}

/// One instance in a [`Batch`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BatchItem {
    /// The instance, as it was listed.
    pub instance: InstanceRow,
    /// What happens to it, or why that is refused or has failed.
    pub effect: Result<Effect>,
    /// What a delete takes along.
    pub contents: Vec<String>,
    /// The most that its delete may do.
    pub(super) limit: Limit,
    /// Why it is skipped or waits, or what else it may affect.
    pub note: Option<String>,
}

impl BatchItem {
    pub(super) fn new(instance: InstanceRow) -> Self {
        Self {
            instance,
            effect: Ok(Effect::Nothing),
            contents: Vec::new(),
            limit: Limit::default(),
            note: None,
        }
    }

    pub(super) fn with(mut self, effect: Effect) -> Self {
        self.effect = Ok(effect);
        self
    }

    pub(super) fn failed(mut self, error: Error) -> Self {
        self.effect = Err(error);
        self.note = None;
        self
    }

    pub(super) fn skipped(mut self, why: &str) -> Self {
        self.note = Some(why.to_owned());
        self.with(Effect::Skip)
    }

    /// The end of its waiting period.
    pub(super) fn end(&self) -> Option<SystemTime> {
        match self.effect {
            Ok(Effect::DeleteLater(end)) => Some(end),
            _ => None,
        }
    }

    /// A delete waits as long as any that must come `earlier`.
    pub(super) fn not_before(self, earlier: &[(usize, Self)]) -> Self {
        let ends = earlier.iter().filter_map(|(_, other)| other.end());
        match (&self.effect, ends.chain(self.end()).max()) {
            (Ok(Effect::Delete | Effect::DeleteLater(_)), Some(end)) => {
                self.with(Effect::DeleteLater(end))
            }
            _ => self,
        }
    }
}

impl Effect {
    /// The name that the frontends show.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Skip => "skip",
            Self::Suspend => "suspend",
            Self::Resume => "resume",
            Self::Delete => "delete",
            Self::DeleteLater(_) => "delete_later",
        }
    }
}
