//! What goes into a decision, and what comes out.

use serde::{Deserialize, Serialize};

use crate::Path;
use crate::resource::ownership::{Owner, Thing};
use crate::resource::schema::Params;

/// What is asked for.
#[derive(Debug, Clone, Default)]
pub struct Wanted {
    /// How far it may go.
    pub goal: Goal,
    /// The values that are to be in effect.
    pub values: Params,
    /// Further values that it is known to have. They stand in where the platform shows none.
    pub known: Params,
    /// The values that a change was planned from. What it leaves of those stays as it is live.
    pub base: Params,
    /// All values that the user has set, changed or not.
    pub written: Params,
    /// The power state, if one is asked for.
    pub suspended: Option<bool>,
    /// Further operations to run, such as `redeploy`.
    pub runs: Vec<&'static str>,
}

/// What may be done to reach what is wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Goal {
    /// Make it. What has its name already is an error.
    Create,
    /// Make it, or take over what has its name.
    Adopt,
    /// The same, where a secret that reads back masked is taken to be the wanted one.
    Ensure,
    /// Change what exists.
    #[default]
    Change,
}

/// What is known of a resource on the platform.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// Whether it is there.
    pub existence: Existence,
    /// Whose it is.
    pub owner: Owner,
    /// Its values, as far as the platform shows them.
    pub values: Params,
    /// What else has its name, and would be changed or deleted with it.
    pub namesakes: Vec<String>,
    /// The prerequisites of a create that are not met.
    pub unmet: Vec<String>,
    /// What a delete would take along, each with its label.
    pub contents: Vec<(Thing, String)>,
    /// What cannot do without it, each with its label.
    pub users: Vec<(Thing, String)>,
}

impl Facts {
    /// The labels of `things` as a list in a sentence. A long list is cut short.
    pub fn names(things: &[(Thing, String)]) -> String {
        const SHOWN: usize = 20;
        let mut names = Vec::from_iter(things.iter().take(SHOWN).map(|(_, label)| label.clone()));
        names.extend((things.len() > SHOWN).then(|| format!("and {} more", things.len() - SHOWN)));
        names.join(", ")
    }
}

/// Whether a resource is there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Existence {
    /// It is not.
    #[default]
    Absent,
    /// An instance is listed, but its create has not succeeded.
    Empty,
    /// The platform does not show it either way.
    Unseen,
    /// It is.
    Present,
    /// It is, and is suspended.
    Suspended,
}

/// One thing that an apply does.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Make it, with these values.
    Create(Params),
    /// Take over what exists.
    Adopt {
        /// The values that can be neither compared nor sent.
        unchecked: Vec<Path>,
        /// The sizes that have grown past the wanted ones, and stay so.
        grown: Vec<Path>,
    },
    /// Start it again.
    Resume,
    /// Change it.
    Modify {
        /// The values to set. All others stay as they are.
        values: Params,
        /// The entries that a list loses, by attribute.
        drops: Vec<(Path, Vec<String>)>,
    },
    /// Run a further operation.
    Run(&'static str),
    /// Stop it, and keep its data.
    Suspend,
    /// Take it away for good.
    Delete {
        /// What goes with it.
        contents: Vec<String>,
    },
    /// Remove an empty instance.
    Discard,
    /// Leave an unfinished create to the resource that replaces this one.
    HandOver,
    /// Take it out of the state, and leave it on the platform.
    Forget(Left),
}

impl Step {
    /// Whether it writes to the platform.
    pub fn writes(&self) -> bool {
        !matches!(self, Self::Adopt { .. } | Self::HandOver | Self::Forget(_))
    }
}

/// What a destroy does with something that exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// It is only taken out of the state.
    Forget(Left),
    /// It is stopped.
    Suspend,
    /// It is taken away for good.
    Delete,
}

/// Why a destroy leaves something on the platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Left {
    /// A flag or the mode says so.
    AsAsked,
    /// Nothing can take it away.
    NoDelete,
    /// Another resource holds it.
    HeldByAnother,
    /// Its create did not finish, so it may not exist or not be ours.
    InDoubt,
}
