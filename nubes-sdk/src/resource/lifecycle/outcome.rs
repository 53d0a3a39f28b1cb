//! What the calls give.

use std::fmt;

use crate::resource::decide::{Fate, Step};
use crate::resource::schema::OnDestroy;
use crate::value::Object;
use crate::{Error, Path, Result};

/// What an apply would do.
#[derive(Clone, Default)]
pub struct Plan {
    /// The state after the apply. It equals the prior state if nothing changes.
    pub state: Object,
    /// The steps, as far as the plan can know them.
    pub steps: Vec<Step>,
    /// The attributes whose change needs the thing destroyed, then created.
    pub replace: Vec<Path>,
    /// Whether the new one may need the old one's name, so that the delete must come first.
    pub deletes_first: bool,
    /// Whether an update can carry out the replacement by itself.
    pub in_place: InPlace,
    /// What [`Intent::Replace`] carries, should this create turn out to be half of a replacement.
    pub outline: Object,
}

/// Whether an update can carry out a replacement.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum InPlace {
    /// No: something would be deleted.
    #[default]
    Never,
    /// Yes, if the plan had to promise an update: values are undone on one instance and set on another.
    IfPromised,
    /// Yes: nothing is left to delete.
    Always,
}

/// Why a delete is asked for.
#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    /// The thing is not wanted any more.
    Destroy(OnDestroy),
    /// The same, and a plan has shown this fate.
    Planned(Fate),
    /// A resource with this outline takes its place.
    Replace(Object),
}

/// The outcome of a create or an update.
pub type Applied = Result<Object, Failure>;

/// An apply that failed, perhaps after changing something.
pub struct Failure {
    /// Why it failed.
    pub error: Error,
    /// The state to store, wholly known. `None` leaves what was stored before, if anything.
    pub state: Option<Object>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, state: None }
    }
}

// A state holds secrets, so `Debug` leaves it out.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan {:?}, replacing {:?}", self.steps, self.replace)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}
