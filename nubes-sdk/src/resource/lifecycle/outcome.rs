//! What the calls take and give.

use std::fmt;

use crate::resource::model::{Limit, Step};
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
    /// For a create, what the destroy is told of it, should it turn out to be half of a replacement.
    pub successor: Object,
    /// For a replacement, the most that its destroy may do.
    pub limit: Limit,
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

/// What a host has in a resource's place before a plan or an apply.
#[derive(Clone, Copy)]
pub enum Before<'a> {
    /// Nothing.
    Nothing,
    /// Its stored state.
    Stored(&'a Object),
    /// An unfinished create that the host means to replace, and that is continued instead.
    Unfinished(&'a Object),
    /// An entry that the host replaces, with its state if the host tells that.
    Replaced(Option<&'a Object>),
}

impl<'a> Before<'a> {
    /// The state, if there is one.
    pub fn state(self) -> Option<&'a Object> {
        match self {
            Self::Nothing => None,
            Self::Stored(state) | Self::Unfinished(state) => Some(state),
            Self::Replaced(state) => state,
        }
    }

    /// The same with `state` in another form.
    pub(in crate::resource) fn with<'b>(self, state: Option<&'b Object>) -> Before<'b> {
        match (self, state) {
            (Self::Stored(_), Some(state)) => Before::Stored(state),
            (Self::Unfinished(_), Some(state)) => Before::Unfinished(state),
            (Self::Replaced(_), state) => Before::Replaced(state),
            _ => Before::Nothing,
        }
    }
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
