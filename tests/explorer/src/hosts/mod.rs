//! Running the real hosts, and putting what they print in one form.

mod hcl;
pub mod nubes;
mod preview;
mod program;
mod pulumi;
mod shell;
mod terraform;

use std::path::PathBuf;

use anyhow::Result;

pub use self::pulumi::Pulumi;
pub use self::shell::{Shell, Signal, Signaller};
pub use self::terraform::Terraform;
use crate::model::{Configuration, Kind, Resource, Values};
use crate::script::{Mode, Run};

/// One state, in a host that plans.
pub trait Stack {
    /// Writes the configuration, and plans.
    fn plan(&mut self, goal: &Goal) -> Result<Plan>;

    /// Plans the same once more. The `changes` may be left out, and the plan is not kept.
    fn plan_again(&mut self, goal: &Goal) -> Result<Plan>;

    /// Applies what [`Stack::plan`] showed.
    fn apply(&mut self, goal: &Goal) -> Result<Outcome>;

    /// What the state holds. `None` if its file is there and unreadable.
    fn entries(&self) -> Option<Vec<Entry>>;

    /// A file with the state, as `nubes --from-state` takes it.
    fn export(&self) -> Result<PathBuf>;

    /// Runs a command that repairs the state.
    fn repair(&mut self, repair: Repair<'_>) -> Result<Outcome>;

    /// The mode that a run for `goal` goes by.
    fn mode(&self, goal: &Goal) -> Option<Mode> {
        goal.run.mode
    }
}

/// What a user asks of a host.
#[derive(Clone)]
pub struct Goal {
    pub configuration: Configuration,
    pub run: Run,
    pub is_destroy: bool,
    /// Whether others may have changed the platform. Pulumi then needs `--refresh`.
    pub is_stale: bool,
}

#[derive(Default, Clone)]
pub struct Plan {
    pub outcome: Outcome,
    /// A line for each action, sorted.
    pub actions: Vec<String>,
    /// Also the entries that do not change.
    pub changes: Vec<Change>,
}

/// How a command ended.
#[derive(Default, Clone)]
pub struct Outcome {
    pub is_success: bool,
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
    /// The addresses of the entries that failed, if the host tells them apart from its errors.
    pub failed: Vec<String>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    /// As in [`Resource::address`].
    pub address: Option<String>,
    pub title: String,
    pub text: String,
}

/// What a plan shows for one entry.
#[derive(Debug, Clone)]
pub struct Change {
    /// As in [`Resource::address`].
    pub address: String,
    pub kind: &'static Kind,
    pub action: Action,
    pub before: Values,
    pub after: Values,
    /// The squashed paths of the attributes that change.
    pub changed: Vec<String>,
    /// The squashed names of the attributes that the plan does not know, in whole or in part.
    pub unknown: Vec<String>,
    /// Whether it is the old entry of a replacement that did not finish.
    pub is_deposed: bool,
    pub is_tainted: bool,
    /// Whether its block is no longer in the configuration.
    pub is_orphan: bool,
    /// Whether the state has it under the second provider.
    pub had_alias: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Nothing,
    Create,
    Update,
    Replace {
        creates_first: bool,
    },
    Delete,
    /// The host drops it from the state, and does not tell the provider.
    Forget,
}

pub struct Entry {
    /// As in [`Resource::address`].
    pub address: String,
    pub is_tainted: bool,
    pub is_deposed: bool,
    pub has_alias: bool,
    pub values: Values,
}

pub enum Repair<'a> {
    Untaint(&'a Resource),
    Import(&'a Resource),
    /// Takes the entry out of the state.
    Drop(&'a Resource),
    /// Removes the lock of a run that was killed.
    Unlock,
}

impl Action {
    pub fn creates(self) -> bool {
        matches!(self, Self::Create | Self::Replace { .. })
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::Delete | Self::Replace { .. })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Nothing => "no change",
            Self::Create => "create",
            Self::Update => "update",
            Self::Replace { .. } => "replacement",
            Self::Delete => "delete",
            Self::Forget => "forget",
        }
    }
}

impl Message {
    /// The title and the text.
    pub fn whole(&self) -> String {
        format!("{}: {}", self.title, self.text)
    }
}
